# ship_embed(<target> NAME <identifier> [DIRECTORY <folder>] [FILES <name> <path> ...])
#
# Compiles files into <target>: everything under <folder>, named by its relative path, and each
# <path> under the <name> before it. Names that start with a dot or end in ~ are left out of
# <folder>. The target's sources can then use:
#
#   #include "<identifier>.hpp"
#   for (const <identifier>::File& file : <identifier>::files())   // sorted by name
#     use(file.name, file.bytes());
#
# The bytes come from the assembler's .incbin, so this needs GCC or Clang, for ELF or COFF. Each
# file is 16-byte aligned and followed by a zero byte that bytes() leaves out.
#
# Files are spread by the hash of their name over objects of up to about 256 files. Changing a file
# reassembles its object; adding or removing one also the table of names. The header never changes.
include_guard(GLOBAL)

# A CMake list cannot hold ; or an unpaired bracket, so in lists control characters stand for them.
macro(_ship_embed_swap variable from to)
  foreach(index RANGE 3)
    string(SUBSTRING "${${from}}" ${index} 1 old)
    string(SUBSTRING "${${to}}" ${index} 1 new)
    string(REPLACE "${old}" "${new}" ${variable} "${${variable}}")
  endforeach()
endmacro()

# A path by which build tools can watch `path`: itself, or a link where they would misread it.
function(_ship_embed_watchable path folder result)
  if(path MATCHES "[][;\"$#|:*?%=<>\\\n\t]" AND NOT CMAKE_HOST_WIN32)
    string(MD5 link "${path}")
    if(NOT IS_SYMLINK "${folder}/${link}")
      file(CREATE_LINK "${path}" "${folder}/${link}" SYMBOLIC)
    endif()
    set(path "${folder}/${link}")
  endif()
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

# Lists `root` as "<hex name> <path>" entries, and reconfigures when a folder's contents change.
# CONFIGURE_DEPENDS is no use here: it writes the names into a CMake script unescaped.
function(_ship_embed_list root folder result)
  string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${root}")
  file(GLOB_RECURSE found LIST_DIRECTORIES true FOLLOW_SYMLINKS "${pattern}/*")
  string(REPLACE ";${root}/" "//" found ";${found}")
  _ship_embed_swap(found awkward stand_ins)
  string(REPLACE "//" ";" found "${found}")
  set(listed_root "${root}")
  _ship_embed_swap(listed_root awkward stand_ins)
  set(entries "")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}")
  foreach(listed IN LISTS found)
    set(name "${listed}")
    if(name MATCHES "[${stand_ins}]")
      _ship_embed_swap(name stand_ins awkward)
    endif()
    if(name MATCHES "^;?$|(^|/)\\.|~$")
      continue()
    elseif(IS_DIRECTORY "${root}/${name}")
      _ship_embed_watchable("${root}/${name}" "${folder}" watched)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${watched}")
    else()
      string(HEX "${name}" hex)
      string(APPEND entries ";${hex} ${listed_root}/${listed}")
    endif()
  endforeach()
  string(REGEX REPLACE "^;" "" entries "${entries}")
  set(${result} "${entries}" PARENT_SCOPE)
endfunction()

# The source holds only assembly, and no header, so it compiles in a few milliseconds.
function(_ship_embed_assemble target file code)
  file(CONFIGURE OUTPUT "${file}" @ONLY CONTENT [[
#ifdef _WIN32
#define SECTION(name) ".section .rdata,\"dr\"\n"
#define LABEL(symbol) ".globl " symbol "\n" symbol ":\n"
#else
#define SECTION(name) ".section " name "\n"
#define LABEL(symbol) ".globl " symbol "\n.hidden " symbol "\n" symbol ":\n"
#endif
#define EMBED(symbol, name, path)                                            \
  LABEL(symbol "_name") ".byte " name "0\n.balign 16\n" LABEL(symbol) \
  ".incbin \"" path "\"\n" LABEL(symbol "_end") ".byte 0\n"
#define ROW(symbol) ".dc.a " symbol "_name, " symbol ", " symbol "_end\n"
__asm__(
@code@".text\n");
]])
  # Link-time optimisation does not see symbols that are defined in assembly.
  set_source_files_properties("${file}" TARGET_DIRECTORY ${target} PROPERTIES
    OBJECT_DEPENDS "${ARGN}" COMPILE_OPTIONS -fno-lto
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE "${file}")
endfunction()

