// One of each kind of symbol and of reference, for a Mach-O file.
int printf(const char *, ...);
extern int elsewhere;
extern int optional(void) __attribute__((weak_import));

int counter = 3, zero;
int tentative __attribute__((common));
const int constants[4] = {1, 2, 3, 4};
static int own = 4;
static char buffer[100];
int *pointer = &own;

__attribute__((weak)) int replaceable(void) {
    return buffer[3];
}

static double scaled(double x) {
    return x * 2.5;
}

int main(void) {
    own = 7;
    for (int i = 0; i < 3; i++)
        printf("%d %f\n", counter + tentative + zero + elsewhere, scaled(i));
    return optional ? optional() : 0;
}
