// A program with something of each kind to count: loops, a switch, and calls through a pointer.
static int add(int a, int b) { return a + b; }
static int shift(int a, int b) { return a << (b & 3); }
int (*volatile steps[])(int, int) = {add, add, shift};
int cells[64];

static int classify(int n) {
    switch (n % 7) {
    case 0: return 3;
    case 1: case 2: return n / 3;
    case 5: return -n;
    default: return n > 40 ? 1 : 2;
    }
}

int main(int argc, char **argv) {
    int total = 0;
    for (int round = 0; round < 100; round++)
        for (int i = 0; i < 64; i++)
            cells[i] += steps[i % 3](classify(i + argc) & 15, round);
    for (int i = 0; i < 64; i++)
        total += cells[i] % (argc + 2);
    return total < 0 && argv;
}
