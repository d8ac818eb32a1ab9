find_file(CLIFFHOP_FONT DejaVuSans-Bold.ttf
  PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
  PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF
  DOC "DejaVu Sans Bold, which becomes the game's font.ttf")
if(NOT CLIFFHOP_FONT)
  message(FATAL_ERROR "DejaVuSans-Bold.ttf was not found. Install it (Debian: fonts-dejavu-core), "
                      "or name it with -DCLIFFHOP_FONT=FILE.")
endif()
set(data "${PROJECT_SOURCE_DIR}/data")

cliffhop_library(assets assets.cpp)
target_link_libraries(cliffhop_assets PUBLIC cliffhop_base)

if(CLIFFHOP_EMBED_DATA)
  target_sources(cliffhop_assets PRIVATE embedded.cpp)
  ship_embed(cliffhop_assets NAME embedded_data DIRECTORY "${data}"
             FILES font.ttf "${CLIFFHOP_FONT}")
  return()
endif()

target_sources(cliffhop_assets PRIVATE folder.cpp)
cmake_path(ABSOLUTE_PATH CLIFFHOP_DATA_DIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
           OUTPUT_VARIABLE installed)
file(RELATIVE_PATH installed "${CMAKE_INSTALL_FULL_BINDIR}" "${installed}")
set_source_files_properties(folder.cpp PROPERTIES
  COMPILE_DEFINITIONS "INSTALLED_DATA=\"${installed}\"")

# The build tree gets a data folder beside the program, with an index of names and sizes.
set(staged "${PROJECT_BINARY_DIR}/data")
file(GLOB_RECURSE names ${watched} RELATIVE "${data}" "${data}/*")
list(FILTER names EXCLUDE REGEX "(^|/)\\.|~$")
list(TRANSFORM names PREPEND "${data}/" OUTPUT_VARIABLE sources)
list(APPEND names font.ttf)
list(APPEND sources "${CLIFFHOP_FONT}")
set(copies "")
foreach(name source IN ZIP_LISTS names sources)
  add_custom_command(OUTPUT "${staged}/${name}" DEPENDS "${source}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${staged}/${name}" VERBATIM)
  list(APPEND copies "${staged}/${name}")
  cmake_path(GET name PARENT_PATH folder)
  install(FILES "${staged}/${name}" DESTINATION "${CLIFFHOP_DATA_DIR}/${folder}")
endforeach()
add_custom_command(OUTPUT "${staged}/index.txt" DEPENDS ${copies} WriteIndex.cmake
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${staged}" "-DNAMES=${names}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/WriteIndex.cmake" VERBATIM)
install(FILES "${staged}/index.txt" DESTINATION "${CLIFFHOP_DATA_DIR}")
add_custom_target(cliffhop_data DEPENDS "${staged}/index.txt")
add_dependencies(cliffhop_assets cliffhop_data)
