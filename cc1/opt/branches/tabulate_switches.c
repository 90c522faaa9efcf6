// A switch that only chooses constants becomes a look-up in a table. One that only asks which of
// a few small sets its value is in becomes a test of a bit for each.
//
// Needs: empty blocks bypassed, as tidy_blocks leaves them. Adds constant data to the unit.
#include "cc1/opt/branches/bit_tests.h"
#include "cc1/opt/passes.h"

enum {
    FEWEST_CASES = 3,
    MOST_ENTRIES = 512,
    MOST_ENTRIES_PER_CASE = 4,
    MOST_TABLES = 3,
    MOST_SETS = 3
};

typedef struct Lookup {
    IrFunction *function;
    BlockId block, target; // the switch's, and where all of its cases lead
    const IrSwitch *table;
    uint64_t low, span;
} Lookup;

// What the phi is given for one value of the switch.
static Value operand_for(const Lookup *lookup, Value phi, uint64_t index) {
    uint32_t successor = switch_successor(lookup->table, (int64_t)(lookup->low + index));
    return ir_operand(lookup->function, phi,
                      ir_edge_arrival(lookup->function, (Edge){lookup->block, successor}));
}

static bool is_same_for_all(const Lookup *lookup, Value phi) {
    for (uint64_t i = 1; i <= lookup->span; i++)
        if (!ir_same_value(lookup->function, operand_for(lookup, phi, 0),
                           operand_for(lookup, phi, i)))
            return false;
    return true;
}

// The narrowest type from which each of the phi's values can be sign-extended, or IR_VOID.
static IrType entry_type(const Lookup *lookup, Value phi) {
    IrType type = IR_I8;
    for (uint64_t i = 0; i <= lookup->span; i++) {
        int64_t constant;
        if (!ir_is_constant(lookup->function, operand_for(lookup, phi, i), &constant))
            return IR_VOID;
        while (ir_wrap(type, constant) != constant)
            type = ir_integer_of_size(2 * ir_size(type));
    }
    return type;
}

// A gap between the cases is filled with the default's values.
static bool can_tabulate(const Lookup *lookup) {
    const Block *block = ir_block(lookup->function, lookup->block);
    if (lookup->span >= MIN(MOST_ENTRIES, MOST_ENTRIES_PER_CASE * (uint64_t)lookup->table->count))
        return false;
    for (uint64_t i = 0; i <= lookup->span; i++)
        if (block->successors[switch_successor(lookup->table, (int64_t)(lookup->low + i))] !=
            lookup->target)
            return false;
    unsigned table_count = 0;
    FOR_EACH_PHI (phi, lookup->function, lookup->target)
        if (!is_same_for_all(lookup, phi) &&
            (!entry_type(lookup, phi) || ++table_count > MOST_TABLES))
            return false;
    return true;
}

static IrSymbol *new_table(const Lookup *lookup, Value phi, IrType type) {
    Arena *arena = &lookup->function->arena;
    IrSymbol *symbol = ir_new_private_symbol(".LS");
    size_t count = lookup->span + 1, size = ir_size(type);
    symbol->is_constant = true;
    symbol->size = count * size;
    symbol->alignment = size;
    symbol->data = ARENA_NEW(arena, IrData);
    *symbol->data = (IrData){symbol, ARENA_ARRAY(arena, IrPiece, count), .piece_count = count};
    for (size_t i = 0; i < count; i++)
        symbol->data->pieces[i] =
            (IrPiece){PIECE_INTEGER, i * size, size,
                      .integer = ir_at(lookup->function, operand_for(lookup, phi, i))->integer};
    return symbol;
}

static Value look_up(const Lookup *lookup, IrBuilder *builder, Value phi, Value index) {
    if (is_same_for_all(lookup, phi))
        return operand_for(lookup, phi, 0);
    IrType type = entry_type(lookup, phi);
    Value offset = build_immediate(
        builder, IR_MULTIPLY, build_resize(builder, index, lookup->function->pointer_type, false),
        ir_size(type));
    Value start = ir_symbol_address(lookup->function, new_table(lookup, phi, type));
    Value entry = build_load(builder, type, build_pointer_sum(builder, start, offset), 0);
    return build_resize(builder, entry, ir_type_of(lookup->function, phi), true);
}

static void branch_in_two(IrBuilder *builder, Value condition) {
    BUILD(builder, IR_BRANCH, IR_VOID, condition);
    ir_reserve_edges(builder->function, builder->block, 2);
}

