// Which operations on vectors x86 has, and since which extension. Selection takes its instructions
// from these tables, and the optimiser learns from them what it must do in other ways.
#include "cc1/x86/select/vectors.h"

typedef struct VectorRow {
    uint16_t opcode;  // an X86Opcode
    uint16_t feature; // that brought its form for 128 bits, or for AVX-512 its widest
} VectorRow;

#define SINCE(feature, opcode)                                                                     \
    { X86_##opcode, FEATURE_##feature }
#define SSE2(opcode) SINCE(SSE2, opcode)
#define SSE4(opcode) SINCE(SSE4_1, opcode)
#define NONE                                                                                       \
    { 0, 0 }

enum { LANE_KINDS = 6 };

static const uint8_t columns[IR_TYPE_COUNT] = {
    [IR_I8] = 0, [IR_I16] = 1, [IR_I32] = 2, [IR_I64] = 3, [IR_F32] = 4, [IR_F64] = 5};

// clang-format off
static const VectorRow arithmetic[IR_OPCODE_COUNT][LANE_KINDS] = {
    [IR_ADD] = {SSE2(PADDB), SSE2(PADDW), SSE2(PADDD), SSE2(PADDQ), SSE2(ADDPS), SSE2(ADDPD)},
    [IR_SUBTRACT] = {SSE2(PSUBB), SSE2(PSUBW), SSE2(PSUBD), SSE2(PSUBQ), SSE2(SUBPS), SSE2(SUBPD)},
    [IR_MULTIPLY] =
        {NONE, SSE2(PMULLW), SSE4(PMULLD), SINCE(AVX512DQ, PMULLQ), SSE2(MULPS), SSE2(MULPD)},
    [IR_MULTIPLY_HIGH] = {NONE, SSE2(PMULHW)},
    [IR_MULTIPLY_HIGH_UNSIGNED] = {NONE, SSE2(PMULHUW)},
    [IR_MULTIPLY_HALVES] = {NONE, NONE, NONE, SSE2(PMULUDQ)},
    [IR_MULTIPLY_SIGNED_HALVES] = {NONE, NONE, NONE, SSE4(PMULDQ)},
    [IR_AVERAGE] = {SSE2(PAVGB), SSE2(PAVGW)},
    [IR_ADD_SATURATING] = {SSE2(PADDSB), SSE2(PADDSW)},
    [IR_ADD_SATURATING_UNSIGNED] = {SSE2(PADDUSB), SSE2(PADDUSW)},
    [IR_SUBTRACT_SATURATING] = {SSE2(PSUBSB), SSE2(PSUBSW)},
    [IR_SUBTRACT_SATURATING_UNSIGNED] = {SSE2(PSUBUSB), SSE2(PSUBUSW)},
    [IR_SUM_DISTANCES] = {SSE2(PSADBW)},
    [IR_SUM_PRODUCTS] = {NONE, SSE2(PMADDWD)},
    [IR_PACK] = {NONE, SSE2(PACKSSWB), SSE2(PACKSSDW)},
    [IR_PACK_UNSIGNED] = {NONE, SSE2(PACKUSWB), SSE4(PACKUSDW)},
    [IR_DIVIDE] = {NONE, NONE, NONE, NONE, SSE2(DIVPS), SSE2(DIVPD)},
    [IR_SQUARE_ROOT] = {NONE, NONE, NONE, NONE, SSE2(SQRTPS), SSE2(SQRTPD)},
    [IR_ABSOLUTE] =
        {SINCE(SSSE3, PABSB), SINCE(SSSE3, PABSW), SINCE(SSSE3, PABSD), SINCE(AVX512F, PABSQ)},
    [IR_MINIMUM] = {SSE4(PMINSB), SSE2(PMINSW), SSE4(PMINSD), SINCE(AVX512F, PMINSQ), SSE2(MINPS),
                    SSE2(MINPD)},
    [IR_MAXIMUM] = {SSE4(PMAXSB), SSE2(PMAXSW), SSE4(PMAXSD), SINCE(AVX512F, PMAXSQ), SSE2(MAXPS),
                    SSE2(MAXPD)},
    [IR_MINIMUM_UNSIGNED] = {SSE2(PMINUB), SSE4(PMINUW), SSE4(PMINUD), SINCE(AVX512F, PMINUQ)},
    [IR_MAXIMUM_UNSIGNED] = {SSE2(PMAXUB), SSE4(PMAXUW), SSE4(PMAXUD), SINCE(AVX512F, PMAXUQ)},
    [IR_ROTATE_LEFT] = {NONE, NONE, SINCE(AVX512F, PROLD), SINCE(AVX512F, PROLQ)},
    [IR_SHIFT_LEFT] = {NONE, SSE2(PSLLW), SSE2(PSLLD), SSE2(PSLLQ)},
    [IR_SHIFT_RIGHT] = {NONE, SSE2(PSRAW), SSE2(PSRAD), SINCE(AVX512F, PSRAQ)},
    [IR_SHIFT_RIGHT_UNSIGNED] = {NONE, SSE2(PSRLW), SSE2(PSRLD), SSE2(PSRLQ)},
};

static const VectorRow
    left_shifts[LANE_KINDS] =
        {NONE, SINCE(AVX512BW, PSLLVW), SINCE(AVX2, PSLLVD), SINCE(AVX2, PSLLVQ)},
    signed_shifts[LANE_KINDS] =
        {NONE, SINCE(AVX512BW, PSRAVW), SINCE(AVX2, PSRAVD), SINCE(AVX512F, PSRAVQ)},
    unsigned_shifts[LANE_KINDS] =
        {NONE, SINCE(AVX512BW, PSRLVW), SINCE(AVX2, PSRLVD), SINCE(AVX2, PSRLVQ)};

// Of 256 bits and more, by the size of a lane.
static const VectorRow permutations[LANE_KINDS] =
    {SINCE(AVX512VBMI, PERMB), SINCE(AVX512BW, PERMW), SINCE(AVX2, PERMD), SINCE(AVX512F, PERMQ_BY)};

// From the row's lanes to the column's.
static const VectorRow signed_conversions[LANE_KINDS][LANE_KINDS] = {
    {NONE, SSE4(PMOVSXBW), SSE4(PMOVSXBD), SSE4(PMOVSXBQ)},
    {SINCE(AVX512BW, PMOVWB), NONE, SSE4(PMOVSXWD), SSE4(PMOVSXWQ)},
    {SINCE(AVX512F, PMOVDB), SINCE(AVX512F, PMOVDW), NONE, SSE4(PMOVSXDQ), SSE2(CVTDQ2PS),
     SSE2(CVTDQ2PD)},
    {SINCE(AVX512F, PMOVQB), SINCE(AVX512F, PMOVQW), SINCE(AVX512F, PMOVQD), NONE,
     SINCE(AVX512DQ, CVTQQ2PS), SINCE(AVX512DQ, CVTQQ2PD)},
    {NONE, NONE, SSE2(CVTTPS2DQ), SINCE(AVX512DQ, CVTTPS2QQ), NONE, SSE2(CVTPS2PD)},
    {NONE, NONE, SSE2(CVTTPD2DQ), SINCE(AVX512DQ, CVTTPD2QQ), SSE2(CVTPD2PS)},
};

static const VectorRow unsigned_conversions[LANE_KINDS][LANE_KINDS] = {
    {NONE, SSE4(PMOVZXBW), SSE4(PMOVZXBD), SSE4(PMOVZXBQ)},
    {NONE, NONE, SSE4(PMOVZXWD), SSE4(PMOVZXWQ)},
    {NONE, NONE, NONE, SSE4(PMOVZXDQ), SINCE(AVX512F, CVTUDQ2PS), SINCE(AVX512F, CVTUDQ2PD)},
    {NONE},
    {NONE, NONE, SINCE(AVX512F, CVTTPS2UDQ)},
    {NONE, NONE, SINCE(AVX512F, CVTTPD2UDQ)},
};
// clang-format on

// Whatever SSE has, AVX widened for floating lanes and AVX2 for integers, and AVX-512 widened again
// with BW for the narrow ones. What AVX-512 added needs VL to be used on fewer than 512 bits.
bool exists_for(const Coder *coder, Feature feature, IrType lane) {
    if (!coder_has(coder, feature))
        return false;
    if (coder->size == AVX512_SIZE)
        return coder_has(coder, ir_is_narrow(lane) ? FEATURE_AVX512BW : FEATURE_AVX512F);
    if (feature == FEATURE_AVX512F || feature == FEATURE_AVX512BW || feature == FEATURE_AVX512DQ ||
        feature == FEATURE_AVX512VBMI)
        return coder_has(coder, FEATURE_AVX512VL);
    return coder->size == SSE_SIZE ||
           coder_has(coder, ir_is_floating(lane) ? FEATURE_AVX : FEATURE_AVX2);
}

static X86Opcode opcode_in(const Coder *coder, VectorRow row, IrType lane) {
    return row.opcode && exists_for(coder, row.feature, lane) ? row.opcode : 0;
}

// The larger of the two vectors decides which form it is.
static X86Opcode conversion_opcode(Coder coder, const VectorOperation *conversion) {
    IrType from = conversion->from_lane, to = conversion->lane;
    const VectorRow(*table)[LANE_KINDS] =
        conversion->opcode == IR_CONVERT_LANES ? signed_conversions : unsigned_conversions;
    coder.size = MAX(coder.size, lane_count(conversion->type, to) * ir_size(from));
    IrType deciding = ir_is_floating(from) || ir_is_floating(to) ? IR_F32
                      : ir_is_smaller(from, to)                  ? to
                                                                 : from;
    return opcode_in(&coder, table[columns[from]][columns[to]], deciding);
}

static X86Opcode permutation_opcode(const Coder *coder, IrType lane) {
    if (coder->size > SSE_SIZE)
        return opcode_in(coder, permutations[columns[integer_lane(lane)]], integer_lane(lane));
    return lane == IR_I8 && coder_has(coder, FEATURE_SSSE3) ? X86_PSHUFB : 0;
}

X86Opcode vector_opcode(const Coder *coder, const VectorOperation *operation) {
    Opcode opcode = operation->opcode;
    const VectorRow *rows = arithmetic[opcode];
    if (operation->from_lane)
        return conversion_opcode(*coder, operation);
    if (opcode == IR_PERMUTE)
        return permutation_opcode(coder, operation->lane);
    if (operation->has_lane_counts)
        rows = opcode == IR_SHIFT_LEFT    ? left_shifts
               : opcode == IR_SHIFT_RIGHT ? signed_shifts
                                          : unsigned_shifts;
    return opcode_in(coder, rows[columns[operation->lane]], operation->lane);
}

// Before AVX-512, integers can be tested only for equality and a strict signed order.
static unsigned count_comparison(const Coder *coder, IrType lane, Condition condition) {
    if (coder->size == AVX512_SIZE)
        return exists_for(coder, FEATURE_AVX512F, lane) ? 2 : 0;
    if (ir_is_floating(lane))
        return exists_for(coder, FEATURE_SSE2, lane);
    if (condition == IF_EQUAL)
        return exists_for(coder, lane == IR_I64 ? FEATURE_SSE4_1 : FEATURE_SSE2, lane);
    return (condition == IF_LESS || condition == IF_GREATER) &&
           exists_for(coder, lane == IR_I64 ? FEATURE_SSE4_2 : FEATURE_SSE2, lane);
}

unsigned x86_vector_instructions(const Settings *settings, const VectorOperation *operation) {
    Coder coder = {.settings = settings, .size = MAX(ir_size(operation->type), SSE_SIZE)};
    IrType lane = operation->lane;
    if (coder.size > x86_widest_vector(settings))
        return 0;
    switch (operation->opcode) {
    case IR_AND:
    case IR_OR:
    case IR_XOR: return 1;
    case IR_COMPARE_LANES: return count_comparison(&coder, lane, operation->condition);
    case IR_SELECT_LANES:
        return exists_for(&coder, FEATURE_SSE4_1,
                          ir_is_narrow(lane) && coder.size < AVX512_SIZE ? lane : IR_F32);
    case IR_PACK:
    case IR_PACK_UNSIGNED: // see code_packing
        return ir_size(operation->type) == coder.size && coder.size < AVX512_SIZE &&
                       exists_for(&coder, FEATURE_SSE2, lane) && vector_opcode(&coder, operation)
                   ? coder.size / SSE_SIZE
                   : 0;
    case IR_SHUFFLE: return count_shuffle(&coder, operation);
    case IR_BROADCAST:
        return coder.size < AVX512_SIZE || exists_for(&coder, FEATURE_AVX512F, lane) ? 2 : 0;
    default: return vector_opcode(&coder, operation) != 0;
    }
}

unsigned x86_widest_vector(const Settings *settings) {
    return settings_have(settings, FEATURE_AVX512F) ? AVX512_SIZE
           : settings_have(settings, FEATURE_AVX)   ? AVX_SIZE
           : settings_have(settings, FEATURE_SSE2)  ? SSE_SIZE
                                                    : 0;
}
