// The x87 floating-point unit, which C uses for long double. lib/x86/table.h explains the notation.
#include "as/x86/form.h"

// clang-format off

#define WITH_MEMORY(name, extension)              \
    {"f" name,  "Md", "d8 /" extension " =s"},    \
    {"f" name,  "Mq", "dc /" extension " =l"},    \
    {"fi" name, "Mw", "de /" extension " =s"},    \
    {"fi" name, "Md", "da /" extension " =l"}

// The forms whose result goes to st(i). With no operands, they work on st(1) and pop.
#define INTO_OTHER(name, extension, bare, syntax)        \
    {"f" name,     "T,ST", "dc /" extension syntax},     \
    {"f" name "p", "T,ST", "de /" extension syntax},     \
    {"f" name "p", "T",    "de /" extension syntax},     \
    {"f" name "p", "",     "de " bare syntax},           \
    {"f" name,     "",     "de " bare syntax}

#define INTO_TOP(name, extension)         \
    WITH_MEMORY(name, extension),         \
    {"f" name, "ST,T", "d8 /" extension}, \
    {"f" name, "T",    "d8 /" extension}

// The first Unix assembler had the plain and reversed forms swapped when the result goes to st(i).
// Compilers came to rely on that, so AT&T syntax keeps it.
#define NOT_COMMUTATIVE(name, extension, bare, other_extension, other_bare) \
    INTO_TOP(name, extension),                                              \
    INTO_OTHER(name, extension, bare, " att"),                              \
    INTO_OTHER(name, other_extension, other_bare, " intel")

#define COMPARE_TO_FLAGS(name, opcode, extension, bare) \
    {name, "ST,T", opcode " /" extension},              \
    {name, "T",    opcode " /" extension},              \
    {name, "",     opcode " " bare}

// The plain name first waits for pending exceptions.
#define CONTROL(name, operands, encoding) \
    {"fn" name, operands, encoding},      \
    {"f" name,  operands, "9b " encoding}

// The unit's state has one layout for 16-bit code, s, and another for 32-bit code, l.
#define STATE(name, encoding)                    \
    {name, "M", encoding},                       \
    {name, "M", encoding " o16 att =s"},         \
    {name, "M", encoding " o32 att =l"}

