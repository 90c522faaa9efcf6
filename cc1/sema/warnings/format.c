// -Wformat: reading a format string as printf or scanf would, and matching each conversion with its
// argument.
#include "cc1/sema/warnings/warnings.h"

#include "cc1/sema/constants/constant.h"
#include "cc1/sema/expressions/expression.h"
#include "lib/c/characters.h"

typedef struct FormatChecker {
    bool is_scanf;
    const Expr *format;
    const char *at;
    Expr *const *arguments; // those not yet matched; NULL if they come in a va_list
    uint32_t left, number;  // how many there are, and the position of the next in the call
} FormatChecker;

// The length modifiers, longest first, and the type that each asks of %d and of %f.
static const struct Length {
    const char *text;
    TypeKind integer, floating;
    Type *const *chosen; // instead of `integer`, where the target chooses it
} lengths[] = {
    {"hh", .integer = TYPE_SIGNED_CHAR},
    {"h", .integer = TYPE_SHORT},
    {"ll", TYPE_LONG_LONG, .floating = TYPE_LONG_DOUBLE},
    {"l", TYPE_LONG, .floating = TYPE_DOUBLE},
    {"L", TYPE_LONG_LONG, .floating = TYPE_LONG_DOUBLE},
    {"q", TYPE_LONG_LONG, .floating = TYPE_LONG_DOUBLE},
    {"z", .chosen = &SIZE_TYPE},
    {"Z", .chosen = &SIZE_TYPE},
    {"j", .chosen = &INT64_TYPE},
    {"t", .chosen = &PTRDIFF_TYPE},
    {"w8", .integer = TYPE_SIGNED_CHAR},
    {"w16", .integer = TYPE_SHORT},
    {"w32", .integer = TYPE_INT},
    {"w64", .chosen = &INT64_TYPE},
    {"wf8", .integer = TYPE_SIGNED_CHAR},
    {"wf16", .chosen = &PTRDIFF_TYPE}, // glibc's fast types are a word wide
    {"wf32", .chosen = &PTRDIFF_TYPE},
    {"wf64", .chosen = &INT64_TYPE},
    {"", TYPE_INT, .floating = TYPE_FLOAT},
};

// A difference of sign alone is not reported.
static TypeKind signed_kind_of(const Type *type) {
    TypeKind twin = type_kinds[type->kind].as_signed;
    return twin ? twin : type->kind;
}

static bool suits(const Type *given, const Type *wanted) {
    if (!is_pointer(wanted))
        return signed_kind_of(given) == signed_kind_of(wanted);
    return is_pointer(given) && (is_void(wanted->base) || suits(given->base, wanted->base));
}

// The conversion that would suit an argument, or NULL.
static const char *conversion_for(const Type *type, bool is_scanf) {
    static const char *const conversions[TYPE_KIND_COUNT] = {[TYPE_CHAR] = "%c",
                                                             [TYPE_SIGNED_CHAR] = "%hhd",
                                                             [TYPE_UNSIGNED_CHAR] = "%hhu",
                                                             [TYPE_SHORT] = "%hd",
                                                             [TYPE_UNSIGNED_SHORT] = "%hu",
                                                             [TYPE_INT] = "%d",
                                                             [TYPE_UNSIGNED_INT] = "%u",
                                                             [TYPE_LONG] = "%ld",
                                                             [TYPE_UNSIGNED_LONG] = "%lu",
                                                             [TYPE_LONG_LONG] = "%lld",
                                                             [TYPE_UNSIGNED_LONG_LONG] = "%llu",
                                                             [TYPE_FLOAT] = "%f",
                                                             [TYPE_DOUBLE] = "%lf",
                                                             [TYPE_LONG_DOUBLE] = "%Lf"};
    if (is_pointer(type) && type->base->kind == TYPE_CHAR)
        return "%s";
    if (is_pointer(type) != is_scanf)
        return is_scanf ? NULL : "%p";
    type = is_scanf ? type->base : type;
    if (type->kind == SIZE_TYPE->kind && type->alias &&
        string_equal(name_text(type->alias->name), "size_t"))
        return "%zu";
    if (type->kind == TYPE_DOUBLE && !is_scanf)
        return "%f";
    return conversions[type->kind];
}

