// A value that could not have a register for all its life is loaded again in each block that uses
// it. Yet often the only thing in its way is a call, or one crowded block, on a path that seldom
// runs:
//
//               p = ...                          rbx = ...
//         loop: use p                      loop: use rbx
//               if rare: call f                  if rare: store rbx; call f; load rbx
//               p = p + 1                        rbx = rbx + 1
//               branch to loop                   branch to loop
//
// So when all the pieces have their registers, each value that was split looks for a *region*: a
// part of the graph in which some register is still free, and which is cheaper to enter and leave
// than the loads and stores inside it. The region takes over the small pieces that it covers. It is
// entered by a load. Its stores come either after each write or where it is left, whichever is
// cheaper.
//
// stays.c gathers the facts, and region_shape.c finds the region for one register. This file tries
// the likeliest registers, and carries out the best plan.
#include "cc1/regalloc/regions.h"

enum { MOST_REGIONS = 3, MOST_CANDIDATES = 3 }; // for one value
enum { STEPS_PER_INSTRUCTION = 64, LEAST_STEPS = 4096 };

static const float LEAST_GAIN = 0.005F;

// Shares of all that a value could gain. They spare searches that seldom find more.
static const float MOST_OF_IT = 0.7F, A_LITTLE = 0.1F;

// ---- Carrying out a plan

static void add_transfer(Regions *regions, Plan plan, TransferKind kind, uint32_t index) {
    VECTOR_PUSH(regions->allocation->transfers, (Transfer){kind, regions->web, plan.real, index});
}

// Returns the last of their references that writes, or NULL.
static const Reference *take_over(Regions *regions, Visit *visit, const Visit *end, Register real) {
    const Reference *write = NULL;
    for (; visit < end; visit++) {
        if (visit->piece)
            visit->piece->real = NO_REGISTER;
        for (const Reference *reference = visit->first; reference <= visit->last; reference++) {
            show_in_instruction(regions->allocation, reference->index, regions->web, real);
            write = reference->role & WRITE ? reference : write;
        }
    }
    return write;
}

// The region ends in this block.
static void take_head(Regions *regions, Stay *stay, Plan plan) {
    Visit *end = end_of_head(stay, plan.real);
    const Reference *write = take_over(regions, stay->visits, end, plan.real);
    if (write && outlives_head(regions, stay, end))
        add_transfer(regions, plan, STORE_AFTER, write->index);
    else if (stay->in->is_dirty && outlives_head(regions, stay, end))
        add_transfer(regions, plan, STORE_ON_ENTRY, stay->block->first);
    if (end > stay->visits)
        mark_busy(regions, (Range){read_point(stay->block->first), end_of_reference(*end[-1].last)},
                  plan.real, true);
    stay->visits = end;
}

// The region goes on beyond this block.
static void take_tail(Regions *regions, Stay *stay, Plan plan, bool is_through) {
    Visit *first = start_of_tail(stay, plan.real);
    uint32_t exit = regions->exits[stay->block - regions->allocation->blocks];
    Reference entry = {exit, READ};
    if (is_through)
        entry.index = stay->block->first;
    else if (first < stay->visits_end && first->first->index < exit)
        entry = *first->first;
    if (!is_through && entry.role & READ)
        add_transfer(regions, plan, LOAD_BEFORE, entry.index);
    const Reference *write = take_over(regions, first, stay->visits_end, plan.real);
    if (write && !plan.stores_late)
        add_transfer(regions, plan, STORE_AFTER, write->index);
    mark_busy(regions, (Range){start_of_reference(entry), read_point(stay->block->last + 1)},
              plan.real, true);
    stay->visits_end = first;
}

static void make_dirty(Regions *regions, Junction *junction) {
    if (!is_on(junction) || junction->is_dirty)
        return;
    junction->is_dirty = true;
    VECTOR_PUSH(regions->work, junction);
}

static void find_dirty_junctions(Regions *regions, Register real) {
    for (size_t i = 0; i < regions->stays.count; i++) {
        const Stay *stay = &regions->stays.items[i];
        for (const Visit *visit = start_of_tail(stay, real); visit < stay->visits_end; visit++)
            if (visit->store_gain)
                make_dirty(regions, stay->out);
    }
    while (regions->work.count)
        for (const Stay *stay = VECTOR_POP(regions->work)->entered; stay; stay = stay->next_in)
            if (stay->gains.is_through)
                make_dirty(regions, stay->out);
}

// A later region of the same value may share a block with this one, but not pass through it.
static void carry_out(Regions *regions, Plan plan) {
    if (plan.stores_late)
        find_dirty_junctions(regions, plan.real);
    for (size_t i = 0; i < regions->stays.count; i++) {
        Stay *stay = &regions->stays.items[i];
        bool enters = is_on(stay->in), leaves = is_on(stay->out);
        bool is_through = enters && leaves && stay->gains.is_through;
        if (enters && !is_through)
            take_head(regions, stay, plan);
        if (leaves)
            take_tail(regions, stay, plan, is_through);
        if (enters || leaves)
            stay->busy = ALL_REGISTERS;
    }
    for (size_t i = 0; i < regions->junctions.count; i++)
        if (regions->junctions.items[i]->is_on)
            regions->junctions.items[i]->free = 0;
}

// ---- Choosing a plan

// A rough figure for each register: the loads and stores that it might save, less some of those
// that it would need.
typedef struct Prospects {
    float scores[FIRST_VIRTUAL];
    float most_loads, most_stores; // that any register could save
    RegisterSet useful;
} Prospects;

static void credit(Prospects *prospects, RegisterSet registers, float amount) {
    for (; registers; registers &= registers - 1)
        prospects->scores[first_register(registers)] += amount;
}

