#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <format>

#include "bundle/source_notices.hpp"
#include "bundle/vendored.hpp"

namespace ship {
namespace {

class SourceFixture {
 public:
  void write_files(const Table& files) const {
    for (const auto& [name, text] : files) {
      write_file(root / name, text);
    }
  }

  Strings list_license_files() const {
    Strings names;
    for (const fs::path& file : find_project_license_files(root)) {
      names.push_back(file.lexically_relative(root));
    }
    return names;
  }

  /// Each component's name and texts, had the build read `names`.
  Table find_notices(const Strings& names, const std::string& game_terms = "") {
    std::set<fs::path> files;
    for (const auto& name : names) {
      files.insert(root / name);
    }
    components = find_vendored_components({root, root, root / "build"}, files, game_terms);
    Table notices;
    for (const LicensedComponent& entry : components) {
      notices[entry.component.name] = join_license_texts(entry.texts);
    }
    return notices;
  }

  ScratchFolder temporary_directory;
  fs::path root = temporary_directory.path() / "vendor/game";
  std::vector<LicensedComponent> components;
};

std::string format_notice(std::string_view holder) {
  return std::format("/* Copyright (c) 2020 {}\n * Permission is hereby granted. */\n", holder);
}

}  // namespace

TEST_CASE_METHOD(SourceFixture, "licence files are found under their usual names") {
  const std::string name =
      GENERATE("LICENSE", "Licence.md", "license.txt", "COPYING", "COPYING.LESSER", "COPYING.Music",
               "COPYRIGHT", "UNLICENSE", "NOTICE", "MIT-LICENSE", "LICENSE-APACHE-2.0", "EULA.rtf",
               "LICENSES/GPL-3.0-or-later.txt", "licenses/MIT", "doc/COPYING", "Docs/License.txt");
  write_files({{name, "Terms\n"}, {"README.md", "Text\n"}, {"doc/manual.txt", "Text\n"}});
  CHECK(list_license_files() == Strings{name});
}

TEST_CASE_METHOD(SourceFixture, "sources, scripts, keys and binaries are not licence files") {
  for (const char* name :
       {"license_check.c", "LICENSE.cpp", "License.h", "licence.py", "LICENSE.cmake", "license.key",
        "license_key.txt", "license.json", "LICENSE~", "LICENSE.bak", "licenses/secret.cpp",
        "licenses/hosts.txt", "licensed_users.txt"}) {
    write_files({{name, "secret\n"}});
  }
  write_files({{"license", "#!/bin/sh\n"},
               {"COPYING", std::string("\177ELF\0", 5)},
               {"COPYRIGHT", "\n"},
               {"NOTICE", "#include <stdio.h>\n"}});
  CHECK(list_license_files().empty());
}

TEST_CASE_METHOD(SourceFixture, "doc/ is searched only if the root states no terms") {
  write_files({{"NOTICE", "Credit\n"}, {"docs/licences.md", "Text\n"}});
  CHECK(list_license_files() == Strings{"NOTICE", "docs/licences.md"});
  write_files({{"LICENSE", "Terms\n"}});
  CHECK(list_license_files() == Strings{"LICENSE", "NOTICE"});
}

TEST_CASE_METHOD(SourceFixture, "a UTF-16 licence file is converted") {
  write_files({{"LICENSE.txt", std::string("\xff\xfe\xa9\0 \0A\0", 8)}});
  CHECK(read_license_texts(find_license_files(root)) == Strings{"© A"});
}

TEST_CASE("notices are taken from comments, and code is not") {
  const std::string notice = format_notice("Ann Lee");
  CHECK(extract_notices("/* Usage */\nconst char* a = \"/* MIT License\";\n" + notice + "int b;") ==
        Strings{notice});
  CHECK(
      extract_notices("// Copyright 2020 Ann\n\n// Permission is hereby\n// granted.\nint a;\n") ==
      Strings{"// Copyright 2020 Ann\n// Permission is hereby\n// granted.\n"});
  CHECK(extract_notices("// (C) Copyright Ann\r\nint a; // note\r\n") ==
        Strings{"// (C) Copyright Ann\n"});
  CHECK(extract_notices("<a><copyright>Permission to use</copyright></a>") ==
        Strings{"Permission to use\n"});
  CHECK(extract_notices("int a; /* unterminated").empty());
  CHECK(find_copyright_holder("Copyright © 2001-2004 by Ann Lee <a@example.invalid>") == "ann lee");
  CHECK(find_spdx_tag("/* SPDX-License-Identifier: MIT OR Zlib */") == "MIT OR Zlib");
}

TEST_CASE_METHOD(SourceFixture, "a directory with a licence file is a component") {
  write_files({{"engine/LICENSE", "Engine terms"},
               {"engine/extern/zip/COPYING", "Zip terms"},
               {"engine/extern/zip/src/zip.c", ""},
               {"libs/gui/LICENSE", "Copyright 2020 Bo Ek"},
               {"libs/gui/gui.c", format_notice("Bo Ek")},
               {"libs/gui/font.h", format_notice("Ann Lee")},
               {"third_party/unused/LICENSE", "Unused terms"},
               {"src/LICENSE", "Game terms"},
               {"src/main.c", ""}});
  CHECK(find_notices(
            {"engine/extern/zip/src/zip.c", "libs/gui/gui.c", "libs/gui/font.h", "src/main.c"},
            "Game terms") == Table{{"engine", "Engine terms"},
                                   {"gui", "Copyright 2020 Bo Ek\n\n" + format_notice("Ann Lee")},
                                   {"zip", "Zip terms"}});
  for (const LicensedComponent& entry : components) {
    CHECK(entry.component.license.empty());
  }
}

TEST_CASE_METHOD(SourceFixture, "a library with no directory of its own is a component") {
  const Table files{{"3rdparty/dice.h", format_notice("Ann Lee")},
                    {"3rdparty/dice.c", format_notice("Ann Lee")},
                    {"vendor/include/glad/glad.h", "// SPDX-License-Identifier: MIT\n"},
                    {"vendor/lib/libsound.a", "!<arch>\n"},
                    {"physics/world.c", ""},
                    {"src/image.h", "int a;\n" + format_notice("Bo Ek")},
                    {"src/level.c", format_notice("Cy Dee")}};
  write_files(files);
  write_files({{"vendor/LICENSE-sound.txt", "Sound terms"},
               {".gitmodules", "[submodule \"p\"]\n\tpath = physics\n"}});
  Strings names;
  for (const auto& [name, text] : files) {
    names.push_back(name);
  }
  CHECK(find_notices(names, "Copyright 2024 Cy Dee") ==
        Table{{"dice", format_notice("Ann Lee")},
              {"glad", "// SPDX-License-Identifier: MIT\n"},
              {"image", format_notice("Bo Ek")},
              {"physics", ""},
              {"sound", "Sound terms"}});
  CHECK(components.at(0).component.license.empty());
  CHECK(components.at(1).component.license == "MIT");
}

TEST_CASE_METHOD(SourceFixture, "the game's own file headers make no component") {
  write_files({{"main.c", format_notice("Ann Lee")},
               {"level.c", format_notice("Ann Lee")},
               {"menu.c", "// Copyright 2020 Bo Ek\n// SPDX-License-Identifier: GPL-2.0-only\n"}});
  CHECK(find_notices({"main.c", "level.c", "menu.c"}, "GNU General Public License").empty());
}

}  // namespace ship
