// What AVX, AVX2, FMA and F16C add beyond new forms of the SSE instructions. table.h explains the
// notation.
#include "as/x86/table.h"

// clang-format off

#define COMPARE(name, predicate)                                         \
    {"vcmp" name "ps", "Vx,Hx,Wx",   "0f c2 /r " predicate " vex"},      \
    {"vcmp" name "pd", "Vx,Hx,Wx",   "66 0f c2 /r " predicate " vex"},   \
    {"vcmp" name "ss", "Vdq,Hdq,Wd", "f3 0f c2 /r " predicate " vex"},   \
    {"vcmp" name "sd", "Vdq,Hdq,Wq", "f2 0f c2 /r " predicate " vex"}

// The digits of a fused multiply-add say which operands are multiplied, and which is added.
#define FUSED_ORDERS(name, ending, operands, digit, w)                  \
    {name "132" ending, operands, "66 0f 38 9" digit " /r vex" w},      \
    {name "213" ending, operands, "66 0f 38 a" digit " /r vex" w},      \
    {name "231" ending, operands, "66 0f 38 b" digit " /r vex" w}
#define FUSED_PACKED(name, digit)                       \
    FUSED_ORDERS(name, "ps", "Vx,Hx,Wx", digit, ""),    \
    FUSED_ORDERS(name, "pd", "Vx,Hx,Wx", digit, " w")
#define FUSED(name, packed, scalar)                     \
    FUSED_PACKED(name, packed),                         \
    FUSED_ORDERS(name, "ss", "Vdq,Hdq,Wd", scalar, ""), \
    FUSED_ORDERS(name, "sd", "Vdq,Hdq,Wq", scalar, " w")

#define MASKED_MOVE(name, load, store, w)                   \
    {name, "Vx,Hx,Mx", "66 0f 38 " load " /r vex" w},       \
    {name, "Mx,Hx,Vx", "66 0f 38 " store " /r vex" w}

