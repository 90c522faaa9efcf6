/* options: -Wall */
int cells[5];

void do_loops(void) {
    int i = 0;
    do {
        cells[i] = 0;
        i++;
    } while (i < 5);
    i = 0;
    do {
        cells[i] = 0; /* warning: index 5 is outside */
        i++;
    } while (i <= 5);
    i = 0;
    do
        cells[i] = 0; /* warning: index 5 is outside */
    while (++i < 6);
    i = 0;
    do
        cells[i] = 0;
    while (++i < -3);
}

void right_pointers(int *other) {
    for (int *p = cells; p < cells + 5; p++)
        *p = 0;
    for (int *p = cells + 5; p > cells; p--)
        p[-1] = 0;
    for (int *p = cells; p < cells + 6; p += 2)
        *p = 0;
    for (int *p = cells; p < other + 9; p++)
        *p = 0;
}

void wrong_pointer(void) {
    for (int *p = cells; p <= &cells[5]; p++)
        *p = 0; /* warning: index 5 is outside the bounds of 'cells' */
}

// A loop that may run no rounds does not make its function use the pointer.
static int find(const int *list, int count) {
    for (int i = 0; i < count; i++)
        if (list[i])
            return i;
    return -1;
}

int find_in_nothing(void) { return find(0, 0); }

void offset_that_wraps(void) {
    for (unsigned long i = 1; i < 5; i++)
        *(int *)((char *)cells + (i + -sizeof(int) / sizeof(int)) * sizeof(int)) = 0;
}
