// Choices between two values, which can often be made by arithmetic on the condition.
#include "cc1/opt/simplify/simplifier.h"

// The condition, which is 1 or 0, can often do the work of choosing.
static Value choose_by_arithmetic(Simplifier *simplifier, Value condition, Value if_true,
                                  Value if_false) {
    IrType type = type_of(simplifier, if_true);
    int64_t first = 0, second = 0;
    bool is_fixed =
        is_constant(simplifier, if_true, &first) && is_constant(simplifier, if_false, &second);
    if (!is_fixed) {
        Value base;
        second = 0;
        if (!match_immediate(simplifier, if_true, IR_ADD, &base, &first) || base != if_false)
            return 0;
    }
    int64_t step = ir_wrap(type, (uint64_t)first - second);
    if (is_fixed && !first && step == -1)
        return make_resize(simplifier, make_compare_immediate(simplifier, IF_EQUAL, condition, 0),
                           type, false);
    if (step != 1 && step != -1 && !(is_fixed && !second && step > 0 && is_power_of_two(step)))
        return 0;
    Value truth = make_resize(simplifier, condition, type, false);
    return make_binary(simplifier, IR_ADD, make_immediate(simplifier, IR_MULTIPLY, truth, step),
                       if_false);
}

Value simplify_select(Simplifier *simplifier, Instruction choice) {
    Value condition = condition_of(&choice), if_true = if_true_of(&choice),
          if_false = if_false_of(&choice);
    Instruction comparison = peek(simplifier, condition);
    Test test = test_of_truth(simplifier->function, condition);
    Verdict verdict = if_true == if_false ? ALWAYS : decide(simplifier, &test);
    if (verdict != UNDECIDED)
        return verdict == ALWAYS ? if_true : if_false;
    if (comparison.opcode != IR_COMPARE)
        return make_select(simplifier,
                           make_compare_immediate(simplifier, IF_NOT_EQUAL, condition, 0), if_true,
                           if_false);
    if (is_equality(comparison.condition) &&
        ((left_of(&comparison) == if_true && right_of(&comparison) == if_false) ||
         (right_of(&comparison) == if_true && left_of(&comparison) == if_false)))
        return comparison.condition == IF_EQUAL ? if_false : if_true;
    if (choice.type == IR_I32 && opcode_of(simplifier, if_true) == IR_COMPARE &&
        is_number(simplifier, if_false, 0))
        return make_binary(simplifier, IR_AND, condition, if_true);
    if (choice.type == IR_I32 && opcode_of(simplifier, if_false) == IR_COMPARE &&
        is_number(simplifier, if_true, 1))
        return make_binary(simplifier, IR_OR, condition, if_false);
    return choose_by_arithmetic(simplifier, condition, if_true, if_false);
}
