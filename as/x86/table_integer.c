// The general-purpose instructions. lib/x86/table.h explains the notation.
#include "as/x86/form.h"

// clang-format off

// Eight operations share one pattern of opcodes: their first digit, then one of two sets of second.
#define ARITHMETIC(name, high, b0, b1, b2, b3, b4, b5, extension, lock) \
    {name, "Ev,Gv", high b1 " /r" lock},          \
    {name, "Gv,Ev", high b3 " /r"},               \
    {name, "Ev,Is", "83 /" extension lock},       \
    {name, "Av,Iz", high b5},                     \
    {name, "Ev,Iz", "81 /" extension lock},       \
    {name, "Eb,Gb", high b0 " /r" lock},          \
    {name, "Gb,Eb", high b2 " /r"},               \
    {name, "Ab,Ib", high b4},                     \
    {name, "Eb,Ib", "80 /" extension lock}
#define ARITHMETIC_LOW(name, high, extension, lock) \
    ARITHMETIC(name, high, "0", "1", "2", "3", "4", "5", extension, lock)
#define ARITHMETIC_HIGH(name, high, extension, lock) \
    ARITHMETIC(name, high, "8", "9", "a", "b", "c", "d", extension, lock)

#define UNARY(name, extension) \
    {name, "Ev", "f7 /" extension}, \
    {name, "Eb", "f6 /" extension}

// The accumulator may be written out.
#define DIVIDE(name, extension)        \
    UNARY(name, extension),            \
    {name, "Av,Ev", "f7 /" extension}, \
    {name, "Ab,Eb", "f6 /" extension}

#define SHIFT(name, extension)         \
    {name, "Ev,1",  "d1 /" extension}, \
    {name, "Ev,Ib", "c1 /" extension}, \
    {name, "Ev,CL", "d3 /" extension}, \
    {name, "Ev",    "d1 /" extension}, \
    {name, "Eb,1",  "d0 /" extension}, \
    {name, "Eb,Ib", "c0 /" extension}, \
    {name, "Eb,CL", "d2 /" extension}, \
    {name, "Eb",    "d0 /" extension}

#define BIT_TEST(name, opcode, extension, lock)  \
    {name, "Ev,Gv", "0f " opcode " /r" lock},    \
    {name, "Ev,Ib", "0f ba /" extension lock}

#define CONDITION(name, code)                    \
    {"j" name,    "J",     "7" code " branch"},  \
    {"set" name,  "Eb",    "0f 9" code " /0"},   \
    {"cmov" name, "Gv,Ev", "0f 4" code " /r"}

// The suffix says how much of rcx is the count.
#define LOOP(name, opcode)                        \
    {name, "Jb", opcode " branch"},               \
    {name, "Jb", opcode " branch att a16 =w"},    \
    {name, "Jb", opcode " branch att a32 =l"},    \
    {name, "Jb", opcode " branch att only64 =q"}

#define STRING(name, byte, full, byte_operands, operands) \
    {name, "",            full " sized rep"},             \
    {name, "",            byte " =b rep"},                \
    {name, operands,      full " rep"},                   \
    {name, byte_operands, byte " rep"}

