// The simplifier walks the dominator tree once, and does to each instruction all that can be done
// with what is known by then: it folds constants, applies the rules of algebra in the other files,
// reuses a value that was computed or loaded before, and decides branches. Doing these together
// lets each feed the others without a second walk.
//
// Needs: nothing. May leave blocks that cannot be reached.
#include "cc1/opt/passes.h"
#include "cc1/opt/simplify/simplifier.h"

// Rules make instructions, to which rules are applied in turn, but only to this depth.
enum { DEEPEST_REWRITE = 12 };

void grow_knowledge(Simplifier *simplifier) {
    enum { SPARE = 64 };
    size_t count = simplifier->function->instructions.count, room = count + count / 4 + SPARE;
    Knowledge *larger = ARENA_ARRAY(simplifier->scratch, Knowledge, room);
    if (simplifier->knowledge)
        memcpy(larger, simplifier->knowledge, simplifier->knowledge_room * sizeof *larger);
    simplifier->knowledge = larger;
    simplifier->knowledge_room = room;
}

// ---- One instruction

static Value visit(Simplifier *simplifier, Value value);

// Equal constants become one Value, so that rules can compare them as they do any others.
static inline Value current_form(Simplifier *simplifier, Value value) {
    value = ir_resolve(simplifier->function, value);
    if (ir_has(ir_at(simplifier->function, value), OP_FLOATING) &&
        !knowledge_of(simplifier, value)->is_visited)
        return visit(simplifier, value);
    return value;
}

// An undefined operand may be ignored only in favour of a value that is there on every path.
static Value simplify_phi(Simplifier *simplifier, Value phi) {
    IrFunction *function = simplifier->function;
    const Instruction *instruction = ir_at(function, phi);
    Value only = 0, undefined = 0;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        Value operand = ir_operands(instruction)[i];
        if (opcode_of(simplifier, operand) == IR_UNDEFINED)
            undefined = operand;
        else if (operand != phi && only && operand != only)
            return 0;
        else if (operand != phi)
            only = operand;
    }
    if (!only || !knowledge_of(simplifier, only)->is_visited)
        return only ? 0 : undefined;
    bool is_there =
        is_available(simplifier, only) && peek(simplifier, only).block != instruction->block;
    return !undefined || is_there ? only : 0;
}

static Value simplify_computation(Simplifier *simplifier, Instruction instruction) {
    if (ir_is_vector(instruction.type) || instruction.opcode == IR_EXTRACT ||
        instruction.opcode == IR_REDUCE)
        return simplify_vector(simplifier, instruction);
    if (opcode_of(simplifier, left_of(&instruction)) == IR_CONSTANT &&
        instruction.operand_count <= 2) {
        Value folded = ir_fold(simplifier->function, &instruction, left_of(&instruction),
                               right_of(&instruction));
        if (folded)
            return folded;
    }
    if (ir_has(&instruction, OP_COMMUTATIVE) &&
        opcode_of(simplifier, left_of(&instruction)) == IR_CONSTANT &&
        opcode_of(simplifier, right_of(&instruction)) != IR_CONSTANT)
        return make_flagged(simplifier, instruction.opcode, right_of(&instruction),
                            left_of(&instruction), instruction.flags);
    if (ir_is_floating(instruction.type) && instruction.opcode != IR_REINTERPRET)
        return simplify_floating(simplifier, instruction);
    if (ir_has(&instruction, OP_SHIFT))
        return simplify_shift(simplifier, instruction);
    switch (instruction.opcode) {
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY:
    case IR_NEGATE: return simplify_arithmetic(simplifier, instruction);
    case IR_DIVIDE:
    case IR_REMAINDER:
    case IR_DIVIDE_UNSIGNED:
    case IR_REMAINDER_UNSIGNED: return simplify_division(simplifier, instruction);
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_NOT:
    case IR_BYTE_SWAP: return simplify_bitwise(simplifier, instruction);

    case IR_COMPARE: return simplify_comparison(simplifier, instruction);
    case IR_SELECT: return simplify_select(simplifier, instruction);
    case IR_SIGN_EXTEND:
    case IR_ZERO_EXTEND:
    case IR_TRUNCATE:
    case IR_FLOAT_TO_INTEGER:
    case IR_REINTERPRET: return simplify_conversion(simplifier, instruction);
    case IR_IS_CONSTANT:
    case IR_OBJECT_SIZE: return simplify_query(simplifier, instruction);
    default: return 0;
    }
}

