// Rows for instructions with a VEX prefix. rows.h explains the notation.
#include "binutils/objdump/x86/rows.h"

// clang-format off
// Operations on mask registers come in four sizes, chosen by the prefix and W.
#define MASK_OPERATION(opcode, length, name, operands)                                             \
    {MAP_0F + opcode, "np reg " length, name "[w|q]", operands},                                   \
    {MAP_0F + opcode, "66 reg " length, name "[b|d]", operands}

#define MASK_MOVES(opcode, before, after)                                                          \
    {MAP_0F + opcode, "np L0 W0", "kmovw", before "w" after},                                      \
    {MAP_0F + opcode, "np L0 W1", "kmovq", before "q" after},                                      \
    {MAP_0F + opcode, "66 L0 W0", "kmovb", before "b" after},                                      \
    {MAP_0F + opcode, "66 L0 W1", "kmovd", before "d" after}

#define COMPARE_AND_ADD(opcode, condition)                                                         \
    {MAP_0F38 + opcode, "66 L0 64", "cmp" condition "xadd", "My,Gy,By"}

#define SWAPPED_SHIFTS(first, name)                                                                \
    {MAP_XOP9 + first + 0, "np W1 L0", name "b", "Vo,Ho,Wo"},                                      \
    {MAP_XOP9 + first + 1, "np W1 L0", name "w", "Vo,Ho,Wo"},                                      \
    {MAP_XOP9 + first + 2, "np W1 L0", name "d", "Vo,Ho,Wo"},                                      \
    {MAP_XOP9 + first + 3, "np W1 L0", name "q", "Vo,Ho,Wo"}

