// -Wconversion and its kin: conversions that the user did not write, and that may change a value.
//
// The type of an expression overstates what it can hold. With `char a, b`, a + b is an int, yet
// `a = a + b` draws no warning: an operator is judged by its operands, and a value that was only
// widened by what it was before.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"

typedef enum Loss { LOSES_NOTHING, LOSES_SIGN, LOSES_BITS, LOSES_FRACTION } Loss;

// Where a value goes. The width is less than the type's for a bit-field.
typedef struct Receiver {
    const Type *type;
    unsigned width;
} Receiver;

static Loss loss_of_constant(const Expr *number, Receiver to) {
    const Type *from = number->type;
    if (is_integer(from) && is_integer(to.type)) {
        if (integer_fits(number->value, from, to.width, to.type->is_unsigned))
            return LOSES_NOTHING;
        if (!integer_fits(number->value, from, to.width, !to.type->is_unsigned))
            return from->width > to.width ? LOSES_NOTHING : LOSES_SIGN; // -Woverflow has the first
        return to.type->is_unsigned || from->is_unsigned ? LOSES_SIGN : LOSES_BITS;
    }
    Bits there, back, is_equal;
    if (fold_conversion(number->value, from, to.type, &there) != OUTCOME_EXACT &&
        is_integer(to.type))
        return LOSES_NOTHING; // -Woverflow has it
    fold_conversion(there, to.type, from, &back);
    fold_binary(EXPR_EQUAL, from, back, number->value, &is_equal); // as are 2.0dd and 2.dd
    if (wide_of(back) == wide_of(number->value) || is_equal.low)
        return LOSES_NOTHING;
    return is_floating(from) ? LOSES_FRACTION : LOSES_BITS;
}

// Every integer of so many bits is exact.
static unsigned significant_bits(const Type *floating) {
    static const uint8_t bits[] = {
        [FLOATING_BINARY16] = 11,  [FLOATING_BINARY32] = 24,   [FLOATING_BINARY64] = 53,
        [FLOATING_EXTENDED] = 64,  [FLOATING_BINARY128] = 113, [FLOATING_DECIMAL32] = 23,
        [FLOATING_DECIMAL64] = 53, [FLOATING_DECIMAL128] = 112};
    return bits[floating_format(floating)];
}

static Loss loss_of_type(const Expr *value, Receiver to) {
    const Type *from = value->type;
    if (is_floating(from))
        return is_integer(to.type) || significant_bits(to.type) < significant_bits(from)
                   ? LOSES_FRACTION
                   : LOSES_NOTHING;
    const Member *field = bit_field_of(value);
    unsigned width = field ? field->bit_width : from->width;
    if (is_floating(to.type))
        return width - !from->is_unsigned > significant_bits(to.type) ? LOSES_BITS : LOSES_NOTHING;
    if (is_enum(from) || is_enum(to.type))
        return LOSES_NOTHING;
    if (width > to.width)
        return LOSES_BITS;
    bool differ = from->is_unsigned != to.type->is_unsigned;
    return differ && (to.type->is_unsigned || width == to.width) ? LOSES_SIGN : LOSES_NOTHING;
}

// Whether a conversion keeps every bit, so that its operand can be judged in its place.
static bool only_widens(const Expr *conversion) {
    const Type *from = conversion->operand->type, *to = conversion->type;
    if (!is_real(from) || is_integer(from) != is_integer(to) || is_decimal(from) != is_decimal(to))
        return false;
    return is_integer(from) ? from->width < to->width &&
                                  (from->is_unsigned || !to->is_unsigned || conversion->is_implicit)
                            : from->size <= to->size;
}

static Loss loss_of(const Expr *value, Receiver to, unsigned depth);

static Loss loss_of_either(const Expr *a, const Expr *b, Receiver to, unsigned depth) {
    Loss loss = loss_of(a, to, depth);
    return loss ? loss : loss_of(b, to, depth);
}

