// What VEX and XOP encode for general registers: BMI, AMD's TBM and LWP, and CMPccXADD. table.h
// explains the notation.
#include "lib/x86/table.h"

// clang-format off

#define COMPARE_AND_ADD(condition, digit) \
    {"cmp" condition "xadd", "My,Gy,By", "66 0f 38 e" digit " /r vex only64 =-"}

const Row BIT_ROWS[] = {
    {"andn", "Gy,By,Ey", "0f 38 f2 /r vex"},
    {"bextr", "Gy,Ey,By", "0f 38 f7 /r vex"},
    {"blsr", "By,Ey", "0f 38 f3 /1 vex"},
    {"blsmsk", "By,Ey", "0f 38 f3 /2 vex"},
    {"blsi", "By,Ey", "0f 38 f3 /3 vex"},
    {"bzhi", "Gy,Ey,By", "0f 38 f5 /r vex"},
    {"mulx", "Gy,By,Ey", "f2 0f 38 f6 /r vex"},
    {"pdep", "Gy,By,Ey", "f2 0f 38 f5 /r vex"},
    {"pext", "Gy,By,Ey", "f3 0f 38 f5 /r vex"},
    {"rorx", "Gy,Ey,Ib", "f2 0f 3a f0 /r vex"},
    {"sarx", "Gy,Ey,By", "f3 0f 38 f7 /r vex"},
    {"shlx", "Gy,Ey,By", "66 0f 38 f7 /r vex"},
    {"shrx", "Gy,Ey,By", "f2 0f 38 f7 /r vex"},

    {"bextr", "Gy,Ey,Id", "map10 10 /r vex"},
    {"blcfill", "By,Ey", "map9 01 /1 vex"},
    {"blsfill", "By,Ey", "map9 01 /2 vex"},
    {"blcs", "By,Ey", "map9 01 /3 vex"},
    {"tzmsk", "By,Ey", "map9 01 /4 vex"},
    {"blcic", "By,Ey", "map9 01 /5 vex"},
    {"blsic", "By,Ey", "map9 01 /6 vex"},
    {"t1mskc", "By,Ey", "map9 01 /7 vex"},
    {"blcmsk", "By,Ey", "map9 02 /1 vex"},
    {"blci", "By,Ey", "map9 02 /6 vex"},

    {"llwpcb", "Ry", "map9 12 /0 vex =-"},
    {"slwpcb", "Ry", "map9 12 /1 vex =-"},
    {"lwpins", "By,Ed,Id", "map10 12 /0 vex =-"},
    {"lwpval", "By,Ed,Id", "map10 12 /1 vex =-"},

    COMPARE_AND_ADD("o", "0"),
    COMPARE_AND_ADD("no", "1"),
    COMPARE_AND_ADD("b", "2"),   COMPARE_AND_ADD("c", "2"),  COMPARE_AND_ADD("nae", "2"),
    COMPARE_AND_ADD("nb", "3"),  COMPARE_AND_ADD("nc", "3"), COMPARE_AND_ADD("ae", "3"),
    COMPARE_AND_ADD("z", "4"),   COMPARE_AND_ADD("e", "4"),
    COMPARE_AND_ADD("nz", "5"),  COMPARE_AND_ADD("ne", "5"),
    COMPARE_AND_ADD("be", "6"),  COMPARE_AND_ADD("na", "6"),
    COMPARE_AND_ADD("nbe", "7"), COMPARE_AND_ADD("a", "7"),
    COMPARE_AND_ADD("s", "8"),
    COMPARE_AND_ADD("ns", "9"),
    COMPARE_AND_ADD("p", "a"),   COMPARE_AND_ADD("pe", "a"),
    COMPARE_AND_ADD("np", "b"),  COMPARE_AND_ADD("po", "b"),
    COMPARE_AND_ADD("l", "c"),   COMPARE_AND_ADD("nge", "c"),
    COMPARE_AND_ADD("nl", "d"),  COMPARE_AND_ADD("ge", "d"),
    COMPARE_AND_ADD("le", "e"),  COMPARE_AND_ADD("ng", "e"),
    COMPARE_AND_ADD("nle", "f"), COMPARE_AND_ADD("g", "f"),
    {"", "", ""},
};