static const Row rows[] = {
    MASK_OPERATION(0x41, "L1", "kand", "K,A,T"),
    MASK_OPERATION(0x42, "L1", "kandn", "K,A,T"),
    MASK_OPERATION(0x44, "L0", "knot", "K,T"),
    MASK_OPERATION(0x45, "L1", "kor", "K,A,T"),
    MASK_OPERATION(0x46, "L1", "kxnor", "K,A,T"),
    MASK_OPERATION(0x47, "L1", "kxor", "K,A,T"),
    MASK_OPERATION(0x4a, "L1", "kadd", "K,A,T"),
    MASK_OPERATION(0x98, "L0", "kortest", "K,T"),
    MASK_OPERATION(0x99, "L0", "ktest", "K,T"),
    {MAP_0F + 0x4b, "np reg L1", "kunpck[wd|dq]", "K,A,T"},
    {MAP_0F + 0x4b, "66 reg L1 W0", "kunpckbw", "K,A,T"},
    MASK_MOVES(0x90, "K,T", ""),
    MASK_MOVES(0x91, "M", ",K"),
    {MAP_0F + 0x92, "np L0 W0", "kmovw", "K,Rd"},
    {MAP_0F + 0x92, "66 L0 W0", "kmovb", "K,Rd"},
    {MAP_0F + 0x92, "f2 L0", "kmov[d|q]", "K,Ry"},
    {MAP_0F + 0x93, "np reg L0 W0", "kmovw", "Gd,T"},
    {MAP_0F + 0x93, "66 reg L0 W0", "kmovb", "Gd,T"},
    {MAP_0F + 0x93, "f2 reg L0", "kmov[d|q]", "Gy,T"},
    {MAP_0F3A + 0x30, "66 reg L0", "kshiftr[b|w]", "K,T,Ib"},
    {MAP_0F3A + 0x31, "66 reg L0", "kshiftr[d|q]", "K,T,Ib"},
    {MAP_0F3A + 0x32, "66 reg L0", "kshiftl[b|w]", "K,T,Ib"},
    {MAP_0F3A + 0x33, "66 reg L0", "kshiftl[d|q]", "K,T,Ib"},

    {MAP_0F + 0x2f, "np", "vcomiss", "Vo,Wd"},
    {MAP_0F + 0x2f, "66", "vcomisd", "Vo,Wq"},
    {MAP_0F + 0x5a, "66", "vcvtpd2ps", "Vo,Wx"},
    {MAP_0F + 0xe6, "66", "vcvttpd2dq", "Vo,Wx"},
    {MAP_0F + 0xe6, "f2", "vcvtpd2dq", "Vo,Wx"},
    {MAP_0F + 0x50, "np", "vmovmskps", "Gy,Ux"},
    {MAP_0F + 0x50, "66", "vmovmskpd", "Gy,Ux"},
    {MAP_0F + 0xd7, "66", "vpmovmskb", "Gy,Ux"},
    {MAP_0F3A + 0x60, "66 L0 W1 64", "vpcmpestrmq", "Vo,Wo,Ib"},
    {MAP_0F3A + 0x61, "66 L0 W1 64", "vpcmpestriq", "Vo,Wo,Ib"},
    {MAP_0F + 0xc2, "np", "vcmp?ps", "Vx,Hx,Wx"},
    {MAP_0F + 0xc2, "66", "vcmp?pd", "Vx,Hx,Wx"},
    {MAP_0F + 0xc2, "f3", "vcmp?ss", "Vo,Ho,Wd"},
    {MAP_0F + 0xc2, "f2", "vcmp?sd", "Vo,Ho,Wq"},
    {MAP_0F + 0xf0, "f2", "vlddqu", "Vx,M"},
    {MAP_0F38 + 0x5a, "66 L1 W0", "vbroadcasti128", "Vx,Mo"},
    {MAP_0F38 + 0x90, "66 W0", "vpgatherdd", "Vx,Zx,Hx"},
    {MAP_0F38 + 0x90, "66 W1", "vpgatherdq", "Vx,Zh,Hx"},
    {MAP_0F38 + 0x91, "66 W0", "vpgatherqd", "Vh,Zx,Hh"},
    {MAP_0F38 + 0x91, "66 W1", "vpgatherqq", "Vx,Zx,Hx"},
    {MAP_0F38 + 0x92, "66 W0", "vgatherdps", "Vx,Zx,Hx"},
    {MAP_0F38 + 0x92, "66 W1", "vgatherdpd", "Vx,Zh,Hx"},
    {MAP_0F38 + 0x93, "66 W0", "vgatherqps", "Vh,Zx,Hh"},
    {MAP_0F38 + 0x93, "66 W1", "vgatherqpd", "Vx,Zx,Hx"},

    // Cryptography on wide vectors.
    {MAP_0F38 + 0xcf, "66 W0", "vgf2p8mulb", "Vx,Hx,Wx"},
    {MAP_0F38 + 0xdc, "66", "vaesenc", "Vx,Hx,Wx"},
    {MAP_0F38 + 0xdd, "66", "vaesenclast", "Vx,Hx,Wx"},
    {MAP_0F38 + 0xde, "66", "vaesdec", "Vx,Hx,Wx"},
    {MAP_0F38 + 0xdf, "66", "vaesdeclast", "Vx,Hx,Wx"},
    {MAP_0F3A + 0x44, "66", "vpclmul&dq", "Vx,Hx,Wx"},
    {MAP_0F3A + 0xce, "66 W1", "vgf2p8affineqb", "Vx,Hx,Wx,Ib"},
    {MAP_0F3A + 0xcf, "66 W1", "vgf2p8affineinvqb", "Vx,Hx,Wx,Ib"},

    // Dot products. Those that EVEX had first are marked.
    {MAP_0F38 + 0x50, "66 W0", "\\{vex\\} vpdpbusd", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x51, "66 W0", "\\{vex\\} vpdpbusds", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x52, "66 W0", "\\{vex\\} vpdpwssd", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x53, "66 W0", "\\{vex\\} vpdpwssds", "Vx,Hx,Wx"},
    {MAP_0F38 + 0xb4, "66 W1", "\\{vex\\} vpmadd52luq", "Vx,Hx,Wx"},
    {MAP_0F38 + 0xb5, "66 W1", "\\{vex\\} vpmadd52huq", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x50, "np W0", "vpdpbuud", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x50, "f3 W0", "vpdpbsud", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x50, "f2 W0", "vpdpbssd", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x51, "np W0", "vpdpbuuds", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x51, "f3 W0", "vpdpbsuds", "Vx,Hx,Wx"},
    {MAP_0F38 + 0x51, "f2 W0", "vpdpbssds", "Vx,Hx,Wx"},

    // Conversions of 16-bit floats.
    {MAP_0F38 + 0x72, "f3 W0", "\\{vex\\} vcvtneps2bf16", "Vo,Wx"},
    {MAP_0F38 + 0xb0, "np W0", "vcvtneoph2ps", "Vx,Mx"},
    {MAP_0F38 + 0xb0, "66 W0", "vcvtneeph2ps", "Vx,Mx"},
    {MAP_0F38 + 0xb0, "f3 W0", "vcvtneebf162ps", "Vx,Mx"},
    {MAP_0F38 + 0xb0, "f2 W0", "vcvtneobf162ps", "Vx,Mx"},
    {MAP_0F38 + 0xb1, "66 W0", "vbcstnesh2ps", "Vx,Mw"},
    {MAP_0F38 + 0xb1, "f3 W0", "vbcstnebf162ps", "Vx,Mw"},

    // Compare, and add if a condition holds.
    COMPARE_AND_ADD(0xe0, "o"), COMPARE_AND_ADD(0xe1, "no"),
    COMPARE_AND_ADD(0xe2, "b"), COMPARE_AND_ADD(0xe3, "nb"),
    COMPARE_AND_ADD(0xe4, "z"), COMPARE_AND_ADD(0xe5, "nz"),
    COMPARE_AND_ADD(0xe6, "be"), COMPARE_AND_ADD(0xe7, "nbe"),
    COMPARE_AND_ADD(0xe8, "s"), COMPARE_AND_ADD(0xe9, "ns"),
    COMPARE_AND_ADD(0xea, "p"), COMPARE_AND_ADD(0xeb, "np"),
    COMPARE_AND_ADD(0xec, "l"), COMPARE_AND_ADD(0xed, "nl"),
    COMPARE_AND_ADD(0xee, "le"), COMPARE_AND_ADD(0xef, "nle"),

    // AMD's, in which W swaps two operands. Capstone 4 misses that when both are registers.
    {MAP_XOP8 + 0xa2, "np W1", "vpcmov", "Vx,Hx,lx,Wx"},
    {MAP_XOP8 + 0xa3, "np W1 L0", "vpperm", "Vo,Ho,lo,Wo"},
    {MAP_0F3A + 0x48, "66 W0", "vpermil2ps", "Vx,Hx,Wx,lx,n"},
    {MAP_0F3A + 0x48, "66 W1", "vpermil2ps", "Vx,Hx,lx,Wx,n"},
    {MAP_0F3A + 0x49, "66 W0", "vpermil2pd", "Vx,Hx,Wx,lx,n"},
    {MAP_0F3A + 0x49, "66 W1", "vpermil2pd", "Vx,Hx,lx,Wx,n"},
    SWAPPED_SHIFTS(0x90, "vprot"),
    SWAPPED_SHIFTS(0x94, "vpshl"),
    SWAPPED_SHIFTS(0x98, "vpsha"),
    {MAP_XOP9 + 0x12, "np L0 /0", "llwpcb", "Ry"},
    {MAP_XOP9 + 0x12, "np L0 /1", "slwpcb", "Ry"},
    {MAP_XOP10 + 0x12, "np L0 /0", "lwpins", "By,Ed,Id"},
    {MAP_XOP10 + 0x12, "np L0 /1", "lwpval", "By,Ed,Id"},

    // Matrix tiles.
    {MAP_0F38 + 0x49, "64 L0 W0 np =c0", "tilerelease", ""},
    {MAP_0F38 + 0x49, "64 L0 W0 np", "ldtilecfg", "M"},
    {MAP_0F38 + 0x49, "64 L0 W0 66", "sttilecfg", "M"},
    {MAP_0F38 + 0x49, "64 L0 W0 f2 reg", "tilezero", "t"},
    {MAP_0F38 + 0x4b, "64 L0 W0 f2", "tileloadd", "t,M"},
    {MAP_0F38 + 0x4b, "64 L0 W0 66", "tileloaddt1", "t,M"},
    {MAP_0F38 + 0x4b, "64 L0 W0 f3", "tilestored", "M,t"},
    {MAP_0F38 + 0x5c, "64 L0 W0 f3", "tdpbf16ps", "t,u,v"},
    {MAP_0F38 + 0x5c, "64 L0 W0 f2", "tdpfp16ps", "t,u,v"},
    {MAP_0F38 + 0x5e, "64 L0 W0 np", "tdpbuud", "t,u,v"},
    {MAP_0F38 + 0x5e, "64 L0 W0 66", "tdpbusd", "t,u,v"},
    {MAP_0F38 + 0x5e, "64 L0 W0 f3", "tdpbsud", "t,u,v"},
    {MAP_0F38 + 0x5e, "64 L0 W0 f2", "tdpbssd", "t,u,v"},
};
// clang-format on

const Rows vex_rows = {rows, COUNT_OF(rows)};
