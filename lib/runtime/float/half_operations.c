// The operations on _Float16 that gcc's code may call for. Ours does them in float, as these do.

#ifdef __FLT16_MAX__
int __eqhf2(_Float16 left, _Float16 right) {
    return left != right;
}

int __nehf2(_Float16 left, _Float16 right) {
    return left != right;
}

static _Complex float widened(float real, float imaginary) {
    return __builtin_complex(real, imaginary);
}

_Complex _Float16 __mulhc3(_Float16 a, _Float16 b, _Float16 c, _Float16 d) {
    return widened(a, b) * widened(c, d);
}

_Complex _Float16 __divhc3(_Float16 a, _Float16 b, _Float16 c, _Float16 d) {
    return widened(a, b) / widened(c, d);
}
#endif
