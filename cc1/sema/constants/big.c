#include "cc1/sema/constants/big.h"

#include "cc1/sema/unit.h"
#include "lib/c/characters.h"
#include "lib/floating/unpacked.h"

#include "lib/bit_int/decimal.h"

// The upper words of the stand-ins. The lower is a place in the table, from 1.
#define LARGE_POSITIVE ((uint64_t)1 << 62)
#define LARGE_NEGATIVE ((uint64_t)1 << 63)

// One more than the widest type has, for the sign of an unsigned value.
enum { MOST_DIGITS = WIDEST_BIT_INT / DIGIT_BITS + 2, DIRECT_WIDTH = 127 };

static struct {
    VECTOR(Digits) values;
    Map places; // from a value's digits
    uint32_t result[MOST_DIGITS], scratch[2 * MOST_DIGITS];
} table;

bool is_stand_in(Bits value, const Type *type) {
    return is_big(type) && (value.high == LARGE_POSITIVE || value.high == LARGE_NEGATIVE);
}

static Digits view(Bits value, const Type *type, uint32_t *room) {
    if (is_stand_in(value, type))
        return table.values.items[value.low - 1];
    return split_into_digits(room, value.low, value.high, is_big(type) || !type->is_unsigned);
}

#define VIEW(value, type) view(value, type, (uint32_t[SIGNIFICAND_DIGITS]){0})

static Digits new_result(unsigned width, bool is_unsigned) {
    return (Digits){table.result, digits_for(width), width, !is_unsigned};
}

static Bits low_bits(Digits number) {
    return (Bits){(uint64_t)digit_of(number, 1) << DIGIT_BITS | digit_of(number, 0),
                  (uint64_t)digit_of(number, 3) << DIGIT_BITS | digit_of(number, 2)};
}

// The table has each value with a sign, in as few digits as can be.
static Bits keep(Digits number, const Type *type) {
    uint32_t room[SIGNIFICAND_DIGITS];
    if (!is_big(type) || convert_digits((Digits){room, COUNT_OF(room), DIRECT_WIDTH, true}, number))
        return low_bits(number);
    Digits kept = whole_digits(table.scratch, digits_for(number.width + 1), true);
    convert_digits(kept, number);
    while (digit_of(whole_digits(kept.at, kept.count - 1, true), kept.count - 1) ==
           kept.at[kept.count - 1])
        kept = whole_digits(kept.at, kept.count - 1, true);
    Text key = {(const char *)kept.at, kept.count * sizeof *kept.at};
    size_t *place = map_get(&table.places, key);
    if (!place) {
        kept.at = arena_copy(&unit.lasting, key.bytes, key.length);
        VECTOR_PUSH(table.values, kept);
        place = arena_copy(&unit.lasting, &(size_t){table.values.count}, sizeof *place);
        map_put(&table.places, (Text){(const char *)kept.at, key.length}, place);
    }
    return (Bits){*place, digits_are_negative(number) ? LARGE_NEGATIVE : LARGE_POSITIVE};
}

uint32_t integer_digit(Bits value, const Type *type, unsigned index) {
    return digit_of(VIEW(value, type), index);
}

DigitOperation digit_operation(ExprKind operation) {
    static const uint8_t operations[] = {[EXPR_ADD] = DIGITS_ADD,
                                         [EXPR_SUBTRACT] = DIGITS_SUBTRACT,
                                         [EXPR_MULTIPLY] = DIGITS_MULTIPLY,
                                         [EXPR_DIVIDE] = DIGITS_DIVIDE,
                                         [EXPR_REMAINDER] = DIGITS_REMAINDER,
                                         [EXPR_AND] = DIGITS_AND,
                                         [EXPR_OR] = DIGITS_OR,
                                         [EXPR_XOR] = DIGITS_XOR};
    return operations[operation];
}

