// Accesses to the same memory that their types, or `restrict`, might seem to keep apart.
#include <stdio.h>

#define APART __attribute__((noinline))

typedef union Cell {
    _Complex float number;
    struct {
        float x, y;
    } point;
    int bits[2];
} Cell;

// The union is named, though not straight before the scalar.
APART int through_part(Cell *cell, int *bits) {
    *bits = 1;
    __imag__ cell->number = 2;
    return *bits;
}
APART float through_comma(Cell *cell, int *bits) {
    float before = (0, cell->point).x;
    *bits = 0x40000000;
    return before + (0, cell->point).x;
}

// Each call makes its own promise, also once the calls have become the turns of a loop.
APART int sum_rows(int *restrict row, int **rows, long index, int count, int sum) {
    sum += *row;
    if (!count)
        return sum;
    int *next = *rows;
    if (count & 1)
        next[1] = 0;
    next[0] = 1;
    next[index] = count;
    return sum_rows(next, rows + 1, index, count - 1, sum);
}

// A distance from a restricted pointer is only a number.
APART int mark_place(const char *restrict at, const char *start, char *marks) {
    marks[2] = 0;
    marks[at - start] = *at;
    return marks[2];
}

int main(void) {
    Cell cell = {0};
    printf("%d\n", through_part(&cell, &cell.bits[1]));
    printf("%g\n", through_comma(&cell, &cell.bits[0]));
    int table[5][2] = {{7}}, *rows[] = {table[1], table[2], table[3], table[4]};
    printf("%d\n", sum_rows(table[0], rows, 0, 4, 0));
    char text[] = "abcd", marks[4];
    printf("%d\n", mark_place(text + 2, text, marks));
}
