/* A tiny game with no SDL. Its file's name says which fault, if any, it has. */
#define _GNU_SOURCE
#include <errno.h>
#include <libgen.h>
#include <locale.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xcb/xcb.h>

static int is(const char* fault) { return strcmp(program_invocation_short_name, fault) == 0; }

static int variable_is(const char* name, const char* value) {
  return getenv(name) != NULL && strcmp(getenv(name), value) == 0;
}

static void insist(int condition, const char* complaint) {
  if (!condition) {
    fprintf(stderr, "%s\n", complaint);
    exit(1);
  }
}

static FILE* open_in(const char* folder, const char* name, const char* mode) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return fopen(path, mode);
}

__attribute__((constructor)) static void construct(void) {
  if (is("crashes-early")) {
    abort();
  }
}

static double load_speed(char* started_as) {
  const char* folder = dirname(realpath("/proc/self/exe", NULL));
  folder = is("uses-working-folder") ? "." : is("trusts-argv") ? dirname(started_as) : folder;
  for (const char* letter = folder; is("ascii-only") && *letter != 0; ++letter) {
    insist(*letter > 0, "bad letter in path");
  }
  if (is("writes-beside-itself")) {
    insist(open_in(folder, "scores.txt", "w") != NULL, "cannot save scores");
  }
  FILE* file = open_in(folder, is("wrong-case") ? "data/Speed.TXT" : "data/speed.txt", "r");
  char text[16] = "";
  insist(file != NULL && fgets(text, sizeof text, file) != NULL, "cannot read data");
  if (is("follows-locale")) {
    setlocale(LC_ALL, "");
  }
  return atof(text);
}

static void paint(xcb_connection_t* x, xcb_window_t window, uint32_t colour) {
  const xcb_gcontext_t brush = xcb_generate_id(x);
  xcb_create_gc(x, brush, window, XCB_GC_FOREGROUND, &colour);
  xcb_poly_fill_rectangle(x, window, brush, 1, &(xcb_rectangle_t){0, 0, 100, 100});
  xcb_flush(x);
}

static xcb_atom_t atom(xcb_connection_t* x, const char* name) {
  return xcb_intern_atom_reply(x, xcb_intern_atom(x, 0, strlen(name), name), NULL)->atom;
}

/* A red square, which turns green at a key and blue at a click on it. */
static void play(void) {
  xcb_connection_t* x = xcb_connect(NULL, NULL);
  insist(!xcb_connection_has_error(x) && variable_is("SDL_VIDEODRIVER", "x11"), "no X11");
  insist(!is("needs-audio") || variable_is("SDL_AUDIODRIVER", "dummy"), "no audio device");
  insist(!is("needs-opengl") ||
             xcb_query_extension_reply(x, xcb_query_extension(x, 3, "GLX"), NULL)->present,
         "no OpenGL");
  const xcb_window_t window = xcb_generate_id(x);
  const uint32_t values[] = {
      0x202020, XCB_EVENT_MASK_EXPOSURE | XCB_EVENT_MASK_KEY_PRESS | XCB_EVENT_MASK_BUTTON_PRESS};
  xcb_create_window(x, 0, window, xcb_setup_roots_iterator(xcb_get_setup(x)).data->root, 150, 150,
                    250, 250, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, 0,
                    XCB_CW_BACK_PIXEL | XCB_CW_EVENT_MASK, values);
  if (is("message-box")) {
    const xcb_atom_t dialog = atom(x, "_NET_WM_WINDOW_TYPE_DIALOG");
    xcb_change_property(x, 0, window, atom(x, "_NET_WM_WINDOW_TYPE"), XCB_ATOM_ATOM, 32, 1,
                        &dialog);
  }
  if (!is("offscreen")) {
    xcb_map_window(x, window);
  }
  if (is("full-screen")) {
    const xcb_client_message_event_t request = {
        .response_type = XCB_CLIENT_MESSAGE,
        .format = 32,
        .window = window,
        .type = atom(x, "_NET_WM_STATE"),
        .data.data32 = {1, atom(x, "_NET_WM_STATE_FULLSCREEN")}};
    xcb_send_event(x, 0, xcb_setup_roots_iterator(xcb_get_setup(x)).data->root,
                   XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY, (const char*)&request);
  }
  xcb_flush(x);
  for (xcb_generic_event_t* event; (event = xcb_wait_for_event(x)) != NULL; free(event)) {
    if (event->response_type == XCB_EXPOSE && !is("blank")) {
      paint(x, window, 0xff0000);
    } else if (event->response_type == XCB_KEY_PRESS) {
      paint(x, window, 0x00ff00);
    } else if (event->response_type == XCB_BUTTON_PRESS &&
               ((xcb_button_press_event_t*)event)->event_x < 100) {
      paint(x, window, 0x0000ff);
    }
    if (is("dies-later")) {
      usleep(400000);
      abort();
    }
  }
}

/* Its title is drawn out of order, so only a terminal's screen holds the word. */
static void play_in_terminal(void) {
  insist(isatty(0) && isatty(1) && variable_is("TERM", "xterm-256color"), "no terminal");
  printf("\033[5;13Hle\033[5;10HTit\n");
  insist(getchar() == 'p' && !is("dies-later"), "wrong key");
  printf("Playing\n");
  pause();
}

static void print_library_paths(void) {
  FILE* maps = fopen("/proc/self/maps", "r");
  for (char line[4096]; maps != NULL && fgets(line, sizeof line, maps) != NULL;) {
    if (strstr(line, ".so") != NULL && strstr(line, "r-xp") != NULL) {
      fputs(strchr(line, '/'), stdout);
    }
  }
}

int main(int count, char** arguments) {
  const double speed = load_speed(arguments[0]);
  insist(open_in(getenv("HOME"), "save", "wx") != NULL, "the profile is not fresh");
  insist(!is("counts-networks") || if_nameindex()[1].if_name == NULL, "a network is in reach");
  if (is("uses-sse3")) {
    __asm__ volatile("haddps %xmm0, %xmm0");
  }
  if (is("hangs") || (count == 1 && variable_is("SDL_VIDEODRIVER", "dummy"))) {
    pause();
  }
  if (count == 1) {
    play();
  }
  if (strcmp(arguments[1], "--text") == 0) {
    play_in_terminal();
  }
  printf("speed %d\n", (int)(speed * 10));
  if (is("lists-libraries")) {
    print_library_paths();
  }
  if (is("never-the-same")) {
    printf("%s\n", getenv("HOME"));
  }
  return 0;
}
