// What only i386 has. Each check that fails prints its line.
#include <alloca.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noipa))
#define CHECK(truth) ((truth) || printf("line %d\n", __LINE__))

typedef struct Big { int words[100]; } Big;

APART __attribute__((regparm(3))) static int64_t in_registers(int a, int64_t b, int c) { return a + b * c; }
APART __attribute__((regparm(2))) static int64_t skipped(int a, int64_t b, int c) { return a + b * c; }
APART __attribute__((stdcall)) static int popping(int a, double b) { return a - (int)b; }
APART __attribute__((fastcall)) static int fast(char a, int b, int c) { return a + 2 * b + 3 * c; }
APART static int plain(int a, int b, int c) { return fast(a, b, c); }
APART static Big copy(const Big *big) { return *big; }

// The frame needs three registers of its own here, one of which copying would like too.
APART static int crowded(const Big *big, int size) {
    _Alignas(64) Big local = *big;
    char *more = alloca(size);
    memset(more, 1, size);
    return copy(&local).words[99] + more[size - 1] + (uintptr_t)&local % 64;
}

APART static void bytes(char *to, char a, char b, char c, char d, char e, char f) {
    for (int i = 0; i < 2; i++, to += 6)
        to[0] = a++, to[1] = b++, to[2] = c++, to[3] = d++, to[4] = e++, to[5] = f++;
}

APART static uint64_t product(uint32_t a, uint32_t b) {
    uint64_t result;
    __asm__("mull %2" : "=A"(result) : "a"(a), "d"(b));
    return result;
}

APART static uint64_t halves_swapped(uint64_t x) {
    register uint64_t pair __asm__("edx") = x;
    __asm__("xchgl %%edx, %%ecx" : "+r"(pair));
    x = pair;
    __asm__("notl %0" : "+r"(x));
    return x;
}

APART static int choosy(char a, char b, int c, int d, char e) {
    __asm__("addb %1, %0; addb %4, %0" : "+&q"(a) : "q"(b), "r"(c), "r"(d), "q"(e));
    return a;
}

// It is both written out and, later, inlined.
extern inline __attribute__((always_inline)) int64_t twice(int64_t x) { return 2 * x; }

APART static float root(float x) {
    __asm__("fsqrt" : "+t"(x));
    return x;
}

// A signalling NaN must survive being copied.
APART static void copy_double(double *to, const double *from) { *to = *from; }

__thread int general = 1;
static __thread int local_dynamic __attribute__((tls_model("local-dynamic"))) = 2;
__thread int initial __attribute__((tls_model("initial-exec"))) = 3;

int main(void) {
    static Big big = {.words[99] = 7};
    CHECK(in_registers(1, 1LL << 40, 3) == (3LL << 40) + 1);
    CHECK(skipped(1, 1LL << 40, 3) == (3LL << 40) + 1);
    for (int i = 0; i < 100; i++)
        CHECK(popping(i, 2.5) + plain(1, 2, i) == 4 * i + 3);
    CHECK(crowded(&big, 9000) == 8);
    char text[13] = "";
    bytes(text, 'a', 'c', 'e', 'g', 'i', 'k');
    CHECK(!strcmp(text, "acegikbdfhjl"));
    CHECK(product(1U << 31, 6) == 3ULL << 32);
    CHECK(halves_swapped(0x100000002) == 0x2fffffffe);
    CHECK(choosy(1, 2, 3, 4, 5) == 8);
    CHECK(twice(product(1U << 31, 2)) == 1LL << 33);
    CHECK(root(6.25F) == 2.5F);
    union { uint64_t bits; double real; } from = {0x7ff0000000000001}, to;
    copy_double(&to.real, &from.real);
    CHECK(to.bits == from.bits);
    CHECK(general++ + local_dynamic++ + initial++ == 6 && general + local_dynamic + initial == 9);
    puts("done");
}
