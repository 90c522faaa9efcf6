// Sparse conditional constant propagation, after Wegman and Zadeck. Where the simplifier assumes
// the worst of a value that comes round a loop, this assumes the best: every value is constant and
// every edge untaken until shown otherwise. So it finds a flag that only dead code would change.
//
// Needs: nothing. Preserves: the blocks and their edges; tidy_blocks removes the dead ones.
#include "cc1/ir/fold.h"
#include "cc1/opt/passes.h"

// A value's state is one of these, or else the constant that it has had so far.
static const Value UNSEEN = 0, VARYING = UINT32_MAX;

typedef struct Use {
    Value user;
    uint32_t index, next;
} Use;

typedef struct Propagator {
    IrFunction *function;
    Value *states;
    uint32_t *first_use; // by Value
    VECTOR(Use) uses;
    bool **is_taken; // by BlockId, for each predecessor; NULL until the block is reached
    VECTOR(Value) changed_values;
    VECTOR(Edge) new_edges;
    Arena *scratch;
} Propagator;

static Value state_of(const Propagator *propagator, Value value) {
    const Instruction *instruction = ir_at(propagator->function, value);
    if (instruction->block)
        return propagator->states[value];
    return instruction->opcode == IR_CONSTANT && ir_is_integer(instruction->type) ? value : VARYING;
}

static void meet(Propagator *propagator, Value value, Value state) {
    Value *old = &propagator->states[value];
    if (state == UNSEEN || *old == VARYING ||
        (*old != UNSEEN && state != VARYING && ir_same_value(propagator->function, *old, state)))
        return;
    *old = *old == UNSEEN ? state : VARYING;
    VECTOR_PUSH(propagator->changed_values, value);
}

static Value evaluate(const Propagator *propagator, Instruction instruction) {
    IrFunction *function = propagator->function;
    if (!ir_has(&instruction, OP_PURE) || !ir_is_integer(instruction.type) ||
        instruction.operand_count > 2)
        return VARYING;
    Value left = state_of(propagator, left_of(&instruction));
    Value right =
        instruction.operand_count == 2 ? state_of(propagator, right_of(&instruction)) : left;
    if (left == VARYING || right == VARYING)
        return VARYING;
    if (left == UNSEEN || right == UNSEEN)
        return UNSEEN;
    Value result = ir_fold(function, &instruction, left, right);
    return result ? result : VARYING;
}

static void follow_terminator(Propagator *propagator, const Instruction *terminator) {
    const IrFunction *function = propagator->function;
    bool decides = terminator->opcode == IR_BRANCH || terminator->opcode == IR_SWITCH;
    Value state = decides ? state_of(propagator, operand_of(terminator)) : VARYING;
    if (state == VARYING) {
        for (uint32_t i = 0; i < ir_block(function, terminator->block)->successor_count; i++)
            VECTOR_PUSH(propagator->new_edges, (Edge){terminator->block, i});
    } else if (state != UNSEEN) {
        int64_t constant = ir_at(function, state)->integer;
        uint32_t index = terminator->opcode == IR_BRANCH
                             ? !constant
                             : switch_successor(terminator->table, constant);
        VECTOR_PUSH(propagator->new_edges, (Edge){terminator->block, index});
    }
}

static void visit(Propagator *propagator, Value value) {
    const Instruction *instruction = ir_at(propagator->function, value);
    if (ir_has(instruction, OP_TERMINATOR))
        follow_terminator(propagator, instruction);
    else if (instruction->type != IR_VOID && propagator->states[value] != VARYING)
        meet(propagator, value, evaluate(propagator, *instruction));
}

static void meet_phi_operand(Propagator *propagator, Value phi, uint32_t index) {
    meet(propagator, phi, state_of(propagator, ir_operand(propagator->function, phi, index)));
}

// Only the uses of values that may yet change are worth noting.
static void reach_block(Propagator *propagator, BlockId block) {
    IrFunction *function = propagator->function;
    propagator->is_taken[block] =
        ARENA_ARRAY(propagator->scratch, bool, ir_block(function, block)->predecessor_count + 1);
    FOR_EACH_INSTRUCTION (value, function, block) {
        if (ir_opcode(function, value) != IR_PHI)
            visit(propagator, value);
        const Instruction *user = ir_at(function, value);
        for (uint32_t i = 0; propagator->states[value] != VARYING && i < user->operand_count; i++) {
            Value operand = ir_operands(user)[i];
            if (!ir_at(function, operand)->block || propagator->states[operand] == VARYING)
                continue;
            VECTOR_PUSH(propagator->uses, (Use){value, i, propagator->first_use[operand]});
            propagator->first_use[operand] = propagator->uses.count - 1;
        }
    }
}

static void take_edge(Propagator *propagator, Edge edge) {
    IrFunction *function = propagator->function;
    BlockId block = ir_edge_target(function, edge);
    uint32_t arrival = ir_edge_arrival(function, edge);
    FOR_EACH_PHI (phi, function, block)
        meet_phi_operand(propagator, phi, arrival);
    if (!propagator->is_taken[block])
        reach_block(propagator, block);
    propagator->is_taken[block][arrival] = true;
}

static void tell_users(Propagator *propagator, Value value) {
    for (uint32_t at = propagator->first_use[value]; at; at = propagator->uses.items[at].next) {
        Use use = propagator->uses.items[at];
        const Instruction *user = ir_at(propagator->function, use.user);
        if (user->opcode != IR_PHI)
            visit(propagator, use.user);
        else if (propagator->is_taken[user->block][use.index])
            meet_phi_operand(propagator, use.user, use.index);
    }
}

bool propagate_constants(IrFunction *function, Arena *scratch) {
    size_t count = function->instructions.count;
    Propagator propagator = {
        function, ARENA_ARRAY(scratch, Value, count), ARENA_ARRAY(scratch, uint32_t, count),
        .is_taken = ARENA_ARRAY(scratch, bool *, function->blocks.count), .scratch = scratch};
    VECTOR_PUSH(propagator.uses, (Use){0});
    reach_block(&propagator, function->first_block);
    while (propagator.changed_values.count || propagator.new_edges.count) {
        if (propagator.changed_values.count)
            tell_users(&propagator, VECTOR_POP(propagator.changed_values));
        else
            take_edge(&propagator, VECTOR_POP(propagator.new_edges));
    }
    for (Value value = 1; value < count; value++)
        if (propagator.states[value] != UNSEEN && propagator.states[value] != VARYING)
            ir_replace(function, value, propagator.states[value]);
    VECTOR_FREE(propagator.uses);
    VECTOR_FREE(propagator.changed_values);
    VECTOR_FREE(propagator.new_edges);
    return function->has_replacements;
}
