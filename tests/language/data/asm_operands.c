// Operands of asm statements that are tied, pinned, constant, or too many for the registers.
#include "check.h"

typedef float Floats __attribute__((vector_size(16)));

static void ties(void) {
    unsigned long wide = HIDE(0x500000003ul), sum = 0;
    for (int i = HIDE(0); i < 2; i++, wide += 1ul << 32) {
        unsigned char narrow;
        asm volatile("shr {$32, %1|%1, 32}" : "=r"(narrow) : "0"(wide));
        sum += narrow;
    }
    CHECK(sum == 11 && wide == 0x700000003);

    unsigned half; // what the asm leaves above it is not part of it
    asm("" : "=r"(half) : "0"(wide));
    CHECK(HIDE((unsigned long)half) == 3);
    asm("mov {$-1, %q0|%q0, -1}" : "=r"(half));
    CHECK(HIDE((unsigned long)half) == 0xffffffff);

    asm("not %1" : "=r"(sum) : "0"(HIDE(-2))); // %1 has the input's size
    CHECK(sum == 1);
    asm("mov %1, %1" : "=r"(sum) : "0"(HIDE(1.0f))); // bits, not values
    CHECK(sum == 0x3f800000);
    Floats four;
    asm("shufps {$0, %0, %0|%0, %0, 0}" : "=x"(four) : "0"(HIDE(1.5f)));
    CHECK(four[0] == 1.5f && four[3] == 1.5f);
    float last;
    four[3] = HIDE(4);
    asm("shufps {$3, %0, %0|%0, %0, 3}" : "=x"(last) : "0"(four));
    CHECK(last == 4 && four[3] == 4);
}

static void pinned(void) {
    register long value asm("r9") = HIDE(4);
    asm("imul {%1, %0|%0, %1}" : "+r"(value) : "r"(value));
    CHECK(value == 16);
    long copy;
    asm("mov {%%rcx, %0|%0, rcx}" : "=r"(copy) : "c"(value)); // the constraint wins
    CHECK(copy == 16);
    asm("inc %0" : "+r"((unsigned long)copy));
    CHECK(copy == 17);
    Floats mask = {HIDE(2)}, seen;
    asm("movaps {%%xmm0, %0|%0, xmm0}" : "=x"(seen) : "Yz"(mask));
    CHECK(seen[0] == 2);
}

static long table[] = {10, 20};

static void constants(void) {
    static const long step = -3;
    long total = HIDE(1), seen;
    asm("add {%1, %0|%0, %1}" : "+r"(total) : "ri"(step));
    CHECK(total == -2);
    asm("mov {%a1, %0|%0, %a1}" : "=r"(seen) : "p"(&table[1]), "m"(table));
    CHECK(seen == 20);
    asm("mov {%P1(%%rip), %0|%0, %P1[rip]}" : "=r"(seen) : "p"(&table[1]), "m"(table));
    CHECK(seen == 20);
    asm("mov {%P1(%%rip), %0|%0, %P1[rip]}" : "=r"(seen) : "m"(table[0]));
    CHECK(seen == 10);
    asm("lea {%a1, %0|%0, %a1}" : "=r"(seen) : "r"((int)HIDE(0x100000007)));
    CHECK(seen == 7);
    void *here;
    asm("lea {%l1(%%rip), %0|%0, %l1[rip]}" : "=r"(here) : "X"(&&label));
label:
    CHECK(here == &&label);
}

static void x87(void) {
    float single = HIDE(1.5f);
    short count = HIDE(2);
    long double result;
    asm("fld%z1 %1; fimul%Z2 %2" : "=t"(result) : "m"(single), "m"(count));
    CHECK(result == 3);
    for (int i = 0; i < 10; i++) // an "f" input is not popped, or the stack would overflow
        asm volatile("" : : "f"(result) : "st");
    CHECK(HIDE(result) + 1 == 4);
}

#define ADD(n) "add {%" #n ", %0|%0, %" #n "};"
#define FOUR(p) "g"((p)[0]), "rm"((p)[1]), "g"((p)[2]), "rm"((p)[3])

static void crowd(long *p) {
    long sum = 0;
    asm(ADD(1) ADD(2) ADD(3) ADD(4) ADD(5) ADD(6) ADD(7) ADD(8) ADD(9) ADD(10) ADD(11) ADD(12)
        : "+&r"(sum) : FOUR(p), FOUR(p + 4), FOUR(p + 8) : "rax", "rdx", "r8", "r9", "r10");
    CHECK(sum == 78);
}

static void clobbers(void) {
    long a = HIDE(1), b = HIDE(2), c = HIDE(3);
    double d = HIDE(4.0);
    asm volatile("{xor %%edx, %%edx; xor %%r8d, %%r8d; mov $9, %%ch; pxor %%xmm0, %%xmm0|"
                 "xor edx, edx; xor r8d, r8d; mov ch, 9; pxor xmm0, xmm0}"
                 : "+r"(a), "+r"(b), "+r"(c), "+x"(d) : : "1", "36", "ch", "20", "#rsi");
    CHECK(a == 1 && b == 2 && c == 3 && d == 4);
}

int main(void) {
    ties();
    pinned();
    constants();
    x87();
    static long numbers[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    crowd(HIDE(&numbers[0]));
    clobbers();
}
