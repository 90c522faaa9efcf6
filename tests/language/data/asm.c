#include "check.h"
#include <cpuid.h>

static int is_zero(int value) {
    asm goto("test %0, %0; jz %l[zero]" : : "r"(value) : "cc" : zero);
    return 0;
zero:
    return 1;
}

int main(void) {
    int a = HIDE(5), b;
    asm("add {%1, %0|%0, %1}" : "+r"(a) : "ri"(3));
    asm("add {%[more], %0|%0, %[more]}" : "=&r"(b) : "0"(a), [more] "m"(a));
    CHECK(a == 8 && b == 16);
    asm("inc{l|} %0" : "+m"(a));
    asm("add{l|} {%1, %0|%0, %1}" : "+m,r"(a) : "i,r"(b));
    CHECK(a == 25 && is_zero(0) && !is_zero(a));

    _Bool below; int equal;
    asm("cmp {%3, %2|%2, %3}" : "=@ccb"(below), "=@cce"(equal) : "r"(b), "r"(a));
    CHECK(below && !equal);

    unsigned long low, high;
    asm("mul %3" : "=a"(low), "=d"(high) : "a"(HIDE(-1ul)), "r"(4ul));
    CHECK(high == 3 && low == -4ul);
    register long pinned asm("r10") = 77;
    asm("mov {%%r10, %0|%0, r10}" : "=r"(low) : "r"(pinned));
    CHECK(low == 77);

    double real = HIDE(16.0);
    asm("sqrtsd %0, %0" : "+x"(real));
    asm("btc {$63, %0|%0, 63}" : "+r"(real));
    long double extended = HIDE(9.0L);
    asm("fsqrt" : "+t"(extended));
    CHECK(real == -4 && extended == 3);
    asm("fadd {%%st(1), %%st|st, st(1)}" : "+t"(extended) : "f"(HIDE(2.0L)));
    CHECK(extended == 5);
    float single;
    asm("fabs" : "=t"(single) : "0"(real));
    CHECK(single == 4);
    struct { char bytes[4]; unsigned field : 5; } s = {"abc", 3};
    asm("inc %0" : "+r"(s.field));
    CHECK(s.field == 4);

    unsigned eax, ebx, ecx, edx;
    CHECK(__get_cpuid(1, &eax, &ebx, &ecx, &edx) && edx & bit_SSE2 && !__get_cpuid(0x7fffffff, &eax, &ebx, &ecx, &edx));
}
