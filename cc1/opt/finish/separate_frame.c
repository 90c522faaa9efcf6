// Shrink-wrapping. A function needs its stack frame for calls and for its slots, but many of its
// paths have neither:
//
//     for (node = *bucket; node; node = node->next)
//         if (node->key == key)
//             return node;             no frame so far
//     node = malloc(sizeof *node);     the frame is made here
//     ...
//
// The *framed* blocks are those that the last block before all such needs dominates. No edge may
// lead out of them, since the frame lasts until a return. So separate_returns first gives the other
// paths their own copy of a return that both kinds share.
//
// Then `key` is live on both sides. Across the call it wants a callee-saved register, which cannot
// be had before the frame is made. So separate_frame gives the framed blocks a copy of each value
// that comes from outside, and the allocator keeps the two apart. If it needs the frame for the
// other blocks all the same, the prologue stays at the entry: see cc1/machine/late_frame.c.
//
// separate_returns needs: no unreachable blocks. separate_frame needs: that, no critical edges, and
// the blocks' frequencies; it preserves the blocks, and nothing may be simplified or moved after
// it.
#include "cc1/ir/dominators.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/branches/duplicate.h"
#include "cc1/opt/passes.h"

enum { MOST_CLIMBS = 4, LONGEST_RETURN = 3 };

// Of the function's calls: the most that may need the frame.
static const float MOST_FRAMED = 0.85F;

static bool needs_frame(const IrFunction *function, BlockId block) {
    FOR_EACH_INSTRUCTION (value, function, block) {
        const Instruction *instruction = ir_at(function, value);
        if ((instruction->opcode == IR_CALL && !instruction->call->is_tail) ||
            instruction->opcode == IR_ASM || instruction->opcode == IR_ASM_GOTO)
            return true;
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (ir_opcode(function, ir_operands(instruction)[i]) == IR_SLOT)
                return true;
    }
    return false;
}

static bool may_delay_frame(const IrFunction *function) {
    return level_of(function) == OPTIMIZE_SPEED && is_allowed(function, MAY_DELAY_PROLOGUE) &&
           is_allowed(function, MAY_OMIT_FRAME_POINTER) && !function->has_stack_guard &&
           !function->is_variadic && !function->settings->checks &&
           function->first_block != function->last_block &&
           !needs_frame(function, function->first_block);
}

static bool is_short_return(const IrFunction *function, BlockId block) {
    return ir_terminator(function, block)->opcode == IR_RETURN &&
           ir_opcode(function, ir_terminator(function, block)->previous) != IR_CALL &&
           size_of_copy(function, block, LONGEST_RETURN) <= LONGEST_RETURN;
}

// The nearest block that also dominates wherever the blocks under `top` lead.
static BlockId close_over_exits(const IrFunction *function, const Dominators *dominators,
                                BlockId top, bool copies_returns) {
    const DominatorNode *node = &dominators->nodes[top];
    BlockId wider = top;
    for (uint32_t place = node->place - 1; place < node->place - 1 + node->size; place++) {
        const Block *block = ir_block(function, dominators->order[place]);
        for (uint32_t i = 0; i < block->successor_count; i++) {
            BlockId next = block->successors[i];
            if (next == top)
                next = node->parent;
            else if (dominates(dominators, wider, next) ||
                     (copies_returns && is_short_return(function, next)))
                continue;
            wider = common_dominator(dominators, wider, next, function->first_block);
        }
    }
    return wider;
}

// The first of the framed blocks, or 0 if that would be all of them or none.
static BlockId find_top(const IrFunction *function, const Dominators *dominators,
                        bool copies_returns) {
    BlockId top = 0, entry = function->first_block;
    for (uint32_t place = 1; place < dominators->count && top != entry; place++) {
        BlockId block = dominators->order[place];
        if (ir_block(function, block)->label)
            return 0;
        if (!(top && dominates(dominators, top, block)) && needs_frame(function, block))
            top = top ? common_dominator(dominators, top, block, entry) : block;
    }
    for (int climbs = 0; top && top != entry && climbs < MOST_CLIMBS; climbs++) {
        BlockId wider = close_over_exits(function, dominators, top, copies_returns);
        if (wider == top)
            return top;
        top = wider;
    }
    return 0;
}