// `start` is where the conversion begins, and `checker->at` where it ends.
static void match_argument(FormatChecker *checker, const char *start, Type *wanted) {
    Text conversion = {start, checker->at - start};
    if (!checker->arguments)
        return;
    if (!checker->left) {
        warning_in(WARNING_FORMAT, checker->format->range,
                   "format '%.*s' expects an argument of type %s, but none is left",
                   TEXT_ARGUMENTS(conversion), quote_type(wanted));
        checker->arguments = NULL;
        return;
    }
    const Expr *argument = *checker->arguments++;
    checker->left--;
    checker->number++;
    if (suits(argument->type, wanted) ||
        !warning_in(WARNING_FORMAT, argument->range,
                    "format '%.*s' expects %s, but argument %u has type %s",
                    TEXT_ARGUMENTS(conversion), quote_type(wanted), checker->number,
                    quote_type(value_type(argument))))
        return;
    const Expr *written = as_written(argument);
    const char *better = !checker->is_scanf && written->type->kind == TYPE_CHAR
                             ? "%c"
                             : conversion_for(argument->type, checker->is_scanf);
    if (checker->is_scanf && written->is_lvalue && suits(written->type, wanted->base))
        note_in(argument->range, "scanf needs its address: write '&' before it");
    else if (better)
        note_in(checker->format->range, "write '%s' for an argument of this type", better);
}

// What printf reads for a conversion, or what scanf stores. NULL if there is no such conversion.
static Type *converted_type(char letter, const struct Length *length, bool is_scanf) {
    bool is_wide = letter == 'C' || letter == 'S' || string_equal(length->text, "l");
    const Type *integer = length->chosen ? *length->chosen : &basic_types[length->integer];
    if (!is_scanf && letter != 'n' && type_rank(integer) < type_rank(INT_TYPE))
        integer = INT_TYPE;
    if (strchr("din", letter))
        return twin_of(integer, false);
    if (strchr("ouxXbB", letter))
        return twin_of(integer, true);
    if (strchr("aAeEfFgG", letter) && length->floating)
        return !is_scanf && length->floating == TYPE_FLOAT ? DOUBLE_TYPE
                                                           : &basic_types[length->floating];
    if (letter == 'p')
        return pointer_to(VOID_TYPE);
    if (!is_scanf && strchr("cC", letter))
        return INT_TYPE;
    if (strchr(is_scanf ? "cCsS[" : "sS", letter))
        return is_wide ? WCHAR_TYPE : CHAR_TYPE;
    return NULL;
}

static bool accept_character(FormatChecker *checker, char c) {
    bool is_there = *checker->at == c;
    checker->at += is_there;
    return is_there;
}

static void skip_any(FormatChecker *checker, const char *characters) {
    checker->at += strspn(checker->at, characters);
}

// A width or a precision of printf's.
static void check_count(FormatChecker *checker, const char *start) {
    if (accept_character(checker, '*'))
        match_argument(checker, start, INT_TYPE);
    skip_any(checker, "0123456789");
}

static void skip_scan_set(FormatChecker *checker) {
    accept_character(checker, '^');
    accept_character(checker, ']');
    checker->at += strcspn(checker->at, "]");
    accept_character(checker, ']');
}

// `checker->at` is just after a %. False if the rest cannot be checked.
static bool check_conversion(FormatChecker *checker) {
    const char *start = checker->at - 1;
    bool is_scanf = checker->is_scanf, is_skipped = is_scanf && accept_character(checker, '*');
    skip_any(checker, is_scanf ? "'I0123456789" : "-+ #0'I");
    if (!is_scanf) {
        check_count(checker, start);
        if (accept_character(checker, '.'))
            check_count(checker, start);
    }
    bool allocates = is_scanf && accept_character(checker, 'm');
    const struct Length *length = lengths;
    while (!starts_with(checker->at, length->text))
        length++;
    checker->at += strlen(length->text);
    char letter = *checker->at;
    checker->at += letter != '\0';
    if (letter == '%' || (letter == 'm' && !is_scanf))
        return true;
    Type *type = letter ? converted_type(letter, length, is_scanf) : NULL;
    if (!type) {
        warning_in(WARNING_FORMAT, checker->format->range,
                   "'%.*s' is not a conversion; to get a percent sign, write '%%%%'",
                   (int)(checker->at - start), start);
        return false;
    }
    if (letter == '[')
        skip_scan_set(checker);
    if (allocates)
        type = pointer_to(type);
    if (!is_skipped)
        match_argument(checker, start, is_scanf || strchr("nsS", letter) ? pointer_to(type) : type);
    return true;
}

