# Only its depackers call these.
foreach(name IN ITEMS popen fnmatch umask wait mkstemp pipe fork execvp dup2)
  ship_do_without(${name} ${name}_f)
endforeach()
ship_do_without(w_all w_write_strings w_extra w_wundef w_no_unknown_warning w_no_unused_parameter
                w_no_sign_compare)

# Without the rare formats it is libxmp-lite, under the name that SDL2_mixer looks for.
function(ship_finish)
  if(NOT WITH_RARE)
    set_target_properties(xmp_static PROPERTIES SOURCES "${LIBXMP_SRC_LIST_LITE}")
    target_compile_definitions(xmp_static PRIVATE LIBXMP_CORE_PLAYER)
  endif()
  if(NOT WITH_RARE AND NOT WITH_IT)
    target_compile_definitions(xmp_static PRIVATE LIBXMP_CORE_DISABLE_IT)
  endif()
  ship_skip_unused_intrinsics(xmp_static)
endfunction()
