#!/bin/sh
# Starts the game with the working folder and environment that it expects.
top=$(dirname "$(readlink -f "$0")")
@setup@
exec "$top"/@program@ "$@"
