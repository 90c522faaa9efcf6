// What is known at one point of a function: how it is copied, joined where paths meet, and lost.
#include "cc1/sema/trace/trace.h"

void copy_state(State *to, const State *from) {
    memcpy(to, from, offsetof(State, values) + from->variable_count * sizeof(const Value *));
}

// The state may come from another block, where more or fewer variables were in scope.
void resume(const State *state) {
    uint32_t count = trace.now.variable_count;
    copy_state(&trace.now, state);
    for (uint32_t i = state->variable_count; i < count; i++)
        trace.now.values[i] = NULL;
    trace.now.variable_count = count;
}

void leave_path(void) {
    trace.exit_count += trace.now.is_reachable;
    trace.now.is_reachable = false;
}

Fork begin_fork(void) {
    Fork fork = {trace.now.doubt, trace.exit_count, trace.now.is_unlikely, trace.now.test};
    trace.now.is_unlikely = false;
    return fork;
}

void end_fork(Fork fork) {
    if (trace.exit_count == fork.exit_count && !trace.now.is_unlikely) {
        trace.now.doubt = fork.doubt;
        trace.now.test = fork.test;
    }
    trace.now.is_unlikely |= fork.is_unlikely;
    if (!trace.now.doubt)
        trace.now.is_unlikely = false;
}

// Facts.

void remove_fact(uint32_t index) {
    trace.now.facts[index] = trace.now.facts[--trace.now.fact_count];
}

static const Fact *new_fact(Fact fact) {
    Fact *copy = ARENA_NEW(&trace.arena, Fact);
    *copy = fact;
    return copy;
}

void add_fact(Fact fact) {
    if (trace.now.fact_count == MOST_FACTS)
        remove_fact(trace.clock % MOST_FACTS);
    trace.now.facts[trace.now.fact_count++] = new_fact(fact);
}

// One that covers all of these bytes.
const Fact *find_fact(FactKind kind, const Object *object, int64_t start, int64_t end) {
    for (uint32_t i = 0; i < trace.now.fact_count; i++) {
        const Fact *fact = trace.now.facts[i];
        if (fact->object == object && fact->kind == kind && fact->start <= start &&
            end <= fact->end && is_sure(fact->since))
            return fact;
    }
    return NULL;
}

// The bytes on either side of a write stay unset.
void forget_bytes(const Object *object, int64_t start, int64_t end) {
    for (uint32_t i = trace.now.fact_count; i-- > 0;) {
        const Fact *fact = trace.now.facts[i];
        if (fact->object != object || fact->kind == FACT_RELEASED || fact->end <= start ||
            end <= fact->start)
            continue;
        remove_fact(i);
        if (fact->kind != FACT_UNSET)
            continue;
        Fact before = *fact, after = *fact;
        before.end = start;
        after.start = end;
        if (before.start < before.end)
            add_fact(before);
        if (after.start < after.end && trace.now.fact_count < MOST_FACTS)
            add_fact(after);
    }
}

void forget_exposed(void) {
    for (uint32_t i = trace.now.fact_count; i-- > 0;)
        if (trace.now.facts[i]->object->is_exposed && trace.now.facts[i]->kind != FACT_RELEASED)
            remove_fact(i);
}

void forget_guesses(uint32_t since) {
    for (uint32_t i = 0; i < trace.now.variable_count; i++) {
        const Value *value = trace.now.values[i];
        if (value && (value->since >= since || (value->sweep && value->sweep->since >= since))) {
            expose(value);
            trace.now.values[i] = NULL;
        }
    }
    for (uint32_t i = trace.now.fact_count; i-- > 0;)
        if (trace.now.facts[i]->since >= since)
            remove_fact(i);
}

// For a place that control may come to from anywhere.
void forget_everything(void) {
    for (uint32_t i = 0; i < trace.now.variable_count; i++) {
        expose(trace.now.values[i]);
        trace.now.values[i] = NULL;
    }
    trace.now.fact_count = 0;
    trace.now.has_recursed = trace.now.is_after_longjmp = false;
    trace.now.doubt = ++trace.clock;
}

// Joining.

static bool makes_good_guess(const State *path, uint32_t since) {
    return !path->is_unlikely && (!since || since >= path->doubt);
}

