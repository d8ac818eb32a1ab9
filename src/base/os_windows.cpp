#ifdef _WIN32  // Lets tools that read every source on Linux pass over this one.

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>

#include "base/os.hpp"

namespace cliffhop::os {
namespace {

constexpr DWORD longest_path = 32768;

std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                          static_cast<int>(wide.size()))));
  return wide;
}

std::string narrow(std::wstring_view wide) {
  std::string text(wide.size() * 3, '\0');
  text.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                          static_cast<int>(text.size()), nullptr, nullptr)));
  return text;
}

bool is_usable(HANDLE handle) {
  return handle != nullptr && handle != INVALID_HANDLE_VALUE &&
         GetFileType(handle) != FILE_TYPE_UNKNOWN;
}

// A GUI program inherits pipes and files, but has to ask for the console that started it.
HANDLE handle_of(Stream stream) {
  static const HANDLE inherited[] = {GetStdHandle(STD_OUTPUT_HANDLE),
                                     GetStdHandle(STD_ERROR_HANDLE)};
  if (const HANDLE handle = inherited[stream == Stream::output ? 0 : 1]; is_usable(handle)) {
    return handle;
  }
  static const HANDLE console =
      AttachConsole(ATTACH_PARENT_PROCESS) != 0
          ? CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_WRITE, nullptr,
                        OPEN_EXISTING, 0, nullptr)
          : INVALID_HANDLE_VALUE;
  return console;
}

}  // namespace

std::optional<FileStatus> status(const std::string& path) {
  WIN32_FILE_ATTRIBUTE_DATA info{};
  if (GetFileAttributesExW(widen(path).c_str(), GetFileExInfoStandard, &info) == 0) {
    return std::nullopt;
  }
  const FILETIME time = info.ftLastWriteTime;
  return FileStatus{(info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0, false,
                    std::uint64_t{info.nFileSizeHigh} << 32U | info.nFileSizeLow,
                    std::int64_t{time.dwHighDateTime} << 32U | time.dwLowDateTime};
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  WIN32_FIND_DATAW entry{};
  const HANDLE search = FindFirstFileW(widen(path + "/*").c_str(), &entry);
  if (search != INVALID_HANDLE_VALUE) {
    do {
      names.push_back(narrow(entry.cFileName));
    } while (FindNextFileW(search, &entry) != 0);
    FindClose(search);
  }
  return names;
}

std::string real_path(const std::string& path) {
  const HANDLE file = CreateFileW(widen(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                  nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    return path;
  }
  std::wstring wide(longest_path, L'\0');
  wide.resize(GetFinalPathNameByHandleW(file, wide.data(), longest_path, 0));
  CloseHandle(file);
  // Behind the \\?\ prefix Windows would accept neither / nor .. in what we append.
  std::string real = narrow(wide);
  std::ranges::replace(real, '\\', '/');
  if (real.starts_with("//?/UNC/")) {
    return "//" + real.substr(8);
  }
  return real.starts_with("//?/") ? real.substr(4) : path;
}

std::string program_path() {
  std::wstring wide(longest_path, L'\0');
  wide.resize(GetModuleFileNameW(nullptr, wide.data(), longest_path));
  return real_path(narrow(wide));
}

std::FILE* open(const std::string& path, const char* mode) {
  return _wfopen(widen(path).c_str(), widen(mode).c_str());
}

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool replace(const std::string& from, const std::string& to) {
  if (MoveFileExW(widen(from).c_str(), widen(to).c_str(),
                  MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
    return true;
  }
  errno = EACCES;
  return false;
}

void remove(const std::string& path) { DeleteFileW(widen(path).c_str()); }

void make_folder(const std::string& path) { CreateDirectoryW(widen(path).c_str(), nullptr); }

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

// Windows locks only files.
FolderLock::FolderLock(const std::string& folder)
    : descriptor_(folder.empty() ? -1
                                 : _wopen(widen(folder + "lock").c_str(), _O_RDWR | _O_CREAT,
                                          _S_IREAD | _S_IWRITE)) {
  if (descriptor_ >= 0) {
    OVERLAPPED start{};
    LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor_)), LOCKFILE_EXCLUSIVE_LOCK, 0, 1,
               0, &start);
  }
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) {
    _close(descriptor_);
  }
}

bool print(Stream stream, std::string_view text) {
  const HANDLE handle = handle_of(stream);
  if (!is_usable(handle)) {
    return true;  // Nobody asked for the text, so it is not lost.
  }
  DWORD done = 0;
  if (DWORD mode = 0; GetConsoleMode(handle, &mode) != 0) {
    const std::wstring wide = widen(text);
    return WriteConsoleW(handle, wide.data(), static_cast<DWORD>(wide.size()), &done, nullptr) != 0;
  }
  return WriteFile(handle, text.data(), static_cast<DWORD>(text.size()), &done, nullptr) != 0;
}

bool has_console() { return is_usable(handle_of(Stream::errors)); }

}  // namespace cliffhop::os

#endif
