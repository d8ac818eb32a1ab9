# Answers GCC's module mapper protocol from the CMake module map that the arguments name.
# A request that ends with " ;" is part of a batch, and so is its response.
module_map=$*
while read -r request module_name remainder; do
  case $request in
    HELLO) response='HELLO 1 ship' ;;
    MODULE-REPO) response='PATHNAME .' ;;
    INCLUDE-TRANSLATE) response='BOOL FALSE' ;;
    MODULE-COMPILED) response=OK ;;
    *)
      module_name=${module_name#\'} && module_name=${module_name%\'}
      # A scan has no map, and reads no compiled interface.
      response="PATHNAME '$module_name.gcm'"
      while read -r mapped_name interface_path; do
        [ "$mapped_name" != "$module_name" ] || response="PATHNAME '$interface_path'"
      done <"$module_map"
      ;;
  esac
  case " $module_name${remainder:+ $remainder}" in *' ;') response="$response ;" ;; esac
  printf '%s\n' "$response"
done
