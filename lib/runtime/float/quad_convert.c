// Conversions between _Float128 and the other floating types. In libgcc's names sf is float, df
// is double, xf is long double and tf is _Float128.
#include "lib/runtime/float/number.h"

static Number operand(Number number) {
    note_subnormals(number, number);
    return number;
}

_Float128 __extendsftf2(float value) {
    return pack_quad(operand(unpack_float(value)));
}

_Float128 __extenddftf2(double value) {
    return pack_quad(operand(unpack_double(value)));
}

_Float128 __extendxftf2(long double value) {
    return pack_quad(operand(unpack_extended(value)));
}

float __trunctfsf2(_Float128 value) {
    return pack_float(operand(unpack_quad(value)));
}

double __trunctfdf2(_Float128 value) {
    return pack_double(operand(unpack_quad(value)));
}

long double __trunctfxf2(_Float128 value) {
    return pack_extended(operand(unpack_quad(value)));
}
