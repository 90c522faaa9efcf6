/* One symbol of each kind, and a program that uses them. It prints "sum 12". */
int printf(const char *, ...);
extern int missing __attribute__((weak));

int set_data = 3;
int zeroed_data;
const int constant = 4;
static int private_data = 5;
__thread int per_thread;
__attribute__((visibility("hidden"))) int hidden_data = 1;

static inline __attribute__((always_inline)) int doubled(int x) {
    return x * private_data++;
}

static __attribute__((noinline)) int helper(int x) {
    return doubled(x) + per_thread;
}

__attribute__((weak)) int replaceable(void) {
    return zeroed_data;
}

int main(void) {
    printf("sum %d\n", helper(hidden_data) + set_data + constant + replaceable() + !!&missing);
    return 0;
}
