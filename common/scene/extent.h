// How far the set reaches, so that a view can take in all of it.
#pragma once

#include "common/scene/view.h"

// The radius of a circle about 0 that no point of the set is outside. For a Julia set it is the
// escape radius: every orbit that gets beyond it grows for ever.
double jv_extent_bound(const JvScene *scene);

// The middle of the whole set.
JvPoint jv_extent_center(const JvScene *scene);

// How far the set reaches from that middle, sideways and up or down, in a picture that has the
// scene's rotation. It is right to within a few percent.
JvPoint jv_extent_in_picture(const JvScene *scene);
