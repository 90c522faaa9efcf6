// Joins small stores to neighbouring bytes into one, where they store constants, or the parts of
// one value in either byte order. Only stores with no other access to memory between them are
// joined.
//
// Needs: nothing. Preserves: the blocks and their edges.
#include "cc1/ir/fold.h"
#include "cc1/ir/notes.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/passes.h"

enum { LONGEST_RUN = 16 };

// What is stored is `source` shifted right by `shift` bits, or a constant if that is 0.
typedef struct Store {
    Value value, source;
    int64_t offset, shift;
    uint64_t bits;
    unsigned size;
} Store;

// Stores at one base, in the order of their offsets.
typedef struct Run {
    IrFunction *function;
    Value base;
    Value end; // the first instruction that does not belong to it
    Store stores[LONGEST_RUN];
    unsigned count;
    bool has_changed;
} Run;

static Store describe_store(const IrFunction *function, Value value, Value *base) {
    Store store = {.value = value, .source = ir_operand(function, value, 1)};
    const Instruction *stored = ir_at(function, store.source);
    *base = strip_offset(function, ir_operand(function, value, 0), &store.offset);
    store.size = ir_size(stored->type);
    if (stored->opcode == IR_CONSTANT) {
        store.source = 0;
        store.bits = ir_unsigned(stored->type, stored->integer);
    } else if (stored->opcode == IR_TRUNCATE) {
        store.source = operand_of(stored);
        const Instruction *shift = ir_at(function, store.source);
        if ((shift->opcode == IR_SHIFT_RIGHT || shift->opcode == IR_SHIFT_RIGHT_UNSIGNED) &&
            ir_is_constant(function, shift_count_of(shift), &store.shift))
            store.source = shifted_value_of(shift);
    }
    return store;
}

// A constant that needs an instruction of its own must replace more than two stores.
static Value join_constants(IrFunction *function, const Store *stores, unsigned count,
                            IrType type) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < count; i++)
        bits |= stores[i].bits << 8 * (stores[i].offset - stores->offset);
    return count > 2 || fits_immediate(ir_wrap(type, bits)) ? ir_constant(function, type, bits) : 0;
}

static Value join_parts(IrBuilder *builder, const Store *stores, unsigned count, IrType type) {
    bool is_forwards = true, is_backwards = true;
    for (unsigned i = 0; i < count; i++) {
        int64_t distance = stores[i].offset - stores->offset;
        is_forwards &= stores[i].shift == 8 * distance;
        is_backwards &=
            stores[i].size == 1 && stores[i].shift == 8 * (ir_size(type) - 1 - distance);
    }
    IrType source_type = ir_type_of(builder->function, stores->source);
    if ((!is_forwards && !is_backwards) || !ir_is_integer(source_type) ||
        ir_is_smaller(source_type, type))
        return 0;
    Value whole = build_resize(builder, stores->source, type, false);
    if (is_forwards)
        return whole;
    IrType wide = ir_promoted(type);
    whole = build_unary(builder, IR_BYTE_SWAP, build_resize(builder, whole, wide, false));
    whole = build_immediate(builder, IR_SHIFT_RIGHT_UNSIGNED, whole,
                            8 * (ir_size(wide) - ir_size(type)));
    return build_resize(builder, whole, type, false);
}

// Returns how many stores it joined, from the first on, to make one of this type; or 0.
static unsigned join_stores(Run *run, unsigned first, IrType type) {
    const Store *stores = &run->stores[first];
    unsigned count = 0, size = 0;
    while (first + count < run->count && size < ir_size(type) &&
           stores[count].source == stores->source && stores[count].offset == stores->offset + size)
        size += stores[count++].size;
    if (count < 2 || size != ir_size(type))
        return 0;
    IrBuilder builder = ir_before(run->function, run->end);
    Value last = ir_at(run->function, run->end)->previous;
    Value whole = stores->source ? join_parts(&builder, stores, count, type)
                                 : join_constants(run->function, stores, count, type);
    if (!whole)
        return 0;
    build_store(&builder, build_offset(&builder, run->base, stores->offset), whole, 0);
    ir_note_late_work(run->function, ir_at(run->function, last)->next,
                      ir_at(run->function, run->end)->previous);
    for (unsigned i = 0; i < count; i++)
        ir_forget_statements(run->function, stores[i].value, last);
    for (unsigned i = 0; i < count; i++)
        ir_delete(run->function, stores[i].value);
    run->has_changed = true;
    return count;
}

static void finish_run(Run *run, Value end) {
    run->end = end;
    for (unsigned first = 0; first + 1 < run->count;) {
        unsigned joined = 0;
        for (unsigned size = word_size(); size > 1 && !joined; size /= 2)
            joined = join_stores(run, first, ir_integer_of_size(size));
        first += MAX(joined, 1);
    }
    run->count = 0;
}

static bool can_join_run(const Run *run, Value base, const Store *store) {
    for (const Store *other = run->stores; other < run->stores + run->count; other++)
        if (store->offset < other->offset + other->size &&
            other->offset < store->offset + store->size)
            return false;
    return base == run->base && run->count < LONGEST_RUN;
}

static void add_store(Run *run, Value value) {
    Value base;
    Store store = describe_store(run->function, value, &base);
    if (!fits_offset(store.offset) || !can_join_run(run, base, &store))
        finish_run(run, value);
    if (!fits_offset(store.offset))
        return;
    unsigned place = run->count++;
    for (; place && run->stores[place - 1].offset > store.offset; place--)
        run->stores[place] = run->stores[place - 1];
    run->stores[place] = store;
    run->base = base;
}

bool merge_stores(IrFunction *function, Arena *scratch) {
    // A wide store is tested only where it starts, which misses an overrun if it is not aligned.
    if (function->settings->checks & CHECK_BIT(ADDRESS))
        return false;
    if (!is_allowed(function, MAY_MERGE_STORES) || !target_costs->allows_unaligned_access)
        return false;
    Run *run = ARENA_NEW(scratch, Run);
    run->function = function;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *instruction = ir_at(function, value);
            if (instruction->opcode == IR_STORE && is_plain(instruction) &&
                !ir_is_wide(ir_accessed_type(function, instruction)))
                add_store(run, value);
            else if (run->count && ir_has(instruction, OP_READS | OP_WRITES | OP_TERMINATOR))
                finish_run(run, value);
        }
    }
    return run->has_changed;
}
