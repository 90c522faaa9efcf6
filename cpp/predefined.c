// We announce GCC 12, since glibc's headers and most programs choose their code by that. A macro
// that promises some feature is here only if the compiler has the feature.
#include "cpp/predefined.h"

#include "cpp/embed.h"
#include "lib/base/buffer.h"

// clang-format off
#define DEFINE(name, value) "#define " name " " value "\n"

#define INTEGER(name, type, most) \
    DEFINE("__" name "_TYPE__", type) \
    DEFINE("__" name "_MAX__", most)

#define WIDTH(name, bits) DEFINE("__" name "_WIDTH__", bits)

// A signed type and its unsigned partner.
#define PAIR(name, bits) \
    INTEGER(name, SIGNED_##bits, MOST_##bits) \
    INTEGER("U" name, UNSIGNED_##bits, MOST_UNSIGNED_##bits)

#define SIZED(bits, fast_bits, suffix, unsigned_suffix) \
    PAIR("INT" #bits, bits) \
    PAIR("INT_LEAST" #bits, bits) WIDTH("INT_LEAST" #bits, #bits) \
    PAIR("INT_FAST" #bits, fast_bits) WIDTH("INT_FAST" #bits, #fast_bits) \
    DEFINE("__INT" #bits "_C(c)", "c" suffix) \
    DEFINE("__UINT" #bits "_C(c)", "c" unsigned_suffix)

#define SIGNED_8 "signed char"
#define SIGNED_16 "short int"
#define SIGNED_32 "int"
#define SIGNED_64 "long int"
#define UNSIGNED_8 "unsigned char"
#define UNSIGNED_16 "short unsigned int"
#define UNSIGNED_32 "unsigned int"
#define UNSIGNED_64 "long unsigned int"
#define MOST_8 "0x7f"
#define MOST_16 "0x7fff"
#define MOST_32 "0x7fffffff"
#define MOST_64 "0x7fffffffffffffffL"
#define MOST_UNSIGNED_8 "0xff"
#define MOST_UNSIGNED_16 "0xffff"
#define MOST_UNSIGNED_32 "0xffffffffU"
#define MOST_UNSIGNED_64 "0xffffffffffffffffUL"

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

#define SIZE(name, bytes) DEFINE("__SIZEOF_" name "__", bytes)
#define LOCK_FREE(name) DEFINE("__GCC_ATOMIC_" name "_LOCK_FREE", "2")
#define TRUE(name) DEFINE(name, "1")

static const char target_text[] =
    // The compiler.
    DEFINE("__BITINT_MAXWIDTH__", "128")
    TRUE("__GCC_ASM_FLAG_OUTPUTS__")
    TRUE("__PRAGMA_REDEFINE_EXTNAME")
    TRUE("__mini__")
    DEFINE("__GNUC__", "12") DEFINE("__GNUC_MINOR__", "2") DEFINE("__GNUC_PATCHLEVEL__", "0")
    DEFINE("__VERSION__", "\"12.2.0 (mini " MINI_VERSION ")\"")
    DEFINE("__GNUC_EXECUTION_CHARSET_NAME", "\"UTF-8\"")
    DEFINE("__GNUC_WIDE_EXECUTION_CHARSET_NAME", "\"UTF-32LE\"")
    DEFINE("__REGISTER_PREFIX__", "") DEFINE("__USER_LABEL_PREFIX__", "")
    TRUE("__GCC_HAVE_DWARF2_CFI_ASM")

    // The system and the processor.
    TRUE("__ELF__") TRUE("__gnu_linux__") TRUE("__linux") TRUE("__linux__")
    TRUE("__unix") TRUE("__unix__")
    TRUE("__x86_64") TRUE("__x86_64__") TRUE("__amd64") TRUE("__amd64__") TRUE("__k8") TRUE("__k8__")
    TRUE("_LP64") TRUE("__LP64__") TRUE("__code_model_small__")
    DEFINE("__ORDER_LITTLE_ENDIAN__", "1234") DEFINE("__ORDER_BIG_ENDIAN__", "4321")
    DEFINE("__ORDER_PDP_ENDIAN__", "3412")
    DEFINE("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__")
    DEFINE("__FLOAT_WORD_ORDER__", "__ORDER_LITTLE_ENDIAN__")
    DEFINE("__CHAR_BIT__", "8") DEFINE("__BIGGEST_ALIGNMENT__", "16")

    // Integer types.
    SIZE("SHORT", "2") SIZE("INT", "4") SIZE("LONG", "8") SIZE("LONG_LONG", "8") SIZE("INT128", "16")
    SIZE("POINTER", "8") SIZE("PTRDIFF_T", "8") SIZE("SIZE_T", "8")
    SIZE("WCHAR_T", "4") SIZE("WINT_T", "4")
    DEFINE("__SCHAR_MAX__", MOST_8) WIDTH("SCHAR", "8")
    DEFINE("__SHRT_MAX__", MOST_16) WIDTH("SHRT", "16")
    DEFINE("__INT_MAX__", MOST_32) WIDTH("INT", "32")
    DEFINE("__LONG_MAX__", MOST_64) WIDTH("LONG", "64")
    DEFINE("__LONG_LONG_MAX__", MOST_64 "L") WIDTH("LONG_LONG", "64")
    SIZED(8, 8, "", "") SIZED(16, 64, "", "")
    SIZED(32, 64, "", " ## U") SIZED(64, 64, " ## L", " ## UL")
    PAIR("INTPTR", 64) WIDTH("INTPTR", "64")
    PAIR("INTMAX", 64) WIDTH("INTMAX", "64")
    DEFINE("__INTMAX_C(c)", "c ## L") DEFINE("__UINTMAX_C(c)", "c ## UL")
    INTEGER("PTRDIFF", SIGNED_64, MOST_64) WIDTH("PTRDIFF", "64")
    INTEGER("SIZE", UNSIGNED_64, MOST_UNSIGNED_64) WIDTH("SIZE", "64")
    INTEGER("WCHAR", SIGNED_32, MOST_32) WIDTH("WCHAR", "32")
    DEFINE("__WCHAR_MIN__", "(-__WCHAR_MAX__ - 1)")
    INTEGER("WINT", UNSIGNED_32, MOST_UNSIGNED_32) WIDTH("WINT", "32")
    DEFINE("__WINT_MIN__", "0U")
    INTEGER("SIG_ATOMIC", SIGNED_32, MOST_32) WIDTH("SIG_ATOMIC", "32")
    DEFINE("__SIG_ATOMIC_MIN__", "(-__SIG_ATOMIC_MAX__ - 1)")
    DEFINE("__CHAR16_TYPE__", UNSIGNED_16) DEFINE("__CHAR32_TYPE__", UNSIGNED_32)

    // Floating types.
    SIZE("FLOAT", "4") SIZE("DOUBLE", "8") SIZE("LONG_DOUBLE", "16")
    SIZE("FLOAT80", "16") SIZE("FLOAT128", "16")
    BINARY32("FLT", "F") BINARY64("DBL", "") EXTENDED80("LDBL", "L")
    BINARY32("FLT32", "F32") BINARY64("FLT64", "F64") BINARY128("FLT128", "F128")
    BINARY64("FLT32X", "F32x") EXTENDED80("FLT64X", "F64x")
    DEFINE("__FLT_RADIX__", "2") DEFINE("__DECIMAL_DIG__", "21")
    DEFINE("__FLT_EVAL_METHOD__", "0") DEFINE("__FLT_EVAL_METHOD_TS_18661_3__", "0")
    DEFINE("__FINITE_MATH_ONLY__", "0")
    DEFINE("__GCC_IEC_559", "2") DEFINE("__GCC_IEC_559_COMPLEX", "2")

    // Atomics.
    DEFINE("__ATOMIC_RELAXED", "0") DEFINE("__ATOMIC_CONSUME", "1") DEFINE("__ATOMIC_ACQUIRE", "2")
    DEFINE("__ATOMIC_RELEASE", "3") DEFINE("__ATOMIC_ACQ_REL", "4") DEFINE("__ATOMIC_SEQ_CST", "5")
    LOCK_FREE("BOOL") LOCK_FREE("CHAR") LOCK_FREE("CHAR16_T") LOCK_FREE("CHAR32_T")
    LOCK_FREE("WCHAR_T") LOCK_FREE("SHORT") LOCK_FREE("INT") LOCK_FREE("LONG") LOCK_FREE("LLONG")
    LOCK_FREE("POINTER")
    TRUE("__GCC_ATOMIC_TEST_AND_SET_TRUEVAL")
    TRUE("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_1") TRUE("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_2")
    TRUE("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4") TRUE("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8");
// clang-format on

Text target_definitions(const Options *options) {
    return (Text){target_text, options->omits_target_macros ? 0 : sizeof target_text - 1};
}

static void put_define(Buffer *text, const char *name, long value, const char *suffix) {
    put_string(text, "#define ");
    put_string(text, name);
    put_char(text, ' ');
    put_signed(text, value);
    put_string(text, suffix);
    put_char(text, '\n');
}

static void put_unless_zero(Buffer *text, const char *name, long value) {
    if (value)
        put_define(text, name, value, "");
}

static void put_standard_macros(Buffer *text, const Options *options) {
    bool is_c = !options->is_assembly;
    put_define(text, "__STDC__", 1, "");
    put_define(text, "__STDC_HOSTED__", !options->is_freestanding, "");
    if (is_c && standard_version(options->dialect.year))
        put_define(text, "__STDC_VERSION__", standard_version(options->dialect.year), "L");
    put_unless_zero(text, "__STDC_UTF_16__",
                    is_c && dialect_has_unicode_literals(options->dialect));
    put_unless_zero(text, "__STDC_UTF_32__",
                    is_c && dialect_has_unicode_literals(options->dialect));
    put_define(text, "__STDC_EMBED_NOT_FOUND__", EMBED_NOT_FOUND, "");
    put_define(text, "__STDC_EMBED_FOUND__", EMBED_FOUND, "");
    put_define(text, "__STDC_EMBED_EMPTY__", EMBED_EMPTY, "");
    put_unless_zero(text, "__ASSEMBLER__", options->is_assembly);
}

static void put_processor_macros(Buffer *text, uint32_t features) {
    static const char *const sse_macros[] = {"__SSE__", "__SSE2__", "__SSE_MATH__",
                                             "__SSE2_MATH__"};
    for (size_t i = 0; i < COUNT_OF(sse_macros) && features & FEATURE_SSE; i++)
        put_define(text, sse_macros[i], 1, "");
    put_unless_zero(text, "_SOFT_FLOAT", !(features & FEATURE_X87));
}

static void put_gnu_macros(Buffer *text, const Options *options) {
    static const char *const stack_protections[] = {"", "__SSP__", "__SSP_ALL__", "__SSP_STRONG__",
                                                    "__SSP_EXPLICIT__"};
    bool has_gnu_inline = options->has_gnu89_inline || options->dialect.year < C99;
    bool optimizes = options->optimization != OPTIMIZE_NONE;
    int pie_level = options->is_pie ? options->pic_level : 0;
    put_unless_zero(text, "__STRICT_ANSI__", !options->dialect.is_gnu);
    put_unless_zero(text, "linux", options->dialect.is_gnu);
    put_unless_zero(text, "unix", options->dialect.is_gnu);
    put_define(text, has_gnu_inline ? "__GNUC_GNU_INLINE__" : "__GNUC_STDC_INLINE__", 1, "");
    put_unless_zero(text, "__OPTIMIZE__", optimizes);
    put_unless_zero(text, "__NO_INLINE__", !optimizes || options->forbids_inlining);
    put_unless_zero(text, "__OPTIMIZE_SIZE__", options->optimization == OPTIMIZE_SIZE);
    put_unless_zero(text, "__PIC__", options->pic_level);
    put_unless_zero(text, "__pic__", options->pic_level);
    put_unless_zero(text, "__PIE__", pie_level);
    put_unless_zero(text, "__pie__", pie_level);
    put_unless_zero(text, "__CHAR_UNSIGNED__", options->char_is_unsigned);
    put_unless_zero(text, stack_protections[options->stack_protection], options->stack_protection);
    put_unless_zero(text, "__EXCEPTIONS", options->has_exceptions);
    put_processor_macros(text, options->features.chosen);
    put_unless_zero(text, "__CET__", options->control_flow_protection);
}

Text option_definitions(const Options *options) {
    Buffer text = {0};
    put_standard_macros(&text, options);
    if (!options->omits_target_macros)
        put_gnu_macros(&text, options);
    put_unless_zero(&text, "_REENTRANT", options->uses_threads);
    return (Text){text.bytes, text.length};
}
