// AMD's vector instructions, FMA4 and XOP. In many, W says which of two operands may be in memory.
// table.h explains the notation.
#include "lib/x86/table.h"

// clang-format off

#define FUSED_FORMS(name, size, memory, opcode, lig)                                          \
    {name, "V" size ",H" size ",L" size ",W" memory, "66 0f 3a " opcode " /r vex w" lig},     \
    {name, "V" size ",H" size ",W" memory ",L" size, "66 0f 3a " opcode " /r vex w0" lig}
#define FUSED_PACKED(name, ps, pd) \
    FUSED_FORMS(name "ps", "x", "x", ps, ""), FUSED_FORMS(name "pd", "x", "x", pd, "")
#define FUSED(name, ps, pd, ss, sd)                   \
    FUSED_PACKED(name, ps, pd),                       \
    FUSED_FORMS(name "ss", "dq", "d", ss, " lig"),    \
    FUSED_FORMS(name "sd", "dq", "q", sd, " lig")

#define SELECT(name, size, last, encoding)                                       \
    {name, "V" size ",H" size ",W" size ",L" size last, encoding " /r vex w0"},  \
    {name, "V" size ",H" size ",L" size ",W" size last, encoding " /r vex w"}

#define SHIFT(name, opcode)                                \
    {name, "Vdq,Wdq,Hdq", "map9 " opcode " /r vex w0"},    \
    {name, "Vdq,Hdq,Wdq", "map9 " opcode " /r vex w"}

#define ROTATE(name, digit) \
    SHIFT(name, "9" digit), {name, "Vdq,Wdq,Ib", "map8 c" digit " /r vex w0"}

#define ACCUMULATE(name, opcode) {name, "Vdq,Hdq,Wdq,Ldq", "map8 " opcode " /r vex w0"}
#define HORIZONTAL(name, opcode) {name, "Vdq,Wdq", "map9 " opcode " /r vex w0"}

#define COMPARE_SIZES(name, operand, digit, predicate)                                \
    {name "b", "Vdq,Hdq,Wdq" operand, "map8 " digit "c /r " predicate " vex w0"},     \
    {name "w", "Vdq,Hdq,Wdq" operand, "map8 " digit "d /r " predicate " vex w0"},     \
    {name "d", "Vdq,Hdq,Wdq" operand, "map8 " digit "e /r " predicate " vex w0"},     \
    {name "q", "Vdq,Hdq,Wdq" operand, "map8 " digit "f /r " predicate " vex w0"}
#define COMPARE(name, operand, predicate)                       \
    COMPARE_SIZES("vpcom" name, operand, "c", predicate),       \
    COMPARE_SIZES("vpcom" name "u", operand, "e", predicate)

const Row XOP_ROWS[] = {
    FUSED_PACKED("vfmaddsub", "5c", "5d"),
    FUSED_PACKED("vfmsubadd", "5e", "5f"),
    FUSED("vfmadd", "68", "69", "6a", "6b"),
    FUSED("vfmsub", "6c", "6d", "6e", "6f"),
    FUSED("vfnmadd", "78", "79", "7a", "7b"),
    FUSED("vfnmsub", "7c", "7d", "7e", "7f"),
    {"vfrczps", "Vx,Wx", "map9 80 /r vex w0"},
    {"vfrczpd", "Vx,Wx", "map9 81 /r vex w0"},
    {"vfrczss", "Vdq,Wd", "map9 82 /r vex w0"},
    {"vfrczsd", "Vdq,Wq", "map9 83 /r vex w0"},

    SELECT("vpcmov", "x", "", "map8 a2"),
    SELECT("vpperm", "dq", "", "map8 a3"),
    SELECT("vpermil2ps", "x", ",In", "66 0f 3a 48"),
    SELECT("vpermil2pd", "x", ",In", "66 0f 3a 49"),

    ROTATE("vprotb", "0"), SHIFT("vpshlb", "94"), SHIFT("vpshab", "98"),
    ROTATE("vprotw", "1"), SHIFT("vpshlw", "95"), SHIFT("vpshaw", "99"),
    ROTATE("vprotd", "2"), SHIFT("vpshld", "96"), SHIFT("vpshad", "9a"),
    ROTATE("vprotq", "3"), SHIFT("vpshlq", "97"), SHIFT("vpshaq", "9b"),

    ACCUMULATE("vpmacssww", "85"),  ACCUMULATE("vpmacsww", "95"),
    ACCUMULATE("vpmacsswd", "86"),  ACCUMULATE("vpmacswd", "96"),
    ACCUMULATE("vpmacssdql", "87"), ACCUMULATE("vpmacsdql", "97"),
    ACCUMULATE("vpmacssdd", "8e"),  ACCUMULATE("vpmacsdd", "9e"),
    ACCUMULATE("vpmacssdqh", "8f"), ACCUMULATE("vpmacsdqh", "9f"),
    ACCUMULATE("vpmadcsswd", "a6"), ACCUMULATE("vpmadcswd", "b6"),

    HORIZONTAL("vphaddbw", "c1"), HORIZONTAL("vphaddubw", "d1"), HORIZONTAL("vphsubbw", "e1"),
    HORIZONTAL("vphaddbd", "c2"), HORIZONTAL("vphaddubd", "d2"),
    HORIZONTAL("vphaddbq", "c3"), HORIZONTAL("vphaddubq", "d3"),
    HORIZONTAL("vphaddwd", "c6"), HORIZONTAL("vphadduwd", "d6"), HORIZONTAL("vphsubwd", "e2"),
    HORIZONTAL("vphaddwq", "c7"), HORIZONTAL("vphadduwq", "d7"),
    HORIZONTAL("vphadddq", "cb"), HORIZONTAL("vphaddudq", "db"), HORIZONTAL("vphsubdq", "e3"),

    COMPARE("", ",Ib", ""),
    COMPARE("lt", "", "00"),    COMPARE("le", "", "01"),
    COMPARE("gt", "", "02"),    COMPARE("ge", "", "03"),
    COMPARE("eq", "", "04"),    COMPARE("neq", "", "05"),
    COMPARE("false", "", "06"), COMPARE("true", "", "07"),
    {"", "", ""},
};
