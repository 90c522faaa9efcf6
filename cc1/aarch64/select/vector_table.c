// Which operations on vectors NEON has, and what each costs. vector.c has an introduction.
#include "cc1/aarch64/select/vectors.h"

enum { ALL = 1 + 2 + 4 + 8, SHORT = 1 + 2 + 4 };

const VectorRow a64_vector_rows[IR_OPCODE_COUNT] = {
    [IR_ADD] = {BINARY("%+add"), ALL, .is_floating = true},
    [IR_SUBTRACT] = {BINARY("%+sub"), ALL, .is_floating = true},
    [IR_MULTIPLY] = {BINARY("*%+mul"), SHORT, .is_floating = true},
    [IR_DIVIDE] = {BINARY("fdiv"), .is_floating = true},
    [IR_NEGATE] = {UNARY("%+neg"), ALL, .is_floating = true},
    [IR_ABSOLUTE] = {UNARY("%+abs"), ALL, .is_floating = true},
    [IR_SQUARE_ROOT] = {UNARY("fsqrt"), .is_floating = true},
    [IR_AND] = {BITWISE("and"), ALL, .is_floating = true},
    [IR_OR] = {BITWISE("orr"), ALL, .is_floating = true},
    [IR_XOR] = {BITWISE("eor"), ALL, .is_floating = true},
    // fmin and fmax are not what the IR means, for a NaN or two zeros.
    [IR_MINIMUM] = {BINARY("smin"), .sizes = SHORT},
    [IR_MAXIMUM] = {BINARY("smax"), .sizes = SHORT},
    [IR_MINIMUM_UNSIGNED] = {BINARY("umin"), .sizes = SHORT},
    [IR_MAXIMUM_UNSIGNED] = {BINARY("umax"), .sizes = SHORT},
    [IR_AVERAGE] = {BINARY("urhadd"), .sizes = SHORT},
    [IR_ADD_SATURATING] = {BINARY("sqadd"), .sizes = ALL},
    [IR_SUBTRACT_SATURATING] = {BINARY("sqsub"), .sizes = ALL},
    [IR_ADD_SATURATING_UNSIGNED] = {BINARY("uqadd"), .sizes = ALL},
    [IR_SUBTRACT_SATURATING_UNSIGNED] = {BINARY("uqsub"), .sizes = ALL},

    [IR_SHIFT_LEFT] = {"shl\t%T0, %T1, #%2", .sizes = ALL},
    [IR_SHIFT_RIGHT] = {"sshr\t%T0, %T1, #%2", .sizes = ALL},
    [IR_SHIFT_RIGHT_UNSIGNED] = {"ushr\t%T0, %T1, #%2", ALL, .is_unsigned = true},
    [IR_ROTATE_LEFT] = {"", ALL, .more = 1},
    [IR_MULTIPLY_HIGH] = {"", SHORT, .more = 2},
    [IR_MULTIPLY_HIGH_UNSIGNED] = {"", SHORT, .is_unsigned = true, .more = 2},
    [IR_MULTIPLY_SIGNED_HALVES] = {"", 8, .more = 1},
    [IR_MULTIPLY_HALVES] = {"", 8, .is_unsigned = true, .more = 1},
    [IR_SUM_DISTANCES] = {"", 1, .more = 3},
    [IR_SUM_PRODUCTS] = {"", 2, .more = 2},
    [IR_PACK] = {">sqxtn%^\t%T0, %W1", 2 + 4 + 8, .more = 1},
    [IR_PACK_UNSIGNED] = {">sqxtun%^\t%T0, %W1", 2 + 4 + 8, .more = 1},
    [IR_COMPARE_LANES] = {"", ALL, .is_floating = true},
    [IR_SELECT_LANES] = {"", ALL, .is_floating = true},
    [IR_BROADCAST] = {"", ALL, .is_floating = true},
    [IR_PERMUTE] = {"", 1, .more = 2},
};

const char *a64_reduction_form(Opcode combiner, IrType vector, IrType lane) {
    if (lane == IR_I64 && vector == IR_V128 && combiner == IR_ADD)
        return "addp\t%d0, %D1";
    if (ir_is_floating(lane) || lane_count(vector, lane) < 4)
        return NULL;
    switch (combiner) {
    case IR_ADD: return "addv\t%E0, %T1";
    case IR_MINIMUM: return "sminv\t%E0, %T1";
    case IR_MAXIMUM: return "smaxv\t%E0, %T1";
    case IR_MINIMUM_UNSIGNED: return "uminv\t%E0, %T1";
    case IR_MAXIMUM_UNSIGNED: return "umaxv\t%E0, %T1";
    default: return NULL;
    }
}

unsigned aarch64_widest_vector(const Settings *settings) {
    return settings_have(settings, AARCH64_SIMD) ? VECTOR_SIZE : 0;
}

unsigned aarch64_vector_instructions(const Settings *settings, const VectorOperation *operation) {
    const VectorRow *row = &a64_vector_rows[operation->opcode];
    IrType lane = operation->lane;
    if (ir_size(operation->type) > aarch64_widest_vector(settings) ||
        ir_conditions[operation->condition].kind == ASKS_FOR_NAN)
        return 0;
    if (operation->opcode == IR_SHUFFLE)
        return a64_count_shuffle(operation);
    if (operation->opcode == IR_REDUCE)
        return a64_reduction_form(operation->combiner, operation->type, lane) ? 2 : 0;
    if (operation->from_lane)
        return a64_count_conversion(operation);
    if (ir_is_floating(lane) ? !row->is_floating : !(row->sizes & ir_size(lane)))
        return 0;
    return 1 + row->more + (operation->condition == IF_NOT_EQUAL) +
           (operation->has_lane_counts && operation->opcode != IR_SHIFT_LEFT);
}
