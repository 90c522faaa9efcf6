// A load is partly redundant if its value is known on some of the paths to it:
//
//     if (list->count == list->room)
//         grow(list);
//     list->items[list->count++] = item;
//
// `count` is known unless the call was made. Loading it after the call completes the set, and a phi
// takes the place of the load. No path makes more loads than before, and the code is no longer,
// since only one way into the block may lack the value.
//
// The address may itself be a phi of the block. Each way in then asks about its own operand.
//
// Needs: no unreachable blocks. Leaves: narrow phis.
#include "cc1/ir/dominators.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/analysis/sizes.h"
#include "cc1/opt/memory/known_memory.h"
#include "cc1/opt/passes.h"

enum { MOST_WAYS_IN = 6, MOST_INSTRUCTIONS = 24, MOST_STEPS = 60 };

typedef struct Completer {
    IrFunction *function;
    Aliases aliases;
    Dominators dominators; // found when they are first needed, which is before any edge is split
    size_t block_count;
    MemorySearch searches[MOST_WAYS_IN];
} Completer;

// A load at the end of a turn, for the next, would gain nothing.
static bool closes_loop(Completer *completer, BlockId from, BlockId to) {
    if (!completer->dominators.nodes)
        completer->dominators = find_dominators(completer->function, completer->aliases.scratch);
    return from < completer->block_count && dominates(&completer->dominators, to, from);
}

static bool has_found_store(const MemorySearch *search) {
    for (unsigned i = 0; i < search->block_count; i++)
        if (is_store(ir_at(search->function, search->blocks[i].access)))
            return true;
    return false;
}

// To load again what was only loaded is nearly free, and cheaper than the register that would keep
// it. But a value that was stored is slow to come back, and may be a constant that decides a
// branch.
static bool is_worth_completing(Completer *completer, BlockId id, uint32_t lacking) {
    const Block *block = ir_block(completer->function, id);
    bool has_store = false;
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        has_store |= i != lacking && has_found_store(&completer->searches[i]);
    return has_store && !optimizing_for_size(completer->function) &&
           !closes_loop(completer, block->predecessors[lacking], id);
}

// Prepares to search from the end of a predecessor. False if the address cannot be had there, or
// if it steps through an array: such loops are for the vectoriser and for carry_stores.
static bool begin_search(Completer *completer, const Instruction *load, const Extent *extent,
                         uint32_t arrival) {
    IrFunction *function = completer->function;
    MemorySearch *search = &completer->searches[arrival];
    search->place =
        ir_block(function, ir_block(function, load->block)->predecessors[arrival])->last;
    search->type = load->type;
    search->extent = *extent;
    search->steps_left = MOST_STEPS;
    Opcode terminator = ir_opcode(function, search->place);
    if (terminator == IR_ASM_GOTO || terminator == IR_INDIRECT_JUMP)
        return false;
    if (ir_at(function, extent->base)->block != load->block)
        return true;
    if (ir_opcode(function, extent->base) != IR_PHI)
        return false;
    search->extent =
        extent_at(&completer->aliases, ir_operand(function, extent->base, arrival), extent->size);
    search->extent.offset = (int64_t)((uint64_t)search->extent.offset + extent->offset);
    search->extent.tag = extent->tag;
    return ir_at(function, search->extent.base)->block != load->block;
}

static Value load_on_edge(IrFunction *function, Edge edge, const MemorySearch *search,
                          uint32_t position) {
    BlockId block = ir_block(function, edge.from)->successor_count == 1
                        ? edge.from
                        : ir_split_edge(function, edge);
    IrBuilder builder = ir_before_terminator(function, block);
    builder.position = position;
    Value address = build_offset(&builder, search->extent.base, search->extent.offset);
    Value load = build_load(&builder, search->type, address, 0);
    ir_at(function, load)->tag = search->extent.tag;
    return load;
}

// `lacking` is the one way in on which the value is not known; or `count` if it is known on all.
static bool complete_load(Completer *completer, Value value, const Extent *extent) {
    IrFunction *function = completer->function;
    Instruction load = *ir_at(function, value);
    uint32_t count = ir_block(function, load.block)->predecessor_count, lacking = count;
    for (uint32_t i = 0; i < count; i++) {
        if (!begin_search(completer, &load, extent, i))
            return false;
        if (search_memory(&completer->searches[i]))
            continue;
        if (lacking != count)
            return false;
        lacking = i;
    }
    if (lacking != count && !is_worth_completing(completer, load.block, lacking))
        return false;
    Value operands[MOST_WAYS_IN];
    for (uint32_t i = 0; i < count; i++)
        if (i != lacking)
            operands[i] = build_found_value(&completer->searches[i]);
    if (lacking != count)
        operands[lacking] = load_on_edge(function, ir_incoming_edge(function, load.block, lacking),
                                         &completer->searches[lacking], load.position);
    Value phi = ir_new_phi(function, load.block, load.type);
    memcpy(ir_operands(ir_at(function, phi)), operands, count * sizeof *operands);
    ir_replace(function, value, phi);
    return true;
}

static bool is_changed_earlier(Completer *completer, const Instruction *load,
                               const Extent *extent) {
    for (const Instruction *at = load; at->previous;) {
        at = ir_at(completer->function, at->previous);
        if (writes_memory(at) && may_change_load(&completer->aliases, at, extent))
            return true;
    }
    return false;
}

// Only a load that is sure to be reached may be made sooner.
static bool complete_in_block(Completer *completer, BlockId block) {
    const IrFunction *function = completer->function;
    bool has_changed = false;
    int count = 0;
    FOR_EACH_INSTRUCTION (value, function, block) {
        const Instruction *instruction = ir_at(function, value);
        if (++count > MOST_INSTRUCTIONS || may_not_finish(instruction))
            break;
        if (instruction->opcode != IR_LOAD || !ir_lives_in_register(instruction->type))
            continue;
        Extent extent = extent_of(&completer->aliases, instruction);
        if (!is_changed_earlier(completer, instruction, &extent))
            has_changed |= complete_load(completer, value, &extent);
    }
    return has_changed;
}

bool complete_loads(IrFunction *function, Arena *scratch) {
    Completer completer;
    completer.function = function;
    completer.aliases = (Aliases){.function = function, .scratch = scratch};
    completer.dominators.nodes = NULL;
    completer.block_count = function->blocks.count;
    for (int i = 0; i < MOST_WAYS_IN; i++) {
        completer.searches[i].function = function;
        completer.searches[i].aliases = &completer.aliases;
    }
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function) {
        uint32_t count = ir_block(function, block)->predecessor_count;
        if (count > 1 && count <= MOST_WAYS_IN)
            has_changed |= complete_in_block(&completer, block);
    }
    return has_changed;
}
