// What printf and scanf read and write through their arguments, and whether it fits. Whether the
// arguments have the right types is checked in ../warnings/, as the call is parsed.
#include "cc1/sema/trace/trace.h"

#include "cc1/sema/constants/constant.h"

// One conversion, such as %-8.3s.
typedef struct Directive {
    int64_t width, precision; // -1 if there is none, or if it is an argument
    unsigned star_count;
    bool has_precision, has_sign, has_size, is_narrowed, allocates;
    char letter;
} Directive;

static int64_t read_amount(const char **at, Directive *directive) {
    enum { LARGEST = 1 << 30 };
    if (**at == '*') {
        directive->star_count++;
        ++*at;
    }
    int64_t amount = -1;
    for (; **at >= '0' && **at <= '9'; ++*at)
        amount = MIN(MAX(amount, 0) * 10 + (**at - '0'), LARGEST);
    return amount;
}

// `*at` is just after the %. False if it is one that is not followed here.
static bool read_directive(const char **at, Directive *directive, bool is_scanf) {
    *directive = (Directive){.precision = -1};
    for (; **at && strchr("-+ #0'", **at); ++*at)
        directive->has_sign |= **at == '+' || **at == ' ';
    directive->width = read_amount(at, directive);
    if (**at == '.') {
        ++*at;
        directive->has_precision = true;
        directive->precision = read_amount(at, directive);
    }
    if (is_scanf && **at == 'm') {
        directive->allocates = true;
        ++*at;
    }
    directive->is_narrowed = **at == 'h';
    for (; **at && strchr("hlLqjzt", **at); ++*at)
        directive->has_size = true;
    directive->letter = **at;
    if (!**at || !strchr(is_scanf ? "diouxXcspnfFeEgGaA[%" : "diouxXcspfFeEgGaA%", *(*at)++))
        return false;
    if (directive->letter != '[')
        return true;
    *at += **at == '^';
    const char *end = **at ? strchr(*at + 1, ']') : NULL;
    *at = end ? end + 1 : *at;
    return end;
}

static const char *format_of(const Call *call) {
    const Value *pointer = call->values[argument_in_role(call, 'f')];
    const Object *object = object_of(pointer);
    return object && object->kind == OBJECT_LITERAL && string_length(pointer) >= 0
               ? object->origin->string->bytes + pointer->low
               : NULL;
}

// Where the format is not understood, anything may be done with the arguments from here on.
static void give_up_from(const Call *call, uint32_t argument) {
    for (; argument < call->count; argument++)
        expose(call->values[argument]);
    forget_exposed();
}

// printf.

// How many characters are printed.
typedef struct Length {
    int64_t least;
    bool is_exact;
    int64_t most; // for level 2: with the longest number, and arrays that are full. May be 0.
} Length;

static bool is_signed(const Directive *directive) {
    return directive->letter == 'd' || directive->letter == 'i';
}

static int64_t length_of_number(const Directive *directive, int64_t number) {
    unsigned base = directive->letter == 'o' ? 8 : strchr("xX", directive->letter) ? 16 : 10;
    bool is_negative = is_signed(directive) && number < 0;
    int64_t digits = number || !directive->has_precision;
    for (uint64_t rest = (is_negative ? -(uint64_t)number : (uint64_t)number) / base; rest;
         rest /= base)
        digits++;
    return MAX(digits, directive->precision) +
           (is_negative || (is_signed(directive) && directive->has_sign));
}

static int64_t longest_number(const Directive *directive, const Value *value,
                              const Expr *argument) {
    const Type *type = as_written(argument)->type;
    if (!is_integer(type) || directive->is_narrowed)
        return 0;
    value = value ? value : new_unknown(type);
    if (value->low < 0 && !is_signed(directive))
        return length_of_number(directive, argument->type->width < 64 ? UINT32_MAX : UINT64_MAX);
    return MAX(length_of_number(directive, value->low), length_of_number(directive, value->high));
}

