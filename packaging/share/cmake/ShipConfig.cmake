# find_package(Ship) gives a project ship_embed().
include("${CMAKE_CURRENT_LIST_DIR}/ShipEmbed.cmake")
