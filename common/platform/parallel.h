// A loop whose items run on several threads at once. All that uses more than one core for a picture
// goes through it: the CPU back end, the PNG writer and `render`.
#pragma once

// The most threads that work on one loop.
enum { JV_MAX_THREADS = 1024 };

// Calls body(context, item) once for each item from 0 to count - 1, and returns when all the calls
// have returned. The calling thread runs item 0, and up to `threads` - 1 helper threads share the
// other items with it.
//
// It cannot fail. A helper that cannot be started, or that gets no core in time, leaves its share
// to the others. So the caller may run every item itself, and no item may wait for another.
//
// Several threads may run loops at once, an item may run a loop of its own, and a process may run
// loops after a fork. An item must not fork.
void jv_parallel_for(int count, int threads, void (*body)(void *context, int item), void *context);
