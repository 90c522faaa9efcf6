#include <library.h>

static volatile int tally;
int größe = 3;

static int square(int x) { return x * x; }

static int area(void) {
    return square(größe);
}

int main(void) {
    tally = area();
    return 0;
}
