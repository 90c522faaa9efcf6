// Comparisons of _Float128. The caller tests the result against zero with the operator that it
// wants, so for a NaN each function returns a value that makes its own operator false. Callers
// test the whole register, which is why the results are long.
#include "lib/runtime/float/number.h"

enum { LESS = -1, EQUAL = 0, GREATER = 1, UNORDERED = 2 };

typedef enum Manner { QUIET, SIGNALS_ANY_NAN } Manner;

// Apart from NaNs, the bits below the sign are ordered just as the magnitudes are.
static Int128 rank(_Float128 value) {
    Unsigned128 bits = (Bits){.as_quad = value}.bits;
    return bits & TOP_BIT ? -(bits ^ TOP_BIT) : bits;
}

static long compare(_Float128 a, _Float128 b, Manner manner) {
    Number first = unpack_quad(a), second = unpack_quad(b);
    if (first.kind != KIND_NAN && second.kind != KIND_NAN) {
        note_subnormals(first, second);
        return rank(a) < rank(b) ? LESS : rank(a) > rank(b) ? GREATER : EQUAL;
    }
    if (manner == SIGNALS_ANY_NAN || is_signalling(first) || is_signalling(second))
        __sfp_handle_exceptions(EXCEPTION_INVALID);
    return UNORDERED;
}

long __unordtf2(_Float128 a, _Float128 b) {
    return compare(a, b, QUIET) == UNORDERED;
}

long __eqtf2(_Float128 a, _Float128 b) {
    return compare(a, b, QUIET) != EQUAL;
}

long __netf2(_Float128 a, _Float128 b) {
    return __eqtf2(a, b);
}

long __letf2(_Float128 a, _Float128 b) {
    return compare(a, b, SIGNALS_ANY_NAN);
}

long __lttf2(_Float128 a, _Float128 b) {
    return __letf2(a, b);
}

long __getf2(_Float128 a, _Float128 b) {
    return -__letf2(b, a);
}

long __gttf2(_Float128 a, _Float128 b) {
    return __getf2(a, b);
}
