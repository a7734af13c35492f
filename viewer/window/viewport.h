// A viewport keeps a part of the window up to date with a scene. The window has one for the main
// picture and one for the map. Each call does one slice of work, and moves on through these states:
//
//     EMPTY -> PLANNING -> (SURVEYING) -> PREVIEWING -> REFINING -> FINISHED <-> TIMING
//                 |                            |            ^
//                 v                            v            |
//              REFUSED                    DRAFT_SHOWN -> REPLANNING
//
// A new scene or a new back end takes it back to PLANNING from any state.
#pragma once

#include "common/render/dive.h"
#include "common/render/progressive.h"
#include "viewer/window/frame.h"

typedef enum {
    VIEWPORT_EMPTY,      // It has no scene.
    VIEWPORT_PLANNING,   // The job is planning the scene.
    VIEWPORT_SURVEYING,  // It is drawing the small picture of counts by which a dive steers.
    VIEWPORT_PREVIEWING, // It is drawing the scene's first pass.
    // In the states from here on, the screen shows the scene, or never will.
    VIEWPORT_DRAFT_SHOWN, // The first pass was of a draft. If the scene stays, it is planned again.
    VIEWPORT_REPLANNING,  // The job is making that exact plan.
    VIEWPORT_REFINING,    // It is drawing a better pass.
    VIEWPORT_TIMING,      // It is drawing the picture once more, only to time it.
    VIEWPORT_FINISHED,
    VIEWPORT_REFUSED, // The scene cannot be drawn right.
} ViewportState;

// Only viewport.c changes it. All zeros is closed.
typedef struct {
    ViewportState state;
    JvJob *job;
    JvBackendChoice backend; // The one that the current work began on.
    Pbo pbo;
    Display display;
    JvProgressive progressive; // It chooses the passes.
    JvSurvey survey;
    JvScene scene;
    JvScene accepted; // The last scene that could be planned, if `has_accepted`.
    bool has_accepted;
    int dropped;              // How many scenes in a row were given up before they showed.
    int timed_frames;         // Of `scene`.
    double taken_at, drew_at; // When the scene was taken up; when the picture last changed.
    double pass_seconds;      // What the current pass has taken so far, by the host's clock.
    double copy_seconds;      // What it took to copy the last picture to its texture.
} Viewport;

typedef struct {
    const JvScene *scene;
    bool moving;           // More scenes are on their way, so a draft will do.
    bool survey;           // Survey a new scene before drawing it.
    bool timed;            // Draw the scene's picture again and again, and time it.
    double screen_seconds; // What it last took to redraw the screen.
} ViewportRequest;

typedef enum {
    OUTCOME_NOTHING_NEW,
    OUTCOME_DREW,    // The picture has changed.
    OUTCOME_REFUSED, // The scene cannot be drawn right; the error says why.
    OUTCOME_FAILED,  // Nothing can be drawn any more.
} Outcome;

typedef struct {
    Outcome outcome;
    bool surveyed;  // The viewport's `survey` is new, and is of its `scene`.
    bool measured;  // A frame has been timed,
    FrameTime time; // and these are the times of its kernel and its copy.
} ViewportResult;

// These two need the GL context. Close the viewport even if it failed to open.
bool viewport_open(Viewport *viewport, JvError *error);
void viewport_close(Viewport *viewport);

// Gives the viewport the job that it draws with. The caller closes the job, after the viewport.
void viewport_attach(Viewport *viewport, JvJob *job);

// Does a slice of work towards a finished picture of the request's scene, if any is due.
ViewportResult viewport_work(Viewport *viewport, const ViewportRequest *request, JvError *error);

// When there will next be work to do on `wanted`, on the clock of jv_seconds. It may be in the
// past, or INFINITY. Timing never ends, and does not count.
double viewport_next_work(const Viewport *viewport, const JvScene *wanted);

// Whether a picture of `wanted` could be timed now.
bool viewport_can_time(const Viewport *viewport, const JvScene *wanted);

// A timed frame is what the window draws in motion: one sample a pixel, unless `samples` is forced.
int viewport_timed_samples(const JvScene *scene);

bool viewport_is_planning(const Viewport *viewport);

// Whether the screen has had a picture of `scene`, however coarse; and whether that is finished.
bool viewport_shows(const Viewport *viewport, const JvScene *scene);
bool viewport_has_finished(const Viewport *viewport, const JvScene *scene);

// How long to leave between redraws that only show progress. OpenGL in software can take a good
// part of a second over each.
double viewport_progress_interval(const Viewport *viewport, double screen_seconds);

// After a refusal, this sets `wanted` back to the last scene that could be planned. A new size or
// back end may refuse that very scene. Then `wanted` stays, so that the user can change it.
void viewport_revert(Viewport *viewport, JvScene *wanted);
