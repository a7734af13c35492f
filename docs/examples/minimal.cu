// The whole idea of juliaview in one file: a CUDA kernel draws a Julia set straight into an OpenGL
// buffer, and the arrows move c. With no display, it writes the picture to minimal.ppm. A frame has
// the same steps, under the same names, as in the real viewer/window/frame.c.
//
//     nvcc -arch=native minimal.cu -o minimal -lglut -lGL && ./minimal
#define GL_GLEXT_PROTOTYPES // Declares the functions for buffers.
#include <GL/freeglut.h>
#include <cuda_gl_interop.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int WIDTH = 1280, HEIGHT = 720, BLOCK_WIDTH = 16, BLOCK_HEIGHT = 16, LIMIT = 1000;

// ---- On the GPU

// How many steps of z -> z^2 + c it takes z to leave the disc of radius 2, or LIMIT.
__device__ int escape_count(float2 z, float2 c) {
    int n = 0;
    while (n < LIMIT && z.x * z.x + z.y * z.y <= 4) {
        z = make_float2(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
        n++;
    }
    return n;
}

// Black inside the set. Outside, from blue through orange to white as the count grows.
__device__ uchar4 color_of(int count) {
    if (count == LIMIT)
        return make_uchar4(0, 0, 0, 255);
    float t = logf(1.0F + (float)count) / logf(LIMIT);
    float blue = 0.3F + 0.7F * t * t * t * t;
    return make_uchar4((int)(255 * t), (int)(255 * t * t), (int)(255 * blue), 255);
}

// Every thread runs this function, and colours one pixel. Row 0 is the lowest, as in OpenGL.
__global__ void julia(uchar4 *pixels, float2 c) {
    int column = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    int row = (int)(blockIdx.y * blockDim.y + threadIdx.y);
    if (column >= WIDTH || row >= HEIGHT) // Blocks at the edge may stick out.
        return;
    const float pixel_size = 2.4F / HEIGHT;
    float2 z = make_float2(((float)column + 0.5F - WIDTH / 2.0F) * pixel_size,
                           ((float)row + 0.5F - HEIGHT / 2.0F) * pixel_size);
    pixels[row * WIDTH + column] = color_of(escape_count(z, c));
}

// ---- On the host

static const size_t BYTES = sizeof(uchar4) * WIDTH * HEIGHT;

// GLUT's callbacks take no argument of ours, so these are global.
static float2 c = {-0.8F, 0.156F};
static GLuint pbo; // A pixel buffer object: memory on the GPU that OpenGL can read pixels from.
static cudaGraphicsResource_t pbo_resource; // The same buffer, as CUDA knows it.
static GLuint texture;

static void check(cudaError_t result, const char *doing) {
    if (result == cudaSuccess)
        return;
    fprintf(stderr, "CUDA failed while %s: %s\n", doing, cudaGetErrorString(result));
    exit(EXIT_FAILURE);
}

// ---- The steps of a frame. No pixel leaves the GPU.

// The PBO is CUDA's while it is mapped, and OpenGL's otherwise.
static uchar4 *pbo_map(void) {
    uchar4 *pixels = nullptr;
    size_t size = 0;
    check(cudaGraphicsMapResources(1, &pbo_resource), "mapping the PBO");
    check(cudaGraphicsResourceGetMappedPointer((void **)&pixels, &size, pbo_resource),
          "finding the PBO");
    return pixels;
}

// Fills `pixels`, which are in the GPU's memory. Returns the kernel's time in milliseconds.
static float run_kernel(uchar4 *pixels) {
    cudaEvent_t start, stop;
    check(cudaEventCreate(&start), "making a timer");
    check(cudaEventCreate(&stop), "making a timer");
    dim3 block(BLOCK_WIDTH, BLOCK_HEIGHT);
    dim3 grid((WIDTH + block.x - 1) / block.x, (HEIGHT + block.y - 1) / block.y);

    check(cudaEventRecord(start), "starting the timer");
    julia<<<grid, block>>>(pixels, c);
    check(cudaGetLastError(), "launching the kernel");
    check(cudaEventRecord(stop), "stopping the timer");
    check(cudaEventSynchronize(stop), "drawing"); // A launch returns before the kernel has run.

    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start, stop), "reading the timer");
    check(cudaEventDestroy(start), "freeing a timer");
    check(cudaEventDestroy(stop), "freeing a timer");
    return milliseconds;
}

