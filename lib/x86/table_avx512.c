// What is new in AVX-512, apart from half precision. The EVEX forms of older instructions are in
// the rows of those. table.h explains the notation.
#include "lib/x86/table.h"

// clang-format off

#define TWO "Vx,Wx"
#define THREE "Vx,Hx,Wx"
#define TO_MASK "kG,Hx,Wx"

// Most instructions come in pairs, of which W chooses the one with the larger elements.
#define PAIR(narrow, wide, operands, encoding) \
    {narrow, operands, encoding " evex.w0"}, {wide, operands, encoding " evex.w1"}
#define BROADCASTING(narrow, wide, operands, encoding) \
    {narrow, operands, encoding " bcst4"}, {wide, operands, encoding " bcst8"}
#define BW(name, operands, encoding) PAIR(name "b", name "w", operands, encoding)
#define DQ(name, operands, encoding) BROADCASTING(name "d", name "q", operands, encoding)
#define PACKED(name, operands, encoding) BROADCASTING(name "ps", name "pd", operands, encoding)
#define SCALAR(name, last, encoding)                              \
    {name "ss", "Vdq,Hdq,Wd" last, encoding " lig evex.w0"},      \
    {name "sd", "Vdq,Hdq,Wq" last, encoding " lig evex.w1"}

// Operations on mask registers come in four sizes, chosen by the prefix and W.
#define MASK_OPERATION(name, operands, encoding)                                                \
    {name "w", operands, encoding " vex w0"}, {name "b", operands, "66 " encoding " vex w0"},   \
    {name "q", operands, encoding " vex w"},  {name "d", operands, "66 " encoding " vex w"}
#define MASK_MOVE(size, prefix, w, general, general_prefix, general_w)                  \
    {"kmov" size, "kG,kE" size, prefix "0f 90 /r vex " w},                              \
    {"kmov" size, "M" size ",kG", prefix "0f 91 /r vex " w},                            \
    {"kmov" size, "kG,R" general, general_prefix "0f 92 /r vex =- " general_w},         \
    {"kmov" size, "G" general ",kR", general_prefix "0f 93 /r vex =- " general_w}
#define MASK_SHIFT(narrow, wide, opcode)                          \
    {narrow, "kG,kR,Ib", "66 0f 3a " opcode " /r vex w0"},        \
    {wide, "kG,kR,Ib", "66 0f 3a " opcode " /r vex w"}

#define MOVE(narrow, wide, prefix)                        \
    PAIR(narrow, wide, "Vx,Wx", prefix " 0f 6f /r"),      \
    PAIR(narrow, wide, "Wx,Vx", prefix " 0f 7f /r")

// With unsigned saturation, with signed, and with none.
#define NARROW(sizes, part, digit)                                             \
    {"vpmovus" sizes, "W" part ",Vx", "f3 0f 38 1" digit " /r evex.w0"},       \
    {"vpmovs" sizes,  "W" part ",Vx", "f3 0f 38 2" digit " /r evex.w0"},       \
    {"vpmov" sizes,   "W" part ",Vx", "f3 0f 38 3" digit " /r evex.w0"}

#define COMPARE(name, operand, predicate)                                      \
    DQ("vpcmp" name "u", TO_MASK operand, "66 0f 3a 1e /r " predicate),        \
    DQ("vpcmp" name, TO_MASK operand, "66 0f 3a 1f /r " predicate),            \
    BW("vpcmp" name "u", TO_MASK operand, "66 0f 3a 3e /r " predicate),        \
    BW("vpcmp" name, TO_MASK operand, "66 0f 3a 3f /r " predicate)

// Only the chosen elements are in memory, side by side.
#define SQUEEZE(start, ending, expand, compress, words)                        \
    {start "expand" ending, "Vx,Wx", "66 0f 38 " expand " /r " words},          \
    {start "compress" ending, "Wx,Vx", "66 0f 38 " compress " /r " words}

