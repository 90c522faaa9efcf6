// Finding out where a loop reads and writes. Each address must be a walk: something fixed, plus a
// constant for each turn. All of this is arithmetic modulo the width of a pointer.
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/vectorize/loop/plan.h"

enum { DEEPEST_ADDRESS = 8, LONGEST_STRIDE = 1 << 20, FURTHEST_OFFSET = 1 << 28 };

static int64_t add_product(int64_t sum, int64_t left, int64_t right) {
    return (int64_t)((uint64_t)sum + (uint64_t)left * right);
}

static bool is_near(int64_t number, int64_t limit) {
    return number >= -limit && number <= limit;
}

static bool is_same_term(const IrFunction *function, const WalkTerm *first,
                         const WalkTerm *second) {
    return ir_same_value(function, first->value, second->value) &&
           first->extension == second->extension;
}

static bool add_term(const IrFunction *function, Walk *walk, WalkTerm term) {
    for (WalkTerm *at = walk->terms; at < walk->terms + walk->term_count; at++) {
        if (is_same_term(function, at, &term)) {
            at->factor = add_product(at->factor, term.factor, 1);
            return true;
        }
    }
    if (walk->term_count == MOST_TERMS)
        return false;
    walk->terms[walk->term_count++] = term;
    return true;
}

static bool add_to_walk(Plan *plan, Walk *walk, Value value, int64_t factor, unsigned depth);

static bool add_narrow_index(Plan *plan, Walk *walk, const Instruction *extension, int64_t factor,
                             unsigned depth) {
    NarrowIndex index = {.base = {.extension = extension->opcode, .factor = factor}};
    Walk inner = {0};
    index.base.value = strip_offset(plan->function, operand_of(extension), &index.offset);
    if (ir_type_of(plan->function, index.base.value) != IR_I32 ||
        !add_to_walk(plan, &inner, index.base.value, 1, depth + 1) ||
        !is_near(inner.stride, LONGEST_STRIDE) || !is_near(index.offset, LONGEST_STRIDE))
        return false;
    index.stride = inner.stride;
    bool is_new = true;
    for (unsigned i = 0; i < plan->narrow_index_count; i++)
        is_new &= plan->narrow_indexes[i].offset != index.offset ||
                  !is_same_term(plan->function, &plan->narrow_indexes[i].base, &index.base);
    if (is_new && plan->narrow_index_count == MOST_NARROW_INDEXES)
        return false;
    if (is_new)
        plan->narrow_indexes[plan->narrow_index_count++] = index;
    walk->offset = add_product(walk->offset, index.offset, factor);
    walk->stride = add_product(walk->stride, index.stride, factor);
    return add_term(plan->function, walk, index.base);
}

static bool add_to_walk(Plan *plan, Walk *walk, Value value, int64_t factor, unsigned depth) {
    const IrFunction *function = plan->function;
    int64_t constant = 0;
    value = strip_offset(function, value, &constant);
    walk->offset = add_product(walk->offset, constant, factor);
    const Instruction *step = ir_at(function, value);
    Counter counter;
    if (find_counter(function, plan->counted.back, value, &counter))
        walk->stride = add_product(walk->stride, counter.step, factor);
    else if (!is_invariant(&plan->counted, value) && depth < DEEPEST_ADDRESS)
        switch (step->opcode) {
        case IR_ADD:
        case IR_SUBTRACT:
            return add_to_walk(plan, walk, left_of(step), factor, depth + 1) &&
                   add_to_walk(plan, walk, right_of(step),
                               add_product(0, factor, step->opcode == IR_ADD ? 1 : -1), depth + 1);
        case IR_MULTIPLY:
        case IR_SHIFT_LEFT:
            if (!ir_is_constant(function, right_of(step), &constant))
                return false;
            if (step->opcode == IR_SHIFT_LEFT)
                constant = (int64_t)((uint64_t)1 << (constant & (bits_in(step->type) - 1)));
            return add_to_walk(plan, walk, left_of(step), add_product(0, factor, constant),
                               depth + 1);
        case IR_NEGATE:
            return add_to_walk(plan, walk, operand_of(step), add_product(0, factor, -1), depth + 1);
        case IR_TRUNCATE: return add_to_walk(plan, walk, operand_of(step), factor, depth + 1);
        case IR_SIGN_EXTEND:
        case IR_ZERO_EXTEND: return add_narrow_index(plan, walk, step, factor, depth);
        default: return false;
        }
    else if (!is_invariant(&plan->counted, value))
        return false;
    return add_term(function, walk, (WalkTerm){value, .factor = factor});
}

