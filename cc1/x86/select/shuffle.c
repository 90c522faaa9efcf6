// Choosing the instructions for a shuffle whose order is constant.
//
// x86 has no instruction for any order of two vectors, but dozens for particular ones. So the order
// is spelt out byte by byte, which forgets what the lanes were, and is then held against one shape
// after another, the cheapest first. Bytes {4,5,6,7, 0,1,2,3, ...} move in fours, so one pshufd
// does it, whether the program thought of chars or of ints. What fits no shape is cut into simpler
// shuffles: two sources are each put in order and then blended.
//
// Most instructions of AVX treat each 16 bytes of a register apart, and alike. Moving a byte from
// one such piece to another takes one of a few slower ones.
#include "cc1/x86/select/shuffle.h"

// Each function that tries a shape gives a register, or this if it does not fit.
static const Operand NO_FIT = {.kind = OPERAND_IMMEDIATE};

static bool fits(Operand result) {
    return result.kind == OPERAND_REGISTER;
}

static Operand code_shuffle(Coder *coder, Shuffle shuffle);

static bool has_narrow_lanes(const Coder *coder) {
    return exists_for(coder, FEATURE_SSE2, IR_I8);
}

static bool has_byte_shuffle(const Coder *coder) {
    return exists_for(coder, FEATURE_SSSE3, IR_I8);
}

static bool uses_floating_forms(const Coder *coder, const Shuffle *shuffle) {
    return shuffle->is_floating || !exists_for(coder, FEATURE_SSE2, IR_I32);
}

// The immediate that has two bits for each of four lanes.
static int order_of_four(const uint8_t *lanes) {
    int order = 0;
    for (int i = 0; i < 4; i++)
        order |= (lanes[i] == ANY_LANE ? i : lanes[i] % 4) << 2 * i;
    return order;
}

static Operand code_indexes(const Coder *coder, IrType lane, const uint8_t *lanes) {
    uint8_t bytes[LARGEST_VECTOR];
    unsigned count = coder->size / ir_size(lane), second = SECOND / ir_size(lane);
    for (unsigned i = 0; i < count; i++)
        write_lane(bytes, lane, i,
                   lanes[i] == ANY_LANE ? 0 : lanes[i] / second * count + lanes[i] % second);
    return code_constant(coder, bytes);
}

// pshufb, on the bytes from one source. Those from the other become zeros.
static Operand code_bytes_of(Coder *coder, const Shuffle *shuffle, unsigned source) {
    enum { ZERO = 0x80 };
    uint8_t control[LARGEST_VECTOR];
    for (unsigned i = 0; i < shuffle->size; i++)
        control[i] = shuffle->from[i] / SECOND == source ? shuffle->from[i] % SSE_SIZE : ZERO;
    return code_binary(coder, X86_PSHUFB, shuffle->sources[source], code_constant(coder, control));
}

// ---- Fixed patterns

static Operand try_interleaving(Coder *coder, const Shuffle *shuffle) {
    static const X86Opcode integer[][2] = {{X86_PUNPCKLBW, X86_PUNPCKHBW},
                                           {X86_PUNPCKLWD, X86_PUNPCKHWD},
                                           {X86_PUNPCKLDQ, X86_PUNPCKHDQ},
                                           {X86_PUNPCKLQDQ, X86_PUNPCKHQDQ}};
    static const X86Opcode floating[][2] = {
        [2] = {X86_UNPCKLPS, X86_UNPCKHPS}, [3] = {X86_UNPCKLPD, X86_UNPCKHPD}};
    for (unsigned kind = has_narrow_lanes(coder) ? 0 : 2; kind < COUNT_OF(integer); kind++) {
        for (unsigned high = 0, width = 1 << kind; high < 2; high++) {
            uint8_t pattern[SSE_SIZE];
            Operand operands[2];
            for (unsigned i = 0; i < SSE_SIZE; i++)
                pattern[i] = i / width % 2 * SSE_SIZE + high * SSE_SIZE / 2 +
                             i / (2 * width) * width + i % width;
            bool is_floating = kind >= 2 && uses_floating_forms(coder, shuffle);
            if (fits_pattern(shuffle, pattern, operands))
                return code_binary(coder, (is_floating ? floating : integer)[kind][high],
                                   operands[0], operands[1]);
        }
    }
    return NO_FIT;
}