// An instruction without a value counts as replaced by whatever did its work.
static Value apply_rules(Simplifier *simplifier, Value value) {
    const Instruction *instruction = ir_at(simplifier->function, value);
    if (ir_has(instruction, OP_PURE) && is_plain(instruction))
        return simplify_computation(simplifier, *instruction);
    switch (instruction->opcode) {
    case IR_PHI: return simplify_phi(simplifier, value);
    case IR_RETURN:
        if (instruction->operand_count)
            ir_operands(instruction)[0] = as_number(simplifier, operand_of(instruction));
        return 0;
    case IR_LOAD: return simplify_load(simplifier, value);
    case IR_STORE: simplify_store(simplifier, value); return 0;
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY: return simplify_copy(simplifier, *instruction);
    case IR_CALL: return simplify_call(simplifier, value);
    default: return ir_has(instruction, OP_CHECKS) ? simplify_check(simplifier, value) : 0;
    }
}

// Arithmetic takes an undefined integer for 0, which is as good as any and folds away.
static void update_operands(Simplifier *simplifier, Value value) {
    IrFunction *function = simplifier->function;
    for (uint32_t i = 0; i < ir_at(function, value)->operand_count; i++) {
        Value operand = current_form(simplifier, ir_operands(ir_at(function, value))[i]);
        if (UNLIKELY(opcode_of(simplifier, operand) == IR_UNDEFINED) &&
            ir_has(ir_at(function, value), OP_PURE) &&
            !ir_has(ir_at(function, value), OP_QUESTION) &&
            ir_is_integer(type_of(simplifier, operand)))
            operand = make_constant(simplifier, type_of(simplifier, operand), 0);
        ir_operands(ir_at(function, value))[i] = operand;
    }
}

static Value replace(Simplifier *simplifier, Value value, Value better) {
    better = current_form(simplifier, better);
    const Instruction *old = ir_at(simplifier->function, value);
    for (uint32_t i = 0; i < old->operand_count; i++) {
        uint32_t *uses = &knowledge_of(simplifier, ir_operands(old)[i])->uses;
        *uses -= *uses > 0;
    }
    uint32_t inherited = knowledge_of(simplifier, value)->uses;
    knowledge_of(simplifier, better)->uses += inherited;
    simplifier->has_changed |= old->block != 0;
    ir_replace(simplifier->function, value, better);
    return better;
}

// Returns what the value has become.
static Value visit(Simplifier *simplifier, Value value) {
    Value better = 0;
    update_operands(simplifier, value);
    if (simplifier->depth < DEEPEST_REWRITE) {
        simplifier->depth++;
        better = apply_rules(simplifier, value);
        simplifier->depth--;
    }
    IrType type = type_of(simplifier, value);
    if (!better && ir_is_integer(type)) {
        learn_bits(simplifier, value);
        if (ir_has(ir_at(simplifier->function, value), OP_PURE) &&
            !possible_bits(simplifier, value))
            better = make_constant(simplifier, type, 0);
    }
    if (better || (better = number_value(simplifier, value)))
        return replace(simplifier, value, better);
    Knowledge *knowledge = knowledge_of(simplifier, value);
    knowledge->is_visited = true;
    knowledge->epoch = simplifier->epoch += writes_memory(ir_at(simplifier->function, value));
    return value;
}

// ---- Making instructions

Value make(Simplifier *simplifier, Instruction model) {
    Value value = build_operation(&simplifier->builder, model.opcode, model.type,
                                  ir_operands(&model), model.operand_count);
    Instruction *instruction = ir_at(simplifier->function, value);
    instruction->flags = model.flags;
    instruction->variant = model.variant;
    instruction->integer = model.integer;
    for (uint32_t i = 0; i < model.operand_count; i++)
        knowledge_of(simplifier, model.inline_operands[i])->uses++;
    return visit(simplifier, value);
}

