// Draws external rays and equipotentials.
#include "viewer/overlay/rays.h"

#include "common/settings/lists.h"
#include "viewer/overlay/theme.h"

// In ems.
constexpr float RAY_WIDTH = 0.08f;
constexpr float CURVE_WIDTH = 0.045f;
constexpr float END_WIDTH = 0.26f;

static void draw_equipotential(Sheet *sheet, const JvEquipotential *curve) {
    for (int loop = 0; loop < curve->loops; loop++) {
        Spot spots[JV_EQUIPOTENTIAL_POINTS + 1];
        int count = curve->starts[loop + 1] - curve->starts[loop];
        for (int i = 0; i < count; i++)
            spots[i] = sheet_spot_of_point(sheet, curve->points[curve->starts[loop] + i]);
        spots[count] = count > 0 ? spots[0] : 0;
        sheet_path(sheet, spots, count + 1, (Ink){CURVE_WIDTH, THEME_EQUIPOTENTIAL});
    }
}

static void draw_ray(Sheet *sheet, const JvRay *ray) {
    Spot spots[JV_RAY_POINTS];
    for (int i = 0; i < ray->count; i++)
        spots[i] = sheet_spot_of_point(sheet, ray->points[i]);
    sheet_path(sheet, spots, ray->count, (Ink){RAY_WIDTH, THEME_RAY});
    if (ray->count > 0 && ray->end == JV_RAY_LANDS)
        sheet_dot(sheet, spots[ray->count - 1], (Ink){END_WIDTH, THEME_RAY});
    if (ray->count > 0 && ray->end == JV_RAY_BREAKS)
        sheet_ring(sheet, spots[ray->count - 1], END_WIDTH / 2, (Ink){CURVE_WIDTH, THEME_RAY});
}

void rays_draw(Sheet *sheet, const Findings *findings) {
    if (!sheet_reaches_plane(sheet->scene))
        return;
    for (int i = 0; i < JV_EQUIPOTENTIALS; i++)
        draw_equipotential(sheet, &findings->equipotentials[i]);
    for (int i = 0; i < findings->rays.count; i++)
        draw_ray(sheet, &findings->rays.rays[i]);
}

static void label_ray(Sheet *sheet, const JvRay *ray) {
    JvAngleText angle = jv_angle_text(ray->angle);
    for (int i = 1; i < ray->count; i++)
        if (sheet_tag_along(sheet, sheet_spot_of_point(sheet, ray->points[i - 1]),
                            sheet_spot_of_point(sheet, ray->points[i]), angle.text, THEME_RAY))
            return;
}

void rays_label(Sheet *sheet, const JvRays *rays) {
    for (int i = 0; sheet_reaches_plane(sheet->scene) && i < rays->count; i++)
        label_ray(sheet, &rays->rays[i]);
}
