// Multiplying by a constant without a multiplication, which takes three cycles. A shift takes one,
// and so does a lea, which adds one register to 1, 2, 4 or 8 times another. Two such steps make
// most small factors, but take more bytes, and so are mostly kept for loops.
#include "cc1/x86/select/selector.h"

static bool is_scale(int64_t number) {
    return number == 2 || number == 4 || number == 8;
}

static void emit_lea(Selector *selector, Operand to, Operand base, Operand index, int64_t scale) {
    Operand sum = at_register(base.name[0], 0, 0);
    sum.name[INDEX] = index.name[0];
    sum.scale = scale;
    emit2(selector, X86_LEA, to, sum);
}

// 25 is 5 * 5, and 11 is 5 * 2 + 1.
static bool multiply_by_two_leas(Selector *selector, Value value, Value left, int64_t factor) {
    for (int64_t scale = 2; scale <= 8; scale *= 2) {
        int64_t first = scale + 1;
        bool is_product = factor % first == 0 && is_scale(factor / first - 1);
        if (!is_product && !(factor % first == 1 && is_scale(factor / first)))
            continue;
        Operand x = use_register(selector, left), part = new_word(selector);
        emit_lea(selector, resized(part, x.size), x, x, scale);
        emit_lea(selector, result_register(selector, value), is_product ? part : x, part,
                 factor / first - is_product);
        return true;
    }
    return false;
}

// 31 is 32 - 1.
static bool multiply_near_power(Selector *selector, Value value, Value left, int64_t factor) {
    bool adds = is_power_of_two(factor - 1);
    if (!adds && !is_power_of_two(factor + 1))
        return false;
    Operand x = use_register(selector, left), result = result_register(selector, value);
    emit_move(selector, result, x);
    emit2(selector, X86_SHL, result, immediate(__builtin_ctzll(adds ? factor - 1 : factor + 1)));
    emit2(selector, adds ? X86_ADD : X86_SUB, result, x);
    return true;
}

bool multiply_by_steps(Selector *selector, Value value, Value left, int64_t factor) {
    if (factor < 2)
        return false;
    int shift = __builtin_ctzll(factor);
    int64_t odd = factor >> shift;
    if (odd == 1) {
        start_from(selector, value, left);
    } else if (selector->optimizing && is_scale(odd - 1) &&
               (!shift || level_of(selector->ir) != OPTIMIZE_SIZE)) {
        Operand x = use_register(selector, left);
        emit_lea(selector, result_register(selector, value), x, x, odd - 1);
    } else {
        return !shift && factor < INT32_MAX && selector->block->loop &&
               level_of(selector->ir) == OPTIMIZE_SPEED && !is_foldable_load(selector, left) &&
               (multiply_by_two_leas(selector, value, left, factor) ||
                multiply_near_power(selector, value, left, factor));
    }
    if (shift)
        emit2(selector, X86_SHL, result_register(selector, value), immediate(shift));
    return true;
}
