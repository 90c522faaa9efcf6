// Switches and chains of tests that become tables and tests of bits, and loops that are unswitched.
#include <stdio.h>
#define KEPT __attribute__((noinline))
int total;
KEPT void see(int number) {
    total = total * 3 % 1000 + number;
}
KEPT void sort(int c, int k) {
    int v = 0;
    switch (c) {
    case 1:
    case 3:
    case 9:
    case 12:
    case 20:
        v = k * 3;
        see(v);
        total += v;
        break;
    case 2:
    case 5:
    case 30:
        v = k + 3;
        see(v);
        total ^= v;
        break;
    }
    see(c);
}
KEPT int look_up(int c) {
    int weight = 1, seen = 0;
    switch (c) {
    case 0: weight = 7; break;
    case 1: weight = 9; break;
    case 2: weight = 4, seen = 1; break;
    case 4: weight = 2; break;
    }
    see(c);
    see(weight);
    return weight + c;
}
KEPT int skip(const char *text) {
    int length = 0;
    for (;;) {
        length++;
        switch (text[length]) {
        case ' ':
        case '\t':
        case '\n':
        case ',': continue;
        }
        break;
    }
    see(length);
    return length;
}
KEPT void chain(int c) {
    int kind = 0, tried = 0;
    if (c == 2 || (tried = 1, c == 9) || c == 20 || c == 31) {
        kind = 1;
        see(c);
    } else {
        kind = 2;
    }
    see(c + 1);
}
KEPT int mix(int *cells, int count, int adds) {
    int last = 0, way = 0;
    for (int i = 0; i < count; i++) {
        if (adds) {
            way = 1;
            cells[i] += last;
        } else {
            way = 2;
            cells[i + 1] = last * 5;
        }
        last = cells[i] % 7;
    }
    see(last);
    return last;
}
KEPT int bound(unsigned char c) {
    int low = c & 255, is_small = low < 300;
    if (low > 9)
        return 0;
    int tens = low / 10;
    see(tens + is_small);
    return low & 15;
}
int main(void) {
    static const int numbers[] = {1, 5, 7, 2, 20, 0, 31, 40};
    int cells[] = {3, 8, 1, 6, 4};
    for (int i = 0; i < 8; i++) {
        sort(numbers[i], i);
        see(look_up(numbers[i]));
        chain(numbers[i]);
        see(bound(numbers[i]));
    }
    see(skip("a \t,b"));
    see(mix(cells, 4, 1));
    see(mix(cells, 4, 0));
    printf("%d\n", total);
}
