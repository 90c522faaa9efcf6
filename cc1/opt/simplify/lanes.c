// The operations that move data between vectors and their lanes. A lane is followed back to where
// it was made, and a row of moves becomes one shuffle or one broadcast.
#include "cc1/ir/vector.h"
#include "cc1/opt/simplify/simplifier.h"

Value make_shuffle(Simplifier *simplifier, IrType lane, Value first, Value second,
                   const uint8_t *order) {
    IrType type = type_of(simplifier, first);
    return make(simplifier,
                (Instruction){IR_SHUFFLE, type, .lane = lane, .operand_count = 2,
                              .inline_operands = {first, second},
                              .bytes = ir_lasting_bytes(order, lane_count(type, lane))});
}

// From a value of any type. It must pass can_extract, unless the sizes are equal.
static Value make_extract(Simplifier *simplifier, Value whole, unsigned offset, IrType type) {
    IrType from = type_of(simplifier, whole);
    if (ir_size(from) == ir_size(type))
        return from == type ? whole : make_unary(simplifier, IR_REINTERPRET, type, whole);
    return make(simplifier, (Instruction){IR_EXTRACT, type, .operand_count = 1,
                                          .inline_operands = {whole}, .size = offset});
}

static Value make_broadcast(Simplifier *simplifier, IrType type, Value scalar) {
    return make(simplifier, (Instruction){IR_BROADCAST, type, .lane = type_of(simplifier, scalar),
                                          .operand_count = 1, .inline_operands = {scalar}});
}

// ---- Shuffles

// Where each byte of a vector comes from.
typedef struct Origins {
    Value sources[2];
    uint8_t from[LARGEST_VECTOR]; // as the order of a shuffle of bytes
} Origins;

// The operand that a byte of a shuffle comes from, and its offset there. 0 if it may be anything.
static Value source_of_byte(const Instruction *shuffle, unsigned *offset) {
    unsigned width = ir_size(shuffle->lane), size = ir_size(shuffle->type);
    unsigned lane = shuffle->bytes[*offset / width], from = lane * width + *offset % width;
    *offset = from % size;
    return lane == ANY_LANE ? 0 : shuffle->inline_operands[from / size];
}

// Looks through those of its operands that `opened` has a bit for. False if that leaves more than
// two sources.
static bool trace_bytes(const Simplifier *simplifier, const Instruction *shuffle, unsigned opened,
                        Origins *origins) {
    unsigned size = ir_size(shuffle->type);
    *origins = (Origins){0};
    for (unsigned i = 0; i < size; i++) {
        unsigned offset = i;
        Value source = source_of_byte(shuffle, &offset);
        if (source && opened >> (source != left_of(shuffle)) & 1)
            source = source_of_byte(ir_at(simplifier->function, source), &offset);
        origins->from[i] = ANY_LANE;
        if (!source || opcode_of(simplifier, source) == IR_UNDEFINED)
            continue;
        unsigned which = origins->sources[0] && origins->sources[0] != source;
        if (origins->sources[which] && origins->sources[which] != source)
            return false;
        origins->sources[which] = source;
        origins->from[i] = which * size + offset;
    }
    return true;
}

// A shuffle in its one plain form: a single source is given twice, and a constant comes second.
static Instruction shuffle_from(Simplifier *simplifier, IrType type, IrType lane, Origins origins) {
    unsigned size = ir_size(type), width = ir_size(lane);
    Value first = origins.sources[0], second = origins.sources[1] ? origins.sources[1] : first;
    bool swaps = first != second && opcode_of(simplifier, first) == IR_CONSTANT;
    uint8_t order[LARGEST_VECTOR] = {0};
    for (unsigned i = 0; i < size / width; i++) {
        unsigned from = origins.from[i * width];
        order[i] = from == ANY_LANE ? ANY_LANE : (swaps ? from ^ size : from) / width;
    }
    return (Instruction){IR_SHUFFLE,
                         type,
                         .lane = lane,
                         .operand_count = 2,
                         .inline_operands = {swaps ? second : first, swaps ? first : second},
                         .bytes = ir_lasting_bytes(order, size / width)};
}

// What the processor cannot do at once is taken to be dear.
static unsigned work_of(const Simplifier *simplifier, const Instruction *shuffle) {
    enum { DEAR = 16 };
    VectorOperation operation = {IR_SHUFFLE, shuffle->type, shuffle->lane, .order = shuffle->bytes};
    unsigned count = target_costs->vector_instructions(simplifier->function->settings, &operation);
    return count ? count : DEAR;
}

// Two shuffles may be cheaper than the one that does the same.
static Value merge_shuffles(Simplifier *simplifier, const Instruction *outer, unsigned opened) {
    IrType lane = outer->lane;
    unsigned saved = 0;
    for (unsigned i = 0; i < 2; i++) {
        Instruction inner = peek(simplifier, outer->inline_operands[i]);
        if (!(opened >> i & 1))
            continue;
        if (inner.opcode != IR_SHUFFLE)
            return 0;
        unsigned own_uses = left_of(outer) == right_of(outer) ? 2 : 1;
        if (knowledge_of(simplifier, outer->inline_operands[i])->uses <= own_uses)
            saved += work_of(simplifier, &inner);
        lane = ir_is_smaller(inner.lane, lane) ? inner.lane : lane;
    }
    Origins origins;
    if (!trace_bytes(simplifier, outer, opened, &origins) || !origins.sources[0])
        return 0;
    Instruction merged = shuffle_from(simplifier, outer->type, lane, origins);
    return work_of(simplifier, &merged) <= work_of(simplifier, outer) + saved
               ? make(simplifier, merged)
               : 0;
}

