#include <stddef.h>

typedef struct node {
    struct node *next;
    const char *name;
    unsigned small : 3;
    int negative : 5;
    union {
        float real;
        unsigned bits;
    };
} Node;
typedef const Node Fixed;
enum colour { RED, GREEN = 5, BELOW = -1 };
struct hidden;

Fixed head = {NULL, "head", 5, -3, {1.5f}};
enum colour colour = GREEN;
static short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
int (*handler)(int, ...);
struct hidden *volatile secret;
_Thread_local long per_thread = 9;
_Complex double point = 1 + 2i;
unsigned __int128 huge = (unsigned __int128)1 << 64;
int __attribute__((vector_size(16))) lanes = {1, 2, 3, 4};
_Atomic _Bool ready = 1;
long double extended = 2.5L;

enum { ONLY_A_CONSTANT = 1 };
struct only_cast {
    short first;
};

int main(void) {
    return ((struct only_cast *)grid)->first - ONLY_A_CONSTANT;
}
