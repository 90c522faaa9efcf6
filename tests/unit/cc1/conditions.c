// What is concluded about tests of a byte must agree with trying all 256 values.
#include "cc1/opt/analysis/conditions.h"

#include "cc1/ir/fold.h"
#include "tests/unit/unit.h"

enum { TRIALS = 1500, BYTE_VALUES = 256 };

typedef struct Sample {
    Test test;
    bool holds[BYTE_VALUES];
} Sample;

static Sample random_sample(IrFunction *function, Value subject, uint64_t *seed) {
    static const int edges[] = {0, 1, -1, 127, -128, 126, -127};
    uint64_t choice = unit_random(seed) % (2 * COUNT_OF(edges));
    Value constant = ir_constant(
        function, IR_I8, choice < COUNT_OF(edges) ? (uint64_t)edges[choice] : unit_random(seed));
    Condition condition = unit_random(seed) % IF_ORDERED;
    Sample sample = {.test = test_of_comparison(function, condition, subject, constant)};
    for (int i = 0; i < BYTE_VALUES; i++) {
        Value truth =
            ir_fold_compare(function, condition, ir_constant(function, IR_I8, i), constant);
        sample.holds[i] = ir_at(function, truth)->integer;
    }
    return sample;
}

static bool includes(const Test *range, int value) {
    return !range->is_empty && (uint8_t)(value - range->low) <= range->span;
}

UNIT_TEST(ranges_agree_with_every_value) {
    IrFunction function = {0};
    uint64_t seed = 1;
    unsigned union_count = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        options.target = target_default();
        ir_function_reset(&function, NULL);
        Value subject = ir_new_instruction(&function, IR_PARAMETER, IR_I8, 0);
        Sample known = random_sample(&function, subject, &seed);
        Sample asked = random_sample(&function, subject, &seed);
        Test either, opposite = opposite_test(known.test);
        bool is_united = unite_tests(&known.test, &asked.test, &either);
        bool may_hold = false, may_fail = false, is_right = true;
        for (int i = 0; i < BYTE_VALUES; i++) {
            may_hold |= known.holds[i] && asked.holds[i];
            may_fail |= known.holds[i] && !asked.holds[i];
            is_right &= includes(&opposite, i) != known.holds[i] &&
                        (!is_united || includes(&either, i) == (known.holds[i] || asked.holds[i]));
        }
        ck_assert(is_right);
        ck_assert_int_eq(follows_from(&known.test, &asked.test), !may_fail   ? ALWAYS
                                                                 : !may_hold ? NEVER
                                                                             : UNDECIDED);
        union_count += is_united;
    }
    ck_assert_uint_gt(union_count, TRIALS / 4);
    ir_function_free(&function);
}