// Whether a part of the result is one aligned part of an operand, or may be anything.
static bool is_moved_whole(const Instruction *shuffle, unsigned offset, unsigned size) {
    unsigned start = offset;
    Value source = source_of_byte(shuffle, &start);
    for (unsigned i = 1; i < size; i++) {
        unsigned next = offset + i;
        if (source_of_byte(shuffle, &next) != source || (source && next != start + i))
            return false;
    }
    return !source || start % size == 0;
}

static Value extract_from_shuffle(Simplifier *simplifier, const Instruction *shuffle,
                                  unsigned offset, IrType type) {
    if (!is_moved_whole(shuffle, offset, ir_size(type)))
        return 0;
    Value source = source_of_byte(shuffle, &offset);
    return source ? make_extract(simplifier, source, offset, type)
                  : ir_undefined(simplifier->function, type);
}

// A half that is there for the taking: anything, a lower half, or one that was joined on.
static bool is_ready_half(const Simplifier *simplifier, const Instruction *shuffle,
                          unsigned offset) {
    unsigned half = ir_size(shuffle->type) / 2, start = offset;
    Value source = source_of_byte(shuffle, &start);
    return is_moved_whole(shuffle, offset, half) &&
           (!source || !start || opcode_of(simplifier, source) == IR_CONCATENATE);
}

static Value simplify_shuffle(Simplifier *simplifier, Instruction shuffle) {
    Origins origins;
    trace_bytes(simplifier, &shuffle, 0, &origins);
    if (!origins.sources[0])
        return ir_undefined(simplifier->function, shuffle.type);
    Instruction plain = shuffle_from(simplifier, shuffle.type, shuffle.lane, origins);
    if (plain.bytes != shuffle.bytes || left_of(&plain) != left_of(&shuffle) ||
        right_of(&plain) != right_of(&shuffle))
        return make(simplifier, plain);
    Instruction source = peek(simplifier, left_of(&shuffle));
    bool is_single = left_of(&shuffle) == right_of(&shuffle);
    if (is_single && source.opcode == IR_BROADCAST && !ir_is_smaller(shuffle.lane, source.lane))
        return left_of(&shuffle);
    IrType half = half_of_vector(shuffle.type);
    if (ir_size(half) > SMALLEST_VECTOR && is_ready_half(simplifier, &shuffle, 0) &&
        is_ready_half(simplifier, &shuffle, ir_size(half))) {
        Value low = extract_from_shuffle(simplifier, &shuffle, 0, half);
        Value high = extract_from_shuffle(simplifier, &shuffle, ir_size(half), half);
        return make(simplifier, (Instruction){IR_CONCATENATE, shuffle.type, .operand_count = 2,
                                              .inline_operands = {low, high}});
    }
    Value merged = 0;
    for (unsigned opened = is_single ? 1 : 3; opened && !merged; opened--)
        merged = merge_shuffles(simplifier, &shuffle, opened);
    return merged;
}

static Value simplify_permutation(Simplifier *simplifier, Instruction permutation) {
    const uint8_t *indexes = ir_known_bytes(simplifier->function, right_of(&permutation));
    uint8_t order[LARGEST_VECTOR];
    if (!indexes)
        return 0;
    for (unsigned i = 0, count = lane_count(permutation.type, permutation.lane); i < count; i++)
        order[i] = read_lane(indexes, permutation.lane, i) % count;
    return make_shuffle(simplifier, permutation.lane, left_of(&permutation), left_of(&permutation),
                        order);
}

// ---- Extractions

// Insertions that lie elsewhere are passed over, but not without limit.
static Value extract_from_insertions(Simplifier *simplifier, Value vector, unsigned offset,
                                     IrType type) {
    Value base = vector;
    for (unsigned step = 0; step < LARGEST_VECTOR && opcode_of(simplifier, base) == IR_INSERT;
         step++) {
        Instruction insertion = peek(simplifier, base);
        IrType part = type_of(simplifier, right_of(&insertion));
        if (range_fits(offset - insertion.size, ir_size(type), ir_size(part)) &&
            (ir_is_vector(part) || ir_size(part) == ir_size(type)))
            return make_extract(simplifier, right_of(&insertion), offset - insertion.size, type);
        if (offset < insertion.size + ir_size(part) && insertion.size < offset + ir_size(type))
            break;
        base = left_of(&insertion);
    }
    return base == vector ? 0 : make_extract(simplifier, base, offset, type);
}

