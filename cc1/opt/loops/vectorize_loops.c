// A loop of one block that treats each element of some arrays alike gets a second loop before it,
// which does a vector of them at a time. The first loop stays to finish the work. It always
// makes the last turn, so the code that follows need not know.
//
// All elements must be of one size. An integer sum or the like is kept in parts, one for each lane;
// a floating one is left alone, since adding in another order would round differently. Arrays that
// may overlap are compared before the loop starts.
//
// Needs: loops rotated, counters widened, invariants hoisted, and no unreachable blocks.
#include "cc1/ir/fold.h"
#include "cc1/ir/vector.h"
#include "cc1/opt/analysis/addresses.h"
#include "cc1/opt/analysis/alias.h"
#include "cc1/opt/analysis/effects.h"
#include "cc1/opt/legalize/legalize.h"
#include "cc1/opt/loops/linear.h"
#include "cc1/opt/passes.h"

enum { LARGEST_BODY = 64, MOST_ACCESSES = 8, MOST_CHECKS = 4, MOST_PHIS = 6 };

static const IrType VECTOR_TYPE = IR_V128;

typedef struct Access {
    Value value;
    Value start; // its counter's first value, and later its own first address
} Access;

// What is known of a value in the loop.
typedef enum Role { ROLE_SCALAR, ROLE_LANE, ROLE_PARTIAL_RESULT } Role;

typedef struct Vectorizer {
    CountedLoop counted;
    IrFunction *function;
    Aliases *aliases;
    uint8_t *roles; // by Value
    Value *vectors; // by Value: what stands for it in the new loop
    BlockId block;
    Bound bound;
    IrType lane; // an integer type of the elements' size
    Access accesses[MOST_ACCESSES];
    Value phis[MOST_PHIS];
    unsigned access_count, phi_count;
} Vectorizer;

static unsigned vector_size(void) {
    return ir_size(VECTOR_TYPE);
}

// ---- Deciding

// No dearer than the scalar instructions that it stands for, with their loads.
static bool is_cheap(const Vectorizer *vectorizer, Opcode opcode, IrType lane) {
    if (!(ir_opcode_properties[opcode] & (OP_BASIC | OP_BITWISE | OP_SHIFT)) ||
        !(ir_opcode_properties[opcode] & OP_LANEWISE))
        return false;
    VectorOperation operation = {opcode, VECTOR_TYPE, .lane = lane};
    return vector_work(vectorizer->function, operation) <= 2 * lane_count(VECTOR_TYPE, lane);
}

// C computes on chars and shorts as ints. Only their low bits are stored, and those of a sum or a
// product depend on no others.
static bool has_vector_form(const Vectorizer *vectorizer, const Instruction *instruction) {
    IrType lane = vectorizer->lane, type = instruction->type;
    IrType source = ir_type_of(vectorizer->function, left_of(instruction));
    if (ir_is_floating(type))
        return ir_size(type) == ir_size(lane) && is_cheap(vectorizer, instruction->opcode, type);
    if (!ir_is_integer(type) || ir_is_smaller(type, lane))
        return false;
    if (is_extension(instruction->opcode) || instruction->opcode == IR_TRUNCATE)
        return !ir_is_smaller(source, lane);
    if (instruction->opcode == IR_DIVIDE) // which needs the bits that a lane has dropped
        return false;
    if (ir_has(instruction, OP_SHIFT) &&
        (type != lane ||
         ir_opcode(vectorizer->function, shift_count_of(instruction)) != IR_CONSTANT))
        return false;
    return is_cheap(vectorizer, instruction->opcode, lane);
}

static bool is_lane(const Vectorizer *vectorizer, Value value) {
    return is_invariant(&vectorizer->counted, value) || vectorizer->roles[value] == ROLE_LANE;
}

static bool note_access(Vectorizer *vectorizer, Value value) {
    const Instruction *instruction = ir_at(vectorizer->function, value);
    bool is_load = instruction->opcode == IR_LOAD;
    IrType type = ir_accessed_type(vectorizer->function, instruction);
    if (!vectorizer->lane)
        vectorizer->lane = ir_integer_of_size(ir_size(type));
    if (vectorizer->access_count == MOST_ACCESSES || !is_plain(instruction) ||
        ir_size(type) != ir_size(vectorizer->lane))
        return false;
    Access *access = &vectorizer->accesses[vectorizer->access_count++];
    access->value = value;
    vectorizer->roles[value] = ROLE_LANE;
    return is_consecutive(&vectorizer->counted, address_of(instruction), type, &access->start) &&
           (is_load || is_lane(vectorizer, stored_value_of(instruction)));
}