Value make_constant(Simplifier *simplifier, IrType type, uint64_t bits) {
    Instruction model = {IR_CONSTANT, type, .integer = ir_wrap(type, bits)};
    Value known = find_equivalent(simplifier, &model);
    return known ? known : visit(simplifier, ir_constant(simplifier->function, type, bits));
}

Value make_unary(Simplifier *simplifier, Opcode opcode, IrType type, Value operand) {
    return make(simplifier,
                (Instruction){opcode, type, .operand_count = 1, .inline_operands = {operand}});
}

Value make_flagged(Simplifier *simplifier, Opcode opcode, Value left, Value right, unsigned flags) {
    return make(simplifier, (Instruction){opcode, type_of(simplifier, left), flags,
                                          .operand_count = 2, .inline_operands = {left, right}});
}

Value make_binary(Simplifier *simplifier, Opcode opcode, Value left, Value right) {
    return make_flagged(simplifier, opcode, left, right, 0);
}

Value make_immediate(Simplifier *simplifier, Opcode opcode, Value left, uint64_t right) {
    bool is_count = is_shift_or_rotation(opcode);
    if (!right && (is_count || opcode == IR_ADD))
        return left;
    IrType type = is_count ? IR_I32 : type_of(simplifier, left);
    return make_binary(simplifier, opcode, left, make_constant(simplifier, type, right));
}

Value make_compare(Simplifier *simplifier, Condition condition, Value left, Value right) {
    return make(simplifier, (Instruction){IR_COMPARE, IR_I32, .condition = condition,
                                          .operand_count = 2, .inline_operands = {left, right}});
}

Value make_compare_immediate(Simplifier *simplifier, Condition condition, Value left,
                             uint64_t right) {
    Value constant = make_constant(simplifier, type_of(simplifier, left), right);
    return make_compare(simplifier, condition, left, constant);
}

Value make_select(Simplifier *simplifier, Value condition, Value if_true, Value if_false) {
    return make(simplifier,
                (Instruction){IR_SELECT, type_of(simplifier, if_true), .operand_count = 3,
                              .inline_operands = {condition, if_true, if_false}});
}

Value make_resize(Simplifier *simplifier, Value integer, IrType type, bool is_signed) {
    IrType from = type_of(simplifier, integer);
    Opcode extension = is_signed ? IR_SIGN_EXTEND : IR_ZERO_EXTEND;
    return from == type
               ? integer
               : make_unary(simplifier, ir_is_smaller(type, from) ? IR_TRUNCATE : extension, type,
                            integer);
}

Value make_load(Simplifier *simplifier, IrType type, Value address, int64_t offset) {
    return make_unary(simplifier, IR_LOAD, type,
                      make_immediate(simplifier, IR_ADD, address, offset));
}

Value make_store(Simplifier *simplifier, Value address, int64_t offset, Value value) {
    address = make_immediate(simplifier, IR_ADD, address, offset);
    return make(simplifier,
                (Instruction){IR_STORE, .operand_count = 2, .inline_operands = {address, value}});
}

// ---- The walk

// A branch is always left on a comparison, so that later passes need know only one form.
static void simplify_terminator(Simplifier *simplifier, BlockId block, Value value) {
    IrFunction *function = simplifier->function;
    update_operands(simplifier, value);
    Instruction terminator = peek(simplifier, value);
    int64_t constant;
    if (terminator.opcode == IR_SWITCH &&
        is_constant(simplifier, operand_of(&terminator), &constant)) {
        ir_keep_only_edge(function, (Edge){block, switch_successor(terminator.table, constant)});
        simplifier->has_changed = true;
    } else if (terminator.opcode == IR_SWITCH) {
        uint64_t greatest = possible_bits(simplifier, operand_of(&terminator));
        if (greatest <= UINT16_MAX &&
            (!terminator.table->limit || greatest < terminator.table->limit))
            terminator.table->limit = greatest + 1;
    } else if (terminator.opcode == IR_BRANCH) {
        Value condition = condition_of(&terminator);
        if (opcode_of(simplifier, condition) != IR_COMPARE)
            condition = make_compare_immediate(simplifier, IF_NOT_EQUAL, condition, 0);
        ir_operands(ir_at(function, value))[0] = condition;
        Test test = test_of_truth(function, condition);
        Verdict verdict = decide(simplifier, &test);
        if (verdict != UNDECIDED)
            ir_keep_only_edge(function, (Edge){block, verdict == NEVER});
        simplifier->has_changed |= verdict != UNDECIDED;
    }
}

