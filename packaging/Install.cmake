# Installing Ship itself, and its own .deb and .tar.gz.
install(TARGETS ship RUNTIME DESTINATION bin)
# A compiler in a private prefix may add that prefix to each program's RPATH.
install(CODE [[file(RPATH_REMOVE FILE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/ship")]])

# Two things in share/ are links into the top cmake folder.
install(DIRECTORY share/ DESTINATION share/ship PATTERN toolchains EXCLUDE PATTERN ShipEmbed.cmake EXCLUDE)
install(DIRECTORY ../cmake/toolchains DESTINATION share/ship)
install(FILES ../cmake/ShipEmbed.cmake DESTINATION share/ship/cmake)

install(FILES ../LICENSE DESTINATION share/doc/ship RENAME copyright)
install(DIRECTORY ../docs/ DESTINATION share/doc/ship FILES_MATCHING PATTERN *.md)
install(FILES ../examples/hello/CMakeLists.txt ../examples/hello/hello.cpp
        DESTINATION share/doc/ship/examples/hello)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Ship contributors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS git)
# Debian 12 and 13 have no such package, so CMake may come from elsewhere; Ship checks its version.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 4.4)")

set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/MakePortable.cmake")
set(CPACK_SHIP_CMAKE "${CMAKE_COMMAND}")
set(CPACK_SHIP_BINARY_DIR "${PROJECT_BINARY_DIR}")
set(CPACK_SHIP_GCC_VERSION "${CMAKE_CXX_COMPILER_VERSION}")
# One file of each static or header-only library, to find its notice by.
set(CPACK_SHIP_COMPILED_IN_FILES "${STATIC_DEFLATE}" "${ARCHIVE_LIBRARY}" "${CLI11_DIR}"
    "${nlohmann_json_DIR}" "${tomlplusplus_DIR}")
include(CPack)
