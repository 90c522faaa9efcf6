/* options: -Wall -Wextra */
// Each of these looks like a mistake on some path that cannot be taken.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { int value; struct node *next; };
struct packet { int length; char data[1]; };
int next(void);
void die(void), keep(void *);

int correlated(int a, int b) {
    int guarded, either, exhaustive, checked, found;
    if (a > b)
        guarded = next();
    if (a > b)
        b += guarded;
    if (a & 1)
        either = 1;
    if (!(a & 1))
        either = 2;
    if (a > 0)
        exhaustive = 1;
    else if (a < 0)
        exhaustive = 2;
    else if (a == 0)
        exhaustive = 3;
    if (a)
        checked = 1;
    else
        die();
    for (int i = 0; i < 9; i++)
        if (next())
            found = i;
    return either + exhaustive + checked + found;
}

void released(struct node *list, char *text, int owned) {
    for (struct node *following; list; list = following) {
        following = list->next;
        free(list);
    }
    if (owned)
        free(text);
    if (!owned)
        puts(text);
}

void small_or_large(size_t size) {
    char small[16], *buffer = small;
    if (size > sizeof small)
        buffer = malloc(size);
    keep(buffer);
    if (buffer != small)
        free(buffer);
}

void grown(char **place) {
    char *old = *place;
    *place = realloc(old, 100);
    if (!*place)
        free(old);
}

void inside(struct packet *packet, const char *text) {
    int array[5] = {0}, grid[2][3], *cell = &grid[0][0];
    for (int i = 0; i <= 5; i++)
        if (i < 5)
            array[i] = 1;
    for (int i = 0; i < 100; i++) {
        if (array[i])
            break;
    }
    for (int i = 0; i < 6; i += 2)
        array[i] = 2;
    for (int i = 0; i < 6; i++)
        cell[i] = 0;
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5 - i; j++)
            array[i + j] = array[4 - j];
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < i; j++)
            array[j] = array[i - j - 1];
    packet->data[7] = 0;
    keep(&array[5]);
    char field[4], *bytes = malloc(strlen(text));
    strncpy(field, "RIFF", sizeof field);
    fwrite(field, 1, sizeof field, stdout);
    memcpy(bytes, text, strlen(text));
    keep(bytes);
}

int set_by_inner_loop(void) {
    int last, total = 0;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++)
            last = next();
        total += last;
    }
    return total;
}

int counts_down(int n) {
    return n ? counts_down(n - 1) : 0;
}

int retries(jmp_buf back) {
    volatile int step = 0;
    if (setjmp(back))
        return step;
    step = 1;
    return next();
}
