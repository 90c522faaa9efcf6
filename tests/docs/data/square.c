#define SIDE 3 + 1
#define SQUARE(x) x * x
int area = SQUARE(SIDE);
