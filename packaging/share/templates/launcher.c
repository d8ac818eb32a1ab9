/* Starts the game with the working folder and environment that it expects. launcher.h defines
   PROGRAM, WORKING_FOLDER, and VARIABLES as pairs of name and value. */
#include <windows.h>

#include <shlwapi.h>

#include "launcher.h"

enum { longest = 32768 };

int WINAPI wWinMain(__attribute__((unused)) HINSTANCE instance,
                    __attribute__((unused)) HINSTANCE previous, PWSTR arguments,
                    __attribute__((unused)) int show) {
  static wchar_t top[longest];
  static wchar_t text[longest];
  static wchar_t command[longest];
  GetModuleFileNameW(NULL, top, longest);
  *wcsrchr(top, L'\\') = 0;

  const wchar_t* const variables[] = {VARIABLES NULL};
  for (const wchar_t* const* pair = variables; *pair != NULL; pair += 2) {
    const BOOL from_top = wcsncmp(pair[1], L"{top}", 5) == 0;
    wnsprintfW(text, longest, L"%s%s", from_top ? top : L"", pair[1] + (from_top ? 5 : 0));
    SetEnvironmentVariableW(pair[0], text);
  }
  wnsprintfW(text, longest, L"%s\\%s", top, WORKING_FOLDER);
  wnsprintfW(command, longest, L"\"%s\\%s\" %s", top, PROGRAM, arguments);

  STARTUPINFOW start;
  GetStartupInfoW(&start);
  PROCESS_INFORMATION game;
  if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, WORKING_FOLDER[0] ? text : NULL,
                      &start, &game)) {
    MessageBoxW(NULL, L"The game is not beside this launcher. Unpack the whole archive first.",
                PROGRAM, MB_ICONERROR);
    return 1;
  }
  DWORD status = 1;
  WaitForSingleObject(game.hProcess, INFINITE);
  GetExitCodeProcess(game.hProcess, &status);
  return (int)status;
}
