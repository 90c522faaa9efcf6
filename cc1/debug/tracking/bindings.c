// Which term each fragment of a variable stands for, where each block begins and ends.
//
// If the ways into a block disagree, the fragment stands for a new term, their *meeting*. That is
// like a phi, but has no code: holdings.c finds it in whichever register holds the right one of the
// terms on every way in. So a variable is followed through phis that no note has heard of.
#include "cc1/debug/tracking/tracking.h"

typedef struct Binding Binding;

// Where the fragment is, or would go.
static uint32_t find_binding(const Bindings *bindings, FragmentId fragment) {
    uint32_t first = 0, end = bindings->count;
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (bindings->items[middle].fragment < fragment)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

TermId binding_of(const Bindings *bindings, FragmentId fragment) {
    uint32_t index = find_binding(bindings, fragment);
    return index < bindings->count && bindings->items[index].fragment == fragment
               ? bindings->items[index].term
               : 0;
}

void copy_bindings(Bindings *to, const Bindings *from) {
    to->count = from->count;
    if (from->count)
        memcpy(to->items, from->items, from->count * sizeof(Binding));
}

static void unbind(Bindings *bindings, uint32_t index) {
    memmove(&bindings->items[index], &bindings->items[index + 1],
            (--bindings->count - index) * sizeof(Binding));
}

static void make_room(const Tracker *tracker, Bindings *bindings, uint32_t step) {
    uint32_t index = 0;
    while (index < bindings->count && is_in_scope(tracker, bindings->items[index].fragment, step))
        index++;
    unbind(bindings, index < bindings->count ? index : bindings->count / 2);
}

// Puts in place of each fragment that the term names what that is now.
static TermId substitute(Tracker *tracker, const Bindings *bindings, TermId id) {
    Term term = *term_at(tracker->function, id);
    if (term.kind == TERM_FRAGMENT) { // whose binding may be wider
        TermId bound = binding_of(bindings, term.fragment);
        return bound ? shared_term(tracker, (Term){TERM_OPERATION, IR_TRUNCATE, term.type,
                                                   .operands = {bound}, .operand_count = 1})
                     : 0;
    }
    bool has_changed = false;
    for (uint32_t i = 0; i < term.operand_count; i++) {
        TermId old = term.operands[i];
        if (!(term.operands[i] = substitute(tracker, bindings, old)))
            return 0;
        has_changed |= term.operands[i] != old;
    }
    return has_changed ? shared_term(tracker, term) : id;
}

void bind_step(Tracker *tracker, Bindings *bindings, uint32_t number) {
    const Step *step = &tracker->steps.items[number];
    if (step->kind == STEP_LOSS)
        bindings->count = 0;
    if (step->kind != STEP_ASSIGNMENT)
        return;
    TermId term = low_part(tracker, substitute(tracker, bindings, step->term),
                           fragment_at(tracker->function, step->fragment)->size);
    bool is_bound = binding_of(bindings, step->fragment);
    if (term && !is_bound && bindings->count == MOST_BINDINGS)
        make_room(tracker, bindings, number);
    uint32_t index = find_binding(bindings, step->fragment);
    if (term && !is_bound)
        memmove(&bindings->items[index + 1], &bindings->items[index],
                (bindings->count++ - index) * sizeof(Binding));
    if (term)
        bindings->items[index] = (Binding){step->fragment, term};
    else if (is_bound)
        unbind(bindings, index);
}

// At the start of a statement, only the variables of the scopes around it are alive. The others,
// mostly those of inlined calls that are over, would cost time in every later block.
static void forget_dead(const Tracker *tracker, Bindings *bindings, uint32_t position) {
    const IrFunction *function = tracker->function;
    uint32_t here = tracker->scopes[function->positions.items[position].scope].number, count = 0;
    for (uint32_t i = 0; i < bindings->count; i++) {
        uint32_t variable = fragment_at(function, bindings->items[i].fragment)->variable;
        const TrackedScope *scope =
            &tracker->scopes[variable ? function->variables.items[variable - 1].scope : 0];
        if (here - scope->number <= scope->inner_count)
            bindings->items[count++] = bindings->items[i];
    }
    bindings->count = count;
}

static void pass_block(Tracker *tracker, const TrackedBlock *block, Bindings *bindings) {
    const Step *steps = tracker->steps.items;
    uint32_t after_statement = block->end_step;
    while (after_statement > block->first_step && steps[after_statement - 1].kind != STEP_STATEMENT)
        after_statement--;
    for (uint32_t step = block->first_step; step < block->end_step; step++)
        if (step + 1 == after_statement)
            forget_dead(tracker, bindings, steps[step].position);
        else
            bind_step(tracker, bindings, step);
}

// ---- Where blocks meet

static bool is_meeting_at(const Tracker *tracker, TermId id, const TrackedBlock *block) {
    const Term *term = term_at(tracker->function, id);
    return term->kind == TERM_MEETING && term->value == block->rank;
}

// Keeps the fragments that both have. Of the block's own earlier bindings, only the meetings count,
// which stay so that the search comes to an end.
static void meet(Tracker *tracker, const TrackedBlock *block, Bindings *bindings,
                 const Bindings *other) {
    uint32_t count = 0, next = 0;
    for (uint32_t i = 0; i < bindings->count; i++) {
        Binding binding = bindings->items[i];
        while (next < other->count && other->items[next].fragment < binding.fragment)
            next++;
        if (next == other->count || other->items[next].fragment != binding.fragment)
            continue;
        TermId term = other->items[next].term;
        if (other == &block->bindings_in)
            binding.term = is_meeting_at(tracker, term, block) ? term : binding.term;
        else if (term != binding.term)
            binding.term = shared_term(
                tracker, (Term){TERM_MEETING, .value = block->rank, .integer = binding.fragment});
        bindings->items[count++] = binding;
    }
    bindings->count = count;
}

static void enter(Tracker *tracker, const TrackedBlock *block, Bindings *bindings, bool gives_up) {
    bool is_first = true;
    bindings->count = 0;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        const TrackedBlock *from = block->predecessors[i];
        if (!from->is_reached)
            continue;
        if (is_first)
            copy_bindings(bindings, &from->bindings_out);
        else
            meet(tracker, block, bindings, &from->bindings_out);
        if (gives_up && from->rank >= block->rank)
            bindings->count = 0;
        is_first = false;
    }
    if (block->is_reached)
        meet(tracker, block, bindings, &block->bindings_in);
}

