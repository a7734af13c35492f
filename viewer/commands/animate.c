// The `animate` command: a crew of threads draws the frames, and this one hands them to ffmpeg.
#include <stdlib.h>

#include "common/base/error.h"
#include "common/files/frame_file.h"
#include "common/files/video.h"
#include "viewer/commands/commands.h"
#include "viewer/commands/crew.h"
#include "viewer/terminal/progress.h"
#include "viewer/terminal/report.h"
#include "viewer/terminal/terminal.h"

static bool check_request(const Request *request, JvError *error) {
    if (request->shard.count > 1 && (request->output || !request->frames))
        return jv_fail(error, JV_BAD_INPUT,
                       "--shard needs --frames and no -o: when all shards are done, run the "
                       "command with -o and without --shard");
    return request->output || request->frames ||
           jv_fail(error, JV_BAD_INPUT,
                   "animate needs something to write: add -o julia.mp4, or --frames DIR");
}

// A file that is in the way is found now, and not hours later.
static bool prepare_folder(const Film *film, JvError *error) {
    bool well = jv_frame_file_make_folder(film->request->frames, error);
    for (int place = 0; well && place < film->count; place++) {
        char *path = film_frame_path(film, place, error);
        well = path && jv_frame_file_check_replaceable(path, error);
        free(path);
    }
    return well;
}

static bool open_video(JvVideo *video, const Film *film, JvError *error) {
    const Request *request = film->request;
    JvVideoOrder order = {
        .name = request->output,
        .size = request->scene.size,
        .fps = request->fps,
        .frames = film->count,
        .may_go_on = terminal_check_interrupt,
    };
    return jv_video_open(video, &order, error);
}

// `video` may be NULL.
static bool take_shot(const Film *film, const Slot *slot, JvVideo *video, Progress *progress,
                      JvError *error) {
    for (int i = 1; i <= slot->shot.count; i++) {
        if (!terminal_check_interrupt(error) ||
            (video && !jv_video_write(video, slot->rgba, error)))
            return false;
        progress_show(progress, (double)(slot->shot.place + i) / film->count);
    }
    return true;
}

static bool shoot(Film *film, JvVideo *video, JvError *error) {
    Progress progress = progress_begin();
    Crew crew;
    crew_start(&crew, film);
    for (const Slot *slot; (slot = ring_await(&crew.ring)); ring_release(&crew.ring))
        if (!take_shot(film, slot, video, &progress, error))
            ring_stop(&crew.ring, error);
    bool shot = crew_finish(&crew, error) && (!video || jv_video_commit(video, error));
    progress_end(&progress);
    return shot;
}

int command_animate(const Request *request) {
    JvError error;
    Film film;
    if (!check_request(request, &error) || !film_start(&film, request, &error))
        return report_error(&error);
    terminal_defer_interrupts();
    JvVideo video = {0};
    bool made = (!request->output || open_video(&video, &film, &error)) &&
                (!request->frames || prepare_folder(&film, &error)) &&
                shoot(&film, request->output ? &video : nullptr, &error);
    jv_video_close(&video);
    return made ? JV_OK : terminal_give_up(&error);
}
