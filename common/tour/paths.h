// The three paths from which a transition is made: the zoom path, the path of c and the follow
// path. A "share" is how much of a path has been covered, from 0 at its start to 1 at its goal.
#pragma once

#include "common/base/error.h"
#include "common/dynamics/follow.h"

// The zoom path is the smoothest pan and zoom between two views, at any depth. Van Wijk and Nuij
// ("Smooth and efficient zooming and panning", 2003) found that it is a straight line of the
// hyperbolic plane. If you plot the radius against the centre, it is a half circle.
//
// A length may be too small for a double, so every `log_` value here is the log2 of a length.

// Says how to mix the two ends of a line, to get a point between them. The point is measured from
// the nearer end, so that it can be as close to either end as a deep view needs.
typedef struct {
    bool from_goal;   // The nearer end is the goal, and not the start.
    double log_share; // The distance from that end, as a share of the whole line.
} JvMix;

// One view on a zoom path.
typedef struct {
    JvMix mix; // Where its centre is, between the centres of the two ends.
    double log_radius;
} JvZoomPathView;

// The view at this share of the zoom path between two radii. To the eye, equal shares are equal
// steps. `log_distance` is the distance between the two centres, and may be -INFINITY.
JvZoomPathView jv_zoom_path_view(double log_from, double log_to, double log_distance, double share);

// Sets the radius to 2^log_radius, rounded to seven digits and kept within the limits of a scene.
void jv_radius_from_log(JvDecimal *radius, double log_radius);

// log2 |a - b|, which is -INFINITY if they are equal.
double jv_log_distance(const JvComplex *a, const JvComplex *b);

// The mix for a point that moves along a line at a constant speed.
JvMix jv_mix_linear(double share);

// Finds a point between `from` and `to`. It is right to a millionth of their distance, and to a
// millionth of 2^log_radius. If its real or imaginary part is that close to an end's, it gets that
// end's part exactly, with every digit.
void jv_mix_points(JvComplex *point, const JvComplex *from, const JvComplex *to, JvMix mix,
                   double log_radius);

// The path of c is the line or curve along which c moves. If the two ends of a curve are the same,
// it goes once round.

typedef enum { JV_C_PATH_LINE, JV_C_PATH_CIRCLE, JV_C_PATH_CARDIOID } JvCPathShape;

typedef struct {
    JvCPathShape shape;
    bool clockwise;
    double _Complex about; // The centre of a circle.
} JvCPath;

// Reads "line", "cardioid" or "circle about -1". The word "clockwise" may follow a curve's name.
bool jv_c_path_parse(JvCPath *path, const char *text, JvError *error);

// Finds the c at this share of the path from one scene's c to the other's. At 0 and 1 it is exactly
// theirs. If an end is not on the curve, the path spirals to it.
void jv_c_path_point(JvComplex *c, JvCPath path, const JvScene *from, const JvScene *to,
                     double share);

// The follow path is the sequence of views that stay with one point of a Julia set, while c moves
// along its path and the set changes.
//
// A curved path of c is cut into a fixed number of straight segments, and each view is computed
// from the start of its segment. So a view depends only on its share, and not on earlier frames.

enum { JV_CURVE_SEGMENTS = 64 };

// It starts as all zeros, and must be cleared at the end.
typedef struct {
    JvCPath c_path;
    int segments;
    JvScene goal;
    JvScene corners[JV_CURVE_SEGMENTS + 1]; // The views where segments meet.
    int last_known;                         // The last corner that has been computed.
    JvScene between;                        // The last view that was not at a corner.
    JvFollower *follower;                   // It works on one view, and is NULL between views.
    double share;                           // The share of the view that it works on.
    bool lost; // The set could not be followed as far as some view that was asked for.
} JvFollowPath;

void jv_follow_path_clear(JvFollowPath *path);

// Starts from the view of `from`, towards the c of `to`. If `zooms` is true and `to` has the
// smaller radius, the path starts with that radius, so that its centres have enough digits for it.
void jv_follow_path_start(JvFollowPath *path, const JvScene *from, const JvScene *to,
                          JvCPath c_path, bool zooms);

// Works on the view at this share, for about `seconds` at most. When it is done, `*view` points to
// a scene with that view's c, centre, radius and rotation. The scene is valid until the next call.
JvProgress jv_follow_path_view(JvFollowPath *path, double share, const JvScene **view,
                               double seconds, JvError *error);