// Whatever has no vector form stays a scalar, which is fine if no store or result needs it.
static bool survey_body(Vectorizer *vectorizer) {
    const IrFunction *function = vectorizer->function;
    unsigned size = 0;
    for (Value value = ir_block(function, vectorizer->block)->first;
         value != ir_block(function, vectorizer->block)->last;
         value = ir_at(function, value)->next) {
        const Instruction *instruction = ir_at(function, value);
        if (++size > LARGEST_BODY ||
            (instruction->opcode == IR_PHI && vectorizer->phi_count == MOST_PHIS))
            return false;
        if (instruction->opcode == IR_PHI) {
            vectorizer->phis[vectorizer->phi_count++] = value;
        } else if (instruction->opcode == IR_LOAD || instruction->opcode == IR_STORE) {
            if (!note_access(vectorizer, value))
                return false;
        } else if (!ir_has(instruction, OP_PURE)) {
            return false;
        } else if (vectorizer->lane && has_vector_form(vectorizer, instruction) &&
                   is_lane(vectorizer, left_of(instruction)) &&
                   is_lane(vectorizer, ir_operands(instruction)[instruction->operand_count - 1])) {
            vectorizer->roles[value] = ROLE_LANE;
        }
    }
    return vectorizer->access_count;
}

static Value next_value_of(const Vectorizer *vectorizer, Value phi) {
    return ir_operand(vectorizer->function, phi,
                      ir_edge_arrival(vectorizer->function, vectorizer->counted.back));
}

// Whether each turn only combines lanes into the phi, by one operation that any order suits.
static bool note_reduction(Vectorizer *vectorizer, Value phi) {
    const IrFunction *function = vectorizer->function;
    Value value = next_value_of(vectorizer, phi);
    Opcode combiner = ir_opcode(function, value);
    if (ir_type_of(function, phi) != vectorizer->lane || ir_is_narrow(vectorizer->lane) ||
        (combiner != IR_ADD && combiner != IR_OR && combiner != IR_XOR))
        return false;
    while (value != phi) {
        const Instruction *step = ir_at(function, value);
        if (step->opcode != combiner || is_invariant(&vectorizer->counted, value) ||
            is_lane(vectorizer, left_of(step)) == is_lane(vectorizer, right_of(step)))
            return false;
        vectorizer->roles[value] = ROLE_PARTIAL_RESULT;
        value = ir_operands(step)[is_lane(vectorizer, left_of(step))];
    }
    vectorizer->roles[phi] = ROLE_PARTIAL_RESULT;
    return true;
}

static bool may_conflict(const Vectorizer *vectorizer, const Access *earlier, const Access *later) {
    const Instruction *first = ir_at(vectorizer->function, earlier->value);
    const Instruction *second = ir_at(vectorizer->function, later->value);
    if ((first->opcode == IR_LOAD && second->opcode == IR_LOAD) ||
        address_of(first) == address_of(second))
        return false;
    Extent one = extent_of(vectorizer->aliases, first),
           other = extent_of(vectorizer->aliases, second);
    one.size = vector_size();
    if (one.base == other.base)
        return other.offset > one.offset && may_overlap(vectorizer->function, &one, &other);
    return may_overlap(vectorizer->function, &one, &other);
}

static bool can_vectorize(Vectorizer *vectorizer) {
    if (!find_bound(&vectorizer->counted, &vectorizer->bound) || !survey_body(vectorizer))
        return false;
    bool has_result = false;
    for (const Value *phi = vectorizer->phis; phi < vectorizer->phis + vectorizer->phi_count;
         phi++) {
        if (find_counter(vectorizer->function, vectorizer->counted.back, *phi, &(Counter){0}))
            continue;
        if (!note_reduction(vectorizer, *phi))
            return false;
        has_result = true;
    }
    unsigned checks = 0;
    for (unsigned i = 0; i < vectorizer->access_count; i++) {
        has_result |= ir_opcode(vectorizer->function, vectorizer->accesses[i].value) == IR_STORE;
        for (unsigned j = 0; j < i; j++)
            checks += may_conflict(vectorizer, &vectorizer->accesses[j], &vectorizer->accesses[i]);
    }
    return has_result && checks <= MOST_CHECKS;
}

