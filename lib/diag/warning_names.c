// Every name that gcc 12 takes after -W. Build systems try an option to learn whether the compiler
// has it, so we refuse just those that gcc refuses, whether or not we make the check.
//
// The lists hold no pointers, so the loader has nothing to do for them.
#include "lib/diag/warning_names.h"

#include "lib/base/spelling.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>

// In each list, a space follows every word.
static const char c_names[] =
    "NSObject-attribute abi absolute-value address address-of-packed-member aggregate-return "
    "aggressive-loop-optimizations all alloc-zero alloca analyzer-double-fclose "
    "analyzer-double-free analyzer-exposure-through-output-file analyzer-file-leak "
    "analyzer-free-of-non-heap analyzer-malloc-leak analyzer-mismatching-deallocation "
    "analyzer-null-argument analyzer-null-dereference analyzer-possible-null-argument "
    "analyzer-possible-null-dereference analyzer-shift-count-negative "
    "analyzer-shift-count-overflow analyzer-stale-setjmp-buffer analyzer-tainted-allocation-size "
    "analyzer-tainted-array-index analyzer-tainted-divisor analyzer-tainted-offset "
    "analyzer-tainted-size analyzer-too-complex analyzer-unsafe-call-within-signal-handler "
    "analyzer-use-after-free analyzer-use-of-pointer-in-stale-stack-frame "
    "analyzer-use-of-uninitialized-value analyzer-write-to-const analyzer-write-to-string-literal "
    "argument-mismatch arith-conversion array-bounds array-compare array-parameter "
    "attribute-alias attribute-warning attributes bad-function-cast bidi-chars bool-compare "
    "bool-operation builtin-declaration-mismatch builtin-macro-redefined c++-compat "
    "c11-c2x-compat c90-c99-compat c99-c11-compat cannot-profile cast-align cast-function-type "
    "cast-qual char-subscripts chkp clobbered comment comments conversion "
    "coverage-invalid-line-number coverage-mismatch cpp dangling-else dangling-pointer date-time "
    "declaration-after-statement deprecated deprecated-declarations designated-init "
    "disabled-optimization discarded-array-qualifiers discarded-qualifiers div-by-zero "
    "double-promotion duplicate-decl-specifier duplicated-branches duplicated-cond empty-body "
    "endif-labels enum-compare enum-conversion expansion-to-defined extra float-conversion "
    "float-equal format format-contains-nul format-diag format-extra-args format-nonliteral "
    "format-overflow format-security format-signedness format-truncation format-y2k "
    "format-zero-length frame-address free-nonheap-object hsa if-not-aligned ignored-attributes "
    "ignored-qualifiers implicit implicit-fallthrough implicit-function-declaration implicit-int "
    "import incompatible-pointer-types infinite-recursion init-self inline int-conversion "
    "int-in-bool-context int-to-pointer-cast invalid-memory-model invalid-pch jump-misses-init "
    "logical-not-parentheses logical-op long-long lto-type-mismatch main maybe-uninitialized "
    "memset-elt-size memset-transposed-args misleading-indentation mismatched-dealloc "
    "missing-attributes missing-braces missing-declarations missing-field-initializers "
    "missing-format-attribute missing-include-dirs missing-noreturn missing-parameter-type "
    "missing-profile missing-prototypes mudflap multichar multistatement-macros narrowing "
    "nested-externs nonnull nonnull-compare normalized null-dereference odr old-style-declaration "
    "old-style-definition openacc-parallelism openmp-simd overflow overlength-strings "
    "override-init override-init-side-effects packed packed-bitfield-compat packed-not-aligned "
    "padded parentheses pedantic pointer-arith pointer-compare pointer-sign pointer-to-int-cast "
    "pragmas prio-ctor-dtor psabi redundant-decls restrict return-local-addr return-type "
    "scalar-storage-order sequence-point shadow shadow-compatible-local shadow-local "
    "shift-count-negative shift-count-overflow shift-negative-value shift-overflow sign-compare "
    "sign-conversion sizeof-array-argument sizeof-array-div sizeof-pointer-div "
    "sizeof-pointer-memaccess stack-protector strict-aliasing strict-overflow strict-prototypes "
    "string-compare stringop-overflow stringop-overread stringop-truncation suggest-final-methods "
    "suggest-final-types switch switch-bool switch-default switch-enum switch-outside-range "
    "switch-unreachable sync-nand system-headers tautological-compare traditional "
    "traditional-conversion trampolines trigraphs trivial-auto-var-init tsan type-limits undef "
    "uninitialized unknown-pragmas unreachable-code unsafe-loop-optimizations "
    "unsuffixed-float-constants unused unused-but-set-parameter unused-but-set-variable "
    "unused-const-variable unused-function unused-label unused-local-typedefs unused-macros "
    "unused-parameter unused-result unused-value unused-variable use-after-free varargs "
    "variadic-macros vector-operation-performance vla vla-parameter volatile-register-var "
    "write-strings zero-length-bounds ";

