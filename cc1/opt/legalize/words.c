// For a function that has no registers for vectors. Once every vector has been halved down to 64
// bits, each becomes an integer. As with halves, a reinterpretation stands in for the vector until
// its users have taken the integer from it.
#include "cc1/opt/legalize/legalize.h"

static Value word_of(IrBuilder *builder, Value vector) {
    vector = ir_resolve(builder->function, vector);
    const Instruction *maker = ir_at(builder->function, vector);
    if (maker->opcode == IR_UNDEFINED)
        return ir_undefined(builder->function, IR_I64);
    return build_convert(builder, IR_REINTERPRET, IR_I64,
                         maker->opcode == IR_REINTERPRET ? operand_of(maker) : vector);
}

static Value insert_bits(IrBuilder *builder, const Instruction *insertion) {
    IrType lane = integer_lane(ir_type_of(builder->function, right_of(insertion)));
    unsigned shift = 8 * insertion->size;
    Value kept = build_immediate(builder, IR_AND, word_of(builder, left_of(insertion)),
                                 ~(ir_unsigned(lane, -1) << shift));
    Value bits = build_convert(builder, IR_REINTERPRET, lane, right_of(insertion));
    bits =
        build_immediate(builder, IR_SHIFT_LEFT, build_resize(builder, bits, IR_I64, false), shift);
    return build_binary(builder, IR_OR, kept, bits);
}

static Value join_words(IrFunction *function, const Instruction *phi) {
    Value word = ir_new_phi(function, phi->block, IR_I64);
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        IrBuilder edge = ir_before_use(function, word, i);
        Value operand = word_of(&edge, ir_operands(phi)[i]);
        ir_operands(ir_at(function, word))[i] = operand;
    }
    IrBuilder builder = ir_at_start(function, phi->block);
    return BUILD(&builder, IR_REINTERPRET, IR_V64, word);
}

static Value compute_word(IrBuilder *builder, const Instruction *operation) {
    if (operation->opcode == IR_LOAD)
        return build_load(builder, IR_I64, address_of(operation), operation->flags);
    if (operation->opcode == IR_INSERT)
        return insert_bits(builder, operation);
    if (!ir_has(operation, OP_BITWISE))
        return 0;
    Value left = word_of(builder, left_of(operation));
    return build_binary(builder, operation->opcode, left, word_of(builder, right_of(operation)));
}

Value rewrite_with_words(IrBuilder *builder, const Instruction *operation) {
    IrFunction *function = builder->function;
    Value first = operand_of(operation);
    if (operation->opcode == IR_STORE && ir_accessed_type(function, operation) == IR_V64)
        return build_store(builder, first, word_of(builder, stored_value_of(operation)),
                           operation->flags);
    if (operation->opcode == IR_EXTRACT && ir_type_of(function, first) == IR_V64)
        return build_extraction(builder, word_of(builder, first), operation->size, operation->type);
    if (operation->opcode == IR_REINTERPRET && ir_type_of(function, first) == IR_V64 &&
        (ir_opcode(function, first) == IR_REINTERPRET || !ir_at(function, first)->block))
        return build_extraction(builder, word_of(builder, first), 0, operation->type);
    if (operation->type != IR_V64)
        return 0;
    if (operation->opcode == IR_PHI)
        return join_words(function, operation);
    Value word = compute_word(builder, operation);
    return word ? build_convert(builder, IR_REINTERPRET, IR_V64, word) : 0;
}
