// Contraction: a product that is only added or subtracted joins that operation, and is not rounded.
//
// The instruction overwrites the first of its three operands, and only the last can be memory. Its
// digits say which two it multiplies and which it adds: vfmadd231sd is second * third + first.
#include "cc1/x86/select/vectors.h"

enum { SHAPES = 4, ORDER_132 = 0, ORDER_213 = SHAPES, ORDER_231 = 2 * SHAPES };

static IrType lane_of(const Instruction *operation) {
    return ir_is_vector(operation->type) ? operation->lane : operation->type;
}

static bool is_spare_product(const Selector *selector, Value value, IrType lane) {
    return is_private(selector, value, IR_MULTIPLY) && lane_of(definition(selector, value)) == lane;
}

static void emit_fused(Selector *selector, Value value, unsigned opcode, Value first, Value second,
                       Value third) {
    IrType type = type_of(selector, value);
    if (ir_is_vector(type)) {
        Coder coder = begin_operation(selector, definition(selector, value));
        Operand sources[] = {use_vector(&coder, first), use_vector(&coder, second),
                             use_vector_or_memory(&coder, third)};
        Operand result = code_ternary(&coder, opcode, sources, -1);
        emit_move(selector, result_register(selector, value), result);
        return;
    }
    Operand middle = use_register(selector, second), last = use_register_or_memory(selector, third);
    emit3(selector, opcode, start_from(selector, value, first), middle, last);
}

bool select_fused(Selector *selector, Value value) {
    const Instruction *sum = definition(selector, value);
    const Settings *settings = selector->ir->settings;
    if (sum->opcode != IR_ADD && sum->opcode != IR_SUBTRACT)
        return false;
    IrType lane = lane_of(sum);
    if (!ir_is_floating(lane) || !has_fused_multiply_add(settings->features.chosen) ||
        !may_contract(settings))
        return false;
    bool is_product_first = is_spare_product(selector, left_of(sum), lane);
    if (!is_product_first && !is_spare_product(selector, right_of(sum), lane))
        return false;
    const Instruction *product =
        definition(selector, is_product_first ? left_of(sum) : right_of(sum));
    Value addend = is_product_first ? right_of(sum) : left_of(sum);
    Value factor = left_of(product), other = right_of(product);
    unsigned opcode = sum->opcode == IR_ADD ? X86_FMADD132SS
                      : is_product_first    ? X86_FMSUB132SS
                                            : X86_FNMADD132SS;
    opcode += 2 * ir_is_vector(sum->type) + (lane == IR_F64);

    order_operands(selector, &factor, &other);
    Value overwritten = factor, kept = addend;
    order_operands(selector, &overwritten, &kept);
    if (overwritten == addend)
        emit_fused(selector, value, opcode + ORDER_231, addend, factor, other);
    else if (is_in_memory(selector, addend))
        emit_fused(selector, value, opcode + ORDER_213, factor, other, addend);
    else
        emit_fused(selector, value, opcode + ORDER_132, factor, addend, other);
    return true;
}
