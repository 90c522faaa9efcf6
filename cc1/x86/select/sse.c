// Arithmetic and conversions on float, double and vectors, which live in the SSE registers.
#include "cc1/machine/constants.h"
#include "cc1/x86/select/selector.h"

// By the type of a lane.
static const struct {
    X86Opcode add, subtract, multiply, divide;
} vector_opcodes[IR_TYPE_COUNT] = {
    [IR_I8] = {.add = X86_PADDB, .subtract = X86_PSUBB},
    [IR_I16] = {.add = X86_PADDW, .subtract = X86_PSUBW, .multiply = X86_PMULLW},
    [IR_I32] = {.add = X86_PADDD, .subtract = X86_PSUBD},
    [IR_I64] = {.add = X86_PADDQ, .subtract = X86_PSUBQ},
    [IR_F32] = {X86_ADDPS, X86_SUBPS, X86_MULPS, X86_DIVPS},
    [IR_F64] = {X86_ADDPD, X86_SUBPD, X86_MULPD, X86_DIVPD},
};

static X86Opcode arithmetic_opcode(const Instruction *instruction) {
    bool is_vector = instruction->type == IR_V128;
    IrType lane = instruction->lane;
    switch (instruction->opcode) {
    case IR_ADD: return is_vector ? vector_opcodes[lane].add : X86_ADDS;
    case IR_SUBTRACT: return is_vector ? vector_opcodes[lane].subtract : X86_SUBS;
    case IR_MULTIPLY: return is_vector ? vector_opcodes[lane].multiply : X86_MULS;
    case IR_DIVIDE: return is_vector ? vector_opcodes[lane].divide : X86_DIVS;
    case IR_AND: return X86_PAND;
    case IR_OR: return X86_POR;
    default: assert(instruction->opcode == IR_XOR); return X86_PXOR;
    }
}

static Operand copy_of(Selector *selector, Value value) {
    Operand copy = new_register(selector, type_of(selector, value));
    move_value(selector, copy, value);
    return copy;
}

// Orders for pshufd: two bits for each 32-bit lane, which name the lane that it is taken from.
enum { FIRST_LANE = 0x00, FIRST_HALF = 0x44, ODD_LANES = 0xf5, EVEN_LANES_FIRST = 0x08 };

static Operand shuffled(Selector *selector, Operand vector, int order) {
    Operand result = new_register(selector, IR_V128);
    emit3(selector, X86_PSHUFD, result, vector, immediate(order));
    return result;
}

// SSE2 multiplies only the even 32-bit lanes, each into 64 bits.
static void multiply_lanes(Selector *selector, Value value, Value left, Value right) {
    Operand even = copy_of(selector, left), factors = use_register(selector, right);
    Operand odd = shuffled(selector, even, ODD_LANES), result = result_register(selector, value);
    emit2(selector, X86_PMULUDQ, odd, shuffled(selector, factors, ODD_LANES));
    emit2(selector, X86_PMULUDQ, even, factors);
    emit_move(selector, result, shuffled(selector, even, EVEN_LANES_FIRST));
    emit2(selector, X86_PUNPCKLDQ, result, shuffled(selector, odd, EVEN_LANES_FIRST));
}

static void select_broadcast(Selector *selector, Value value, Value scalar) {
    bool is_wide = ir_size(type_of(selector, scalar)) == 8;
    Operand lane = new_register(selector, is_wide ? IR_F64 : IR_F32);
    emit_move(selector, lane, use_register(selector, scalar));
    emit3(selector, X86_PSHUFD, result_register(selector, value), lane,
          immediate(is_wide ? FIRST_HALF : FIRST_LANE));
}

static void select_lane_shift(Selector *selector, Value value, X86Opcode opcode) {
    const Instruction *shift = definition(selector, value);
    emit2(selector, opcode, start_from(selector, value, shifted_value_of(shift)),
          immediate(definition(selector, shift_count_of(shift))->integer));
}

static void select_arithmetic(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    Value left = left_of(instruction), right = right_of(instruction);
    if (instruction->opcode == IR_MULTIPLY && instruction->lane == IR_I32) {
        multiply_lanes(selector, value, left, right);
        return;
    }
    if (ir_has(instruction, OP_COMMUTATIVE))
        order_operands(selector, &left, &right);
    Operand source = use_register_or_memory(selector, right);
    emit2(selector, arithmetic_opcode(instruction), start_from(selector, value, left), source);
}

