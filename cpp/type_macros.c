#include "cpp/type_macros.h"

enum { LONGEST_LINE = 128 };

// One line, "#define __STEMTAIL VALUE". The tail ends with the space.
static void define(Buffer *text, const char *stem, const char *tail, const char *value) {
    char *at = stpcpy(buffer_reserve(text, LONGEST_LINE), "#define __");
    at = stpcpy(stpcpy(stpcpy(at, stem), tail), value);
    *at++ = '\n';
    buffer_commit(text, at);
}

static void define_number(Buffer *text, const char *stem, const char *tail, unsigned value) {
    char digits[NUMBER_ROOM];
    *write_unsigned(digits, value) = '\0';
    define(text, stem, tail, digits);
}

static void define_size(Buffer *text, const Target *target, const char *name, CType type) {
    if (target_size_of(target, type))
        define_number(text, "SIZEOF_", name, target_size_of(target, type));
}

// ---- Integer types ----

typedef struct Spelling {
    const char *type;
    const char *suffix;   // of a constant of that type
    const char *constant; // the body of a macro such as INT64_C(c)
} Spelling;

// Signed, then unsigned.
static const Spelling spellings[C_TYPE_COUNT][2] = {
    [C_CHAR] = {{"signed char", "", "c"}, {"unsigned char", "", "c"}},
    [C_SHORT] = {{"short int", "", "c"}, {"short unsigned int", "", "c"}},
    [C_INT] = {{"int", "", "c"}, {"unsigned int", "U", "c ## U"}},
    [C_LONG] = {{"long int", "L", "c ## L"}, {"long unsigned int", "UL", "c ## UL"}},
    [C_LONG_LONG] = {{"long long int", "LL", "c ## LL"},
                     {"long long unsigned int", "ULL", "c ## ULL"}},
};

// Which macros there are for a name such as INT8.
typedef enum Fact {
    FACT_TYPE = 1 << 0,     // __INT8_TYPE__
    FACT_MAX = 1 << 1,      // __INT8_MAX__
    FACT_WIDTH = 1 << 2,    // __INT8_WIDTH__
    FACT_CONSTANT = 1 << 3, // __INT8_C(c)
    USUAL_FACTS = FACT_TYPE | FACT_MAX | FACT_WIDTH,
} Fact;

static void put_integer(Buffer *text, const Target *target, const char *name, IntegerChoice choice,
                        unsigned facts) {
    const Spelling *spelling = &spellings[choice.type][choice.is_unsigned];
    unsigned size = target_size_of(target, choice.type);
    if (facts & FACT_TYPE)
        define(text, name, "_TYPE__ ", spelling->type);
    if (facts & FACT_MAX) {
        char most[] = "0xffffffffffffffffULL", *digits = most + strlen("0x");
        digits[0] = choice.is_unsigned ? 'f' : '7';
        stpcpy(digits + (size_t)2 * size, spelling->suffix);
        define(text, name, "_MAX__ ", most);
    }
    if (facts & FACT_WIDTH)
        define_number(text, name, "_WIDTH__ ", 8 * size);
    if (facts & FACT_CONSTANT)
        define(text, name, "_C(c) ", spelling->constant);
}

// A signed type and its unsigned partner, whose name is given: UINT8 stands for INT8 too. Only the
// signed one has a width.
static void put_pair(Buffer *text, const Target *target, const char *unsigned_name, CType type,
                     unsigned facts) {
    const char *name = unsigned_name + strlen("U");
    put_integer(text, target, name, (IntegerChoice){type, false}, facts & ~FACT_WIDTH);
    put_integer(text, target, unsigned_name, (IntegerChoice){type, true}, facts & ~FACT_WIDTH);
    if (facts & FACT_WIDTH)
        put_integer(text, target, name, (IntegerChoice){type, false}, FACT_WIDTH);
}

static void put_integer_sizes(Buffer *text, const Target *target) {
    define_size(text, target, "SHORT__ ", C_SHORT);
    define_size(text, target, "INT__ ", C_INT);
    define_size(text, target, "LONG__ ", C_LONG);
    define_size(text, target, "LONG_LONG__ ", C_LONG_LONG);
    define_size(text, target, "INT128__ ", C_INT128);
    define_size(text, target, "POINTER__ ", C_POINTER);
    define_size(text, target, "PTRDIFF_T__ ", target->ptrdiff_type.type);
    define_size(text, target, "SIZE_T__ ", target->size_type.type);
    define_size(text, target, "WCHAR_T__ ", target->wchar_type.type);
    define_size(text, target, "WINT_T__ ", C_INT);
}