const Row X87_ROWS[] = {
    {"fld", "T", "d9 /0"},
    {"fld", "Md", "d9 /0 =s"},
    {"fld", "Mq", "dd /0 =l"},
    {"fld", "Mt", "db /5 =t"},
    {"fst", "T", "dd /2"},
    {"fst", "Md", "d9 /2 =s"},
    {"fst", "Mq", "dd /2 =l"},
    {"fstp", "T", "dd /3"},
    {"fstp", "Md", "d9 /3 =s"},
    {"fstp", "Mq", "dd /3 =l"},
    {"fstp", "Mt", "db /7 =t"},
    {"fild", "Mw", "df /0 =s"},
    {"fild", "Md", "db /0 =l"},
    {"fild", "Mq", "df /5 =q"},
    {"fist", "Mw", "df /2 =s"},
    {"fist", "Md", "db /2 =l"},
    {"fistp", "Mw", "df /3 =s"},
    {"fistp", "Md", "db /3 =l"},
    {"fistp", "Mq", "df /7 =q"},
    {"fisttp", "Mw", "df /1 =s"},
    {"fisttp", "Md", "db /1 =l"},
    {"fisttp", "Mq", "dd /1 =q"},
    {"fbld", "Mt", "df /4"},
    {"fbstp", "Mt", "df /6"},
    {"fxch", "T", "d9 /1"},
    {"fxch", "", "d9 c9"},
    {"ffree", "T", "dd /0"},
    {"ffreep", "T", "df /0"},

    INTO_TOP("add", "0"),
    INTO_OTHER("add", "0", "c1", ""),
    INTO_TOP("mul", "1"),
    INTO_OTHER("mul", "1", "c9", ""),
    NOT_COMMUTATIVE("sub", "4", "e1", "5", "e9"),
    NOT_COMMUTATIVE("subr", "5", "e9", "4", "e1"),
    NOT_COMMUTATIVE("div", "6", "f1", "7", "f9"),
    NOT_COMMUTATIVE("divr", "7", "f9", "6", "f1"),

    WITH_MEMORY("com", "2"),
    WITH_MEMORY("comp", "3"),
    {"fcom", "T", "d8 /2"},
    {"fcom", "", "d8 d1"},
    {"fcomp", "T", "d8 /3"},
    {"fcomp", "", "d8 d9"},
    {"fcompp", "", "de d9"},
    {"fucom", "T", "dd /4"},
    {"fucom", "", "dd e1"},
    {"fucomp", "T", "dd /5"},
    {"fucomp", "", "dd e9"},
    {"fucompp", "", "da e9"},
    COMPARE_TO_FLAGS("fcomi", "db", "6", "f1"),
    COMPARE_TO_FLAGS("fcomip", "df", "6", "f1"),
    COMPARE_TO_FLAGS("fcompi", "df", "6", "f1"),
    COMPARE_TO_FLAGS("fucomi", "db", "5", "e9"),
    COMPARE_TO_FLAGS("fucomip", "df", "5", "e9"),
    COMPARE_TO_FLAGS("fucompi", "df", "5", "e9"),
    {"ftst", "", "d9 e4"},
    {"fxam", "", "d9 e5"},

    {"fcmovb", "ST,T", "da /0"},   {"fcmovnae", "ST,T", "da /0"},
    {"fcmove", "ST,T", "da /1"},
    {"fcmovbe", "ST,T", "da /2"},  {"fcmovna", "ST,T", "da /2"},
    {"fcmovu", "ST,T", "da /3"},
    {"fcmovnb", "ST,T", "db /0"},  {"fcmovae", "ST,T", "db /0"},
    {"fcmovne", "ST,T", "db /1"},
    {"fcmovnbe", "ST,T", "db /2"}, {"fcmova", "ST,T", "db /2"},
    {"fcmovnu", "ST,T", "db /3"},

    {"fld1", "", "d9 e8"},
    {"fldl2t", "", "d9 e9"},
    {"fldl2e", "", "d9 ea"},
    {"fldpi", "", "d9 eb"},
    {"fldlg2", "", "d9 ec"},
    {"fldln2", "", "d9 ed"},
    {"fldz", "", "d9 ee"},
    {"fchs", "", "d9 e0"},
    {"fabs", "", "d9 e1"},
    {"f2xm1", "", "d9 f0"},
    {"fyl2x", "", "d9 f1"},
    {"fptan", "", "d9 f2"},
    {"fpatan", "", "d9 f3"},
    {"fxtract", "", "d9 f4"},
    {"fprem1", "", "d9 f5"},
    {"fdecstp", "", "d9 f6"},
    {"fincstp", "", "d9 f7"},
    {"fprem", "", "d9 f8"},
    {"fyl2xp1", "", "d9 f9"},
    {"fsqrt", "", "d9 fa"},
    {"fsincos", "", "d9 fb"},
    {"frndint", "", "d9 fc"},
    {"fscale", "", "d9 fd"},
    {"fsin", "", "d9 fe"},
    {"fcos", "", "d9 ff"},

    CONTROL("init", "", "db e3"),
    CONTROL("clex", "", "db e2"),
    CONTROL("stcw", "Mw", "d9 /7 =w"),
    CONTROL("stsw", "Mw", "dd /7 =w"),
    CONTROL("stsw", "Aw", "df e0 =-"),
    CONTROL("stsw", "", "df e0"),
    STATE("fnstenv", "d9 /6"), STATE("fstenv", "9b d9 /6"),
    STATE("fnsave", "dd /6"), STATE("fsave", "9b dd /6"),
    {"fldcw", "Mw", "d9 /5 =w"},
    STATE("fldenv", "d9 /4"),
    STATE("frstor", "dd /4"),
    {"fnop", "", "d9 d0"},
    {"fwait", "", "9b"},
    {"wait", "", "9b"},
    {"", "", ""},
};
