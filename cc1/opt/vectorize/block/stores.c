// Stores to neighbouring elements become one, which is made where the last of them was.
#include "cc1/ir/notes.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/remarks.h"
#include "cc1/opt/vectorize/block/bundles.h"

enum { MOST_STORES = 64, SMALLEST_GROUP = 4, SMALLEST_GROUP_OF_CONSTANTS = 16 }; // the two in bytes

typedef struct Store {
    Value value, base;
    IrType type;
    int64_t offset;
} Store;

// Whether nothing between the first store and the graph's end needs any of them to have been made.
static bool can_wait(Bundler *bundler, Value first) {
    const IrFunction *function = bundler->function;
    Extent passed[MOST_LANES];
    unsigned count = 0, steps = 0;
    for (Value value = first; value != bundler->end; value = ir_at(function, value)->next) {
        const Instruction *instruction = ir_at(function, value);
        if (++steps > LONGEST_MOVE)
            return false;
        if (ir_has(instruction, OP_PURE))
            continue;
        if (is_replaced_store(bundler, value)) {
            passed[count++] = extent_of(&bundler->aliases, instruction);
            continue;
        }
        for (unsigned i = 0; i < count; i++)
            if (may_see_store(&bundler->aliases, instruction, &passed[i]) ||
                may_write(&bundler->aliases, instruction, &passed[i]))
                return false;
    }
    return true;
}

// merge_stores does as well with a few constants.
static bool is_promising(const IrFunction *function, const Value *values, unsigned count) {
    for (unsigned i = 1; i < count; i++)
        if (!can_share_node(function, values[i], *values))
            return false;
    unsigned size = count * ir_size(ir_type_of(function, *values));
    const Instruction *first = ir_at(function, *values);
    if (first->opcode == IR_CONSTANT)
        return size >= SMALLEST_GROUP_OF_CONSTANTS;
    return count > 2 ||
           (ir_has(first, OP_PURE) && (ir_is_floating(first->type) || size > SMALLEST_VECTOR));
}

static bool try_stores(Bundler *bundler, const Store *group, unsigned count) {
    IrFunction *function = bundler->function;
    Value stores[MOST_LANES], values[MOST_LANES], first = group->value, last = first;
    for (unsigned i = 0; i < count; i++) {
        stores[i] = group[i].value;
        values[i] = ir_operand(function, stores[i], 1);
    }
    if (!is_promising(function, values, count))
        return false;
    survey_function(bundler);
    for (unsigned i = 0; i < count; i++) {
        first = rank_of(bundler, stores[i]) < rank_of(bundler, first) ? stores[i] : first;
        last = rank_of(bundler, stores[i]) > rank_of(bundler, last) ? stores[i] : last;
    }
    begin_graph(bundler, count, last, stores);
    if (!can_wait(bundler, first))
        return false;
    Graph *graph = bundler->graph;
    graph->outputs[graph->output_count++] =
        (Output){arrange(bundler, find_bundle(bundler, values, 0), values), group->type,
                 ir_operand(function, group->value, 0), .stride = ir_size(group->type)};
    Value before = ir_at(function, last)->previous;
    if (!try_graph(bundler, stores, count, 0))
        return false;
    REMARK(ABOUT_VECTORS, REMARK_OPTIMIZED, function, ir_at(function, first)->position,
           "%u stores, and what they store, are done as one vector", count);
    ir_forget_statements(function, first, last);
    ir_note_late_work(function, ir_at(function, before)->next, ir_at(function, last)->previous);
    for (unsigned i = 0; i < count; i++)
        ir_delete(function, stores[i]);
    return true;
}

// The largest groups are tried first.
static void try_neighbours(Bundler *bundler, const Store *stores, unsigned length) {
    unsigned size = ir_size(stores->type);
    unsigned most = MIN(MOST_LANES, 2 * widest_vector(bundler->function) / size);
    for (unsigned at = 0; at + 1 < length;) {
        unsigned count = MIN(most, LARGEST_VECTOR / size);
        while (count > 1 && count * size >= SMALLEST_GROUP &&
               (count > length - at || !try_stores(bundler, stores + at, count)))
            count /= 2;
        at += count * size >= SMALLEST_GROUP ? count : 1;
    }
}

static bool is_next_to(const IrFunction *function, const Store *first, const Store *second) {
    return first->type == second->type && ir_same_value(function, first->base, second->base) &&
           (uint64_t)second->offset - first->offset == ir_size(first->type);
}

static void try_all(Bundler *bundler, const Store *stores, unsigned count) {
    for (unsigned start = 0, end = 1; start < count; start = end++) {
        while (end < count && is_next_to(bundler->function, &stores[end - 1], &stores[end]))
            end++;
        if (end - start > 1)
            try_neighbours(bundler, stores + start, end - start);
    }
}

// Keeps the stores at each base together, in the order of their offsets.
static void add_store(const IrFunction *function, Store *stores, unsigned count, Store store) {
    unsigned place = count;
    for (unsigned i = 0; i < count; i++) {
        if (!ir_same_value(function, stores[i].base, store.base))
            continue;
        place = stores[i].offset > store.offset ? i : i + 1;
        if (place == i)
            break;
    }
    memmove(stores + place + 1, stores + place, (count - place) * sizeof *stores);
    stores[place] = store;
}

void vectorize_stores(Bundler *bundler, BlockId block) {
    const IrFunction *function = bundler->function;
    Store stores[MOST_STORES];
    unsigned count = 0;
    FOR_EACH_INSTRUCTION (value, function, block) {
        const Instruction *instruction = ir_at(function, value);
        if (ir_has(instruction, OP_PURE))
            continue;
        Store store = {value, .type = ir_accessed_type(function, instruction)};
        bool is_stored = instruction->opcode == IR_STORE;
        bool is_barrier = !is_plain(instruction) || !(is_stored || instruction->opcode == IR_LOAD);
        if (is_barrier || count == MOST_STORES) {
            try_all(bundler, stores, count);
            count = 0;
        }
        if (is_barrier || !is_stored || !ir_is_lane(store.type))
            continue;
        store.base = strip_offset(function, ir_operand(function, value, 0), &store.offset);
        add_store(function, stores, count++, store);
    }
}
