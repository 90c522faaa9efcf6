enum colour { RED };
struct point { int x, y; unsigned flag : 1; struct point *next; char name[4]; };
union number { long whole; double real; };

const char *const names[2];
struct point origin;
union number total;
volatile _Complex float wave;
int area(struct point *point, enum colour colour, ...) { return 0; }
long old(c, x) char c; float x; { return c; }
void each(int (*visit)(), unsigned long long (*rows)[3]) {}
