// MMX, and SSE up to 4.2, with the VEX and EVEX forms that nearly each has. table.h explains the
// notation.
#include "lib/x86/table.h"

// clang-format off

// ps and pd work on a whole vector of floats or doubles, and ss and sd on its first element.
#define PACKED(name, opcode, operands, rounding)                            \
    {name "ps", operands, "0f " opcode " /r avx bcst4" rounding},           \
    {name "pd", operands, "66 0f " opcode " /r avx bcst8" rounding}
#define FLOATING(name, opcode, operands, rounding)                              \
    PACKED(name, opcode, operands, rounding),                                   \
    {name "ss", "Vdq,Hdq,Wd", "f3 0f " opcode " /r avx lig evex.w0" rounding},  \
    {name "sd", "Vdq,Hdq,Wq", "f2 0f " opcode " /r avx lig evex.w1" rounding}

#define COMPARE(name, operand, predicate)                                      \
    {name "ps", "Vx,Hx,Wx" operand,   "0f c2 /r " predicate "avx"},            \
    {name "pd", "Vx,Hx,Wx" operand,   "66 0f c2 /r " predicate "avx"},         \
    {name "ss", "Vdq,Hdq,Wd" operand, "f3 0f c2 /r " predicate "avx lig"},     \
    {name "sd", "Vdq,Hdq,Wq" operand, "f2 0f c2 /r " predicate "avx lig"}

#define MOVE(name, prefix, load, store, evex)                   \
    {name, "Vx,Wx", prefix "0f " load " /r avx swap" evex},     \
    {name, "Wx,Vx", prefix "0f " store " /r avx" evex}

#define MOVE_HALF(name, prefix, load, store, evex)                    \
    {name, "Vdq,Hdq,Mq", prefix "0f " load " /r avx nomask" evex},    \
    {name, "Mq,Vdq",     prefix "0f " store " /r avx nomask" evex}

#define MOVE_SCALAR(name, prefix, size, evex)                         \
    {name, "Vdq,M" size,    prefix " 0f 10 /r avx lig" evex},         \
    {name, "M" size ",Vdq", prefix " 0f 11 /r avx lig" evex},         \
    {name, "Vdq,Hdq,Udq",   prefix " 0f 10 /r avx lig swap" evex},    \
    {name, "Udq,Hdq,Vdq",   prefix " 0f 11 /r avx lig" evex}

#define INTEGER(name, opcode, evex)  {name, "Vx,Hx,Wx", "66 0f " opcode " /r avx " evex}
#define WITH_MMX(name, opcode, evex) {name, "Vx,Hx,Wx", "66 0f " opcode " /r avx mmx " evex}

// The MMX form reads only the half that it uses.
#define UNPACK_LOW(name, opcode, evex) INTEGER(name, opcode, evex), {name, "P,Qd", "0f " opcode " /r"}

#define SHIFT(name, by_register, by_constant, evex)                   \
    {name, "Vx,Hx,Wdq", "66 0f " by_register " /r avx mmx " evex},    \
    {name, "Hx,Ux,Ib",  "66 0f " by_constant " avx mmx"}

#define EXTEND(sizes, part, digit, evex)                                   \
    {"pmovsx" sizes, "Vx,W" part, "66 0f 38 2" digit " /r avx " evex},     \
    {"pmovzx" sizes, "Vx,W" part, "66 0f 38 3" digit " /r avx " evex}

#define CARRYLESS(halves, selector) \
    {"pclmul" halves "dq", "Vx,Hx,Wx", "66 0f 3a 44 /r " selector " avx evex nomask"}

