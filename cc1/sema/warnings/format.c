// -Wformat: finding the format string of a call, and reading it as the function will.
#include "cc1/sema/warnings/format.h"

#include "cc1/sema/constants/constant.h"

void report_conversion(const FormatChecker *checker, const char *problem, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, problem);
    put_format_list(&message, problem, arguments);
    va_end(arguments);
    if (!checker->has_failed)
        warning_in(WARNING_FORMAT, checker->format->range, "format '%.*s' %s",
                   (int)(checker->at - checker->start), checker->start, buffer_string(&message));
    buffer_free(&message);
}

void reject_conversion(FormatChecker *checker) {
    if (checker->at[-1] == '\n')
        checker->at--;
    report_conversion(checker, "is not a conversion; to get a percent sign, write '%%%%'");
    checker->has_failed = true;
}

static void check_conversions(FormatChecker *checker) {
    while (!checker->has_failed && (checker->start = strchr(checker->at, '%'))) {
        checker->at = checker->start + 1;
        if (accept_character(checker, '%'))
            continue;
        switch (checker->style) {
        case FORMAT_PRINTF: check_print_conversion(checker); break;
        case FORMAT_SCANF: check_scan_conversion(checker); break;
        case FORMAT_STRFTIME: check_time_conversion(checker); break;
        default: check_money_conversion(checker);
        }
    }
}

// printf cannot pass over an argument, as it does not know its size.
static void check_skipped_numbers(const FormatChecker *checker) {
    uint32_t skipped =
        ~checker->numbers_used ? (uint32_t)__builtin_ctzll(~checker->numbers_used) : UINT32_MAX;
    if (checker->style == FORMAT_PRINTF && skipped < checker->taken)
        warning_in(WARNING_FORMAT, checker->format->range,
                   "the format has '%u$', so it must also use '%u$'", checker->taken, skipped + 1);
}

// A format may be a choice between several strings. These say what is true of all of them.
typedef struct Verdict {
    uint32_t most_taken;
    bool has_text, has_unknown, has_failed, is_variable;
} Verdict;

// `bytes` reach to the end of their array.
static void check_text(FormatChecker checker, Text bytes, bool is_literal, Verdict *verdict) {
    Range range = checker.format->range;
    size_t length = strnlen(bytes.bytes, bytes.length);
    if (length == bytes.length) {
        warning_in(WARNING_FORMAT, range, "the format does not end with a NUL");
        verdict->has_failed = true;
        return;
    }
    if (is_literal && length + 1 < bytes.length)
        warning_in(WARNING_FORMAT_CONTAINS_NUL, range, "the format has a '\\0', and ends there");
    checker.at = bytes.bytes;
    check_conversions(&checker);
    if (checker.numbering == BY_NUMBER && !checker.has_failed)
        check_skipped_numbers(&checker);
    if (checker.style == FORMAT_SCANF)
        check_scan_format(checker.format, (Text){bytes.bytes, length}, checker.first);
    verdict->has_text |= length || (is_literal && bytes.length > 1);
    verdict->has_failed |= checker.has_failed;
    verdict->most_taken = MAX(verdict->most_taken, checker.taken);
}

// The string that a const array was given.
static const StringLiteral *string_in(const Symbol *array) {
    const Initializer *value = is_array(array->type) ? array->known_value : NULL;
    bool is_string = value && value->count == 1 && value->items[0].value->kind == EXPR_STRING &&
                     !value->items[0].offset &&
                     value->items[0].size == value->items[0].value->string->size;
    return is_string ? value->items[0].value->string : NULL;
}

// False if its text is not known.
static bool check_constant(const FormatChecker *checker, const Expr *format, Verdict *verdict) {
    Constant constant;
    const Expr *written = as_written(format);
    if (written->kind == EXPR_STRING && written->type->base->size != 1) {
        warning_in(WARNING_FORMAT, format->range, "the format is a wide string");
        return verdict->has_failed = true;
    }
    if (written->kind == EXPR_SYMBOL && is_object_kind(written->symbol->kind) &&
        string_in(written->symbol))
        constant =
            (Constant){CONSTANT_STRING, .string = (StringLiteral *)string_in(written->symbol)};
    else if (!is_pointer(format->type) || !evaluate_constant(format, &constant) ||
             constant.kind != CONSTANT_STRING || constant.value.low >= constant.string->size)
        return false;
    check_text(*checker,
               (Text){constant.string->bytes + constant.value.low,
                      constant.string->size - constant.value.low},
               written->kind == EXPR_STRING, verdict);
    return true;
}