// The end of one source, and then the start of the other.
static Operand try_window(Coder *coder, const Shuffle *shuffle) {
    for (int skipped = 1; skipped < SSE_SIZE && has_narrow_lanes(coder); skipped++) {
        uint8_t pattern[SSE_SIZE];
        Operand operands[2];
        for (unsigned i = 0; i < SSE_SIZE; i++)
            pattern[i] = skipped + i;
        if (!fits_pattern(shuffle, pattern, operands))
            continue;
        Operand down = immediate(skipped), up = immediate(SSE_SIZE - skipped);
        if (shuffle->is_second_zero)
            return operands[0].name[0] == shuffle->sources[0].name[0]
                       ? code_binary(coder, X86_PSRLDQ, operands[0], down)
                       : code_binary(coder, X86_PSLLDQ, operands[1], up);
        if (has_byte_shuffle(coder))
            return code_binary_with(coder, X86_PALIGNR, operands[1], operands[0], down);
        Operand low = code_binary(coder, X86_PSRLDQ, operands[0], down);
        return code_binary(coder, X86_POR, low, code_binary(coder, X86_PSLLDQ, operands[1], up));
    }
    return NO_FIT;
}

// Packing saturates, so each lane must first hold just the half that is wanted.
static Operand code_half_lanes(Coder *coder, Operand vector, unsigned width, bool is_odd) {
    Operand bits = immediate(8 * width);
    if (width == 1)
        return is_odd ? code_binary(coder, X86_PSRLW, vector, bits)
                      : code_binary(coder, X86_PAND, vector,
                                    code_uniform_constant(coder, IR_I16, UINT8_MAX));
    return code_binary(coder, X86_PSRAD,
                       is_odd ? vector : code_binary(coder, X86_PSLLD, vector, bits), bits);
}

// All the even bytes or words, or all the odd ones.
static Operand try_packing(Coder *coder, const Shuffle *shuffle) {
    for (unsigned width = 1; width <= 2 && has_narrow_lanes(coder); width++) {
        for (unsigned odd = 0; odd < 2; odd++) {
            uint8_t pattern[SSE_SIZE];
            Operand operands[2];
            for (unsigned i = 0; i < SSE_SIZE; i++)
                pattern[i] = (i / width * 2 + odd) * width + i % width;
            if (!fits_pattern(shuffle, pattern, operands))
                continue;
            Operand low = code_half_lanes(coder, operands[0], width, odd);
            Operand high =
                shuffle->is_single ? low : code_half_lanes(coder, operands[1], width, odd);
            return code_binary(coder, width == 1 ? X86_PACKUSWB : X86_PACKSSDW, low, high);
        }
    }
    return NO_FIT;
}

// ---- One source

static Operand try_broadcast(Coder *coder, const Shuffle *shuffle) {
    static const IrType types[] = {IR_I64, IR_I32, IR_I16, IR_I8};
    for (size_t k = 0; k < COUNT_OF(types) && exists_for(coder, FEATURE_AVX2, types[k]); k++) {
        unsigned i = 0;
        while (i < shuffle->size &&
               (shuffle->from[i] == ANY_LANE || shuffle->from[i] == i % ir_size(types[k])))
            i++;
        if (i == shuffle->size)
            return code_unary(coder, broadcast_opcode(coder, types[k]),
                              resized(shuffle->sources[0], SSE_SIZE));
    }
    return NO_FIT;
}

static Operand try_four_lanes(Coder *coder, const Shuffle *shuffle) {
    uint8_t lanes[4];
    Operand source = shuffle->sources[0];
    if (!repeats_lanes(shuffle, 4, lanes))
        return NO_FIT;
    int order = order_of_four(lanes);
    if (!uses_floating_forms(coder, shuffle))
        return code_unary_with(coder, X86_PSHUFD, source, order);
    return coder_has(coder, FEATURE_AVX)
               ? code_unary_with(coder, X86_PERMILPS, source, order)
               : code_binary_with(coder, X86_SHUFPS, source, source, immediate(order));
}

// Words that stay in their own 8 bytes.
static Operand try_words(Coder *coder, const Shuffle *shuffle) {
    enum { UNCHANGED = 0xe4 };
    uint8_t words[8];
    if (!has_narrow_lanes(coder) || !stays_within(shuffle, 8) || !repeats_lanes(shuffle, 2, words))
        return NO_FIT;
    int low = order_of_four(words), high = order_of_four(words + 4);
    if (low != UNCHANGED && high != UNCHANGED && has_byte_shuffle(coder))
        return NO_FIT;
    Operand result = shuffle->sources[0];
    if (low != UNCHANGED)
        result = code_unary_with(coder, X86_PSHUFLW, result, low);
    return high == UNCHANGED ? result : code_unary_with(coder, X86_PSHUFHW, result, high);
}