static Length length_of_integer(const Directive *directive, const Value *value,
                                const Expr *argument) {
    int64_t number = 0;
    if (value && value->kind == VALUE_NUMBER && !directive->has_size)
        number = value->low > 0                            ? value->low
                 : value->high < 0 && is_signed(directive) ? value->high
                                                           : 0;
    const Sweep *sweep = value ? value->sweep : NULL;
    if (is_constant_sweep(sweep) && is_sure(sweep->since) && number >= 0 && !directive->has_size)
        number = MAX(number, MAX(sweep->first.constant, sweep->last.constant));
    return (Length){length_of_number(directive, number), false,
                    longest_number(directive, value, argument)};
}

static Length length_of_string(const Call *call, uint32_t argument, const Directive *directive) {
    const Value *pointer = call->values[argument];
    if (directive->has_size || !is_pointer(call->expr->arguments[argument]->type))
        return (Length){0};
    if (!directive->has_precision && object_of(pointer))
        check_string(call, argument);
    int64_t length = string_length(pointer);
    int64_t limit = directive->has_precision ? directive->precision : INT32_MAX;
    if (length < 0 || limit < 0)
        return (Length){.most = MIN(room_at(call, argument, true) - 1, limit)};
    return (Length){MIN(length, limit), .is_exact = true};
}

static Length length_of(const Call *call, uint32_t argument, const Directive *directive) {
    enum { SHORTEST_FLOAT = 3 }; // "inf"
    switch (directive->letter) {
    case 's': return length_of_string(call, argument, directive);
    case 'c':
    case 'p':
    case 'g':
    case 'G': return (Length){.least = 1};
    default:
        if (strchr("diouxX", directive->letter))
            return length_of_integer(directive, call->values[argument],
                                     call->expr->arguments[argument]);
        return (Length){directive->has_precision && directive->precision <= 0 ? 1 : SHORTEST_FLOAT,
                        .is_exact = false};
    }
}

static void check_reads_own_output(const Call *call, uint32_t argument) {
    if (*call->library->roles == 'w' && is_same_place(call->values[0], call->values[argument]) &&
        complain(WARNING_RESTRICT, BEYOND_GCC, call->expr->arguments[argument],
                 "'%s' reads %s while it is writing to it", call->name,
                 quoted(call->expr->arguments[argument])))
        note_in(call->expr->arguments[0]->range,
                "print into another buffer, or to append, start at the end of this one");
}

static Length measure_output(const Call *call) {
    const char *at = format_of(call);
    uint32_t argument = strlen(call->library->roles);
    Length total = {.is_exact = at != NULL};
    while (at && *at) {
        Directive directive;
        if (*at++ != '%' || *at == '%') {
            at += at[-1] == '%';
            total.least++;
            total.most++;
            continue;
        }
        if (!read_directive(&at, &directive, false) || directive.letter == '%' ||
            argument + directive.star_count >= call->count) {
            total.is_exact = false;
            break;
        }
        argument += directive.star_count;
        if (directive.letter == 's')
            check_reads_own_output(call, argument);
        Length length = length_of(call, argument++, &directive);
        total.least += MAX(length.least, directive.width);
        total.most += MAX(MAX(length.least, length.most), directive.width);
        total.is_exact &= length.is_exact && !directive.star_count;
    }
    if (argument < call->count)
        give_up_from(call, argument);
    return total;
}

