/* A tiny GUI game with no SDL. Its file's name says which fault, if any, it has. */
#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static wchar_t path[MAX_PATH];
static COLORREF colour = RGB(255, 0, 0);

static int is(const wchar_t* fault) { return wcsstr(wcsrchr(path, L'\\'), fault) != NULL; }

static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM w, LPARAM l) {
  if (message == WM_KEYDOWN) {
    colour = RGB(0, 255, 0);
    InvalidateRect(window, NULL, FALSE);
  } else if (message == WM_PAINT && !is(L"blank")) {
    PAINTSTRUCT paint;
    FillRect(BeginPaint(window, &paint), &(RECT){0, 0, 100, 100}, CreateSolidBrush(colour));
    EndPaint(window, &paint);
  }
  return DefWindowProcA(window, message, w, l);
}

int main(int count, char** arguments) {
  wchar_t save[MAX_PATH];
  GetModuleFileNameW(NULL, path, MAX_PATH);
  wcscat(wcscpy(save, _wgetenv(L"APPDATA")), L"\\save");
  if (!CreateDirectoryW(save, NULL) || (is(L"code-page") && !fopen(arguments[0], "rb"))) {
    return 1;
  }
  if (is(L"crashes")) {
    __builtin_trap();
  }
  if (count > 1) {
    return !is(L"silent") && puts("speed 15") < 0;
  }
  if (strcmp(getenv("SDL_VIDEODRIVER"), "windows") != 0) {
    return 1;
  }
  RegisterClassA(&(WNDCLASSA){.lpfnWndProc = handle,
                              .hbrBackground = GetStockObject(BLACK_BRUSH),
                              .lpszClassName = "game"});
  CreateWindowA("game", "Game", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 150, 150, 320, 200, 0, 0, 0, 0);
  if (is(L"message-box")) {
    return MessageBoxA(NULL, "Cannot start", "Error", MB_ICONERROR);
  }
  for (MSG message; GetMessageA(&message, NULL, 0, 0) > 0;) {
    DispatchMessageA(&message);
  }
  return 0;
}
