static int square(int x) {
    return x * x;
}

int answer(void) {
    int side = 6;
    return square(side) + side;
}

unsigned tenth(unsigned x) {
    return x / 10;
}

int plain;
volatile int device;

void set_twice(void) {
    plain = 1;
    plain = 2;
    device = 1;
    device = 2;
}