// Negation flips the sign bit, and the absolute value clears it.
static void select_sign_change(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    uint64_t sign = (uint64_t)1 << (8 * ir_size(instruction->type) - 1);
    bool negates = instruction->opcode == IR_NEGATE;
    IrSymbol *mask = pooled_constant((IrWide){negates ? sign : sign - 1, 0}, SSE_SIZE);
    emit2(selector, negates ? X86_XORPS : X86_ANDPS,
          start_from(selector, value, operand_of(instruction)),
          at_symbol(ANCHOR_SYMBOL, mask, SSE_SIZE));
}

// These keep the rest of the register that they write. Clearing it first spares them from waiting
// for whatever was there.
static void convert_to_floating(Selector *selector, X86Opcode opcode, Value value, Value from) {
    Operand source = use_register_or_memory(selector, from);
    Operand result = result_register(selector, value);
    emit1(selector, X86_CLEAR_SSE, result);
    emit2(selector, opcode, result, source);
}

// minss and maxss give their second operand unless the first is strictly beyond it, as `?:` does.
// Any other choice is made with a mask of all ones or all zeros.
static void select_floating_choice(Selector *selector, Value value) {
    const Instruction *choice = definition(selector, value);
    bool swaps = choice->condition == IF_GREATER || choice->condition == IF_GREATER_EQUAL;
    bool is_strict = choice->condition == IF_LESS || choice->condition == IF_GREATER;
    Value lesser = swaps ? right_of(choice) : left_of(choice);
    Value greater = swaps ? left_of(choice) : right_of(choice);
    Value if_true = if_true_of(choice), if_false = if_false_of(choice);
    Operand result = result_register(selector, value);
    if (is_strict && ((if_true == lesser && if_false == greater) ||
                      (if_true == greater && if_false == lesser))) {
        Operand other = use_register_or_memory(selector, if_false);
        move_value(selector, result, if_true);
        emit2(selector, if_true == lesser ? X86_MINS : X86_MAXS, result, other);
        return;
    }
    Operand bound = use_register_or_memory(selector, greater);
    move_value(selector, result, lesser);
    emit2(selector, is_strict ? X86_CMPLTS : X86_CMPLES, result, bound);
    Operand chosen = copy_of(selector, if_true);
    emit2(selector, X86_ANDPS, chosen, result);
    emit2(selector, X86_ANDNPS, result, use_register(selector, if_false));
    emit2(selector, X86_ORPS, result, chosen);
}

void select_sse(Selector *selector, Value value) {
    const Instruction *instruction = definition(selector, value);
    Value first = operand_of(instruction);
    bool is_double = instruction->type == IR_F64;
    switch (instruction->opcode) {
    case IR_NEGATE:
    case IR_ABSOLUTE: select_sign_change(selector, value); break;
    case IR_BROADCAST: select_broadcast(selector, value, first); break;
    case IR_SHIFT_LEFT: select_lane_shift(selector, value, X86_PSLLD); break;
    case IR_SHIFT_RIGHT: select_lane_shift(selector, value, X86_PSRAD); break;
    case IR_SHIFT_RIGHT_UNSIGNED: select_lane_shift(selector, value, X86_PSRLD); break;
    case IR_FLOATING_SELECT: select_floating_choice(selector, value); break;
    case IR_SQUARE_ROOT: {
        Operand result = start_from(selector, value, first);
        emit2(selector, X86_SQRTS, result, result);
        break;
    }
    case IR_INTEGER_TO_FLOAT:
        convert_to_floating(selector, is_double ? X86_CVTSI2SD : X86_CVTSI2SS, value, first);
        break;
    case IR_FLOAT_TO_FLOAT:
        convert_to_floating(selector, is_double ? X86_CVTSS2SD : X86_CVTSD2SS, value, first);
        break;
    case IR_FLOAT_TO_INTEGER: {
        Operand source = use_register_or_memory(selector, first);
        emit2(selector, source.size == 8 ? X86_CVTTSD2SI : X86_CVTTSS2SI,
              result_register(selector, value), source);
        break;
    }
    case IR_REINTERPRET: {
        Operand source = use_register_or_memory(selector, first);
        emit_move(selector, result_register(selector, value), source);
        break;
    }
    default: select_arithmetic(selector, value); break;
    }
}
