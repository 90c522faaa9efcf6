/* options: -std=c2x */
struct node { struct node *next; union { int whole; char bytes[4]; }; unsigned flag : 1; };
struct node { struct node *next; union { int whole; char bytes[4]; }; unsigned flag : 1; };
typedef struct pair { struct half { int x; } a, b; } Pair;
typedef struct pair { struct half { int x; } a, b; } Pair;
enum colour { RED, GREEN = RED + 2 };
enum colour { GREEN = 2, RED = 0 };
enum small : char { TINY };
enum small : char { TINY };

struct half { int y; };       /* error: other contents */
struct half { long x; };      /* error: other contents */
struct half { int x, more; }; /* error: other contents */
struct half { struct half { int x; } x; }; /* error: redefinition */ /* error: other contents */
enum colour { RED, GREEN };   /* error: other contents */
enum small { TINY };          /* error: other contents */

struct node outer;
struct { int x; } nameless;

void scopes(void) {
    struct node { struct node *next; union { int whole; char bytes[4]; }; unsigned flag : 1; } same;
    same = outer;
    outer.next = &same;
    {
        struct node { struct node *next; } other;
        struct { int x; } another;
        outer = other;      /* error: struct node */
        nameless = another; /* error: struct */
    }
}
