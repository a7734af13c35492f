// Implements platform.h with POSIX, and with a few calls that only Linux has. The threads are in
// posix_threads.c.
#define _GNU_SOURCE // NOLINT: the C library chose this name. It declares the calls of Linux.
#include "common/platform/platform.h"

#include <assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum { MAX_LINKS = 40, MAX_TEMPORARY_NAMES = 1000, PIPE_BYTES = 1 << 20 };

// Clocks

double jv_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

JvTimeStamp jv_time_stamp(void) {
    time_t now = time(nullptr);
    struct tm local = {0};
    localtime_r(&now, &local);
    JvTimeStamp stamp = {""};
    strftime(stamp.text, sizeof stamp.text, "%Y%m%d-%H%M%S", &local);
    return stamp;
}

// Memory, locales and shared libraries

// madvise() takes only whole pages.
void jv_memory_prefer_large_pages(void *memory, size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t before_page = -(uintptr_t)memory % page;
    if (bytes > before_page)
        madvise((char *)memory + before_page, (bytes - before_page) / page * page, MADV_HUGEPAGE);
}

// newlocale() cannot fail here, because it allocates nothing for the "C" locale.
JvLocale jv_locale_use_c(void) {
    return (JvLocale){uselocale(newlocale(LC_ALL_MASK, "C", nullptr))};
}

void jv_locale_restore(JvLocale previous) {
    assert(previous.handle);
    freelocale(uselocale(previous.handle));
}

void *jv_shared_library_symbol(const char *library, const char *symbol) {
    void *handle = dlopen(library, RTLD_LAZY);
    return handle ? dlsym(handle, symbol) : nullptr;
}

// Files and folders

JvFileVersion jv_file_version(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (JvFileVersion){0};
    return (JvFileVersion){true, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec};
}

bool jv_file_version_equal(JvFileVersion a, JvFileVersion b) {
    return a.exists == b.exists && a.number == b.number && a.bytes == b.bytes &&
           a.written_seconds == b.written_seconds && a.written_nanoseconds == b.written_nanoseconds;
}

bool jv_path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool jv_path_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool jv_stream_is_empty_file(FILE *stream) {
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
}

// The path of `name` as seen from the folder that holds `path`. The caller frees it.
static char *path_beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    return jv_text_format("%.*s%s", folder_length, path, name);
}

char *jv_path_follow_links(const char *path) {
    char *current = strdup(path);
    for (int links = 0; current && links < MAX_LINKS; links++) {
        char target[PATH_MAX + 1];
        ssize_t length = readlink(current, target, PATH_MAX);
        if (length < 0) // It is not a link. Other errors show when the file is created.
            return current;
        target[length] = '\0';
        char *next = path_beside(current, target);
        free(current);
        current = next;
    }
    errno = current ? ELOOP : ENOMEM;
    free(current);
    return nullptr;
}

char *jv_path_current_folder(void) {
    return realpath(".", nullptr);
}

static bool make_folders(const char *path, mode_t mode) {
    bool made = true;
    for (const char *end = strchr(path + 1, '/'); made && end; end = strchr(end + 1, '/')) {
        char *folder = strndup(path, (size_t)(end - path));
        made = folder && (jv_path_exists(folder) || mkdir(folder, mode) == 0 || errno == EEXIST);
        free(folder);
    }
    return made;
}

bool jv_path_make_folders(const char *path) {
    return make_folders(path, S_IRWXU);
}

bool jv_path_make_folder(const char *path) {
    char *inside = jv_text_format("%s/", path);
    bool made = inside && make_folders(inside, ACCESSPERMS) && jv_path_exists(inside);
    free(inside);
    return made;
}

bool jv_path_rename(const char *path, const char *new_path) {
    return rename(path, new_path) == 0;
}

bool jv_path_rename_if_free(const char *path, const char *new_path) {
    if (renameat2(AT_FDCWD, path, AT_FDCWD, new_path, RENAME_NOREPLACE) == 0)
        return true;
    // NFS does not support that flag, so there we use a hard link. The link alone would not do,
    // because a memory stick's file system has no links.
    return errno == EINVAL && link(path, new_path) == 0 && unlink(path) == 0;
}

// The user's folders, where the XDG conventions put them

// Reads an environment variable. The conventions say to ignore a relative path.
static const char *absolute_path_in(const char *variable) {
    const char *path = getenv(variable);
    return path && path[0] == '/' ? path : nullptr;
}

static char *joined(const char *start, const char *rest, JvError *error) {
    char *path = jv_text_format("%s%s", start, rest);
    if (!path)
        jv_fail(error, JV_FAILED, "out of memory");
    return path;
}

// `rest` starts with a slash.
static char *under_home(const char *rest, JvError *error) {
    const char *home = absolute_path_in("HOME");
    if (home)
        return joined(home, rest, error);
    jv_fail(error, JV_FAILED, "there is no home folder: set HOME");
    return nullptr;
}

static char *chosen_or_usual(const char *variable, const char *usual, JvError *error) {
    const char *chosen = absolute_path_in(variable);
    return chosen ? joined(chosen, "", error) : under_home(usual, error);
}

char *jv_state_folder(JvError *error) {
    return chosen_or_usual("XDG_STATE_HOME", "/.local/state", error);
}

