// The passes follow the costs and the target that they are given, not those of any one processor.
#include "cc1/opt/costs.h"
#include "cc1/opt/optimize.h"
#include "tests/unit/unit.h"

// Whether the word is in what the passes make of the function.
static bool leaves(const Costs *costs, const char *passes, const char *function, const char *word) {
    Buffer out = {0};
    options.input = "unit.ir";
    options.verify = true;
    options.file_settings = default_settings(options.target);
    options.file_settings.optimization = OPTIMIZE_SPEED;
    target_costs = costs;
    optimize_text(&out, text_of(function), passes);
    bool is_there = strstr(buffer_string(&out), word);
    buffer_free(&out);
    return is_there;
}

UNIT_TEST(a_fast_division_stays) {
    const char *third = "function third(i32)\n"
                        "b1:\n"
                        "%x = i32 parameter 0\n"
                        "%y = i32 divide %x, i32:3\n"
                        "return %y\n";
    Costs costs = {.word_type = IR_I64, .immediate_bits = 12, .offset_bits = 12};
    options.target = target_default();
    ck_assert(leaves(&costs, "simplify", third, "divide"));
    costs.divides_slowly = true;
    ck_assert(!leaves(&costs, "simplify", third, "divide"));
}

UNIT_TEST(stores_are_merged_only_where_alignment_does_not_matter) {
    const char *pair = "function pair(i64)\n"
                       "b1:\n"
                       "%p = i64 parameter 0\n"
                       "%q = i64 add %p, i64:1\n"
                       "store %p, i8:1\n"
                       "store %q, i8:1\n"
                       "return\n";
    Costs costs = {.word_type = IR_I64, .immediate_bits = 12, .offset_bits = 12};
    options.target = target_default();
    ck_assert(!leaves(&costs, "merge_stores", pair, "i16:257"));
    costs.allows_unaligned_access = true;
    ck_assert(leaves(&costs, "merge_stores", pair, "i16:257"));
    costs.immediate_bits = 8;
    ck_assert(!leaves(&costs, "merge_stores", pair, "i16:257"));
}

UNIT_TEST(an_address_is_as_wide_as_the_target_says) {
    const char *second = "function second()\n"
                         "slot $1, size 8, alignment 4\n"
                         "b1:\n"
                         "%p = i32 add $1, i32:4\n"
                         "store %p, i32:7\n"
                         "%x = i32 load %p\n"
                         "return %x\n";
    static Target small;
    small = *target_default();
    small.shapes[C_POINTER] = (TypeShape){4, 4};
    options.target = &small;
    Costs costs = {.word_type = IR_I32, .immediate_bits = 32, .offset_bits = 32};
    ck_assert(leaves(&costs, "split_slots,promote_slots", second, "return i32:7"));
}
