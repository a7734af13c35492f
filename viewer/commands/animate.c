// The `animate` command. A pool of worker threads draws the frames, and the main thread writes them
// to ffmpeg in order.
//
// A worker does all the work for one frame: it plans, draws, adds the overlays and compresses. So
// while one worker uses the GPU, the others can do the work that needs the CPU.
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <mpfr.h>

#include "common/base/error.h"
#include "common/files/video.h"
#include "viewer/commands/commands.h"
#include "viewer/commands/frame_queue.h"
#include "viewer/commands/headless.h"
#include "viewer/terminal/terminal.h"

// ---- The worker pool

// With a second slot, a worker can start a new frame while its last one waits to be written.
enum { SLOTS_PER_WORKER = 2 };

enum { MAX_WORKERS = 8, MAX_QUEUE_BYTES = 1 << 30 };

typedef struct {
    JvThread thread;
    FrameQueue *queue;
    JvMachine machine; // Its `threads` is this worker's share of them.
} Worker;

// The workers point into the pool, so it must not be moved or copied.
typedef struct {
    FrameQueue queue;
    Worker workers[MAX_WORKERS];
    int count;
} WorkerPool;

static bool draw_frame(Headless *headless, FrameSlot *slot, JvError *error) {
    const JvScene *scene = &slot->scene;
    return headless_prepare(headless, scene, error) &&
           headless_draw(headless, slot->rgba, 0, scene->size.height, error);
}

// Copies the file of the slot's first frame to the files of its other frames.
static bool repeat_frame(const VideoFrames *frames, const FrameSlot *slot, const char *first_path,
                         JvError *error) {
    bool ok = true;
    for (int i = 1; ok && i < slot->count; i++) {
        char *path = video_frame_path(frames, slot->first + i, error);
        ok = path && terminal_check_interrupt(error) && jv_frame_file_copy(path, first_path, error);
        free(path);
    }
    return ok;
}

// With --frames, a frame is read from its file if an earlier run has drawn it. Otherwise it is
// drawn and saved. Either way, each of the slot's frames has a file afterwards.
static bool draw_frame_with_files(Headless *headless, const VideoFrames *frames, FrameSlot *slot,
                                  JvError *error) {
    char *path = video_frame_path(frames, slot->first, error);
    if (!path)
        return false;
    bool saved =
        jv_frame_file_read(path, &slot->scene, slot->rgba) ||
        (draw_frame(headless, slot, error) &&
         jv_frame_file_write(path, &slot->scene, slot->rgba, headless->machine.threads, error));
    saved = saved && repeat_frame(frames, slot, path, error);
    free(path);
    return saved;
}

static void *run_worker(void *argument) {
    const Worker *worker = argument;
    FrameQueue *queue = worker->queue;
    const VideoFrames *frames = queue->frames;
    Headless headless = {.machine = worker->machine, .cancelled = &queue->stopped};
    JvError error;
    for (FrameSlot *slot; (slot = frame_queue_claim(queue));) {
        if (frames->request->frames ? draw_frame_with_files(&headless, frames, slot, &error)
                                    : draw_frame(&headless, slot, &error))
            frame_queue_deliver(queue, slot);
        else
            frame_queue_stop(queue, &error);
    }
    headless_close(&headless);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); // MPFR keeps a cache for each thread.
    return nullptr;
}

static bool start_worker(WorkerPool *pool, int threads, JvError *error) {
    assert(pool->count < MAX_WORKERS);
    Worker *worker = &pool->workers[pool->count];
    *worker = (Worker){.queue = &pool->queue, .machine = pool->queue.frames->request->machine};
    worker->machine.threads = threads;
    worker->thread = jv_thread_start(run_worker, worker);
    if (!worker->thread.running)
        return jv_fail(error, JV_FAILED, "cannot start a thread: %s", strerror(errno));
    pool->count++;
    return true;
}

