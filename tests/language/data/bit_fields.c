#include "check.h"
#include <sys/mman.h>

struct mixed { int a : 3; unsigned b : 7; _Bool c : 1; char whole; long d : 40; unsigned long e : 24; };
struct __attribute__((packed)) tight { unsigned a : 5; long b : 64; __int128 c : 100; unsigned d : 21; };
static struct tight constant = {17, -2, -((__int128)1 << 80), 0x1abcde};

int main(void) {
    struct mixed m = {.whole = 'w', .d = HIDE(-5), .b = 127};
    CHECK(m.a == 0 && m.b == 127 && m.c == 0 && m.d == -5 && m.e == 0);
    CHECK((m.a = HIDE(5)) == -3 && (m.c = HIDE(2)) == 1 && m.b++ == 127 && m.b == 0 && --m.b == 127);
    CHECK((m.e = HIDE(-1)) == 0xffffff && (m.e += 2) == 1 && (m.a /= 2) == -1 && m.b - 128 < 0);
    CHECK(m.whole == 'w' && m.d == -5 && m.c == 1);

    // The struct's last byte is the last that can be touched.
    char *pages = mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages + 4096, 4096, PROT_NONE);
    struct tight *t = (struct tight *)(pages + 4096) - 1;
    t->d = HIDE(0x1abcde), t->c = HIDE(-((__int128)1 << 80)), t->b = HIDE(-2), t->a = HIDE(17);
    CHECK(SAME(*t, constant) && t->a == 17 && t->b == -2 && t->c >> 80 == -1 && t->d == 0x1abcde);
}
