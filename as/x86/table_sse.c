// MMX, and SSE up to 4.2, with the AVX form that nearly each has. table.h explains the notation.
#include "as/x86/table.h"

// clang-format off

// ps and pd work on a whole vector of floats or doubles, and ss and sd on its first element.
#define PACKED(name, opcode)                                \
    {name "ps", "Vx,Hx,Wx", "0f " opcode " /r avx"},        \
    {name "pd", "Vx,Hx,Wx", "66 0f " opcode " /r avx"}
#define SCALAR(name, opcode)                                \
    {name "ss", "Vdq,Hdq,Wd", "f3 0f " opcode " /r avx"},   \
    {name "sd", "Vdq,Hdq,Wq", "f2 0f " opcode " /r avx"}
#define FLOATING(name, opcode) PACKED(name, opcode), SCALAR(name, opcode)

#define COMPARE(name, operand, predicate)                                  \
    {name "ps", "Vx,Hx,Wx" operand,   "0f c2 /r " predicate "avx"},        \
    {name "pd", "Vx,Hx,Wx" operand,   "66 0f c2 /r " predicate "avx"},     \
    {name "ss", "Vdq,Hdq,Wd" operand, "f3 0f c2 /r " predicate "avx"},     \
    {name "sd", "Vdq,Hdq,Wq" operand, "f2 0f c2 /r " predicate "avx"}

#define MOVE(name, prefix, load, store)                    \
    {name, "Vx,Wx", prefix "0f " load " /r avx swap"},     \
    {name, "Wx,Vx", prefix "0f " store " /r avx"}

#define MOVE_HALF(name, prefix, load, store)               \
    {name, "Vdq,Hdq,Mq", prefix "0f " load " /r avx"},     \
    {name, "Mq,Vdq",     prefix "0f " store " /r avx"}

#define MOVE_SCALAR(name, prefix, size)                    \
    {name, "Vdq,M" size,  prefix " 0f 10 /r avx"},         \
    {name, "M" size ",Vdq", prefix " 0f 11 /r avx"},       \
    {name, "Vdq,Hdq,Udq", prefix " 0f 10 /r avx swap"},    \
    {name, "Udq,Hdq,Vdq", prefix " 0f 11 /r avx"}

#define INTEGER(name, opcode)  {name, "Vx,Hx,Wx", "66 0f " opcode " /r avx"}
#define WITH_MMX(name, opcode) {name, "Vx,Hx,Wx", "66 0f " opcode " /r avx mmx"}

// The MMX form reads only the half that it uses.
#define UNPACK_LOW(name, opcode) INTEGER(name, opcode), {name, "P,Qd", "0f " opcode " /r"}

#define SHIFT(name, by_register, by_constant)                         \
    {name, "Vx,Hx,Wdq", "66 0f " by_register " /r avx mmx"},          \
    {name, "Hx,Ux,Ib",  "66 0f " by_constant " avx mmx"}

#define EXTEND(sizes, part, digit)                                    \
    {"pmovsx" sizes, "Vx,W" part, "66 0f 38 2" digit " /r avx"},      \
    {"pmovzx" sizes, "Vx,W" part, "66 0f 38 3" digit " /r avx"}

#define CARRYLESS(halves, selector) \
    {"pclmul" halves "dq", "Vx,Hx,Wx", "66 0f 3a 44 /r " selector " avx"}

