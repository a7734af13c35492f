// Writes the frames of a video: into a video file, or into a folder as PNG files.
#pragma once

#include <stdint.h>

#include "common/files/atomic_file.h"
#include "common/scene/scene.h"

// A video file (video.c). The frames go through a pipe to the program ffmpeg, which encodes them.

typedef struct {
    const char *name; // It ends in .mp4, .webm or .gif, and must outlive the video.
    JvSize size;
    double fps;
    int frames;
    // It is called before each wait for ffmpeg, and again when a signal interrupts the wait. If it
    // fails, the video stops with its error.
    bool (*may_go_on)(JvError *error);
} JvVideoOptions;

// A JvVideo that is all zeros is closed.
typedef struct {
    JvVideoOptions options;
    JvAtomicFile file;
    JvChild ffmpeg;
} JvVideo;

// It fails with JV_BAD_INPUT if the name has another extension, or if the format cannot hold such a
// video. The caller must ignore SIGPIPE. Call jv_video_close in the end, even after a failure.
bool jv_video_open(JvVideo *video, const JvVideoOptions *options, JvError *error);

// Adds a frame of four-byte pixels, with no gaps between its rows. It waits until ffmpeg takes it.
bool jv_video_write(JvVideo *video, const uint8_t *rgba, JvError *error);

// Call it after the last frame. Only now does the file appear.
bool jv_video_commit(JvVideo *video, JvError *error);

// If the video was not committed, this stops ffmpeg and leaves everything as it was.
void jv_video_close(JvVideo *video);

// A folder of frames (frame_file.c). Its files stay from one run to the next, so each is checked
// before it is used again, and before it is replaced.

bool jv_frame_file_make_folder(const char *folder, JvError *error);

// It fails with JV_BAD_INPUT if something has this name, unless that is a picture that juliaview
// wrote, or the start of one.
bool jv_frame_file_check_replaceable(const char *name, JvError *error);

// Whether the file is complete and carries exactly this scene. If so, `rgba` gets its pixels.
bool jv_frame_file_read(const char *name, const JvScene *scene, uint8_t *rgba);

bool jv_frame_file_write(const char *name, const JvScene *scene, const uint8_t *rgba, int threads,
                         JvError *error);

// Copies the file `original` to `name`, unless that file has the same bytes already.
bool jv_frame_file_copy(const char *name, const char *original, JvError *error);
