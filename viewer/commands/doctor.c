// The `doctor` command: lists the devices, tests them, and says how to fix what is missing.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <GL/glew.h>

#include "common/base/error.h"
#include "common/base/utf8.h"
#include "common/render/renderer.h"
#include "cuda/devices.h"
#include "cuda/interop.h"
#include "viewer/commands/commands.h"
#include "viewer/commands/planned.h"
#include "viewer/gl/context.h"
#include "viewer/terminal/terminal.h"

enum { SIDE = 64 };

typedef struct {
    uint32_t pixels[SIDE][SIDE];
} TestPicture;

// Prints a line of the report at once, so that it shows even if a broken driver crashes next.
[[gnu::format(printf, 2, 3)]] static void say(const char *topic, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    jv_utf8_disarm(text); // It may quote DISPLAY.
    printf("%-9s%s\n", topic, text);
    fflush(stdout);
}

static bool say_result(const char *topic, bool works, const char *success, const JvError *error) {
    say(topic, "%s: %s", works ? "ok" : "problem", works ? success : error->message);
    return works;
}

static bool draw(JvRenderer *renderer, JvTarget target, JvError *error) {
    target.pitch = SIDE * sizeof(uint32_t);
    jv_renderer_begin(renderer, &(JvPass){0});
    return jv_renderer_draw(renderer, target, INFINITY, error) == JV_PROGRESS_DONE;
}

// Returns a renderer that has drawn the test picture, or NULL.
static JvRenderer *open_and_draw(JvMachine machine, TestPicture *picture, JvError *error) {
    JvScene scene;
    jv_scene_default(&scene);
    scene.size = (JvSize){SIDE, SIDE};
    JvRenderer *renderer = planned_renderer(&machine, &scene, error);
    if (!renderer || draw(renderer, (JvTarget){.pixels = picture}, error))
        return renderer;
    jv_renderer_close(renderer);
    return nullptr;
}

static bool check_cpu(JvMachine machine) {
    machine.backend = JV_BACKEND_CPU;
    TestPicture picture;
    JvError error;
    JvRenderer *renderer = open_and_draw(machine, &picture, &error);
    bool works = renderer != nullptr;
    say_result("CPU", works, works ? jv_renderer_describe(renderer) : "", &error);
    jv_renderer_close(renderer);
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

// Draws as the window does, straight into an OpenGL buffer, and then reads that buffer back.
static bool draw_through_gl(JvRenderer *renderer, int device, TestPicture *picture,
                            JvError *error) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, sizeof *picture, nullptr, GL_DYNAMIC_DRAW);

    JvInterop *interop = jv_interop_open(buffer, device, error);
    JvTarget target = {0};
    bool drawn = interop && jv_interop_map(interop, &target, error);
    if (drawn) {
        drawn = draw(renderer, target, error);
        drawn = jv_interop_unmap(interop, error) && drawn;
    }
    jv_interop_close(interop);

    glGetBufferSubData(GL_PIXEL_UNPACK_BUFFER, 0, sizeof *picture, picture);
    glDeleteBuffers(1, &buffer);
    return drawn && context_check("reading a shared buffer", error);
}

static bool try_interop(JvRenderer *renderer, int device, const TestPicture *expected,
                        JvError *error) {
    TestPicture shared;
    if (!draw_through_gl(renderer, device, &shared, error))
        return false;
    return memcmp(&shared, expected, sizeof shared) == 0 ||
           jv_fail(error, JV_FAILED,
                   "OpenGL did not get the pixels that CUDA drew: use --backend copy");
}

// Returns whether the GPU can draw. It does not need interop for that, because the window can copy
// each frame instead.
static bool check_gpu(int device, bool display) {
    char topic[16];
    snprintf(topic, sizeof topic, "GPU %d", device);
    JvCudaDevice gpu;
    JvError error;
    if (!jv_cuda_describe(device, &gpu, &error))
        return say_result(topic, false, "", &error);
    say(topic, "%s, compute capability %d.%d, %d multiprocessors, %.1f GiB", gpu.name,
        gpu.capability.major, gpu.capability.minor, gpu.multiprocessors,
        (double)gpu.memory / (1 << 30));
    if (!say_result(topic, jv_cuda_start(device, &error), "adds two vectors correctly", &error))
        return false;

    TestPicture picture;
    JvMachine machine = {.backend = JV_BACKEND_CUDA, .device = device};
    JvRenderer *renderer = open_and_draw(machine, &picture, &error);
    if (!say_result(topic, renderer != nullptr, "draws a picture", &error))
        return false;
    if (display)
        say_result("Interop", try_interop(renderer, device, &picture, &error),
                   "CUDA draws straight into an OpenGL buffer", &error);
    else
        say("Interop", "not tried: it needs a display");
    jv_renderer_close(renderer);
    return true;
}

static void say_version(const char *topic, JvCudaVersion version) {
    if (version.major == 0)
        say(topic, "none");
    else
        say(topic, "CUDA %d.%d", version.major, version.minor);
}

// Returns whether any GPU can draw.
static bool check_cuda(bool display) {
    JvCudaVersion runtime = jv_cuda_runtime_version();
    say_version("Runtime", runtime);
    if (runtime.major != 0) // Only the runtime can ask for the driver.
        say_version("Driver", jv_cuda_driver_version());

    JvError error;
    int count = jv_cuda_count(&error);
    if (count == 0)
        return say_result("GPU", false, "", &error);
    bool any_works = false;
    for (int device = 0; device < count; device++)
        any_works |= check_gpu(device, display);
    return any_works;
}

int command_doctor(const Request *request) {
    say("Version", "juliaview %s", JV_VERSION);
    bool cpu = check_cpu(request->machine);
    bool display = check_display();
    bool gpu = check_cuda(display);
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
