// What VEX adds beyond new forms of the SSE instructions: AVX, AVX2, FMA, F16C, the later dot
// products and conversions, and AMX. Many have an EVEX form too. table.h explains the notation.
#include "lib/x86/table.h"

// clang-format off

// Under EVEX a comparison gives a mask.
#define COMPARE_TO_MASK(name, operand, predicate)                                               \
    {"vcmp" name "ps", "kG,Hx,Wx" operand,  "0f c2 /r " predicate " bcst4 sae"},                \
    {"vcmp" name "pd", "kG,Hx,Wx" operand,  "66 0f c2 /r " predicate " bcst8 sae"},             \
    {"vcmp" name "ph", "kG,Hx,Wx" operand,  "0f 3a c2 /r " predicate " bcst2 sae"},             \
    {"vcmp" name "ss", "kG,Hdq,Wd" operand, "f3 0f c2 /r " predicate " lig evex.w0 sae"},       \
    {"vcmp" name "sd", "kG,Hdq,Wq" operand, "f2 0f c2 /r " predicate " lig evex.w1 sae"},       \
    {"vcmp" name "sh", "kG,Hdq,Ww" operand, "f3 0f 3a c2 /r " predicate " lig evex.w0 sae"}
#define COMPARE(name, predicate)                                             \
    {"vcmp" name "ps", "Vx,Hx,Wx",   "0f c2 /r " predicate " vex"},          \
    {"vcmp" name "pd", "Vx,Hx,Wx",   "66 0f c2 /r " predicate " vex"},       \
    {"vcmp" name "ss", "Vdq,Hdq,Wd", "f3 0f c2 /r " predicate " vex lig"},   \
    {"vcmp" name "sd", "Vdq,Hdq,Wq", "f2 0f c2 /r " predicate " vex lig"},   \
    COMPARE_TO_MASK(name, "", predicate)

// The digits of a fused multiply-add say which operands are multiplied, and which is added.
#define FUSED_ORDERS(name, ending, operands, map, digit, words)            \
    {name "132" ending, operands, "66 " map " 9" digit " /r er " words},   \
    {name "213" ending, operands, "66 " map " a" digit " /r er " words},   \
    {name "231" ending, operands, "66 " map " b" digit " /r er " words}
#define FUSED_PACKED(name, digit)                                          \
    FUSED_ORDERS(name, "ps", "Vx,Hx,Wx", "0f 38", digit, "vex w0 bcst4"),  \
    FUSED_ORDERS(name, "pd", "Vx,Hx,Wx", "0f 38", digit, "vex w bcst8"),   \
    FUSED_ORDERS(name, "ph", "Vx,Hx,Wx", "map6", digit, "bcst2")
#define FUSED(name, packed, scalar)                                              \
    FUSED_PACKED(name, packed),                                                  \
    FUSED_ORDERS(name, "ss", "Vdq,Hdq,Wd", "0f 38", scalar, "vex w0 lig evex"),  \
    FUSED_ORDERS(name, "sd", "Vdq,Hdq,Wq", "0f 38", scalar, "vex w lig evex"),   \
    FUSED_ORDERS(name, "sh", "Vdq,Hdq,Ww", "map6", scalar, "lig evex.w0")

#define MASKED_MOVE(name, load, store, w)                   \
    {name, "Vx,Hx,Mx", "66 0f 38 " load " /r vex " w},      \
    {name, "Mx,Hx,Vx", "66 0f 38 " store " /r vex " w}

// VEX takes a gather's mask from a vector, and EVEX from a mask register.
#define GATHER(name, data, index, opcode, w)                                     \
    {name, "V" data ",K" index ",H" data, "66 0f 38 " opcode " /r vex " w},      \
    {name, "V" data ",K" index, "66 0f 38 " opcode " /r evex " w}

#define TILE_PRODUCT(name, encoding) {name, "tG,tR,tB", encoding " /r vex w0 only64 distinct"}

