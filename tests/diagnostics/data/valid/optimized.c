/* options: -O2 */
/* Where a constant is needed, __builtin_constant_p cannot wait for the optimiser. */
int f(int n) {
    static int kept = __builtin_constant_p(n) ? n : 1;
    enum { KNOWN = __builtin_constant_p(n) };
    _Static_assert(!KNOWN && __builtin_choose_expr(!__builtin_constant_p(n), 1, 0), "");
    return ({ kept;; });
}
