// The options that are not settings, and what each one does.
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/settings/presets.h"
#include "common/settings/values.h"
#include "viewer/commands/options.h"

enum { MAX_DEVICE = 1023, MAX_SHARDS = 1000000 };

static const char *const VECTORS[] = {"auto", "portable", "avx2", "avx512", nullptr};

static bool apply_preset(Invocation *invocation, const char *text, JvError *error) {
    invocation->request.source.preset = text;
    return jv_preset_find(text, error) != nullptr;
}

static bool apply_backend(Invocation *invocation, const char *text, JvError *error) {
    return jv_backend_parse(&invocation->request.machine.backend, text, error);
}

static bool apply_device(Invocation *invocation, const char *text, JvError *error) {
    return jv_integer_type.parse(&invocation->request.machine.device, text,
                                 &(JvRange){.min = 0, .max = MAX_DEVICE}, error);
}

static bool apply_threads(Invocation *invocation, const char *text, JvError *error) {
    static const char *const words[] = {"auto", nullptr};
    return jv_integer_type.parse(&invocation->request.machine.threads, text,
                                 &(JvRange){1, JV_MAX_THREADS, words}, error);
}

static bool apply_vectors(Invocation *invocation, const char *text, JvError *error) {
    return jv_word_type.parse(&invocation->request.machine.vectors, text,
                              &(JvRange){.words = VECTORS}, error);
}

static bool apply_step(Invocation *invocation, const char *text, JvError *error) {
    int number = 0;
    if (!jv_integer_type.parse(&number, text, &(JvRange){.min = 1, .max = JV_MAX_STEPS}, error))
        return false;
    invocation->request.step = number - 1;
    invocation->step_chosen = true;
    return true;
}

static bool apply_fps(Invocation *invocation, const char *text, JvError *error) {
    return jv_real_type.parse(&invocation->request.fps, text, &(JvRange){.min = 1, .max = MAX_FPS},
                              error);
}

static bool apply_shard(Invocation *invocation, const char *text, JvError *error) {
    const JvRange range = {.min = 1, .max = MAX_SHARDS};
    const char *slash = strchr(text, '/');
    JvExcerpt first = jv_text_excerpt(text);
    first.text[strcspn(first.text, "/")] = '\0';
    int number = 0, count = 0;
    if (!slash || !jv_integer_type.parse(&number, first.text, &range, error) ||
        !jv_integer_type.parse(&count, slash + 1, &range, error) || number > count)
        return jv_fail(error, JV_BAD_INPUT,
                       "'%s' will not do: it must be K/N, such as 2/8, with K from 1 to N and N "
                       "at most %d",
                       jv_text_excerpt(text).text, MAX_SHARDS);
    invocation->request.shard = (Shard){number - 1, count};
    return true;
}

#define FIELD(name) .field = offsetof(Invocation, name)

// clang-format off
const Option OPTIONS[] = {
    {"preset", "NAME", 0, OPTIONS_SCENE, .apply = apply_preset,
     .help = "start from a famous set, by name or number"},
    {"resume", nullptr, 0, OPTIONS_SCENE, FIELD(resume),
     .help = "in place of FILE, the view that the window last showed"},
    {"tour", "NAME", 0, OPTIONS_SCENE, FIELD(request.source.built_in), .words = BUILT_IN_TOURS,
     .help = "in place of FILE, a built-in tour: julia, gpu or deep"},
    {"step", "N", 0, OPTIONS_STEP, .apply = apply_step,
     .help = "which step of the tour, counting from 1"},
    {"entry", "NAME", 0, OPTIONS_SCENE, FIELD(request.source.entry),
     .help = "which entry of a Fractint .par file"},
    {"output", "OUT", 'o', OPTIONS_OUTPUT, FIELD(request.output),
     .help = "the file to write, whose extension says its format"},
    {"frames", "DIR", 0, OPTIONS_FRAMES, FIELD(request.frames),
     .help = "a folder for numbered PNG pictures"},
    {"fps", "N", 0, OPTIONS_VIDEO, .apply = apply_fps,
     .help = "frames in a second, 30 unless given"},
    {"shard", "K/N", 0, OPTIONS_VIDEO, .apply = apply_shard,
     .help = "render only every Nth frame, from the Kth, into --frames"},
    {"play", nullptr, 0, OPTIONS_WINDOW, FIELD(request.play),
     .help = "play the tour unattended, over and over"},
    {"fullscreen", nullptr, 0, OPTIONS_WINDOW, FIELD(request.fullscreen),
     .help = "fill the screen"},
    {"stats", nullptr, 0, OPTIONS_WINDOW, FIELD(request.stats),
     .help = "on exit, print what the frames cost"},
    {"csv", nullptr, 0, OPTIONS_BENCH, FIELD(request.csv),
     .help = "print comma-separated values"},
    {"backend", "NAME", 0, OPTIONS_MACHINE, .apply = apply_backend, .words = JV_BACKEND_NAMES,
     .help = "auto, cuda, copy (CUDA without interop) or cpu"},
    {"device", "N", 0, OPTIONS_MACHINE, .apply = apply_device,
     .help = "which GPU, counting from 0"},
    {"threads", "N", 0, OPTIONS_MACHINE, .apply = apply_threads,
     .help = "threads on the CPU; auto is one for each core"},
    {"vectors", "NAME", 0, OPTIONS_MACHINE, .apply = apply_vectors, .words = VECTORS,
     .help = "the CPU's instructions: auto, portable, avx2 or avx512"},
    {"help", nullptr, 'h', OPTIONS_GENERAL, FIELD(help),
     .help = "print this help"},
    {"version", nullptr, 0, OPTIONS_GENERAL, FIELD(version),
     .help = "print the version"},
    {0},
};
// clang-format on
