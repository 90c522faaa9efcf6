#include <stdio.h>

#define SQUARE(x) x * x
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define CLEAR_BOTH(a, b) a = 0; b = 0

static int readings;

static int read_sensor(void) {
    return 10 * ++readings;
}

int main(void) {
    printf("square: %d\n", SQUARE(2 + 3));

    printf("larger: %d\n", LARGER(read_sensor(), 5));

    int width = 3, height = 4;
    if (width > 100)
        CLEAR_BOTH(width, height);
    printf("size: %d by %d\n", width, height);
    return 0;
}
