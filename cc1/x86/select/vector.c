// Arithmetic, comparisons and conversions on vectors. Only what vector_table.c admits comes here.
#include "cc1/opt/legalize/legalize.h"
#include "cc1/x86/select/vectors.h"

// The value whose bits this one inverts, or 0.
static Value inverse_of(const Selector *selector, Value value) {
    const Instruction * xor = definition(selector, value);
    bool inverts =
        xor->opcode == IR_XOR && xor->block == selector->ir_block &&ir_is_filled_with(
                                                   selector->ir, right_of(xor), UINT8_MAX);
    return inverts ? left_of(xor) : 0;
}

static Operand code_logic(Coder *coder, const Instruction *operation) {
    Selector *selector = coder->selector;
    Value left = left_of(operation), right = right_of(operation);
    X86Opcode opcode = operation->opcode == IR_AND  ? X86_PAND
                       : operation->opcode == IR_OR ? X86_POR
                                                    : X86_PXOR;
    if (opcode == X86_PAND && (inverse_of(selector, left) || inverse_of(selector, right))) {
        Value inverse = inverse_of(selector, left) ? left : right;
        right = inverse == left ? right : left;
        left = inverse_of(selector, inverse);
        selector->values[left].uses += selector->values[inverse].uses - 1;
        opcode = X86_PANDN;
    } else {
        order_sse_operands(selector, &left, &right);
    }
    Operand first = use_vector(coder, left);
    return code_bitwise(coder, opcode, operation->lane, first, use_vector_or_memory(coder, right));
}

// One count for all lanes is an immediate, or else the low 64 bits of a register.
static Operand use_count(Coder *coder, Value count) {
    Selector *selector = coder->selector;
    if (ir_is_vector(type_of(selector, count)))
        return use_vector_or_memory(coder, count);
    if (is_immediate(selector, count))
        return immediate((uint8_t)definition(selector, count)->integer);
    Operand wide = new_register(selector, IR_V128);
    emit2(selector, X86_MOVD, wide, use_register(selector, count));
    return wide;
}

// What lies above a vector of 8 bytes must not be divided, or it might raise an exception.
static Operand use_twice(Coder *coder, Value value) {
    Operand half = use_vector(coder, value);
    return code_binary(coder, X86_UNPCKLPD, half, half);
}

static Operand code_arithmetic(Coder *coder, const Instruction *operation, X86Opcode opcode) {
    Value left = left_of(operation), right = right_of(operation);
    if (operation->operand_count == 1)
        return code_unary(coder, opcode, use_vector_or_memory(coder, left));
    if (operation->opcode == IR_ROTATE_LEFT)
        return code_unary_with(coder, opcode, use_vector_or_memory(coder, left),
                               (int)definition(coder->selector, right)->integer);
    if (ir_has(operation, OP_COMMUTATIVE))
        order_sse_operands(coder->selector, &left, &right);
    bool is_padded = operation->opcode == IR_DIVIDE && operation->type == IR_V64;
    Operand first = is_padded ? use_twice(coder, left) : use_vector(coder, left);
    Operand second = is_padded                     ? use_twice(coder, right)
                     : ir_has(operation, OP_SHIFT) ? use_count(coder, right)
                                                   : use_vector_or_memory(coder, right);
    return code_binary(coder, opcode, first, second);
}

// ---- Comparisons

// The immediates of cmpps, which vpcmp shares. The other orders change places with these.
static const uint8_t predicates[IR_CONDITION_COUNT] = {
    [IF_EQUAL] = 0,       [IF_LESS] = 1,      [IF_BELOW] = 1,     [IF_LESS_EQUAL] = 2,
    [IF_BELOW_EQUAL] = 2, [IF_UNORDERED] = 3, [IF_NOT_EQUAL] = 4, [IF_ORDERED] = 7};

static const struct {
    X86Opcode equal, greater, to_mask, unsigned_to_mask, from_mask;
} comparisons[IR_TYPE_COUNT] = {
    [IR_I8] = {X86_PCMPEQB, X86_PCMPGTB, X86_PCMPB_TO_MASK, X86_PCMPUB_TO_MASK, X86_PMOVM2B},
    [IR_I16] = {X86_PCMPEQW, X86_PCMPGTW, X86_PCMPW_TO_MASK, X86_PCMPUW_TO_MASK, X86_PMOVM2W},
    [IR_I32] = {X86_PCMPEQD, X86_PCMPGTD, X86_PCMPD_TO_MASK, X86_PCMPUD_TO_MASK, X86_MASKED_MOVE_D},
    [IR_I64] = {X86_PCMPEQQ, X86_PCMPGTQ, X86_PCMPQ_TO_MASK, X86_PCMPUQ_TO_MASK, X86_MASKED_MOVE_Q},
    [IR_F32] = {.to_mask = X86_CMPPS_TO_MASK, .from_mask = X86_MASKED_MOVE_D},
    [IR_F64] = {.to_mask = X86_CMPPD_TO_MASK, .from_mask = X86_MASKED_MOVE_Q},
};

