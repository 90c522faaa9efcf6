// The search goes backwards from the place, through a limited number of blocks and instructions.
// Where different paths bring different values, phis join them.
#include "cc1/opt/memory/known_memory.h"

#include "cc1/ir/vector.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"

enum { MOST_PHIS = 3 };

static bool supplies_value(const MemorySearch *search, const Instruction *access) {
    const IrFunction *function = search->function;
    if (access->opcode != IR_LOAD && access->opcode != IR_STORE && access->opcode != IR_ZERO_MEMORY)
        return false;
    Extent known = {.size = access->size};
    known.base = strip_offset(function, ir_resolve(function, address_of(access)), &known.offset);
    IrType type = ir_accessed_type(function, access);
    if (type != IR_VOID)
        known.size = ir_size(type);
    if (!covers(function, &known, &search->extent) || !is_plain(access))
        return false;
    if (type == IR_VOID)
        return !ir_is_wide(search->type) || ir_is_vector(search->type);
    // Taking a part of an earlier load would cost more than loading it.
    return can_extract(type, search->extent.offset - known.offset, search->type) &&
           (access->opcode != IR_LOAD || known.size == search->extent.size);
}

// Looks back from an instruction to the start of its block, or to the place. False if the memory
// may have changed. Above the definition of its base, the address would mean something else.
static bool scan_block(MemorySearch *search, Value from, Value *access) {
    const IrFunction *function = search->function;
    for (Value value = from; value && value != search->place;
         value = ir_at(function, value)->previous) {
        const Instruction *instruction = ir_at(function, value);
        if (value == search->extent.base || --search->steps_left < 0)
            return false;
        if (!ir_has(instruction, OP_READS | OP_WRITES))
            continue;
        if (supplies_value(search, instruction)) {
            *access = value;
            return true;
        }
        if (may_change_load(search->aliases, instruction, &search->extent))
            return false;
    }
    return true;
}

static Searched *find_searched(MemorySearch *search, BlockId block) {
    for (unsigned i = 1; i < search->block_count; i++)
        if (search->blocks[i].block == block)
            return &search->blocks[i];
    return NULL;
}

// Whether the value at the block's start has to be found. If a loop leads back to the place's own
// block, that is searched a second time, but only as far as the place.
static bool is_open(const MemorySearch *search, const Searched *searched) {
    return !searched->access &&
           (searched == search->blocks || searched->block != search->blocks[0].block);
}

static bool search_predecessors(MemorySearch *search, BlockId id) {
    const IrFunction *function = search->function;
    const Block *block = ir_block(function, id);
    if (!block->predecessor_count || block->predecessor_count > MOST_SEARCHED_BLOCKS)
        return false;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        BlockId from = block->predecessors[i];
        if (find_searched(search, from))
            continue;
        if (search->block_count == MOST_SEARCHED_BLOCKS)
            return false;
        Searched *searched = &search->blocks[search->block_count++];
        *searched = (Searched){.block = from};
        if (!scan_block(search, ir_block(function, from)->last, &searched->access))
            return false;
    }
    return true;
}

static Value value_from(MemorySearch *search, Value access) {
    IrFunction *function = search->function;
    if (ir_opcode(function, access) == IR_ZERO_MEMORY)
        return ir_zero(function, search->type);
    if (ir_opcode(function, access) == IR_LOAD) // it now serves for both
        ir_at(function, access)->tag = meet_tags(ir_at(function, access)->tag, search->extent.tag);
    int64_t offset = 0;
    strip_offset(function, ir_operand(function, access, 0), &offset);
    Value whole = ir_opcode(function, access) == IR_LOAD ? access : ir_operand(function, access, 1);
    IrBuilder builder = ir_after(function, access);
    return build_extraction(&builder, whole, search->extent.offset - offset, search->type);
}

// Follows blocks with one predecessor back to a value. A ring of them cannot be reached.
static Value value_at_end(MemorySearch *search, BlockId block) {
    IrFunction *function = search->function;
    for (unsigned step = 0; step <= search->block_count; step++) {
        const Searched *searched = find_searched(search, block);
        if (searched->access)
            return searched->at_end;
        if (block == search->blocks[0].block)
            searched = search->blocks;
        if (searched->at_start)
            return searched->at_start;
        block = ir_block(function, block)->predecessors[0];
    }
    return ir_undefined(function, search->type);
}

static bool needs_phi(const MemorySearch *search, const Searched *searched) {
    return is_open(search, searched) &&
           ir_block(search->function, searched->block)->predecessor_count > 1;
}

static Value join_values(MemorySearch *search) {
    IrFunction *function = search->function;
    Searched *first = search->blocks, *end = first + search->block_count;
    for (Searched *at = first; at < end; at++) {
        if (at->access)
            at->at_end = value_from(search, at->access);
        else if (needs_phi(search, at))
            at->at_start = ir_new_phi(function, at->block, search->type);
    }
    for (const Searched *at = first; at < end; at++) {
        for (uint32_t i = 0; i < ir_at(function, at->at_start)->operand_count; i++) {
            Value operand = value_at_end(search, ir_block(function, at->block)->predecessors[i]);
            ir_operands(ir_at(function, at->at_start))[i] = operand;
        }
    }
    return first->at_start
               ? first->at_start
               : value_at_end(search, ir_block(function, first->block)->predecessors[0]);
}

bool search_memory(MemorySearch *search) {
    const Instruction *place = ir_at(search->function, search->place);
    search->blocks[0] = (Searched){.block = place->block};
    search->block_count = 1;
    search->access_count = 0;
    if (!scan_block(search, place->previous, &search->blocks[0].access))
        return false;
    unsigned phi_count = 0;
    for (unsigned i = 0; i < search->block_count; i++) {
        const Searched *searched = &search->blocks[i];
        if (is_open(search, searched) && !search_predecessors(search, searched->block))
            return false;
        search->access_count += searched->access != 0;
        phi_count += needs_phi(search, searched);
    }
    return search->access_count == 1 ||
           (search->access_count && phi_count <= MOST_PHIS && ir_lives_in_register(search->type));
}

Value build_found_value(MemorySearch *search) {
    if (search->access_count > 1)
        return join_values(search);
    const Searched *only = search->blocks;
    while (!only->access)
        only++;
    return value_from(search, only->access);
}
