# A name of the C library is used without its header.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

add_advised_headers() {
    prepend "$1" "$(advice '(#include <[a-z/]*\.h>)')"
}

cat >input.c <<'END'
int main(void) {
    return stdin == NULL;
}
END
shown 1 mini-cc input.c
add_advised_headers input.c
builds input.c

cat >assert.c <<'END'
int main(void) {
    assert(2 + 2 == 4);
}
END
shown 1 mini-cc assert.c
add_advised_headers assert.c
builds assert.c

while read -r header statement; do
    echo "int main(void) { $statement; }" >name.c
    refuses "#include <$header>" mini-cc -Werror name.c
    add_advised_headers name.c
    builds name.c
done <<'END'
stdio.h FILE *file = 0; return file != 0
stdlib.h int a[1] = {0}; if (a[0]) qsort(a, 1, sizeof a, (void *)main)
search.h unsigned long n = 0; return lfind(&n, &n, &n, 1, (void *)main) != 0
stdint.h uint8_t byte = 0; return byte
sys/stat.h struct stat status; return stat(".", &status)
END
