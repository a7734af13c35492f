// The `doctor` command: lists the devices, tests them, and says how to fix what is missing.
#include <stdio.h>
#include <string.h>

#include <GL/glew.h>

#include "common/base/text.h"
#include "common/render/job.h"
#include "viewer/commands/commands.h"
#include "viewer/gl/context.h"
#include "viewer/window/pbo.h"

enum { SIDE = 64 };

typedef struct {
    uint32_t pixels[SIDE][SIDE];
} TestPicture;

// Prints a line of the report at once, so that it shows even if a broken driver crashes next.
[[gnu::format(printf, 2, 3)]] static void say(const char *topic, const char *format, ...) {
    char text[1024];
    JV_PRINT_ARGUMENTS(text, format);
    jv_utf8_sanitize(text); // It may quote DISPLAY.
    printf("%-9s%s\n", topic, text);
    fflush(stdout);
}

static bool say_result(const char *topic, bool works, const char *success, const JvError *error) {
    say(topic, "%s: %s", works ? "ok" : "problem", works ? success : error->message);
    return works;
}

static bool draw(JvJob *job, JvTarget target, JvError *error) {
    target.pitch = SIDE * sizeof(uint32_t);
    return jv_job_draw_all(job, &(JvPass){0}, target, nullptr, error);
}

// Returns a job that has drawn the test picture, or NULL.
static JvJob *open_and_draw(JvMachine machine, TestPicture *picture, JvError *error) {
    JV_LOCAL_SCENE(scene);
    jv_scene_default(&scene);
    scene.size = (JvSize){SIDE, SIDE};
    JvJob *job = jv_job_open(&machine, JV_FALL_BACK_AT_OPEN, error);
    if (job && jv_job_plan_all(job, &scene, false, nullptr, error) &&
        draw(job, (JvTarget){.pixels = picture}, error))
        return job;
    jv_job_close(job);
    return nullptr;
}

static bool check_cpu(JvMachine machine) {
    machine.backend = JV_BACKEND_CPU;
    TestPicture picture;
    JvError error;
    JvJob *job = open_and_draw(machine, &picture, &error);
    bool works = job != nullptr;
    say_result("CPU", works, works ? jv_job_describe(job) : "", &error);
    jv_job_close(job);
    return works;
}

static bool check_display(void) {
    JvError error;
    if (!context_open((JvSize){SIDE, SIDE}, false, &error))
        return say_result("OpenGL", false, "", &error);
    say("OpenGL", "ok: %s, version %s", (const char *)glGetString(GL_RENDERER),
        (const char *)glGetString(GL_VERSION));
    return true;
}

// Draws as the window does, straight into a PBO, and then reads the PBO back.
static bool draw_through_gl(JvJob *job, const JvInterop *interop, TestPicture *picture,
                            JvError *error) {
    Pbo pbo = {0};
    JvTarget target = {0};
    bool drawn = pbo_open(&pbo, sizeof *picture, interop, jv_job_machine(job)->device, error) &&
                 pbo_map(&pbo, &target, error);
    if (drawn) {
        drawn = draw(job, target, error);
        drawn = pbo_unmap(&pbo, error) && drawn;
    }
    if (drawn) {
        glBindBuffer(GL_COPY_READ_BUFFER, pbo.name);
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, sizeof *picture, picture);
    }
    pbo_close(&pbo);
    return drawn && context_check("reading a shared buffer", error);
}

static void check_interop(JvJob *job, const JvBackendRow *row, const TestPicture *expected) {
    TestPicture shared;
    JvError error;
    if (!draw_through_gl(job, row->backend->gpu->interop, &shared, &error))
        say_result("Interop", false, "", &error);
    else if (memcmp(&shared, expected, sizeof shared) == 0)
        say("Interop", "ok: %s draws straight into an OpenGL buffer", row->title);
    else
        say("Interop", "problem: OpenGL did not get the pixels that %s drew: use --backend copy",
            row->title);
}

// Returns whether the GPU can draw. It does not need interop for that, because the window can copy
// each frame instead.
static bool check_gpu(JvMachine machine, bool display) {
    const JvBackendRow *row = jv_backend_row(machine.backend);
    const JvGpuFunctions *gpu = row->backend->gpu;
    char topic[16];
    snprintf(topic, sizeof topic, "GPU %d", machine.device);
    char description[512];
    JvError error;
    if (!gpu->describe(machine.device, description, sizeof description, &error))
        return say_result(topic, false, "", &error);
    say(topic, "%s", description);
    bool adds = gpu->self_test(machine.device, &error);
    if (!say_result(topic, adds, "adds two vectors correctly", &error))
        return false;

    TestPicture picture;
    JvJob *job = open_and_draw(machine, &picture, &error);
    if (!say_result(topic, job != nullptr, "draws a picture", &error))
        return false;
    if (display)
        check_interop(job, row, &picture);
    else
        say("Interop", "not tried: it needs a display");
    jv_job_close(job);
    return true;
}

static void say_version(const char *topic, const char *title, const int version[2]) {
    if (version[0] == 0)
        say(topic, "none");
    else
        say(topic, "%s %d.%d", title, version[0], version[1]);
}

// Returns whether any of the back end's GPUs can draw.
static bool check_gpus(JvBackendChoice choice, bool display) {
    const JvBackendRow *row = jv_backend_row(choice);
    int runtime[2], driver[2];
    row->backend->gpu->versions(runtime, driver);
    say_version("Runtime", row->title, runtime);
    if (runtime[0] != 0) // Only the runtime can ask for the driver.
        say_version("Driver", row->title, driver);

    JvError error;
    int count = row->backend->gpu->count_devices(&error);
    if (count == 0)
        return say_result("GPU", false, "", &error);
    bool any_works = false;
    for (int device = 0; device < count; device++)
        any_works |= check_gpu((JvMachine){.backend = choice, .device = device}, display);
    return any_works;
}

int command_doctor(const Request *request) {
    say("Version", "juliaview %s", JV_VERSION);
    bool cpu = check_cpu(request->machine);
    bool display = check_display();
    bool gpu = false;
    for (JvBackendChoice choice = JV_BACKEND_BEST; choice < JV_BACKEND_CPU; choice++)
        if (jv_backend_row(choice)->uses_interop) // The other rows have the same devices again.
            gpu |= check_gpus(choice, display);
    if (display)
        context_close();

    if (!cpu && !gpu) {
        say("Result", "juliaview cannot draw here");
        return JV_FAILED;
    }
    say("Result", "juliaview can draw with the %s, %s", gpu ? "GPU" : "CPU",
        display ? "in a window and into files" : "into files only");
    return JV_OK;
}
