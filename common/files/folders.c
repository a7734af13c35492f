// Finds the user's folders.
#include "common/files/folders.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/error.h"
#include "common/base/text.h"

// The conventions say to ignore a relative path.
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

char *jv_folders_state(JvError *error) {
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

char *jv_folders_pictures(JvError *error) {
    JvError ignored;
    char *folder = desktop_pictures(&ignored);
    return folder ? folder : chosen_or_usual("XDG_PICTURES_DIR", "/Pictures", error);
}
