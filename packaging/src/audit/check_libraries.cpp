
#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "audit/checks.hpp"

namespace ship {
namespace {

/// The symbols that some binaries export between them.
class Exported {
 public:
  void add(const Item* item) {
    if (item != nullptr && item->binary) {
      for (const Export& symbol : item->binary->exports) {
        versions_.emplace(symbol.name, symbol.version);
      }
    }
  }

  bool has(const Import& import) const {
    const auto [first, last] = versions_.equal_range(import.name);
    return std::any_of(first, last, [&](const auto& found) {
      return import.version.empty() || found.second.empty() || found.second == import.version;
    });
  }

  /// True for "SDL_Foo" if any export starts with "SDL_".
  bool has_family_of(std::string_view name) const {
    const auto family = name.substr(0, name.find('_') + 1);
    const auto next = versions_.lower_bound(family);
    return family.size() > 1 && next != versions_.end() && next->first.starts_with(family);
  }

 private:
  std::multimap<std::string_view, std::string_view> versions_;
};

using SymbolsByLibrary = std::map<std::string, Strings>;

bool is_usable(const Need& need, const Item& user) {
  return need.bundled != nullptr && need.bundled->binary &&
         need.bundled->binary->target == user.binary->target;
}

SymbolsByLibrary lacking_in_dlls(const Subject& subject, const Item& user) {
  SymbolsByLibrary lacking;
  for (const std::string& name : std::set(user.binary->needed.begin(), user.binary->needed.end())) {
    const Need need = subject.find_library(user, name);
    if (!is_usable(need, user)) {
      continue;
    }
    Exported exported;
    exported.add(need.bundled);
    for (const Import& import : user.binary->imports) {
      if (import.library == name && !import.weak && !exported.has(import)) {
        lacking[name].push_back(import.name);
      }
    }
  }
  return lacking;
}

// ELF does not say which library an import with no version comes from. If every library that we
// cannot see gives its symbols versions, as glibc does, it must be a bundled one. Otherwise only
// its name can tell.
SymbolsByLibrary lacking_in_shared_objects(const Subject& subject, const Item& user,
                                           const Exported& everything) {
  Exported loaded;
  std::set<std::string> bundled;
  bool unseen_library_may_have_it = false;
  for (const Need& need : subject.load_order(user)) {
    if (is_usable(need, user) && !subject.policy.never_bundled.match(need.name)) {
      loaded.add(need.bundled);
      bundled.insert(need.name);
    } else {
      unseen_library_may_have_it |= !subject.policy.versioned_libraries.match(need.name);
    }
  }
  // A library may also take symbols from whatever loads it.
  const Exported& available = user.binary->is_library ? everything : loaded;
  SymbolsByLibrary lacking;
  for (const Import& import : user.binary->imports) {
    if (import.weak || available.has(import)) {
      continue;
    }
    if (bundled.contains(import.library)) {
      lacking[import.library].push_back(import.name + "@" + import.version);
    } else if (import.library.empty() &&
               (!unseen_library_may_have_it || loaded.has_family_of(import.name))) {
      lacking["any bundled library"].push_back(import.name);
    }
  }
  return lacking;
}

/// The loader does not search for a library that the program has already named.
bool loaded_by_a_program(const Subject& subject, const std::string& name) {
  return std::ranges::any_of(subject.programs, [&](const Item* program) {
    return std::ranges::contains(program->binary->needed, name) &&
           subject.find_library(*program, name).on_search_path;
  });
}

std::string runpath_fault(const Item& item, const std::string& entry) {
  if (const auto folder = folder_from_origin(item, entry)) {
    return top_of(*folder) == ".." ? "leads out of the archive" : "";
  }
  return entry.starts_with('/') ? "is absolute" : "is relative to the working folder";
}

}  // namespace

Verdict check_libraries_present(const Subject& subject) {
  Verdict verdict{std::format("binaries read: {}", subject.binaries.size())};
  const bool on_linux = subject.target->is_linux();
  for (const Item* user : subject.binaries) {
    const std::string& loader = user->binary->interpreter;
    if (user->binary->is_program && !loader.empty() && loader != subject.policy.interpreter) {
      verdict.add(user->path, std::format("it needs the loader {}, which players lack", loader),
                  std::format("link it with --dynamic-linker={}", subject.policy.interpreter));
    }
    for (const std::string& name : user->binary->needed) {
      if (subject.policy.is_system_library(name)) {
        continue;
      }
      const Need need = subject.find_library(*user, name);
      if (need.bundled == nullptr) {
        verdict.add(
            user->path,
            std::format("it needs {}, which is neither bundled nor part of the system", name),
            std::format("put {} {}, or link it statically", name,
                        on_linux ? "in lib/" : "beside the program"));
      } else if (!need.bundled->binary) {
        verdict.add(
            user->path,
            std::format("it needs {}, and {} is not a whole library", name, need.bundled->path),
            "bundle the library itself");
      } else if (!on_linux && !need.on_search_path) {
        verdict.add(user->path,
                    std::format("it needs {}, and Windows does not look for it at {}", name,
                                need.bundled->path),
                    "move it beside the program");
      }
    }
  }
  return verdict;
}

Verdict check_architecture(const Subject& subject) {
  Verdict verdict;
  if (subject.programs.empty()) {
    verdict.add(".", "there is no program for linux-x86, linux-x64, win32 or win64",
                "check that the game's program is installed into the archive");
  }
  if (!subject.target) {
    return verdict;
  }
  const std::string_view target = subject.target->name;
  if (subject.manifest && subject.manifest->target != target) {
    verdict.add(
        subject.manifest->program,
        std::format("it is for {}, but the manifest says {}", target, subject.manifest->target),
        "build it with that target's toolchain");
  }
  for (const auto& [path, item] : subject.contents.items) {
    const auto& binary = item.binary;
    if (binary && (binary->is_library || binary->is_program) && binary->target != subject.target) {
      verdict.add(path,
                  std::format("it is for {}, not {}",
                              binary->target ? binary->target->name : "another processor", target),
                  std::format("replace it with a build for {}, or leave it out", target));
    }
  }
  return verdict;
}

Verdict check_symbols_present(const Subject& subject) {
  Verdict verdict;
  Exported everything;
  for (const Item* item : subject.binaries) {
    everything.add(item);
  }
  for (const Item* user : subject.binaries) {
    for (const auto& [library, symbols] :
         subject.target->is_linux() ? lacking_in_shared_objects(subject, *user, everything)
                                    : lacking_in_dlls(subject, *user)) {
      verdict.add(user->path,
                  std::format("it imports {}, not found in {}", first_few(symbols), library),
                  "bundle the same version of the library that it was linked against");
    }
  }
  return verdict;
}

Verdict check_system_libraries_left_out(const Subject& subject) {
  Verdict verdict;
  for (const Item* item : subject.binaries) {
    const Patterns& forbidden = subject.policy.never_bundled;
    if (forbidden.match(item->name()) || forbidden.match(item->binary->soname)) {
      verdict.add(item->path, "it hides the system's copy, which drivers and plug-ins need",
                  "leave it out; link libstdc++, libgcc and FreeType statically");
    }
  }
  return verdict;
}

Verdict check_runpaths(const Subject& subject) {
  Verdict verdict;
  if (!subject.target->is_linux()) {
    return verdict;
  }
  const std::string remedy = "use $ORIGIN/lib in a program and $ORIGIN in a library, and no more";
  for (const Item* user : subject.binaries) {
    for (const std::string& entry : runpath_entries(*user->binary)) {
      if (const std::string fault = runpath_fault(*user, entry); !fault.empty()) {
        verdict.add(user->path, std::format("its RUNPATH entry \"{}\" {}", entry, fault), remedy);
      }
    }
    for (const std::string& name : user->binary->needed) {
      const Need need = subject.find_library(*user, name);
      if (need.bundled != nullptr && !need.on_search_path &&
          !subject.policy.is_system_library(name) &&
          !(user->binary->is_library && loaded_by_a_program(subject, name))) {
        verdict.add(user->path,
                    std::format("it has no RUNPATH that leads to {}", need.bundled->path), remedy);
      }
    }
  }
  return verdict;
}

}  // namespace ship
