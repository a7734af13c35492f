// Tells ffmpeg how to encode each format, feeds it, and explains its failures.
//
// ffmpeg never sees the file's name, so it cannot mistake a name for an option or a protocol. Its
// standard output is our temporary file. It opens that again by a path, because it needs to seek.
#include "common/files/video.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum { MAX_OPTIONS = 16, MAX_GIF_FPS = 50, MAX_GIF_MEGAPIXELS = 1000 };

// The first filter converts the colours with the matrix of BT.709, and the last one tells the
// player so. Either without the other would shift the colours. The last one also says that the
// transfer curve is sRGB's, as in our PNG files.
#define TO_YUV                                                                          \
    "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format=yuv420p," \
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"

// All frames share one palette and a fixed dither pattern, so what does not move does not flicker.
#define TO_PALETTE                        \
    "split[a][b];[a]palettegen[palette];" \
    "[b][palette]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle"

typedef struct {
    const char *extension;
    bool even_sides;
    const char *filters;
    const char *options[MAX_OPTIONS];
} Format;

// clang-format off
static const Format FORMATS[] = {
    // With faststart the index comes first, so that a browser plays while it downloads.
    {".mp4", true, TO_YUV,
     {"-f", "mp4", "-c:v", "libx264", "-preset", "fast", "-crf", "18", "-movflags", "+faststart"}},
    {".webm", false, TO_YUV,
     {"-f", "webm", "-c:v", "libvpx-vp9", "-cpu-used", "4", "-row-mt", "1", "-crf", "24",
      "-b:v", "0"}},
    {".gif", false, TO_PALETTE, {"-f", "gif"}},
};
// clang-format on

static const Format *find_format(const char *name, JvError *error) {
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++)
        if (jv_text_has_extension(name, FORMATS[i].extension))
            return &FORMATS[i];
    jv_fail(error, JV_BAD_INPUT, "'%.400s' will not do: it must end in .mp4, .webm or .gif", name);
    return nullptr;
}

static bool check_gif(const JvVideoOptions *options, JvError *error) {
    // A GIF's delays are hundredths of a second, and browsers treat a delay of 1 as 10.
    if (options->fps > MAX_GIF_FPS)
        return jv_fail(error, JV_BAD_INPUT, "a GIF shows at most %d frames a second: lower --fps",
                       MAX_GIF_FPS);
    // ffmpeg holds every frame in memory until it has the palette.
    double megapixels = 1e-6 * options->size.width * options->size.height * options->frames;
    return megapixels <= MAX_GIF_MEGAPIXELS ||
           jv_fail(error, JV_BAD_INPUT,
                   "a GIF may have %d million pixels in all its frames, and this has %.0f million: "
                   "lower --size or --fps, or make an .mp4",
                   MAX_GIF_MEGAPIXELS, megapixels);
}

// H.264 keeps one colour for each 2 x 2 pixels, so a side of odd length repeats its last pixel.
static void list_filters(char *text, size_t room, const Format *format, JvSize size) {
    JvSize odd = {size.width % 2, size.height % 2};
    if (format->even_sides && (odd.width || odd.height))
        snprintf(text, room, "pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,%s",
                 odd.width, odd.height, odd.width, odd.height, format->filters);
    else
        snprintf(text, room, "%s", format->filters);
}

static bool start_ffmpeg(JvVideo *video, const Format *format, JvError *error) {
    char size[32], fps[32], filters[512];
    snprintf(size, sizeof size, "%dx%d", video->options.size.width, video->options.size.height);
    snprintf(fps, sizeof fps, "%.10g", video->options.fps);
    list_filters(filters, sizeof filters, format, video->options.size);
    // Without -xerror, a disk that fills up at the very end would give exit status 0.
    // clang-format off
    const char *arguments[3 * MAX_OPTIONS] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size, "-framerate", fps,
        "-i", "pipe:0", "-vf", filters,
    };
    // clang-format on
    const char **end = arguments;
    while (*end)
        end++;
    for (const char *const *option = format->options; *option; option++)
        *end++ = *option;
    char output[64];
    snprintf(output, sizeof output, "file:%s", JV_STANDARD_OUTPUT_PATH);
    *end = output;
    if (jv_child_start(&video->ffmpeg, arguments, video->file.temp.stream))
        return true;
    return jv_fail(error, JV_FAILED,
                   "cannot run ffmpeg, which makes the video (%s): install the package ffmpeg, or "
                   "use --frames in place of -o",
                   strerror(errno));
}

bool jv_video_open(JvVideo *video, const JvVideoOptions *options, JvError *error) {
    assert(options->may_go_on);
    *video = (JvVideo){.options = *options};
    const Format *format = find_format(options->name, error);
    return format && (strcmp(format->extension, ".gif") != 0 || check_gif(options, error)) &&
           jv_atomic_file_open(&video->file, options->name, error) &&
           start_ffmpeg(video, format, error);
}

static bool wait_for_ffmpeg(JvVideo *video, JvError *error) {
    while (video->options.may_go_on(error)) {
        if (jv_child_wait(&video->ffmpeg))
            return true;
        if (errno != EINTR)
            return jv_fail(error, JV_FAILED, "cannot wait for ffmpeg: %s", strerror(errno));
    }
    return false;
}

// Fails with a message that says how ffmpeg ended, and adds its last messages on the same line.
static bool fail_with_ffmpeg_messages(const JvVideo *video, JvError *error) {
    const JvChild *ffmpeg = &video->ffmpeg;
    if (ffmpeg->signal)
        jv_fail(error, JV_FAILED, "was killed by signal %d", ffmpeg->signal);
    else if (ffmpeg->status)
        jv_fail(error, JV_FAILED, "failed with exit status %d", ffmpeg->status);
    else
        jv_fail(error, JV_FAILED, "ended before the video was whole");
    jv_fail(error, JV_FAILED, "cannot write '%.120s': ffmpeg %s", video->options.name,
            error->message);

    char messages[280];
    jv_child_read_messages(ffmpeg, messages, sizeof messages);
    for (const char *line = messages; *(line += strspn(line, "\r\n"));
         line += strcspn(line, "\r\n"))
        jv_fail(error, JV_FAILED, "%s%s %.*s", error->message, line == messages ? ":" : ";",
                (int)strcspn(line, "\r\n"), line);
    return false;
}

bool jv_video_write(JvVideo *video, const uint8_t *rgba, JvError *error) {
    assert(video->ffmpeg.input);
    size_t left = 4 * (size_t)video->options.size.width * (size_t)video->options.size.height;
    while (left > 0 && video->options.may_go_on(error)) {
        long written = jv_child_write(&video->ffmpeg, rgba, left);
        if (written < 0) // It has closed its end of the pipe.
            return wait_for_ffmpeg(video, error) && fail_with_ffmpeg_messages(video, error);
        rgba += written;
        left -= (size_t)written;
    }
    return left == 0;
}

bool jv_video_commit(JvVideo *video, JvError *error) {
    if (!wait_for_ffmpeg(video, error))
        return false;
    if (video->ffmpeg.status || video->ffmpeg.signal ||
        jv_stream_is_empty_file(video->file.temp.stream))
        return fail_with_ffmpeg_messages(video, error);
    return jv_atomic_file_commit(&video->file, error);
}

void jv_video_close(JvVideo *video) {
    jv_child_close(&video->ffmpeg);
    jv_atomic_file_close(&video->file);
}
