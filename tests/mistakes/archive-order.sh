# An archive comes before the object that needs it.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

write_shapes
mini-cc -c main.c area.c
mini-ar rcs libshapes.a area.o
shown 1 mini-cc -L. -lshapes main.o
builds -L. "$(advice ' after (.*)')" "$(advice '; put (.*) after')"