static void put_standard_integers(Buffer *text, const Target *target) {
    static const struct {
        const char *name;
        CType type;
    } types[] = {{"SCHAR", C_CHAR},
                 {"SHRT", C_SHORT},
                 {"INT", C_INT},
                 {"LONG", C_LONG},
                 {"LONG_LONG", C_LONG_LONG}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        put_integer(text, target, types[i].name, (IntegerChoice){types[i].type, false},
                    FACT_MAX | FACT_WIDTH);
}

// Those of <stdint.h>. For glibc, the fast types of 16 and 32 bits are as wide as a pointer.
static void put_sized_integers(Buffer *text, const Target *target) {
    CType word = target->ptrdiff_type.type, widest = target->int64_type.type;
    const struct {
        const char *exact_name, *least_name, *fast_name;
        CType exact, fast;
    } sizes[] = {
        {"UINT8", "UINT_LEAST8", "UINT_FAST8", C_CHAR, C_CHAR},
        {"UINT16", "UINT_LEAST16", "UINT_FAST16", C_SHORT, word},
        {"UINT32", "UINT_LEAST32", "UINT_FAST32", C_INT, word},
        {"UINT64", "UINT_LEAST64", "UINT_FAST64", widest, widest},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        put_pair(text, target, sizes[i].exact_name, sizes[i].exact, FACT_TYPE | FACT_MAX);
        put_pair(text, target, sizes[i].least_name, sizes[i].exact, USUAL_FACTS);
        put_pair(text, target, sizes[i].fast_name, sizes[i].fast, USUAL_FACTS);
        put_pair(text, target, sizes[i].exact_name, sizes[i].exact, FACT_CONSTANT);
    }
    put_pair(text, target, "UINTPTR", word, USUAL_FACTS);
    put_pair(text, target, "UINTMAX", widest, USUAL_FACTS);
    put_pair(text, target, "UINTMAX", widest, FACT_CONSTANT);
}

static void put_library_integers(Buffer *text, const Target *target) {
    IntegerChoice signed_int = {C_INT, false}, unsigned_int = {C_INT, true};
    put_integer(text, target, "PTRDIFF", target->ptrdiff_type, USUAL_FACTS);
    put_integer(text, target, "SIZE", target->size_type, USUAL_FACTS);
    put_integer(text, target, "WCHAR", target->wchar_type, USUAL_FACTS);
    bool is_short = target->wchar_type.type == C_SHORT;
    define(text, "WCHAR", "_MIN__ ",
           is_short                         ? "0"
           : target->wchar_type.is_unsigned ? "0U"
                                            : "(-__WCHAR_MAX__ - 1)");
    define(text, "GNUC_WIDE_EXECUTION_CHARSET", "_NAME ",
           is_short ? "\"UTF-16LE\"" : "\"UTF-32LE\"");
    put_integer(text, target, "WINT", unsigned_int, USUAL_FACTS);
    define(text, "WINT", "_MIN__ ", "0U");
    put_integer(text, target, "SIG_ATOMIC", signed_int, USUAL_FACTS);
    define(text, "SIG_ATOMIC", "_MIN__ ", "(-__SIG_ATOMIC_MAX__ - 1)");
    put_integer(text, target, "CHAR16", (IntegerChoice){C_SHORT, true}, FACT_TYPE);
    put_integer(text, target, "CHAR32", unsigned_int, FACT_TYPE);
}

// ---- Floating types ----

// clang-format off
#define PRECISION(name, bits, digits, decimal_digits) \
    DEFINE("__" name "_MANT_DIG__", bits) \
    DEFINE("__" name "_DIG__", digits) \
    DEFINE("__" name "_DECIMAL_DIG__", decimal_digits) \
    DEFINE("__" name "_HAS_DENORM__", "1") \
    DEFINE("__" name "_HAS_INFINITY__", "1") \
    DEFINE("__" name "_HAS_QUIET_NAN__", "1") \
    DEFINE("__" name "_IS_IEC_60559__", "2")

#define EXPONENTS(name, least, most, least_decimal, most_decimal) \
    DEFINE("__" name "_MIN_EXP__", "(" least ")") \
    DEFINE("__" name "_MAX_EXP__", most) \
    DEFINE("__" name "_MIN_10_EXP__", "(" least_decimal ")") \
    DEFINE("__" name "_MAX_10_EXP__", most_decimal)

#define EXTREMES(name, suffix, most, least, tiniest, epsilon) \
    DEFINE("__" name "_MAX__", most suffix) \
    DEFINE("__" name "_NORM_MAX__", most suffix) \
    DEFINE("__" name "_MIN__", least suffix) \
    DEFINE("__" name "_DENORM_MIN__", tiniest suffix) \
    DEFINE("__" name "_EPSILON__", epsilon suffix)

#define BINARY16(name, suffix) \
    PRECISION(name, "11", "3", "5") \
    EXPONENTS(name, "-13", "16", "-4", "4") \
    EXTREMES(name, suffix, \
        "6.55040000000000000000000000000000000e+4", "6.10351562500000000000000000000000000e-5", \
        "5.96046447753906250000000000000000000e-8", "9.76562500000000000000000000000000000e-4")

#define BINARY32(name, suffix) \
    PRECISION(name, "24", "6", "9") \
    EXPONENTS(name, "-125", "128", "-37", "38") \
    EXTREMES(name, suffix, \
        "3.40282346638528859811704183484516925e+38", "1.17549435082228750796873653722224568e-38", \
        "1.40129846432481707092372958328991613e-45", "1.19209289550781250000000000000000000e-7")

#define BINARY64(name, suffix) \
    PRECISION(name, "53", "15", "17") \
    EXPONENTS(name, "-1021", "1024", "-307", "308") \
    EXTREMES(name, suffix, \
        "1.79769313486231570814527423731704357e+308", "2.22507385850720138309023271733240406e-308", \
        "4.94065645841246544176568792868221372e-324", "2.22044604925031308084726333618164062e-16")

#define EXTENDED80(name, suffix) \
    PRECISION(name, "64", "18", "21") \
    EXPONENTS(name, "-16381", "16384", "-4931", "4932") \
    EXTREMES(name, suffix, \
        "1.18973149535723176502126385303097021e+4932", "3.36210314311209350626267781732175260e-4932", \
        "3.64519953188247460252840593361941982e-4951", "1.08420217248550443400745280086994171e-19")

#define BINARY128(name, suffix) \
    PRECISION(name, "113", "33", "36") \
    EXPONENTS(name, "-16381", "16384", "-4931", "4932") \
    EXTREMES(name, suffix, \
        "1.18973149535723176508575932662800702e+4932", "3.36210314311209350626267781732175260e-4932", \
        "6.47517511943802511092443895822764655e-4966", "1.92592994438723585305597794258492732e-34")

// All of them, given the format of long double and the digits that it needs.
#define FLOATING(LONG_DOUBLE, decimal_digits) \
    BINARY32("FLT", "F") BINARY64("DBL", "") LONG_DOUBLE("LDBL", "L") \
    BINARY32("FLT32", "F32") BINARY64("FLT64", "F64") BINARY128("FLT128", "F128") \
    BINARY64("FLT32X", "F32x") LONG_DOUBLE("FLT64X", "F64x") \
    DEFINE("__FLT_RADIX__", "2") DEFINE("__DECIMAL_DIG__", decimal_digits)

static const char *const floating_texts[] = {
    [LONG_DOUBLE_EXTENDED80] = FLOATING(EXTENDED80, "21"),
    [LONG_DOUBLE_BINARY128] = FLOATING(BINARY128, "36"),
};

// `nines` and `zeros` have one and two digits fewer than the precision.
#define DECIMAL(name, suffix, digits, least, most, least_power, most_power, nines, zeros, epsilon) \
    DEFINE("__" name "_MANT_DIG__", digits) \
    DEFINE("__" name "_MIN_EXP__", "(" least ")") \
    DEFINE("__" name "_MAX_EXP__", most) \
    DEFINE("__" name "_MIN__", "1E" least_power suffix) \
    DEFINE("__" name "_MAX__", "9." nines "E" most_power suffix) \
    DEFINE("__" name "_SUBNORMAL_MIN__", "0." zeros "1E" least_power suffix) \
    DEFINE("__" name "_EPSILON__", epsilon suffix)

static const char decimal_text[] =
    DECIMAL("DEC32", "DF", "7", "-94", "97", "-95", "96", "999999", "00000", "1E-6")
    DECIMAL("DEC64", "DD", "16", "-382", "385", "-383", "384",
        "999999999999999", "00000000000000", "1E-15")
    DECIMAL("DEC128", "DL", "34", "-6142", "6145", "-6143", "6144",
        "999999999999999999999999999999999", "00000000000000000000000000000000", "1E-33")
    DEFINE("__DEC_EVAL_METHOD__", "2") DEFINE("__DECIMAL_BID_FORMAT__", "1");
// clang-format on

static void put_floating_types(Buffer *text, const Target *target) {
    define_size(text, target, "FLOAT__ ", C_FLOAT);
    define_size(text, target, "DOUBLE__ ", C_DOUBLE);
    define_size(text, target, "LONG_DOUBLE__ ", C_LONG_DOUBLE);
    if (target->long_double_format == LONG_DOUBLE_EXTENDED80) { // for __float80 and __float128
        define_size(text, target, "FLOAT80__ ", C_LONG_DOUBLE);
        define_size(text, target, "FLOAT128__ ", C_FLOAT128);
    }
    if (target_size_of(target, C_FLOAT16))
        PUT_LITERAL(text, BINARY16("FLT16", "F16"));
    put_string(text, floating_texts[target->long_double_format]);
    if (target_size_of(target, C_DECIMAL32))
        PUT_LITERAL(text, decimal_text);
}

void put_type_macros(Buffer *text, const Target *target) {
    put_integer_sizes(text, target);
    put_standard_integers(text, target);
    put_sized_integers(text, target);
    put_library_integers(text, target);
    put_floating_types(text, target);
}
