// AVX-512's arithmetic on floats of 16 bits. Their comparisons and fused multiply-adds are with the
// others, in table_avx.c. table.h explains the notation.
#include "lib/x86/table.h"

// clang-format off

#define HALVES(name, packed_operands, last, packed, scalar, rounding)    \
    {name "ph", packed_operands last, packed " /r bcst2 " rounding},     \
    {name "sh", "Vdq,Hdq,Ww" last, scalar " /r lig evex.w0 " rounding}
#define ARITHMETIC(name, operands, opcode, rounding) \
    HALVES(name, operands, "", "map5 " opcode, "f3 map5 " opcode, rounding)

// A complex number is a pair of halves.
#define COMPLEX(name, prefix, digit)                                                 \
    {name "ph", "Vx,Hx,Wx", prefix " map6 " digit "6 /r bcst4 er distinct"},         \
    {name "sh", "Vdq,Hdq,Wd", prefix " map6 " digit "7 /r lig evex.w0 er distinct"}

const Row HALF_ROWS[] = {
    {"vmovsh", "Vdq,Mw", "f3 map5 10 /r lig evex.w0"},
    {"vmovsh", "Mw,Vdq", "f3 map5 11 /r lig evex.w0"},
    {"vmovsh", "Vdq,Hdq,Udq", "f3 map5 10 /r lig evex.w0"},
    {"vmovsh", "Udq,Hdq,Vdq", "f3 map5 11 /r lig evex.w0"},
    {"vmovw", "Vdq,Rd", "66 map5 6e /r evex nomask =-"},
    {"vmovw", "Vdq,Mw", "66 map5 6e /r evex nomask =-"},
    {"vmovw", "Rd,Vdq", "66 map5 7e /r evex nomask =-"},
    {"vmovw", "Mw,Vdq", "66 map5 7e /r evex nomask =-"},

    ARITHMETIC("vsqrt", "Vx,Wx", "51", "er"),
    ARITHMETIC("vadd", "Vx,Hx,Wx", "58", "er"),
    ARITHMETIC("vmul", "Vx,Hx,Wx", "59", "er"),
    ARITHMETIC("vsub", "Vx,Hx,Wx", "5c", "er"),
    ARITHMETIC("vmin", "Vx,Hx,Wx", "5d", "sae"),
    ARITHMETIC("vdiv", "Vx,Hx,Wx", "5e", "er"),
    ARITHMETIC("vmax", "Vx,Hx,Wx", "5f", "sae"),
    HALVES("vscalef", "Vx,Hx,Wx", "", "66 map6 2c", "66 map6 2d", "er"),
    HALVES("vgetexp", "Vx,Wx", "", "66 map6 42", "66 map6 43", "sae"),
    HALVES("vrcp", "Vx,Wx", "", "66 map6 4c", "66 map6 4d", ""),
    HALVES("vrsqrt", "Vx,Wx", "", "66 map6 4e", "66 map6 4f", ""),
    HALVES("vrndscale", "Vx,Wx", ",Ib", "0f 3a 08", "0f 3a 0a", "sae"),
    HALVES("vgetmant", "Vx,Wx", ",Ib", "0f 3a 26", "0f 3a 27", "sae"),
    HALVES("vreduce", "Vx,Wx", ",Ib", "0f 3a 56", "0f 3a 57", "sae"),
    COMPLEX("vfmaddc", "f3", "5"),
    COMPLEX("vfcmaddc", "f2", "5"),
    COMPLEX("vfmulc", "f3", "d"),
    COMPLEX("vfcmulc", "f2", "d"),
    {"vfpclassph", "kG,Wx,Ib", "0f 3a 66 /r bcst2 =xy"},
    {"vfpclasssh", "kG,Ww,Ib", "0f 3a 67 /r lig evex.w0"},
    {"vucomish", "Vdq,Ww", "map5 2e /r lig evex.w0 nomask sae"},
    {"vcomish", "Vdq,Ww", "map5 2f /r lig evex.w0 nomask sae"},

    // To and from other floats.
    {"vcvtss2sh", "Vdq,Hdq,Wd", "map5 1d /r lig evex.w0 er"},
    {"vcvtsd2sh", "Vdq,Hdq,Wq", "f2 map5 5a /r lig evex.w1 er"},
    {"vcvtsh2ss", "Vdq,Hdq,Ww", "map6 13 /r lig evex.w0 sae"},
    {"vcvtsh2sd", "Vdq,Hdq,Ww", "f3 map5 5a /r lig evex.w0 sae"},
    {"vcvtps2phx", "Vh,Wx", "66 map5 1d /r bcst4 er =xy"},
    {"vcvtpd2ph", "Vf,Wx", "66 map5 5a /r bcst8 er =xy"},
    {"vcvtph2psx", "Vx,Wh", "66 map6 13 /r bcst2 sae"},
    {"vcvtph2pd", "Vx,Wf", "map5 5a /r bcst2 sae"},

    // From integers.
    {"vcvtsi2sh", "Vdq,Hdq,Ey", "f3 map5 2a /r lig evex nomask er"},
    {"vcvtusi2sh", "Vdq,Hdq,Ey", "f3 map5 7b /r lig evex nomask er"},
    {"vcvtw2ph", "Vx,Wx", "f3 map5 7d /r bcst2 er"},
    {"vcvtuw2ph", "Vx,Wx", "f2 map5 7d /r bcst2 er"},
    {"vcvtdq2ph", "Vh,Wx", "map5 5b /r bcst4 er =xy"},
    {"vcvtudq2ph", "Vh,Wx", "f2 map5 7a /r bcst4 er =xy"},
    {"vcvtqq2ph", "Vf,Wx", "map5 5b /r bcst8 er =xy"},
    {"vcvtuqq2ph", "Vf,Wx", "f2 map5 7a /r bcst8 er =xy"},

    // To integers, rounding or truncating.
    {"vcvtsh2si", "Gy,Ww", "f3 map5 2d /r lig evex nomask er =-"},
    {"vcvttsh2si", "Gy,Ww", "f3 map5 2c /r lig evex nomask sae =-"},
    {"vcvtsh2usi", "Gy,Ww", "f3 map5 79 /r lig evex nomask er =-"},
    {"vcvttsh2usi", "Gy,Ww", "f3 map5 78 /r lig evex nomask sae =-"},
    {"vcvtph2w", "Vx,Wx", "66 map5 7d /r bcst2 er"},
    {"vcvttph2w", "Vx,Wx", "66 map5 7c /r bcst2 sae"},
    {"vcvtph2uw", "Vx,Wx", "map5 7d /r bcst2 er"},
    {"vcvttph2uw", "Vx,Wx", "map5 7c /r bcst2 sae"},
    {"vcvtph2dq", "Vx,Wh", "66 map5 5b /r bcst2 er"},
    {"vcvttph2dq", "Vx,Wh", "f3 map5 5b /r bcst2 sae"},
    {"vcvtph2udq", "Vx,Wh", "map5 79 /r bcst2 er"},
    {"vcvttph2udq", "Vx,Wh", "map5 78 /r bcst2 sae"},
    {"vcvtph2qq", "Vx,Wf", "66 map5 7b /r bcst2 er"},
    {"vcvttph2qq", "Vx,Wf", "66 map5 7a /r bcst2 sae"},
    {"vcvtph2uqq", "Vx,Wf", "66 map5 79 /r bcst2 er"},
    {"vcvttph2uqq", "Vx,Wf", "66 map5 78 /r bcst2 sae"},
    {"", "", ""},
};
