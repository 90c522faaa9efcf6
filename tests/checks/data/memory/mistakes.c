// Each line of main uses memory that was never set, and its comment is the sentence that must be
// reported at that line. The program is given the number of the line to run.
#include <alloca.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct node { int value; char mark; bool is_last; struct node *next; };
struct flags { unsigned ready : 1, count : 5; };

volatile long sink;
volatile int zero;
int global;

#define N(number) (zero + (number))
#define ON if (line == __LINE__)
#define NEW(type) type *p = malloc(4 * sizeof *p)

static int same(int number) { return number; }
static int positive(int number) { if (number > 0) return 1; }
static void set_if(int *to, int condition) { if (condition) *to = 1; }

// clang-format off
int main(int argc, char **argv) {
    int line = atoi(argv[argc - 1]), table[4] = {0};
    ON { int n; if (n > 0) sink = 1; } // 'n' is used, but it was never set
    ON { int n; if (zero) n = 1; switch (n) { case 1: sink = 1; } } // 'n' is used, but it was never set
    ON { int n; sink = table[n]; } // 'n' is used, but it was never set
    ON { int *p; *p = 1; } // 'p' is used, but it was never set
    ON { int (*f)(void); f(); } // 'f' is used, but it was never set
    ON { double sum; sum += N(1); sink = sum; } // 'sum' is used, but it was never set
    ON { float f; printf("%f", f); } // printf is given 'f', but it was never set
    ON { long double d; sink = d > 1; } // 'd' is used, but it was never set
    ON { char c; while (c != 'q') c = 'q'; } // 'c' is used, but it was never set
    ON { short s; if (zero) s = 1; printf("%d", s); } // printf is given 's', but it was never set
    ON { bool found; if (zero) found = true; if (found) sink = 1; } // 'found' is used, but it was never set
    ON { int status; exit(status); } // exit is given 'status', but it was never set
    ON { int status; return status; } // 'status' is used, but it was never set
    ON { int n; set_if(&n, zero); sink = n / 2; } // 'n' is used, but it was never set
    ON { int n; sscanf("x", "%d", &n); printf("%d", n); } // printf is given 'n', but it was never set
    ON { int n, m = n; global = m; if (global) sink = 1; } // 'global' is used, but its value was never set
    ON { int n; if (same(n)) sink = 1; } // 'same(n)' is used, but its value was never set
    ON { if (positive(N(0))) sink = 1; } // 'positive(N(0))' is used, but its value was never set
    ON { int a[5]; a[N(0)] = 1; if (a[N(3)]) sink = 1; } // 'a[N(3)]' is used, but element 3 of 'a' was never set
    ON { int a[N(5)]; a[N(2)]++; sink = a[N(2)] > 1; } // 'a[N(2)]' is used, but element 2 of 'a' was never set
    ON { char a[20]; a[N(8)] = 1; if (a[N(9)]) sink = 1; } // 'a[N(9)]' is used, but element 9 of 'a' was never set
    ON { int *a = alloca(N(16)); if (a[N(1)]) sink = 1; } // 'a[N(1)]' is used, but element 1 of the block from alloca was never set
    ON { NEW(long); if (p[N(2)]) sink = 1; } // 'p[N(2)]' is used, but element 2 of the block from malloc was never set
    ON { NEW(short); if (p[N(2)]) sink = 1; } // 'p[N(2)]' is used, but element 2 of the block from malloc was never set
    ON { NEW(int); p[0] = 1; p = realloc(p, 64); if (p[N(1)]) sink = 1; } // 'p[N(1)]' is used, but element 1 of the block from realloc was never set
    ON { int *p = realloc(calloc(1, 4), 64); if (p[N(1)]) sink = 1; } // 'p[N(1)]' is used, but element 1 of the block from realloc was never set
    ON { NEW(struct node); p->value = 1; if (p->next) sink = 1; } // 'p->next' is used, but that part of the block from malloc was never set
    ON { NEW(struct node); p->value = 1; if (p->mark) sink = 1; } // 'p->mark' is used, but that part of the block from malloc was never set
    ON { NEW(struct node); p->mark = 1; if (p->is_last) sink = 1; } // 'p->is_last' is used, but that part of the block from malloc was never set
    ON { NEW(struct node); p->value++; p->value -= N(5); printf("%d", p->value); } // printf is given 'p->value', but that part of the block from malloc was never set
    ON { NEW(struct flags); if (p->ready) sink = 1; } // 'p->ready' is used, but that part of the block from malloc was never set
    ON { struct node a, b; a.value = 1; b = a; if (b.next) sink = 1; } // 'b.next' is used, but that part of 'b' was never set
    ON { NEW(int); memcpy(table, p, N(16)); if (table[N(1)]) sink = 1; } // 'table[N(1)]' is used, but element 1 of 'table' was never set
    ON { char s[16]; s[0] = 'a'; printf("%d %s", 1, s); } // printf reads the string 's', but its byte 1 was never set; is the '\0' missing?
    ON { char s[16]; strcat(s, "a"); } // strcat reads the string 's', but its byte 0 was never set
    ON { char *s = malloc(4); memcpy(s, "abc", N(3)); puts(s); } // puts reads the string 's', but its byte 3 was never set; is the '\0' missing?
    ON { char s[16]; strcpy(s, "ab"); write(1, s, sizeof s); } // write reads 's', but its byte 3 was never set
    ON { int a[3]; a[0] = 1; fwrite(a, sizeof *a, 3, stdout); } // fwrite reads 'a', but its byte 4 was never set
    ON { char s[8]; int c = s[N(4)]; if (c == 'b') sink = 1; } // 'c' is used, but its value was never set
    ON { char c, d = c; putchar(d); } // putchar is given 'd', but its value was never set
    ON { char s[16]; printf("%.5s", s); } // printf reads the string 's', but its byte 0 was never set
    ON { NEW(int); sink = memcmp(p, table, N(8)); } // memcmp reads 'p', but its byte 0 was never set
    return 0;
}
