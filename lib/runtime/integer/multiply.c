// The low 128 bits of a product, which are the same for signed and unsigned numbers.
#include "lib/runtime/runtime.h"

Int128 __multi3(Int128 a, Int128 b) {
    Unsigned128 lows = __mini_multiply_words(low_half(a), low_half(b));
    uint64_t crosses = low_half(a) * high_half(b) + high_half(a) * low_half(b);
    return join_halves(high_half(lows) + crosses, low_half(lows));
}