// ---- The new loop

static Value broadcast(Vectorizer *vectorizer, Value scalar) {
    IrBuilder *builder = &vectorizer->counted.before;
    IrType lane = vectorizer->lane;
    if (ir_is_integer(ir_type_of(builder->function, scalar)))
        scalar = build_resize(builder, scalar, lane, false);
    return build_broadcast(builder, VECTOR_TYPE, scalar);
}

static Value vector_of(Vectorizer *vectorizer, Value value) {
    return is_invariant(&vectorizer->counted, value) ? broadcast(vectorizer, value)
                                                     : vectorizer->vectors[value];
}

static Value build_vector_form(Vectorizer *vectorizer, IrBuilder *builder, Instruction scalar) {
    Value left = vector_of(vectorizer, left_of(&scalar));
    if (scalar.operand_count == 1)
        return left;
    bool is_shift = is_shift_or_rotation(scalar.opcode);
    Value right = is_shift
                      ? ir_constant(builder->function, IR_I32,
                                    ir_at(builder->function, shift_count_of(&scalar))->integer &
                                        (8 * ir_size(scalar.type) - 1))
                      : vector_of(vectorizer, right_of(&scalar));
    return build_lanes(builder, scalar.opcode,
                       ir_is_floating(scalar.type) ? scalar.type : vectorizer->lane, left, right);
}

// `offset` is how many bytes of each array have been done.
static void build_body(Vectorizer *vectorizer, IrBuilder *builder, Value offset) {
    IrFunction *function = vectorizer->function;
    const Access *access = vectorizer->accesses;
    FOR_EACH_INSTRUCTION (value, function, vectorizer->block) {
        Instruction scalar = *ir_at(function, value);
        if (scalar.opcode == IR_PHI || vectorizer->roles[value] == ROLE_SCALAR)
            continue;
        builder->position = scalar.position;
        if (scalar.opcode != IR_LOAD && scalar.opcode != IR_STORE) {
            vectorizer->vectors[value] = build_vector_form(vectorizer, builder, scalar);
            continue;
        }
        Value address = build_pointer_sum(builder, access++->start, offset);
        vectorizer->vectors[value] =
            scalar.opcode == IR_LOAD
                ? build_load(builder, VECTOR_TYPE, address, 0)
                : build_store(builder, address, vector_of(vectorizer, stored_value_of(&scalar)), 0);
    }
}

// Doing a later access for one element after an earlier access for the next ones is wrong only if
// it lies just ahead of that.
static Value build_guard(Vectorizer *vectorizer, Value turns) {
    IrBuilder *builder = &vectorizer->counted.before;
    Value is_safe = build_compare_immediate(builder, IF_NOT_EQUAL, turns, 0);
    for (Access *later = vectorizer->accesses;
         later < vectorizer->accesses + vectorizer->access_count; later++) {
        later->start = build_value_at(&vectorizer->counted,
                                      ir_operand(builder->function, later->value, 0), later->start);
        for (const Access *earlier = vectorizer->accesses; earlier < later; earlier++) {
            if (!may_conflict(vectorizer, earlier, later))
                continue;
            Value lead = build_binary(builder, IR_SUBTRACT, later->start, earlier->start);
            lead = build_immediate(builder, IR_ADD, lead, -1);
            is_safe = build_binary(
                builder, IR_AND, is_safe,
                build_compare_immediate(builder, IF_ABOVE_EQUAL, lead, vector_size() - 1));
        }
    }
    return is_safe;
}

// What a phi of the first loop has come to, after that many turns in the new one.
static Value build_resumption(Vectorizer *vectorizer, IrBuilder *builder, Value phi, Value start,
                              Value turns) {
    IrFunction *function = vectorizer->function;
    IrType type = ir_type_of(function, phi);
    Value next = next_value_of(vectorizer, phi);
    if (vectorizer->roles[phi] == ROLE_SCALAR) {
        int64_t step = 0;
        strip_offset(function, next, &step);
        Value progress =
            build_immediate(builder, IR_MULTIPLY, build_resize(builder, turns, type, false), step);
        return build_binary(builder, IR_ADD, start, progress);
    }
    Opcode combiner = ir_opcode(function, next);
    return build_binary(builder, combiner, start,
                        build_reduction(builder, combiner, type, vectorizer->vectors[next]));
}