static Operand try_any_within_pieces(Coder *coder, const Shuffle *shuffle) {
    uint8_t lanes[LARGEST_VECTOR];
    if (!stays_within(shuffle, SSE_SIZE))
        return NO_FIT;
    if (coder_has(coder, FEATURE_AVX) && moves_lanes(shuffle, 4, lanes))
        return code_binary(coder, X86_PERMILPS_BY, shuffle->sources[0],
                           code_indexes(coder, IR_I32, lanes));
    return has_byte_shuffle(coder) ? code_bytes_of(coder, shuffle, 0) : NO_FIT;
}

// For SSE2: pshufd can bring two pairs of words to each half, where they are then put in order.
static Operand try_pairs_of_words(Coder *coder, const Shuffle *shuffle) {
    uint8_t pairs[4] = {ANY_LANE, ANY_LANE, ANY_LANE, ANY_LANE}, words[8];
    Shuffle rest = *shuffle;
    if (shuffle->size > SSE_SIZE || !moves_lanes(shuffle, 2, words))
        return NO_FIT;
    for (unsigned i = 0; i < SSE_SIZE; i++) {
        unsigned from = shuffle->from[i], place = i / 8 * 2;
        if (from == ANY_LANE)
            continue;
        place += pairs[place] != ANY_LANE && pairs[place] != from / 4;
        if (pairs[place] != ANY_LANE && pairs[place] != from / 4)
            return NO_FIT;
        pairs[place] = from / 4;
        rest.from[i] = 4 * place + from % 4;
    }
    rest.sources[0] = rest.sources[1] =
        code_unary_with(coder, X86_PSHUFD, shuffle->sources[0], order_of_four(pairs));
    return code_shuffle(coder, rest);
}

// The bytes that would have to cross a boundary of this size are taken from a second source: the
// first, with its neighbouring parts exchanged.
static Operand code_with_exchanged(Coder *coder, Shuffle shuffle, unsigned size,
                                   Operand exchanged) {
    shuffle.sources[1] = exchanged;
    for (unsigned i = 0; i < shuffle.size; i++)
        if (shuffle.from[i] != ANY_LANE && (shuffle.from[i] ^ i) & size)
            shuffle.from[i] = SECOND + (shuffle.from[i] ^ size);
    return code_shuffle(coder, shuffle);
}

// Without pshufb, bytes can be moved only as words.
static Operand code_for_sse2(Coder *coder, const Shuffle *shuffle) {
    enum { EXCHANGE_HALVES = 0x4e };
    Operand source = shuffle->sources[0];
    Shuffle even = *shuffle, odd = *shuffle, blend = *shuffle;
    uint8_t words[8];
    if (moves_lanes(shuffle, 2, words))
        return code_with_exchanged(coder, *shuffle, 8,
                                   code_unary_with(coder, X86_PSHUFD, source, EXCHANGE_HALVES));
    for (unsigned i = 0; i < SSE_SIZE; i++) {
        if (shuffle->from[i] != ANY_LANE && (shuffle->from[i] ^ i) & 1) {
            Operand up = code_binary(coder, X86_PSLLW, source, immediate(8));
            Operand down = code_binary(coder, X86_PSRLW, source, immediate(8));
            return code_with_exchanged(coder, *shuffle, 1, code_binary(coder, X86_POR, up, down));
        }
        (i % 2 ? &even : &odd)->from[i] = ANY_LANE;
        blend.from[i] = shuffle->from[i] == ANY_LANE ? ANY_LANE : i % 2 * SECOND + i;
    }
    blend.sources[0] = code_shuffle(coder, even);
    blend.sources[1] = code_shuffle(coder, odd);
    return code_shuffle(coder, blend);
}

// ---- Across the pieces of a wide register

static Operand try_whole_pieces(Coder *coder, const Shuffle *shuffle) {
    uint8_t pieces[2];
    if (shuffle->size != AVX_SIZE || !moves_lanes(shuffle, SSE_SIZE, pieces))
        return NO_FIT;
    int order = 0;
    for (int i = 0; i < 2; i++)
        order |= (pieces[i] == ANY_LANE ? i : pieces[i] * SSE_SIZE / SECOND * 2 + pieces[i] % 2)
                 << 4 * i;
    return code_binary_with(coder, X86_PERM2F128, shuffle->sources[0], shuffle->sources[1],
                            immediate(order));
}