// Whether a block is still reached, now that some branches before it have been decided. It is
// unsure if its only ways in come later in the walk, as in a loop with two entries.
typedef enum Reach { UNSURE, REACHED, CUT_OFF } Reach;

static Reach reach_of(const Simplifier *simplifier, const uint8_t *reaches, BlockId id) {
    const Block *block = ir_block(simplifier->function, id);
    Reach reach = id == simplifier->function->first_block ? REACHED : CUT_OFF;
    for (uint32_t i = 0; i < block->predecessor_count && reach != REACHED; i++) {
        BlockId from = block->predecessors[i];
        if (simplifier->dominators.nodes[from].place &&
            !dominates(&simplifier->dominators, id, from))
            reach = reaches[from];
    }
    return reach;
}

// A block whose way in has been removed takes its own ways out with it.
static void cut_off(IrFunction *function, BlockId block) {
    ir_remove_edges(function, block);
    *ir_terminator(function, block) = (Instruction){
        IR_UNREACHABLE, .block = block, .previous = ir_terminator(function, block)->previous};
}

static void simplify_block(Simplifier *simplifier, BlockId block) {
    IrFunction *function = simplifier->function;
    simplifier->epoch++;
    learn_from_edge(simplifier, block);
    FOR_EACH_INSTRUCTION (value, function, block) {
        simplifier->builder = ir_before(function, value);
        if (ir_at(function, value)->next)
            visit(simplifier, value);
        else
            simplify_terminator(simplifier, block, value);
    }
}

static size_t count_uses(Simplifier *simplifier) {
    const IrFunction *function = simplifier->function;
    size_t count = 0;
    grow_knowledge(simplifier);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *instruction = ir_at(function, value);
            const Value *operands = ir_operands(instruction);
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                simplifier->knowledge[operands[i]].uses++;
            if (instruction->opcode == IR_SIGN_EXTEND)
                simplifier->knowledge[operands[0]].is_sign_extended = true;
            count++;
        }
    }
    return count;
}

// An unsure block is left alone. If it cannot be reached, its phis may have lost their first
// values, and `x = x + 1` would send the rules round for ever. Tells whether there was none.
static bool walk(IrFunction *function, Arena *scratch, bool *has_changed) {
    Simplifier simplifier = {function, scratch, find_dominators(function, scratch),
                             .aliases = {.function = function, .scratch = scratch}};
    size_t facts_per_block = function->settings->checks ? 2 : 1;
    simplifier.facts =
        ARENA_ARRAY(scratch, Fact, facts_per_block * simplifier.dominators.count + 1);
    begin_numbering(&simplifier, count_uses(&simplifier));
    uint8_t *reaches = ARENA_ARRAY(scratch, uint8_t, function->blocks.count);
    bool is_complete = true;
    for (uint32_t i = 0; i < simplifier.dominators.count; i++) {
        BlockId block = simplifier.dominators.order[i];
        reaches[block] = reach_of(&simplifier, reaches, block);
        if (reaches[block] == REACHED)
            simplify_block(&simplifier, block);
        else if (reaches[block] == CUT_OFF)
            cut_off(function, block);
        else
            is_complete = false;
    }
    *has_changed |= simplifier.has_changed;
    return is_complete;
}

bool simplify(IrFunction *function, Arena *scratch) {
    enum { MOST_WALKS = 3 };
    bool has_changed = false;
    for (int count = 0; count < MOST_WALKS && !walk(function, scratch, &has_changed); count++) {
        ir_settle(function);
        remove_unreachable_blocks(function, scratch);
    }
    return has_changed;
}
