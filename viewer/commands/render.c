// The `render` command: draws the scene, or each step of a tour, into a file, a band at a time.
#include <stdlib.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/files/picture_file.h"
#include "common/files/video.h"
#include "common/platform/parallel.h"
#include "common/platform/platform.h"
#include "viewer/commands/commands.h"
#include "viewer/commands/headless.h"
#include "viewer/terminal/terminal.h"

// This bounds the memory. A 4K picture is one band, since a pass can use a view's symmetry
// only within a band.
enum { BAND_PIXELS = 4096 * 2160 };

typedef struct {
    void *pixels;
    int first_row, rows;
} Band;

typedef struct {
    Headless *headless;
    JvPictureFile picture;
    int height, band_rows, threads;
} Output;

// Fills `band` with the rows from `first_row` on.
static bool draw_band(Output *out, Band *band, int first_row, JvError *error) {
    int rows_left = out->height - first_row;
    band->first_row = first_row;
    band->rows = rows_left < out->band_rows ? rows_left : out->band_rows;
    return headless_draw(out->headless, band->pixels, first_row, band->rows, error);
}

static bool write_band(Output *out, const Band *band, JvError *error) {
    return jv_picture_file_write(&out->picture, band->pixels, band->rows, error);
}

// Drawing the next band and writing the last are the two items of a parallel loop. Drawing is item
// 0, which runs on the caller's thread, because that thread has the composite's GL context.
enum { DRAWING, WRITING, TASKS };

typedef struct {
    Output *out;
    const Band *drawn;
    Band *next;
    bool succeeded[TASKS];
    JvError errors[TASKS];
} Turn;

static void run_task(void *context, int task) {
    Turn *turn = context;
    const Band *drawn = turn->drawn;
    JvError *error = &turn->errors[task];
    turn->succeeded[task] =
        task == DRAWING ? draw_band(turn->out, turn->next, drawn->first_row + drawn->rows, error)
                        : write_band(turn->out, drawn, error);
}

// Writes one band and draws the one below it into `next`, which may be the same memory.
static bool write_and_draw(Output *out, const Band *drawn, Band *next, JvError *error) {
    if (next == drawn)
        return write_band(out, drawn, error) &&
               draw_band(out, next, drawn->first_row + drawn->rows, error);
    Turn turn = {.out = out, .drawn = drawn, .next = next};
    jv_parallel_for(TASKS, TASKS, run_task, &turn);
    bool succeeded = turn.succeeded[DRAWING] && turn.succeeded[WRITING];
    if (!succeeded)
        *error = turn.errors[turn.succeeded[WRITING] ? DRAWING : WRITING];
    return succeeded;
}

// The bands take turns.
static bool draw_and_write(Output *out, Band *bands, int band_count, JvError *error) {
    Band *drawn = &bands[0];
    if (!draw_band(out, drawn, 0, error))
        return false;
    for (int turn = 1; drawn->first_row + drawn->rows < out->height; turn++) {
        Band *next = &bands[turn % band_count];
        if (!write_and_draw(out, drawn, next, error))
            return false;
        drawn = next;
    }
    return write_band(out, drawn, error);
}

enum { PAGE_BYTES = 4096, PIECE_BYTES = 2 << 20 };

static void touch_piece(void *memory, int piece) {
    for (size_t i = 0; i < PIECE_BYTES; i += PAGE_BYTES)
        ((char *)memory)[(size_t)piece * PIECE_BYTES + i] = 0;
}

// The system provides each page of memory when it is first written to. A copy from the GPU would
// wait for them one by one, so all the cores ask for them beforehand.
static void touch_pages(char *memory, size_t size, int threads) {
    jv_memory_prefer_large_pages(memory, size);
    jv_parallel_for((int)(size / PIECE_BYTES), jv_machine_threads(threads), touch_piece, memory);
}

