// Draws annotations over the picture: lines and dots that are visible on any palette, panels, and
// tags. A tag is a few words on a small dark panel, and tags are placed so that they do not
// overlap.
//
// Sizes are given in ems. An em is the height of the text, so everything grows with the text.
#pragma once

#include <complex.h>

#include "common/scene/view.h"
#include "viewer/overlay/canvas.h"

enum { MAX_RESERVED_BOXES = 192, DEEPEST_EXPONENT_FOR_DOUBLES = -12 };

constexpr float PICTURE_MARGIN = 0.6f; // Panels keep this many ems away from the picture's edge.
constexpr float TAG_TEXT_SIZE = 0.7f;

// A position in pixels from the top left corner, as x + iy. It may be far outside the picture.
typedef double complex Position;

// It lasts while one layer of one picture is drawn, and needs no clean-up.
typedef struct {
    Canvas *canvas;
    const JvScene *scene;
    float em;                         // In pixels.
    Position origin, unit;            // A point z of the plane is at origin + conj(unit * z).
    Box reserved[MAX_RESERVED_BOXES]; // No tag may cover these.
    int reserved_count;
} Annotations;

typedef struct {
    float width; // In ems.
    Color color;
} LineStyle;

// Returns the em in pixels for a picture of this size, with text `steps` steps larger than usual.
float annotations_em(JvSize size, int steps);

// Whether doubles are precise enough to place a point of the plane in this view. The rays and the
// unit circle are computed in doubles, so a deeper view does not show them.
bool annotations_doubles_suffice(const JvScene *scene);

void annotations_start(Annotations *annotations, Canvas *canvas, const JvScene *scene,
                       int text_size);

// A place is measured in radii from the centre of the view. A point is a number in the plane.
Position position_of_place(JvSize size, JvPoint place);
Position position_of_point(const Annotations *annotations, double complex z);

// Shortens a line to the part that is in the picture. Returns false if no part is.
bool annotations_clip(const Annotations *annotations, Position *from, Position *to);

// These three shapes have a dark edge, so that they show on a light picture too.
void annotate_path(Annotations *annotations, const Position *positions, int count, LineStyle style);
void annotate_circle(Annotations *annotations, Position center, float radius_in_ems,
                     LineStyle style);
void annotate_dot(Annotations *annotations, Position center, LineStyle style);

// Keeps later tags out of a box, or away from a mark at a position.
void annotations_reserve(Annotations *annotations, Box box);
void annotations_reserve_around(Annotations *annotations, Position position);

// Draws a dark panel, and reserves its box.
void annotate_panel(Annotations *annotations, Box box, float rounding);

// Puts a tag next to the position. The tag is left out if, on every side, it would cover a reserved
// box or cross the edge of the picture.
void annotate_tag_beside(Annotations *annotations, Position position, const char *text,
                         Color color);

// Puts a tag at the first free position on the line. Returns false if there is none.
bool annotate_tag_along(Annotations *annotations, Position from, Position to, const char *text,
                        Color color);
