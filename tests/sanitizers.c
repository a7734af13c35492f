// Settings for the sanitizers. `make sanitize` links this file into the program and the tests.
#include <dlfcn.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
const char *__asan_default_options(void);
const char *__ubsan_default_options(void);
const char *__lsan_default_suppressions(void);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// The usual status of a report is 1, which a test could take for the failure that it expects.
const char *__asan_default_options(void) {
    return "exitcode=99:print_suppressions=0";
}

const char *__ubsan_default_options(void) {
    return "exitcode=99:print_stacktrace=1";
}

// Mesa's driver, by its old and its new name, leaks a little with each context. freeglut does not
// free its visual when it cannot create one, nor a pointer event that is on its way at exit.
// Fontconfig keeps its list of fonts to the end, linked by offsets, which look like no pointer.
const char *__lsan_default_suppressions(void) {
    return "leak:_dri.so\nleak:libgallium\nleak:XGetVisualInfo\nleak:libXi.so\n"
           "leak:libfontconfig\n";
}

// Keeps the GL driver loaded, so that its leaks can still be told by its name at exit.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}
