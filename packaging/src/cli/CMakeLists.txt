find_package(CLI11 REQUIRED)

ship_library(commands SOURCES commands.cpp USES ship_release)

add_executable(ship main.cpp)
target_link_libraries(ship PRIVATE ship_commands CLI11::CLI11)
set_target_properties(ship PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
strict_warnings(ship)