// With a table of indexes: AVX2's vpermd, and its many kin in AVX-512.
static Operand try_indexes(Coder *coder, const Shuffle *shuffle) {
    static const struct {
        IrType lane;
        X86Opcode single, both;
        Feature for_single, for_both;
    } rows[] = {{IR_I32, X86_PERMD, X86_PERMT2D, FEATURE_AVX2, FEATURE_AVX512F},
                {IR_I16, X86_PERMW, X86_PERMT2W, FEATURE_AVX512BW, FEATURE_AVX512BW},
                {IR_I8, X86_PERMB, X86_PERMT2B, FEATURE_AVX512VBMI, FEATURE_AVX512VBMI}};
    uint8_t lanes[LARGEST_VECTOR];
    if (shuffle->is_single && shuffle->size == AVX_SIZE && coder_has(coder, FEATURE_AVX2) &&
        moves_lanes(shuffle, 8, lanes))
        return code_unary_with(coder, X86_PERMQ, shuffle->sources[0], order_of_four(lanes));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        IrType lane = rows[i].lane;
        if (!exists_for(coder, shuffle->is_single ? rows[i].for_single : rows[i].for_both, lane) ||
            !moves_lanes(shuffle, ir_size(lane), lanes))
            continue;
        Operand indexes = code_in_register(coder, code_indexes(coder, lane, lanes));
        if (shuffle->is_single)
            return code_binary(coder, rows[i].single, indexes, shuffle->sources[0]);
        return code_ternary(coder, rows[i].both,
                            (Operand[]){shuffle->sources[0], indexes, shuffle->sources[1]}, -1);
    }
    return NO_FIT;
}

// Taking all the even lanes, say, stays within the pieces if the result's two middle quarters are
// exchanged afterwards.
static Operand try_exchanging_quarters(Coder *coder, const Shuffle *shuffle) {
    enum { MIDDLE_EXCHANGED = 0xd8, QUARTER = AVX_SIZE / 4 };
    if (shuffle->size != AVX_SIZE || !coder_has(coder, FEATURE_AVX2) ||
        stays_within(shuffle, SSE_SIZE))
        return NO_FIT;
    Shuffle first = *shuffle;
    memcpy(first.from + QUARTER, shuffle->from + 2 * QUARTER, QUARTER);
    memcpy(first.from + 2 * QUARTER, shuffle->from + QUARTER, QUARTER);
    return stays_within(&first, SSE_SIZE)
               ? code_unary_with(coder, X86_PERMQ, code_shuffle(coder, first), MIDDLE_EXCHANGED)
               : NO_FIT;
}

// ---- Two sources

static int mask_of_second(const uint8_t *lanes, unsigned count, unsigned second) {
    int mask = 0;
    for (unsigned i = 0; i < count; i++)
        mask |= (lanes[i] != ANY_LANE && lanes[i] >= second) << i;
    return mask;
}

static Operand try_blend_by_immediate(Coder *coder, const Shuffle *shuffle) {
    uint8_t lanes[LARGEST_VECTOR];
    Operand first = shuffle->sources[0], second = shuffle->sources[1];
    if (!stays_within(shuffle, 1) || shuffle->size > AVX_SIZE)
        return NO_FIT;
    if (moves_lanes(shuffle, 4, lanes)) {
        int mask = mask_of_second(lanes, shuffle->size / 4, SECOND / 4);
        bool is_integer = !shuffle->is_floating && coder_has(coder, FEATURE_AVX2);
        if (coder_has(coder, FEATURE_SSE4_1))
            return code_binary_with(coder, is_integer ? X86_PBLENDD : X86_BLENDPS, first, second,
                                    immediate(mask));
        if (mask == 1 || mask == 0xe)
            return code_binary(coder, X86_MERGE_SS, shuffle->sources[mask != 1],
                               shuffle->sources[mask == 1]);
    }
    if (!exists_for(coder, FEATURE_SSE4_1, IR_I16) || !repeats_lanes(shuffle, 2, lanes))
        return NO_FIT;
    return code_binary_with(coder, X86_PBLENDW, first, second,
                            immediate(mask_of_second(lanes, 8, 8)));
}

