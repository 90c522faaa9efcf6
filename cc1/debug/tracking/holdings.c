// Which terms the registers and spill slots hold, where each block begins. A place holds a term
// from where it is computed or copied there until the place is written again, which may be long
// after the program's last use for it.
#include "cc1/debug/tracking/tracking.h"
#include "cc1/ir/edit.h"
#include "cc1/machine/passes.h"

typedef struct Holding Holding;

void copy_holdings(Holdings *to, const Holdings *from) {
    to->count = from->count;
    if (from->count)
        memcpy(to->items, from->items, from->count * sizeof(Holding));
}

static void hold(Holdings *holdings, Holding holding) {
    for (Holding *other = holdings->items; other < holdings->items + holdings->count; other++) {
        if (other->term == holding.term && other->place == holding.place) {
            other->size = MAX(other->size, holding.size);
            return;
        }
    }
    if (holdings->count == MOST_HOLDINGS) { // the oldest are parameters, and the newest in use
        Holding *middle = &holdings->items[MOST_HOLDINGS / 2];
        memmove(middle, middle + 1, (--holdings->count - MOST_HOLDINGS / 2) * sizeof *middle);
    }
    holdings->items[holdings->count++] = holding;
}

static void overwrite(Holdings *holdings, RegisterSet registers, Holder slot) {
    Holding *kept = holdings->items, *end = kept + holdings->count;
    for (const Holding *at = kept; at < end; at++)
        if (at->place < FIRST_VIRTUAL ? !(registers >> (at->place - 1) & 1) : at->place != slot)
            *kept++ = *at;
    holdings->count = kept - holdings->items;
}

static void execute(Holdings *holdings, const MachineInstruction *instruction) {
    enum { MOST_COPIED = 16 };
    const Operand *to = &instruction->operands[0], *from = &instruction->operands[1];
    Holding copies[MOST_COPIED];
    unsigned count = 0;
    if (instruction->opcode == MACHINE_COPY && moves_nothing(instruction))
        return;
    if ((instruction->opcode == MACHINE_COPY || machine_has(instruction, MOVES | EXTENDS)) &&
        instruction->operand_count == 2 && place_of(to) && !to->integer && !from->integer) {
        Holder source = place_of(from);
        for (uint32_t i = holdings->count; source && i-- && count < MOST_COPIED;)
            if (holdings->items[i].place == source)
                copies[count++] =
                    (Holding){holdings->items[i].term, place_of(to),
                              MIN(holdings->items[i].size, MIN(to->size, from->size))};
    }
    RegisterSet written = written_registers(instruction);
    if (written)
        overwrite(holdings, written, 0);
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == OPERAND_SPILLED &&
            instruction->operands[i].role & WRITE)
            overwrite(holdings, 0, place_of(&instruction->operands[i]));
    while (count)
        hold(holdings, copies[--count]);
}

void hold_step(Holdings *holdings, const Step *step) {
    if (step->kind == STEP_INSTRUCTION)
        execute(holdings, step->instruction);
    else if (step->kind == STEP_STORE)
        overwrite(holdings, 0, IN_MEMORY);
    else if (step->kind == STEP_DEFINITION)
        hold(holdings, (Holding){step->term, step->place, step->size});
}

// ---- Along an edge

typedef struct Flow {
    Tracker *tracker;
    TrackedBlock *from;
    Holdings holdings;
    TrackedBlock *latest_target;
    bool gives_up, goes_back;
} Flow;

// Whatever held the operand now holds the result.
static void hand_on(const Flow *flow, Holdings *arriving, TermId operand, TermId result,
                    unsigned size) {
    operand = computed_form(flow->tracker, operand, size);
    for (uint32_t i = 0; i < flow->holdings.count; i++) {
        const Holding *holding = &flow->holdings.items[i];
        if (holding->term == operand && holding->size >= size && holding->place != IN_MEMORY)
            hold(arriving, (Holding){result, holding->place, size});
    }
}

// The phis and meetings of the target take new values, so what held the old ones is forgotten.
static void forget_last_turn(const Flow *flow, const TrackedBlock *to, Holdings *arriving) {
    const IrFunction *function = flow->tracker->function;
    for (uint32_t i = 0; i < flow->holdings.count; i++) {
        const Term *term = term_at(function, flow->holdings.items[i].term);
        bool is_renewed =
            term->kind == TERM_MEETING
                ? term->value == to->rank
                : term->kind == TERM_VALUE && ir_at(function, term->value)->block == to->ir_block;
        if (!is_renewed)
            arriving->items[arriving->count++] = flow->holdings.items[i];
    }
}

