find_package(zydis REQUIRED)

ship_library(audit
  SOURCES audit.cpp check_code.cpp check_files.cpp check_floors.cpp check_libraries.cpp
          contents.cpp policy.cpp subject.cpp
  USES ship_archive ship_binary ship_manifest Zydis::Zydis)
