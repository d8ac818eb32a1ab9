find_package(ZLIB REQUIRED)
# Static, since its version decides the bytes of an archive, and it cannot be asked for that.
find_library(STATIC_DEFLATE libdeflate.a REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

# Static where possible: the shared libarchive loads libxml2 and 30 MB of ICU for a format that Ship
# does not read. Of its dependencies, the linker keeps only those that the formats in use need.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libarchive REQUIRED libarchive)
find_library(ARCHIVE_LIBRARY NAMES libarchive.a archive REQUIRED)
set(archive_libraries "${ARCHIVE_LIBRARY}")
if(ARCHIVE_LIBRARY MATCHES "\\.a$")
  list(FILTER libarchive_STATIC_LIBRARIES EXCLUDE REGEX "^(archive|xml2|icu.*)$")
  foreach(name IN LISTS libarchive_STATIC_LIBRARIES)
    find_library(ARCHIVE_DEPENDENCY_${name} ${name})
    if(ARCHIVE_DEPENDENCY_${name})
      list(APPEND archive_libraries "${ARCHIVE_DEPENDENCY_${name}}")
    endif()
  endforeach()
  list(APPEND archive_libraries -Wl,--gc-sections)
endif()
add_library(LibArchive::LibArchive INTERFACE IMPORTED GLOBAL)
target_link_libraries(LibArchive::LibArchive INTERFACE ${archive_libraries})
target_include_directories(LibArchive::LibArchive INTERFACE ${libarchive_INCLUDE_DIRS})

ship_library(archive
  SOURCES deflater.cpp entries.cpp piece.cpp unpack.cpp utf8_locale.cpp write.cpp
          write_tarball.cpp write_zip.cpp
  USES LibArchive::LibArchive ZLIB::ZLIB ${STATIC_DEFLATE} ${ZIP_LIBRARY})
