# Cuts the fonts of a Debian package down to some characters: a tenth of the size.
cmake_minimum_required(VERSION 4.4)
project(font_subset LANGUAGES NONE)

foreach(font IN LISTS FONTS)
  add_custom_target(subset-${font} ALL VERBATIM
    COMMAND hb-subset "--unicodes=${UNICODES}" --no-hinting "--output-file=${font}"
            "${SOURCE}/usr/${FOLDER}/${font}")
  install(FILES "${PROJECT_BINARY_DIR}/${font}" DESTINATION "${FOLDER}")
endforeach()