// A block holds no more than when it was first reached, and so nothing of the blocks after it.
static void cross_edge(const Flow *flow, const TrackedBlock *to, Holdings *arriving) {
    Tracker *tracker = flow->tracker;
    IrFunction *function = tracker->function;
    if (to->rank <= flow->from->rank)
        forget_last_turn(flow, to, arriving);
    else
        copy_holdings(arriving, &flow->holdings);
    FOR_EACH_PHI (phi, function, to->ir_block) {
        unsigned size = ir_size(ir_type_of(function, phi));
        TermId operand = ir_term_of(function, ir_operand(function, phi, flow->from->arrival));
        hand_on(flow, arriving, low_part(tracker, operand, size), ir_term_of(function, phi), size);
    }
    for (uint32_t i = 0; to->predecessor_count > 1 && i < to->bindings_in.count; i++) {
        struct Binding binding = to->bindings_in.items[i];
        const Term *term = term_at(function, binding.term);
        if (term->kind == TERM_MEETING && term->value == to->rank)
            hand_on(flow, arriving, binding_of(&flow->from->bindings_out, binding.fragment),
                    binding.term, fragment_at(function, binding.fragment)->size);
    }
}

// Both lists are mostly in the same order, so each search goes on from where the last one ended.
static bool keep_common(Holdings *kept, const Holdings *other) {
    uint32_t count = 0, next = 0;
    bool has_changed = false;
    for (uint32_t i = 0; i < kept->count; i++) {
        Holding holding = kept->items[i];
        for (uint32_t left = other->count; left--;) {
            const Holding *candidate = &other->items[next];
            next = next + 1 == other->count ? 0 : next + 1;
            if (candidate->term == holding.term && candidate->place == holding.place) {
                has_changed |= candidate->size < holding.size;
                holding.size = MIN(holding.size, candidate->size);
                kept->items[count++] = holding;
                break;
            }
        }
    }
    has_changed |= count < kept->count;
    kept->count = count;
    return has_changed;
}

static void flow_into(MachineBlock **target, void *context) {
    Flow *flow = context;
    TrackedBlock *to = &flow->tracker->blocks[(*target)->index];
    if (to == flow->latest_target)
        return;
    flow->latest_target = to;
    Holding room[MOST_HOLDINGS];
    Holdings arriving = {.items = room};
    bool is_backwards = to->rank <= flow->from->rank;
    if (!(is_backwards && flow->gives_up))
        cross_edge(flow, to, &arriving);
    if (to->is_reached && !keep_common(&to->holdings_in, &arriving))
        return;
    if (!to->is_reached)
        to->holdings_in = (Holdings){
            arriving.count, arena_copy(flow->tracker->arena, room, arriving.count * sizeof *room)};
    to->is_reached = to->is_pending = true;
    flow->goes_back |= is_backwards;
}

static void visit(Flow *flow, TrackedBlock *block) {
    flow->from = block;
    block->is_pending = false;
    copy_holdings(&flow->holdings, &block->holdings_in);
    for (uint32_t i = block->first_step; i < block->end_step; i++) {
        const Step *step = &flow->tracker->steps.items[i];
        hold_step(&flow->holdings, step);
        flow->latest_target = NULL;
        if (step->kind == STEP_INSTRUCTION)
            machine_visit_jump(step->instruction, flow_into, flow);
    }
}

void solve_holdings(Tracker *tracker) {
    Holding room[MOST_HOLDINGS];
    Flow flow = {tracker, .holdings.items = room, .goes_back = true};
    for (uint32_t i = 0; i < tracker->reachable_count; i++)
        tracker->order[i]->is_reached = tracker->order[i]->is_pending = !i;
    for (int sweep = 0; flow.goes_back; sweep++) {
        flow.goes_back = false;
        flow.gives_up = sweep >= MOST_SWEEPS;
        for (uint32_t i = 0; i < tracker->reachable_count; i++)
            if (tracker->order[i]->is_pending && tracker->order[i]->successor_count)
                visit(&flow, tracker->order[i]);
    }
}
