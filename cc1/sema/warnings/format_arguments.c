// Matching the conversions of a format with the arguments of the call.
#include "cc1/sema/warnings/format.h"

static TypeKind signed_kind_of(const Type *type) {
    TypeKind twin = type_kinds[type->kind].as_signed;
    return twin ? twin : type->kind;
}

// A difference of sign alone is allowed.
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
                                                             [TYPE_LONG_DOUBLE] = "%Lf",
                                                             [TYPE_DECIMAL32] = "%Hf",
                                                             [TYPE_DECIMAL64] = "%Df",
                                                             [TYPE_DECIMAL128] = "%DDf"};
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

// A small unsigned value suits both %d and %u, as it has become an int that is not negative.
static bool differs_in_sign(const Expr *argument, const Type *wanted) {
    const Type *given = argument->type;
    if (is_pointer(wanted))
        return is_integer(wanted->base) && wanted->base->kind != TYPE_CHAR &&
               given->base->is_unsigned != wanted->base->is_unsigned;
    const Type *written = as_written(argument)->type;
    return is_integer(wanted) && given->is_unsigned != wanted->is_unsigned &&
           !(written->is_unsigned &&
             (written->width < given->width || bit_field_of(as_written(argument))));
}

static void suggest_conversion(const FormatChecker *checker, const Expr *argument,
                               const Type *wanted) {
    bool is_scanf = checker->style == FORMAT_SCANF;
    const Expr *written = as_written(argument);
    const char *better = !is_scanf && written->type->kind == TYPE_CHAR
                             ? "%c"
                             : conversion_for(argument->type, is_scanf);
    if (is_scanf && written->is_lvalue && suits(written->type, wanted->base))
        note_in(argument->range, "scanf needs its address: write '&' before it");
    else if (argument->kind == EXPR_ADDRESS && !argument->is_implicit &&
             (suits(argument->operand->type, wanted) ||
              (is_array(argument->operand->type) && is_pointer(wanted) &&
               suits(argument->operand->type->base, wanted->base))))
        note_in(argument->range, "remove the '&'");
    else if (better && checker->style != FORMAT_STRFMON && checker->at[-1] != '*')
        note_in(checker->format->range, "write '%s' for an argument of this type", better);
}

static void check_argument(const FormatChecker *checker, uint32_t index, Type *wanted,
                           bool is_written) {
    const Expr *argument = checker->arguments[index];
    const Type *type = argument->type;
    Text conversion = {checker->start, checker->at - checker->start};
    uint32_t position = checker->first + index;
    bool is_suitable = suits(type, wanted);
    if (is_suitable && is_pointer(wanted) && is_void(wanted->base) &&
        warning_is_enabled(WARNING_PEDANTIC))
        is_suitable = is_void(type->base) || type_is(type->base, CHARACTER_KIND);
    bool minds_sign = warning_is_enabled(WARNING_FORMAT_SIGNEDNESS) ||
                      (is_written && warning_is_enabled(WARNING_PEDANTIC));
    if (!is_suitable || (minds_sign && checker->at[-1] != 'c' && checker->at[-1] != '*' &&
                         differs_in_sign(argument, wanted))) {
        if (!warning_in(WARNING_FORMAT, argument->range,
                        "format '%.*s' expects %s, but argument %u has type %s",
                        TEXT_ARGUMENTS(conversion), quote_type(wanted), position,
                        quote_type(value_type(argument))))
            return;
        if (is_pointer(type) && checker->at[-1] == 'p' && !is_written)
            note_in(argument->range, "cast it to 'void *'");
        else
            suggest_conversion(checker, argument, wanted);
    } else if (is_written && (type->base->qualifiers & QUALIFIER_CONST)) {
        warning_in(WARNING_FORMAT, argument->range,
                   "format '%.*s' writes through argument %u, which points to something constant",
                   TEXT_ARGUMENTS(conversion), position);
    } else if (is_written && argument->kind == EXPR_INTEGER && !argument->value.low) {
        warning_in(WARNING_FORMAT, argument->range,
                   "format '%.*s' writes through argument %u, which is a null pointer",
                   TEXT_ARGUMENTS(conversion), position);
    }
}

uint32_t read_argument_number(FormatChecker *checker) {
    size_t digits = strspn(checker->at, "0123456789");
    if (!digits || checker->at[digits] != '$')
        return 0;
    uint64_t number = strtoull(checker->at, NULL, 10);
    checker->at += digits + 1;
    if (!number || (checker->arguments && number > checker->count)) {
        report_conversion(checker, "has the number of no argument");
        checker->has_failed = true;
    }
    return MIN(number, UINT32_MAX);
}

void match_argument(FormatChecker *checker, uint32_t number, Type *wanted, bool is_written) {
    Numbering numbering = number ? BY_NUMBER : IN_ORDER;
    if (checker->has_failed)
        return;
    if (checker->numbering && checker->numbering != numbering) {
        report_conversion(
            checker, "mixes two styles: either every argument has a number with '$', or none has");
        checker->has_failed = true;
        return;
    }
    checker->numbering = numbering;
    if (!checker->arguments)
        return;
    uint32_t index = number ? number - 1 : checker->taken;
    if (index >= checker->count) {
        report_conversion(checker, "expects an argument of type %s, but none is left",
                          quote_type(wanted));
        checker->has_failed = true;
        return;
    }
    checker->taken = MAX(checker->taken, index + 1);
    checker->numbers_used |= index < 64 ? (uint64_t)1 << index : 0;
    check_argument(checker, index, wanted, is_written);
}