// These work on parts of 128 or 256 bits. The size of their elements matters only to a mask.
#define QUARTERS(name, operands, encoding) PAIR(name "32x4", name "64x2", operands, encoding " 256+")
#define HALVES(name, operands, encoding) PAIR(name "32x8", name "64x4", operands, encoding " 512")

#define PREFETCH(name, extension)                                       \
    {name "dps", "Kx", "66 0f 38 c6 " extension " 512 evex.w0"},        \
    {name "dpd", "Kh", "66 0f 38 c6 " extension " 512 evex.w1"},        \
    PAIR(name "qps", name "qpd", "Kx", "66 0f 38 c7 " extension " 512")

const Row AVX512_ROWS[] = {
    // Mask registers.
    MASK_OPERATION("kand", "kG,kB,kR", "0f 41 /r l"),
    MASK_OPERATION("kandn", "kG,kB,kR", "0f 42 /r l"),
    MASK_OPERATION("knot", "kG,kR", "0f 44 /r"),
    MASK_OPERATION("kor", "kG,kB,kR", "0f 45 /r l"),
    MASK_OPERATION("kxnor", "kG,kB,kR", "0f 46 /r l"),
    MASK_OPERATION("kxor", "kG,kB,kR", "0f 47 /r l"),
    MASK_OPERATION("kadd", "kG,kB,kR", "0f 4a /r l"),
    MASK_OPERATION("kortest", "kG,kR", "0f 98 /r"),
    MASK_OPERATION("ktest", "kG,kR", "0f 99 /r"),
    {"kunpckbw", "kG,kB,kR", "66 0f 4b /r l vex w0"},
    {"kunpckwd", "kG,kB,kR", "0f 4b /r l vex w0"},
    {"kunpckdq", "kG,kB,kR", "0f 4b /r l vex w"},
    MASK_MOVE("b", "66 ", "w0", "d", "66 ", "w0"),
    MASK_MOVE("w", "", "w0", "d", "", "w0"),
    MASK_MOVE("d", "66 ", "w", "d", "f2 ", "w0"),
    MASK_MOVE("q", "", "w", "q", "f2 ", "w"),
    MASK_SHIFT("kshiftrb", "kshiftrw", "30"),
    MASK_SHIFT("kshiftrd", "kshiftrq", "31"),
    MASK_SHIFT("kshiftlb", "kshiftlw", "32"),
    MASK_SHIFT("kshiftld", "kshiftlq", "33"),
    BW("vpmovm2", "Vx,kR", "f3 0f 38 28 /r nomask"),
    PAIR("vpmovm2d", "vpmovm2q", "Vx,kR", "f3 0f 38 38 /r nomask"),
    PAIR("vpmovb2m", "vpmovw2m", "kG,Ux", "f3 0f 38 29 /r nomask"),
    PAIR("vpmovd2m", "vpmovq2m", "kG,Ux", "f3 0f 38 39 /r nomask"),
    {"vpbroadcastmb2q", "Vx,kR", "f3 0f 38 2a /r evex.w1 nomask"},
    {"vpbroadcastmw2d", "Vx,kR", "f3 0f 38 3a /r evex.w0 nomask"},

    // Moving.
    MOVE("vmovdqa32", "vmovdqa64", "66"),
    MOVE("vmovdqu32", "vmovdqu64", "f3"),
    MOVE("vmovdqu8", "vmovdqu16", "f2"),
    {"vmovq", "Vdq,Wq", "f3 0f 7e /r evex.w1 nomask"},
    {"vmovq", "Wq,Vdq", "66 0f d6 /r evex.w1 nomask"},

    // Floating-point arithmetic.
    PACKED("vscalef", THREE, "66 0f 38 2c /r er"),      SCALAR("vscalef", "", "66 0f 38 2d /r er"),
    PACKED("vgetexp", TWO, "66 0f 38 42 /r sae"),       SCALAR("vgetexp", "", "66 0f 38 43 /r sae"),
    PACKED("vrcp14", TWO, "66 0f 38 4c /r"),            SCALAR("vrcp14", "", "66 0f 38 4d /r"),
    PACKED("vrsqrt14", TWO, "66 0f 38 4e /r"),          SCALAR("vrsqrt14", "", "66 0f 38 4f /r"),
    PACKED("vrcp28", TWO, "66 0f 38 ca /r 512 sae"),    SCALAR("vrcp28", "", "66 0f 38 cb /r sae"),
    PACKED("vrsqrt28", TWO, "66 0f 38 cc /r 512 sae"),  SCALAR("vrsqrt28", "", "66 0f 38 cd /r sae"),
    PACKED("vexp2", TWO, "66 0f 38 c8 /r 512 sae"),
    PACKED("vgetmant", TWO ",Ib", "66 0f 3a 26 /r sae"),
    SCALAR("vgetmant", ",Ib", "66 0f 3a 27 /r sae"),
    PACKED("vrange", THREE ",Ib", "66 0f 3a 50 /r sae"),
    SCALAR("vrange", ",Ib", "66 0f 3a 51 /r sae"),
    PACKED("vfixupimm", THREE ",Ib", "66 0f 3a 54 /r sae"),
    SCALAR("vfixupimm", ",Ib", "66 0f 3a 55 /r sae"),
    PACKED("vreduce", TWO ",Ib", "66 0f 3a 56 /r sae"),
    SCALAR("vreduce", ",Ib", "66 0f 3a 57 /r sae"),
    PACKED("vfpclass", "kG,Wx,Ib", "66 0f 3a 66 /r =xy"),
    {"vfpclassss", "kG,Wd,Ib", "66 0f 3a 67 /r lig evex.w0"},
    {"vfpclasssd", "kG,Wq,Ib", "66 0f 3a 67 /r lig evex.w1"},
    {"vrndscaleps", "Vx,Wx,Ib", "66 0f 3a 08 /r bcst4 sae"},
    {"vrndscalepd", "Vx,Wx,Ib", "66 0f 3a 09 /r bcst8 sae"},
    {"vrndscaless", "Vdq,Hdq,Wd,Ib", "66 0f 3a 0a /r lig evex.w0 sae"},
    {"vrndscalesd", "Vdq,Hdq,Wq,Ib", "66 0f 3a 0b /r lig evex.w1 sae"},
    {"vdpbf16ps", THREE, "f3 0f 38 52 /r bcst4"},

    // These read four registers in a row, of which H is the first.
    {"v4fmaddps", "Vx,Hx,Mdq", "f2 0f 38 9a /r 512 evex.w0"},
    {"v4fmaddss", "Vdq,Hdq,Mdq", "f2 0f 38 9b /r lig evex.w0"},
    {"v4fnmaddps", "Vx,Hx,Mdq", "f2 0f 38 aa /r 512 evex.w0"},
    {"v4fnmaddss", "Vdq,Hdq,Mdq", "f2 0f 38 ab /r lig evex.w0"},
    {"vp4dpwssd", "Vx,Hx,Mdq", "f2 0f 38 52 /r 512 evex.w0"},
    {"vp4dpwssds", "Vx,Hx,Mdq", "f2 0f 38 53 /r 512 evex.w0"},

    // Conversion.
    {"vcvtqq2ps", "Vh,Wx", "0f 5b /r bcst8 er =xy"},
    {"vcvtqq2pd", TWO, "f3 0f e6 /r bcst8 er"},
    {"vcvttps2udq", TWO, "0f 78 /r bcst4 sae"},
    {"vcvttpd2udq", "Vh,Wx", "0f 78 /r bcst8 sae =xy"},
    {"vcvttps2uqq", "Vx,Wh", "66 0f 78 /r bcst4 sae"},
    {"vcvttpd2uqq", TWO, "66 0f 78 /r bcst8 sae"},
    {"vcvttss2usi", "Gy,Wd", "f3 0f 78 /r lig evex nomask sae =-"},
    {"vcvttsd2usi", "Gy,Wq", "f2 0f 78 /r lig evex nomask sae =-"},
    {"vcvtps2udq", TWO, "0f 79 /r bcst4 er"},
    {"vcvtpd2udq", "Vh,Wx", "0f 79 /r bcst8 er =xy"},
    {"vcvtps2uqq", "Vx,Wh", "66 0f 79 /r bcst4 er"},
    {"vcvtpd2uqq", TWO, "66 0f 79 /r bcst8 er"},
    {"vcvtss2usi", "Gy,Wd", "f3 0f 79 /r lig evex nomask er =-"},
    {"vcvtsd2usi", "Gy,Wq", "f2 0f 79 /r lig evex nomask er =-"},
    {"vcvttps2qq", "Vx,Wh", "66 0f 7a /r bcst4 sae"},
    {"vcvttpd2qq", TWO, "66 0f 7a /r bcst8 sae"},
    {"vcvtudq2pd", "Vx,Wh", "f3 0f 7a /r bcst4"},
    {"vcvtuqq2pd", TWO, "f3 0f 7a /r bcst8 er"},
    {"vcvtudq2ps", TWO, "f2 0f 7a /r bcst4 er"},
    {"vcvtuqq2ps", "Vh,Wx", "f2 0f 7a /r bcst8 er =xy"},
    {"vcvtps2qq", "Vx,Wh", "66 0f 7b /r bcst4 er"},
    {"vcvtpd2qq", TWO, "66 0f 7b /r bcst8 er"},
    {"vcvtusi2ss", "Vdq,Hdq,Ey", "f3 0f 7b /r lig evex nomask er"},
    {"vcvtusi2sd", "Vdq,Hdq,Ey", "f2 0f 7b /r lig evex nomask er.w1"},
    {"vcvtne2ps2bf16", THREE, "f2 0f 38 72 /r bcst4"},
    NARROW("wb", "h", "0"),
    NARROW("db", "f", "1"),
    NARROW("qb", "e", "2"),
    NARROW("dw", "h", "3"),
    NARROW("qw", "f", "4"),
    NARROW("qd", "h", "5"),

    // Integer arithmetic and logic.
    DQ("vpand", THREE, "66 0f db /r"),
    DQ("vpandn", THREE, "66 0f df /r"),
    DQ("vpor", THREE, "66 0f eb /r"),
    DQ("vpxor", THREE, "66 0f ef /r"),
    DQ("vpternlog", THREE ",Ib", "66 0f 3a 25 /r"),
    {"vpabsq", TWO, "66 0f 38 1f /r bcst8"},
    {"vpminsq", THREE, "66 0f 38 39 /r bcst8"},
    {"vpminuq", THREE, "66 0f 38 3b /r bcst8"},
    {"vpmaxsq", THREE, "66 0f 38 3d /r bcst8"},
    {"vpmaxuq", THREE, "66 0f 38 3f /r bcst8"},
    {"vpmullq", THREE, "66 0f 38 40 /r bcst8"},
    {"vdbpsadbw", THREE ",Ib", "66 0f 3a 42 /r evex.w0"},
    DQ("vplzcnt", TWO, "66 0f 38 44 /r"),
    BW("vpopcnt", TWO, "66 0f 38 54 /r"),
    DQ("vpopcnt", TWO, "66 0f 38 55 /r"),
    DQ("vpconflict", TWO, "66 0f 38 c4 /r"),

    // Integer comparison.
    {"vpcmpgtb", TO_MASK, "66 0f 64 /r evex"},      {"vpcmpeqb", TO_MASK, "66 0f 74 /r evex"},
    {"vpcmpgtw", TO_MASK, "66 0f 65 /r evex"},      {"vpcmpeqw", TO_MASK, "66 0f 75 /r evex"},
    {"vpcmpgtd", TO_MASK, "66 0f 66 /r bcst4"},     {"vpcmpeqd", TO_MASK, "66 0f 76 /r bcst4"},
    {"vpcmpgtq", TO_MASK, "66 0f 38 37 /r bcst8"},  {"vpcmpeqq", TO_MASK, "66 0f 38 29 /r bcst8"},
    COMPARE("", ",Ib", ""),
    COMPARE("eq", "", "00"), COMPARE("neq", "", "04"),
    COMPARE("lt", "", "01"), COMPARE("nlt", "", "05"),
    COMPARE("le", "", "02"), COMPARE("nle", "", "06"),
    BW("vptestm", TO_MASK, "66 0f 38 26 /r"),       BW("vptestnm", TO_MASK, "f3 0f 38 26 /r"),
    DQ("vptestm", TO_MASK, "66 0f 38 27 /r"),       DQ("vptestnm", TO_MASK, "f3 0f 38 27 /r"),
    DQ("vp2intersect", TO_MASK, "f2 0f 38 68 /r nomask"),
    {"vpshufbitqmb", TO_MASK, "66 0f 38 8f /r evex.w0"},

    // Shifts and rotations. Unlike VEX, EVEX can shift memory by a constant.
    {"vpsrlw", "Hx,Wx,Ib", "66 0f 71 /2 evex"},
    {"vpsraw", "Hx,Wx,Ib", "66 0f 71 /4 evex"},
    {"vpsllw", "Hx,Wx,Ib", "66 0f 71 /6 evex"},
    DQ("vpror", "Hx,Wx,Ib", "66 0f 72 /0"),
    DQ("vprol", "Hx,Wx,Ib", "66 0f 72 /1"),
    {"vpsrld", "Hx,Wx,Ib", "66 0f 72 /2 bcst4"},
    DQ("vpsra", "Hx,Wx,Ib", "66 0f 72 /4"),
    {"vpslld", "Hx,Wx,Ib", "66 0f 72 /6 bcst4"},
    {"vpsrlq", "Hx,Wx,Ib", "66 0f 73 /2 bcst8"},
    {"vpsrldq", "Hx,Wx,Ib", "66 0f 73 /3 evex nomask"},
    {"vpsllq", "Hx,Wx,Ib", "66 0f 73 /6 bcst8"},
    {"vpslldq", "Hx,Wx,Ib", "66 0f 73 /7 evex nomask"},
    {"vpsraq", "Vx,Hx,Wdq", "66 0f e2 /r evex.w1"},
    {"vpsrlvw", THREE, "66 0f 38 10 /r evex.w1"},
    {"vpsravw", THREE, "66 0f 38 11 /r evex.w1"},
    {"vpsllvw", THREE, "66 0f 38 12 /r evex.w1"},
    {"vpsravq", THREE, "66 0f 38 46 /r bcst8"},
    DQ("vprorv", THREE, "66 0f 38 14 /r"),
    DQ("vprolv", THREE, "66 0f 38 15 /r"),
    {"vpshldvw", THREE, "66 0f 38 70 /r evex.w1"},       DQ("vpshldv", THREE, "66 0f 38 71 /r"),
    {"vpshrdvw", THREE, "66 0f 38 72 /r evex.w1"},       DQ("vpshrdv", THREE, "66 0f 38 73 /r"),
    {"vpshldw", THREE ",Ib", "66 0f 3a 70 /r evex.w1"},  DQ("vpshld", THREE ",Ib", "66 0f 3a 71 /r"),
    {"vpshrdw", THREE ",Ib", "66 0f 3a 72 /r evex.w1"},  DQ("vpshrd", THREE ",Ib", "66 0f 3a 73 /r"),
    {"vpmultishiftqb", THREE, "66 0f 38 83 /r bcst8"},

    // Rearranging.
    {"vpermpd", THREE, "66 0f 38 16 /r 256+ bcst8"},
    {"vpermq", THREE, "66 0f 38 36 /r 256+ bcst8"},
    BW("vperm", THREE, "66 0f 38 8d /r"),
    BW("vpermi2", THREE, "66 0f 38 75 /r"),      BW("vpermt2", THREE, "66 0f 38 7d /r"),
    DQ("vpermi2", THREE, "66 0f 38 76 /r"),      DQ("vpermt2", THREE, "66 0f 38 7e /r"),
    PACKED("vpermi2", THREE, "66 0f 38 77 /r"),  PACKED("vpermt2", THREE, "66 0f 38 7f /r"),
    DQ("vpblendm", THREE, "66 0f 38 64 /r"),
    PACKED("vblendm", THREE, "66 0f 38 65 /r"),
    BW("vpblendm", THREE, "66 0f 38 66 /r"),
    DQ("valign", THREE ",Ib", "66 0f 3a 03 /r"),
    BROADCASTING("vshuff32x4", "vshuff64x2", THREE ",Ib", "66 0f 3a 23 /r 256+"),
    BROADCASTING("vshufi32x4", "vshufi64x2", THREE ",Ib", "66 0f 3a 43 /r 256+"),
    SQUEEZE("vp", "b", "62", "63", "evex.w0 each1"),
    SQUEEZE("vp", "w", "62", "63", "evex.w1 each2"),
    SQUEEZE("vp", "d", "89", "8b", "evex.w0 each4"),
    SQUEEZE("vp", "q", "89", "8b", "evex.w1 each8"),
    SQUEEZE("v", "ps", "88", "8a", "evex.w0 each4"),
    SQUEEZE("v", "pd", "88", "8a", "evex.w1 each8"),

    // Broadcasts, insertions and extractions.
    {"vpbroadcastb", "Vx,Rd", "66 0f 38 7a /r evex.w0 =-"},
    {"vpbroadcastw", "Vx,Rd", "66 0f 38 7b /r evex.w0 =-"},
    {"vpbroadcastd", "Vx,Rd", "66 0f 38 7c /r evex.w0 =-"},
    {"vpbroadcastq", "Vx,Rq", "66 0f 38 7c /r evex.w1 =-"},
    {"vbroadcastf32x2", "Vx,Wq", "66 0f 38 19 /r 256+ evex.w0"},
    {"vbroadcasti32x2", "Vx,Wq", "66 0f 38 59 /r evex.w0"},
    QUARTERS("vbroadcastf", "Vx,Mdq", "66 0f 38 1a /r"),
    QUARTERS("vbroadcasti", "Vx,Mdq", "66 0f 38 5a /r"),
    QUARTERS("vinsertf", "Vx,Hx,Wdq,Ib", "66 0f 3a 18 /r"),
    QUARTERS("vinserti", "Vx,Hx,Wdq,Ib", "66 0f 3a 38 /r"),
    QUARTERS("vextractf", "Wdq,Vx,Ib", "66 0f 3a 19 /r"),
    QUARTERS("vextracti", "Wdq,Vx,Ib", "66 0f 3a 39 /r"),
    HALVES("vbroadcastf", "Vx,Mqq", "66 0f 38 1b /r"),
    HALVES("vbroadcasti", "Vx,Mqq", "66 0f 38 5b /r"),
    HALVES("vinsertf", "Vx,Hx,Wqq,Ib", "66 0f 3a 1a /r"),
    HALVES("vinserti", "Vx,Hx,Wqq,Ib", "66 0f 3a 3a /r"),
    HALVES("vextractf", "Wqq,Vx,Ib", "66 0f 3a 1b /r"),
    HALVES("vextracti", "Wqq,Vx,Ib", "66 0f 3a 3b /r"),

    // Scatters.
    {"vpscatterdd", "Kx,Vx", "66 0f 38 a0 /r evex.w0"},
    {"vpscatterdq", "Kh,Vx", "66 0f 38 a0 /r evex.w1"},
    {"vpscatterqd", "Kx,Vh", "66 0f 38 a1 /r evex.w0"},
    {"vpscatterqq", "Kx,Vx", "66 0f 38 a1 /r evex.w1"},
    {"vscatterdps", "Kx,Vx", "66 0f 38 a2 /r evex.w0"},
    {"vscatterdpd", "Kh,Vx", "66 0f 38 a2 /r evex.w1"},
    {"vscatterqps", "Kx,Vh", "66 0f 38 a3 /r evex.w0"},
    {"vscatterqpd", "Kx,Vx", "66 0f 38 a3 /r evex.w1"},
    PREFETCH("vgatherpf0", "/1"),
    PREFETCH("vgatherpf1", "/2"),
    PREFETCH("vscatterpf0", "/5"),
    PREFETCH("vscatterpf1", "/6"),
    {"", "", ""},
};
