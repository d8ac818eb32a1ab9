# Warnings that only its authors need, each of which takes two configure checks.
foreach(flag IN ITEMS WALL WEXTRA WUNDEF WSHADOW WCAST_ALIGN WCAST_QUAL WSTRICT_PROTOTYPES
                      QUNUSED_ARGUMENTS)
  set(C_FLAG_${flag} "" CACHE INTERNAL "")
  set(CXX_FLAG_${flag} "" CACHE INTERNAL "")
endforeach()

# The library's own switches for a small decoder: one variant of each loop, not four.
if(NOT ZSTD_BUILD_COMPRESSION)
  add_compile_definitions(HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
                          DYNAMIC_BMI2=0 ZSTD_DISABLE_ASM)
endif()