// Those of C++, Objective-C, Fortran, D and Modula-2.
static const char foreign_names[] =
    "abi-tag aliasing align-commons aligned-new ampersand array-temporaries assign-intercept "
    "c++0x-compat c++11-compat c++11-extensions c++14-compat c++14-extensions c++17-compat "
    "c++17-extensions c++1z-compat c++20-compat c++20-extensions c++23-extensions c++2a-compat "
    "c-binding-type cast-result catch-value character-truncation class-conversion class-memaccess "
    "comma-subscript compare-reals conditionally-supported conversion-extra conversion-null "
    "ctad-maybe-unsupported ctor-dtor-privacy delete-incomplete delete-non-virtual-dtor "
    "deprecated-copy deprecated-copy-dtor deprecated-enum-enum-conversion "
    "deprecated-enum-float-conversion do-subscript effc++ exceptions extra-semi "
    "frontend-loop-interchange function-elimination implicit-interface implicit-procedure "
    "inaccessible-base inherited-variadic-ctor init-list-lifetime integer-division "
    "interference-size intrinsic-shadow intrinsics-std invalid-imported-macros invalid-offsetof "
    "line-truncation literal-suffix mismatched-new-delete mismatched-tags missing-requires "
    "missing-template-keyword multiple-inheritance namespaces noexcept noexcept-type "
    "non-template-friend non-virtual-dtor objc-root-class old-style-cast overloaded-virtual "
    "overwrite-recursive pedantic-cast pedantic-param-names pessimizing-move placement-new "
    "pmf-conversions property-assign-default protocol range-loop-construct real-q-constant "
    "realloc-lhs realloc-lhs-all redundant-move redundant-tags register reorder selector "
    "shadow-ivar sign-promo sized-deallocation speculative strict-null-sentinel "
    "strict-selector-match students subobject-linkage suggest-override surprising synth tabs "
    "target-lifetime templates terminate undeclared-selector undefined-do-loop underflow "
    "unused-dummy-argument use-without-only useless-cast verbose-unbounded vexing-parse "
    "virtual-inheritance virtual-move-assign volatile zero-as-null-pointer-constant zerotrip ";

// What may follow "NAME=": one of a list of words, or else as one of these says.
#define A_SIZE "a size in bytes"
#define ANYTHING "anything"

static const struct Valued {
    char name[24], values[56];
} valued_names[] = {
    {"abi", ANYTHING},
    {"aligned-new", "none global all "},
    {"alloc-size-larger-than", A_SIZE},
    {"alloca-larger-than", A_SIZE},
    {"array-bounds", "0 1 2 "},
    {"array-parameter", "0 1 2 "},
    {"attribute-alias", "0 1 2 "},
    {"attributes", ANYTHING},
    {"bidi-chars", "none unpaired any ucn any,ucn unpaired,ucn "},
    {"cast-align", "strict "},
    {"catch-value", "0 1 2 3 "},
    {"dangling-pointer", "0 1 2 "},
    {"format", "0 1 2 "},
    {"format-overflow", "0 1 2 "},
    {"format-truncation", "0 1 2 "},
    {"frame-larger-than", A_SIZE},
    {"implicit-fallthrough", "0 1 2 3 4 5 "},
    {"larger-than", A_SIZE},
    {"normalized", "none id nfc nfkc "},
    {"placement-new", "0 1 2 "},
    {"shadow", "global local compatible-local "},
    {"shift-overflow", "0 1 2 "},
    {"stack-usage", A_SIZE},
    {"strict-aliasing", "0 1 2 3 "},
    {"strict-overflow", "0 1 2 3 4 5 "},
    {"stringop-overflow", "0 1 2 3 4 "},
    {"suggest-attribute", "cold const format malloc noreturn pure "},
    {"unused-const-variable", "0 1 2 "},
    {"use-after-free", "0 1 2 3 "},
    {"vla-larger-than", A_SIZE},
};