static Value new_phi_from_zero(IrFunction *function, BlockId block, IrType type) {
    Value zero = ir_zero(function, type);
    Value phi = ir_new_phi(function, block, type);
    ir_operands(ir_at(function, phi))[0] = zero;
    return phi;
}

// The preheader goes to the new loop or straight to the old one; the new loop goes on to the old.
static void vectorize(Vectorizer *vectorizer) {
    IrFunction *function = vectorizer->function;
    IrBuilder *before = &vectorizer->counted.before;
    BlockId preheader = before->block, header = vectorizer->block;
    unsigned lane_size = ir_size(vectorizer->lane);
    Value turns = build_further_turns(&vectorizer->counted, &vectorizer->bound);
    turns = build_immediate(before, IR_AND, turns, -(uint64_t)(vector_size() / lane_size));
    Value length = build_immediate(before, IR_MULTIPLY, turns, lane_size);
    Value is_safe = build_guard(vectorizer, turns);

    BlockId bypass = ir_split_edge(function, (Edge){preheader, 0});
    BlockId body = ir_new_block_after(function, preheader),
            after = ir_new_block_after(function, body);
    uint32_t entry = ir_block(function, bypass)->arrivals[0];
    uint32_t resumption = ir_end_with_jump(function, after, header, before->position);
    IrBuilder inside = {function, body, .position = before->position};
    inside.before = BUILD(&inside, IR_BRANCH, IR_VOID, is_safe);
    ir_remove_terminator(function, preheader);
    before->before = 0;
    before->before = BUILD(before, IR_BRANCH, IR_VOID, is_safe);
    ir_attach_branch(function, preheader, body, bypass);
    ir_attach_branch(function, body, body, after);

    Value offset = new_phi_from_zero(function, body, function->pointer_type);
    for (const Value *phi = vectorizer->phis; phi < vectorizer->phis + vectorizer->phi_count; phi++)
        if (vectorizer->roles[*phi] != ROLE_SCALAR)
            vectorizer->vectors[*phi] = new_phi_from_zero(function, body, VECTOR_TYPE);
    build_body(vectorizer, &inside, offset);
    Value next = build_immediate(&inside, IR_ADD, offset, vector_size());
    Value goes_on = build_compare(&inside, IF_NOT_EQUAL, next, length);
    ir_operands(ir_at(function, offset))[1] = next;
    ir_operands(ir_terminator(function, body))[0] = goes_on;

    IrBuilder leaving = ir_before_terminator(function, after);
    for (const Value *phi = vectorizer->phis; phi < vectorizer->phis + vectorizer->phi_count;
         phi++) {
        Value value =
            build_resumption(vectorizer, &leaving, *phi, ir_operand(function, *phi, entry), turns);
        ir_operands(ir_at(function, *phi))[resumption] = value;
        if (vectorizer->roles[*phi] != ROLE_SCALAR)
            ir_operands(ir_at(function, vectorizer->vectors[*phi]))[1] =
                vectorizer->vectors[next_value_of(vectorizer, *phi)];
    }
}

bool vectorize_loops(IrFunction *function, Arena *scratch) {
    if (!is_allowed(function, MAY_VECTORIZE) || !target_costs->allows_unaligned_access ||
        widest_vector(function) < vector_size())
        return false;
    Loops loops = prepare_loops(function, scratch);
    Aliases aliases = {.function = function, .scratch = scratch};
    uint8_t *roles = ARENA_ARRAY(scratch, uint8_t, function->instructions.count);
    VECTOR(Vectorizer) chosen = {0};
    for (const NaturalLoop *loop = loops.items + 1; loop < loops.items + loops.count; loop++) {
        Vectorizer vectorizer = {
            .function = function, .aliases = &aliases, .roles = roles, .block = loop->header};
        if (begin_counted_loop(&vectorizer.counted, function, &loops, loop) &&
            can_vectorize(&vectorizer))
            VECTOR_PUSH(chosen, vectorizer);
    }
    Value *vectors =
        chosen.count ? ARENA_ARRAY(scratch, Value, function->instructions.count) : NULL;
    for (size_t i = 0; i < chosen.count; i++) {
        chosen.items[i].vectors = vectors;
        vectorize(&chosen.items[i]);
    }
    VECTOR_FREE(chosen);
    return vectors != NULL;
}