const Row INTEGER_ROWS[] = {
    // Moving data.
    {"mov", "Av,Ov", "a1 not64"}, // in 64-bit mode these are the longer way
    {"mov", "Ov,Av", "a3 not64"},
    {"mov", "Ab,Ob", "a0 not64"},
    {"mov", "Ob,Ab", "a2 not64"},
    {"mov", "Ev,Gv", "89 /r"},
    {"mov", "Gv,Ev", "8b /r"},
    {"mov", "Zz,Iz", "b8"},
    {"mov", "Ev,Iz", "c7 /0"},
    {"mov", "Zq,Iq", "b8 w"},
    {"mov", "Eb,Gb", "88 /r"},
    {"mov", "Gb,Eb", "8a /r"},
    {"mov", "Zb,Ib", "b0"},
    {"mov", "Eb,Ib", "c6 /0"},
    {"mov", "Av,Ov", "a1 only64"},
    {"mov", "Ov,Av", "a3 only64"},
    {"mov", "Ab,Ob", "a0 only64"},
    {"mov", "Ob,Ab", "a2 only64"},
    {"mov", "Rz,S", "8c /r"},
    {"mov", "Rq,S", "8c /r"},
    {"mov", "Mw,S", "8c /r =w"},
    {"mov", "S,Ew", "8e /r"},
    {"mov", "S,Rd", "8e /r"},
    {"mov", "S,Rq", "8e /r"},
    {"mov", "Ra,C", "0f 20 /r"},
    {"mov", "C,Ra", "0f 22 /r"},
    {"mov", "Ra,D", "0f 21 /r"},
    {"mov", "D,Ra", "0f 23 /r"},
    {"movabs", "Zq,Iq", "b8 w"},
    {"movabs", "Av,Ov", "a1 only64"},
    {"movabs", "Ov,Av", "a3 only64"},
    {"movabs", "Ab,Ob", "a0 only64"},
    {"movabs", "Ob,Ab", "a2 only64"},
    {"movzx", "Gv,Eb", "0f b6 /r =b"},
    {"movzx", "Gv,Ew", "0f b7 /r =w"},
    {"movsx", "Gv,Eb", "0f be /r =b"},
    {"movsx", "Gv,Ew", "0f bf /r =w"},
    {"movsx", "Gq,Ed", "63 /r w =l"},
    {"movsxd", "Gy,Ed", "63 /r =- only64"},
    {"movzb", "Gv,Eb", "0f b6 /r att"},
    {"movzw", "Gy,Ew", "0f b7 /r att o32"},
    {"movsbw", "Gw,Eb", "0f be /r o16 att =-"},
    {"movsbl", "Gd,Eb", "0f be /r att =- o32"},
    {"movsbq", "Gq,Eb", "0f be /r w att =-"},
    {"movswl", "Gd,Ew", "0f bf /r att =- o32"},
    {"movswq", "Gq,Ew", "0f bf /r w att =-"},
    {"movslq", "Gq,Ed", "63 /r w att =-"},
    {"movbe", "Gv,Mv", "0f 38 f0 /r"},
    {"movbe", "Mv,Gv", "0f 38 f1 /r"},
    {"movnti", "My,Gy", "0f c3 /r"},
    {"lea", "Gv,M", "8d /r"},
    {"bswap", "Zy", "0f c8 o32"},
    {"xchg", "Aq,Aq", "90"},
    {"xchg", "Ad,Ad", "87 c0 only64"}, // 90 would not clear the top half of rax
    {"xchg", "Zv,Av", "90"},
    {"xchg", "Av,Zv", "90"},
    {"xchg", "Ev,Gv", "87 /r lock"},
    {"xchg", "Gv,Mv", "87 /r lock"},
    {"xchg", "Eb,Gb", "86 /r lock"},
    {"xchg", "Gb,Mb", "86 /r lock"},
    {"xadd", "Ev,Gv", "0f c1 /r lock"},
    {"xadd", "Eb,Gb", "0f c0 /r lock"},
    {"cmpxchg", "Ev,Gv", "0f b1 /r lock"},
    {"cmpxchg", "Eb,Gb", "0f b0 /r lock"},
    {"cmpxchg8b", "Mq", "0f c7 /1 lock =q"},
    {"cmpxchg16b", "Mdq", "0f c7 /1 w lock"},
    {"xlat", "", "d7 =b"},
    {"xlat", "Xb", "d7"},

    // The stack.
    {"push", "Zv", "50 d64"},
    {"push", "Mv", "ff /6 d64"},
    {"push", "Is", "6a d64"},
    {"push", "Iz", "68 d64"},
    {"push", "FS", "0f a0 d64"},
    {"push", "GS", "0f a8 d64"},
    {"pop", "Zv", "58 d64"},
    {"pop", "Mv", "8f /0 d64"},
    {"pop", "FS", "0f a1 d64"},
    {"pop", "GS", "0f a9 d64"},
    {"push", "ES", "06 d64 not64"},
    {"push", "CS", "0e d64 not64"},
    {"push", "SS", "16 d64 not64"},
    {"push", "DS", "1e d64 not64"},
    {"pop", "ES", "07 d64 not64"},
    {"pop", "SS", "17 d64 not64"},
    {"pop", "DS", "1f d64 not64"},
    {"pusha", "", "60 d64 not64"},
    {"popa", "", "61 d64 not64"},
    {"pushf", "", "9c d64"},
    {"popf", "", "9d d64"},
    {"enter", "Iw,Ib", "c8 d64 ordered"},
    {"leave", "", "c9 d64"},

    // Arithmetic and logic.
    ARITHMETIC_LOW("add", "0", "0", " lock"),
    ARITHMETIC_HIGH("or", "0", "1", " lock"),
    ARITHMETIC_LOW("adc", "1", "2", " lock"),
    ARITHMETIC_HIGH("sbb", "1", "3", " lock"),
    ARITHMETIC_LOW("and", "2", "4", " lock"),
    ARITHMETIC_HIGH("sub", "2", "5", " lock"),
    ARITHMETIC_LOW("xor", "3", "6", " lock"),
    ARITHMETIC_HIGH("cmp", "3", "7", ""),
    {"test", "Ev,Gv", "85 /r"},
    {"test", "Gv,Mv", "85 /r"},
    {"test", "Av,Iz", "a9"},
    {"test", "Ev,Iz", "f7 /0"},
    {"test", "Eb,Gb", "84 /r"},
    {"test", "Gb,Mb", "84 /r"},
    {"test", "Ab,Ib", "a8"},
    {"test", "Eb,Ib", "f6 /0"},
    {"inc", "Zv", "40 not64"}, // 64-bit mode took these bytes for REX
    {"dec", "Zv", "48 not64"},
    {"inc", "Ev", "ff /0 lock"},
    {"inc", "Eb", "fe /0 lock"},
    {"dec", "Ev", "ff /1 lock"},
    {"dec", "Eb", "fe /1 lock"},
    UNARY("not", "2 lock"),
    UNARY("neg", "3 lock"),
    UNARY("mul", "4"),
    UNARY("imul", "5"),
    {"imul", "Gv,Ev", "0f af /r"},
    {"imul", "Gv,Ev,Is", "6b /r"},
    {"imul", "Gv,Ev,Iz", "69 /r"},
    {"imul", "Fv,Is", "6b /r"},
    {"imul", "Fv,Iz", "69 /r"},
    DIVIDE("div", "6"),
    DIVIDE("idiv", "7"),
    {"adcx", "Gy,Ey", "66 0f 38 f6 /r"},
    {"adox", "Gy,Ey", "f3 0f 38 f6 /r"},
    {"crc32", "Gd,Ed", "f2 0f 38 f1 /r =l o32"},
    {"crc32", "Gy,Eb", "f2 0f 38 f0 /r =b"},
    {"crc32", "Gd,Ew", "66 f2 0f 38 f1 /r =w"},
    {"crc32", "Gq,Eq", "f2 0f 38 f1 /r w =q"},

    // Decimal digits, and a check of an index.
    {"daa", "", "27 not64"},
    {"das", "", "2f not64"},
    {"aaa", "", "37 not64"},
    {"aas", "", "3f not64"},
    {"aam", "", "d4 0a not64"},
    {"aam", "Ib", "d4 not64"},
    {"aad", "", "d5 0a not64"},
    {"aad", "Ib", "d5 not64"},
    {"bound", "Gz,M", "62 /r ordered not64"},

    // Extending the accumulator, under Intel's names and AT&T's.
    {"cbw", "", "66 98"},  {"cbtw", "", "66 98"},
    {"cwde", "", "98 o32"},    {"cwtl", "", "98 o32"},
    {"cdqe", "", "98 w"},  {"cltq", "", "98 w"},
    {"cwd", "", "66 99"},  {"cwtd", "", "66 99"},
    {"cdq", "", "99 o32"},     {"cltd", "", "99 o32"},
    {"cqo", "", "99 w"},   {"cqto", "", "99 w"},

    // Bits.
    SHIFT("rol", "0"),
    SHIFT("ror", "1"),
    SHIFT("rcl", "2"),
    SHIFT("rcr", "3"),
    SHIFT("shl", "4"),
    SHIFT("sal", "4"),
    SHIFT("shr", "5"),
    SHIFT("sar", "7"),
    {"shld", "Ev,Gv,Ib", "0f a4 /r"},
    {"shld", "Ev,Gv,CL", "0f a5 /r"},
    {"shld", "Ev,Gv", "0f a5 /r"},
    {"shrd", "Ev,Gv,Ib", "0f ac /r"},
    {"shrd", "Ev,Gv,CL", "0f ad /r"},
    {"shrd", "Ev,Gv", "0f ad /r"},
    BIT_TEST("bt", "a3", "4", ""),
    BIT_TEST("bts", "ab", "5", " lock"),
    BIT_TEST("btr", "b3", "6", " lock"),
    BIT_TEST("btc", "bb", "7", " lock"),
    {"bsf", "Gv,Ev", "0f bc /r rep"},
    {"bsr", "Gv,Ev", "0f bd /r rep"},
    {"popcnt", "Gv,Ev", "f3 0f b8 /r"},
    {"tzcnt", "Gv,Ev", "f3 0f bc /r"},
    {"lzcnt", "Gv,Ev", "f3 0f bd /r"},

    // Control. A J with no size is short or long, as layout finds.
    {"jmp", "J", "eb branch"},
    {"jmp", "Eq", "ff /4 branch"},
    {"jmp", "Mp", "ff /5 branch intel only64"},
    {"jmp", "Ez", "ff /4 branch not64"},
    {"jmp", "Iz,Iw", "ea branch not64"},
    {"jmp", "Mz", "ff /5 branch intel not64"}, // only after FAR PTR
    {"jmp", "Mp", "ff /5 branch intel o32 not64"},
    {"call", "Jz", "e8 branch d64 not64"},
    {"call", "Ez", "ff /2 branch d64 not64"},
    {"call", "Iz,Iw", "9a branch d64 not64"},
    {"call", "Mz", "ff /3 branch intel d64 not64"},
    {"call", "Mp", "ff /3 branch intel o32 not64"},
    {"call", "Jd", "e8 branch =q only64"},
    {"call", "Eq", "ff /2 branch"},
    {"call", "Mp", "ff /3 branch intel only64"},
    {"ret", "", "c3 d64 rep"},
    {"ret", "Iw", "c2 d64 rep"},
    {"jrcxz", "Jb", "e3 branch only64"},
    {"jecxz", "Jb", "e3 branch a32"},
    {"jcxz", "Jb", "e3 branch a16"},
    LOOP("loop", "e2"),
    LOOP("loope", "e1"),  LOOP("loopz", "e1"),
    LOOP("loopne", "e0"), LOOP("loopnz", "e0"),
    CONDITION("o", "0"),
    CONDITION("no", "1"),
    CONDITION("b", "2"),  CONDITION("c", "2"),  CONDITION("nae", "2"),
    CONDITION("ae", "3"), CONDITION("nc", "3"), CONDITION("nb", "3"),
    CONDITION("e", "4"),  CONDITION("z", "4"),
    CONDITION("ne", "5"), CONDITION("nz", "5"),
    CONDITION("be", "6"), CONDITION("na", "6"),
    CONDITION("a", "7"),  CONDITION("nbe", "7"),
    CONDITION("s", "8"),
    CONDITION("ns", "9"),
    CONDITION("p", "a"),  CONDITION("pe", "a"),
    CONDITION("np", "b"), CONDITION("po", "b"),
    CONDITION("l", "c"),  CONDITION("nge", "c"),
    CONDITION("ge", "d"), CONDITION("nl", "d"),
    CONDITION("le", "e"), CONDITION("ng", "e"),
    CONDITION("g", "f"),  CONDITION("nle", "f"),

    // Strings.
    STRING("movs", "a4", "a5", "Yb,Xb", "Yv,Xv"),
    STRING("cmps", "a6", "a7", "Xb,Yb", "Xv,Yv"),
    STRING("stos", "aa", "ab", "Yb,Ab", "Yv,Av"),
    STRING("lods", "ac", "ad", "Ab,Xb", "Av,Xv"),
    STRING("scas", "ae", "af", "Ab,Yb", "Av,Yv"),
    {"stos", "Yv", "ab rep"},
    {"stos", "Yb", "aa rep"},
    {"lods", "Xv", "ad rep"},
    {"lods", "Xb", "ac rep"},
    {"scas", "Yv", "af rep"},
    {"scas", "Yb", "ae rep"},

    // Flags, and doing nothing.
    {"clc", "", "f8"},
    {"stc", "", "f9"},
    {"cmc", "", "f5"},
    {"cld", "", "fc"},
    {"std", "", "fd"},
    {"lahf", "", "9f"},
    {"sahf", "", "9e"},
    {"nop", "", "90 rep"},
    {"nop", "Ev", "0f 1f /0"},
    {"pause", "", "f3 90"},
    {"", "", ""},
};
