// Long work is done a slice of time at a time, so that a window can read its input in between.
#pragma once

// How a slice ended. After JV_PROGRESS_MORE, the same call goes on from where it stopped.
typedef enum { JV_PROGRESS_FAILED, JV_PROGRESS_MORE, JV_PROGRESS_DONE } JvProgress;
