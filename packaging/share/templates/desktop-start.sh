# The command of a desktop entry; its lines are joined. $1 is the program, with octal escapes.
# $2 is the entry's location: a path, a file: URI, or nothing, which means the working directory.
program=$(printf %b "$1");
entry=${2:-./$program};
case $entry in file:*)
  entry=${entry#file:};
  entry=$(env printf %b "$(printf %s "/${entry#//*/}" | sed 's/%/\\x/g')");;
esac;
exec "$(dirname "$(readlink -f "$entry")")/$program"
