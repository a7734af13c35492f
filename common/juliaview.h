// libjuliaview: draws Julia and Mandelbrot sets into your memory, on an NVIDIA GPU or on the CPU.
// This is its only header, for C and C++.
//
//     JvScene *scene = jv_scene_create(&error);           // What to draw.
//     JvEngine *engine = jv_engine_create(NULL, &error);  // What draws it.
//     jv_scene_set(scene, "c", "-0.4+0.6i", &error);
//     jv_render(engine, scene, &image, NULL, &error);
//
// The library never prints or exits. A function that can fail returns false or NULL, and only then
// fills in the JvError that it takes last. For the functions here, that may be NULL.
//
// One thread at a time may use an engine, or change a scene. Any number may read one scene.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define JV_VERSION "0.2.0"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// The first three are also the program's exit statuses.
typedef enum {
    JV_OK = 0,
    JV_FAILED = 1,    // The machine let us down: no memory, no GPU, a full disk.
    JV_BAD_INPUT = 2, // The request is wrong, or past a limit.
    JV_CANCELLED = 3, // The caller's progress function said to stop.
} JvStatus;

typedef struct {
    JvStatus status;
    char message[512]; // One line that names the cause and, if there is one, the cure.
} JvError;

// The JV_VERSION of the library that is running.
const char *jv_version(void);

// ---- Scenes. A function that fails leaves the scene as it was.

// All that defines a picture. Its settings are those that `juliaview --help` lists.
typedef struct JvScene JvScene;

JvScene *jv_scene_create(JvError *error); // With every setting at its default.
void jv_scene_destroy(JvScene *scene);    // NULL is allowed.

// Takes the value as the command line does, and keeps every digit. The name may also be "preset".
bool jv_scene_set(JvScene *scene, const char *name, const char *value, JvError *error);

// Sets a number to the shortest decimal that stands for these doubles. A real one has `im` 0.
bool jv_scene_set_number(JvScene *scene, const char *name, double re, double im, JvError *error);

// Text that jv_scene_set reads as exactly the same value. The caller frees it with free().
char *jv_scene_get(const JvScene *scene, const char *name, JvError *error);

// Changes the settings that the file names. It may be any that `juliaview render` opens; of a tour,
// the first step is taken. Unless `remarks` is NULL, it gets NULL or else lines for the user, such
// as what was left out of another viewer's file. The caller frees them with free().
bool jv_scene_load(JvScene *scene, const char *path, char **remarks, JvError *error);

// Writes a .scene file, whole or not at all.
bool jv_scene_save(const JvScene *scene, const char *path, JvError *error);

// ---- Engines

// A renderer on one GPU or on the CPU. It keeps its memory and its last plan from call to call.
typedef struct JvEngine JvEngine;

typedef enum {
    JV_ENGINE_AUTO, // The GPU if it works, else the CPU.
    JV_ENGINE_GPU,
    JV_ENGINE_CPU,
} JvEngineKind;

// All zeros is the default.
typedef struct {
    JvEngineKind kind;
    int device;  // The number of the CUDA device.
    int threads; // For the CPU; 0 is one for each core.
} JvEngineOptions;

// `options` may be NULL. Starting CUDA takes about a quarter of a second, so keep the engine.
JvEngine *jv_engine_create(const JvEngineOptions *options, JvError *error);
void jv_engine_destroy(JvEngine *engine); // NULL is allowed.

// A line for people, such as "GPU: NVIDIA H100". If JV_ENGINE_AUTO fell back to the CPU, it also
// says why. It lasts as long as the engine.
const char *jv_engine_describe(const JvEngine *engine);

// ---- Rendering

typedef enum {
    JV_PIXELS_RGBA,   // Four bytes, red first, in sRGB, with alpha 255.
    JV_PIXELS_COUNTS, // A double: the escape count at the pixel's centre, or infinity.
} JvPixels;

// The caller's memory, top row first. Its address and pitch are multiples of the size of a pixel.
typedef struct {
    void *pixels;
    int width, height; // From 1 to 65535. They stand in for the scene's `size`.
    size_t pitch;      // Bytes from one row to the next; 0 if there is no gap between rows.
    JvPixels format;
    bool on_device; // It is in the memory of the engine's GPU, as from cudaMallocPitch.
} JvImage;

// All zeros is the default.
typedef struct {
    // Called on the caller's thread before the work and then about every 20 ms, with a share that
    // grows from 0 towards 1. To cancel, it returns false. It may not use the engine.
    bool (*progress)(double share, void *user);
    void *user;
    // For a picture in motion. Planning may borrow from earlier calls to be done sooner, so the
    // pixels may differ a little from those of the finished picture.
    bool draft;
} JvRenderOptions;

// Returns when the image is whole and the GPU is idle. After a failure its pixels are undefined,
// and the engine can be used again. Overlays are not drawn. `options` may be NULL.
bool jv_render(JvEngine *engine, const JvScene *scene, const JvImage *image,
               const JvRenderOptions *options, JvError *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
