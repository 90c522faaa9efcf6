#define SEPARATE __attribute__((noipa))

volatile long sink;

SEPARATE void innermost(long value, double ratio) {
    sink = value * ratio;
}

SEPARATE int middle(int kept, long lost, int changed) {
    changed += 100;
    innermost(lost + 1, 0.5);
    return kept + changed;
}

int main(void) {
    return middle(1, 2, 3) - 104;
}