// ---- Returns

static bool is_shared(const IrFunction *function, const Dominators *dominators, BlockId top,
                      BlockId id) {
    const Block *block = ir_block(function, id);
    for (uint32_t i = 0; !block->successor_count && i < block->predecessor_count; i++)
        if (dominates(dominators, top, block->predecessors[i]))
            return !dominates(dominators, top, id);
    return false;
}

static void copy_return(Duplicator *duplicator, const Dominators *dominators, BlockId top,
                        BlockId block) {
    IrFunction *function = duplicator->function;
    for (uint32_t i = ir_block(function, block)->predecessor_count; i--;) {
        Edge edge = ir_incoming_edge(function, block, i);
        if (dominates(dominators, top, edge.from))
            continue;
        if (duplicator->copies[block])
            redirect_to_copy(function, edge, duplicator->copies[block]);
        else
            duplicate_region(duplicator, &block, 1, edge);
    }
}

bool separate_returns(IrFunction *function, Arena *scratch) {
    if (!may_delay_frame(function))
        return false;
    Dominators dominators = find_dominators(function, scratch);
    BlockId top = find_top(function, &dominators, true);
    if (!top)
        return false;
    Duplicator duplicator = begin_duplication(function, scratch);
    bool has_shared = false;
    for (uint32_t place = 0; place < dominators.count; place++) {
        BlockId block = dominators.order[place];
        if (is_shared(function, &dominators, top, block)) {
            duplicator.regions[block] = block;
            has_shared = true;
        }
    }
    if (!has_shared)
        return false;
    isolate_regions(&duplicator);
    for (uint32_t place = 0; place < dominators.count; place++)
        if (duplicator.regions[dominators.order[place]])
            copy_return(&duplicator, &dominators, top, dominators.order[place]);
    finish_duplication(&duplicator);
    return true;
}

// ---- Values

// The copies into the first block's phis are made before the frame is.
static bool comes_from_outside(const IrFunction *function, Value value, BlockId top) {
    const Instruction *instruction = ir_at(function, value);
    return instruction->block && ir_lives_in_register(instruction->type) &&
           (!ir_block(function, instruction->block)->is_framed ||
            (instruction->block == top && instruction->opcode == IR_PHI));
}

static void use_copies(IrFunction *function, BlockId block, BlockId top, Value *copies) {
    FOR_EACH_INSTRUCTION (value, function, block) {
        if (block == top && ir_opcode(function, value) == IR_PHI)
            continue;
        for (uint32_t i = 0; i < ir_at(function, value)->operand_count; i++) {
            Value operand = ir_operands(ir_at(function, value))[i];
            if (!comes_from_outside(function, operand, top))
                continue;
            if (!copies[operand]) {
                IrBuilder builder = ir_at_start(function, top);
                copies[operand] = BUILD(&builder, IR_COPY, ir_type_of(function, operand), operand);
            }
            ir_operands(ir_at(function, value))[i] = copies[operand];
        }
    }
}

bool separate_frame(IrFunction *function, Arena *scratch) {
    if (!may_delay_frame(function))
        return false;
    Dominators dominators = find_dominators(function, scratch);
    BlockId top = find_top(function, &dominators, false);
    if (!top || ir_block(function, top)->frequency >
                    MOST_FRAMED * ir_block(function, function->first_block)->frequency)
        return false;
    Value *copies = ARENA_ARRAY(scratch, Value, function->instructions.count);
    const BlockId *first = dominators.order + dominators.nodes[top].place - 1;
    function->first_framed = top;
    for (uint32_t i = 0; i < dominators.nodes[top].size; i++)
        ir_block(function, first[i])->is_framed = true;
    for (uint32_t i = 0; i < dominators.nodes[top].size; i++)
        use_copies(function, first[i], top, copies);
    return true;
}
