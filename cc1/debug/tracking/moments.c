// One last walk over the code, with both the bindings and the holdings, which leaves a Moment for
// each instruction.
#include "cc1/debug/tracking/tracking.h"
#include "cc1/machine/passes.h"

typedef struct Whereabouts Whereabouts;

// A fragment's recipe is kept until something that it reads is written.
typedef struct Known {
    TermId term;
    uint32_t block; // its rank; holdings may be fewer at the start of the next
    const Recipe *recipe;
} Known;

typedef struct Walk {
    Tracker *tracker;
    const TrackedBlock *block;
    Bindings bindings;
    Holdings holdings;
    Known *known; // by fragment
    const Snapshot *snapshot;
    RegisterSet read, written; // by the snapshot's recipes, and since it was taken
    uint8_t read_memory, written_memory;
    bool is_outdated;
    Moment next; // what is gathered for the next instruction
    uint32_t moment_count;
} Walk;

static bool is_printed(const Step *step) {
    const MachineInstruction *at = step->instruction;
    return step->kind == STEP_INSTRUCTION && at->opcode != MACHINE_UNDEFINED &&
           !(at->opcode == MACHINE_COPY && moves_nothing(at));
}

// ---- Snapshots

// Within a block, what is lost stays lost, unless its instruction was moved further down. That is
// looked for again only where a debugger is likely to stop.
static const Recipe *recipe_for(Walk *walk, struct Binding binding, bool is_thorough) {
    Known *known = &walk->known[binding.fragment];
    const Recipe *old = known->recipe;
    if (known->term == binding.term) {
        const Term *term = term_at(walk->tracker->function, binding.term);
        bool may_improve = is_thorough && term->operand_count && term->value;
        bool is_spoiled =
            old && (old->registers & walk->written || old->memory & walk->written_memory);
        if (ir_opcode_properties[term->opcode] & OP_FLOATING ||
            (known->block == walk->block->rank && !is_spoiled && !may_improve))
            return old;
    }
    const Recipe *recipe =
        find_recipe(walk->tracker, &walk->holdings, binding.term,
                    fragment_at(walk->tracker->function, binding.fragment)->size);
    *known = (Known){binding.term, walk->block->rank, same_recipe(old, recipe) ? old : recipe};
    return known->recipe;
}

static const Snapshot *take_snapshot(Walk *walk, uint32_t step, bool is_thorough) {
    if (!is_thorough && !walk->is_outdated && !(walk->read & walk->written) &&
        !(walk->read_memory & walk->written_memory))
        return walk->snapshot;
    Whereabouts items[MOST_BINDINGS];
    uint32_t count = 0;
    bool is_same = true;
    walk->read = walk->read_memory = 0;
    for (uint32_t i = 0; i < walk->bindings.count; i++) {
        struct Binding binding = walk->bindings.items[i];
        const Recipe *recipe = NULL;
        if (is_in_scope(walk->tracker, binding.fragment, step))
            recipe = recipe_for(walk, binding, is_thorough);
        else
            walk->known[binding.fragment].term = 0;
        if (!recipe)
            continue;
        is_same = is_same && count < walk->snapshot->count &&
                  walk->snapshot->items[count].fragment == binding.fragment &&
                  walk->snapshot->items[count].recipe == recipe;
        items[count++] = (Whereabouts){binding.fragment, recipe};
        walk->read |= recipe->registers;
        walk->read_memory |= recipe->memory;
    }
    walk->written = walk->written_memory = walk->is_outdated = false;
    if (is_same && count == walk->snapshot->count)
        return walk->snapshot;
    Snapshot *snapshot =
        arena_allocate(walk->tracker->arena, sizeof *snapshot + count * sizeof *items);
    snapshot->count = count;
    memcpy(snapshot->items, items, count * sizeof *items);
    return walk->snapshot = snapshot;
}

// ---- Statements

static uint32_t frame_at(const Tracker *tracker, uint32_t position) {
    return tracker->scopes[tracker->function->positions.items[position].scope].frame;
}

