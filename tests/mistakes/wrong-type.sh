# A declaration disagrees with the definition in another module, or with the C library.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

printf 'extern int rate;\nint main(void) { return rate != 5; }\n' >main.c
echo 'double rate = 5;' >rate.c
shown 0 mini-cc main.c rate.c
exits 1 ./a.out
echo "extern $(advice "defined as '(.*)'");" >rate.h
sed -i 1d main.c
prepend main.c '#include "rate.h"'
prepend rate.c '#include "rate.h"'
builds main.c rate.c

cat >find.c <<'END'
#include <stddef.h>
typedef int Compare(const void *, const void *);
void *lfind(const void *key, const void *base, size_t count, size_t size, Compare *compare);
static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(void) {
    int items[] = {1, 2}, key = 2;
    size_t count = 2;
    return !lfind(&key, items, count, sizeof key, compare);
}
END
shown 0 mini-cc find.c
sed -i "3s|.*|$(advice '(#include <.*>)')|; s/items, count/items, \&count/" find.c
builds find.c
