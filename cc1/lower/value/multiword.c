// A _BitInt of more than two words. It stays in memory, and each operator is a call that writes its
// result to a new temporary. lib/bit_int/calls.h has the agreement with the runtime library.
//
// An operand is always a temporary too, since read_object copies the program's own objects. So no
// side effect can change it before it is used, and the run-time checks see each access.
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/passing.h"
#include "cc1/lower/value/value.h"
#include "cc1/sema/constants/digits.h"

enum { DIGIT_SIZE = DIGIT_BITS / 8, MOST_STORES = 16 };

static Rvalue number(Lowering *lower, uint32_t value) {
    return constant_rvalue(lower, UNSIGNED_TYPE, (Bits){value, 0});
}

static Rvalue pointer(Value address) {
    return scalar(ADDRESS_TYPE, address);
}

// A type of whole digits that holds every value of this one. gcc extends the sign of a pointer.
static Type *holder_of(Type *type) {
    if (is_multiword(type))
        return type;
    return integer_of_size(MAX(type->size, DIGIT_SIZE), type->is_unsigned && !is_pointer(type));
}

static Rvalue shape(Lowering *lower, uint64_t size, unsigned width, bool is_unsigned) {
    return number(lower, size / DIGIT_SIZE * SHAPE_ONE_DIGIT + (is_unsigned ? 0 : SHAPE_IS_SIGNED) +
                             width);
}

static Rvalue shape_of(Lowering *lower, Type *type) {
    const Type *holder = holder_of(type);
    return shape(lower, holder->size, type->width, holder->is_unsigned);
}

static Rvalue digits_of(Lowering *lower, Rvalue integer) {
    return pointer(rvalue_address(lower, convert_rvalue(lower, integer, holder_of(integer.type))));
}

static Rvalue load_result(Lowering *lower, Lvalue result, Type *type) {
    return convert_rvalue(lower, load_rvalue(lower, result), type);
}

static Rvalue shifted(Lowering *lower, Rvalue source, Rvalue source_shape, Rvalue places,
                      Type *type) {
    Lvalue result = new_temporary(lower, holder_of(type));
    CALL_RUNTIME(lower, "__mini_bit_int_shift", VOID_TYPE, pointer(result.address),
                 shape_of(lower, type), digits_of(lower, source), source_shape, places);
    return load_result(lower, result, type);
}

Rvalue multiword_constant(Lowering *lower, Type *type, Bits bits) {
    unsigned count = type->size / DIGIT_SIZE;
    if (count > MOST_STORES && !is_stand_in(bits, type))
        return multiword_convert(
            lower, constant_rvalue(lower, integer_of_size(WIDE_SIZE, false), bits), type);
    Value object = new_temporary(lower, type).address;
    for (unsigned i = 0; i < count; i++)
        build_store(&lower->ir, build_offset(&lower->ir, object, i * DIGIT_SIZE),
                    number(lower, integer_digit(bits, type, i)).value, 0);
    return scalar(type, object);
}

Rvalue multiword_binary(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right) {
    Type *type = left.type;
    if (operation == EXPR_SHIFT_RIGHT)
        right = apply_unary(lower, EXPR_NEGATE, right);
    if (operation == EXPR_SHIFT_LEFT || operation == EXPR_SHIFT_RIGHT)
        return shifted(lower, left, shape_of(lower, type), right, type);
    Value result = new_temporary(lower, type).address;
    CALL_RUNTIME(lower, "__mini_bit_int_compute", VOID_TYPE,
                 number(lower, digit_operation(operation)), shape_of(lower, type), pointer(result),
                 pointer(left.address), pointer(right.address));
    return scalar(type, result);
}

// -x is 0 - x, and ~x is -1 - x.
Rvalue multiword_unary(Lowering *lower, ExprKind operation, Rvalue operand) {
    uint64_t word = operation == EXPR_NEGATE ? 0 : UINT64_MAX;
    return multiword_binary(lower, EXPR_SUBTRACT,
                            multiword_constant(lower, operand.type, (Bits){word, word}), operand);
}

Value multiword_compare(Lowering *lower, ExprKind comparison, Rvalue left, Rvalue right) {
    Rvalue order =
        CALL_RUNTIME(lower, "__mini_bit_int_compare", INT_TYPE, shape_of(lower, left.type),
                     pointer(left.address), pointer(right.address));
    return apply_comparison(lower, comparison, order, zero_rvalue(lower, INT_TYPE));
}

Rvalue multiword_low_bits(Lowering *lower, Rvalue integer, unsigned width, bool is_unsigned) {
    return shifted(lower, integer, shape(lower, 0, width, is_unsigned), number(lower, 0),
                   integer.type);
}

Rvalue multiword_convert(Lowering *lower, Rvalue value, Type *type) {
    Type *from = value.type;
    if (from->canonical == type->canonical)
        return scalar(type, value.address);
    if (!is_floating(from) && !is_floating(type))
        return shifted(lower, value, shape_of(lower, from), number(lower, 0), type);
    Type *real = is_floating(from) ? from : type;
    Lvalue room =
        object_at(real->canonical, new_temporary(lower, &basic_types[TYPE_FLOAT128]).address);
    Rvalue format = number(lower, floating_format(real));
    if (is_floating(type)) {
        CALL_RUNTIME(lower,
                     is_decimal(real) ? "__mini_bit_int_to_decimal" : "__mini_bit_int_to_floating",
                     VOID_TYPE, pointer(room.address), format, pointer(value.address),
                     shape_of(lower, from));
        return load_rvalue(lower, room);
    }
    Value result = new_temporary(lower, type).address;
    build_zero_memory(&lower->ir, room.address, WIDE_SIZE, WIDE_SIZE, 0);
    store_rvalue(lower, room, value);
    CALL_RUNTIME(lower,
                 is_decimal(real) ? "__mini_bit_int_from_decimal" : "__mini_bit_int_from_floating",
                 VOID_TYPE, pointer(result), shape_of(lower, type), pointer(room.address), format);
    return scalar(type, result);
}

Rvalue multiword_exactly(Lowering *lower, ExprKind operation, Rvalue left, Rvalue right, Type *type,
                         Value *overflowed) {
    Lvalue result = new_temporary(lower, holder_of(type));
    Rvalue first = digits_of(lower, left), second = digits_of(lower, right);
    *overflowed = CALL_RUNTIME(lower, "__mini_bit_int_overflow", INT_TYPE,
                               number(lower, digit_operation(operation)), pointer(result.address),
                               shape_of(lower, type), first, shape_of(lower, left.type), second,
                               shape_of(lower, right.type))
                      .value;
    return load_result(lower, result, type);
}
