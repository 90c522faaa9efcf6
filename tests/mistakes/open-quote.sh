# A quote is left open in a #define.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

cat >greet.c <<'END'
#include <stdio.h>
#define GREETING "hello
int main(void) {
    puts(GREETING);
}
END
shown 1 mini-cc greet.c
sed -i "$(advice ':([0-9]+):[0-9]+: warning')s/\$/\"/" greet.c
builds greet.c