static Value simplify_extraction(Simplifier *simplifier, Instruction extraction) {
    Value vector = operand_of(&extraction);
    Instruction maker = peek(simplifier, vector);
    IrType type = extraction.type;
    unsigned offset = extraction.size, half = ir_size(maker.type) / 2;
    switch (maker.opcode) {
    case IR_CONCATENATE:
        return make_extract(simplifier, maker.inline_operands[offset >= half], offset % half, type);
    case IR_EXTRACT: return make_extract(simplifier, operand_of(&maker), maker.size + offset, type);
    case IR_INSERT: return extract_from_insertions(simplifier, vector, offset, type);
    case IR_SHUFFLE: return extract_from_shuffle(simplifier, &maker, offset, type);
    case IR_BROADCAST:
        if (ir_size(maker.lane) == ir_size(type))
            return make_extract(simplifier, operand_of(&maker), 0, type);
        return ir_is_vector(type) ? make_broadcast(simplifier, type, operand_of(&maker)) : 0;
    case IR_LOAD:
        return is_plain(&maker) && has_one_use(simplifier, vector) &&
                       knowledge_of(simplifier, vector)->epoch == simplifier->epoch
                   ? make_load(simplifier, type, address_of(&maker), offset)
                   : 0;
    default: return 0;
    }
}

// ---- Insertions

// If this and the insertions before it fill every lane, what they started from is not needed.
static Value simplify_filling(Simplifier *simplifier, Instruction insertion) {
    IrType type = insertion.type, lane = type_of(simplifier, right_of(&insertion));
    Value scalars[LARGEST_VECTOR] = {0}, last = right_of(&insertion);
    unsigned count = lane_count(type, lane), alike = 0;
    for (unsigned i = 0; i < count; i++) {
        if (insertion.opcode != IR_INSERT || type_of(simplifier, right_of(&insertion)) != lane ||
            scalars[insertion.size / ir_size(lane)])
            return 0;
        scalars[insertion.size / ir_size(lane)] = right_of(&insertion);
        alike += right_of(&insertion) == last;
        insertion = peek(simplifier, left_of(&insertion));
    }
    if (alike == count)
        return make_broadcast(simplifier, type, last);
    if (ir_has(&insertion, OP_FLOATING))
        return 0;
    Value vector = ir_undefined(simplifier->function, type);
    for (unsigned i = 0; i < count; i++)
        vector = make(simplifier, (Instruction){IR_INSERT, type, .operand_count = 2,
                                                .inline_operands = {vector, scalars[i]},
                                                .size = i * ir_size(lane)});
    return vector;
}

static Value simplify_insertion(Simplifier *simplifier, Instruction insertion) {
    Value vector = left_of(&insertion);
    Instruction part = peek(simplifier, right_of(&insertion)), base = peek(simplifier, vector);
    unsigned width = ir_size(part.type), count = ir_size(insertion.type) / width;
    if (part.opcode == IR_EXTRACT && operand_of(&part) == vector && part.size == insertion.size)
        return vector;
    if (ir_is_vector(part.type))
        return 0;
    Value filled = simplify_filling(simplifier, insertion);
    if (filled)
        return filled;
    // A lane from another vector need not leave the registers, unless scalars are being gathered.
    if (part.opcode != IR_EXTRACT || type_of(simplifier, operand_of(&part)) != insertion.type ||
        base.opcode == IR_INSERT)
        return 0;
    uint8_t order[LARGEST_VECTOR];
    for (unsigned i = 0; i < count; i++)
        order[i] = i == insertion.size / width ? count + part.size / width : i;
    return make_shuffle(simplifier, part.type, vector, operand_of(&part), order);
}

// The two halves of one vector.
static Value simplify_concatenation(Simplifier *simplifier, Instruction whole) {
    Instruction low = peek(simplifier, left_of(&whole)), high = peek(simplifier, right_of(&whole));
    if (low.opcode != IR_EXTRACT || low.size || type_of(simplifier, operand_of(&low)) != whole.type)
        return 0;
    bool follows = high.opcode == IR_EXTRACT && operand_of(&high) == operand_of(&low) && high.size;
    return follows || high.opcode == IR_UNDEFINED ? operand_of(&low) : 0;
}

// Of a lane that is in a vector already.
static Value simplify_broadcast(Simplifier *simplifier, Instruction broadcast) {
    Instruction lane = peek(simplifier, operand_of(&broadcast));
    if (lane.opcode != IR_EXTRACT || type_of(simplifier, operand_of(&lane)) != broadcast.type)
        return 0;
    uint8_t order[LARGEST_VECTOR];
    memset(order, (int)(lane.size / ir_size(lane.type)), sizeof order);
    return make_shuffle(simplifier, lane.type, operand_of(&lane), operand_of(&lane), order);
}

Value simplify_movement(Simplifier *simplifier, Instruction operation) {
    switch (operation.opcode) {
    case IR_EXTRACT: return simplify_extraction(simplifier, operation);
    case IR_INSERT: return simplify_insertion(simplifier, operation);
    case IR_CONCATENATE: return simplify_concatenation(simplifier, operation);
    case IR_SHUFFLE: return simplify_shuffle(simplifier, operation);
    case IR_PERMUTE: return simplify_permutation(simplifier, operation);
    default: return simplify_broadcast(simplifier, operation);
    }
}
