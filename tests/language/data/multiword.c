// A _BitInt that lives in memory, where the generated cases do not take it.
#include "check.h"
#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>

typedef _BitInt(200) Big;
typedef unsigned _BitInt(BITINT_MAXWIDTH) Widest;
constexpr Big far = (Big)3 << 180;
static const Big table[] = {[0 ... 2] = -far, far / 3, 1e50};
enum { FROM_BIG = far >> 179 };
static_assert(BITINT_MAXWIDTH == 65535 && sizeof(Widest) == 8192 && FROM_BIG == 6);
static_assert(_Generic(0x100000000000000000000000000000000wb, _BitInt(130): 1));
static_assert((Widest)-1 / 7 * 7 == (Widest)-1 && (Widest)-1 >> 65534 == 1);

static Big shared;
OPAQUE static Big change_shared(void) { return shared = 100; }
OPAQUE static Big weigh(char a, Big b, _BitInt(70) c, int d, _BitInt(128) e, Big f) {
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f;
}

OPAQUE static Big add_all(int count, ...) {
    va_list list;
    va_start(list);
    Big sum = 0;
    while (count--) {
        sum += va_arg(list, Big);
        sum += va_arg(list, _BitInt(70));
        sum += va_arg(list, int);
    }
    va_end(list);
    return sum;
}

static Big factorial(int n) { return n ? n * factorial(n - 1) : 1; }

int main(void) {
    Big x = HIDE(far), old = x++;
    CHECK(old == far && --x == far && (x ? x : 1) == far && (x ?: 1) == far && x && !!x);
    CHECK(table[2] == -far && table[3] == (Big)1 << 180 && (double)table[4] == 1e50);
    CHECK(weigh(1, x, -3, 4, -5, -x) == -4 * far - 17);
    CHECK(add_all(2, x, (_BitInt(70))-1, 5, x, (_BitInt(70))-2, 6) == 2 * far + 8);
    CHECK(factorial(HIDE(40)) == 815915283247897734345611269596115894272000000000wb);
    Big from = 1;
    CHECK((from = x) + change_shared() == far + 100 && ({ Big inner = x; inner + 1; }) == far + 1);
    CHECK("abc"[HIDE((Big)2)] == 'c' && 1 << HIDE((Big)4) == 16 && (char *)(Big)&x == (char *)&x);
    CHECK((Big)HIDE(-7.9) == -7 && (Big)HIDE(0x1p190L) == (Big)1 << 190 && (long double)x == 0x3p180L);
    CHECK((_Complex double)x == 0x3p180 && (Big)HIDE((_Complex float)5) == 5);

    Widest all = HIDE(-1);
    CHECK(all + 1 == 0 && all * all == 1 && all / (all >> 1) == 2 && all % 10 == 7);
    CHECK((double)all == __builtin_inf());

    _Atomic Big atom = far;
    atom += 5;
    CHECK(atom++ == far + 5 && atomic_fetch_sub(&atom, 6) == far + 6 && atomic_exchange(&atom, -1) == far);
    Big expected = 0;
    CHECK(!atomic_compare_exchange_strong(&atom, &expected, far) && expected == -1);
    CHECK(atomic_compare_exchange_strong(&atom, &expected, far) && atomic_load(&atom) == far);

    struct [[gnu::packed]] { char c; Big whole; Big part : 150; } packed = {1, factorial(5), factorial(4)};
    packed.whole *= packed.part--;
    CHECK(packed.whole == 2880 && packed.part == 23);
    static_assert(__builtin_mul_overflow_p((Big)1 << 150, (Big)1 << 150, (Big)0));
    static_assert(!__builtin_sub_overflow_p((Big)1 << 150, (Big)1 << 150, (char)0));
    switch (x) {
    case -far ... far - 1: CHECK(0);
    case far ... far + 9: return 0;
    }
    return 1;
}
