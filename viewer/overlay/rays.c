// Draws external rays and equipotentials.
#include "viewer/overlay/parts.h"

#include "viewer/overlay/theme.h"

// In ems.
constexpr float RAY_WIDTH = 0.08f;
constexpr float CURVE_WIDTH = 0.045f;
constexpr float END_WIDTH = 0.26f;

static void draw_equipotential(Annotations *annotations, const JvEquipotential *curve) {
    for (int loop = 0; loop < curve->loops; loop++) {
        Position positions[JV_EQUIPOTENTIAL_POINTS + 1];
        int count = curve->starts[loop + 1] - curve->starts[loop];
        for (int i = 0; i < count; i++)
            positions[i] = position_of_point(annotations, curve->points[curve->starts[loop] + i]);
        positions[count] = count > 0 ? positions[0] : 0;
        annotate_path(annotations, positions, count + 1,
                      (LineStyle){CURVE_WIDTH, THEME_EQUIPOTENTIAL});
    }
}

static void draw_ray(Annotations *annotations, const JvRay *ray) {
    Position positions[JV_RAY_POINTS];
    for (int i = 0; i < ray->count; i++)
        positions[i] = position_of_point(annotations, ray->points[i]);
    annotate_path(annotations, positions, ray->count, (LineStyle){RAY_WIDTH, THEME_RAY});
    if (ray->count > 0 && ray->end == JV_RAY_LANDS)
        annotate_dot(annotations, positions[ray->count - 1], (LineStyle){END_WIDTH, THEME_RAY});
    if (ray->count > 0 && ray->end == JV_RAY_BREAKS)
        annotate_circle(annotations, positions[ray->count - 1], END_WIDTH / 2,
                        (LineStyle){CURVE_WIDTH, THEME_RAY});
}

void rays_draw(Annotations *annotations, const Analysis *analysis) {
    if (!annotations_doubles_suffice(annotations->scene))
        return;
    for (int i = 0; i < JV_EQUIPOTENTIALS; i++)
        draw_equipotential(annotations, &analysis->equipotentials[i]);
    for (int i = 0; i < analysis->rays.count; i++)
        draw_ray(annotations, &analysis->rays.rays[i]);
}

static void label_ray(Annotations *annotations, const JvRay *ray) {
    JvAngleText angle = jv_angle_text(ray->angle);
    for (int i = 1; i < ray->count; i++)
        if (annotate_tag_along(annotations, position_of_point(annotations, ray->points[i - 1]),
                               position_of_point(annotations, ray->points[i]), angle.text,
                               THEME_RAY))
            return;
}

void rays_label(Annotations *annotations, const JvRays *rays) {
    for (int i = 0; annotations_doubles_suffice(annotations->scene) && i < rays->count; i++)
        label_ray(annotations, &rays->rays[i]);
}