const Row AVX_ROWS[] = {
    {"vzeroupper", "", "0f 77 vex"},
    {"vzeroall", "", "0f 77 vex l"},
    {"vmovddup", "Vx,Wx", "f2 0f 12 /r vex 256+ evex.w1"},
    {"vmovmskps", "Gy,Ux", "0f 50 /r vex"},
    {"vmovmskpd", "Gy,Ux", "66 0f 50 /r vex"},
    {"vpmovmskb", "Gy,Ux", "66 0f d7 /r vex"},
    {"vtestps", "Vx,Wx", "66 0f 38 0e /r vex w0"},
    {"vtestpd", "Vx,Wx", "66 0f 38 0f /r vex w0"},
    {"vcvtph2ps", "Vx,Wh", "66 0f 38 13 /r vex w0 evex sae"},
    {"vcvtps2ph", "Wh,Vx,Ib", "66 0f 3a 1d /r vex w0 evex sae"},
    {"vgf2p8affineqb", "Vx,Hx,Wx,Ib", "66 0f 3a ce /r vex w bcst8"},
    {"vgf2p8affineinvqb", "Vx,Hx,Wx,Ib", "66 0f 3a cf /r vex w bcst8"},

    {"vbroadcastss", "Vx,Wd", "66 0f 38 18 /r vex w0 evex"},
    {"vbroadcastsd", "Vx,Wq", "66 0f 38 19 /r vex w0 256+ evex.w1"},
    {"vbroadcastf128", "Vx,Mdq", "66 0f 38 1a /r vex w0 256+"},
    {"vbroadcasti128", "Vx,Mdq", "66 0f 38 5a /r vex w0 256+"},
    {"vpbroadcastb", "Vx,Wb", "66 0f 38 78 /r vex w0 evex"},
    {"vpbroadcastw", "Vx,Ww", "66 0f 38 79 /r vex w0 evex"},
    {"vpbroadcastd", "Vx,Wd", "66 0f 38 58 /r vex w0 evex"},
    {"vpbroadcastq", "Vx,Wq", "66 0f 38 59 /r vex w0 evex.w1"},
    {"vinsertf128", "Vx,Hx,Wdq,Ib", "66 0f 3a 18 /r vex w0 256+"},
    {"vinserti128", "Vx,Hx,Wdq,Ib", "66 0f 3a 38 /r vex w0 256+"},
    {"vextractf128", "Wdq,Vx,Ib", "66 0f 3a 19 /r vex w0 256+"},
    {"vextracti128", "Wdq,Vx,Ib", "66 0f 3a 39 /r vex w0 256+"},

    {"vpermilps", "Vx,Hx,Wx", "66 0f 38 0c /r vex w0 bcst4"},
    {"vpermilps", "Vx,Wx,Ib", "66 0f 3a 04 /r vex w0 bcst4"},
    {"vpermilpd", "Vx,Hx,Wx", "66 0f 38 0d /r vex w0 bcst8"},
    {"vpermilpd", "Vx,Wx,Ib", "66 0f 3a 05 /r vex w0 bcst8"},
    {"vperm2f128", "Vx,Hx,Wx,Ib", "66 0f 3a 06 /r vex w0 256+"},
    {"vperm2i128", "Vx,Hx,Wx,Ib", "66 0f 3a 46 /r vex w0 256+"},
    {"vpermps", "Vx,Hx,Wx", "66 0f 38 16 /r vex w0 256+ bcst4"},
    {"vpermd", "Vx,Hx,Wx", "66 0f 38 36 /r vex w0 256+ bcst4"},
    {"vpermq", "Vx,Wx,Ib", "66 0f 3a 00 /r vex w 256+ bcst8"},
    {"vpermpd", "Vx,Wx,Ib", "66 0f 3a 01 /r vex w 256+ bcst8"},
    {"vpblendd", "Vx,Hx,Wx,Ib", "66 0f 3a 02 /r vex w0"},
    {"vblendvps", "Vx,Hx,Wx,Lx", "66 0f 3a 4a /r vex w0"},
    {"vblendvpd", "Vx,Hx,Wx,Lx", "66 0f 3a 4b /r vex w0"},
    {"vpblendvb", "Vx,Hx,Wx,Lx", "66 0f 3a 4c /r vex w0"},

    {"vpsrlvd", "Vx,Hx,Wx", "66 0f 38 45 /r vex w0 bcst4"},
    {"vpsrlvq", "Vx,Hx,Wx", "66 0f 38 45 /r vex w bcst8"},
    {"vpsravd", "Vx,Hx,Wx", "66 0f 38 46 /r vex w0 bcst4"},
    {"vpsllvd", "Vx,Hx,Wx", "66 0f 38 47 /r vex w0 bcst4"},
    {"vpsllvq", "Vx,Hx,Wx", "66 0f 38 47 /r vex w bcst8"},

    MASKED_MOVE("vmaskmovps", "2c", "2e", "w0"),
    MASKED_MOVE("vmaskmovpd", "2d", "2f", "w0"),
    MASKED_MOVE("vpmaskmovd", "8c", "8e", "w0"),
    MASKED_MOVE("vpmaskmovq", "8c", "8e", "w"),
    GATHER("vpgatherdd", "x", "x", "90", "w0"), GATHER("vgatherdps", "x", "x", "92", "w0"),
    GATHER("vpgatherdq", "x", "h", "90", "w"),  GATHER("vgatherdpd", "x", "h", "92", "w"),
    GATHER("vpgatherqd", "h", "x", "91", "w0"), GATHER("vgatherqps", "h", "x", "93", "w0"),
    GATHER("vpgatherqq", "x", "x", "91", "w"),  GATHER("vgatherqpd", "x", "x", "93", "w"),

    FUSED_PACKED("vfmaddsub", "6"),
    FUSED_PACKED("vfmsubadd", "7"),
    FUSED("vfmadd", "8", "9"),
    FUSED("vfmsub", "a", "b"),
    FUSED("vfnmadd", "c", "d"),
    FUSED("vfnmsub", "e", "f"),

    // A predicate is ordered or unordered, and quiet or signalling. Most of the first sixteen also
    // have short names, of which eight are in the SSE table.
    COMPARE_TO_MASK("", ",Ib", ""),
    COMPARE_TO_MASK("eq", "", "00"),    COMPARE("eq_oq", "00"),    COMPARE("eq_os", "10"),
    COMPARE_TO_MASK("lt", "", "01"),    COMPARE("lt_os", "01"),    COMPARE("lt_oq", "11"),
    COMPARE_TO_MASK("le", "", "02"),    COMPARE("le_os", "02"),    COMPARE("le_oq", "12"),
    COMPARE_TO_MASK("unord", "", "03"), COMPARE("unord_q", "03"),  COMPARE("unord_s", "13"),
    COMPARE_TO_MASK("neq", "", "04"),   COMPARE("neq_uq", "04"),   COMPARE("neq_us", "14"),
    COMPARE_TO_MASK("nlt", "", "05"),   COMPARE("nlt_us", "05"),   COMPARE("nlt_uq", "15"),
    COMPARE_TO_MASK("nle", "", "06"),   COMPARE("nle_us", "06"),   COMPARE("nle_uq", "16"),
    COMPARE_TO_MASK("ord", "", "07"),   COMPARE("ord_q", "07"),    COMPARE("ord_s", "17"),
                                        COMPARE("eq_uq", "08"),    COMPARE("eq_us", "18"),
    COMPARE("nge", "09"),               COMPARE("nge_us", "09"),   COMPARE("nge_uq", "19"),
    COMPARE("ngt", "0a"),               COMPARE("ngt_us", "0a"),   COMPARE("ngt_uq", "1a"),
    COMPARE("false", "0b"),             COMPARE("false_oq", "0b"), COMPARE("false_os", "1b"),
                                        COMPARE("neq_oq", "0c"),   COMPARE("neq_os", "1c"),
    COMPARE("ge", "0d"),                COMPARE("ge_os", "0d"),    COMPARE("ge_oq", "1d"),
    COMPARE("gt", "0e"),                COMPARE("gt_os", "0e"),    COMPARE("gt_oq", "1e"),
    COMPARE("true", "0f"),              COMPARE("true_uq", "0f"),  COMPARE("true_us", "1f"),

    // Dot products.
    {"vpdpbusd", "Vx,Hx,Wx", "66 0f 38 50 /r vex w0 marked bcst4"},
    {"vpdpbusds", "Vx,Hx,Wx", "66 0f 38 51 /r vex w0 marked bcst4"},
    {"vpdpwssd", "Vx,Hx,Wx", "66 0f 38 52 /r vex w0 marked bcst4"},
    {"vpdpwssds", "Vx,Hx,Wx", "66 0f 38 53 /r vex w0 marked bcst4"},
    {"vpmadd52luq", "Vx,Hx,Wx", "66 0f 38 b4 /r vex w marked bcst8"},
    {"vpmadd52huq", "Vx,Hx,Wx", "66 0f 38 b5 /r vex w marked bcst8"},
    {"vpdpbuud", "Vx,Hx,Wx", "0f 38 50 /r vex w0"},
    {"vpdpbsud", "Vx,Hx,Wx", "f3 0f 38 50 /r vex w0"},
    {"vpdpbssd", "Vx,Hx,Wx", "f2 0f 38 50 /r vex w0"},
    {"vpdpbuuds", "Vx,Hx,Wx", "0f 38 51 /r vex w0"},
    {"vpdpbsuds", "Vx,Hx,Wx", "f3 0f 38 51 /r vex w0"},
    {"vpdpbssds", "Vx,Hx,Wx", "f2 0f 38 51 /r vex w0"},

    // Conversions of 16-bit floats.
    {"vcvtneps2bf16", "Vh,Wx", "f3 0f 38 72 /r vex w0 marked bcst4 =xy"},
    {"vcvtneoph2ps", "Vx,Mx", "0f 38 b0 /r vex w0"},
    {"vcvtneeph2ps", "Vx,Mx", "66 0f 38 b0 /r vex w0"},
    {"vcvtneebf162ps", "Vx,Mx", "f3 0f 38 b0 /r vex w0"},
    {"vcvtneobf162ps", "Vx,Mx", "f2 0f 38 b0 /r vex w0"},
    {"vbcstnesh2ps", "Vx,Mw", "66 0f 38 b1 /r vex w0"},
    {"vbcstnebf162ps", "Vx,Mw", "f3 0f 38 b1 /r vex w0"},

    // Matrix tiles.
    {"tilerelease", "", "0f 38 49 c0 vex w0 only64"},
    {"ldtilecfg", "M", "0f 38 49 /0 vex w0 only64"},
    {"sttilecfg", "M", "66 0f 38 49 /0 vex w0 only64"},
    {"tilezero", "tG", "f2 0f 38 49 /r vex w0 only64"},
    {"tileloadd", "tG,M", "f2 0f 38 4b /r vex w0 only64 sib"},
    {"tileloaddt1", "tG,M", "66 0f 38 4b /r vex w0 only64 sib"},
    {"tilestored", "M,tG", "f3 0f 38 4b /r vex w0 only64 sib"},
    TILE_PRODUCT("tdpbf16ps", "f3 0f 38 5c"),
    TILE_PRODUCT("tdpfp16ps", "f2 0f 38 5c"),
    TILE_PRODUCT("tdpbuud", "0f 38 5e"),
    TILE_PRODUCT("tdpbusd", "66 0f 38 5e"),
    TILE_PRODUCT("tdpbsud", "f3 0f 38 5e"),
    TILE_PRODUCT("tdpbssd", "f2 0f 38 5e"),
    {"", "", ""},
};