const Row AVX_ROWS[] = {
    {"vzeroupper", "", "0f 77 vex"},
    {"vzeroall", "", "0f 77 vex l"},
    {"vmovddup", "Vqq,Wqq", "f2 0f 12 /r vex"},
    {"vtestps", "Vx,Wx", "66 0f 38 0e /r vex"},
    {"vtestpd", "Vx,Wx", "66 0f 38 0f /r vex"},
    {"vcvtph2ps", "Vx,Wh", "66 0f 38 13 /r vex"},
    {"vcvtps2ph", "Wh,Vx,Ib", "66 0f 3a 1d /r vex"},

    {"vbroadcastss", "Vx,Wd", "66 0f 38 18 /r vex"},
    {"vbroadcastsd", "Vqq,Wq", "66 0f 38 19 /r vex"},
    {"vbroadcastf128", "Vqq,Mdq", "66 0f 38 1a /r vex"},
    {"vbroadcasti128", "Vqq,Mdq", "66 0f 38 5a /r vex"},
    {"vpbroadcastb", "Vx,Wb", "66 0f 38 78 /r vex"},
    {"vpbroadcastw", "Vx,Ww", "66 0f 38 79 /r vex"},
    {"vpbroadcastd", "Vx,Wd", "66 0f 38 58 /r vex"},
    {"vpbroadcastq", "Vx,Wq", "66 0f 38 59 /r vex"},
    {"vinsertf128", "Vqq,Hqq,Wdq,Ib", "66 0f 3a 18 /r vex"},
    {"vinserti128", "Vqq,Hqq,Wdq,Ib", "66 0f 3a 38 /r vex"},
    {"vextractf128", "Wdq,Vqq,Ib", "66 0f 3a 19 /r vex"},
    {"vextracti128", "Wdq,Vqq,Ib", "66 0f 3a 39 /r vex"},

    {"vpermilps", "Vx,Hx,Wx", "66 0f 38 0c /r vex"},
    {"vpermilps", "Vx,Wx,Ib", "66 0f 3a 04 /r vex"},
    {"vpermilpd", "Vx,Hx,Wx", "66 0f 38 0d /r vex"},
    {"vpermilpd", "Vx,Wx,Ib", "66 0f 3a 05 /r vex"},
    {"vperm2f128", "Vqq,Hqq,Wqq,Ib", "66 0f 3a 06 /r vex"},
    {"vperm2i128", "Vqq,Hqq,Wqq,Ib", "66 0f 3a 46 /r vex"},
    {"vpermps", "Vqq,Hqq,Wqq", "66 0f 38 16 /r vex"},
    {"vpermd", "Vqq,Hqq,Wqq", "66 0f 38 36 /r vex"},
    {"vpermq", "Vqq,Wqq,Ib", "66 0f 3a 00 /r vex w"},
    {"vpermpd", "Vqq,Wqq,Ib", "66 0f 3a 01 /r vex w"},
    {"vpblendd", "Vx,Hx,Wx,Ib", "66 0f 3a 02 /r vex"},
    {"vblendvps", "Vx,Hx,Wx,Lx", "66 0f 3a 4a /r vex"},
    {"vblendvpd", "Vx,Hx,Wx,Lx", "66 0f 3a 4b /r vex"},
    {"vpblendvb", "Vx,Hx,Wx,Lx", "66 0f 3a 4c /r vex"},

    {"vpsrlvd", "Vx,Hx,Wx", "66 0f 38 45 /r vex"},
    {"vpsrlvq", "Vx,Hx,Wx", "66 0f 38 45 /r vex w"},
    {"vpsravd", "Vx,Hx,Wx", "66 0f 38 46 /r vex"},
    {"vpsllvd", "Vx,Hx,Wx", "66 0f 38 47 /r vex"},
    {"vpsllvq", "Vx,Hx,Wx", "66 0f 38 47 /r vex w"},

    MASKED_MOVE("vmaskmovps", "2c", "2e", ""),
    MASKED_MOVE("vmaskmovpd", "2d", "2f", ""),
    MASKED_MOVE("vpmaskmovd", "8c", "8e", ""),
    MASKED_MOVE("vpmaskmovq", "8c", "8e", " w"),
    {"vpgatherdd", "Vx,Kx,Hx", "66 0f 38 90 /r vex"},
    {"vpgatherdq", "Vx,Kh,Hx", "66 0f 38 90 /r vex w"},
    {"vpgatherqd", "Vh,Kx,Hh", "66 0f 38 91 /r vex"},
    {"vpgatherqq", "Vx,Kx,Hx", "66 0f 38 91 /r vex w"},
    {"vgatherdps", "Vx,Kx,Hx", "66 0f 38 92 /r vex"},
    {"vgatherdpd", "Vx,Kh,Hx", "66 0f 38 92 /r vex w"},
    {"vgatherqps", "Vh,Kx,Hh", "66 0f 38 93 /r vex"},
    {"vgatherqpd", "Vx,Kx,Hx", "66 0f 38 93 /r vex w"},

    FUSED_PACKED("vfmaddsub", "6"),
    FUSED_PACKED("vfmsubadd", "7"),
    FUSED("vfmadd", "8", "9"),
    FUSED("vfmsub", "a", "b"),
    FUSED("vfnmadd", "c", "d"),
    FUSED("vfnmsub", "e", "f"),

    // A predicate is ordered or unordered, and quiet or signalling. The first sixteen also have
    // short names, of which eight are in the SSE table.
    COMPARE("eq_oq", "00"),    COMPARE("eq_os", "10"),
    COMPARE("lt_os", "01"),    COMPARE("lt_oq", "11"),
    COMPARE("le_os", "02"),    COMPARE("le_oq", "12"),
    COMPARE("unord_q", "03"),  COMPARE("unord_s", "13"),
    COMPARE("neq_uq", "04"),   COMPARE("neq_us", "14"),
    COMPARE("nlt_us", "05"),   COMPARE("nlt_uq", "15"),
    COMPARE("nle_us", "06"),   COMPARE("nle_uq", "16"),
    COMPARE("ord_q", "07"),    COMPARE("ord_s", "17"),
    COMPARE("eq_uq", "08"),    COMPARE("eq_us", "18"),
    COMPARE("nge_us", "09"),   COMPARE("nge_uq", "19"),   COMPARE("nge", "09"),
    COMPARE("ngt_us", "0a"),   COMPARE("ngt_uq", "1a"),   COMPARE("ngt", "0a"),
    COMPARE("false_oq", "0b"), COMPARE("false_os", "1b"), COMPARE("false", "0b"),
    COMPARE("neq_oq", "0c"),   COMPARE("neq_os", "1c"),
    COMPARE("ge_os", "0d"),    COMPARE("ge_oq", "1d"),    COMPARE("ge", "0d"),
    COMPARE("gt_os", "0e"),    COMPARE("gt_oq", "1e"),    COMPARE("gt", "0e"),
    COMPARE("true_uq", "0f"),  COMPARE("true_us", "1f"),  COMPARE("true", "0f"),
    {"", "", ""},
};
