int printf(const char *format, ...);

struct point {
    long x, y;
};

static double half(double value) {
    return value / 2;
}

long distance(struct point p) {
    return p.x + p.y;
}

int main(void) {
    unsigned char small = 200;
    printf("%d %f\n", small % 7, half(5));
    return 0;
}
