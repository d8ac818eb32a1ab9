ship_library(fetch
  SOURCES control.cpp debian_index.cpp debian_source.cpp download.cpp extract.cpp
          mirror.cpp package_set.cpp progress.cpp relocate.cpp resolver.cpp set_files.cpp
          signature.cpp source.cpp substitution.cpp tools.cpp transfer.cpp update.cpp
  USES ship_binary ship_cache LibArchive::LibArchive)
