// A little of everything that an object file can hold.
struct node { struct node *next; int key : 7; enum { RED, BLACK } colour; union { float f; char c[4]; }; };
int common, table[4] = {1, 2, 3, 4}, *pointer = &table[2];
__thread int counter = 1;
static __thread int hidden;
extern int missing(const char *) __attribute__((weak));
int puts(const char *);

static inline int twice(int x) { return x + x + hidden++; }
__attribute__((constructor)) static void start(void) { puts("start"); }
static int chosen(void) { return 1; }
static int (*choose(void))(void) { return chosen; }
int indirect(void) __attribute__((ifunc("choose")));

int sum(const struct node *node, double scale) {
    int total = counter;
    for (; node; node = node->next)
        total += twice(node->key) * scale * 1.5;
    return missing ? missing("sum") : total + indirect();
}