static void pbo_unmap(void) {
    check(cudaGraphicsUnmapResources(1, &pbo_resource), "unmapping the PBO");
}

// While a PBO is bound, the last argument of glTexSubImage2D is an offset into that PBO.
static void copy_to_texture(void) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pbo);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

// One rectangle fills the window, which goes from -1 to 1. The texture goes from 0 to 1.
static void draw_texture(void) {
    const float corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBegin(GL_QUADS);
    for (const float *corner : corners) {
        glTexCoord2f(corner[0], corner[1]);
        glVertex2f(2 * corner[0] - 1, 2 * corner[1] - 1);
    }
    glEnd();
}

// Puts a new picture in the texture. Returns the kernel's time in milliseconds.
static float frame_render(void) {
    uchar4 *pixels = pbo_map();
    float milliseconds = run_kernel(pixels);
    pbo_unmap();
    copy_to_texture();
    return milliseconds;
}

static void frame_draw(void) {
    draw_texture();
    glutSwapBuffers();
}

// ---- The window

static void on_display(void) {
    float milliseconds = frame_render();
    frame_draw();

    char title[80];
    snprintf(title, sizeof title, "c = %.3f%+.3fi  kernel: %.3f ms", c.x, c.y, milliseconds);
    glutSetWindowTitle(title);
}

static void on_arrow(int key, int /* x */, int /* y */) {
    const float step = 0.002F;
    c.x += key == GLUT_KEY_RIGHT ? step : key == GLUT_KEY_LEFT ? -step : 0;
    c.y += key == GLUT_KEY_UP ? step : key == GLUT_KEY_DOWN ? -step : 0;
    glutPostRedisplay();
}

static void show_in_window(int argc, char **argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE);
    glutInitWindowSize(WIDTH, HEIGHT);
    glutCreateWindow("minimal");

    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR); // It has no mipmaps.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);

    glGenBuffers(1, &pbo);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pbo);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, BYTES, nullptr, GL_STREAM_DRAW);
    check(cudaGraphicsGLRegisterBuffer(&pbo_resource, pbo, cudaGraphicsRegisterFlagsWriteDiscard),
          "sharing a buffer with OpenGL (is the window on the NVIDIA card?)");

    glutDisplayFunc(on_display);
    glutSpecialFunc(on_arrow);
    glutMainLoop();
}

// ---- With no display

// A PPM file is a line of text, and then red, green and blue for each pixel, top row first.
static bool write_picture(const char *name) {
    static uchar4 pixels[HEIGHT][WIDTH];
    uchar4 *on_gpu = nullptr;
    check(cudaMalloc(&on_gpu, BYTES), "allocating the picture");
    run_kernel(on_gpu); // The first launch also loads the kernel, so time the second.
    printf("kernel: %.3f ms\n", run_kernel(on_gpu));
    check(cudaMemcpy(pixels, on_gpu, BYTES, cudaMemcpyDeviceToHost), "copying the picture");
    check(cudaFree(on_gpu), "freeing the picture");

    FILE *file = fopen(name, "wb");
    if (!file)
        return false;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int row = HEIGHT - 1; row >= 0; row--)
        for (int column = 0; column < WIDTH; column++)
            fwrite(&pixels[row][column], 1, 3, file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    const char *display = getenv("DISPLAY");
    if (display && *display) {
        show_in_window(argc, argv);
    } else if (!write_picture("minimal.ppm")) {
        perror("minimal.ppm");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
