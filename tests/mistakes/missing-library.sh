# A library is left off the command, or -l is given more than its name.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

cat >root.c <<'END'
#include <math.h>
int main(void) {
    volatile double x = 16;
    return sqrt(x) != 4;
}
END
shown 1 mini-cc root.c
builds root.c "$(advice 'add (-l[a-z]*)')"

shown 1 mini-cc root.c -llibm
builds root.c "$(advice 'write (-l[a-z]*)')"

# Any library on the search path is found.
write_shapes
mkdir lib
mini-cc -c area.c -o lib/area.o
mini-ar rcs lib/libshapes.a lib/area.o
rm area.c
refuses 'add -lshapes' mini-cc main.c -Llib
builds main.c -Llib "$(advice 'add (-l[a-z]*)')"