// If it would be a mistake to use the value, a guess that the variable still has it; or NULL.
static const Value *guess_from(const State *path, const Value *value) {
    if (!value || !(value->kind == VALUE_UNSET || (object_of(value) && value->object->has_ended)) ||
        value->is_from_first_round || !makes_good_guess(path, value->since))
        return NULL;
    Value *guess = copy_value(value);
    guess->since = ++trace.clock;
    guess->origin = value->since ? value->origin : path->test;
    return guess;
}

// For `if (!file) puts("cannot open it");`, where the `return` has been forgotten.
static const Value *null_guess_from(const State *path, const Value *null, const Value *joined) {
    if (!path->has_printed || path->is_unlikely || null->origin != path->test ||
        joined->object->kind != OBJECT_ALLOCATED)
        return joined;
    Value *guess = copy_value(joined);
    guess->null_since = ++trace.clock;
    guess->origin = null->origin;
    return guess;
}

static void join_variables(State *into, const State *from, bool makes_guesses) {
    uint32_t shared = MIN(into->variable_count, from->variable_count);
    for (uint32_t i = 0; i < shared; i++) {
        const Value *a = into->values[i], *b = from->values[i];
        if (a == b)
            continue;
        const Value *value = either(a, b);
        if (!value && makes_guesses) {
            value = guess_from(into, a);
            value = value ? value : guess_from(from, b);
        } else if (value && value->object && makes_guesses && a->is_null != b->is_null)
            value = a->is_null ? null_guess_from(into, a, value) : null_guess_from(from, b, value);
        into->values[i] = value;
    }
    for (uint32_t i = shared; i < into->variable_count; i++) {
        expose(into->values[i]);
        into->values[i] = NULL;
    }
}

bool is_null_in(const State *state, const Object *object) {
    for (uint32_t i = 0; i < state->variable_count; i++)
        if (state->values[i] && state->values[i]->is_null && state->values[i]->object == object)
            return true;
    return false;
}

// What the other path has in common with a fact, or NULL.
static const Fact *shared_fact(const Fact *fact, const State *other) {
    for (uint32_t i = 0; i < other->fact_count; i++)
        if (other->facts[i] == fact)
            return fact;
    for (uint32_t i = 0; i < other->fact_count; i++) {
        const Fact *match = other->facts[i];
        if (match->object != fact->object || match->kind != fact->kind ||
            match->since != fact->since)
            continue;
        Fact common = *fact;
        common.start = MAX(fact->start, match->start);
        common.end = MIN(fact->end, match->end);
        if (fact->kind == FACT_RELEASED || (fact->kind == FACT_UNSET && common.start < common.end))
            return new_fact(common);
    }
    return NULL;
}

// Of a release on one path only. After `if (p) free(p);` there is no block on either.
static const Fact *one_sided_release(const Fact *fact, const State *path, const State *other,
                                     bool makes_guesses) {
    if (fact->kind != FACT_RELEASED || fact->value)
        return NULL;
    if (!fact->since && is_null_in(other, fact->object))
        return fact;
    if (!makes_guesses || !makes_good_guess(path, fact->since))
        return NULL;
    Fact guess = *fact;
    guess.since = ++trace.clock;
    return new_fact(guess);
}

static void join_facts(State *into, const State *from, bool makes_guesses) {
    const Fact *kept[2 * MOST_FACTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < into->fact_count; i++)
        if ((kept[count] = shared_fact(into->facts[i], from)) ||
            (kept[count] = one_sided_release(into->facts[i], into, from, makes_guesses)))
            count++;
    for (uint32_t i = 0; i < from->fact_count; i++)
        if (from->facts[i]->kind == FACT_RELEASED && !shared_fact(from->facts[i], into) &&
            (kept[count] = one_sided_release(from->facts[i], from, into, makes_guesses)))
            count++;
    into->fact_count = MIN(count, MOST_FACTS);
    for (uint32_t i = 0; i < into->fact_count; i++)
        into->facts[i] = kept[i];
}

void join(State *into, const State *from, bool makes_guesses) {
    if (!from->is_reachable)
        return;
    if (!into->is_reachable) {
        if (into == &trace.now)
            resume(from);
        else
            copy_state(into, from);
        return;
    }
    join_facts(into, from, makes_guesses);
    join_variables(into, from, makes_guesses);
    into->is_unlikely |= from->is_unlikely;
    into->has_recursed &= from->has_recursed;
    into->is_after_longjmp &= from->is_after_longjmp;
    into->doubt = MAX(into->doubt, from->doubt);
}
