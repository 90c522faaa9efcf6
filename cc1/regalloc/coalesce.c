// Two virtual registers that are never live together can be one, and a copy between them then
// costs nothing. The copies that run most often get the first chance.
#include "cc1/regalloc/global.h"

// A merge that would shift more ranges than this is given up, which keeps the work in proportion
// on a switch with thousands of cases. The copy still hints that both sides want one register.
enum { MOST_SHIFTED_RANGES = 1024 };

typedef struct Copy {
    float frequency;
    uint32_t index;
} Copy;

static int compare_copies(const void *a, const void *b) {
    const Copy *first = a, *second = b;
    if (first->frequency != second->frequency)
        return first->frequency > second->frequency ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

// The smaller web always joins the larger, so these chains are short.
static Register find_representative(const MachineFunction *function, Register name) {
    while (function->registers.items[name].merged_with)
        name = function->registers.items[name].merged_with;
    return name;
}

// Each range of the one with fewer is looked up in the other.
static bool overlap(const Life *first, const Life *second) {
    if (first->range_count > second->range_count)
        return overlap(second, first);
    for (uint32_t i = 0; i < first->range_count; i++) {
        uint32_t next = find_range(second, first->ranges[i].start);
        if (next < second->range_count && second->ranges[next].start < first->ranges[i].end)
            return true;
    }
    return false;
}

// Only the ranges from where the smaller life starts can be in its way, or have to move.
static bool can_merge(const Life *larger, const Life *smaller) {
    if (!smaller->range_count)
        return true;
    uint32_t first = find_range(larger, smaller->ranges[0].start);
    Life shifted = {.ranges = larger->ranges + first, .range_count = larger->range_count - first};
    return shifted.range_count <= MOST_SHIFTED_RANGES && !overlap(&shifted, smaller);
}

// Merges from the end, so only the ranges after the first new one move.
static void merge_ranges(Arena *arena, Life *larger, const Life *smaller) {
    uint32_t kept = larger->range_count, added = smaller->range_count, total = kept + added;
    reserve_ranges(arena, larger, total);
    larger->range_count = total;
    while (added) {
        bool takes_kept = kept && larger->ranges[kept - 1].start > smaller->ranges[added - 1].start;
        larger->ranges[--total] = takes_kept ? larger->ranges[--kept] : smaller->ranges[--added];
    }
}

static void join_adjacent_ranges(Life *life) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < life->range_count; i++) {
        if (count && life->ranges[count - 1].end == life->ranges[i].start)
            life->ranges[count - 1].end = life->ranges[i].end;
        else
            life->ranges[count++] = life->ranges[i];
    }
    life->range_count = count;
}

static void try_to_merge(Allocation *allocation, const MachineInstruction *copy) {
    MachineFunction *function = allocation->function;
    Register first = find_representative(function, copy->operands[0].name[0]);
    Register second = find_representative(function, copy->operands[1].name[0]);
    bool first_is_larger =
        allocation->webs[first].life.range_count >= allocation->webs[second].life.range_count;
    Register keeper = first_is_larger ? first : second, joiner = first_is_larger ? second : first;
    VirtualRegister *kept = &function->registers.items[keeper];
    VirtualRegister *joined = &function->registers.items[joiner];
    Life *larger = &allocation->webs[keeper].life, *smaller = &allocation->webs[joiner].life;
    if (keeper == joiner || kept->allowed != joined->allowed || !can_merge(larger, smaller))
        return;
    merge_ranges(allocation->arena, larger, smaller);
    smaller->range_count = 0;
    joined->merged_with = keeper;
    kept->size = MAX(kept->size, joined->size);
}

// The two sides of such a copy are on the two sides of a late prologue.
static bool enters_frame(const IrFunction *function, const MachineInstruction *copy) {
    const Instruction *origin = ir_at(function, copy->origin);
    return origin->opcode == IR_COPY && origin->block == function->first_framed;
}

void coalesce(Allocation *allocation) {
    MachineFunction *function = allocation->function;
    VECTOR(Copy) copies = {0};
    for (uint32_t index = 0; index < allocation->instruction_count; index++) {
        const MachineInstruction *at = allocation->instructions[index];
        if (at->opcode == MACHINE_COPY && is_virtual(at->operands[0].name[0]) &&
            is_virtual(at->operands[1].name[0]) &&
            !(function->ir->first_framed && enters_frame(function->ir, at)))
            VECTOR_PUSH(copies, (Copy){frequency_at(allocation, index), index});
    }
    VECTOR_SORT(copies, compare_copies);
    for (size_t i = 0; i < copies.count; i++)
        try_to_merge(allocation, allocation->instructions[copies.items[i].index]);
    VECTOR_FREE(copies);

    for (Register name = FIRST_VIRTUAL; name < function->registers.count; name++) {
        if (function->registers.items[name].merged_with)
            function->registers.items[name].merged_with = find_representative(function, name);
        join_adjacent_ranges(&allocation->webs[name].life);
    }
}