// Whether anding with this leaves only what the destination can hold.
static bool is_small_mask(const Expr *mask, Receiver to) {
    if (mask->kind == EXPR_INTEGER)
        return !is_negative_integer(mask->value, mask->type) &&
               integer_fits(mask->value, mask->type, to.width, to.type->is_unsigned);
    const Type *type = as_written(mask)->type;
    return type->is_unsigned && type->width <= to.width - !to.type->is_unsigned;
}

static Loss loss_of_operator(const Expr *value, Receiver to, unsigned depth) {
    Loss loss = loss_of_type(value, to);
    const Expr *left = value->left, *right = value->right;
    if (!loss || is_integer(value->type) != is_integer(to.type))
        return loss;
    if (value->kind == EXPR_AND && (is_small_mask(left, to) || is_small_mask(right, to)))
        return LOSES_NOTHING;
    if (value->kind == EXPR_REMAINDER && value->type->is_unsigned && is_number(right) &&
        to.width < 127 &&
        wide_of(right->value) <= (UnsignedWide)1 << (to.width - !to.type->is_unsigned))
        return LOSES_NOTHING;
    if (warning_is_enabled(WARNING_ARITH_CONVERSION) && !expr_kind_is(value->kind, ONLY_INTEGERS) &&
        value->kind != EXPR_DIVIDE)
        return loss;
    bool has_one_operand = !expr_kind_is(value->kind, CALCULATES) ||
                           value->kind == EXPR_SHIFT_LEFT || value->kind == EXPR_SHIFT_RIGHT;
    if (value->kind == EXPR_AND && is_number(right)) // as in c &= ~1
        has_one_operand = true;
    Loss inner =
        has_one_operand ? loss_of(left, to, depth) : loss_of_either(left, right, to, depth);
    return inner == LOSES_SIGN || !inner ? inner : loss;
}

static Loss loss_of(const Expr *value, Receiver to, unsigned depth) {
    if (depth++ == DEEPEST_INSPECTION || !is_real(value->type) || is_truth_value(value))
        return LOSES_NOTHING;
    if (is_number(value))
        return loss_of_constant(value, to);
    if (expr_kind_is(value->kind, CALCULATES) || value->kind == EXPR_NEGATE ||
        value->kind == EXPR_COMPLEMENT)
        return loss_of_operator(value, to, depth);
    if (value->kind == EXPR_CONDITIONAL)
        return loss_of_either(value->then, value->otherwise, to, depth);
    if (value->kind == EXPR_COMMA)
        return loss_of(value->right, to, depth);
    if (value->kind == EXPR_CONVERT && only_widens(value))
        return loss_of(value->operand, to, depth);
    return loss_of_type(value, to);
}

void check_value_is_kept(const Expr *value, const Type *type, unsigned width) {
    static const struct {
        Warning warning;
        const char *what;
    } losses[] = {[LOSES_SIGN] = {WARNING_SIGN_CONVERSION, "sign"},
                  [LOSES_BITS] = {WARNING_CONVERSION, "value"},
                  [LOSES_FRACTION] = {WARNING_FLOAT_CONVERSION, "value"}};
    if (!is_real(type) || type->kind == TYPE_BOOL || !may_run() ||
        (type->canonical == value->type->canonical && width == type->width))
        return;
    Loss loss = loss_of(value, (Receiver){type, width}, 0);
    if (loss)
        warning_in(losses[loss].warning, value->range, "conversion from %s to %s%s %s the %s",
                   quote_type(value_type(value)), width < type->width ? "a bit-field of " : "",
                   quote_type(type), is_number(value) ? "changes" : "may change",
                   losses[loss].what);
}

void check_promotion(const Expr *value, const Type *type) {
    if (value->type->kind == TYPE_FLOAT && type->kind == TYPE_DOUBLE && may_run())
        warning_in(WARNING_DOUBLE_PROMOTION, value->range,
                   "this 'float' is converted to 'double' without a cast");
}

void check_enum_conversion(const Expr *value, const Type *type) {
    const Type *from = enum_of(value);
    if (from && from->tag != type->tag && (from->tag->name || from->alias))
        warning_in(WARNING_ENUM_CONVERSION, value->range, "a value of %s is used as one of %s",
                   quote_type(from), quote_type(type));
}
