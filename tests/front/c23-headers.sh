# The freestanding headers have C23's names, and functions where the standard asks for them.
cat >main.c <<'END'
#include <assert.h>
#include <float.h>
#include <stdatomic.h>
#include <tgmath.h>
#define HAS_TYPE(value, type) static_assert(_Generic(value, type: 1, default: 0))
HAS_TYPE(nextdown(1.0F), float);
HAS_TYPE(exp10(1), double);
HAS_TYPE(fminimum_mag_num(1.0F, 1.0L), long double);
HAS_TYPE(fadd(1.0L, 1), float);
HAS_TYPE(dsqrt(2), double);
HAS_TYPE(f32mul((_Float128)1, 2), _Float32);
HAS_TYPE(FLT64_SNAN, _Float64);

struct point { int x, y; };
static struct point swap(struct point p) { return (struct point { int x, y; }){p.y, p.x}; }

int main(void) {
    volatile long double tiny = 0x1p-60L;
    assert(nextup(1.0F) == 1 + FLT_EPSILON && roundeven(2.5L) == 2 && llogb(tiny) == -60);
    assert(fsub(1 + tiny, 1) == 0x1p-60F && issignaling(FLT32_SNAN));

    atomic_flag flag = ATOMIC_FLAG_INIT;
    bool (*take)(volatile atomic_flag *, memory_order) = atomic_flag_test_and_set_explicit;
    assert(!take(&flag, memory_order_acquire) && (atomic_flag_test_and_set)(&flag));
    (atomic_signal_fence)(memory_order_seq_cst);
    (atomic_flag_clear_explicit)(&flag, memory_order_release);
    assert(!atomic_flag_test_and_set(&flag));

    struct point { int x, y; } mine = {1, 2}, other = swap(mine);
    assert((tiny ? swap(other) : mine).y == 2 && other.x == 2);
}
END
for level in -O0 "-O2 -g -D_GNU_SOURCE"; do
    # shellcheck disable=SC2086
    mini-cc -std=c2x $level -Wall -Werror -D__STDC_WANT_IEC_60559_TYPES_EXT__ main.c -lm
    ./a.out
done
