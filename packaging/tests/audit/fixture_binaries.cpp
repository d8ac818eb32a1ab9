// Tiny programs and libraries from Ship's own compilers, each with at most one fault. None is run.
#include <map>

#include "base/process.hpp"
#include "deps/toolchain.hpp"
#include "support.hpp"

namespace ship {
namespace {

/// The options that give a fixture its fault. A name that ends in ".stub" is a library that stands
/// for a newer system's, built from system_stub.c.
const Table fault_options{
    {"greet", ""},
    {"greet-unstripped", "-g"},
    {"greet-older", "-DOLDER"},
    {"greet-needs-atomic", "-Wl,--no-as-needed libatomic.so.1.stub"},
    {"greet-needs-runtime", "-DTHREADS -lpthread"},
    {"greet-executable-stack", "-Wl,-z,execstack"},
    {"greet-new-glibc", "-DNEW_GLIBC -nodefaultlibs libc.so.6.stub"},
    {"greet-new-libstdcxx", "-DNEW_LIBSTDCXX -lc libstdc++.so.6.stub"},
    {"greet-avx", "-mavx"},
    {"greet-avx-guarded", "-mavx -DASK_PROCESSOR"},
    {"greet-level-3", "-Wl,-z,x86-64-v3"},
    {"greet-sse3", "-msse3 -DASK_PROCESSOR"},
    {"greet-small-files", "-DREAD_FOLDER -U_FILE_OFFSET_BITS -U_TIME_BITS"},
    {"greet-large-files", "-DREAD_FOLDER -D_FILE_OFFSET_BITS=64"},
    {"game", ""},
    {"game-no-runpath", ""},
    {"game-bad-runpath", "-Wl,-rpath,/opt/sdl/lib:lib:$ORIGIN/../lib"},
    {"game-dlopen", "-DOLD_DLOPEN -nodefaultlibs libc.so.6.stub"},
    {"game-dlopen-late",
     "-DOLD_DLOPEN -nodefaultlibs -Wl,--no-as-needed libc.so.6.stub -l:libdl.so.2"},
    {"game-dlopen-named", "-DOLD_DLOPEN -Wl,--no-as-needed -l:libdl.so.2"},
    {"game-windows-8", "-DWINDOWS_8 -Wl,--subsystem,console:6.2"},
    {"game-unprotected", "-Wl,--disable-dynamicbase,--disable-nxcompat"}};

class FixtureCompiler {
 public:
  explicit FixtureCompiler(const Target& target)
      : target_(target), toolchain_(toolchain_for(target, "2.17")) {
    toolchain_.install();
  }

  /// Compiles it on first use.
  fs::path get_fixture_path(const std::string& name) const {
    // MinGW adds .exe to a name with no extension.
    fs::path file = directory_.path() / (name + ".bin");
    if (fs::exists(file)) {
      return file;
    }
    Command command{{toolchain_.get_program_path("gcc"), "-O1", "-o", file}, directory_.path()};
    command.arguments.push_back(toolchain_.sysroot
                                    ? "--sysroot=" + toolchain_.sysroot->path().string()
                                    : "-L" + toolchain_.get_shared_runtime_directory().string());
    command.arguments.append_range(
        name.ends_with(".stub") ? get_stub_arguments(fs::path(name).stem()) : get_arguments(name));
    output_of(command);
    return file;
  }

 private:
  static fs::path get_source_path(const char* name) { return fs::path(FIXTURES) / name; }

  static Strings get_stub_arguments(const std::string& soname) {
    return {get_source_path("system_stub.c"),
            "-shared",
            "-nostdlib",
            "-fno-builtin",
            "-Wl,-soname," + soname,
            "-Wl,--version-script=" + get_source_path("system_stub.map").string()};
  }

  Strings get_base_arguments(const std::string& name) const {
    if (name.starts_with("greet")) {
      return {get_source_path("greet.c"), "-shared", "-fPIC",
              target_.is_linux() ? "-Wl,-soname,libgreet.so.1" : get_source_path("greet.def")};
    }
    Strings arguments{get_source_path("game.c"), get_fixture_path("greet")};
    if (target_.is_linux()) {
      // Without the start files they need nothing of glibc above 2.17.
      arguments.append_range(Strings{"-nostartfiles", "-Wl,-e,main"});
      if (name != "game-no-runpath") {
        arguments.emplace_back("-Wl,-rpath,$ORIGIN/lib");
      }
    }
    return arguments;
  }

  Strings get_arguments(const std::string& name) const {
    Strings arguments = get_base_arguments(name);
    if (!name.ends_with("unstripped")) {
      arguments.emplace_back("-s");
    }
    for (const std::string& option : split(fault_options.at(name), " ")) {
      arguments.push_back(option.ends_with(".stub") ? get_fixture_path(option).string() : option);
    }
    return arguments;
  }

  Target target_;
  Toolchain toolchain_;
  ScratchFolder directory_;
};

}  // namespace

std::string fixture(std::string_view target, std::string_view name) {
  static std::map<std::string, FixtureCompiler> compilers;
  const auto& compiler =
      compilers.try_emplace(std::string(target), target_named(target)).first->second;
  return read_file(compiler.get_fixture_path(std::string(name)));
}

}  // namespace ship
