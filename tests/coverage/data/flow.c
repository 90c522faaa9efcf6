// Every kind of statement, and the ways of leaving a function without returning.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static jmp_buf start;

static int sort(int x, const char *s) {
    int y;
    if (x > 2 &&
        strlen(s) < 3)
        return 1;
    else if (!x || x == 7)
        y = 2 + x;
    else
        y = x & 1 ? 3
                  : x * 4;
    for (int i = 0; i < x; i++) {
        if (i == 1)
            continue;
        if (i == 5)
            break;
        y += i < 2 ? i : 2;
    }
    while (x-- > 0)
        ;
    do {
        y--;
    } while (y > 1);
    switch (y) {
    case 0:
    case 1:
        y++;
    case 2:
        break;
    case 9:
        goto out;
    default:
        abort();
    }
    y = x && y;
out:
    return y;
}

static void descend(int depth, int leaves) {
    if (depth)
        descend(depth - 1, leaves);
    else if (leaves)
        exit(0);
    else
        longjmp(start, 1);
    puts("never");
}

int main(void) {
    int total = 0;
    for (int i = 0; i < 9; i++) for (int k = 0; k < i; k++) total += k;
    for (int i = 0; i < 9; i++)
        printf("%d\n", sort(i, i == 3 ? "a" : "long") + total);
    if (!setjmp(start))
        descend(3, 0);
    descend(2, 1);
    puts("never");
}
