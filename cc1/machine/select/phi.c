// Leaving SSA form: a jump to a block with phis first copies each phi's operand to its register.
//
// The phis of a block all take effect at once, so one may read what another replaces. A copy
// waits until nothing that is left reads its destination, and a cycle is broken with a temporary.
#include "cc1/machine/select/selector.h"

typedef struct PhiCopy {
    Value phi, source;
    Operand from;     // the register that holds the source, unless that belongs to no block
    uint32_t readers; // waiting copies that read this phi
    struct PhiCopy *overwriter; // of this one's source, or NULL
    bool is_done;
} PhiCopy;

// The index of the edge from this block among the target's predecessors. All of a target's edges
// are noted at once, so that a block with very many predecessors is searched only once.
static uint32_t edge_index(Selector *selector, const Block *target) {
    uint32_t *indexes = selector->edge_indexes;
    if (!indexes[selector->ir_block])
        for (uint32_t i = 0; i < target->predecessor_count; i++)
            indexes[target->predecessors[i]] = i + 1;
    return indexes[selector->ir_block] - 1;
}

static void emit_when_ready(Selector *selector, PhiCopy *copy) {
    for (; copy && !copy->is_done && !copy->readers; copy = copy->overwriter) {
        selector->steps->emit_move(selector, result_register(selector, copy->phi), copy->from);
        copy->is_done = true;
        if (copy->overwriter)
            copy->overwriter->readers--;
    }
}

static int compare_phis(const void *a, const void *b) {
    Value first = ((const PhiCopy *)a)->phi, second = ((const PhiCopy *)b)->phi;
    return (first > second) - (first < second);
}

static void emit_register_copies(Selector *selector, PhiCopy *copies, uint32_t count) {
    qsort(copies, count, sizeof *copies, compare_phis);
    for (PhiCopy *copy = copies; copy < copies + count; copy++) {
        PhiCopy key = {.phi = selector->steps->holder_of(selector, copy->source)};
        copy->from = selector->steps->use_register(selector, copy->source);
        copy->overwriter = bsearch(&key, copies, count, sizeof *copies, compare_phis);
        if (copy->overwriter)
            copy->overwriter->readers++;
    }
    for (PhiCopy *copy = copies; copy < copies + count; copy++)
        emit_when_ready(selector, copy);
    for (PhiCopy *copy = copies; copy < copies + count; copy++) {
        if (copy->is_done)
            continue;
        PhiCopy *next = copy->overwriter;
        Operand saved = new_register(selector, type_of(selector, copy->phi));
        selector->steps->emit_move(selector, saved, copy->from);
        copy->from = saved;
        copy->overwriter = NULL;
        next->readers--;
        emit_when_ready(selector, next);
    }
}

void select_phi_copies(Selector *selector) {
    const IrFunction *function = selector->ir;
    const Block *target = ir_block(function, ir_block(function, selector->ir_block)->successors[0]);
    uint32_t phi_count = 0, count = 0;
    for (Value phi = target->first; ir_at(function, phi)->opcode == IR_PHI;
         phi = ir_at(function, phi)->next)
        phi_count++;
    if (!phi_count)
        return;

    // Constants read no register, so they go last: they fill the array from its end.
    uint32_t edge = edge_index(selector, target), constants = phi_count;
    PhiCopy *copies = ARENA_ARRAY(selector->machine->arena, PhiCopy, phi_count);
    for (Value phi = target->first; ir_at(function, phi)->opcode == IR_PHI;
         phi = ir_at(function, phi)->next) {
        Value source = ir_operands(ir_at(function, phi))[edge];
        assert(ir_lives_in_register(type_of(selector, phi)));
        if (source != phi)
            copies[ir_has(ir_at(function, source), OP_FLOATING) ? --constants : count++] =
                (PhiCopy){.phi = phi, .source = source};
    }
    emit_register_copies(selector, copies, count);
    for (uint32_t i = constants; i < phi_count; i++)
        selector->steps->move_value(selector, result_register(selector, copies[i].phi),
                                    copies[i].source);
}
