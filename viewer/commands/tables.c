// The tables of the commands and of the options that are not settings. The parser, --help, the
// manual page and the shell completion all read them.
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/settings/presets.h"
#include "common/settings/values.h"
#include "viewer/commands/options.h"

// ---- The commands

enum { DRAWING_OPTIONS = OPTIONS_GENERAL | OPTIONS_SCENE | OPTIONS_MACHINE };

const Command COMMANDS[] = {
    {
        .name = "",
        .run = command_view,
        .groups = DRAWING_OPTIONS | OPTIONS_STEP | OPTIONS_WINDOW,
        .usage = "juliaview [COMMAND] [FILE] [OPTIONS]",
        .summary = "Show the Julia set of z^d + c, live, in a window. There, h lists the keys.",
        .examples = "  juliaview\n"
                    "  juliaview --preset rabbit --fullscreen\n"
                    "  juliaview -c -0.4+0.6i --radius 1.2\n"
                    "  juliaview picture.png\n"
                    "  juliaview render --size 3840x2160 -o julia.png\n",
    },
    {
        .name = "render",
        .run = command_render,
        .groups = DRAWING_OPTIONS | OPTIONS_STEP | OPTIONS_OUTPUT | OPTIONS_FRAMES,
        .usage = "juliaview render [FILE] [OPTIONS] -o OUT",
        .summary = "Write a .png picture, or the counts as .npy. Needs no display.",
        .examples = "  juliaview render -o julia.png\n"
                    "  juliaview render --preset dendrite --size 3840x2160 -o dendrite.png\n"
                    "  juliaview render picture.png --size 12000x8000 -o poster.png\n"
                    "  juliaview render -c -1 --iterations 5000 -o counts.npy\n"
                    "  juliaview render lesson.tour --frames slides\n",
    },
    {
        .name = "animate",
        .run = command_animate,
        .groups = DRAWING_OPTIONS | OPTIONS_OUTPUT | OPTIONS_FRAMES | OPTIONS_VIDEO,
        .usage = "juliaview animate TOUR [OPTIONS] -o OUT",
        .summary = "Write a tour as a video: .mp4, .webm or .gif. Needs ffmpeg, and no display.",
        .examples = "  juliaview animate lesson.tour -o lesson.mp4\n"
                    "  juliaview animate --tour deep --size 1920x1080 --fps 60 -o deep.webm\n"
                    "  juliaview animate lesson.tour --frames frames -o lesson.mp4\n"
                    "  juliaview animate lesson.tour --frames frames --shard 2/8\n",
    },
    {
        .name = "info",
        .run = command_info,
        .groups = DRAWING_OPTIONS | OPTIONS_STEP,
        .usage = "juliaview info [FILE] [OPTIONS]",
        .summary = "Print the scene as a scene file, then what was chosen for auto.",
        .examples = "  juliaview info --preset siegel\n"
                    "  juliaview info -c i --center i --radius 1e-9\n",
    },
    {
        .name = "bench",
        .run = command_bench,
        .groups = DRAWING_OPTIONS | OPTIONS_STEP | OPTIONS_BENCH,
        .usage = "juliaview bench [FILE] [OPTIONS]",
        .summary = "Time the kernels.",
        .examples = "  juliaview bench\n"
                    "  juliaview bench --random shallow\n"
                    "  juliaview bench --random neutral --seed 7 --backend cpu\n"
                    "  juliaview bench --preset rabbit --size 3840x2160 --csv\n",
    },
    {
        .name = "doctor",
        .run = command_doctor,
        .groups = OPTIONS_GENERAL | OPTIONS_MACHINE,
        .usage = "juliaview doctor [OPTIONS]",
        .summary = "List the devices, test them, and say how to fix what is missing.",
        .examples = "  juliaview doctor\n",
    },
    {0},
};

// ---- The options

enum { MAX_DEVICE = 1023, MAX_SHARDS = 1000000, MAX_SEED = 2000000000 };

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

static bool apply_random(Invocation *invocation, const char *text, JvError *error) {
    invocation->request.random.chosen = true;
    return jv_word_type.parse(&invocation->request.random.kind, text,
                              &(JvRange){.words = RANDOM_KINDS}, error);
}

static bool apply_seed(Invocation *invocation, const char *text, JvError *error) {
    invocation->request.random.seed_chosen = true;
    return jv_integer_type.parse(&invocation->request.random.seed, text,
                                 &(JvRange){.min = 0, .max = MAX_SEED}, error);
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
    {"random", "KIND", 0, OPTIONS_BENCH, .apply = apply_random, .words = RANDOM_KINDS,
     .help = "time random views: shallow, neutral, mandelbrot or powers"},
    {"seed", "N", 0, OPTIONS_BENCH, .apply = apply_seed,
     .help = "which random views; a fresh seed unless given"},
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