// shufps takes any two lanes of one source, and then any two of the other.
static Operand try_two_and_two(Coder *coder, const Shuffle *shuffle) {
    uint8_t lanes[4];
    if (!repeats_lanes(shuffle, 4, lanes))
        return NO_FIT;
    for (unsigned first = 0; first < 2; first++) {
        unsigned i = 0;
        while (i < 4 && (lanes[i] == ANY_LANE || lanes[i] / 4 == (i / 2 ^ first)))
            i++;
        if (i == 4)
            return code_binary_with(coder, X86_SHUFPS, shuffle->sources[first],
                                    shuffle->sources[!first], immediate(order_of_four(lanes)));
    }
    return NO_FIT;
}

// Two lanes of each source are brought together by shufps, and then put in order.
static Operand try_any_two_of_each(Coder *coder, const Shuffle *shuffle) {
    uint8_t lanes[4], picked[4] = {0}, order[4] = {0};
    unsigned counts[2] = {0};
    if (shuffle->is_second_zero || !repeats_lanes(shuffle, 4, lanes))
        return NO_FIT;
    for (unsigned i = 0; i < 4; i++) {
        unsigned source = lanes[i] / 4;
        if (lanes[i] == ANY_LANE)
            continue;
        if (counts[source] == 2)
            return NO_FIT;
        order[i] = 2 * source + counts[source]++;
        picked[order[i]] = lanes[i];
    }
    Operand both = code_binary_with(coder, X86_SHUFPS, shuffle->sources[0], shuffle->sources[1],
                                    immediate(order_of_four(picked)));
    return uses_floating_forms(coder, shuffle)
               ? code_binary_with(coder, X86_SHUFPS, both, both, immediate(order_of_four(order)))
               : code_unary_with(coder, X86_PSHUFD, both, order_of_four(order));
}

// insertps replaces one lane of the first source by any of the second.
static Operand try_insertion(Coder *coder, const Shuffle *shuffle) {
    uint8_t lanes[4];
    Shuffle kept = part_of_shuffle(shuffle, 0);
    if (shuffle->size > SSE_SIZE || !coder_has(coder, FEATURE_SSE4_1) ||
        !repeats_lanes(shuffle, 4, lanes) || !stays_within(&kept, 1) ||
        !is_power_of_two(mask_of_second(lanes, 4, 4)))
        return NO_FIT;
    int place = __builtin_ctz(mask_of_second(lanes, 4, 4));
    return code_binary_with(coder, X86_INSERTPS, shuffle->sources[0], shuffle->sources[1],
                            immediate(lanes[place] % 4 << 6 | place << 4));
}

static Operand try_blend_by_mask(Coder *coder, const Shuffle *shuffle) {
    if (!stays_within(shuffle, 1))
        return NO_FIT;
    uint8_t masks[2][LARGEST_VECTOR];
    for (unsigned i = 0; i < shuffle->size; i++) {
        masks[1][i] = shuffle->from[i] / SECOND == 1 ? UINT8_MAX : 0;
        masks[0][i] = ~masks[1][i];
    }
    Operand first = shuffle->sources[0], second = shuffle->sources[1];
    if (!shuffle->is_second_zero && coder_has(coder, FEATURE_AVX2))
        return code_choice(coder, IR_I8, code_in_register(coder, code_constant(coder, masks[1])),
                           second, first);
    first = code_bitwise(coder, X86_PAND, IR_I8, first, code_constant(coder, masks[0]));
    if (shuffle->is_second_zero)
        return first;
    second = code_bitwise(coder, X86_PAND, IR_I8, second, code_constant(coder, masks[1]));
    return code_bitwise(coder, X86_POR, IR_I8, first, second);
}

static Operand try_bytes_of_each(Coder *coder, const Shuffle *shuffle) {
    uint8_t lanes[LARGEST_VECTOR];
    if (!has_byte_shuffle(coder) || !stays_within(shuffle, SSE_SIZE) ||
        (!shuffle->is_second_zero && moves_lanes(shuffle, 4, lanes)))
        return NO_FIT;
    Operand first = code_bytes_of(coder, shuffle, 0);
    return shuffle->is_second_zero
               ? first
               : code_binary(coder, X86_POR, first, code_bytes_of(coder, shuffle, 1));
}

