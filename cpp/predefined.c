// We announce GCC 12, since glibc's headers and most programs choose their code by that. A macro
// that promises some feature is here only if the compiler has the feature.
#include "cpp/predefined.h"

#include "cpp/embed.h"
#include "cpp/type_macros.h"

enum { USUAL_LENGTH = 16 << 10 }; // of all the target's definitions

// clang-format off
#define TRUE(name) DEFINE(name, "1")

static const char compiler_text[] =
    DEFINE("__BITINT_MAXWIDTH__", "65535")
    TRUE("__PRAGMA_REDEFINE_EXTNAME")
    TRUE("__mini__")
    DEFINE("__GNUC__", "12") DEFINE("__GNUC_MINOR__", "2") DEFINE("__GNUC_PATCHLEVEL__", "0")
    DEFINE("__VERSION__", "\"12.2.0 (mini " MINI_VERSION ")\"")
    DEFINE("__GNUC_EXECUTION_CHARSET_NAME", "\"UTF-8\"")
    DEFINE("__REGISTER_PREFIX__", "") DEFINE("__USER_LABEL_PREFIX__", "")
    TRUE("__GCC_HAVE_DWARF2_CFI_ASM")
    TRUE("__ELF__");

static const char system_text[] =
    TRUE("__gnu_linux__") TRUE("__linux") TRUE("__linux__") TRUE("__unix") TRUE("__unix__");

static const char byte_text[] =
    DEFINE("__ORDER_LITTLE_ENDIAN__", "1234") DEFINE("__ORDER_BIG_ENDIAN__", "4321")
    DEFINE("__ORDER_PDP_ENDIAN__", "3412")
    DEFINE("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__")
    DEFINE("__FLOAT_WORD_ORDER__", "__ORDER_LITTLE_ENDIAN__")
    DEFINE("__CHAR_BIT__", "8");

static const char atomic_text[] =
    DEFINE("__ATOMIC_RELAXED", "0") DEFINE("__ATOMIC_CONSUME", "1") DEFINE("__ATOMIC_ACQUIRE", "2")
    DEFINE("__ATOMIC_RELEASE", "3") DEFINE("__ATOMIC_ACQ_REL", "4") DEFINE("__ATOMIC_SEQ_CST", "5");
// clang-format on

static void put_define(Buffer *text, const char *name, long value, const char *suffix) {
    PUT_LITERAL(text, "#define ");
    put_string(text, name);
    put_char(text, ' ');
    put_signed(text, value);
    put_string(text, suffix);
    put_char(text, '\n');
}

static void put_lock_free_macros(Buffer *text, const Options *options) {
    enum { SOMETIMES = 1, ALWAYS = 2, WIDEST = 8 };
    const struct {
        const char *name;
        unsigned size;
    } types[] = {
        {"__GCC_ATOMIC_BOOL_LOCK_FREE", 1},
        {"__GCC_ATOMIC_CHAR_LOCK_FREE", 1},
        {"__GCC_ATOMIC_CHAR16_T_LOCK_FREE", 2},
        {"__GCC_ATOMIC_CHAR32_T_LOCK_FREE", 4},
        {"__GCC_ATOMIC_WCHAR_T_LOCK_FREE", 4},
        {"__GCC_ATOMIC_SHORT_LOCK_FREE", 2},
        {"__GCC_ATOMIC_INT_LOCK_FREE", 4},
        {"__GCC_ATOMIC_LONG_LOCK_FREE", target_pointer_size(options->target)},
        {"__GCC_ATOMIC_LLONG_LOCK_FREE", WIDEST},
        {"__GCC_ATOMIC_POINTER_LOCK_FREE", target_pointer_size(options->target)},
    };
    const Processor *processor = processor_of(options->target);
    FeatureSet features = options->features.chosen;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        put_define(text, types[i].name,
                   can_swap(processor, features, types[i].size) ? ALWAYS : SOMETIMES, "");
    put_define(text, "__GCC_ATOMIC_TEST_AND_SET_TRUEVAL", 1, "");
    for (unsigned size = 1; size <= WIDEST && can_swap(processor, features, size); size *= 2) {
        PUT_LITERAL(text, "#define __GCC_HAVE_SYNC_COMPARE_AND_SWAP_");
        put_signed(text, size);
        PUT_LITERAL(text, " 1\n");
    }
}

Text target_definitions(const Options *options) {
    if (options->omits_target_macros)
        return text_of("");
    Buffer text = {0};
    buffer_make_room(&text, USUAL_LENGTH);
    PUT_LITERAL(&text, compiler_text);
    if (!options->target->is_bare)
        PUT_LITERAL(&text, system_text);
    for (const char *const *name = processor_of(options->target)->macros; *name; name++)
        put_define(&text, *name, 1, "");
    PUT_LITERAL(&text, byte_text);
    put_type_macros(&text, options->target);
    PUT_LITERAL(&text, atomic_text);
    put_lock_free_macros(&text, options);
    return (Text){text.bytes, text.length};
}

