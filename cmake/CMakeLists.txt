# For FetchContent, with SOURCE_SUBDIR cmake: gives another project ship_embed(), and builds nothing.
include(ShipEmbed.cmake)