static bool is_called_from(const Tracker *tracker, uint32_t frame, uint32_t caller) {
    for (int i = 0; frame && i < MOST_NESTED_STATEMENTS; i++) {
        frame = tracker->scopes[tracker->function->scopes.items[frame].parent].frame;
        if (frame == caller)
            return true;
    }
    return false;
}

// A debugger cannot tell apart statements that begin at one address, and would show the same values
// for all. So only the last counts, and those that are its callers.
static void begin_statement(Walk *walk, uint32_t number) {
    const Tracker *tracker = walk->tracker;
    const Step *step = &tracker->steps.items[number],
               *end = tracker->steps.items + walk->block->end_step;
    Moment *next = &walk->next;
    while (next->statement_count == MOST_NESTED_STATEMENTS ||
           (next->statement_count &&
            !is_called_from(tracker, frame_at(tracker, step->position),
                            frame_at(tracker, next->statements[next->statement_count - 1]))))
        next->statement_count--;
    next->statements[next->statement_count++] = step->position;
    do
        step++;
    while (step < end && step->kind != STEP_STATEMENT && !is_printed(step));
    // What the statement assigns without any code must not be seen before it has begun.
    if (step < end && step->kind != STEP_STATEMENT)
        next->snapshot = take_snapshot(walk, number, true);
}

// Nor can a debugger stop at a caller's statement that has already changed one of its variables.
static void note_assignment(Walk *walk, FragmentId fragment) {
    const Tracker *tracker = walk->tracker;
    uint32_t variable = fragment_at(tracker->function, fragment)->variable, count = 0;
    Moment *next = &walk->next;
    if (!variable || next->snapshot)
        return;
    uint32_t frame = tracker->scopes[tracker->function->variables.items[variable - 1].scope].frame;
    for (uint32_t i = 0; i < next->statement_count; i++)
        if (frame_at(tracker, next->statements[i]) != frame)
            next->statements[count++] = next->statements[i];
    next->statement_count = count;
}

// ---- Calls

typedef struct Passed {
    unsigned count;
    struct Holding items[MOST_HOLDINGS];
} Passed;

static void find_passed(const Walk *walk, const MachineInstruction *call, Passed *passed) {
    passed->count = 0;
    for (uint32_t i = 0; i < walk->holdings.count; i++) {
        struct Holding holding = walk->holdings.items[i];
        if (holding.place < FIRST_VIRTUAL &&
            call->reads & target_registers.integer & REGISTER_BIT(holding.place))
            passed->items[passed->count++] = holding;
    }
}

// Only the widest of what a register holds is sure to be the whole argument.
static CallArgument *describe_arguments(Walk *walk, const Passed *passed, const Holdings *lasting) {
    CallArgument *list = NULL;
    uint8_t sizes[FIRST_VIRTUAL] = {0};
    for (unsigned i = 0; i < passed->count; i++)
        sizes[passed->items[i].place] = MAX(sizes[passed->items[i].place], passed->items[i].size);
    for (unsigned i = 0; i < passed->count; i++) {
        struct Holding holding = passed->items[i];
        const Recipe *recipe =
            holding.size == sizes[holding.place]
                ? find_value_recipe(walk->tracker, lasting, holding.term, holding.size)
                : NULL;
        if (!recipe)
            continue;
        CallArgument *argument = ARENA_NEW(walk->tracker->arena, CallArgument);
        *argument = (CallArgument){holding.place, recipe, list};
        list = argument;
        sizes[holding.place] = 0;
    }
    return list;
}

