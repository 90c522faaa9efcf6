// CHECK ends the program unless its condition holds. HIDE keeps a value from the optimiser.
int printf(const char *, ...);
_Noreturn void exit(int);

#define CHECK(...) \
    ((__VA_ARGS__) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__), exit(1)))
#define HIDE(value) ({ volatile __typeof__(value) hidden = (value); hidden; })
#define SAME(a, b) (__builtin_memcmp(&(a), &(b), sizeof(a)) == 0)
#define OPAQUE __attribute__((noinline))
