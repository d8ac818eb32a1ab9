# SDL2_image, SDL2_mixer, SDL2_ttf and SDL2_net build either a shared or a static library. This adds
# the static one to a shared build, under the names that their package files look for.
function(ship_finish)
  set(name ${PROJECT_NAME})
  add_library(${name}-static STATIC)
  ship_static_twin(${name}-static ${name})
  ship_skip_unused_intrinsics(${name})
  ship_compile_for_speed(src/IMG_stb.c src/codecs/music_ogg_stb.c src/codecs/music_drflac.c)
  if(SDL2IMAGE_TIF) # FindTIFF does not know what a static libtiff needs.
    target_link_libraries(${name} PRIVATE z m)
  endif()
  get_target_property(libraries ${name} LINK_LIBRARIES)
  target_link_libraries(${name}-static INTERFACE ${libraries} "$<INSTALL_INTERFACE:SDL2::SDL2>")
  target_include_directories(${name}-static INTERFACE "$<INSTALL_INTERFACE:include/SDL2>")
  set_target_properties(${name}-static PROPERTIES OUTPUT_NAME ${name})

  # Where the shared library is left out, its name means the static one, as with SDL2 itself.
  file(WRITE "${PROJECT_BINARY_DIR}/${name}-static-targets-alias.cmake" "
  if(NOT TARGET ${name}::${name})
    add_library(${name}::${name} ALIAS ${name}::${name}-static)
  endif()
")

  # SDL2_image's package file asks for libpng and libjpeg even when stb_image stands in for them.
  set(config "${PROJECT_BINARY_DIR}/${name}Config.cmake")
  file(READ "${config}" text)
  string(REGEX REPLACE "find_dependency\\((PNG|JPEG)\\)" "" text "${text}")
  file(WRITE "${config}" "${text}")

  install(TARGETS ${name}-static EXPORT ${name}-static-targets)
  install(EXPORT ${name}-static-targets NAMESPACE ${name}:: DESTINATION lib/cmake/${name})
  file(GLOB modules cmake/Find*.cmake cmake/PkgConfigHelper.cmake)
  install(FILES "${PROJECT_BINARY_DIR}/${name}-static-targets-alias.cmake" ${modules}
          DESTINATION lib/cmake/${name})
endfunction()
