// A load is not needed if, on every path to it, the same memory was read or written and has not
// changed since. The search goes backwards from the load, through a limited number of blocks and
// instructions. Where different paths bring different values, phis join them.
#include "cc1/ir/vector.h"
#include "cc1/opt/simplify/simplifier.h"

enum { MOST_STEPS = 250, MOST_BLOCKS = 24, MOST_PHIS = 3 };

// A block that the search has entered from its end. The first is the load's own.
typedef struct Searched {
    BlockId block;
    Value access; // that knows what the memory holds at the block's end; or 0 to look further back
    Value at_start, at_end;
} Searched;

typedef struct Search {
    Simplifier *simplifier;
    Value load;
    IrType type;
    Extent extent;
    int steps_left;
    Searched blocks[MOST_BLOCKS];
    unsigned block_count;
} Search;

static bool supplies_value(const Search *search, const Instruction *access) {
    IrFunction *function = search->simplifier->function;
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

// Looks back from an instruction to the start of its block, or to the load. False if the memory may
// have changed. Above the definition of its base, the address would mean something else.
static bool scan_block(Search *search, Value from, Value *access) {
    const IrFunction *function = search->simplifier->function;
    for (Value value = from; value && value != search->load;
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
        if (may_change_load(&search->simplifier->aliases, instruction, &search->extent))
            return false;
    }
    return true;
}

static Searched *find_searched(Search *search, BlockId block) {
    for (unsigned i = 1; i < search->block_count; i++)
        if (search->blocks[i].block == block)
            return &search->blocks[i];
    return NULL;
}

// Whether the value at the block's start has to be found. If a loop leads back to the load's own
// block, that is searched a second time, but only as far as the load.
static bool is_open(const Search *search, const Searched *searched) {
    return !searched->access &&
           (searched == search->blocks || searched->block != search->blocks[0].block);
}

static bool search_predecessors(Search *search, BlockId id) {
    const IrFunction *function = search->simplifier->function;
    const Block *block = ir_block(function, id);
    if (!block->predecessor_count || block->predecessor_count > MOST_BLOCKS)
        return false;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        BlockId from = block->predecessors[i];
        if (find_searched(search, from))
            continue;
        if (search->block_count == MOST_BLOCKS)
            return false;
        Searched *searched = &search->blocks[search->block_count++];
        *searched = (Searched){.block = from};
        if (!scan_block(search, ir_block(function, from)->last, &searched->access))
            return false;
    }
    return true;
}

static Value value_from(Search *search, Value access) {
    Simplifier *simplifier = search->simplifier;
    IrFunction *function = simplifier->function;
    if (opcode_of(simplifier, access) == IR_ZERO_MEMORY)
        return ir_zero(function, search->type);
    if (opcode_of(simplifier, access) == IR_LOAD) // it now serves for both
        ir_at(function, access)->tag = meet_tags(ir_at(function, access)->tag, search->extent.tag);
    int64_t offset = 0;
    strip_offset(function, ir_operand(function, access, 0), &offset);
    Value whole =
        opcode_of(simplifier, access) == IR_LOAD ? access : ir_operand(function, access, 1);
    IrBuilder builder = ir_after(function, access);
    return build_extraction(&builder, whole, search->extent.offset - offset, search->type);
}

// Follows blocks with one predecessor back to a value. A ring of them cannot be reached.
static Value value_at_end(Search *search, BlockId block) {
    IrFunction *function = search->simplifier->function;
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

static bool needs_phi(const Search *search, const Searched *searched) {
    return is_open(search, searched) &&
           ir_block(search->simplifier->function, searched->block)->predecessor_count > 1;
}

static Value join_values(Search *search) {
    IrFunction *function = search->simplifier->function;
    Searched *first = search->blocks, *end = first + search->block_count;
    unsigned phi_count = 0;
    for (const Searched *at = first; at < end; at++)
        phi_count += needs_phi(search, at);
    if (phi_count > MOST_PHIS || !ir_lives_in_register(search->type))
        return 0;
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

static Value find_loaded_value(Search *search) {
    Value only = 0;
    unsigned access_count = 0;
    if (!scan_block(search, peek(search->simplifier, search->load).previous,
                    &search->blocks[0].access))
        return 0;
    for (unsigned i = 0; i < search->block_count; i++) {
        const Searched *searched = &search->blocks[i];
        if (is_open(search, searched) && !search_predecessors(search, searched->block))
            return 0;
        only = searched->access ? searched->access : only;
        access_count += searched->access != 0;
    }
    return access_count == 1 ? value_from(search, only) : access_count ? join_values(search) : 0;
}

Value simplify_load(Simplifier *simplifier, Value load) {
    Instruction instruction = peek(simplifier, load);
    if (!is_plain(&instruction))
        return 0;
    Value constant = load_constant_data(simplifier, instruction.type, address_of(&instruction));
    // A debugger's user may change any variable between two statements.
    if (constant || is_for_debugging(simplifier->function))
        return constant;
    Search search;
    search.simplifier = simplifier;
    search.load = load;
    search.type = instruction.type;
    search.extent = extent_of(&simplifier->aliases, &instruction);
    search.steps_left = MOST_STEPS;
    search.blocks[0] = (Searched){.block = instruction.block};
    search.block_count = 1;
    return find_loaded_value(&search);
}

// A block that fits in a register is better moved as a value.
Value simplify_copy(Simplifier *simplifier, Instruction copy) {
    if (!is_plain(&copy) || copy.size > word_size() || !target_costs->allows_unaligned_access ||
        !is_power_of_two(copy.size))
        return 0;
    IrType type = ir_integer_of_size(copy.size);
    Value value = copy.opcode == IR_ZERO_MEMORY
                      ? make_constant(simplifier, type, 0)
                      : make_load(simplifier, type, source_address_of(&copy), 0);
    return make_store(simplifier, address_of(&copy), 0, value);
}
