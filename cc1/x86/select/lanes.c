// Taking vectors apart and putting them together. The instructions that reach a single lane work on
// 128 bits only, so a wider register is treated as two or four such pieces.
#include "cc1/x86/select/vectors.h"

static Coder piece_coder(Selector *selector) {
    return begin_coding(selector, IR_V128);
}

// Of 16 or 32 bytes.
static Operand code_piece(Selector *selector, Operand whole, unsigned offset, unsigned size) {
    Coder coder = begin_coding(selector, ir_vector_of_size(size));
    X86Opcode opcode = whole.size == AVX_SIZE ? X86_EXTRACTF128
                       : size == SSE_SIZE     ? X86_EXTRACTF32X4
                                              : X86_EXTRACTF64X4;
    return offset ? code_unary_with(&coder, opcode, whole, (int)(offset / size))
                  : resized(whole, size);
}

// `high` is half as large as the result, and may be memory.
static Operand code_joined(Selector *selector, Operand low, Operand high) {
    Coder coder = begin_coding(selector, ir_vector_of_size(2 * high.size));
    return code_binary_with(&coder, coder.size == AVX_SIZE ? X86_INSERTF128 : X86_INSERTF64X4,
                            resized(low, coder.size), high, immediate(1));
}

// The lane that a part of up to 8 bytes is moved as.
static IrType lane_for(IrType part) {
    return part == IR_V64 ? IR_I64 : part;
}

// ---- Taking apart

static void extract_narrow(Coder *coder, Operand to, Operand piece, unsigned offset) {
    Selector *selector = coder->selector;
    Operand whole = resized(to, 4);
    if (to.size == 1 && coder_has(coder, FEATURE_SSE4_1)) {
        emit3(selector, X86_PEXTRB, whole, piece, immediate(offset));
        return;
    }
    emit3(selector, X86_PEXTRW, whole, piece, immediate(offset / 2));
    if (offset % 2)
        emit2(selector, X86_SHR, whole, immediate(8));
}

void select_extraction(Selector *selector, Value value) {
    const Instruction *extraction = definition(selector, value);
    IrType type = extraction->type;
    unsigned size = ir_size(type), offset = extraction->size % MAX(size, SSE_SIZE);
    Operand piece = code_piece(selector, use_register(selector, operand_of(extraction)),
                               extraction->size - offset, MAX(size, SSE_SIZE));
    Operand result = result_register(selector, value);
    Coder coder = piece_coder(selector);
    if (!offset) {
        emit_move(selector, result, piece);
    } else if (ir_is_narrow(type)) {
        extract_narrow(&coder, result, piece, offset);
    } else if (ir_is_integer(type) && coder_has(&coder, FEATURE_SSE4_1)) {
        emit3(selector, size == 4 ? X86_PEXTRD : X86_PEXTRQ, result, piece,
              immediate(offset / size));
    } else {
        const uint8_t order[] = {offset / size, ANY_LANE, ANY_LANE, ANY_LANE};
        emit_move(selector, result, code_lane_shuffle(&coder, lane_for(type), piece, piece, order));
    }
}

// ---- Putting together

// A register whose lowest lane holds the value.
static Operand use_as_lane(Coder *coder, Value value) {
    Selector *selector = coder->selector;
    IrType type = type_of(selector, value);
    if (!ir_is_integer(type))
        return use_vector(coder, value);
    Operand lane = new_register(selector, IR_V128);
    Operand source = ir_is_narrow(type) ? resized(use_register(selector, value), 4)
                                        : use_register_or_memory(selector, value);
    emit2(selector, type == IR_I64 ? X86_MOVQ : X86_MOVD, lane, source);
    return lane;
}

static bool has_insertion(const Coder *coder, IrType type) {
    return type == IR_I16 || (ir_is_integer(type) && coder_has(coder, FEATURE_SSE4_1));
}

