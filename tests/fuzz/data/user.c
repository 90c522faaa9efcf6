#define FIRST(array) array[0]
extern int table[], sum(void *, double);
extern __thread int counter;
int zeroed[8];
int _start(void) { return sum(zeroed, 2) + FIRST(table) + counter; }
