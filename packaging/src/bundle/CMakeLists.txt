ship_library(bundle SOURCES appended_data.cpp leaks.cpp
                            bundle.cpp components.cpp launcher.cpp libraries.cpp player_files.cpp symbols.cpp
             USES ship_game ship_manifest)
target_sources(ship_bundle PRIVATE build_inputs.cpp copyleft_sources.cpp desktop_entry.cpp
               fetched_content.cpp license_files.cpp locked_components.cpp source_notices.cpp vendored.cpp)
