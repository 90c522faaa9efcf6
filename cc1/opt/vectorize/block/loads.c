// A bundle of loads. They need not all be neighbours: four rows of four bytes fill a vector too,
// and take four loads in place of sixteen.
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/vectorize/block/bundles.h"

typedef struct Load {
    Value value, base;
    int64_t offset;
    uint32_t base_rank; // that of the first load from the same base
} Load;

static bool comes_before(const Load *first, const Load *second) {
    return first->base_rank != second->base_rank ? first->base_rank < second->base_rank
                                                 : first->offset < second->offset;
}

// Leaves out repeats, and returns how many are left; or 0 if one of them is not plain.
static unsigned sort_loads(const Bundler *bundler, const Value *values, Load *sorted) {
    const IrFunction *function = bundler->function;
    Load loads[MOST_LANES];
    unsigned count = 0;
    for (unsigned i = 0; i < bundler->graph->count; i++) {
        if (!is_plain(ir_at(function, values[i])))
            return 0;
        loads[i] = (Load){values[i], .base_rank = rank_of(bundler, values[i])};
        loads[i].base =
            strip_offset(function, ir_operand(function, values[i], 0), &loads[i].offset);
    }
    for (unsigned i = 0; i < bundler->graph->count; i++) {
        Load load = loads[i];
        bool is_new = true;
        for (unsigned j = 0; j < bundler->graph->count; j++) {
            is_new &= j >= i || values[j] != load.value;
            if (ir_same_value(function, loads[j].base, load.base))
                load.base_rank = MIN(load.base_rank, loads[j].base_rank);
        }
        if (!is_new)
            continue;
        unsigned place = count++;
        for (; place && comes_before(&load, &sorted[place - 1]); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = load;
    }
    return count;
}

// The greatest power of two that divides the length of every run of neighbours.
static unsigned piece_length(const Load *loads, unsigned count, unsigned size) {
    unsigned boundaries = count;
    for (unsigned i = 1; i < count; i++)
        if (loads[i].base_rank != loads[i - 1].base_rank ||
            (uint64_t)loads[i].offset - loads[i - 1].offset != size)
            boundaries |= i;
    return boundaries & -boundaries;
}

// Whether each of the loads would read the same just before `end`. The stores that the graph
// replaces come later still.
static bool can_wait(Bundler *bundler, const Load *loads, unsigned count, Value first, Value end) {
    const IrFunction *function = bundler->function;
    unsigned steps = 0;
    bool is_passed[MOST_LANES] = {0};
    for (Value value = first; value != end; value = ir_at(function, value)->next) {
        const Instruction *instruction = ir_at(function, value);
        if (++steps > LONGEST_MOVE)
            return false;
        bool writes = writes_memory(instruction) && !is_replaced_store(bundler, value);
        for (unsigned i = 0; i < count && (writes || instruction->opcode == IR_LOAD); i++) {
            is_passed[i] |= loads[i].value == value;
            if (!writes || !is_passed[i])
                continue;
            Extent extent = extent_of(&bundler->aliases, ir_at(function, loads[i].value));
            if (!is_store(instruction) || may_spoil(&bundler->aliases, instruction, &extent))
                return false;
        }
    }
    return true;
}

// A piece is loaded with the rest of the graph if it can be, or else where its last element was.
static bool place_piece(Bundler *bundler, const Load *loads, unsigned count, Piece *piece) {
    Value first = loads->value, last = first;
    for (unsigned i = 1; i < count; i++) {
        first = rank_of(bundler, loads[i].value) < rank_of(bundler, first) ? loads[i].value : first;
        last = rank_of(bundler, loads[i].value) > rank_of(bundler, last) ? loads[i].value : last;
    }
    *piece = (Piece){ir_operand(bundler->function, loads->value, 0), .before = 0};
    if (can_wait(bundler, loads, count, first, bundler->end))
        return true;
    piece->before = last;
    return can_wait(bundler, loads, count, first, last);
}

bool bundle_loads(Bundler *bundler, Bundle *bundle, const Value *values) {
    Graph *graph = bundler->graph;
    const Instruction *model = ir_at(bundler->function, *values);
    IrType type = model->type;
    Load loads[MOST_LANES];
    Piece pieces[MOST_LANES];
    unsigned count = ir_is_lane(type) ? sort_loads(bundler, values, loads) : 0;
    unsigned length = piece_length(loads, count, ir_size(type));
    if (length < 2 || graph->count % count)
        return false;
    for (unsigned i = 0; i < graph->count; i++) {
        bundle->scalars[i] = loads[i % count].value;
        if (i % length == 0 &&
            !place_piece(bundler, &loads[i % count], length, &pieces[i / length]))
            return false;
    }
    graph->position = model->position;
    bundle->node = loaded_node(graph, type, pieces, graph->count / length);
    return true;
}
