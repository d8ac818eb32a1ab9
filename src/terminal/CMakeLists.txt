cliffhop_library(terminal canvas.cpp frame.cpp glyphs.cpp key_decoder.cpp keyboard.cpp
                 menu_panel.cpp panel.cpp play.cpp world_view.cpp)
target_link_libraries(cliffhop_terminal PUBLIC cliffhop_app PRIVATE cliffhop_sdl)

if(WIN32)
  target_sources(cliffhop_terminal PRIVATE device_windows.cpp)
  # Kept from the rest, into which windows.h would spill its macros.
  set_source_files_properties(device_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  set(CURSES_NEED_WIDE ON)
  find_package(Curses REQUIRED)
  target_sources(cliffhop_terminal PRIVATE device_linux.cpp link.cpp painter.cpp signals.cpp)
  target_compile_definitions(cliffhop_terminal PRIVATE NCURSES_NOMACROS NCURSES_WIDECHAR=1)
  target_include_directories(cliffhop_terminal SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
  target_link_libraries(cliffhop_terminal PRIVATE ${CURSES_LIBRARIES})
endif()
