
#include <algorithm>
#include <cctype>
#include <format>
#include <set>

#include "audit/checks.hpp"

namespace ship {
namespace {

constexpr std::string_view glibc_prefix = "GLIBC_";
constexpr std::string_view libc = "libc.so.6";

/// "GLIBCXX_3.4.19" is version 3.4.19 of the family GLIBCXX.
struct SymbolVersion {
  std::string family;
  std::string number;  ///< Empty for a name that the policy does not know.

  SymbolVersion(const std::string& name, const Policy& policy)
      : family(name.substr(0, name.find('_'))) {
    const std::string rest = name.substr(std::min(name.size(), family.size() + 1));
    if (const auto named = policy.named_versions.find(name); named != policy.named_versions.end()) {
      number = named->second;
    } else if (std::isdigit(static_cast<unsigned char>(rest[0])) != 0) {
      number = rest;
    }
  }
};

Strings imports_of_version(const Binary& binary, const NeededVersion& needed) {
  Strings names;
  for (const Import& import : binary.imports) {
    if (import.version == needed.version && import.library == needed.library) {
      names.push_back(import.name + "@" + import.version);
    }
  }
  return names.empty() ? Strings{needed.version} : names;
}

/// The imports that old glibc keeps in a library of their own. Those with the merged glibc's
/// version are left to the check of versions: naming the library would not help them.
std::vector<Import> imports_kept_in(const Patterns& symbols, const Binary& binary,
                                    const Policy& policy) {
  std::vector<Import> imports;
  for (const Import& import : binary.imports) {
    if (!import.weak && import.version.starts_with(glibc_prefix) &&
        version_above(policy.merged_in_glibc, import.version.substr(glibc_prefix.size())) &&
        symbols.match(import.name) && !policy.always_in_libc.match(import.name)) {
      imports.push_back(import);
    }
  }
  return imports;
}

/// Old glibc stops looking for a symbol at the library that it was linked against.
bool loads_libc_first(const Subject& subject, const Item& program, const Item& user,
                      const std::string& library) {
  const auto order = subject.load_order(program);
  const bool loads_user = &program == &user || std::ranges::contains(order, &user, &Need::bundled);
  return loads_user && std::ranges::find(order, libc, &Need::name) <
                           std::ranges::find(order, library, &Need::name);
}

}  // namespace

Verdict check_windows_floor(const Subject& subject) {
  const Policy& policy = subject.policy;
  Verdict verdict{
      std::format("{}, by a partial list ({})", policy.windows_name, policy.newer_imports_source)};
  for (const Item* user : subject.binaries) {
    const Binary& binary = *user->binary;
    if (binary.is_program && version_above(binary.windows_version, policy.windows_version)) {
      verdict.add(
          user->path,
          std::format("its subsystem version is {}, which {} refuses", binary.windows_version,
                      policy.windows_name),
          std::format("link it with a subsystem version of at most {}", policy.windows_version));
    }
    std::set<std::string> from_system;
    for (const std::string& name : binary.needed) {
      if (policy.is_system_library(name) && subject.find_library(*user, name).bundled == nullptr) {
        from_system.insert(name);
      }
    }
    for (const auto& [windows, newer] : policy.newer_imports) {
      Strings names;
      std::ranges::copy_if(from_system, std::back_inserter(names),
                           [&](const auto& name) { return newer.match(lower_case(name)); });
      for (const Import& import : binary.imports) {
        if (from_system.contains(import.library) && newer.match(import.name)) {
          names.push_back(import.name);
        }
      }
      if (!names.empty()) {
        verdict.add(user->path, std::format("it imports {}, new in {}", first_few(names), windows),
                    std::format("look it up with GetProcAddress, and do without it on {}",
                                policy.windows_name));
      }
    }
  }
  return verdict;
}

Verdict check_symbol_versions(const Subject& subject) {
  Verdict verdict{std::format("glibc {}", subject.glibc_floor())};
  Policy::Table floors = subject.policy.version_floors;
  floors["GLIBC"] = subject.glibc_floor();
  for (const Item* user : subject.binaries) {
    std::map<std::string, Strings> too_new;
    for (const NeededVersion& needed : user->binary->needed_versions) {
      const SymbolVersion version(needed.version, subject.policy);
      const auto floor = floors.find(version.family);
      if (floor != floors.end() &&
          (version.number.empty() || version_above(version.number, floor->second))) {
        too_new[version.family].append_range(imports_of_version(*user->binary, needed));
      }
    }
    for (const auto& [family, names] : too_new) {
      verdict.add(user->path,
                  std::format("it needs {}, above the floor of {}_{}", first_few(names), family,
                              floors[family]),
                  family == "GLIBC"
                      ? "link it against the floor's glibc, or raise `glibc` in ship.toml"
                      : "link it with -static-libstdc++ -static-libgcc");
    }
  }
  return verdict;
}

Verdict check_split_libraries(const Subject& subject) {
  const Policy& policy = subject.policy;
  if (!version_above(policy.merged_in_glibc, subject.glibc_floor())) {
    return {std::format("glibc {} has them in libc", subject.glibc_floor())};
  }
  Verdict verdict;
  for (const Item* user : subject.binaries) {
    for (const auto& [library, symbols] : policy.split_libraries) {
      const auto imports = imports_kept_in(symbols, *user->binary, policy);
      if (imports.empty()) {
        continue;
      }
      const std::string remedy =
          std::format("link it with -Wl,--no-as-needed -l:{}, ahead of libc", library);
      if (!std::ranges::contains(user->binary->needed, library)) {
        Strings names;
        std::ranges::transform(imports, std::back_inserter(names), &Import::name);
        verdict.add(user->path,
                    std::format("it uses {} but does not name {}, where glibc before {} has that",
                                first_few(names), library, policy.merged_in_glibc),
                    remedy);
      } else if (std::ranges::contains(imports, libc, &Import::library)) {
        for (const Item* program : subject.programs) {
          if (loads_libc_first(subject, *program, *user, library)) {
            verdict.add(program->path,
                        std::format("it loads {} after libc, too late for {} in {}", library,
                                    imports[0].name, user->path),
                        remedy);
          }
        }
      }
    }
  }
  return verdict;
}

Verdict check_large_files(const Subject& subject) {
  Verdict verdict;
  for (const Item* user : subject.binaries) {
    Strings names;
    for (const Import& import : user->binary->imports) {
      if (import.version.starts_with(glibc_prefix) &&
          subject.policy.small_file_functions.match(import.name)) {
        names.push_back(import.name);
      }
    }
    if (!names.empty()) {
      verdict.add(user->path,
                  std::format("it uses {}, which fails on a 64-bit inode number", first_few(names)),
                  "compile it with -D_FILE_OFFSET_BITS=64");
    }
  }
  return verdict;
}

}  // namespace ship
