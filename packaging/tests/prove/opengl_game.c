/* Draws a green square with OpenGL. For Linux it is linked like old_game.c, without headers. */
#ifdef _WIN32
#include <windows.h>
#else
#define APIENTRY
#endif

enum { color_buffer_bit = 0x4000, scissor_test = 0xc11 };
void APIENTRY glClear(unsigned mask);
void APIENTRY glClearColor(float red, float green, float blue, float alpha);
void APIENTRY glEnable(unsigned capability);
void APIENTRY glScissor(int x, int y, int width, int height);

static void draw_frame(void) {
  glEnable(scissor_test);
  glScissor(0, 0, 200, 200);
  glClearColor(0, 0, 0, 1);
  glClear(color_buffer_bit);
  glScissor(0, 100, 100, 100);
  glClearColor(0, 1, 0, 1);
  glClear(color_buffer_bit);
}

#ifdef _WIN32
int main(void) {
  const HWND window =
      CreateWindowA("static", "", WS_POPUP | WS_VISIBLE, 0, 0, 200, 200, 0, 0, 0, 0);
  const HDC device = GetDC(window);
  const PIXELFORMATDESCRIPTOR format = {
      .nSize = sizeof format,
      .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER};
  if (!SetPixelFormat(device, ChoosePixelFormat(device, &format), &format) ||
      !wglMakeCurrent(device, wglCreateContext(device))) {
    return 1;
  }
  for (MSG message;; Sleep(50)) {
    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE)) {
      DispatchMessageA(&message);
    }
    draw_frame();
    SwapBuffers(device);
  }
}
#else
enum { glx_rgba = 4, glx_doublebuffer = 5 };
void exit(int status);
int usleep(unsigned microseconds);
void* XOpenDisplay(const char* name);
long XDefaultRootWindow(void* display);
long XCreateSimpleWindow(void* display, long parent, int x, int y, int width, int height,
                         int border_width, long border, long background);
int XMapWindow(void* display, long window);
void* glXChooseVisual(void* display, int screen, int* attributes);
void* glXCreateContext(void* display, void* visual, void* shared_context, int direct);
int glXMakeCurrent(void* display, long window, void* context);
void glXSwapBuffers(void* display, long window);

__attribute__((force_align_arg_pointer)) void _start(void) {
  void* display = XOpenDisplay(0);
  void* visual = display ? glXChooseVisual(display, 0, (int[]){glx_rgba, glx_doublebuffer, 0}) : 0;
  if (!visual) {
    exit(1);
  }
  const long window =
      XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 200, 200, 0, 0, 0);
  XMapWindow(display, window);
  glXMakeCurrent(display, window, glXCreateContext(display, visual, 0, 1));
  for (;; usleep(50000)) {
    draw_frame();
    glXSwapBuffers(display, window);
  }
}
#endif