// A failure stops the queue, and pool_finish then reports it.
static void pool_start(WorkerPool *pool, VideoFrames *frames) {
    const Request *request = frames->request;
    size_t frame_bytes = 4 * (size_t)request->scene.size.width * (size_t)request->scene.size.height;
    int threads = jv_machine_threads(request->machine.threads);
    double room = (double)MAX_QUEUE_BYTES / SLOTS_PER_WORKER / (double)frame_bytes;
    int workers = (int)fmin(fmin(MAX_WORKERS, room), fmin(threads, fmax(1, frames->count)));

    JvError error;
    pool->count = 0;
    bool ok =
        frame_queue_open(&pool->queue, frames, workers * SLOTS_PER_WORKER, frame_bytes, &error);
    for (int i = 0; ok && i < workers; i++)
        ok = start_worker(pool, (threads + i) / workers, &error); // The shares add up to `threads`.
    if (!ok)
        frame_queue_stop(&pool->queue, &error);
}

// Call this when frame_queue_await has returned NULL. It fails if the queue was stopped.
static bool pool_finish(WorkerPool *pool, JvError *error) {
    for (int i = 0; i < pool->count; i++)
        jv_thread_join(&pool->workers[i].thread);
    bool finished = !pool->queue.stopped;
    if (!finished)
        *error = pool->queue.error;
    frame_queue_close(&pool->queue);
    return finished;
}

// ---- The main thread

static bool check_request(const Request *request, JvError *error) {
    if (request->shard.count > 1 && (request->output || !request->frames))
        return jv_fail(error, JV_BAD_INPUT,
                       "--shard needs --frames and no -o: when all shards are done, run the "
                       "command with -o and without --shard");
    return request->output || request->frames ||
           jv_fail(error, JV_BAD_INPUT,
                   "animate needs something to write: add -o julia.mp4, or --frames DIR");
}

// Checks every path first, so that a file that may not be replaced is found now and not hours
// later.
static bool prepare_folder(const VideoFrames *frames, JvError *error) {
    bool ok = jv_frame_file_make_folder(frames->request->frames, error);
    for (int index = 0; ok && index < frames->count; index++) {
        char *path = video_frame_path(frames, index, error);
        ok = path && jv_frame_file_check_replaceable(path, error);
        free(path);
    }
    return ok;
}

static bool open_video(JvVideo *video, const VideoFrames *frames, JvError *error) {
    const Request *request = frames->request;
    JvVideoOptions order = {
        .name = request->output,
        .size = request->scene.size,
        .fps = request->fps,
        .frames = frames->count,
        .may_go_on = terminal_check_interrupt,
    };
    return jv_video_open(video, &order, error);
}

// `video` is NULL if only --frames was given.
static bool write_frames(const VideoFrames *frames, const FrameSlot *slot, JvVideo *video,
                         Progress *progress, JvError *error) {
    for (int i = 1; i <= slot->count; i++) {
        if (!terminal_check_interrupt(error) ||
            (video && !jv_video_write(video, slot->rgba, error)))
            return false;
        progress_show(progress, (double)(slot->first + i) / frames->count);
    }
    return true;
}

static bool draw_and_write(VideoFrames *frames, JvVideo *video, JvError *error) {
    Progress progress = progress_begin();
    WorkerPool pool;
    pool_start(&pool, frames);
    for (const FrameSlot *slot; (slot = frame_queue_await(&pool.queue));
         frame_queue_release(&pool.queue))
        if (!write_frames(frames, slot, video, &progress, error))
            frame_queue_stop(&pool.queue, error);
    bool written = pool_finish(&pool, error) && (!video || jv_video_commit(video, error));
    progress_end(&progress);
    return written;
}

int command_animate(const Request *request) {
    JvError error;
    [[gnu::cleanup(video_frames_close)]] VideoFrames frames = {0};
    if (!check_request(request, &error) || !video_frames_start(&frames, request, &error))
        return report_error(&error);
    platform_defer_interrupts();
    JvVideo video = {0};
    bool made = (!request->output || open_video(&video, &frames, &error)) &&
                (!request->frames || prepare_folder(&frames, &error)) &&
                draw_and_write(&frames, request->output ? &video : nullptr, &error);
    jv_video_close(&video);
    return made ? JV_OK : terminal_give_up(&error);
}
