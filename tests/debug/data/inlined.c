volatile int fetches;

static inline int fetch(volatile int *pointer) {
    fetches++;
    return *pointer; // FAULT
}

__attribute__((noinline)) int twice(volatile int *pointer) {
    return 2 * fetch(pointer); // MIDDLE
}

int main(int count, char **words) {
    return twice((int *)words[count]) + 1; // OUTERMOST
}