function(ship_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;DIRECTORY" "FILES")
  if(NOT arg_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$" OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: ship_embed(<target> NAME <identifier> [DIRECTORY <folder>] "
                        "[FILES <name> <path> ...])")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${arg_NAME}.embed")
  file(MAKE_DIRECTORY "${folder}")
  set(awkward ";[]\\")
  string(ASCII 1 2 3 4 stand_ins)

  set(entries "")
  if(DEFINED arg_DIRECTORY)
    get_filename_component(root "${arg_DIRECTORY}" ABSOLUTE)
    if(NOT IS_DIRECTORY "${root}")
      message(FATAL_ERROR "ship_embed: ${root} is not a folder. Correct DIRECTORY.")
    endif()
    _ship_embed_list("${root}" "${folder}" entries)
  endif()
  while(arg_FILES)
    list(POP_FRONT arg_FILES name path)
    get_filename_component(path "${path}" ABSOLUTE)
    string(HEX "${name}" name)
    _ship_embed_swap(path awkward stand_ins)
    list(APPEND entries "${name} ${path}")
  endwhile()
  list(SORT entries COMPARE STRING)
  list(LENGTH entries count)

  # A power of two, so that files seldom move from one object to another.
  set(last_group 0)
  math(EXPR wanted "${count} / 256")
  while(last_group LESS wanted)
    math(EXPR last_group "${last_group} * 2 + 1")
  endwhile()

  set(table "SECTION(\".data.rel.ro,\\\"aw\\\"\") \".balign 16\\n\"\n")
  string(APPEND table "LABEL(\"${arg_NAME}_count\") \".dc.a ${count}\\n.balign 16\\n\"\n"
                      "LABEL(\"${arg_NAME}_table\")\n")
  foreach(entry IN LISTS entries)
    string(REGEX MATCH "^([^ ]*) (.*)$" entry "${entry}")
    set(name "${CMAKE_MATCH_1}")
    set(path "${CMAKE_MATCH_2}")
    if(path MATCHES "[${stand_ins}]")
      _ship_embed_swap(path stand_ins awkward)
    endif()
    _ship_embed_watchable("${path}" "${folder}" path)
    string(MD5 hash "${name}")
    string(SUBSTRING "${hash}" 0 4 group)
    math(EXPR group "0x${group} & ${last_group}")
    list(APPEND files_${group} "${path}")
    string(REGEX REPLACE "(..)" "0x\\1," name "${name}")
    string(APPEND code_${group} "EMBED(\"${arg_NAME}_${hash}\", \"${name}\", \"${path}\")\n")
    string(APPEND table "ROW(\"${arg_NAME}_${hash}\")\n")
  endforeach()
  foreach(group RANGE ${last_group})
    _ship_embed_assemble(${target} "${folder}/${group}.cpp" "SECTION(\".rodata\")\n${code_${group}}"
                         ${files_${group}})
  endforeach()
  _ship_embed_assemble(${target} "${folder}/table.cpp" "${table}")

  file(CONFIGURE OUTPUT "${folder}/include/${arg_NAME}.hpp" @ONLY CONTENT [[
#pragma once
#include <span>
#include <string_view>

namespace @arg_NAME@ {
struct File {
  const char* name;
  const char* begin;
  const char* end;
  std::string_view bytes() const { return {begin, end}; }
};
// The labels spare us the underscore that 32-bit Windows puts before C names.
extern const File table[] __asm__("@arg_NAME@_table");
extern const std::size_t count __asm__("@arg_NAME@_count");
inline std::span<const File> files() { return {table, count}; }
}
]])
  target_include_directories(${target} PRIVATE "${folder}/include")
  target_compile_features(${target} PRIVATE cxx_std_20)
endfunction()