static bool fill_picture(Output *out, JvError *error) {
    // With a second band, the cores compress while the GPU draws. Without a GPU they are busy.
    bool on_gpu = jv_job_on_gpu(out->headless->job);
    int band_count = on_gpu && out->band_rows < out->height ? 2 : 1;
    size_t band_size = out->picture.pitch * (size_t)out->band_rows;
    char *pixels = malloc(band_size * (size_t)band_count);
    if (!pixels)
        return jv_fail(error, JV_FAILED, "out of memory for the picture's rows");
    touch_pages(pixels, band_size * (size_t)band_count, out->threads);
    Band bands[2] = {{.pixels = pixels}, {.pixels = pixels + band_size}};
    bool filled = draw_and_write(out, bands, band_count, error);
    free(pixels);
    return filled;
}

static bool write_picture(Headless *headless, const JvScene *scene, const char *name,
                          JvError *error) {
    int most_rows = BAND_PIXELS / scene->size.width;
    Output out = {
        .headless = headless,
        .height = scene->size.height,
        .band_rows = scene->size.height < most_rows ? scene->size.height : most_rows,
        .threads = headless->machine.threads,
    };
    if (!headless_prepare(headless, scene, error))
        return false;
    bool written = jv_picture_file_open(&out.picture, name, scene, out.threads, error) &&
                   fill_picture(&out, error) && terminal_check_interrupt(error) &&
                   jv_picture_file_commit(&out.picture, error);
    jv_picture_file_close(&out.picture);
    return written;
}

// Stills are numbered as steps are, with as many digits as it takes for their names to sort.
static char *still_path(const Request *request, int step, JvError *error) {
    int digits = snprintf(nullptr, 0, "%02d", jv_tour_count(request->tour));
    char *path = jv_text_format("%s/step-%0*d.png", request->frames, digits, step + 1);
    if (!path)
        jv_fail(error, JV_FAILED, "out of memory");
    return path;
}

static bool write_still(Headless *headless, const Request *request, int step, JvError *error) {
    JV_LOCAL_SCENE(scene);
    JvProgress state = JV_PROGRESS_MORE;
    while (state == JV_PROGRESS_MORE && terminal_check_interrupt(error))
        state = jv_tour_scene(request->tour, step, &scene, HEADLESS_SLICE_SECONDS, error);
    if (state != JV_PROGRESS_DONE)
        return false;
    scene.size = request->scene.size;
    char *path = still_path(request, step, error);
    bool written = path && jv_frame_file_check_replaceable(path, error) &&
                   write_picture(headless, &scene, path, error);
    free(path);
    return written;
}

static bool write_stills(Headless *headless, const Request *request, JvError *error) {
    int count = jv_tour_count(request->tour);
    bool written = jv_frame_file_make_folder(request->frames, error);
    for (int step = 0; written && step < count; step++) {
        progress_enter_part(headless->progress, step, count);
        written = write_still(headless, request, step, error);
    }
    return written;
}

static bool write_output(Headless *headless, const Request *request, JvError *error) {
    if (!jv_picture_file_output(request->output, &headless->output, error))
        return jv_fail(error, error->status, "--output: %s", error->message);
    return write_picture(headless, &request->scene, request->output, error);
}

// A few undecided points, as on the rim of a Siegel disc, are not worth a message.
constexpr double NOTABLE_SHARE = 0.01;

int command_render(const Request *request) {
    if (!request->output && !request->frames) {
        report("render needs a file to write: add -o julia.png");
        return JV_BAD_INPUT;
    }
    if (request->output && request->frames) {
        report("render takes -o for one picture, or --frames for every step, and not both");
        return JV_BAD_INPUT;
    }
    platform_defer_interrupts();
    JvError error;
    Progress progress = progress_begin();
    Headless headless = {.machine = request->machine, .progress = &progress};
    bool written = request->frames ? write_stills(&headless, request, &error)
                                   : write_output(&headless, request, &error);
    progress_end(&progress);
    if (written && headless.undecided > NOTABLE_SHARE * headless.points)
        report("part of the view is undecided: it is grey in a picture and inf among counts. "
               "`juliaview info` gives its share, and --iterations sets a limit of your own");
    headless_close(&headless);
    return written ? JV_OK : terminal_give_up(&error);
}
