// Divides a tour into frames, and passes them from the workers to the writer under one mutex.
#include "viewer/commands/frame_queue.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/base/text.h"

static int frame_number(const VideoFrames *frames, int index) {
    Shard shard = frames->request->shard;
    return shard.index + index * shard.count;
}

static bool all_are_claimed(const VideoFrames *frames) {
    return frames->next == frames->count;
}

static bool move_to_frame(VideoFrames *frames, int index, JvError *error) {
    const Request *request = frames->request;
    frames->next = index;
    if (all_are_claimed(frames))
        return true;
    double time = frame_number(frames, index) / request->fps;
    bool found = jv_tour_scene_at(request->tour, time, &frames->next_scene, error);
    frames->next_scene.size = request->scene.size;
    return found;
}

static bool check_limits(JvSize size, double length, JvError *error) {
    if (length < 1)
        return jv_fail(error, JV_BAD_INPUT,
                       "there is nothing to animate: give a tour that has a second [step], or a "
                       "hold");
    if (length > VIDEO_MAX_FRAMES)
        return jv_fail(error, JV_BAD_INPUT, "a video may have %d frames, and this has %.0f",
                       VIDEO_MAX_FRAMES, length);
    return (size.width <= VIDEO_MAX_SIDE && size.height <= VIDEO_MAX_SIDE) ||
           jv_fail(error, JV_BAD_INPUT, "a video's side may be %d pixels at most: lower --size",
                   VIDEO_MAX_SIDE);
}

// Computes every step once, so that a step that cannot follow the set fails now and not hours
// later.
static bool check_steps(JvTour *tour, JvError *error) {
    JV_LOCAL_SCENE(scene);
    for (int step = 0; step < jv_tour_count(tour); step++)
        if (jv_tour_scene(tour, step, &scene, INFINITY, error) != JV_PROGRESS_DONE)
            return false;
    return true;
}

bool video_frames_start(VideoFrames *frames, const Request *request, JvError *error) {
    assert(request->shard.index >= 0 && request->shard.index < request->shard.count);
    // Count the frames whose time is before the end. The 1e-6 allows for rounding: without it, 0.1
    // + 0.2 seconds at 10 frames a second would give 4 frames and not 3.
    double length = ceil(jv_tour_length(request->tour) * request->fps - 1e-6);
    if (!check_limits(request->scene.size, length, error) || !check_steps(request->tour, error))
        return false;
    Shard shard = request->shard;
    frames->request = request;
    frames->count = ((int)length - shard.index + shard.count - 1) / shard.count;
    return move_to_frame(frames, 0, error);
}

void video_frames_close(VideoFrames *frames) {
    jv_scene_clear(&frames->next_scene);
}

char *video_frame_path(const VideoFrames *frames, int index, JvError *error) {
    assert(frames->request->frames);
    assert(index >= 0 && index < frames->count);
    char *path =
        jv_text_format("%s/%06d.png", frames->request->frames, frame_number(frames, index));
    if (!path)
        jv_fail(error, JV_FAILED, "out of memory");
    return path;
}

// Gives the slot the next frame, and all the frames right after it that show the same scene.
static bool take_frames(VideoFrames *frames, FrameSlot *slot, JvError *error) {
    jv_scene_copy(&slot->scene, &frames->next_scene);
    slot->first = frames->next;
    slot->count = 0;
    do {
        slot->count++;
        if (!move_to_frame(frames, slot->first + slot->count, error))
            return false;
    } while (!all_are_claimed(frames) && jv_settings_equal(&frames->next_scene, &slot->scene));
    return true;
}

bool frame_queue_open(FrameQueue *queue, VideoFrames *frames, int size, size_t frame_bytes,
                      JvError *error) {
    assert(size > 0);
    *queue = (FrameQueue){
        .frames = frames,
        .slots = calloc((size_t)size, sizeof *queue->slots),
    };
    while (queue->slots && queue->size < size &&
           (queue->slots[queue->size].rgba = malloc(frame_bytes)))
        jv_memory_prefer_large_pages(queue->slots[queue->size++].rgba, frame_bytes);
    return queue->size == size || jv_fail(error, JV_FAILED, "out of memory for the frames");
}

void frame_queue_close(FrameQueue *queue) {
    for (int i = 0; i < queue->size; i++) {
        jv_scene_clear(&queue->slots[i].scene);
        free(queue->slots[i].rgba);
    }
    free(queue->slots);
}

static void wake_all_and_unlock(FrameQueue *queue) {
    jv_condition_broadcast(&queue->changed);
    jv_mutex_unlock(&queue->mutex);
}

static bool has_more_to_draw(const FrameQueue *queue) {
    return !queue->stopped && !all_are_claimed(queue->frames);
}

FrameSlot *frame_queue_claim(FrameQueue *queue) {
    jv_mutex_lock(&queue->mutex);
    while (has_more_to_draw(queue) && queue->claimed - queue->released == queue->size)
        jv_condition_wait(&queue->changed, &queue->mutex);
    FrameSlot *slot = nullptr;
    if (has_more_to_draw(queue)) {
        slot = &queue->slots[queue->claimed++ % queue->size];
        queue->stopped = !take_frames(queue->frames, slot, &queue->error);
    }
    wake_all_and_unlock(queue);
    return queue->stopped ? nullptr : slot;
}

void frame_queue_deliver(FrameQueue *queue, FrameSlot *slot) {
    jv_mutex_lock(&queue->mutex);
    assert(!slot->delivered);
    slot->delivered = true;
    wake_all_and_unlock(queue);
}

static bool has_more_to_write(const FrameQueue *queue) {
    return !queue->stopped && (queue->released < queue->claimed || !all_are_claimed(queue->frames));
}

const FrameSlot *frame_queue_await(FrameQueue *queue) {
    jv_mutex_lock(&queue->mutex);
    const FrameSlot *slot = &queue->slots[queue->released % queue->size];
    while (has_more_to_write(queue) && !slot->delivered)
        jv_condition_wait(&queue->changed, &queue->mutex);
    if (!has_more_to_write(queue))
        slot = nullptr;
    jv_mutex_unlock(&queue->mutex);
    return slot;
}

void frame_queue_release(FrameQueue *queue) {
    jv_mutex_lock(&queue->mutex);
    assert(queue->slots[queue->released % queue->size].delivered);
    queue->slots[queue->released++ % queue->size].delivered = false;
    wake_all_and_unlock(queue);
}

void frame_queue_stop(FrameQueue *queue, const JvError *error) {
    jv_mutex_lock(&queue->mutex);
    if (!queue->stopped)
        queue->error = *error;
    queue->stopped = true;
    wake_all_and_unlock(queue);
}
