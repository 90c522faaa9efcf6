// The new loop does all the loads of several turns, and then all their stores. That is wrong if a
// turn reads what an earlier one of them wrote, or if two stores to one place change their order.
//
// Within a stream the distances are known, and only limit the number of lanes. Between two streams
// they may not be, and are then tested before the loop: if the arrays lie badly, the old loop runs.
#include "cc1/opt/vectorize/loop/plan.h"

// Whether the other place, so many turns later, has a byte in common with the stored one.
static bool meets(const Place *stored, const Place *other, int64_t turns) {
    int64_t offset = other->offset + turns * other->stream->walk.stride;
    return offset < stored->offset + ir_size(stored->type) &&
           stored->offset < offset + ir_size(other->type);
}

// A turn that reads the very place that it has stored to is given the value: see turns.c.
static void limit_lanes(Plan *plan, const Place *stored, const Place *other) {
    for (unsigned turns = stored == other; turns < plan->most_lanes; turns++)
        if (meets(stored, other, turns))
            plan->most_lanes = turns;
}

static bool add_test(Plan *plan, const Access *store, const Access *other) {
    const Stream *stored = store->place->stream, *stream = other->place->stream;
    OverlapTest *test = plan->tests;
    while (test < plan->tests + plan->test_count &&
           !(test->stored == stored && test->other == stream) &&
           !(test->stored == stream && test->other == stored))
        test++;
    if (test == plan->tests + MOST_OVERLAP_TESTS)
        return refuse(plan,
                      "too many of its arrays may overlap; restrict would say that they do not");
    if (test == plan->tests + plan->test_count)
        plan->tests[plan->test_count++] = (OverlapTest){stored, .other = stream};
    test->is_stored_first |= store < other;
    return true;
}

// A load goes ahead of the stores, wherever it is in the body.
static bool may_ever_overlap(Plan *plan, const Access *first, const Access *second) {
    return !are_independent(plan->aliases, ir_at(plan->function, first->value),
                            ir_at(plan->function, second->value));
}

bool find_overlaps(Plan *plan) {
    const Access *end = plan->accesses + plan->access_count;
    plan->most_lanes = MOST_LANES;
    for (const Access *store = plan->accesses; store < end; store++) {
        if (ir_opcode(plan->function, store->value) != IR_STORE)
            continue;
        for (const Access *other = plan->accesses; other < end; other++) {
            if (other->place->stream == store->place->stream)
                limit_lanes(plan, store->place, other->place);
            else if (may_ever_overlap(plan, other, store) && !add_test(plan, store, other))
                return false;
        }
    }
    return plan->most_lanes > 1 || refuse(plan, "each turn needs what the last one stored");
}

// ---- The tests

// Streams that move in step can meet only if they start within a vector's length of each other. A
// store must miss what the other stream touches from `first` to `last` turns later. Each such
// meeting would fix the distance between their starts, and all those lie from `low` up to `end`.
static Value test_distance(Plan *plan, const OverlapTest *test) {
    IrBuilder *builder = &plan->counted.before;
    const Stream *stored = test->stored, *other = test->other;
    int64_t last = plan->stages[0] - 1;
    int64_t first = other->is_stored ? -last : !test->is_stored_first;
    int64_t nearest = MIN(first * stored->walk.stride, last * stored->walk.stride);
    int64_t furthest = MAX(first * stored->walk.stride, last * stored->walk.stride);
    int64_t low = nearest + other->first - stored->end + 1;
    int64_t end = furthest + other->end - stored->first;
    Value distance = build_binary(builder, IR_SUBTRACT, stored->start, other->start);
    return build_compare_immediate(builder, IF_ABOVE_EQUAL,
                                   build_immediate(builder, IR_ADD, distance, -low), end - low);
}

// The lowest address that the stream reaches, and how many bytes it spans.
static Value build_reach(Plan *plan, const Stream *stream, Value further_turns, Value *length) {
    IrBuilder *builder = &plan->counted.before;
    Value travel = build_immediate(builder, IR_MULTIPLY, further_turns, llabs(stream->walk.stride));
    Value low = build_immediate(builder, IR_ADD, stream->start, stream->first);
    *length = build_immediate(builder, IR_ADD, travel, stream->end - stream->first);
    return stream->walk.stride < 0 ? build_binary(builder, IR_SUBTRACT, low, travel) : low;
}

// The two meet if the first one's last byte, counted from the start of the second, is neither
// negative nor so far on that all of the first is past the second. One unsigned test tells both.
static Value test_reaches(Plan *plan, const OverlapTest *test, Value further_turns) {
    IrBuilder *builder = &plan->counted.before;
    Value first_length, second_length;
    Value first = build_reach(plan, test->stored, further_turns, &first_length);
    Value second = build_reach(plan, test->other, further_turns, &second_length);
    Value slack = build_immediate(builder, IR_ADD, first_length, -1);
    Value lead =
        build_binary(builder, IR_ADD, build_binary(builder, IR_SUBTRACT, first, second), slack);
    return build_compare(builder, IF_ABOVE_EQUAL, lead,
                         build_binary(builder, IR_ADD, slack, second_length));
}

// The index must fit its 32 bits on the first turn and on the last.
static Value test_index(Plan *plan, const NarrowIndex *index, Value further_turns) {
    IrBuilder *builder = &plan->counted.before;
    bool is_signed = index->base.extension == IR_SIGN_EXTEND;
    Value first = build_resize(builder, build_first_value(plan, index->base.value),
                               plan->function->pointer_type, is_signed);
    first = build_immediate(builder, IR_ADD, first,
                            index->offset - span_of_type(IR_I32, is_signed).low);
    Value last = build_binary(builder, IR_ADD, first,
                              build_immediate(builder, IR_MULTIPLY, further_turns, index->stride));
    return build_compare_immediate(builder, IF_BELOW_EQUAL,
                                   build_binary(builder, IR_OR, first, last), UINT32_MAX);
}

// A turn that is left to the old loop counts too, since a vector may read as far as its elements.
unsigned build_guards(Plan *plan, Value turns, Value *guards) {
    Value further_turns =
        build_immediate(&plan->counted.before, IR_ADD, turns, plan->keeps_last_turn - 1);
    unsigned count = 0;
    for (const OverlapTest *test = plan->tests; test < plan->tests + plan->test_count; test++)
        guards[count++] = test->stored->walk.stride == test->other->walk.stride
                              ? test_distance(plan, test)
                              : test_reaches(plan, test, further_turns);
    for (unsigned i = 0; i < plan->narrow_index_count; i++)
        guards[count++] = test_index(plan, &plan->narrow_indexes[i], further_turns);
    return count;
}
