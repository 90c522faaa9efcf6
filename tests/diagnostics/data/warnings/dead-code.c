/* options: -Wall -O2 */
// Correct programs, in which the read or the index that looks wrong is never reached. The last
// function has the nearest mistakes.
#include <setjmp.h>
#include <stddef.h>

enum { LENGTH = 2 };
struct rows { int first[2][3], rest; };
int table[LENGTH], grid[3][4];
void use(long);
static int has_feature(void) { return 0; }

int *ends(void) {
    int *end = grid[3];
    use(offsetof(struct rows, first[5]));
    use((long)&grid[2][4]);
    return end;
}

void by_length(int flag) {
    const int length = LENGTH;
    if (LENGTH == 2)
        use(table[1]);
    else if (flag)
        use(table[3]);
    if (flag && LENGTH > 3)
        use(table[3]);
    if (length > 3)
        use(table[3]);
    switch (LENGTH) {
    case 4: use(table[3]);
    }
}

void after_a_test(void) {
    size_t length = sizeof table / sizeof *table;
    while (length > 3)
        use(table[3]);
    if (length <= 3)
        return;
    use(table[3]);
}

void by_feature(void) {
    int handle, same, other;
    same = same;
    if (has_feature())
        use(handle);
    if (!has_feature())
        return;
    use(other);
}

void after_a_jump(jmp_buf place) {
    int value;
    int is_back = setjmp(place);
    while (is_back--)
        use(value);
    value = 1;
}

int mistakes(struct rows *rows, int count) {
    int sum, *beyond = &table[3];  /* warning: index 3 is outside */
    grid[3][0] = *beyond;          /* warning: index 3 is outside the bounds of 'grid', which has 3 */
    rows->first[1][2] = 0;
    rows->first[2][0]++;           /* warning: index 2 is outside */
    for (int i = 0; i < count; i++)
        sum += i;                  /* warning: 'sum' is used uninitialized */
    return sum;
}