static Operand code_each_and_blend(Coder *coder, Shuffle shuffle) {
    Shuffle parts[] = {part_of_shuffle(&shuffle, 0), part_of_shuffle(&shuffle, 1)};
    for (unsigned source = 0; source < 2; source++)
        shuffle.sources[source] = code_shuffle(coder, parts[source]);
    for (unsigned i = 0; i < shuffle.size; i++)
        if (shuffle.from[i] != ANY_LANE)
            shuffle.from[i] = shuffle.from[i] / SECOND * SECOND + i;
    return code_shuffle(coder, shuffle);
}

// ---- The whole

typedef Operand Attempt(Coder *coder, const Shuffle *shuffle);

static Attempt *const for_one_source[] = {
    try_four_lanes,          try_broadcast, try_words,          try_interleaving, try_whole_pieces,
    try_any_within_pieces,   try_window,    try_pairs_of_words, try_packing,      try_indexes,
    try_exchanging_quarters, NULL};

static Attempt *const for_two_sources[] = {try_blend_by_immediate,
                                           try_interleaving,
                                           try_two_and_two,
                                           try_window,
                                           try_insertion,
                                           try_whole_pieces,
                                           try_any_two_of_each,
                                           try_blend_by_mask,
                                           try_indexes,
                                           try_packing,
                                           try_bytes_of_each,
                                           try_exchanging_quarters,
                                           NULL};

static Operand code_shuffle(Coder *coder, Shuffle shuffle) {
    normalize_shuffle(&shuffle);
    Operand source = shuffle.sources[0];
    if (shuffle.is_single && stays_within(&shuffle, 1))
        return source;
    for (Attempt *const *attempt = shuffle.is_single ? for_one_source : for_two_sources; *attempt;
         attempt++) {
        Operand result = (*attempt)(coder, &shuffle);
        if (fits(result))
            return result;
    }
    if (!shuffle.is_single)
        return code_each_and_blend(coder, shuffle);
    if (shuffle.size == SSE_SIZE)
        return code_for_sse2(coder, &shuffle);
    assert(shuffle.size == AVX_SIZE);
    return code_with_exchanged(
        coder, shuffle, SSE_SIZE,
        code_binary_with(coder, X86_PERM2F128, source, source, immediate(1)));
}

// `size` is that of the vectors that the order is about, which may be half the coder's.
static Shuffle spell_out(const Coder *coder, IrType lane, unsigned size, const uint8_t *order) {
    Shuffle shuffle = {.size = coder->size, .is_floating = ir_is_floating(lane)};
    unsigned width = ir_size(lane);
    memset(shuffle.from, ANY_LANE, sizeof shuffle.from);
    for (unsigned i = 0; i < size; i++) {
        unsigned from = order[i / width] * width + i % width;
        if (order[i / width] != ANY_LANE)
            shuffle.from[i] = from / size * SECOND + from % size;
    }
    return shuffle;
}

Operand code_lane_shuffle(Coder *coder, IrType lane, Operand first, Operand second,
                          const uint8_t *order) {
    Shuffle shuffle = spell_out(coder, lane, coder->size, order);
    shuffle.sources[0] = first;
    shuffle.sources[1] = second;
    return code_shuffle(coder, shuffle);
}

Operand code_shuffle_of(Coder *coder, const Instruction *operation) {
    Value first = left_of(operation), second = right_of(operation);
    Shuffle shuffle = spell_out(coder, operation->lane, ir_size(operation->type), operation->bytes);
    shuffle.sources[0] = use_vector(coder, first);
    shuffle.sources[1] = first == second ? shuffle.sources[0] : use_vector(coder, second);
    shuffle.is_second_zero = ir_is_filled_with(coder->selector->ir, second, 0);
    return code_shuffle(coder, shuffle);
}

static bool is_possible(const Coder *coder, const Shuffle *shuffle) {
    uint8_t lanes[LARGEST_VECTOR];
    if (moves_lanes(shuffle, 4, lanes))
        return true;
    return has_narrow_lanes(coder) &&
           (shuffle->size < AVX512_SIZE || stays_within(shuffle, SSE_SIZE) ||
            moves_lanes(shuffle, 2, lanes) || coder_has(coder, FEATURE_AVX512VBMI));
}

unsigned count_shuffle(Coder *coder, const VectorOperation *operation) {
    Shuffle shuffle = spell_out(coder, operation->lane, ir_size(operation->type), operation->order);
    if (!is_possible(coder, &shuffle))
        return 0;
    shuffle.sources[0] = in_register(XMM0, coder->size);
    shuffle.sources[1] = in_register(XMM1, coder->size);
    code_shuffle(coder, shuffle);
    return MAX(coder->count, 1);
}