// The argument that a function such as gettext makes its result from, or NULL.
static const Expr *untranslated(const Expr *call) {
    const Symbol *function = called_function(call);
    uint32_t index = function ? function->details->translated_index : 0;
    return index && index <= call->argument_count ? call->arguments[index - 1] : NULL;
}

static bool is_constant_array(const Expr *object) {
    return object->kind == EXPR_SYMBOL && is_array(object->type) &&
           object->type->qualifiers & QUALIFIER_CONST &&
           (object->symbol->kind == SYMBOL_LOCAL || object->symbol->is_defined);
}

// Whether the programmer wrote the format, though its text is not known here.
static bool is_fixed_text(const Expr *format) {
    while (format->kind == EXPR_CONVERT || format->kind == EXPR_COMMA || format->kind == EXPR_ADD)
        format = format->kind == EXPR_CONVERT ? format->operand
                 : format->kind == EXPR_COMMA ? format->right
                                              : format->left;
    switch (format->kind) {
    case EXPR_INTEGER:
    case EXPR_STRING: return true;
    case EXPR_ADDRESS:
        if (format->operand->kind == EXPR_DEREFERENCE)
            return is_fixed_text(format->operand->operand);
        return format->operand->kind == EXPR_STRING || is_constant_array(format->operand);
    case EXPR_SYMBOL: return format->symbol->known_value;
    default: return false;
    }
}

static void check_choices(const FormatChecker *checker, const Expr *format, Verdict *verdict) {
    bool truth;
    while (format->kind == EXPR_COMMA ||
           (format->kind == EXPR_CONVERT && as_written(format)->kind != EXPR_STRING &&
            is_pointer(format->operand->type)))
        format = format->kind == EXPR_COMMA ? format->right : format->operand;
    if (format->kind == EXPR_CONDITIONAL) {
        bool is_decided = evaluate_condition(format->condition, &truth);
        if (!is_decided || truth)
            check_choices(checker, format->then, verdict);
        if (!is_decided || !truth)
            check_choices(checker, format->otherwise, verdict);
    } else if (format->kind == EXPR_CALL && untranslated(format)) {
        check_choices(checker, untranslated(format), verdict);
        // Of ngettext's two strings only one is seen here, and the other may use more arguments.
        verdict->has_unknown |=
            strstr(name_text(called_function(format)->name), "ngettext") != NULL;
    } else if (!check_constant(checker, format, verdict)) {
        verdict->has_unknown = true;
        verdict->is_variable |= !is_fixed_text(format);
    }
}

static void report_nonliteral(const FormatChecker *checker) {
    Range range = checker->format->range;
    if (checker->count || checker->style == FORMAT_STRFTIME) {
        warning_in(WARNING_FORMAT_NONLITERAL, range,
                   "the format is not a string literal, so its arguments cannot be checked");
        return;
    }
    Warning warning = warning_is_enabled(WARNING_FORMAT_SECURITY) ? WARNING_FORMAT_SECURITY
                                                                  : WARNING_FORMAT_NONLITERAL;
    if (warning_in(warning, range, "the format is not a string literal, and has no arguments") &&
        checker->style == FORMAT_PRINTF)
        note_in(range,
                "a '%%' in the text would be obeyed; to print it as it is, put \"%%s\" first");
}

void check_format(const SymbolDetails *details, Expr *const *arguments, uint32_t count) {
    uint32_t first = details->format_first_argument;
    if (details->format_index > count || first > count + 1)
        return;
    FormatChecker checker = {details->format_style, arguments[details->format_index - 1],
                             .first = first};
    if (first) {
        checker.arguments = arguments + first - 1;
        checker.count = count - first + 1;
    }
    Verdict verdict = {0};
    check_choices(&checker, checker.format, &verdict);
    if (verdict.is_variable && (first || checker.style == FORMAT_STRFTIME))
        report_nonliteral(&checker);
    if (verdict.has_unknown || verdict.has_failed)
        return;
    if (verdict.most_taken < checker.count)
        warning_in(WARNING_FORMAT_EXTRA_ARGS, checker.arguments[verdict.most_taken]->range,
                   "too many arguments for the format");
    else if (!verdict.has_text)
        warning_in(WARNING_FORMAT_ZERO_LENGTH, checker.format->range, "the format is empty");
}
