# Gives a Windows program the types of resource that it lacks. Only its compiled objects show which
# those are, so Ship runs the link command. No policy or variable of the project affects this.
function(ship_add_resources program)
  foreach(language IN ITEMS C CXX)
    get_property(launcher TARGET "${program}" PROPERTY ${language}_LINKER_LAUNCHER)
    set_property(TARGET "${program}" PROPERTY ${language}_LINKER_LAUNCHER
                 $CACHE{SHIP_HOOK} link -- ${launcher})
  endforeach()
  foreach(file IN ITEMS icon.o manifest.o version.rc)
    set_property(TARGET "${program}" APPEND PROPERTY LINK_DEPENDS
                 "${CMAKE_BINARY_DIR}/ship/resources/${file}")
  endforeach()
endfunction()