static void put_unless_zero(Buffer *text, const char *name, long value) {
    if (value)
        put_define(text, name, value, "");
}

static void put_standard_macros(Buffer *text, const Options *options) {
    bool is_c = !options->is_assembly;
    put_unless_zero(text, "__STDC__", !options->is_traditional);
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

static void put_feature_macro(void *text, const char *name, int value) {
    put_define(text, name, value, "");
}

static void put_math_macros(Buffer *text, const Options *options) {
    unsigned liberties = math_liberties(options->math);
    enum { EDITION = 2 }; // of IEC 60559
    static const struct {
        const char *name;
        unsigned needs;
    } macros[] = {
        {"__FAST_MATH__", MATH_IS_FINITE | MATH_IGNORES_ZERO_SIGNS | MATH_IGNORES_ERRNO |
                              MATH_IGNORES_TRAPS | MATH_FLUSHES_TO_ZERO},
        {"__ASSOCIATIVE_MATH__", MATH_REASSOCIATES},
        {"__RECIPROCAL_MATH__", MATH_USES_RECIPROCALS},
        {"__NO_SIGNED_ZEROS__", MATH_IGNORES_ZERO_SIGNS},
        {"__NO_TRAPPING_MATH__", MATH_IGNORES_TRAPS},
        {"__NO_MATH_ERRNO__", MATH_IGNORES_ERRNO},
        {"__ROUNDING_MATH__", MATH_HEEDS_ROUNDING},
        {"__SUPPORT_SNAN__", MATH_HEEDS_SIGNALS},
    };
    for (size_t i = 0; liberties && i < COUNT_OF(macros); i++)
        put_unless_zero(text, macros[i].name, (liberties & macros[i].needs) == macros[i].needs);
    unsigned departures = liberties & ~(MATH_IGNORES_ERRNO | MATH_IGNORES_TRAPS | STRICT_MATH);
    Feature unit = processor_of(options->target)->floating_unit;
    if (unit && !features_have(options->features.chosen, unit))
        departures |= MATH_IGNORES_TRAPS;
    put_define(text, "__FINITE_MATH_ONLY__", !!(liberties & MATH_IS_FINITE), "");
    put_define(text, "__GCC_IEC_559", departures & ~MATH_LIMITS_COMPLEX_RANGE ? 0 : EDITION, "");
    put_define(text, "__GCC_IEC_559_COMPLEX", departures ? 0 : EDITION, "");
}

static void put_gnu_macros(Buffer *text, const Options *options) {
    static const struct {
        const char *name;
        int value;
    } protections[] = {
        [PROTECT_BUFFERS] = {"__SSP__", 1},
        [PROTECT_ALL] = {"__SSP_ALL__", 2},
        [PROTECT_STRONG] = {"__SSP_STRONG__", 3},
        [PROTECT_EXPLICIT] = {"__SSP_EXPLICIT__", 4},
    };
    bool has_gnu_inline = options->has_gnu89_inline || options->dialect.year < C99;
    bool optimizes = options->optimization != OPTIMIZE_NONE;
    int pie_level = options->is_pie ? options->pic_level : 0;
    put_unless_zero(text, "__STRICT_ANSI__", !options->dialect.is_gnu);
    put_unless_zero(text, "linux", options->dialect.is_gnu && !options->target->is_bare);
    put_unless_zero(text, "unix", options->dialect.is_gnu && !options->target->is_bare);
    put_unless_zero(text, "i386",
                    options->dialect.is_gnu && options->target->architecture == ARCHITECTURE_I386);
    put_define(text, has_gnu_inline ? "__GNUC_GNU_INLINE__" : "__GNUC_STDC_INLINE__", 1, "");
    put_unless_zero(text, "__OPTIMIZE__", optimizes);
    put_unless_zero(text, "__NO_INLINE__", !optimizes || options->forbids_inlining);
    put_unless_zero(text, "__OPTIMIZE_SIZE__", options->optimization == OPTIMIZE_SIZE);
    put_unless_zero(text, "__SANITIZE_ADDRESS__",
                    options->checks.enabled & CHECK_BIT(ADDRESS) ||
                        options->checks.hooks & HOOK_ACCESSES);
    put_unless_zero(text, "__SANITIZE_THREAD__", !!(options->checks.hooks & HOOK_RACES));
    put_unless_zero(text, "__PIC__", options->pic_level);
    put_unless_zero(text, "__pic__", options->pic_level);
    put_unless_zero(text, "__PIE__", pie_level);
    put_unless_zero(text, "__pie__", pie_level);
    put_unless_zero(text, "__CHAR_UNSIGNED__", options->char_is_unsigned);
    put_unless_zero(text, protections[options->stack_protection].name,
                    protections[options->stack_protection].value);
    put_math_macros(text, options);
    put_unless_zero(text, "__EXCEPTIONS",
                    options->has_exceptions || options->has_non_call_exceptions);
    processor_of(options->target)->visit_macros(&options->features, put_feature_macro, text);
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
