# Writes FOLDER/index.txt: a line "SIZE NAME" for each of NAMES, then "end".
cmake_policy(VERSION 3.25)
list(SORT NAMES)
set(index "")
foreach(name IN LISTS NAMES)
  file(SIZE "${FOLDER}/${name}" size)
  string(APPEND index "${size} ${name}\n")
endforeach()
file(WRITE "${FOLDER}/index.txt" "${index}end\n")
