// Reference counting for the parts of a scene that may be long: numbers, palettes and the caption.
//
// A number may have thousands of digits, and scenes are copied all the time. So a scene holds only
// a pointer to the digits, and its copies share them. Shared bytes never change: a number that gets
// a new value gets new bytes. A reference count says how many values use the bytes, and the last
// one frees them. The count is atomic, so any number of threads may copy one scene at once.
//
// JvDecimal, JvComplex, JvPalette and JvScene all follow these rules, much as MPFR's numbers do:
//
// - A variable starts as all zeros. Only then may a function give it a value, because the function
//   releases the old value.
// - Copy it with jv_scene_copy or the like, and not with `=`, which does not count the new user.
// - Its owner calls jv_scene_clear or the like at the end. That leaves all zeros again.
// - A macro such as JV_LOCAL_SCENE declares a local variable that starts as all zeros, and that
//   the compiler clears on every way out of its scope.
// - A constant points to static data, and has no JvShared. It need not be cleared.
#pragma once

#include <stddef.h>

typedef struct JvShared JvShared;

// Releases `*shared`, and makes it a new copy of the bytes. Returns the address of that copy. If
// there is no memory for it, the program aborts, as it does inside MPFR.
const void *jv_shared_store(JvShared **shared, const void *bytes, size_t size);

// Releases `*to`, and makes it one more user of `from`. Either may be NULL.
void jv_shared_assign(JvShared **to, JvShared *from);
