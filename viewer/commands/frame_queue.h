// The frames of a video, and the queue that puts them in order.
//
// Several workers draw frames at once, and may finish them in any order. One thread, the writer,
// takes them from the queue in the video's order. The queue has a fixed number of slots, so the
// workers cannot run far ahead of the writer, and the memory that they use is bounded.
//
//     a worker:   frame_queue_claim, fill the slot's pixels, frame_queue_deliver
//     the writer: frame_queue_await, use the pixels, frame_queue_release
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "common/platform/platform.h"
#include "viewer/commands/commands.h"

enum { VIDEO_MAX_FRAMES = 1000000, VIDEO_MAX_SIDE = 8192 };

// The frames that a request asks for. Frame number n shows the tour at the time n / fps. With
// --shard only some of the numbers are wanted, so the wanted frames also have indexes: 0, 1, 2, ...
typedef struct {
    const Request *request;
    int count;          // How many frames are wanted.
    int next;           // The index of the first frame that no worker has claimed.
    JvScene next_scene; // The scene of that frame.
} VideoFrames;

// Fails with JV_BAD_INPUT if the video would be empty, too long or too large.
bool video_frames_start(VideoFrames *frames, const Request *request, JvError *error);

// The frames are all zeros before they start. Close them even if they failed to start.
void video_frames_close(VideoFrames *frames);

// Returns the path of a frame in the folder of --frames, or NULL on failure. The caller frees it.
char *video_frame_path(const VideoFrames *frames, int index, JvError *error);

// Consecutive frames that show the same scene, as in a hold, share a slot and are drawn only once.
typedef struct {
    JvScene scene;
    int first, count; // The index of the first of those frames, and how many there are.
    uint8_t *rgba;
    bool delivered;
} FrameSlot;

typedef struct {
    VideoFrames *frames;
    FrameSlot *slots;
    int size;
    int claimed, released; // How many times each has happened. Claim n gets slot n % size.
    atomic_bool stopped;   // It may be read without the mutex.
    JvError error;         // Why the queue was stopped.
    JvMutex mutex;
    JvCondition changed;
} FrameQueue;

// Close the queue even if it failed to open, but only when no other thread uses it.
bool frame_queue_open(FrameQueue *queue, VideoFrames *frames, int size, size_t frame_bytes,
                      JvError *error);
void frame_queue_close(FrameQueue *queue);

// Waits for a free slot, and puts the next frames' scene in it. Returns NULL if there are no more
// frames, or the queue was stopped.
FrameSlot *frame_queue_claim(FrameQueue *queue);
void frame_queue_deliver(FrameQueue *queue, FrameSlot *slot);

// Waits until the oldest claimed slot is delivered. Returns NULL in the same two cases.
const FrameSlot *frame_queue_await(FrameQueue *queue);
void frame_queue_release(FrameQueue *queue);

// Any thread may stop the queue. Only the first error is kept, because the others follow from it.
void frame_queue_stop(FrameQueue *queue, const JvError *error);