// By the time of a tail call, the frame has gone.
static CallArgument *describe_tail_call(Walk *walk, const Passed *passed) {
    CallArgument *list = describe_arguments(walk, passed, &(Holdings){0}), **link = &list;
    while (*link) {
        bool needs_frame = false;
        for (uint32_t i = 0; i < (*link)->recipe->length; i++)
            needs_frame |= (*link)->recipe->operations[i].slot != 0;
        if (needs_frame)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    return list;
}

// ---- The walk

static void pass_step(Walk *walk, const Step *step) {
    hold_step(&walk->holdings, step);
    if (step->kind == STEP_STORE)
        walk->written_memory |= OTHER_MEMORY;
    if (step->kind != STEP_INSTRUCTION ||
        (step->instruction->opcode == MACHINE_COPY && !is_printed(step)))
        return;
    const MachineInstruction *at = step->instruction;
    walk->written |= written_registers(at);
    for (unsigned i = 0; i < at->operand_count; i++)
        if (at->operands[i].kind == OPERAND_SPILLED && at->operands[i].role & WRITE)
            walk->written_memory |= SPILL_SLOTS;
}

static void record_moment(Walk *walk, uint32_t number) {
    const Step *step = &walk->tracker->steps.items[number];
    MachineInstruction *at = step->instruction;
    Moment *moment = &walk->tracker->machine->moments[at->moment = ++walk->moment_count];
    *moment = walk->next;
    walk->next = (Moment){0};
    moment->block = walk->block->block->index;
    moment->written = written_registers(at);
    if (!moment->snapshot)
        moment->snapshot = take_snapshot(walk, number, false);
    if (!machine_has(at, CALLS) && !is_tail_jump(at)) {
        pass_step(walk, step);
        return;
    }
    Passed passed;
    find_passed(walk, at, &passed);
    pass_step(walk, step);
    if (is_tail_jump(at)) {
        moment->arguments = describe_tail_call(walk, &passed);
        return;
    }
    pass_step(walk, &(Step){.kind = STEP_STORE});
    moment->arguments = describe_arguments(walk, &passed, &walk->holdings);
    moment->during_call = take_snapshot(walk, number, true);
}

static void walk_block(Walk *walk, const TrackedBlock *block) {
    walk->block = block;
    walk->next = (Moment){0};
    walk->is_outdated = true;
    copy_bindings(&walk->bindings, &block->bindings_in);
    copy_holdings(&walk->holdings, &block->holdings_in);
    for (uint32_t number = block->first_step; number < block->end_step; number++) {
        const Step *step = &walk->tracker->steps.items[number];
        if (step->kind == STEP_STATEMENT) {
            begin_statement(walk, number);
        } else if (step->kind == STEP_ASSIGNMENT || step->kind == STEP_LOSS) {
            bind_step(walk->tracker, &walk->bindings, number);
            walk->is_outdated = true;
            if (step->kind == STEP_ASSIGNMENT) {
                walk->known[step->fragment].term = 0;
                note_assignment(walk, step->fragment);
            }
        } else if (is_printed(step)) {
            record_moment(walk, number);
        } else {
            pass_step(walk, step);
        }
    }
}

static void record_moments(Tracker *tracker) {
    static const Snapshot nothing;
    MachineFunction *machine = tracker->machine;
    struct Binding bindings[MOST_BINDINGS];
    struct Holding holdings[MOST_HOLDINGS];
    Walk walk = {tracker, .bindings.items = bindings, .holdings.items = holdings,
                 .known =
                     ARENA_ARRAY(tracker->arena, Known, tracker->function->notes->fragments.count),
                 .snapshot = &nothing};
    size_t count = 2; // with an empty one at each end
    for (size_t i = 0; i < tracker->steps.count; i++)
        count += tracker->steps.items[i].kind == STEP_INSTRUCTION;
    machine->moments = ARENA_ARRAY(tracker->arena, Moment, count);
    for (const MachineBlock *block = machine->first_block; block; block = block->next)
        if (tracker->blocks[block->index].rank)
            walk_block(&walk, &tracker->blocks[block->index]);
}

void track_variables(MachineFunction *machine) {
    Tracker tracker = {machine, machine->ir, machine->arena,
                       .blocks = ARENA_ARRAY(machine->arena, TrackedBlock, machine->block_count)};
    link_tracked_blocks(&tracker);
    list_steps(&tracker);
    solve_bindings(&tracker);
    solve_holdings(&tracker);
    record_moments(&tracker);
    VECTOR_FREE(tracker.steps);
    map_free(&tracker.shared_terms);
}
