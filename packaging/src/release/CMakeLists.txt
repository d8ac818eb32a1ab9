ship_library(release
  SOURCES dependency_steps.cpp
          dist.cpp graph.cpp host.cpp page.cpp pipeline.cpp record.cpp release.cpp reproducible.cpp sbom.cpp
          previous_release.cpp step_log.cpp steps.cpp
  USES ship_bundle ship_archive)
