// Prints where variables lie, as handouts do: locals from the frame pointer, and the others from
// their first neighbour.
#include <stdint.h>
#include <stdio.h>

#define LOCAL(name) printf(#name "%d ", (int)((char *)&(name) - (char *)__builtin_frame_address(0)))
#define AFTER(first, name) printf(#name "%+d ", (int)((intptr_t)&(name) - (intptr_t)&(first)))

struct record {
    char name[20];
    int flag;
};

static char hidden;
char tentative;
static int grid[64][64];
char zero = 0, row[40];
char one = 1, pair[16] = {2};
struct record third = {"3"};

static void globals(void) {
    static char counter;
    AFTER(tentative, zero), AFTER(tentative, row), AFTER(tentative, hidden);
    AFTER(tentative, grid), AFTER(tentative, counter), AFTER(one, pair), AFTER(one, third);
    printf("%d\n", (int)(((uintptr_t)grid | (uintptr_t)row) % 32));
}

static void locals(char small, char *pointer, int number) {
    char text[10];
    int flag = 0, total = 0;
    struct record record;
    short pair[2];
    LOCAL(text), LOCAL(record), LOCAL(pair), LOCAL(small), LOCAL(pointer), LOCAL(number);
    for (int i = 0; i < 3; i++) {
        char line[40];
        int inner;
        total += i;
        if (i == flag)
            LOCAL(line), LOCAL(inner);
    }
    printf("%d\n", total);
}

int main(int count, char **words) {
    (void)words;
    if (count > 1)
        locals(0, 0, 0);
    else
        globals();
}