// Gives a new edge the target and the phi operands of one of the switch's.
static void imitate_edge(const Lookup *lookup, Edge edge, uint32_t successor) {
    Edge model = {lookup->block, successor};
    BlockId target = ir_edge_target(lookup->function, model);
    uint32_t arrival = ir_attach_edge(lookup->function, edge, target);
    ir_copy_phi_operands(lookup->function, target, arrival,
                         ir_edge_arrival(lookup->function, model));
}

// Tests for each successor in turn. What is left goes to the default.
static void test_bits(const Lookup *lookup, IrBuilder builder, Value index) {
    IrFunction *function = lookup->function;
    uint32_t count = ir_block(function, lookup->block)->successor_count;
    const float *counts = ir_block(function, lookup->block)->counts;
    uint64_t sets[MOST_SETS + 1] = {0};
    for (uint64_t i = 0; i <= lookup->span; i++)
        sets[switch_successor(lookup->table, (int64_t)(lookup->low + i))] |= (uint64_t)1 << i;
    for (uint32_t successor = 1; successor < count; successor++) {
        Edge miss = {builder.block, 1};
        branch_in_two(&builder, build_bit_test(&builder, sets[successor], index, lookup->span));
        imitate_edge(lookup, (Edge){miss.from, 0}, successor);
        if (successor + 1 == count)
            imitate_edge(lookup, miss, 0);
        else
            ir_attach_edge(function, miss, builder.block = ir_new_block_after(function, miss.from));
        if (!counts)
            continue;
        float misses = counts[0] / 2; // nothing tells how many of the default's are out of range
        for (uint32_t later = successor + 1; later < count; later++)
            misses += counts[later];
        ir_set_counts(function, miss.from, (float[]){counts[successor], misses});
    }
}

static void read_tables(const Lookup *lookup, IrBuilder builder, Value index) {
    IrFunction *function = lookup->function;
    uint32_t arrival = ir_end_with_jump(function, builder.block, lookup->target, builder.position);
    builder = ir_before_terminator(function, builder.block);
    FOR_EACH_PHI (phi, function, lookup->target) {
        Value value = look_up(lookup, &builder, phi, index);
        ir_operands(ir_at(function, phi))[arrival] = value;
    }
}

static bool tabulate(IrFunction *function, BlockId block) {
    Instruction terminator = *ir_terminator(function, block);
    const IrSwitch *table = terminator.table;
    if (table->count < FEWEST_CASES)
        return false;
    uint64_t low = table->cases[0].low, span = table->cases[table->count - 1].high - low;
    Lookup lookup = {
        function, block, ir_block(function, block)->successors[table->cases->successor],
        table,    low,   span};
    uint32_t sets = ir_block(function, block)->successor_count - 1;
    bool is_small =
        span < 8 * word_size() && sets && sets <= MOST_SETS && table->count >= 2 * sets + 1;
    bool has_table = !(is_small && sets == 1) && can_tabulate(&lookup);
    if (!is_small && !has_table)
        return false;

    BlockId check = ir_new_block_after(function, block),
            inside = ir_new_block_after(function, check);
    IrBuilder builder = {function, check, .position = terminator.position};
    Value index = build_immediate(&builder, IR_ADD, operand_of(&terminator), -low);
    branch_in_two(&builder, build_compare_immediate(&builder, IF_BELOW_EQUAL, index, span));
    ir_attach_edge(function, (Edge){check, 0}, inside);
    imitate_edge(&lookup, (Edge){check, 1}, 0);
    const float *counts = ir_block(function, block)->counts;
    if (counts) {
        float misses = counts[0] / 2, hits = misses;
        for (uint32_t i = 1; i < ir_block(function, block)->successor_count; i++)
            hits += counts[i];
        ir_set_counts(function, check, (float[]){hits, misses});
    }
    builder.block = inside;
    (has_table ? read_tables : test_bits)(&lookup, builder, index);
    ir_keep_only_edge(function, (Edge){block, 0});
    ir_redirect_edge(function, (Edge){block, 0}, check);
    return true;
}

bool tabulate_switches(IrFunction *function, Arena *scratch) {
    if (!is_allowed(function, MAY_TABULATE_VALUES))
        return false;
    (void)scratch;
    bool has_changed = false;
    FOR_EACH_BLOCK (block, function)
        if (ir_terminator(function, block)->opcode == IR_SWITCH)
            has_changed |= tabulate(function, block);
    return has_changed;
}
