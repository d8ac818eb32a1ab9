# Its package file names the targets ZLIB::ZLIB and CMath::CMath without defining them.
function(ship_finish)
  set_target_properties(tiff PROPERTIES INTERFACE_LINK_LIBRARIES "z;m")
endfunction()
