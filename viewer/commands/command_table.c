// The commands: the options that each takes, and what --help says of it.
#include "viewer/commands/options.h"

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