// A desktop names the folder in the user's language, in a line of user-dirs.dirs such as
// XDG_PICTURES_DIR="$HOME/Bilder". Returns NULL if there is none.
static char *desktop_pictures(JvError *error) {
    char *config = chosen_or_usual("XDG_CONFIG_HOME", "/.config", error);
    char *name = config ? joined(config, "/user-dirs.dirs", error) : nullptr;
    FILE *stream = name ? fopen(name, "r") : nullptr;
    free(config);
    free(name);
    if (!stream)
        return nullptr;
    char line[4096], value[sizeof line] = "";
    while (fgets(line, sizeof line, stream))
        if (sscanf(line, " XDG_PICTURES_DIR=\"%4095[^\"]", value) == 1)
            break;
    fclose(stream);
    const char *path = value;
    if (jv_text_take(&path, "$HOME"))
        return under_home(path, error);
    return path[0] == '/' ? joined(path, "", error) : nullptr;
}

char *jv_pictures_folder(JvError *error) {
    JvError ignored;
    char *folder = desktop_pictures(&ignored);
    return folder ? folder : chosen_or_usual("XDG_PICTURES_DIR", "/Pictures", error);
}

// Temporary files

// The path by which Linux shows an open file, even one that has no name.
typedef struct {
    char text[32];
} OpenPath;

static OpenPath open_path(int descriptor) {
    OpenPath path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

static FILE *create_nameless(const char *path) {
    char *folder = path_beside(path, ".");
    int descriptor = folder ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE) : -1;
    free(folder);
    if (descriptor < 0)
        return nullptr;
    FILE *stream = jv_path_exists(open_path(descriptor).text) ? fdopen(descriptor, "wb") : nullptr;
    if (!stream)
        close(descriptor);
    return stream;
}

// Gives the nameless file this name. If there is no file yet, it creates one with this name.
static bool take_name(JvTempFile *temp, const char *name) {
    if (temp->stream)
        return linkat(AT_FDCWD, open_path(fileno(temp->stream)).text, AT_FDCWD, name,
                      AT_SYMLINK_FOLLOW) == 0;
    temp->stream = fopen(name, "wbx");
    return temp->stream != nullptr;
}

// We do not use mkstemp(), because only the user could read its file. A picture should get the
// usual permissions, which the user's umask decides.
static bool take_temporary_name(JvTempFile *temp, const char *path) {
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".juliaview-%ld-%d.tmp", (long)getpid(), attempt);
        char *candidate = path_beside(path, name);
        if (candidate && take_name(temp, candidate)) {
            temp->name = candidate;
            return true;
        }
        free(candidate);
        if (errno != EEXIST)
            break;
    }
    return false;
}

bool jv_temp_file_create(JvTempFile *temp, const char *path) {
    *temp = (JvTempFile){.stream = create_nameless(path)};
    return temp->stream || take_temporary_name(temp, path);
}

bool jv_temp_file_create_replacement(JvTempFile *temp, const char *path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if ((exists ? access(path, W_OK) != 0 : errno != ENOENT) || !jv_temp_file_create(temp, path))
        return false;
    if (exists) // It may fail: a memory stick's file system has no permissions to set.
        fchmod(fileno(temp->stream), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return true;
}

bool jv_temp_file_finish(JvTempFile *temp, const char *path) {
    assert(temp->stream);
    return fflush(temp->stream) == 0 && (temp->name || take_temporary_name(temp, path));
}

// Child processes

const char JV_STANDARD_OUTPUT_PATH[] = "/dev/stdout";

// Returns 0, or an error number as in errno.
static int spawn(JvChild *child, const char *const *arguments, int input, FILE *output) {
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    if (posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, fileno(child->messages), STDERR_FILENO))
        failure = ENOMEM;
    else
        failure = posix_spawnp(&child->id, arguments[0], &actions, nullptr,
                               (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

// The child's messages go to a file in memory. A pipe would fill up and block the child, unless we
// kept reading from it.
bool jv_child_start(JvChild *child, const char *const *arguments, FILE *output) {
    assert(arguments[0] && output);
    *child = (JvChild){0};
    int messages = memfd_create("messages", MFD_CLOEXEC);
    child->messages = messages >= 0 ? fdopen(messages, "rb") : nullptr;
    int ends[2];
    if (!child->messages || pipe2(ends, O_CLOEXEC) != 0)
        return false;
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES); // It may be refused: a small pipe is only slower.
    child->input = fdopen(ends[1], "wb");
    int failure = child->input ? spawn(child, arguments, ends[0], output) : errno;
    close(ends[0]);
    errno = failure;
    return !failure;
}

long jv_child_write(JvChild *child, const void *bytes, size_t count) {
    assert(child->input);
    ssize_t written = write(fileno(child->input), bytes, count);
    return written < 0 && errno == EINTR ? 0 : written;
}

bool jv_child_wait(JvChild *child) {
    if (child->input)
        fclose(child->input);
    child->input = nullptr;
    int how = 0;
    if (child->id && waitpid(child->id, &how, 0) < 0)
        return false;
    child->id = 0;
    child->status = WIFEXITED(how) ? WEXITSTATUS(how) : 0;
    child->signal = WIFSIGNALED(how) ? WTERMSIG(how) : 0;
    return true;
}

void jv_child_read_messages(const JvChild *child, char *text, size_t size) {
    assert(child->messages && size > 0);
    if (fseek(child->messages, 1 - (long)size, SEEK_END) != 0) // All of it fits.
        fseek(child->messages, 0, SEEK_SET);
    text[fread(text, 1, size - 1, child->messages)] = '\0';
}

void jv_child_close(JvChild *child) {
    if (child->id)
        kill(child->id, SIGKILL);
    jv_child_wait(child);
    if (child->messages)
        fclose(child->messages);
    *child = (JvChild){0};
}
