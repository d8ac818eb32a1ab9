#include "prove/layer.hpp"

#include <cstdio>
#include <format>
#include <mutex>
#include <print>
#include <set>

#include "binary/binary.hpp"
#include "fetch/relocate.hpp"
#include "fetch/tools.hpp"
#include "prove/host.hpp"

namespace ship {
namespace {

/// Part of each layer's cache key. Increment it when configure_layer() changes its output.
constexpr int layer_format_version = 1;

/// Compiles a locale that changes only numbers, so that a translated game keeps its language.
void compile_comma_locale(const fs::path& tree, const fs::path& work) {
  write_file(work / "characters",
             "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\n"
             "END CHARMAP\n");
  write_file(work / "numbers",
             "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  const fs::path libraries = tree / get_library_directory(64);
  const fs::path locale = tree / "usr/lib/locale/comma";
  // The exit status is not 0 even on success: localedef warns of each undefined category.
  const Outcome result =
      capture({{libraries / "ld-linux-x86-64.so.2", "--library-path", libraries,
                tree / "usr/bin/localedef", "-c", "-f", "./characters", "-i", "./numbers", locale},
               work,
               Environment{}});
  if (!fs::exists(locale / "LC_NUMERIC")) {
    throw Error("localedef did not write {}:\n{}", locale.string(), trim(result.errors));
  }
}

void link_busybox_applets(const fs::path& tree) {
  for (const auto& name : split(output_of({{tree / "usr/bin/busybox", "--list"}}), "\n")) {
    if (name != "busybox") {
      fs::create_symlink("busybox", tree / "usr/bin" / name);
    }
  }
}

/// Xvfb starts /usr/bin/xkbcomp through /bin/sh. This makes both paths relative to its working
/// directory, the layer's usr. Their suffixes stay, since the linker may share them.
void configure_xvfb(const fs::path& tree) {
  const fs::path program = tree / "usr/bin/Xvfb";
  std::string bytes = read_file(program);
  for (const auto& [absolute, relative] :
       {std::pair{"/usr/bin", ".////bin"}, {"/bin/sh", "bin//sh"}}) {
    const auto offset = bytes.find(std::format("{0}{1}{0}", '\0', absolute));
    if (offset == std::string::npos) {
      throw Error("{} does not contain the string \"{}\"", program.string(), absolute);
    }
    bytes.replace(offset + 1, std::string_view(absolute).size(), relative);
  }
  write_file(program, bytes);
  fs::permissions(program, fs::perms::owner_exec, fs::perm_options::add);
  fs::create_symlink("busybox", tree / "usr/bin/sh");
}

void configure_wine(const fs::path& tree, int bits) {
  // Debian's wineserver is a script with absolute paths.
  fs::create_symlink(std::format("wineserver{}", bits), tree / "usr/lib/wine/wineserver");
  // The server looks in share/wine/wine/nls, and then in the host's /usr/share/wine/nls.
  fs::create_symlink(".", tree / "usr/share/wine/wine");

  // As libwine's postinst does: Wine loads a DLL from here only if its DOS stub has this marker.
  constexpr std::size_t marker_offset = 64;
  std::string marker = "Wine builtin DLL";
  marker.resize(32);
  std::string zlib =
      read_file(tree / "usr" / (bits == 64 ? "x86_64" : "i686") += "-w64-mingw32/lib/zlib1.dll");
  write_file(tree / get_library_directory(bits) / "wine" /
                 (bits == 64 ? "x86_64-windows" : "i386-windows") / "zlib1.dll",
             zlib.replace(marker_offset, marker.size(), marker));
}

/// Does what the packages' maintainer scripts would, and removes dependencies on absolute paths.
void configure_layer(const std::string& name, const fs::path& tree, const fs::path& work,
                     const fs::path& final_path) {
  if (fs::exists(tree / "etc/fonts")) {
    write_file(tree / "etc/fonts/fonts.conf",
               R"(<fontconfig><dir prefix="relative">../../usr/share/fonts</dir>)"
               R"(<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>)");
  }
  if (name == "base") {
    compile_comma_locale(tree, work);
  } else if (name == "shell") {
    link_busybox_applets(tree);
  } else if (name == "xvfb") {
    configure_xvfb(tree);
  } else if (name.starts_with("wine-")) {
    configure_wine(tree, name.ends_with("amd64") ? 64 : 32);
  }
  // The other layers are statically linked, or are used only in a sandbox.
  if (matches_any(name, {"base", "xvfb", "weston", "wine-*", "mesa-*", "debian13-desktop-*"})) {
    relocate_programs(tree, final_path);
  }
}

}  // namespace

std::string get_layer_name(std::string_view component, const Target& target) {
  return std::format("{}-{}", component, target.bits == 64 ? "amd64" : "i386");
}

PackageSet get_layer_packages(std::string_view layer_name) {
  return PackageSet(std::format("system-{}", layer_name));
}

void ensure_entry_once(const CacheEntry& entry, const CacheEntry::Maker& make) {
  static std::mutex mutex;
  static std::set<fs::path> checked_paths;
  if (const std::scoped_lock lock(mutex); checked_paths.contains(entry.path())) {
    return;
  }
  entry.ensure(make);
  const std::scoped_lock lock(mutex);
  checked_paths.insert(entry.path());
}

fs::path ensure_layer(const std::string& layer_name) {
  try {
    const PackageSet packages = get_layer_packages(layer_name);
    // Relocated programs contain the absolute path of their loader.
    const CacheEntry entry("systems", layer_name,
                           std::format("{}\n{}\n{}", layer_format_version, packages.get_key(),
                                       cache_folder().string()));
    ensure_entry_once(entry, [&](const fs::path& out, const fs::path& work) {
      std::println(stderr, "Extracting {}", packages.get_name());
      packages.extract(out);
      configure_layer(layer_name, out, work, entry.path());
    });
    return entry.path();
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    throw CannotRun("the test system {} is unavailable: {}", layer_name, error.what());
  }
}

fs::path get_library_directory(int bits) {
  return bits == 64 ? "usr/lib/x86_64-linux-gnu" : "usr/lib/i386-linux-gnu";
}

Strings list_library_directories(const Layers& layers, int bits) {
  Strings directories;
  for (const fs::path& layer : layers) {
    directories.push_back(layer / get_library_directory(bits));
  }
  return directories;
}

Environment get_layer_environment(const Layers& layers, int bits) {
  const std::map<std::string, fs::path> relative_paths{
      {"ALSA_CONFIG_DIR", "usr/share/alsa"},
      {"FONTCONFIG_FILE", "etc/fonts/fonts.conf"},
      {"GCONV_PATH", get_library_directory(bits) / "gconv/"},
      {"LIBGL_DRIVERS_PATH", get_library_directory(bits) / "dri"},
      {"LOCPATH", "usr/lib/locale"},
      {"WESTON_DATA_DIR", "usr/share/weston"},
      {"XKB_CONFIG_ROOT", "usr/share/X11/xkb"},
      {"XLOCALEDIR", "usr/share/X11/locale"},
      {"__EGL_VENDOR_LIBRARY_DIRS", "usr/share/glvnd/egl_vendor.d"}};
  Environment environment;
  for (const fs::path& layer : layers) {
    for (const auto& [variable, relative_path] : relative_paths) {
      // libglvnd0 has an empty directory for the vendor files, which are in the Mesa layer.
      if (const fs::path path = layer / relative_path; fs::exists(path) && !fs::is_empty(path)) {
        environment.emplace(variable, path);
      }
    }
  }
  return environment;
}

void relocate_game(const fs::path& directory, const Target& target, const Layers& layers) {
  const Strings library_directories = list_library_directories(layers, target.bits);
  for (const auto& name : list_files(directory)) {
    const fs::path file = directory / name;
    if (fs::is_symlink(file) || !is_binary(MappedFile(file).bytes())) {
      continue;
    }
    const auto binary = parse_binary(MappedFile(file).bytes());
    if (!binary || binary->target != target ||
        (binary->interpreter.empty() && binary->runpath.empty())) {
      continue;
    }
    // A DT_RUNPATH would not apply to indirect dependencies, and would disable the DT_RPATH of the
    // executable.
    Strings rpath = split(binary->runpath, ":");
    rpath.append_range(library_directories);
    output_of(
        {{get_tool_path("patchelf"), "--force-rpath", "--set-rpath", join(rpath, ":"), file}});
    if (!binary->interpreter.empty()) {
      const fs::path loader =
          library_directories.front() / fs::path(binary->interpreter).filename();
      output_of({{get_tool_path("patchelf"), "--set-interpreter", loader, file}});
    }
  }
}

}  // namespace ship
