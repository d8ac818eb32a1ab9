# The CMAKE_PROJECT_INCLUDE of the baseline's game: CPack as its manual sets it up.
include_guard(GLOBAL)

# SDL2_image's package file asks for these even when stb_image stands in for them.
add_library(PNG::PNG INTERFACE IMPORTED)
add_library(JPEG::JPEG INTERFACE IMPORTED)

function(stock_package)
  if(WIN32)
    file(GLOB libraries "${SHIP_PREFIX}/bin/*.dll")
    install(PROGRAMS ${libraries} DESTINATION .)
    set(CPACK_GENERATOR ZIP)
  else()
    install(DIRECTORY "${SHIP_PREFIX}/lib/" DESTINATION lib FILES_MATCHING PATTERN "*.so.*")
    set(CPACK_GENERATOR TGZ)
  endif()
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endfunction()
cmake_language(DEFER CALL stock_package)
