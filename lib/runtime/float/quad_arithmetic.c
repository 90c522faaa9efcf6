// The four operations on _Float128.
#include "lib/runtime/float/number.h"

#include "lib/floating/core/operations.h"

_Float128 __addtf3(_Float128 a, _Float128 b) {
    return pack_quad(add(unpack_quad(a), unpack_quad(b)));
}

_Float128 __subtf3(_Float128 a, _Float128 b) {
    Number opposite = unpack_quad(b);
    opposite.is_negative ^= opposite.kind != KIND_NAN;
    return pack_quad(add(unpack_quad(a), opposite));
}

_Float128 __multf3(_Float128 a, _Float128 b) {
    return pack_quad(multiply(unpack_quad(a), unpack_quad(b)));
}

_Float128 __divtf3(_Float128 a, _Float128 b) {
    return pack_quad(divide(unpack_quad(a), unpack_quad(b)));
}

_Float128 __negtf2(_Float128 value) {
    return (Bits){(Bits){.as_quad = value}.bits ^ TOP_BIT}.as_quad;
}