static Text next_word(const char **list) {
    Text word = {*list, strcspn(*list, " ")};
    *list += word.length + 1;
    return word;
}

static bool lists(const char *list, Text word) {
    for (const char *at = list; word.length && (at = strchr(at, word.bytes[0])); at++)
        if ((at == list || at[-1] == ' ') && strncmp(at, word.bytes, word.length) == 0 &&
            at[word.length] == ' ')
            return true;
    return false;
}

static const struct Valued *find_valued(Text stem) {
    for (size_t i = 0; i < COUNT_OF(valued_names); i++)
        if (text_is(stem, valued_names[i].name))
            return &valued_names[i];
    return NULL;
}

bool parse_warning_size(const char *text, uint64_t *size) {
    static const char prefixes[] = "kMGTPE";
    if (*text < '0' || *text > '9')
        return false;
    char *unit;
    *size = strtoull(text, &unit, starts_with(text, "0x") ? 16 : 10);
    if (!*unit)
        return true;
    const char *prefix = strchr(prefixes, *unit == 'K' ? 'k' : *unit);
    bool is_binary = strcasecmp(unit + 1, "iB") == 0 || string_equal(unit, "KB");
    if (!prefix || (!is_binary && strcasecmp(unit + 1, "B") != 0))
        return false;
    for (const char *step = prefixes; step <= prefix; step++)
        if (__builtin_mul_overflow(*size, is_binary ? 1024 : 1000, size))
            *size = UINT64_MAX;
    return true;
}

static bool takes_value(const struct Valued *valued, const char *value) {
    uint64_t size;
    if (string_equal(valued->values, A_SIZE))
        return parse_warning_size(value, &size);
    return string_equal(valued->values, ANYTHING) ? *value : lists(valued->values, text_of(value));
}

NameStanding warning_name_standing(const char *name, bool needs_value) {
    Text stem = warning_stem(name);
    uint64_t size;
    if (starts_with(name, "larger-than-")) // an old spelling
        return parse_warning_size(name + strlen("larger-than-"), &size) ? NAME_OF_C : NAME_UNKNOWN;
    if (!name[stem.length] && lists(c_names, stem))
        return NAME_OF_C;
    const struct Valued *valued = find_valued(stem);
    const char *value = name[stem.length] ? name + stem.length + 1 : NULL;
    if (value && !valued)
        return NAME_UNKNOWN;
    if (value && (*value || needs_value) && !takes_value(valued, value))
        return NAME_WITH_BAD_VALUE;
    return lists(foreign_names, stem) ? NAME_OF_OTHER_LANGUAGE
           : value                    ? NAME_OF_C
           : valued                   ? NAME_WITH_BAD_VALUE
                                      : NAME_UNKNOWN;
}

bool warning_name_has_number(const char *name) {
    const struct Valued *valued = strchr(name, '=') ? find_valued(warning_stem(name)) : NULL;
    return valued && (valued->values[0] == '0' || string_equal(valued->values, A_SIZE));
}

char *warning_values(const char *name) {
    const char *values = find_valued(warning_stem(name))->values;
    if (!ends_with(values, " "))
        return format_string("%s", string_equal(values, ANYTHING) ? "a value" : values);
    return format_string("one of: %.*s", (int)strlen(values) - 1, values);
}

Text nearest_warning_name(const char *name) {
    enum { FARTHEST = 2 };
    Text stem = warning_stem(name), best = text_of("error");
    size_t least = edit_distance(stem, best);
    for (const char *rest = c_names; *rest;) {
        Text candidate = next_word(&rest);
        size_t distance = edit_distance(stem, candidate);
        if (distance < least) {
            best = candidate;
            least = distance;
        }
    }
    return least <= FARTHEST && least < stem.length ? best : (Text){0};
}