static Operand insert_lane(Coder *coder, Operand piece, unsigned index, Value value) {
    static const X86Opcode insertions[] = {
        [IR_I8] = X86_PINSRB, [IR_I16] = X86_PINSRW, [IR_I32] = X86_PINSRD, [IR_I64] = X86_PINSRQ};
    IrType type = type_of(coder->selector, value);
    if (has_insertion(coder, type)) {
        Operand source = ir_is_narrow(type) ? resized(use_register(coder->selector, value), 4)
                                            : use_register_or_memory(coder->selector, value);
        return code_binary_with(coder, insertions[type], piece, source, immediate(index));
    }
    uint8_t order[SSE_SIZE];
    for (unsigned i = 0; i < SSE_SIZE; i++)
        order[i] = i == index ? SSE_SIZE / ir_size(type) : i;
    return code_lane_shuffle(coder, lane_for(type), piece, use_as_lane(coder, value), order);
}

static bool is_empty(const Value *lanes, unsigned count) {
    while (count && !lanes[count - 1])
        count--;
    return !count;
}

// A register that starts with these lanes, of which those that are 0 do not matter. Without an
// instruction to insert them, two runs are interleaved into one of twice the length.
static Operand gather(Coder *coder, IrType type, const Value *lanes, unsigned count) {
    if (is_empty(lanes, count))
        return code_zero(coder);
    if (count == 1)
        return use_as_lane(coder, lanes[0]);
    unsigned half = count / 2;
    Operand low = gather(coder, type, lanes, has_insertion(coder, type) ? 1 : half);
    if (has_insertion(coder, type)) {
        for (unsigned i = 1; i < count; i++)
            low = lanes[i] ? insert_lane(coder, low, i, lanes[i]) : low;
        return low;
    }
    if (is_empty(lanes + half, half))
        return low;
    uint8_t order[SSE_SIZE];
    for (unsigned i = 0; i < SSE_SIZE; i++)
        order[i] = i < half ? i : i < count ? SSE_SIZE / ir_size(type) + i - half : ANY_LANE;
    return code_lane_shuffle(coder, lane_for(type), low, gather(coder, type, lanes + half, half),
                             order);
}

// A run of insertions of one type, which is selected as a whole.
typedef struct Insertions {
    Selector *selector;
    Value base; // what the first of them starts from
    IrType part;
    Value parts[LARGEST_VECTOR]; // 0 where the base shows through
} Insertions;

static Operand piece_of_base(const Insertions *run, unsigned offset, unsigned size) {
    Coder coder = begin_coding(run->selector, ir_vector_of_size(size));
    const uint8_t *bytes = ir_known_bytes(run->selector->ir, run->base);
    if (definition(run->selector, run->base)->opcode == IR_UNDEFINED ||
        ir_is_filled_with(run->selector->ir, run->base, 0))
        return code_zero(&coder);
    if (bytes && size < ir_size(type_of(run->selector, run->base)))
        return code_in_register(&coder, code_constant(&coder, bytes + offset));
    return code_piece(run->selector, use_register(run->selector, run->base), offset, size);
}

static Operand fill_piece(const Insertions *run, unsigned offset, unsigned count) {
    Coder coder = piece_coder(run->selector);
    const Value *lanes = run->parts + offset / ir_size(run->part);
    unsigned filled = 0;
    for (unsigned i = 0; i < count; i++)
        filled += lanes[i] != 0;
    if (filled == count || definition(run->selector, run->base)->opcode == IR_UNDEFINED)
        return gather(&coder, run->part, lanes, count);
    // movd and movq clear the rest of their register.
    bool is_moved = lanes[0] && ir_is_integer(run->part) && !ir_is_narrow(run->part) &&
                    ir_is_filled_with(run->selector->ir, run->base, 0);
    Operand piece = is_moved ? use_as_lane(&coder, lanes[0]) : piece_of_base(run, offset, SSE_SIZE);
    for (unsigned i = is_moved; i < count; i++)
        piece = lanes[i] ? insert_lane(&coder, piece, i, lanes[i]) : piece;
    return piece;
}