Value build_first_value(Plan *plan, Value value) {
    IrBuilder *builder = &plan->counted.before;
    Instruction step = *ir_at(plan->function, value);
    if (is_invariant(&plan->counted, value))
        return value;
    if (step.opcode == IR_PHI)
        return first_value_of(plan, value);
    Value left = build_first_value(plan, left_of(&step));
    if (step.opcode == IR_NEGATE)
        return build_unary(builder, IR_NEGATE, left);
    if (step.operand_count == 1)
        return build_convert(builder, step.opcode, step.type, left);
    return build_flagged(builder, step.opcode, left, build_first_value(plan, right_of(&step)),
                         step.flags & IR_POINTER);
}

// ---- Streams and places

static bool is_same_stream(const IrFunction *function, const Walk *first, const Walk *second) {
    unsigned matches = 0;
    for (const WalkTerm *one = first->terms; one < first->terms + first->term_count; one++)
        for (const WalkTerm *other = second->terms; other < second->terms + second->term_count;
             other++)
            matches += is_same_term(function, one, other) && one->factor == other->factor;
    return matches == first->term_count && matches == second->term_count &&
           is_near(add_product(first->offset, second->offset, -1), FURTHEST_OFFSET);
}

static Stream *find_stream(Plan *plan, const Walk *walk, Value address) {
    for (Stream *stream = plan->streams; stream < plan->streams + plan->stream_count; stream++)
        if (is_same_stream(plan->function, &stream->walk, walk))
            return stream;
    if (plan->stream_count == MOST_STREAMS)
        return NULL;
    plan->streams[plan->stream_count] = (Stream){*walk, .address = address};
    return &plan->streams[plan->stream_count++];
}

static Place *find_place(Plan *plan, Stream *stream, int64_t offset, IrType type) {
    for (Place *place = plan->places; place < plan->places + plan->place_count; place++)
        if (place->stream == stream && place->offset == offset && place->type == type)
            return place;
    if (plan->place_count == MOST_PLACES)
        return NULL;
    stream->first = MIN(stream->first, offset);
    stream->end = MAX(stream->end, offset + ir_size(type));
    plan->places[plan->place_count] = (Place){stream, offset, .type = type};
    return &plan->places[plan->place_count++];
}

static bool note_access(Plan *plan, Value value) {
    const Instruction *access = ir_at(plan->function, value);
    IrType type = ir_accessed_type(plan->function, access);
    Walk walk = {0};
    if (!ir_is_lane(type))
        return refuse(plan, "it works on a type that no vector can hold");
    if (!add_to_walk(plan, &walk, address_of(access), 1, 0) ||
        !is_near(walk.stride, LONGEST_STRIDE))
        return refuse(plan, "an address does not move on by the same constant on each turn");
    Stream *stream = find_stream(plan, &walk, address_of(access));
    Place *place =
        stream ? find_place(plan, stream, add_product(walk.offset, stream->walk.offset, -1), type)
               : NULL;
    if (!place || plan->access_count == MOST_ACCESSES)
        return refuse(plan, "it uses too many places in memory");
    plan->accesses[plan->access_count++] = (Access){value, place};
    BlockSet block = 1U << index_of_block(plan, access->block);
    place->accessed_in |= block;
    if (access->opcode == IR_LOAD) {
        place->load = value;
        return true;
    }
    place->stored_in |= block;
    stream->is_stored = true;
    return walk.stride || refuse(plan, "every turn stores to the same place");
}

// Working back from the end, a block joins the set if all its successors are in it.
bool is_unavoidable(const Plan *plan, unsigned from, BlockSet set) {
    for (unsigned index = plan->block_count - 1; index-- > from;) {
        const Block *block = ir_block(plan->function, plan->blocks[index]);
        bool is = true;
        for (uint32_t i = 0; i < block->successor_count; i++)
            is &= set >> index_of_block(plan, block->successors[i]) & 1;
        set |= (BlockSet)is << index;
    }
    return set >> from & 1;
}

// A vector reads or writes the element of every turn. Were some turn not to, reading it might
// fault, and writing back what it held might undo the work of another thread.
bool find_streams(Plan *plan) {
    for (unsigned i = 0; i < plan->block_count; i++) {
        FOR_EACH_INSTRUCTION (value, plan->function, plan->blocks[i]) {
            Opcode opcode = ir_opcode(plan->function, value);
            if ((opcode == IR_LOAD || opcode == IR_STORE) && !note_access(plan, value))
                return false;
        }
    }
    bool walks = false; // without which a long step may go round past the limit: see linear.c
    for (const Place *place = plan->places; place < plan->places + plan->place_count; place++) {
        if (place->stored_in && !is_unavoidable(plan, 0, place->stored_in))
            return refuse(plan, "it stores only on some turns");
        if (!is_unavoidable(plan, 0, place->accessed_in))
            return refuse(plan, "it reads an element only on some turns, and on the others there "
                                "may be none");
        walks |= place->stream->walk.stride != 0;
    }
    return walks || llabs(plan->bound.counter.step) == 1 ||
           refuse(plan, "it does not walk along an array");
}
