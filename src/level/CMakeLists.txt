find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml 1.13 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED CONFIG)

cliffhop_library(level classic_map.cpp document.cpp document_json.cpp dress.cpp entity_names.cpp load.cpp
                 loading.cpp stamps.cpp text_folder.cpp tiled_data.cpp tiled_map.cpp
                 tiled_objects.cpp tiled_tilesets.cpp)
target_link_libraries(cliffhop_level
  PUBLIC cliffhop_base cliffhop_sim
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
          $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)

cliffhop_fast(dress.cpp tiled_data.cpp tiled_map.cpp)