const Row SSE_ROWS[] = {
    // Moving.
    MOVE("movaps", "", "28", "29", " evex.w0"),
    MOVE("movapd", "66 ", "28", "29", " evex.w1"),
    MOVE("movups", "", "10", "11", " evex.w0"),
    MOVE("movupd", "66 ", "10", "11", " evex.w1"),
    MOVE("movdqa", "66 ", "6f", "7f", ""),
    MOVE("movdqu", "f3 ", "6f", "7f", ""),
    MOVE_SCALAR("movss", "f3", "d", " evex.w0"),
    MOVE_SCALAR("movsd", "f2", "q", " evex.w1"),
    MOVE_HALF("movlps", "", "12", "13", " evex.w0"),
    MOVE_HALF("movlpd", "66 ", "12", "13", " evex.w1"),
    MOVE_HALF("movhps", "", "16", "17", " evex.w0"),
    MOVE_HALF("movhpd", "66 ", "16", "17", " evex.w1"),
    {"movhlps", "Vdq,Hdq,Udq", "0f 12 /r avx evex.w0 nomask"},
    {"movlhps", "Vdq,Hdq,Udq", "0f 16 /r avx evex.w0 nomask"},
    {"movq", "Vdq,Wq", "f3 0f 7e /r avx swap"},
    {"movq", "Wq,Vdq", "66 0f d6 /r avx"},
    {"movq", "P,Qq", "0f 6f /r"},
    {"movq", "Qq,P", "0f 7f /r"},
    {"movq", "Vdq,Eq", "66 0f 6e /r w avx mmx evex nomask =-"},
    {"movq", "Eq,Vdq", "66 0f 7e /r w avx mmx evex nomask =-"},
    {"movd", "Vdq,Ed", "66 0f 6e /r avx mmx evex nomask =-"},
    {"movd", "Ed,Vdq", "66 0f 7e /r avx mmx evex nomask =-"},
    {"movd", "Vdq,Rq", "66 0f 6e /r w avx mmx =-"},
    {"movd", "Rq,Vdq", "66 0f 7e /r w avx mmx =-"},
    {"movq2dq", "Vdq,N", "f3 0f d6 /r"},
    {"movdq2q", "P,Udq", "f2 0f d6 /r"},
    {"movddup", "Vdq,Wq", "f2 0f 12 /r avx evex.w1"},
    {"movsldup", "Vx,Wx", "f3 0f 12 /r avx evex.w0"},
    {"movshdup", "Vx,Wx", "f3 0f 16 /r avx evex.w0"},
    {"lddqu", "Vx,M", "f2 0f f0 /r avx"},
    {"movntps", "Mx,Vx", "0f 2b /r avx evex.w0 nomask"},
    {"movntpd", "Mx,Vx", "66 0f 2b /r avx evex.w1 nomask"},
    {"movntdq", "Mx,Vx", "66 0f e7 /r avx evex.w0 nomask"},
    {"movntdqa", "Vx,Mx", "66 0f 38 2a /r avx evex.w0 nomask"},
    {"movntq", "Mq,P", "0f e7 /r"},
    {"maskmovdqu", "Vdq,Udq", "66 0f f7 /r avx"},
    {"maskmovq", "P,N", "0f f7 /r"},
    {"movmskps", "Gr,Ux", "0f 50 /r avx w0"},
    {"movmskpd", "Gr,Ux", "66 0f 50 /r avx w0"},
    {"pmovmskb", "Gr,Ux", "66 0f d7 /r avx mmx w0"},
    {"ldmxcsr", "Md", "0f ae /2 avx"},
    {"stmxcsr", "Md", "0f ae /3 avx"},
    {"emms", "", "0f 77"},

    // Floating-point arithmetic.
    FLOATING("add", "58", "Vx,Hx,Wx", " er"),
    FLOATING("mul", "59", "Vx,Hx,Wx", " er"),
    FLOATING("sub", "5c", "Vx,Hx,Wx", " er"),
    FLOATING("min", "5d", "Vx,Hx,Wx", " sae"),
    FLOATING("div", "5e", "Vx,Hx,Wx", " er"),
    FLOATING("max", "5f", "Vx,Hx,Wx", " sae"),
    PACKED("and", "54", "Vx,Hx,Wx", ""),
    PACKED("andn", "55", "Vx,Hx,Wx", ""),
    PACKED("or", "56", "Vx,Hx,Wx", ""),
    PACKED("xor", "57", "Vx,Hx,Wx", ""),
    FLOATING("sqrt", "51", "Vx,Wx", " er"),
    {"rsqrtps", "Vx,Wx", "0f 52 /r avx"},
    {"rsqrtss", "Vdq,Hdq,Wd", "f3 0f 52 /r avx lig"},
    {"rcpps", "Vx,Wx", "0f 53 /r avx"},
    {"rcpss", "Vdq,Hdq,Wd", "f3 0f 53 /r avx lig"},
    {"addsubps", "Vx,Hx,Wx", "f2 0f d0 /r avx"},
    {"addsubpd", "Vx,Hx,Wx", "66 0f d0 /r avx"},
    {"haddps", "Vx,Hx,Wx", "f2 0f 7c /r avx"},
    {"haddpd", "Vx,Hx,Wx", "66 0f 7c /r avx"},
    {"hsubps", "Vx,Hx,Wx", "f2 0f 7d /r avx"},
    {"hsubpd", "Vx,Hx,Wx", "66 0f 7d /r avx"},
    {"roundps", "Vx,Wx,Ib", "66 0f 3a 08 /r avx"},
    {"roundpd", "Vx,Wx,Ib", "66 0f 3a 09 /r avx"},
    {"roundss", "Vdq,Hdq,Wd,Ib", "66 0f 3a 0a /r avx lig"},
    {"roundsd", "Vdq,Hdq,Wq,Ib", "66 0f 3a 0b /r avx lig"},
    {"dpps", "Vx,Hx,Wx,Ib", "66 0f 3a 40 /r avx"},
    {"dppd", "Vdq,Hdq,Wdq,Ib", "66 0f 3a 41 /r avx"},

    // Floating-point comparison.
    {"comiss", "Vdq,Wd", "0f 2f /r avx lig evex.w0 nomask sae"},
    {"comisd", "Vdq,Wq", "66 0f 2f /r avx lig evex.w1 nomask sae"},
    {"ucomiss", "Vdq,Wd", "0f 2e /r avx lig evex.w0 nomask sae"},
    {"ucomisd", "Vdq,Wq", "66 0f 2e /r avx lig evex.w1 nomask sae"},
    COMPARE("cmp", ",Ib", ""),
    COMPARE("cmpeq", "", "00 "),
    COMPARE("cmplt", "", "01 "),
    COMPARE("cmple", "", "02 "),
    COMPARE("cmpunord", "", "03 "),
    COMPARE("cmpneq", "", "04 "),
    COMPARE("cmpnlt", "", "05 "),
    COMPARE("cmpnle", "", "06 "),
    COMPARE("cmpord", "", "07 "),

    // Conversion.
    {"cvtsi2ss", "Vdq,Hdq,Ey", "f3 0f 2a /r avx lig evex nomask er"},
    {"cvtsi2sd", "Vdq,Hdq,Ey", "f2 0f 2a /r avx lig evex nomask er.w1"},
    {"cvtss2si", "Gy,Wd", "f3 0f 2d /r avx lig evex nomask er"},
    {"cvtsd2si", "Gy,Wq", "f2 0f 2d /r avx lig evex nomask er"},
    {"cvttss2si", "Gy,Wd", "f3 0f 2c /r avx lig evex nomask sae"},
    {"cvttsd2si", "Gy,Wq", "f2 0f 2c /r avx lig evex nomask sae"},
    {"cvtss2sd", "Vdq,Hdq,Wd", "f3 0f 5a /r avx lig evex.w0 sae"},
    {"cvtsd2ss", "Vdq,Hdq,Wq", "f2 0f 5a /r avx lig evex.w1 er"},
    {"cvtps2pd", "Vx,Wh", "0f 5a /r avx bcst4 sae"},
    {"cvtpd2ps", "Vh,Wx", "66 0f 5a /r avx bcst8 er =xy"},
    {"cvtdq2ps", "Vx,Wx", "0f 5b /r avx bcst4 er"},
    {"cvtps2dq", "Vx,Wx", "66 0f 5b /r avx bcst4 er"},
    {"cvttps2dq", "Vx,Wx", "f3 0f 5b /r avx bcst4 sae"},
    {"cvtdq2pd", "Vx,Wh", "f3 0f e6 /r avx bcst4"},
    {"cvtpd2dq", "Vh,Wx", "f2 0f e6 /r avx bcst8 er =xy"},
    {"cvttpd2dq", "Vh,Wx", "66 0f e6 /r avx bcst8 sae =xy"},
    {"cvtpi2ps", "Vdq,Qq", "0f 2a /r"},
    {"cvtpi2pd", "Vdq,Qq", "66 0f 2a /r"},
    {"cvtps2pi", "P,Wq", "0f 2d /r"},
    {"cvtpd2pi", "P,Wdq", "66 0f 2d /r"},
    {"cvttps2pi", "P,Wq", "0f 2c /r"},
    {"cvttpd2pi", "P,Wdq", "66 0f 2c /r"},
    EXTEND("bw", "h", "0", "evex"),
    EXTEND("bd", "f", "1", "evex"),
    EXTEND("bq", "e", "2", "evex"),
    EXTEND("wd", "h", "3", "evex"),
    EXTEND("wq", "f", "4", "evex"),
    EXTEND("dq", "h", "5", "evex.w0"),
    WITH_MMX("packsswb", "63", "evex"),
    WITH_MMX("packuswb", "67", "evex"),
    WITH_MMX("packssdw", "6b", "bcst4"),
    INTEGER("packusdw", "38 2b", "bcst4"),

    // Rearranging.
    PACKED("unpckl", "14", "Vx,Hx,Wx", ""),
    PACKED("unpckh", "15", "Vx,Hx,Wx", ""),
    UNPACK_LOW("punpcklbw", "60", "evex"),
    UNPACK_LOW("punpcklwd", "61", "evex"),
    UNPACK_LOW("punpckldq", "62", "bcst4"),
    WITH_MMX("punpckhbw", "68", "evex"),
    WITH_MMX("punpckhwd", "69", "evex"),
    WITH_MMX("punpckhdq", "6a", "bcst4"),
    INTEGER("punpcklqdq", "6c", "bcst8"),
    INTEGER("punpckhqdq", "6d", "bcst8"),
    WITH_MMX("pshufb", "38 00", "evex"),
    {"shufps", "Vx,Hx,Wx,Ib", "0f c6 /r avx bcst4"},
    {"shufpd", "Vx,Hx,Wx,Ib", "66 0f c6 /r avx bcst8"},
    {"pshufd", "Vx,Wx,Ib", "66 0f 70 /r avx bcst4"},
    {"pshufhw", "Vx,Wx,Ib", "f3 0f 70 /r avx evex"},
    {"pshuflw", "Vx,Wx,Ib", "f2 0f 70 /r avx evex"},
    {"pshufw", "P,Qq,Ib", "0f 70 /r"},
    {"palignr", "Vx,Hx,Wx,Ib", "66 0f 3a 0f /r avx mmx evex"},
    {"blendps", "Vx,Hx,Wx,Ib", "66 0f 3a 0c /r avx"},
    {"blendpd", "Vx,Hx,Wx,Ib", "66 0f 3a 0d /r avx"},
    {"pblendw", "Vx,Hx,Wx,Ib", "66 0f 3a 0e /r avx"},
    {"pblendvb", "Vdq,Wdq,XMM0", "66 0f 38 10 /r"},
    {"pblendvb", "Vdq,Wdq", "66 0f 38 10 /r"},
    {"blendvps", "Vdq,Wdq,XMM0", "66 0f 38 14 /r"},
    {"blendvps", "Vdq,Wdq", "66 0f 38 14 /r"},
    {"blendvpd", "Vdq,Wdq,XMM0", "66 0f 38 15 /r"},
    {"blendvpd", "Vdq,Wdq", "66 0f 38 15 /r"},
    {"pextrb", "Rr,Vdq,Ib", "66 0f 3a 14 /r avx evex nomask"},
    {"pextrb", "Mb,Vdq,Ib", "66 0f 3a 14 /r avx evex nomask"},
    {"pextrw", "Gr,Udq,Ib", "66 0f c5 /r avx mmx evex nomask"},
    {"pextrw", "Rr,Vdq,Ib", "66 0f 3a 15 /r avx evex nomask"},
    {"pextrw", "Mw,Vdq,Ib", "66 0f 3a 15 /r avx evex nomask"},
    {"pextrd", "Ed,Vdq,Ib", "66 0f 3a 16 /r avx w0 evex nomask =-"},
    {"pextrq", "Eq,Vdq,Ib", "66 0f 3a 16 /r w avx evex nomask =-"},
    {"extractps", "Rr,Vdq,Ib", "66 0f 3a 17 /r avx evex nomask"},
    {"extractps", "Md,Vdq,Ib", "66 0f 3a 17 /r avx evex nomask"},
    {"pinsrb", "Vdq,Hdq,Rr,Ib", "66 0f 3a 20 /r avx evex nomask"},
    {"pinsrb", "Vdq,Hdq,Mb,Ib", "66 0f 3a 20 /r avx evex nomask"},
    {"pinsrw", "Vdq,Hdq,Rr,Ib", "66 0f c4 /r avx mmx evex nomask"},
    {"pinsrw", "Vdq,Hdq,Mw,Ib", "66 0f c4 /r avx mmx evex nomask"},
    {"pinsrd", "Vdq,Hdq,Ed,Ib", "66 0f 3a 22 /r avx w0 evex nomask =-"},
    {"pinsrq", "Vdq,Hdq,Eq,Ib", "66 0f 3a 22 /r w avx evex nomask =-"},
    {"insertps", "Vdq,Hdq,Wd,Ib", "66 0f 3a 21 /r avx evex.w0 nomask"},

    // Integer arithmetic.
    WITH_MMX("paddb", "fc", "evex"),      WITH_MMX("psubb", "f8", "evex"),
    WITH_MMX("paddw", "fd", "evex"),      WITH_MMX("psubw", "f9", "evex"),
    WITH_MMX("paddd", "fe", "bcst4"),     WITH_MMX("psubd", "fa", "bcst4"),
    WITH_MMX("paddq", "d4", "bcst8"),     WITH_MMX("psubq", "fb", "bcst8"),
    WITH_MMX("paddsb", "ec", "evex"),     WITH_MMX("psubsb", "e8", "evex"),
    WITH_MMX("paddsw", "ed", "evex"),     WITH_MMX("psubsw", "e9", "evex"),
    WITH_MMX("paddusb", "dc", "evex"),    WITH_MMX("psubusb", "d8", "evex"),
    WITH_MMX("paddusw", "dd", "evex"),    WITH_MMX("psubusw", "d9", "evex"),
    WITH_MMX("phaddw", "38 01", ""),      WITH_MMX("phsubw", "38 05", ""),
    WITH_MMX("phaddd", "38 02", ""),      WITH_MMX("phsubd", "38 06", ""),
    WITH_MMX("phaddsw", "38 03", ""),     WITH_MMX("phsubsw", "38 07", ""),
    WITH_MMX("pminub", "da", "evex"),     WITH_MMX("pmaxub", "de", "evex"),
    WITH_MMX("pminsw", "ea", "evex"),     WITH_MMX("pmaxsw", "ee", "evex"),
    INTEGER("pminsb", "38 38", "evex"),   INTEGER("pmaxsb", "38 3c", "evex"),
    INTEGER("pminsd", "38 39", "bcst4"),  INTEGER("pmaxsd", "38 3d", "bcst4"),
    INTEGER("pminuw", "38 3a", "evex"),   INTEGER("pmaxuw", "38 3e", "evex"),
    INTEGER("pminud", "38 3b", "bcst4"),  INTEGER("pmaxud", "38 3f", "bcst4"),
    WITH_MMX("pmullw", "d5", "evex"),
    WITH_MMX("pmulhw", "e5", "evex"),
    WITH_MMX("pmulhuw", "e4", "evex"),
    WITH_MMX("pmuludq", "f4", "bcst8"),
    WITH_MMX("pmulhrsw", "38 0b", "evex"),
    INTEGER("pmuldq", "38 28", "bcst8"),
    INTEGER("pmulld", "38 40", "bcst4"),
    WITH_MMX("pmaddwd", "f5", "evex"),
    WITH_MMX("pmaddubsw", "38 04", "evex"),
    WITH_MMX("pavgb", "e0", "evex"),
    WITH_MMX("pavgw", "e3", "evex"),
    WITH_MMX("psadbw", "f6", "evex nomask"),
    WITH_MMX("psignb", "38 08", ""),
    WITH_MMX("psignw", "38 09", ""),
    WITH_MMX("psignd", "38 0a", ""),
    {"pabsb", "Vx,Wx", "66 0f 38 1c /r avx mmx evex"},
    {"pabsw", "Vx,Wx", "66 0f 38 1d /r avx mmx evex"},
    {"pabsd", "Vx,Wx", "66 0f 38 1e /r avx mmx bcst4"},
    {"mpsadbw", "Vx,Hx,Wx,Ib", "66 0f 3a 42 /r avx"},
    {"phminposuw", "Vdq,Wdq", "66 0f 38 41 /r avx"},

    // Logic, shifts and integer comparison.
    WITH_MMX("pand", "db", ""),
    WITH_MMX("pandn", "df", ""),
    WITH_MMX("por", "eb", ""),
    WITH_MMX("pxor", "ef", ""),
    SHIFT("psrlw", "d1", "71 /2", "evex"),
    SHIFT("psrld", "d2", "72 /2", "evex.w0"),
    SHIFT("psrlq", "d3", "73 /2", "evex.w1"),
    SHIFT("psraw", "e1", "71 /4", "evex"),
    SHIFT("psrad", "e2", "72 /4", "evex.w0"),
    SHIFT("psllw", "f1", "71 /6", "evex"),
    SHIFT("pslld", "f2", "72 /6", "evex.w0"),
    SHIFT("psllq", "f3", "73 /6", "evex.w1"),
    {"psrldq", "Hx,Ux,Ib", "66 0f 73 /3 avx"},
    {"pslldq", "Hx,Ux,Ib", "66 0f 73 /7 avx"},
    WITH_MMX("pcmpeqb", "74", ""),        WITH_MMX("pcmpgtb", "64", ""),
    WITH_MMX("pcmpeqw", "75", ""),        WITH_MMX("pcmpgtw", "65", ""),
    WITH_MMX("pcmpeqd", "76", ""),        WITH_MMX("pcmpgtd", "66", ""),
    INTEGER("pcmpeqq", "38 29", ""),      INTEGER("pcmpgtq", "38 37", ""),
    {"ptest", "Vx,Wx", "66 0f 38 17 /r avx"},
    {"pcmpestrmq", "Vdq,Wdq,Ib", "66 0f 3a 60 /r w avx only64"},
    {"pcmpestriq", "Vdq,Wdq,Ib", "66 0f 3a 61 /r w avx only64"},
    {"pcmpestrm", "Vdq,Wdq,Ib", "66 0f 3a 60 /r avx =l"},
    {"pcmpestri", "Vdq,Wdq,Ib", "66 0f 3a 61 /r avx =l"},
    {"pcmpistrm", "Vdq,Wdq,Ib", "66 0f 3a 62 /r avx"},
    {"pcmpistri", "Vdq,Wdq,Ib", "66 0f 3a 63 /r avx"},

    // Cryptography.
    INTEGER("aesenc", "38 dc", "evex nomask"),
    INTEGER("aesenclast", "38 dd", "evex nomask"),
    INTEGER("aesdec", "38 de", "evex nomask"),
    INTEGER("aesdeclast", "38 df", "evex nomask"),
    {"aesimc", "Vdq,Wdq", "66 0f 38 db /r avx"},
    {"aeskeygenassist", "Vdq,Wdq,Ib", "66 0f 3a df /r avx"},
    {"pclmulqdq", "Vx,Hx,Wx,Ib", "66 0f 3a 44 /r avx evex nomask"},
    CARRYLESS("lqlq", "00"),
    CARRYLESS("hqlq", "01"),
    CARRYLESS("lqhq", "10"),
    CARRYLESS("hqhq", "11"),
    CARRYLESS("lqhq", "02"), // only read, as GNU's objdump does
    CARRYLESS("hqhq", "03"),
    {"gf2p8mulb", "Vx,Hx,Wx", "66 0f 38 cf /r avx w0 evex"},
    {"gf2p8affineqb", "Vdq,Wdq,Ib", "66 0f 3a ce /r"},
    {"gf2p8affineinvqb", "Vdq,Wdq,Ib", "66 0f 3a cf /r"},
    {"sha1nexte", "Vdq,Wdq", "0f 38 c8 /r"},
    {"sha1msg1", "Vdq,Wdq", "0f 38 c9 /r"},
    {"sha1msg2", "Vdq,Wdq", "0f 38 ca /r"},
    {"sha1rnds4", "Vdq,Wdq,Ib", "0f 3a cc /r"},
    {"sha256rnds2", "Vdq,Wdq,XMM0", "0f 38 cb /r"},
    {"sha256rnds2", "Vdq,Wdq", "0f 38 cb /r"},
    {"sha256msg1", "Vdq,Wdq", "0f 38 cc /r"},
    {"sha256msg2", "Vdq,Wdq", "0f 38 cd /r"},
    {"", "", ""},
};
