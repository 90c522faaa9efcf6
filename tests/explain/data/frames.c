#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int shared;
_Thread_local int per_thread;

struct Pair {
    char tag;
    double value;
};

void (*volatile use)(void *);

__attribute__((noinline)) long many(long a, long b, long c, long d, long e, long f, long g, long h) {
    char buffer[10];
    struct Pair pair = {1, 2};
    static int count;
    strcpy(buffer, "hi");
    use(&pair);
    fprintf(stderr, "%s %d\n", buffer, count++);
    return a + b + c + d + e + f + g + h;
}

__attribute__((noinline)) int sized(int length) {
    int numbers[length];
    use(numbers);
    return numbers[0];
}

__attribute__((noinline)) int aligned(int index) {
    _Alignas(64) char line[64];
    use(line);
    return line[index];
}

int leaf(int x) {
    volatile int kept = x;
    return kept;
}

int first(int count, ...) {
    va_list list;
    va_start(list, count);
    int result = va_arg(list, int);
    va_end(list);
    return result;
}

__attribute__((noinline)) int declarators(void) {
    const char *const words[2] = {"a", "b"};
    int (*row)[3], (*function)(void), grid[2][3];
    use((void *)words), use(&row), use(&function), use(grid);
    return 0;
}

static void ignore(void *pointer) {
    (void)pointer;
}

int main(void) {
    use = ignore;
    sized(3), aligned(1), declarators();
    return many(1, 2, 3, 4, 5, 6, 7, 8) + shared + per_thread != 36;
}
