// Draws a Julia set into picture.ppm. An argument is c.
//
//     cc picture.c $(pkg-config --cflags --libs juliaview) -o picture
//     ./picture -0.4+0.6i
#include <stdint.h>
#include <stdio.h>

#include <juliaview.h>

enum { WIDTH = 640, HEIGHT = 480 };

static uint32_t pixels[WIDTH * HEIGHT];

static bool draw(const char *c, JvError *error) {
    JvImage image = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    JvScene *scene = jv_scene_create(error);
    JvEngine *engine = jv_engine_create(nullptr, error);
    bool drawn = scene && engine && jv_scene_set(scene, "c", c, error) &&
                 jv_scene_set(scene, "radius", "1.2", error) &&
                 jv_render(engine, scene, &image, nullptr, error);
    if (drawn)
        printf("Drawn on the %s\n", jv_engine_describe(engine));
    jv_engine_destroy(engine);
    jv_scene_destroy(scene);
    return drawn;
}

static bool write_ppm(const char *name) {
    FILE *file = fopen(name, "wb");
    if (!file)
        return false;
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fwrite(&pixels[i], 3, 1, file); // Red, green and blue, without alpha.
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    JvError error;
    if (!draw(argc > 1 ? argv[1] : "rabbit", &error)) {
        fprintf(stderr, "%s\n", error.message);
        return error.status;
    }
    if (!write_ppm("picture.ppm")) {
        perror("picture.ppm");
        return 1;
    }
    return 0;
}