static Operand fill_range(const Insertions *run, unsigned offset, unsigned size) {
    unsigned part_size = ir_size(run->part), count = size / part_size;
    if (is_empty(run->parts + offset / part_size, count))
        return piece_of_base(run, offset, size);
    if (size == part_size)
        return use_register(run->selector, run->parts[offset / part_size]);
    if (size <= SSE_SIZE)
        return fill_piece(run, offset, count);
    Operand low = fill_range(run, offset, size / 2);
    return code_joined(run->selector, low, fill_range(run, offset + size / 2, size / 2));
}

Operand code_insertions(Coder *coder, Value last) {
    Selector *selector = coder->selector;
    Insertions run = {selector, last,
                      .part = type_of(selector, right_of(definition(selector, last)))};
    do {
        const Instruction *insertion = definition(selector, run.base);
        Value *part = &run.parts[insertion->size / ir_size(run.part)];
        *part = *part ? *part : right_of(insertion);
        run.base = left_of(insertion);
    } while (is_private(selector, run.base, IR_INSERT) &&
             type_of(selector, right_of(definition(selector, run.base))) == run.part);
    unsigned size = ir_size(type_of(selector, last));
    return size <= SSE_SIZE ? fill_piece(&run, 0, size / ir_size(run.part))
                            : fill_range(&run, 0, size);
}

Operand code_concatenation(Coder *coder, const Instruction *concatenation) {
    Selector *selector = coder->selector;
    Value high = right_of(concatenation);
    Operand low = use_register(selector, left_of(concatenation));
    if (coder->size > SSE_SIZE)
        return code_joined(selector, low, use_register_or_memory(selector, high));
    return code_binary(coder, X86_PUNPCKLQDQ, resized(low, SSE_SIZE), use_vector(coder, high));
}

Operand code_broadcast(Coder *coder, Value scalar) {
    Selector *selector = coder->selector;
    IrType lane = type_of(selector, scalar);
    X86Opcode opcode = broadcast_opcode(coder, lane);
    if (opcode && is_foldable_load(selector, scalar))
        return code_unary(coder, opcode, use_register_or_memory(selector, scalar));
    Coder narrow = piece_coder(selector);
    Operand piece = use_as_lane(&narrow, scalar);
    if (coder_has(coder, FEATURE_AVX2))
        return code_unary(coder, opcode, piece);
    if (lane == IR_I8 && !coder_has(coder, FEATURE_SSSE3)) {
        piece = code_binary(&narrow, X86_PUNPCKLBW, piece, piece);
        lane = IR_I16;
    }
    if (lane == IR_I16) {
        piece = code_unary_with(&narrow, X86_PSHUFLW, piece, 0);
        lane = IR_I32;
    }
    piece = code_lane_shuffle(&narrow, lane, piece, piece, (const uint8_t[SSE_SIZE]){0});
    return coder->size == SSE_SIZE ? piece : code_joined(selector, piece, piece);
}

X86Opcode broadcast_opcode(const Coder *coder, IrType lane) {
    static const X86Opcode by_size[] = {
        [1] = X86_PBROADCASTB, [2] = X86_PBROADCASTW, [4] = X86_PBROADCASTD, [8] = X86_PBROADCASTQ};
    bool has_integers = exists_for(coder, FEATURE_AVX2, integer_lane(lane));
    if (coder_has(coder, FEATURE_AVX) && (ir_is_floating(lane) || !has_integers)) {
        if (ir_size(lane) == 4)
            return X86_BROADCASTSS;
        if (ir_size(lane) == 8 && coder->size > SSE_SIZE)
            return X86_BROADCASTSD;
    }
    return has_integers ? by_size[ir_size(lane)] : 0;
}