// A new callee-saved register is not worth a push.
static void find_prospects(const Regions *regions, Prospects *prospects) {
    RegisterSet usable = regions->allocation->in_use | target_registers.caller_saved;
    const Stay *stays = regions->stays.items, *end = stays + regions->stays.count;
    for (const Stay *stay = stays; stay < end; stay++) {
        for (const Visit *visit = stay->visits; visit < stay->visits_end; visit++) {
            RegisterSet loads = stay->in && visit->load_gain > 0
                                    ? stay->in->free & usable & ~visit->busy_before
                                    : 0;
            RegisterSet stores =
                stay->out && visit->store_gain ? stay->out->free & usable & ~visit->busy_after : 0;
            credit(prospects, loads, stay->weight);
            credit(prospects, stores, stay->weight);
            prospects->most_loads += loads ? visit->load_gain * stay->weight : 0;
            prospects->most_stores += stores ? stay->weight : 0;
            prospects->useful |= loads | stores;
        }
    }
    for (const Stay *stay = stays; stay < end && prospects->useful; stay++)
        if (stay->in)
            credit(prospects,
                   prospects->useful & stay->in->free &
                       (stay->busy | (stay->out ? ~stay->out->free : 0)),
                   -stay->weight / 2);
}

// Registers with the same score most likely have the same obstacles, and only one of them is tried.
static Register next_candidate(Prospects *prospects, Register favourite) {
    Register best = first_register(prospects->useful);
    for (RegisterSet rest = prospects->useful; rest; rest &= rest - 1)
        if (prospects->scores[first_register(rest)] > prospects->scores[best])
            best = first_register(rest);
    if (prospects->useful & REGISTER_BIT(favourite))
        best = favourite;
    for (RegisterSet rest = prospects->useful; rest; rest &= rest - 1)
        if (prospects->scores[first_register(rest)] == prospects->scores[best])
            prospects->useful &= ~REGISTER_BIT(first_register(rest));
    return best;
}

// The register that the value had before it was cut at its calls is tried first, and wins a tie.
// Returns whether another region might gain much more.
static bool grow_region(Regions *regions) {
    Prospects prospects = {0};
    find_prospects(regions, &prospects);
    float best_gain = LEAST_GAIN, most = prospects.most_loads + prospects.most_stores;
    Plan best = {0}, plan = {0};
    for (int i = 0; prospects.useful && i < MOST_CANDIDATES && best_gain < MOST_OF_IT * most; i++) {
        Register real = next_candidate(&prospects, regions->allocation->webs[regions->web].former);
        if (i && prospects.scores[real] <= best_gain)
            break;
        int last = prospects.most_stores > A_LITTLE * most;
        for (int is_late = 0; is_late <= last; is_late++) {
            if (i && best.real && is_late != best.stores_late)
                continue;
            plan = (Plan){real, is_late};
            float gain = shape_region(regions, plan);
            if (gain > best_gain) {
                best = plan;
                best_gain = gain + LEAST_GAIN;
            }
        }
    }
    if (!best.real)
        return false;
    if (best.real != plan.real || best.stores_late != plan.stores_late)
        shape_region(regions, best);
    carry_out(regions, best);
    return best_gain < MOST_OF_IT * most;
}

static bool has_visits(const Regions *regions) {
    for (size_t i = 0; i < regions->stays.count; i++)
        if (regions->stays.items[i].visits < regions->stays.items[i].visits_end)
            return true;
    return false;
}

static void grow_regions_of(Regions *regions, Register name) {
    Allocation *allocation = regions->allocation;
    size_t transfer_count = allocation->transfers.count;
    list_stays(regions, name);
    for (int i = 0; i < MOST_REGIONS && grow_region(regions); i++)
        continue;
    leave_stays(regions);
    if (allocation->transfers.count == transfer_count && !has_visits(regions) &&
        !allocation->webs[name].loop_pieces)
        allocation->webs[name].is_split = false; // it needs no slot after all
}

static int compare_costs(const void *a, const void *b) {
    const Piece *first = *(Piece *const *)a, *second = *(Piece *const *)b;
    if (first->cost != second->cost)
        return first->cost > second->cost ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

// A life that was too long to trace is live from the first point on, and has no true shape.
static bool may_have_regions(const Allocation *allocation, const Piece *piece) {
    const Life *life = &piece->life;
    return piece->kind == PIECE_WHOLE && allocation->webs[piece->web].is_split &&
           life->ranges[0].start &&
           allocation->block_of[life->ranges[0].start / 2] !=
               allocation->block_of[(life->ranges[life->range_count - 1].end - 1) / 2];
}

void grow_regions(Allocation *allocation) {
    VECTOR(Piece *) wholes = {0};
    for (size_t i = 0; i < allocation->pieces.count; i++)
        if (may_have_regions(allocation, allocation->pieces.items[i]))
            VECTOR_PUSH(wholes, allocation->pieces.items[i]);
    if (!wholes.count)
        return;
    VECTOR_SORT(wholes, compare_costs);
    Regions regions = {.budget = LEAST_STEPS +
                                 (int64_t)STEPS_PER_INSTRUCTION * allocation->instruction_count};
    begin_regions(&regions, allocation);
    for (size_t i = 0; i < wholes.count && regions.budget > 0; i++)
        grow_regions_of(&regions, wholes.items[i]->web);
    VECTOR_FREE(wholes);
    VECTOR_FREE(regions.stays);
    VECTOR_FREE(regions.visits);
    VECTOR_FREE(regions.junctions);
    VECTOR_FREE(regions.work);
}
