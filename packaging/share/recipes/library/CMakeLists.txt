# A static library from a list of files, for sources with no CMake build that suits.
cmake_minimum_required(VERSION 4.4)
project(${NAME} LANGUAGES C)
if(SOURCES MATCHES "\\.(cc|cpp|cxx)(;|$)")
  enable_language(CXX)
endif()

list(TRANSFORM SOURCES PREPEND "${SOURCE}/")
list(TRANSFORM HEADERS PREPEND "${SOURCE}/")
if(NOT SOURCES)
  # A header-only library still answers to -l.
  set(SOURCES "${PROJECT_BINARY_DIR}/empty.c")
  file(TOUCH "${SOURCES}")
endif()

add_library(${NAME} STATIC ${SOURCES})
target_compile_definitions(${NAME} PRIVATE ${DEFINES})
target_include_directories(${NAME} PRIVATE "${SOURCE}" INTERFACE "$<INSTALL_INTERFACE:include>")
target_link_libraries(${NAME} INTERFACE ${LINKS})

list(TRANSFORM LINKS PREPEND -l OUTPUT_VARIABLE flags)
list(JOIN flags " " flags)
file(WRITE "${PROJECT_BINARY_DIR}/${NAME}.pc" "prefix=${CMAKE_INSTALL_PREFIX}
Name: ${NAME}
Description: ${NAME}
Version: ${VERSION}
Libs: -L\${prefix}/lib -l${NAME} ${flags}
Cflags: -I\${prefix}/include/${HEADER_FOLDER}
")

install(TARGETS ${NAME} EXPORT ${NAME}Config)
install(EXPORT ${NAME}Config NAMESPACE ${NAME}:: DESTINATION lib/cmake/${NAME})
install(FILES ${HEADERS} DESTINATION "include/${HEADER_FOLDER}")
install(FILES "${PROJECT_BINARY_DIR}/${NAME}.pc" DESTINATION lib/pkgconfig)