const Row SSE_ROWS[] = {
    // Moving.
    MOVE("movaps", "", "28", "29"),
    MOVE("movapd", "66 ", "28", "29"),
    MOVE("movups", "", "10", "11"),
    MOVE("movupd", "66 ", "10", "11"),
    MOVE("movdqa", "66 ", "6f", "7f"),
    MOVE("movdqu", "f3 ", "6f", "7f"),
    MOVE_SCALAR("movss", "f3", "d"),
    MOVE_SCALAR("movsd", "f2", "q"),
    MOVE_HALF("movlps", "", "12", "13"),
    MOVE_HALF("movlpd", "66 ", "12", "13"),
    MOVE_HALF("movhps", "", "16", "17"),
    MOVE_HALF("movhpd", "66 ", "16", "17"),
    {"movhlps", "Vdq,Hdq,Udq", "0f 12 /r avx"},
    {"movlhps", "Vdq,Hdq,Udq", "0f 16 /r avx"},
    {"movd", "Vdq,Ed", "66 0f 6e /r avx mmx =-"},
    {"movd", "Ed,Vdq", "66 0f 7e /r avx mmx =-"},
    {"movd", "Vdq,Rq", "66 0f 6e /r w avx mmx =-"},
    {"movd", "Rq,Vdq", "66 0f 7e /r w avx mmx =-"},
    {"movq", "Vdq,Wq", "f3 0f 7e /r avx swap"},
    {"movq", "Wq,Vdq", "66 0f d6 /r avx"},
    {"movq", "Vdq,Rq", "66 0f 6e /r w avx mmx =-"},
    {"movq", "Rq,Vdq", "66 0f 7e /r w avx mmx =-"},
    {"movq", "P,Qq", "0f 6f /r"},
    {"movq", "Qq,P", "0f 7f /r"},
    {"movq2dq", "Vdq,N", "f3 0f d6 /r"},
    {"movdq2q", "P,Udq", "f2 0f d6 /r"},
    {"movddup", "Vdq,Wq", "f2 0f 12 /r avx"},
    {"movsldup", "Vx,Wx", "f3 0f 12 /r avx"},
    {"movshdup", "Vx,Wx", "f3 0f 16 /r avx"},
    {"lddqu", "Vx,Mx", "f2 0f f0 /r avx"},
    {"movntps", "Mx,Vx", "0f 2b /r avx"},
    {"movntpd", "Mx,Vx", "66 0f 2b /r avx"},
    {"movntdq", "Mx,Vx", "66 0f e7 /r avx"},
    {"movntdqa", "Vx,Mx", "66 0f 38 2a /r avx"},
    {"movntq", "Mq,P", "0f e7 /r"},
    {"maskmovdqu", "Vdq,Udq", "66 0f f7 /r avx"},
    {"maskmovq", "P,N", "0f f7 /r"},
    {"movmskps", "Gr,Ux", "0f 50 /r avx"},
    {"movmskpd", "Gr,Ux", "66 0f 50 /r avx"},
    {"pmovmskb", "Gr,Ux", "66 0f d7 /r avx mmx"},
    {"ldmxcsr", "Md", "0f ae /2 avx"},
    {"stmxcsr", "Md", "0f ae /3 avx"},
    {"emms", "", "0f 77"},

    // Floating-point arithmetic.
    FLOATING("add", "58"),
    FLOATING("mul", "59"),
    FLOATING("sub", "5c"),
    FLOATING("min", "5d"),
    FLOATING("div", "5e"),
    FLOATING("max", "5f"),
    PACKED("and", "54"),
    PACKED("andn", "55"),
    PACKED("or", "56"),
    PACKED("xor", "57"),
    SCALAR("sqrt", "51"),
    {"sqrtps", "Vx,Wx", "0f 51 /r avx"},
    {"sqrtpd", "Vx,Wx", "66 0f 51 /r avx"},
    {"rsqrtps", "Vx,Wx", "0f 52 /r avx"},
    {"rsqrtss", "Vdq,Hdq,Wd", "f3 0f 52 /r avx"},
    {"rcpps", "Vx,Wx", "0f 53 /r avx"},
    {"rcpss", "Vdq,Hdq,Wd", "f3 0f 53 /r avx"},
    {"addsubps", "Vx,Hx,Wx", "f2 0f d0 /r avx"},
    {"addsubpd", "Vx,Hx,Wx", "66 0f d0 /r avx"},
    {"haddps", "Vx,Hx,Wx", "f2 0f 7c /r avx"},
    {"haddpd", "Vx,Hx,Wx", "66 0f 7c /r avx"},
    {"hsubps", "Vx,Hx,Wx", "f2 0f 7d /r avx"},
    {"hsubpd", "Vx,Hx,Wx", "66 0f 7d /r avx"},
    {"roundps", "Vx,Wx,Ib", "66 0f 3a 08 /r avx"},
    {"roundpd", "Vx,Wx,Ib", "66 0f 3a 09 /r avx"},
    {"roundss", "Vdq,Hdq,Wd,Ib", "66 0f 3a 0a /r avx"},
    {"roundsd", "Vdq,Hdq,Wq,Ib", "66 0f 3a 0b /r avx"},
    {"dpps", "Vx,Hx,Wx,Ib", "66 0f 3a 40 /r avx"},
    {"dppd", "Vdq,Hdq,Wdq,Ib", "66 0f 3a 41 /r avx"},

    // Floating-point comparison.
    {"comiss", "Vdq,Wd", "0f 2f /r avx"},
    {"comisd", "Vdq,Wq", "66 0f 2f /r avx"},
    {"ucomiss", "Vdq,Wd", "0f 2e /r avx"},
    {"ucomisd", "Vdq,Wq", "66 0f 2e /r avx"},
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
    {"cvtsi2ss", "Vdq,Hdq,Ey", "f3 0f 2a /r avx"},
    {"cvtsi2sd", "Vdq,Hdq,Ey", "f2 0f 2a /r avx"},
    {"cvtss2si", "Gy,Wd", "f3 0f 2d /r avx"},
    {"cvtsd2si", "Gy,Wq", "f2 0f 2d /r avx"},
    {"cvttss2si", "Gy,Wd", "f3 0f 2c /r avx"},
    {"cvttsd2si", "Gy,Wq", "f2 0f 2c /r avx"},
    {"cvtss2sd", "Vdq,Hdq,Wd", "f3 0f 5a /r avx"},
    {"cvtsd2ss", "Vdq,Hdq,Wq", "f2 0f 5a /r avx"},
    {"cvtps2pd", "Vx,Wh", "0f 5a /r avx"},
    {"cvtpd2ps", "Vdq,Wx", "66 0f 5a /r avx =xy"},
    {"cvtdq2ps", "Vx,Wx", "0f 5b /r avx"},
    {"cvtps2dq", "Vx,Wx", "66 0f 5b /r avx"},
    {"cvttps2dq", "Vx,Wx", "f3 0f 5b /r avx"},
    {"cvtdq2pd", "Vx,Wh", "f3 0f e6 /r avx"},
    {"cvtpd2dq", "Vdq,Wx", "f2 0f e6 /r avx =xy"},
    {"cvttpd2dq", "Vdq,Wx", "66 0f e6 /r avx =xy"},
    {"cvtpi2ps", "Vdq,Qq", "0f 2a /r"},
    {"cvtpi2pd", "Vdq,Qq", "66 0f 2a /r"},
    {"cvtps2pi", "P,Wq", "0f 2d /r"},
    {"cvtpd2pi", "P,Wdq", "66 0f 2d /r"},
    {"cvttps2pi", "P,Wq", "0f 2c /r"},
    {"cvttpd2pi", "P,Wdq", "66 0f 2c /r"},
    EXTEND("bw", "h", "0"),
    EXTEND("bd", "f", "1"),
    EXTEND("bq", "e", "2"),
    EXTEND("wd", "h", "3"),
    EXTEND("wq", "f", "4"),
    EXTEND("dq", "h", "5"),
    WITH_MMX("packsswb", "63"),
    WITH_MMX("packuswb", "67"),
    WITH_MMX("packssdw", "6b"),
    INTEGER("packusdw", "38 2b"),

    // Rearranging.
    PACKED("unpckl", "14"),
    PACKED("unpckh", "15"),
    UNPACK_LOW("punpcklbw", "60"),
    UNPACK_LOW("punpcklwd", "61"),
    UNPACK_LOW("punpckldq", "62"),
    WITH_MMX("punpckhbw", "68"),
    WITH_MMX("punpckhwd", "69"),
    WITH_MMX("punpckhdq", "6a"),
    INTEGER("punpcklqdq", "6c"),
    INTEGER("punpckhqdq", "6d"),
    WITH_MMX("pshufb", "38 00"),
    {"shufps", "Vx,Hx,Wx,Ib", "0f c6 /r avx"},
    {"shufpd", "Vx,Hx,Wx,Ib", "66 0f c6 /r avx"},
    {"pshufd", "Vx,Wx,Ib", "66 0f 70 /r avx"},
    {"pshufhw", "Vx,Wx,Ib", "f3 0f 70 /r avx"},
    {"pshuflw", "Vx,Wx,Ib", "f2 0f 70 /r avx"},
    {"pshufw", "P,Qq,Ib", "0f 70 /r"},
    {"palignr", "Vx,Hx,Wx,Ib", "66 0f 3a 0f /r avx mmx"},
    {"blendps", "Vx,Hx,Wx,Ib", "66 0f 3a 0c /r avx"},
    {"blendpd", "Vx,Hx,Wx,Ib", "66 0f 3a 0d /r avx"},
    {"pblendw", "Vx,Hx,Wx,Ib", "66 0f 3a 0e /r avx"},
    {"pblendvb", "Vdq,Wdq,XMM0", "66 0f 38 10 /r"},
    {"pblendvb", "Vdq,Wdq", "66 0f 38 10 /r"},
    {"blendvps", "Vdq,Wdq,XMM0", "66 0f 38 14 /r"},
    {"blendvps", "Vdq,Wdq", "66 0f 38 14 /r"},
    {"blendvpd", "Vdq,Wdq,XMM0", "66 0f 38 15 /r"},
    {"blendvpd", "Vdq,Wdq", "66 0f 38 15 /r"},
    {"pextrb", "Rr,Vdq,Ib", "66 0f 3a 14 /r avx"},
    {"pextrb", "Mb,Vdq,Ib", "66 0f 3a 14 /r avx"},
    {"pextrw", "Gr,Udq,Ib", "66 0f c5 /r avx mmx"},
    {"pextrw", "Mw,Vdq,Ib", "66 0f 3a 15 /r avx"},
    {"pextrd", "Ed,Vdq,Ib", "66 0f 3a 16 /r avx =-"},
    {"pextrq", "Eq,Vdq,Ib", "66 0f 3a 16 /r w avx =-"},
    {"extractps", "Rr,Vdq,Ib", "66 0f 3a 17 /r avx"},
    {"extractps", "Md,Vdq,Ib", "66 0f 3a 17 /r avx"},
    {"pinsrb", "Vdq,Hdq,Rr,Ib", "66 0f 3a 20 /r avx"},
    {"pinsrb", "Vdq,Hdq,Mb,Ib", "66 0f 3a 20 /r avx"},
    {"pinsrw", "Vdq,Hdq,Rr,Ib", "66 0f c4 /r avx mmx"},
    {"pinsrw", "Vdq,Hdq,Mw,Ib", "66 0f c4 /r avx mmx"},
    {"pinsrd", "Vdq,Hdq,Ed,Ib", "66 0f 3a 22 /r avx =-"},
    {"pinsrq", "Vdq,Hdq,Eq,Ib", "66 0f 3a 22 /r w avx =-"},
    {"insertps", "Vdq,Hdq,Wd,Ib", "66 0f 3a 21 /r avx"},

    // Integer arithmetic.
    WITH_MMX("paddb", "fc"),      WITH_MMX("psubb", "f8"),
    WITH_MMX("paddw", "fd"),      WITH_MMX("psubw", "f9"),
    WITH_MMX("paddd", "fe"),      WITH_MMX("psubd", "fa"),
    WITH_MMX("paddq", "d4"),      WITH_MMX("psubq", "fb"),
    WITH_MMX("paddsb", "ec"),     WITH_MMX("psubsb", "e8"),
    WITH_MMX("paddsw", "ed"),     WITH_MMX("psubsw", "e9"),
    WITH_MMX("paddusb", "dc"),    WITH_MMX("psubusb", "d8"),
    WITH_MMX("paddusw", "dd"),    WITH_MMX("psubusw", "d9"),
    WITH_MMX("phaddw", "38 01"),  WITH_MMX("phsubw", "38 05"),
    WITH_MMX("phaddd", "38 02"),  WITH_MMX("phsubd", "38 06"),
    WITH_MMX("phaddsw", "38 03"), WITH_MMX("phsubsw", "38 07"),
    WITH_MMX("pminub", "da"),     WITH_MMX("pmaxub", "de"),
    WITH_MMX("pminsw", "ea"),     WITH_MMX("pmaxsw", "ee"),
    INTEGER("pminsb", "38 38"),   INTEGER("pmaxsb", "38 3c"),
    INTEGER("pminsd", "38 39"),   INTEGER("pmaxsd", "38 3d"),
    INTEGER("pminuw", "38 3a"),   INTEGER("pmaxuw", "38 3e"),
    INTEGER("pminud", "38 3b"),   INTEGER("pmaxud", "38 3f"),
    WITH_MMX("pmullw", "d5"),
    WITH_MMX("pmulhw", "e5"),
    WITH_MMX("pmulhuw", "e4"),
    WITH_MMX("pmuludq", "f4"),
    WITH_MMX("pmulhrsw", "38 0b"),
    INTEGER("pmuldq", "38 28"),
    INTEGER("pmulld", "38 40"),
    WITH_MMX("pmaddwd", "f5"),
    WITH_MMX("pmaddubsw", "38 04"),
    WITH_MMX("pavgb", "e0"),
    WITH_MMX("pavgw", "e3"),
    WITH_MMX("psadbw", "f6"),
    WITH_MMX("psignb", "38 08"),
    WITH_MMX("psignw", "38 09"),
    WITH_MMX("psignd", "38 0a"),
    {"pabsb", "Vx,Wx", "66 0f 38 1c /r avx mmx"},
    {"pabsw", "Vx,Wx", "66 0f 38 1d /r avx mmx"},
    {"pabsd", "Vx,Wx", "66 0f 38 1e /r avx mmx"},
    {"mpsadbw", "Vx,Hx,Wx,Ib", "66 0f 3a 42 /r avx"},
    {"phminposuw", "Vdq,Wdq", "66 0f 38 41 /r avx"},

    // Logic, shifts and integer comparison.
    WITH_MMX("pand", "db"),
    WITH_MMX("pandn", "df"),
    WITH_MMX("por", "eb"),
    WITH_MMX("pxor", "ef"),
    SHIFT("psrlw", "d1", "71 /2"),
    SHIFT("psrld", "d2", "72 /2"),
    SHIFT("psrlq", "d3", "73 /2"),
    SHIFT("psraw", "e1", "71 /4"),
    SHIFT("psrad", "e2", "72 /4"),
    SHIFT("psllw", "f1", "71 /6"),
    SHIFT("pslld", "f2", "72 /6"),
    SHIFT("psllq", "f3", "73 /6"),
    {"psrldq", "Hx,Ux,Ib", "66 0f 73 /3 avx"},
    {"pslldq", "Hx,Ux,Ib", "66 0f 73 /7 avx"},
    WITH_MMX("pcmpeqb", "74"),   WITH_MMX("pcmpgtb", "64"),
    WITH_MMX("pcmpeqw", "75"),   WITH_MMX("pcmpgtw", "65"),
    WITH_MMX("pcmpeqd", "76"),   WITH_MMX("pcmpgtd", "66"),
    INTEGER("pcmpeqq", "38 29"), INTEGER("pcmpgtq", "38 37"),
    {"ptest", "Vx,Wx", "66 0f 38 17 /r avx"},
    {"pcmpestrm", "Vdq,Wdq,Ib", "66 0f 3a 60 /r avx"},
    {"pcmpestri", "Vdq,Wdq,Ib", "66 0f 3a 61 /r avx"},
    {"pcmpistrm", "Vdq,Wdq,Ib", "66 0f 3a 62 /r avx"},
    {"pcmpistri", "Vdq,Wdq,Ib", "66 0f 3a 63 /r avx"},

    // Cryptography.
    INTEGER("aesenc", "38 dc"),
    INTEGER("aesenclast", "38 dd"),
    INTEGER("aesdec", "38 de"),
    INTEGER("aesdeclast", "38 df"),
    {"aesimc", "Vdq,Wdq", "66 0f 38 db /r avx"},
    {"aeskeygenassist", "Vdq,Wdq,Ib", "66 0f 3a df /r avx"},
    {"pclmulqdq", "Vx,Hx,Wx,Ib", "66 0f 3a 44 /r avx"},
    CARRYLESS("lqlq", "00"),
    CARRYLESS("hqlq", "01"),
    CARRYLESS("lqhq", "10"),
    CARRYLESS("hqhq", "11"),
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
