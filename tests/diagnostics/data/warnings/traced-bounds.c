/* options: -Wall -Wextra */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct user { char name[8]; long balance; };
void keep(void *);

void loops(int n) {
    int squares[5], grid[3][4], flat[12], variable[n];
    for (int i = 0; i <= 5; i++)
        squares[i] = i * i;            /* warning: index 5 is outside the bounds of 'squares', which has 5 */
    for (int i = 0; i < 5; i++)
        if (squares[i] > squares[i + 1]) /* warning: index 5 is outside */
            keep(squares);
    for (int i = 5; i >= 0; i--)
        squares[i] = 0;                /* warning: index 5 is outside */
    for (int i = 0; i < 5; i++)
        squares[i] += squares[i - 1];  /* warning: index -1 is outside */
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 3; column++)
            grid[row][column] = 0;     /* warning: index 3 is outside the bounds of 'grid' */
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            flat[column * 4 + row] = 0; /* warning: index 14 is outside */
    int i = 1;
    while (i <= n) {
        variable[i] = 0;               /* warning: index n is outside the bounds of 'variable', which has n */
        i++;
    }
    keep(grid), keep(flat), keep(variable);
}

void blocks(void) {
    int count;
    if (scanf("%d", &count) != 1)
        return;
    int *marks = malloc(count * sizeof *marks), *bytes = malloc(10);
    for (int i = 0; i <= count; i++)
        scanf("%d", &marks[i]);        /* warning: index count is outside */
    for (int i = 0; i < 10; i++)
        bytes[i] = i;                  /* warning: 4 bytes at offset 36, but the block has only 10 */
    keep(marks), keep(bytes);
}

int operands(int total) {
    int count = 0;
    for (int i = 0; i <= 32; i++)
        total += 1u << i;              /* warning: shifts by 32 */
    for (int i = 0; i < total; i++)
        printf("%d", total % i);       /* warning: divides by 'i', which is 0 */
    return total / count;              /* warning: divides by 'count', which is 0 */
}

void strings(struct user *user, const char *text) {
    char small[4], line[10] = "hello", empty[20], full[3] = "abc", *word = "cat";
    strcpy(small, "Margaret");         /* warning: writes 9 bytes into 'small', which has room for 4 */
    strcpy(user->name, *text ? text : "ten letters"); /* warning: writes 12 bytes into 'user->name' */
    strcat(line, " world");            /* warning: writes 12 bytes into 'line' */
    strcat(empty, text);               /* warning: 'empty' are used uninitialized */
    puts(full);                        /* warning: 'full' has no '\0' to end it */
    word[0] = 'b';                     /* warning: [-Wliteral-write] */
    strncat(line, text, sizeof line);  /* warning: is the whole size of 'line' */
    memcpy(line, small, sizeof line);  /* warning: reads 10 bytes from 'small' */
    memcpy(line, line + 1, 5);         /* warning: the two overlap */
    keep(fgets(line, 100, stdin));     /* warning: may write 100 bytes into 'line' */
}

void truncation(const char *text) {
    char cut[4], copy[40];
    strncpy(cut, "longer", sizeof cut);
    printf("%s\n", cut);               /* warning: 'cut' has no '\0' */
    strncpy(copy, text, strlen(text)); /* warning: [-Wstringop-truncation] */
    keep(copy);
}

void formats(char *page, int n) {
    char name[8], letter;
    sprintf(name, "file%d.txt", n);    /* warning: writes at least 10 bytes into 'name' */
    snprintf(name, sizeof name, "%8d", n); /* warning: [-Wformat-truncation] */
    snprintf(name, 20, "%d", n);       /* warning: write 20 bytes into 'name' */
    sprintf(page, "%s and more", page); /* warning: reads 'page' while it is writing to it */
    scanf("%8s", name);                /* warning: may write 9 bytes into 'name' */
    scanf("%s", &letter);              /* warning: may write 2 bytes or more */
}

static void fill(int *to, int count) {
    for (int i = 0; i <= count; i++)
        to[i] = 0;
}

void neighbours(int n, const char *text) {
    int sorted[10], *ints = malloc(n), *reversed = calloc(n, sizeof(int)), rows[3][4];
    fill(sorted, 9);
    fill(sorted, 10);                  /* warning: 'fill' goes through 44 bytes of 'sorted', which has only 40 */
    for (int i = 0; i < 10; i++)
        for (int j = 0; j < 10 - i; j++)
            sorted[j + 1] = 0;         /* warning: index 10 is outside */
    for (size_t i = 10; i > 0; i--)
        sorted[i] = 0;                 /* warning: index 10 is outside */
    for (int i = 0; i < n; i++) {
        ints[i] = 0;                   /* warning: but the block has only n */
        reversed[n - i] = 0;           /* warning: index n is outside */
    }
    for (int j = 0; j <= 4; j++)
        scanf("%d", &rows[0][j]);      /* warning: index 4 is outside the bounds of 'rows[0]' */
    char word[10], copy[strlen(text)]; /* warning: no room for the '\0' */
    strcpy(copy, text);
    word[0] = 'h', word[1] = 'i';
    puts(word);                        /* warning: 'word' has no '\0' after its 2 characters */
    keep(strtok("a b", " "));          /* warning: [-Wliteral-write] */
    keep(ints), keep(reversed);
}