static void check_literal(FormatChecker checker) {
    if (strchr(checker.at, '$')) // arguments that are picked by number go unchecked
        return;
    while ((checker.at = strchr(checker.at, '%'))) {
        checker.at++;
        if (!check_conversion(&checker))
            return;
    }
    if (checker.arguments && checker.left)
        warning_in(WARNING_FORMAT_EXTRA_ARGS, (*checker.arguments)->range,
                   "too many arguments for the format");
}

static bool is_constant_array(const Expr *object) {
    return object->kind == EXPR_SYMBOL && is_array(object->type) &&
           object->type->qualifiers & QUALIFIER_CONST &&
           (object->symbol->kind == SYMBOL_LOCAL || object->symbol->is_defined);
}

// Whether the programmer wrote the format: it is a literal or a constant, a choice between such, or
// what a function like gettext makes of one.
static bool is_fixed_text(const Expr *format) {
    while (format->kind == EXPR_CONVERT || format->kind == EXPR_COMMA || format->kind == EXPR_ADD)
        format = format->kind == EXPR_CONVERT ? format->operand
                 : format->kind == EXPR_COMMA ? format->right
                                              : format->left;
    bool truth;
    switch (format->kind) {
    case EXPR_INTEGER:
    case EXPR_STRING: return true;
    case EXPR_ADDRESS:
        if (format->operand->kind == EXPR_DEREFERENCE)
            return is_fixed_text(format->operand->operand);
        return format->operand->kind == EXPR_STRING || is_constant_array(format->operand);
    case EXPR_SYMBOL: return format->symbol->known_value;
    case EXPR_CONDITIONAL:
        if (evaluate_condition(format->condition, &truth))
            return is_fixed_text(truth ? format->then : format->otherwise);
        return is_fixed_text(format->then) && is_fixed_text(format->otherwise);
    case EXPR_CALL: {
        const Symbol *function = called_function(format);
        uint32_t index = function ? function->details->translated_index : 0;
        return index && index <= format->argument_count &&
               is_fixed_text(format->arguments[index - 1]);
    }
    default: return false;
    }
}

static void report_nonliteral(const FormatChecker *checker) {
    Range range = checker->format->range;
    if (checker->left) {
        warning_in(WARNING_FORMAT_NONLITERAL, range,
                   "the format is not a string literal, so its arguments cannot be checked");
        return;
    }
    Warning warning = warning_is_enabled(WARNING_FORMAT_SECURITY) ? WARNING_FORMAT_SECURITY
                                                                  : WARNING_FORMAT_NONLITERAL;
    if (warning_in(warning, range, "the format is not a string literal, and has no arguments") &&
        !checker->is_scanf)
        note_in(range,
                "a '%%' in the text would be obeyed; to print it as it is, put \"%%s\" first");
}

void check_format(const SymbolDetails *details, Expr *const *arguments, uint32_t count) {
    uint32_t first = details->format_first_argument;
    if (details->format_index > count || first > count + 1)
        return;
    FormatChecker checker = {.is_scanf = details->format_style == FORMAT_SCANF,
                             .format = arguments[details->format_index - 1]};
    if (first) {
        checker.arguments = arguments + first - 1;
        checker.left = count - first + 1;
        checker.number = first - 1;
    }
    checker.at = constant_string(checker.format);
    if (checker.at)
        check_literal(checker);
    else if (first && !is_fixed_text(checker.format))
        report_nonliteral(&checker);
}
