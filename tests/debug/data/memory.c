// Loads and stores that the optimiser moves or does without.
#define APART __attribute__((noinline))

volatile int sink;

APART void shared_arms(int x, int *from, int i) {
    int y = 0;
    int cells[4] = {0, 0, 0, 0};
    if (x < 0) {
        y = from[i] * x;
        cells[i & 3] = y + 1;
        y = y + 2;
    } else {
        y = from[i] * x;
        cells[i & 3] = y - 7;
        y = y + 5;
    }
    sink = y;
    sink = cells[x & 3];
}

APART void statement_on_edge(int x, int i) {
    int cells[4] = {0, 0, 0, 0};
    int way = 0;
    if (i) {
        if (x < 0)
            cells[i & 3] = x + 1;
        else
            cells[i & 3] = x * 3;
        way = 1;
    }
    sink = way;
    sink = cells[x & 3];
}

APART void grow(int *count) { *count += 10; }

APART int known_on_one_path(int *counts, int is_full) {
    int first = counts[1];
    counts[0] = first;
    if (is_full)
        grow(counts);
    int second = counts[0];
    sink = first;
    return second + 1;
}

APART void carried(int *terms, int count) {
    for (int i = 2; i < count; i++) {
        int last = terms[i - 1];
        int earlier = terms[i - 2];
        terms[i] = last * 3 + earlier;
    }
}

int main(void) {
    static int numbers[8] = {1, 2, 3, 4};
    shared_arms(-2, numbers, 1);
    shared_arms(3, numbers, 2);
    statement_on_edge(-2, 1);
    statement_on_edge(3, 2);
    known_on_one_path(numbers, 0);
    known_on_one_path(numbers, 1);
    carried(numbers, 7);
}