// Tells whether they differ from those that were kept.
static bool keep(Tracker *tracker, Bindings *kept, const Bindings *bindings) {
    size_t size = bindings->count * sizeof(Binding);
    if (kept->count == bindings->count && (!size || !memcmp(kept->items, bindings->items, size)))
        return false;
    if (kept->count < bindings->count)
        kept->items = arena_allocate(tracker->arena, size);
    copy_bindings(kept, bindings);
    return true;
}

// Tells whether an earlier block must be looked at again.
static bool visit(Tracker *tracker, TrackedBlock *block, bool gives_up) {
    Binding room[MOST_BINDINGS];
    Bindings bindings = {.items = room};
    bool is_new = !block->is_reached, goes_back = false;
    block->is_pending = false;
    enter(tracker, block, &bindings, gives_up);
    if (!keep(tracker, &block->bindings_in, &bindings) && !is_new)
        return false;
    block->is_reached = true;
    pass_block(tracker, block, &bindings);
    if (!keep(tracker, &block->bindings_out, &bindings) && !is_new)
        return false;
    for (uint32_t i = 0; i < block->successor_count; i++) {
        block->successors[i]->is_pending = true;
        goes_back |= block->successors[i]->rank <= block->rank;
    }
    return goes_back;
}

void solve_bindings(Tracker *tracker) {
    bool goes_on = tracker->order[0]->is_pending = true;
    for (int sweep = 0; goes_on; sweep++) {
        goes_on = false;
        for (uint32_t i = 0; i < tracker->reachable_count; i++)
            if (tracker->order[i]->is_pending || sweep == MOST_SWEEPS)
                goes_on |= visit(tracker, tracker->order[i], sweep >= MOST_SWEEPS);
    }
}
