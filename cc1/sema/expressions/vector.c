// GNU C's vectors, on which the operators work element by element.
#include "cc1/sema/declarations/initializer.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/vector_sizes.h"

// Whether every value that the scalar may have is also a value of the element's type.
static bool converts_exactly(const Expr *scalar, const Type *element) {
    const Type *type = scalar->type;
    if (!is_real(type) || is_decimal(type) || (is_floating(type) && is_integer(element)))
        return false;
    if (!is_number(scalar))
        return is_integer(type) == is_integer(element) ? type->size <= element->size
                                                       : type->size < element->size;
    if (is_integer(element))
        return integer_fits(scalar->value, type, element->width, true) ||
               integer_fits(scalar->value, type, element->width, false);
    Bits there, back;
    fold_conversion(scalar->value, type, element, &there);
    fold_conversion(there, element, type, &back);
    return wide_of(back) == wide_of(scalar->value);
}

// An operand as a vector of this type, or NULL.
static Expr *as_vector(Expr *operand, Type *type, bool is_shift_count) {
    const Type *from = operand->type;
    if (!is_vector(from)) {
        if (is_shift_count ? !is_integer(from) : !converts_exactly(operand, type->base))
            return NULL;
        return new_unary(EXPR_SPLAT, type, convert(operand, type->base));
    }
    if (unqualified_types_are_compatible(from, type))
        return operand;
    bool has_same_shape = from->size == type->size && from->length == type->length &&
                          is_integer(from->base) == is_integer(type->base);
    return has_same_shape ? new_unary(EXPR_REINTERPRET, type, operand) : NULL;
}

Expr *build_vector_binary(ExprKind kind, Expr *left, Expr *right, Location location) {
    Type *type = value_type(is_vector(left->type) ? left : right);
    bool is_shift = kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT;
    bool needs_integers = expr_kind_is(kind, ONLY_INTEGERS);
    Expr *first = as_vector(left, type, false), *second = as_vector(right, type, is_shift);
    if (!first || !second || (needs_integers && !is_integer(type->base)))
        return invalid_operands(kind, left, right, location);
    if (expr_kind_is(kind, COMPARES)) {
        type = vector_of(integer_of_size(type->base->size, false), type->length);
        type->may_alias = true; // and so may be assigned whatever the sign of the elements
    }
    return new_binary(kind, type, first, second, location);
}

Expr *build_vector_conversion(Expr *vector, Type *type, Location location) {
    if (is_invalid(vector) || is_error(type))
        return error_expr(location);
    if (!is_vector(vector->type) || !is_vector(type) || vector->type->length != type->length) {
        error_at(location, "'__builtin_convertvector' needs two vector types of one length");
        return error_expr(location);
    }
    return new_unary(EXPR_CONVERT, type->unqualified, vector);
}

Expr *build_shuffle(Expr **arguments, uint32_t count, Location location) {
    const Type *mask = arguments[count - 1]->type;
    Type *type = value_type(arguments[0]);
    if (!is_vector(type) || !unqualified_types_are_compatible(type, arguments[count - 2]->type))
        error_at(location, "'__builtin_shuffle' needs one or two vectors of one type");
    else if (!is_vector(mask) || !is_integer(mask->base) || mask->size != type->size ||
             mask->length != type->length)
        error_in(arguments[count - 1]->range,
                 "the mask must be a vector of integers in the shape of %s", quote_type(type));
    else
        return new_builtin(BUILTIN_SHUFFLE, type, arguments, count, location);
    return error_expr(location);
}

// A compound literal of the elements that were asked for.
static Expr *gather_elements(Expr **arguments, uint32_t count, Type *type, Location location) {
    uint64_t first_length = arguments[0]->type->length;
    Expr *setup = NULL;
    Expr *sources[] = {save_value(arguments[0], &setup), save_value(arguments[1], &setup)};
    InitializerBuilder builder;
    begin_initializer(&builder, type, false, location);
    open_brace(&builder, location);
    for (uint32_t i = 2; i < count; i++) {
        uint64_t index = (int64_t)arguments[i]->value.low == -1 ? 0 : arguments[i]->value.low;
        bool is_second = index >= first_length;
        Expr *place = new_integer(LONG_TYPE, is_second ? index - first_length : index, location);
        add_value(&builder, build_subscript(sources[is_second], place, location));
    }
    close_brace(&builder);
    return new_sequence(
        setup, build_compound_literal(type, finish_initializer(&builder, &type), false, location));
}

// Whether lowering can shuffle it as a whole.
static bool is_ordinary_vector(const Type *type) {
    return type->size >= SMALLEST_VECTOR && type->size <= LARGEST_VECTOR &&
           type->base->size <= sizeof(uint64_t);
}

Expr *build_shuffle_vector(Expr **arguments, uint32_t count, Location location) {
    Type *first = arguments[0]->type, *second = arguments[1]->type;
    if (!is_vector(first) || !is_vector(second) || !is_power_of_two(count - 2) ||
        !types_are_compatible(first->base, second->base)) {
        error_at(location, "'__builtin_shufflevector' needs two vectors with one type of element, "
                           "and a number of indices that is a power of two");
        return error_expr(location);
    }
    for (uint32_t i = 2; i < count; i++) {
        Bits index = {0};
        require_integer_constant(arguments[i], "the index of an element", &index);
        if ((int64_t)index.low != -1 && index.low >= first->length + second->length) // -1 is any
            error_in(arguments[i]->range, "the vectors have no element with this index");
        arguments[i] = new_integer(LONG_TYPE, index.low, location);
    }
    Type *type = vector_of(first->base, count - 2);
    if (is_ordinary_vector(first) && is_ordinary_vector(second) && is_ordinary_vector(type))
        return new_builtin(BUILTIN_SHUFFLEVECTOR, type, arguments, count, location);
    return gather_elements(arguments, count, type, location);
}
