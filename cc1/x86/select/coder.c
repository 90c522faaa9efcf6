// Writing instructions on vectors in whichever form the function's processor has.
#include "cc1/machine/constants.h"
#include "cc1/x86/select/vectors.h"

static Operand new_result(Coder *coder) {
    coder->count++;
    return coder->selector ? new_register(coder->selector, ir_vector_of_size(coder->size))
                           : in_register(FIRST_VIRTUAL + coder->count, coder->size);
}

static void emit_operands(const Coder *coder, X86Opcode opcode, unsigned count,
                          const Operand *operands) {
    Selector *selector = coder->selector;
    if (selector)
        emit_instruction(selector, machine_instruction(selector->machine, opcode, count, operands));
}

Operand code_unary(Coder *coder, X86Opcode opcode, Operand source) {
    Operand result = new_result(coder);
    emit_operands(coder, opcode, 2, (Operand[]){result, source});
    return result;
}

Operand code_unary_with(Coder *coder, X86Opcode opcode, Operand source, int number) {
    Operand result = new_result(coder);
    emit_operands(coder, opcode, 3, (Operand[]){result, source, immediate(number)});
    return result;
}

// The first operand is a copy of the second, which is then left out.
static Operand overwrite(Coder *coder, X86Opcode opcode, unsigned count, Operand *operands) {
    Operand result = new_result(coder);
    if (coder->selector)
        emit_move(coder->selector, result, operands[0]);
    for (unsigned i = count; i--;) // so that the original need not outlast the copy
        if (operands[i].kind == OPERAND_REGISTER && operands[i].name[0] == operands[0].name[0])
            operands[i] = resized(result, i ? operands[i].size : result.size);
    emit_operands(coder, opcode, count, operands);
    return result;
}

// `operands` has room for the result before the sources.
static Operand code_sources(Coder *coder, X86Opcode opcode, unsigned count, Operand *operands) {
    if (!coder_has(coder, FEATURE_AVX))
        return overwrite(coder, opcode, count, operands + 1);
    operands[0] = new_result(coder);
    emit_operands(coder, avx_form(opcode), count + 1, operands);
    return operands[0];
}

Operand code_binary(Coder *coder, X86Opcode opcode, Operand left, Operand right) {
    return code_sources(coder, opcode, 2, (Operand[]){{0}, left, right});
}

Operand code_binary_with(Coder *coder, X86Opcode opcode, Operand left, Operand right,
                         Operand last) {
    return code_sources(coder, opcode, 3, (Operand[]){{0}, left, right, last});
}

Operand code_ternary(Coder *coder, X86Opcode opcode, const Operand sources[3], int number) {
    return overwrite(coder, opcode, number < 0 ? 3 : 4,
                     (Operand[]){sources[0], sources[1], sources[2], immediate(number)});
}

// Both forms give the same bits, but a result is a cycle late if it crosses between the processor's
// integer and floating units.
Operand code_bitwise(Coder *coder, X86Opcode opcode, IrType lane, Operand left, Operand right) {
    if (coder->size < AVX512_SIZE &&
        (ir_is_floating(lane) || !exists_for(coder, FEATURE_SSE2, IR_I32)))
        opcode = opcode == X86_PAND    ? X86_ANDPS
                 : opcode == X86_PANDN ? X86_ANDNPS
                 : opcode == X86_POR   ? X86_ORPS
                                       : X86_XORPS;
    return code_binary(coder, opcode, left, right);
}

// It needs SSE4.1, whose form takes the mask in %xmm0.
Operand code_choice(Coder *coder, IrType lane, Operand mask, Operand if_true, Operand if_false) {
    enum { FIRST_CHOOSES = 0xca }; // the truth table of a ? b : c
    if (coder->size == AVX512_SIZE)
        return code_ternary(coder, X86_PTERNLOG,
                            (Operand[]){mask, code_in_register(coder, if_true), if_false},
                            FIRST_CHOOSES);
    X86Opcode opcode = ir_size(lane) == 8 ? X86_BLENDVPD : X86_BLENDVPS;
    if (ir_is_integer(lane) && exists_for(coder, FEATURE_SSE4_1, lane))
        opcode = X86_PBLENDVB;
    if (!coder_has(coder, FEATURE_AVX) && coder->selector) {
        emit_move(coder->selector, in_register(XMM0, SSE_SIZE), mask);
        mask = in_register(XMM0, SSE_SIZE);
    }
    return code_binary_with(coder, opcode, if_false, if_true, mask);
}

Operand code_constant(const Coder *coder, const uint8_t *bytes) {
    return at_symbol(ANCHOR_SYMBOL, coder->selector ? pooled_bytes(bytes, coder->size) : NULL,
                     coder->size);
}

Operand code_uniform_constant(const Coder *coder, IrType lane, uint64_t bits) {
    uint8_t bytes[LARGEST_VECTOR];
    for (unsigned i = 0; i < coder->size / ir_size(lane); i++)
        write_lane(bytes, lane, i, bits);
    return code_constant(coder, bytes);
}

Operand code_zero(Coder *coder) {
    Operand result = new_result(coder);
    emit_operands(coder, X86_CLEAR_SSE, 1, &result);
    return result;
}

Operand code_in_register(Coder *coder, Operand operand) {
    return operand.kind == OPERAND_REGISTER ? operand : code_unary(coder, X86_MOVUPS, operand);
}

// Zeros are harmless to all of these, though not to a division: see use_twice.
static bool needs_clear_halves(const Selector *selector, const Instruction *operation) {
    if (operation->type != IR_V64 || is_allowed(selector->ir, MAY_IGNORE_TRAPS))
        return false;
    switch (operation->opcode) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY:
    case IR_SQUARE_ROOT:
    case IR_MINIMUM:
    case IR_MAXIMUM:
    case IR_COMPARE_LANES: return ir_is_floating(operation->lane);
    case IR_CONVERT_LANES:
    case IR_CONVERT_LANES_UNSIGNED:
        return ir_is_floating(operation->lane) || ir_is_floating(operation->from_lane);
    default: return false;
    }
}

static bool has_clear_half(const Selector *selector, Value value) {
    const Instruction *maker = definition(selector, value);
    return maker->opcode == IR_LOAD ||
           (ir_has(maker, OP_BASIC) && needs_clear_halves(selector, maker));
}

Coder begin_operation(Selector *selector, const Instruction *operation) {
    Coder coder = begin_coding(selector, operation->type);
    coder.clears_upper_halves = needs_clear_halves(selector, operation);
    return coder;
}

Operand use_vector(const Coder *coder, Value value) {
    Operand vector = resized(use_register(coder->selector, value), coder->size);
    if (!coder->clears_upper_halves || has_clear_half(coder->selector, value))
        return vector;
    Operand cleared = new_register(coder->selector, IR_V128);
    emit2(coder->selector, X86_MOVQ, cleared, vector);
    return cleared;
}

Operand use_vector_or_memory(const Coder *coder, Value value) {
    return ir_size(type_of(coder->selector, value)) == coder->size
               ? use_register_or_memory(coder->selector, value)
               : use_vector(coder, value);
}
