// The calls that gcc 14 makes for a wide _BitInt give what the operators give.
#include <assert.h>

typedef _BitInt(200) Big;
typedef unsigned _BitInt(135) Less;

void __mulbitint3(void *, int, const void *, int, const void *, int);
void __divmodbitint4(void *, int, void *, int, const void *, int, const void *, int);
void __fixdfbitint(void *, int, double);
float __floatbitintsf(const void *, int);

int main(void) {
    Big a = -0x123456789abcdef0123456789abcdef01234567wb, result = a, rest;
    Less b = (Less)-1 / 5;
    long small = -7;
    __mulbitint3(&result, -200, &result, -200, &b, 135);
    assert(result == (Big)((unsigned _BitInt(200))a * b));
    __mulbitint3(&result, -200, &a, -200, &small, -4);
    assert(result == a * -7);
    __divmodbitint4(&result, -200, &rest, -200, &a, -200, &b, 135);
    assert(result == a / b && rest == a % b);
    __divmodbitint4(0, 0, &rest, -200, &b, 135, &small, -4);
    assert(rest == (Big)b % -7);
    __fixdfbitint(&result, -200, -0x1.8p150);
    assert(result == -((Big)3 << 149));
    assert(__floatbitintsf(&small, -4) == -7 && __floatbitintsf(&small, 4) == 9);
}