static void check_limit(const Call *call, Length length) {
    const Value *limit = call->values[1];
    int64_t room = room_at(call, 0, true);
    bool is_strict = warning_level(WARNING_FORMAT_TRUNCATION, 1) == 2;
    if (!is_exact(limit) || limit->low <= 0)
        return;
    if (room >= 0 && limit->low > room) {
        if (complain(WARNING_STRINGOP_OVERFLOW, BEYOND_GCC, call->expr->arguments[1],
                     "this lets 'snprintf' write %s into %s, which has room for %ld",
                     counted(limit->low, "byte"), quoted(call->expr->arguments[0]), room))
            note_room(call, 0, limit->low);
    } else if (length.least >= limit->low && (is_strict || call->expr == trace.ignored_value)) {
        complain(WARNING_FORMAT_TRUNCATION, BEYOND_GCC, call->expr,
                 "the output is cut short: it takes %s%s with its '\\0', and the limit is %ld",
                 length.is_exact ? "" : "at least ", counted(length.least + 1, "byte"), limit->low);
    } else if (is_strict && length.most >= limit->low) {
        complain(
            WARNING_FORMAT_TRUNCATION, BEYOND_GCC, call->expr,
            "the output may be cut short: it takes up to %s with its '\\0', and the limit is %ld",
            counted(length.most + 1, "byte"), limit->low);
    }
}

static void check_room(const Call *call, Length length) {
    int64_t room = room_at(call, 0, true);
    bool is_certain = length.least >= room;
    int64_t size = (is_certain ? length.least : length.most) + 1;
    if (room >= 0 && size > room &&
        (is_certain || warning_level(WARNING_FORMAT_OVERFLOW, 1) == 2) &&
        complain(WARNING_FORMAT_OVERFLOW, BEYOND_GCC, call->expr,
                 "'sprintf' %s %s into %s, which has room for %ld",
                 !is_certain       ? "may write up to"
                 : length.is_exact ? "writes"
                                   : "writes at least",
                 counted(size, "byte"), quoted(call->expr->arguments[0]), room))
        note_room(call, 0, size);
}

const Value *follow_printf(const Call *call) {
    Length length = measure_output(call);
    trace.now.has_printed |= *call->library->roles != 'w';
    if (*call->library->roles != 'w')
        return NULL;
    bool has_limit = argument_in_role(call, 'n') >= 0;
    if (has_limit)
        check_limit(call, length);
    else
        check_room(call, length);
    write_string(call->values[0], length.is_exact && !has_limit ? length.least : -1);
    return NULL;
}

// scanf.

static void follow_input(const Call *call, uint32_t argument, const Directive *directive) {
    const Value *pointer = call->values[argument];
    const Expr *expr = call->expr->arguments[argument];
    if (!is_pointer(expr->type))
        return;
    check_pointer(pointer, expr);
    check_writable(pointer, expr);
    bool is_string = directive->letter == 's' || directive->letter == '[';
    bool is_text = (is_string || directive->letter == 'c') && !directive->allocates;
    if (!is_text && object_of(pointer) && expr->kind == EXPR_ADDRESS)
        check_extent(pointer, expr->operand);
    // Even the shortest word needs two bytes.
    int64_t room = room_at(call, argument, true), size = MAX(directive->width, 1) + is_string;
    if (is_text && room >= 0 && size > room &&
        complain(WARNING_FORMAT_OVERFLOW, BEYOND_GCC, expr,
                 "'%s' may write %s%s into %s, which has room for %ld", call->name,
                 counted(size, "byte"), directive->width < 0 ? " or more" : "", quoted(expr),
                 room) &&
        is_string)
        note_in(call->expr->arguments[argument_in_role(call, 'f')]->range,
                "it stores a '\\0' after the characters that it reads");
    overwrite(pointer,
              is_text || is_void(expr->type->base) ? INT64_MAX : (int64_t)expr->type->base->size);
}

const Value *follow_scanf(const Call *call) {
    const char *at = format_of(call);
    uint32_t argument = strlen(call->library->roles);
    while (at && (at = strchr(at, '%')) && argument < call->count) {
        Directive directive;
        at++;
        if (!read_directive(&at, &directive, true))
            break;
        if (!directive.star_count && directive.letter != '%')
            follow_input(call, argument++, &directive);
    }
    give_up_from(call, argument);
    return NULL;
}
