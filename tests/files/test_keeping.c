// Tests of snapshots and of the last view, each in an empty folder that is also the user's home.
#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <png.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/files/atomic_file.h"
#include "common/files/last_view.h"
#include "common/files/picture_file.h"
#include "common/files/scene_file.h"
#include "tests/support/scene_set.h"

static const uint8_t PIXELS[] = {1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255, 10, 11, 12, 255};
static char *home;
static JvScene scene, loaded;
static JvError error;

static bool refuse_nameless_files;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
int __wrap_open(const char *path, int flags, mode_t mode);
int __real_open(const char *path, int flags, mode_t mode);

int __wrap_open(const char *path, int flags, mode_t mode) {
    errno = EOPNOTSUPP;
    return refuse_nameless_files ? -1 : __real_open(path, flags, mode);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static int enter_home(void **state) {
    (void)state;
    char name[] = "/tmp/juliaview-test-XXXXXX";
    home = mkdtemp(name) ? realpath(name, nullptr) : nullptr;
    if (!home)
        return -1;
    refuse_nameless_files = false;
    unsetenv("XDG_STATE_HOME");
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_PICTURES_DIR");
    jv_scene_default(&loaded);
    jv_scene_default(&scene);
    scene_set(&scene, "size = 2x2");
    scene_set(&scene, "center = 0.1234567890123456789012345678901234567890i");
    return setenv("HOME", home, 1) || chdir(home);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int remove_home(void **state) {
    (void)state;
    int result = chdir("/") || nftw(home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(home);
    return result;
}

static size_t count_files(const char *pattern) {
    glob_t found = {0};
    size_t count = glob(pattern, 0, nullptr, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void write_file(const char *name, const char *text) {
    FILE *file = fopen(name, "w");
    require(file != nullptr);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

// Not even root can write in a folder that is gone.
static void lose_current_folder(void) {
    assert_false(mkdir("gone", S_IRWXU) || chdir("gone") || rmdir("../gone"));
}

static void assert_snapshot_goes_to(const char *folder) {
    char *path = jv_snapshot_save(&scene, PIXELS, &error);
    char *start = jv_text_format("%s%s/juliaview-", home, folder);
    assert_non_null(path);
    assert_contains(path, start);
    assert_true(jv_scene_file_apply(&loaded, path, &error) && jv_settings_equal(&loaded, &scene));

    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t pixels[sizeof PIXELS];
    assert_true(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, nullptr, pixels, 0, nullptr));
    assert_memory_equal(pixels, PIXELS, sizeof PIXELS);
    free(start);
    free(path);
}

static void fifteen_snapshots_are_fifteen_files_in_the_current_folder(void **state) {
    (void)state;
    for (int i = 0; i < 15; i++)
        assert_snapshot_goes_to("");
    assert_int_equal(count_files("*"), 15);
    assert_int_equal(count_files(".juliaview*"), 0);
}

static void a_new_file_gives_way_to_what_took_its_name_meanwhile(void **state) {
    (void)state;
    JvAtomicFile file;
    assert_true(jv_atomic_file_open_new(&file, "a.scene", &error));
    write_file("a.scene", "power = 5");
    assert_int_equal(symlink("nowhere", "a-2.scene"), 0);
    assert_true(jv_atomic_file_commit(&file, &error));
    assert_string_equal(file.target, "a-3.scene");
    jv_atomic_file_close(&file);
    assert_true(jv_scene_file_apply(&loaded, "a.scene", &error));
    assert_int_equal(loaded.power, 5);
}

static void a_file_system_with_no_nameless_files_gets_a_hidden_file(void **state) {
    refuse_nameless_files = true;
    JvAtomicFile file;
    assert_true(jv_atomic_file_open(&file, "a.png", &error));
    assert_int_equal(count_files(".juliaview*"), 1);
    jv_atomic_file_close(&file);
    fifteen_snapshots_are_fifteen_files_in_the_current_folder(state);
}

static void failing_the_current_folder_a_snapshot_goes_to_pictures(void **state) {
    (void)state;
    lose_current_folder();
    assert_snapshot_goes_to("/Pictures");
}

static void the_desktop_says_where_pictures_go(void **state) {
    (void)state;
    assert_int_equal(mkdir(".config", S_IRWXU), 0);
    write_file(".config/user-dirs.dirs", "# XDG_PICTURES_DIR=\"$HOME/No\"\n"
                                         "XDG_PICTURES_DIR=\"$HOME/Meine Bilder\"\n"
                                         "XDG_MUSIC_DIR=\"$HOME/Musik\"\n");
    lose_current_folder();
    assert_snapshot_goes_to("/Meine Bilder");
}

static void with_nowhere_to_go_a_snapshot_says_why(void **state) {
    (void)state;
    write_file("Pictures", "");
    lose_current_folder();
    assert_null(jv_snapshot_save(&scene, PIXELS, &error));
    assert_contains(error.message, "Pictures");
    assert_contains(error.message, strerror(ENOTDIR));
}

static void the_view_that_was_kept_last_is_loaded(void **state) {
    (void)state;
    assert_false(jv_last_view_load(&loaded, &error));
    assert_int_equal(error.status, JV_BAD_INPUT);
    assert_true(jv_last_view_save(&loaded, &error) && jv_last_view_save(&scene, &error));
    assert_true(jv_last_view_load(&loaded, &error) && jv_settings_equal(&loaded, &scene));
    assert_int_equal(count_files(".local/state/juliaview/last.scene"), 1);
    assert_int_equal(count_files(".local/state/juliaview/.juliaview*"), 0);
}

static void xdg_state_home_counts_only_if_it_is_absolute(void **state) {
    (void)state;
    setenv("XDG_STATE_HOME", "relative", 1);
    assert_true(jv_last_view_save(&scene, &error));
    assert_int_equal(count_files("*"), 0);
    setenv("XDG_STATE_HOME", home, 1);
    assert_true(jv_last_view_save(&scene, &error));
    assert_int_equal(count_files("juliaview/last.scene"), 1);
}

static void a_wrong_file_leaves_the_scene_as_it_was(void **state) {
    (void)state;
    write_file("a.scene", "power = 5\nradius = 0\n");
    jv_scene_copy(&loaded, &scene);
    assert_false(jv_scene_file_apply(&loaded, "a.scene", &error));
    assert_true(jv_settings_equal(&loaded, &scene));
}

#define AT_HOME(test) cmocka_unit_test_setup_teardown(test, enter_home, remove_home)

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_HOME(fifteen_snapshots_are_fifteen_files_in_the_current_folder),
        AT_HOME(a_new_file_gives_way_to_what_took_its_name_meanwhile),
        AT_HOME(a_file_system_with_no_nameless_files_gets_a_hidden_file),
        AT_HOME(failing_the_current_folder_a_snapshot_goes_to_pictures),
        AT_HOME(the_desktop_says_where_pictures_go),
        AT_HOME(with_nowhere_to_go_a_snapshot_says_why),
        AT_HOME(the_view_that_was_kept_last_is_loaded),
        AT_HOME(xdg_state_home_counts_only_if_it_is_absolute),
        AT_HOME(a_wrong_file_leaves_the_scene_as_it_was),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
