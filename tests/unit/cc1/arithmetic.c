// Folding must give what the same operation gives at run time.
#include "cc1/sema/constants/arithmetic.h"

#include "cc1/options.h"
#include "tests/unit/unit.h"

enum { TRIALS = 20000 };

static void make_types(void) {
    options.target = target_default();
    types_initialize();
}

// Small numbers and those near a power of two are where the mistakes are.
static uint64_t interesting(uint64_t *seed) {
    uint64_t value = unit_random(seed);
    return (uint64_t)((int64_t)value >> unit_random(seed) % 64)
           << unit_random(seed) % 2 * (value % 64);
}

static Bits folded(ExprKind operation, const Type *type, Wide left, Wide right) {
    Bits result = {0};
    fold_binary(operation, type, bits_of(left), bits_of(right), &result);
    return result;
}

UNIT_TEST(signed_operations_wrap_and_say_so) {
    make_types();
    uint64_t seed = 1;
    for (int i = 0; i < TRIALS; i++) {
        int32_t a = (int32_t)interesting(&seed), b = (int32_t)interesting(&seed), product;
        Bits result;
        bool overflows = __builtin_mul_overflow(a, b, &product);
        Outcome outcome = fold_binary(EXPR_MULTIPLY, INT_TYPE, bits_of(a), bits_of(b), &result);
        ck_assert(outcome == (overflows ? OUTCOME_OVERFLOW : OUTCOME_EXACT));
        ck_assert((Wide)wide_of(result) == product);
        ck_assert(folded(EXPR_LESS, INT_TYPE, a, b).low == (a < b));
        ck_assert((int64_t)folded(EXPR_SHIFT_RIGHT, INT_TYPE, a, b & 31).low == a >> (b & 31));
        if (b && b != -1) {
            ck_assert((int64_t)folded(EXPR_DIVIDE, INT_TYPE, a, b).low == a / b);
            ck_assert((int64_t)folded(EXPR_REMAINDER, INT_TYPE, a, b).low == a % b);
        }
    }
}

UNIT_TEST(division_has_no_traps) {
    make_types();
    const Type *wide = &basic_types[TYPE_INT128];
    Bits least = {0, (uint64_t)1 << 63}, result;
    ck_assert(fold_binary(EXPR_DIVIDE, wide, least, (Bits){0}, &result) == OUTCOME_UNDEFINED);
    fold_binary(EXPR_DIVIDE, wide, least, bits_of(-1), &result);
    ck_assert(wide_of(result) == wide_of(least));
}

UNIT_TEST(conversions_round_once) {
    make_types();
    uint64_t seed = 2;
    for (int i = 0; i < TRIALS; i++) {
        uint64_t integer = interesting(&seed);
        float single = (float)integer;
        Bits result, back;
        fold_conversion((Bits){integer, 0}, SIZE_TYPE, &basic_types[TYPE_FLOAT], &result);
        ck_assert(result.low == load32(&single) && !result.high);
        fold_conversion((Bits){integer, 0}, SIZE_TYPE, &basic_types[TYPE_LONG_DOUBLE], &result);
        ck_assert(fold_conversion(result, &basic_types[TYPE_LONG_DOUBLE], SIZE_TYPE, &back) ==
                  OUTCOME_EXACT);
        ck_assert(back.low == integer);
    }
}
