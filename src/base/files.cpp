#include "base/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <memory>

#include "base/error.hpp"
#include "base/os.hpp"

namespace cliffhop {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && path[1] == ':' && path[2] == '/');
}

std::string with_slashes(std::string_view path) {
  std::string result(path);
  std::ranges::replace(result, '\\', '/');
  return result;
}

// The entry of `folder` that is called `name`, in that letter case if possible.
std::optional<std::string> find_entry(const std::string& folder, const std::string& name) {
  if (os::status(folder + name)) {
    return name;
  }
  std::optional<std::string> found;
  for (const std::string& entry : os::list_folder(folder.empty() ? "." : folder)) {
    if (lower(entry) == lower(name) && (!found || entry < *found)) {
      found = entry;
    }
  }
  return found;
}

}  // namespace

std::string FileSource::read_text(const std::string& path) const {
  std::string text = read(path);
  if (text.contains('\0')) {
    Place{path}.fail("this is not UTF-8 text (it may be UTF-16, or damaged). Save it as UTF-8.");
  }
  if (text.starts_with("\xEF\xBB\xBF")) {
    text.erase(0, 3);
  }
  return text;
}

std::optional<std::string> DiskFiles::find(const std::string& path) const {
  if (os::status(path)) {
    return path;
  }
  const std::string wanted = with_slashes(path);
  std::string found;
  for (std::size_t start = 0; start < wanted.size();) {
    const std::size_t end = std::min(wanted.find('/', start), wanted.size());
    const auto entry = end == start ? "" : find_entry(found, wanted.substr(start, end - start));
    if (!entry) {
      return std::nullopt;
    }
    found += *entry + (end < wanted.size() ? "/" : "");
    start = end + 1;
  }
  return found.empty() ? std::nullopt : std::optional(found);
}

std::string DiskFiles::read(const std::string& path) const {
  const Place place{path};
  const auto check_size = [&](std::uint64_t size) {
    if (size > max_file_bytes) {
      place.fail("the file is over the limit of ", max_file_bytes >> 20U, " MiB. Make it smaller.");
    }
  };
  const os::FileStatus status = os::status(path).value_or(os::FileStatus{});
  if (status.is_folder) {
    place.fail("this is a folder. Name a file.");
  }
  check_size(status.size);
  const File file(os::open(path, "rb"), std::fclose);
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(status.size));
  std::array<char, 16384> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    check_size(bytes.size() + count);  // A pipe has no size to check beforehand.
    bytes.append(block.data(), count);
  }
  if (!file || std::ferror(file.get()) != 0) {
    place.fail("cannot read it (", std::strerror(errno), "). Check the path and its permissions.");
  }
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  // A device such as /dev/null is written to, never replaced.
  const bool in_place = os::status(path).value_or(os::FileStatus{}).is_device;
  const std::string target = os::real_path(path);
  const std::string draft = join(target, ".", os::process_id(), ".tmp");
  File file(os::open(in_place ? path : draft, "wb"), std::fclose);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      !(in_place || os::flush_to_disk(file.get())) || std::fclose(file.release()) != 0 ||
      !(in_place || os::replace(draft, target))) {
    const std::string cause = std::strerror(errno);
    file.reset();
    os::remove(draft);
    Place{path}.fail("cannot write it (", cause, "). Check the folder and the free space.");
  }
}

void remove_drafts(const std::string& folder) {
  for (const std::string& name : os::list_folder(folder)) {
    const std::string process = extension_of(stem_of(name));
    if (name.ends_with(".tmp") && !process.empty() && parse_number<int>(process.substr(1))) {
      os::remove(folder + name);
    }
  }
}

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.find_last_of("/\\") + 1));
}

std::string name_of(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string stem_of(std::string_view path) {
  const std::string name = name_of(path);
  return name.substr(0, name.rfind('.'));
}

std::string extension_of(std::string_view path) {
  return lower(name_of(path).substr(stem_of(path).size()));
}

std::string resolve(std::string_view from, std::string_view reference) {
  std::string path = with_slashes(reference);
  if (is_absolute(path)) {
    return path;
  }
  // As Tiled does, .. is worked out on the names. That also gives each file one spelling.
  std::string folder = folder_of(from);
  std::string_view rest = path;
  for (; rest.starts_with("./") || rest.starts_with("../");
       rest.remove_prefix(rest.find('/') + 1)) {
    if (rest.starts_with("../")) {
      const std::string last = name_of(std::string_view(folder).substr(0, folder.size() - 1));
      if (last.empty() || last == "." || last == "..") {
        break;
      }
      folder.resize(folder.size() - last.size() - 1);
    }
  }
  return join(folder, rest);
}

}  // namespace cliffhop