Outcome fold_big(ExprKind operation, const Type *type, Bits left, Bits right, Bits *result) {
    Digits a = VIEW(left, type), b = VIEW(right, type);
    Digits answer = new_result(type->width, type->is_unsigned);
    bool overflows = false;
    if (operation == EXPR_SHIFT_LEFT || operation == EXPR_SHIFT_RIGHT) {
        int64_t places = (int64_t)right.low;
        if (places < 0)
            return OUTCOME_UNDEFINED;
        shift_digits(answer, a, operation == EXPR_SHIFT_LEFT ? places : -places);
    } else if (operation == EXPR_ADD || operation == EXPR_SUBTRACT || operation == EXPR_MULTIPLY) {
        overflows = digits_overflow(digit_operation(operation), answer, a, b, table.scratch);
    } else if (!expr_kind_is(operation, ON_BITS) && is_zero(right, type)) {
        return OUTCOME_UNDEFINED;
    } else {
        compute_digits(digit_operation(operation), answer, a, b, table.scratch);
        overflows = operation == EXPR_DIVIDE && digits_are_negative(a) && digits_are_negative(b) &&
                    digits_are_negative(answer);
    }
    *result = keep(answer, type);
    return overflows && !type->is_unsigned ? OUTCOME_OVERFLOW : OUTCOME_EXACT;
}

int compare_big(const Type *type, Bits left, Bits right) {
    return compare_digits(VIEW(left, type), VIEW(right, type));
}

bool big_fits(Bits value, const Type *from, unsigned width, bool is_unsigned) {
    return convert_digits(new_result(width, is_unsigned), VIEW(value, from));
}

Outcome convert_big(Bits value, const Type *from, const Type *to, Bits *result) {
    if (is_decimal(to)) {
        Decimal decimal = decimal_of_digits(VIEW(value, from), table.scratch);
        *result = bits_of(pack_decimal(floating_format(to), decimal));
        return OUTCOME_EXACT;
    }
    if (is_floating(to)) {
        *result =
            floating_pack(floating_format(to), number_of_digits(VIEW(value, from), table.scratch));
        return OUTCOME_EXACT;
    }
    Digits answer = new_result(to->width, to->is_unsigned);
    bool fits = true;
    if (is_decimal(from))
        fits = digits_of_decimal(answer, unpack_decimal(floating_format(from), wide_of(value)),
                                 table.scratch);
    else if (is_floating(from))
        fits =
            digits_of_number(answer, floating_unpack(floating_format(from), value), table.scratch);
    else
        convert_digits(answer, VIEW(value, from));
    *result = keep(answer, to);
    return fits ? OUTCOME_EXACT : OUTCOME_OVERFLOW;
}

// In hexadecimal, where it is easier to see what so large a number is.
void put_big(Buffer *buffer, Bits value, const Type *type) {
    Digits number = VIEW(value, type), magnitude = new_result(number.width, true);
    take_magnitude(magnitude, number);
    unsigned index = digits_for(significant_bits_of(magnitude)) - 1;
    put_format(buffer, "%s%#x", digits_are_negative(number) ? "-" : "", magnitude.at[index]);
    while (index--)
        put_format(buffer, "%08x", magnitude.at[index]);
}

Type *read_bit_precise(Text digits, unsigned base, bool is_unsigned, Bits *value) {
    uint32_t *at = table.result;
    unsigned count = 0;
    for (size_t next = 0; next < digits.length && count < MOST_DIGITS; next++) {
        if (digits.bytes[next] == '\'')
            continue;
        uint64_t sum = digit_value(digits.bytes[next]);
        for (unsigned i = 0; i < count; i++, sum >>= DIGIT_BITS) {
            sum += (uint64_t)at[i] * base;
            at[i] = (uint32_t)sum;
        }
        if (sum)
            at[count++] = (uint32_t)sum;
    }
    Digits number = whole_digits(at, count, false);
    unsigned width = MAX(significant_bits_of(number), 1) + !is_unsigned;
    if (width > WIDEST_BIT_INT)
        return NULL;
    Type *type = bit_int_type(width, is_unsigned, FLAVOUR_STANDARD);
    *value = keep(number, type);
    return type;
}