static Operand compare_by_mask(Coder *coder, IrType lane, Condition condition, Operand left,
                               Operand right) {
    bool is_unsigned = condition == IF_BELOW || condition == IF_BELOW_EQUAL;
    emit3(coder->selector,
          is_unsigned ? comparisons[lane].unsigned_to_mask : comparisons[lane].to_mask, left, right,
          immediate(predicates[condition]));
    if (!ir_is_narrow(lane))
        return code_unary(coder, comparisons[lane].from_mask,
                          code_uniform_constant(coder, IR_I8, UINT8_MAX));
    Operand result = new_register(coder->selector, IR_V512);
    emit1(coder->selector, comparisons[lane].from_mask, result);
    return result;
}

static Operand code_comparison(Coder *coder, const Instruction *comparison) {
    IrType lane = comparison->lane;
    Condition condition = comparison->lane_condition;
    bool has_predicate = ir_is_floating(lane) || coder->size == AVX512_SIZE;
    Value left = left_of(comparison), right = right_of(comparison);
    if (condition == IF_EQUAL) {
        order_sse_operands(coder->selector, &left, &right);
    } else if (has_predicate ? !predicates[condition] : condition == IF_LESS) {
        condition = swapped_condition(condition);
        left = right_of(comparison);
        right = left_of(comparison);
    }
    Operand first = use_vector(coder, left), second = use_vector_or_memory(coder, right);
    if (coder->size == AVX512_SIZE)
        return compare_by_mask(coder, lane, condition, first, second);
    if (has_predicate)
        return code_binary_with(coder, lane == IR_F32 ? X86_CMPPS : X86_CMPPD, first, second,
                                immediate(predicates[condition]));
    return code_binary(coder,
                       condition == IF_EQUAL ? comparisons[lane].equal : comparisons[lane].greater,
                       first, second);
}

// ---- The rest

// A conversion that widens reads just as many bytes as it needs, at any alignment.
static Operand code_conversion(Coder *coder, const Instruction *conversion, X86Opcode opcode) {
    Selector *selector = coder->selector;
    Value vector = operand_of(conversion);
    if (ir_is_smaller(conversion->from_lane, conversion->lane))
        return code_unary(coder, opcode, use_register_or_memory(selector, vector));
    if (ir_is_smaller(conversion->lane, conversion->from_lane))
        return code_unary(coder, opcode, use_register(selector, vector));
    return code_unary(coder, opcode, use_vector_or_memory(coder, vector));
}

// pshufb gives zero for an index with its top bit set. The others ignore the bits that they do not
// need, and take the indexes first.
static Operand code_permutation(Coder *coder, const Instruction *permutation, X86Opcode opcode) {
    Operand indexes = use_vector(coder, right_of(permutation));
    if (opcode != X86_PSHUFB)
        return code_binary(coder, opcode, indexes,
                           use_vector_or_memory(coder, left_of(permutation)));
    indexes = code_binary(coder, X86_PAND, indexes,
                          code_uniform_constant(coder, IR_I8, ir_size(permutation->type) - 1));
    return code_binary(coder, opcode, use_vector(coder, left_of(permutation)), indexes);
}

// AVX packs each 16 bytes apart, which leaves the two middle quarters in each other's place.
static Operand code_packing(Coder *coder, const Instruction *packing, X86Opcode opcode) {
    enum { MIDDLE_EXCHANGED = 0xd8 };
    Operand packed = code_arithmetic(coder, packing, opcode);
    return coder->size == SSE_SIZE ? packed
                                   : code_unary_with(coder, X86_PERMQ, packed, MIDDLE_EXCHANGED);
}

static Operand code_operation(Coder *coder, Value value) {
    const Instruction *instruction = definition(coder->selector, value);
    switch (instruction->opcode) {
    case IR_AND:
    case IR_OR:
    case IR_XOR: return code_logic(coder, instruction);
    case IR_COMPARE_LANES: return code_comparison(coder, instruction);
    case IR_SELECT_LANES: {
        Operand mask = use_vector(coder, condition_of(instruction));
        Operand if_false = use_vector(coder, if_false_of(instruction));
        return code_choice(coder, instruction->lane, mask,
                           use_vector_or_memory(coder, if_true_of(instruction)), if_false);
    }
    case IR_SHUFFLE: return code_shuffle_of(coder, instruction);
    case IR_BROADCAST: return code_broadcast(coder, operand_of(instruction));
    case IR_INSERT: return code_insertions(coder, value);
    case IR_CONCATENATE: return code_concatenation(coder, instruction);
    default: break;
    }
    VectorOperation operation = describe_operation(coder->selector->ir, instruction);
    X86Opcode opcode = vector_opcode(coder, &operation);
    assert(opcode);
    if (operation.from_lane)
        return code_conversion(coder, instruction, opcode);
    if (operation.opcode == IR_PACK || operation.opcode == IR_PACK_UNSIGNED)
        return code_packing(coder, instruction, opcode);
    return operation.opcode == IR_PERMUTE ? code_permutation(coder, instruction, opcode)
                                          : code_arithmetic(coder, instruction, opcode);
}

void select_vector(Selector *selector, Value value) {
    if (!may_use_sse(selector)) // which has been reported
        return;
    if (select_fused(selector, value))
        return;
    if (definition(selector, value)->opcode == IR_EXTRACT) {
        select_extraction(selector, value);
        return;
    }
    Coder coder = begin_operation(selector, definition(selector, value));
    Operand result = code_operation(&coder, value);
    emit_move(selector, result_register(selector, value), result);
}
