// Conversions between types.
//
// The processor converts only between floating values and signed integers of 32 or 64 bits. The
// unsigned 64-bit conversions are built from those, without branches; anything that involves 128
// bits or a decimal type is a call, to a function named after its two types, such as __floattidf.
#include "cc1/ir/edit.h"
#include "cc1/ir/fold.h"
#include "cc1/lower/value/passing.h"
#include "cc1/lower/value/value.h"

#include <stdio.h>

enum { SIGN_BIT = 63 };

static Rvalue call_conversion(Lowering *lower, const char *verb, const char *from, const char *to,
                              Rvalue value, Type *type) {
    char name[sizeof "__bid_floatunsditd"];
    const char *prefix = is_decimal(value.type) || is_decimal(type) ? "bid_" : "";
    bool is_within_radix =
        is_floating(value.type) && is_floating(type) && is_decimal(value.type) == is_decimal(type);
    snprintf(name, sizeof name, "__%s%s%s%s%s", prefix, verb, from, to, is_within_radix ? "2" : "");
    return CALL_RUNTIME(lower, name, type, value);
}

static const char *integer_mode(const Type *type) {
    return is_wide(type) ? "ti" : type->size == 8 ? "di" : "si";
}

// The integer type of the runtime library's functions that holds every value of this one.
static Type *library_integer(const Type *type, const Type *floating) {
    return integer_of_size(MAX(type->size, is_decimal(floating) ? 4 : 8), type->is_unsigned);
}

// The narrowest type of the processor's conversions that holds every value of this one, or
// IR_VOID if there is none.
static IrType signed_container(const Type *type) {
    unsigned width = type->width + type->is_unsigned;
    return width <= 32 ? IR_I32 : width <= 64 ? IR_I64 : IR_VOID;
}

static Rvalue integer_to_integer(Lowering *lower, Rvalue value, Type *type) {
    IrBuilder *ir = &lower->ir;
    // gcc extends the sign of a pointer.
    bool is_signed = !value.type->is_unsigned || is_pointer(value.type);
    if (LIKELY(!is_wide(type))) {
        value.value = build_resize(ir, value.low, ir_type_for(type), is_signed);
    } else if (!is_wide(value.type)) {
        value.low = build_resize(ir, value.value, IR_I64, is_signed);
        value.high = is_signed ? build_immediate(ir, IR_SHIFT_RIGHT, value.low, SIGN_BIT)
                               : integer_constant(lower, IR_I64, 0);
    }
    value.type = type;
    return wrap_to_type(lower, value);
}

// A number too large to be signed is halved, converted and doubled. A long double has room for the
// bit that this drops; for the others it is folded into its neighbour, so that it still rounds.
static Value large_to_floating(IrBuilder *ir, Value value, IrType type) {
    Value dropped = build_immediate(ir, IR_AND, value, 1);
    Value half = build_immediate(ir, IR_SHIFT_RIGHT_UNSIGNED, value, 1);
    if (type != IR_F80)
        half = build_binary(ir, IR_OR, half, dropped);
    Value result = build_convert(ir, IR_INTEGER_TO_FLOAT, type, half);
    result = build_binary(ir, IR_ADD, result, result);
    if (type != IR_F80)
        return result;
    return build_binary(ir, IR_ADD, result, build_convert(ir, IR_INTEGER_TO_FLOAT, type, dropped));
}

// Each way converts for itself, so that no exception is raised by a result that is not used.
static Rvalue unsigned_long_to_floating(Lowering *lower, Value value, Type *type) {
    IrBuilder *ir = &lower->ir;
    IrType format = ir_type_for(type);
    int64_t known;
    if (ir_is_constant(ir->function, value, &known))
        return scalar(type, known < 0 ? large_to_floating(ir, value, format)
                                      : build_convert(ir, IR_INTEGER_TO_FLOAT, format, value));
    if (lower->machine->convert_unsigned)
        return scalar(type, lower->machine->convert_unsigned(lower, value, format));
    Lvalue answer = copy_to_temporary(lower, scalar(type, ir_undefined(ir->function, format)));
    BlockId large = new_block(lower), small = new_block(lower), done = new_block(lower);
    build_branch(ir, build_compare_immediate(ir, IF_LESS, value, 0), large, small, LIKELY_FALSE);
    build_join(ir, large);
    store_rvalue(lower, answer, scalar(type, large_to_floating(ir, value, format)));
    build_jump(ir, done);
    build_join(ir, small);
    store_rvalue(lower, answer,
                 scalar(type, build_convert(ir, IR_INTEGER_TO_FLOAT, format, value)));
    build_join(ir, done);
    return load_rvalue(lower, answer);
}

// A value of 2^63 or more has that much taken off, and gets it back as the top bit.
static Value floating_to_unsigned_long(Lowering *lower, Value value) {
    IrBuilder *ir = &lower->ir;
    if (lower->machine->convert_unsigned && ir_opcode(ir->function, value) != IR_CONSTANT)
        return lower->machine->convert_unsigned(lower, value, IR_I64);
    IrType type = ir_type_of(ir->function, value);
    Bits power = floating_negate(ir_format(type), ir_floating_number(type, INT64_MIN));
    Value limit = ir_floating_constant(ir->function, type, power);
    Value is_large = build_compare(ir, IF_GREATER_EQUAL, value, limit);
    Value excess = build_convert(ir, IR_INTEGER_TO_FLOAT, type, is_large);
    value = build_binary(ir, IR_SUBTRACT, value, build_binary(ir, IR_MULTIPLY, excess, limit));
    value = build_convert(ir, IR_FLOAT_TO_INTEGER, IR_I64, value);
    Value top = build_resize(ir, is_large, IR_I64, false);
    return build_binary(ir, IR_XOR, value, build_immediate(ir, IR_SHIFT_LEFT, top, SIGN_BIT));
}

static Rvalue integer_to_floating(Lowering *lower, Rvalue value, Type *type) {
    IrBuilder *ir = &lower->ir;
    if (is_wide(value.type) || is_computed_by_calls(type)) {
        value = integer_to_integer(lower, value, library_integer(value.type, type));
        const char *verb = !value.type->is_unsigned ? "float"
                           : is_decimal(type)       ? "floatuns"
                                                    : "floatun";
        return call_conversion(lower, verb, integer_mode(value.type), floating_mode(type), value,
                               type);
    }
    IrType container = signed_container(value.type);
    if (container == IR_VOID)
        return unsigned_long_to_floating(lower, value.value, type);
    Value integer = build_resize(ir, value.value, container, !value.type->is_unsigned);
    return scalar(type, build_convert(ir, IR_INTEGER_TO_FLOAT, ir_type_for(type), integer));
}

static Rvalue lower_floating_to_integer(Lowering *lower, Rvalue value, Type *type) {
    IrBuilder *ir = &lower->ir;
    IrType container = signed_container(type);
    if (is_wide(type) || is_computed_by_calls(value.type)) {
        Type *whole = library_integer(type, value.type);
        value = call_conversion(lower, type->is_unsigned ? "fixuns" : "fix",
                                floating_mode(value.type), integer_mode(whole), value, whole);
    } else if (container == IR_VOID) {
        value = scalar(twin_of(INT64_TYPE, true), floating_to_unsigned_long(lower, value.value));
    } else {
        value = scalar(container == IR_I32 ? INT_TYPE : INT64_TYPE,
                       build_convert(ir, IR_FLOAT_TO_INTEGER, container, value.value));
    }
    return integer_to_integer(lower, value, type);
}

// Of two types of one size, the one of higher rank counts as the wider.
Rvalue convert_floating_by_call(Lowering *lower, Rvalue value, Type *type) {
    const Type *from = value.type;
    bool extends =
        type->size != from->size ? type->size > from->size : type_rank(type) > type_rank(from);
    return call_conversion(lower, extends ? "extend" : "trunc", floating_mode(value.type),
                           floating_mode(type), value, type);
}

static Rvalue floating_to_floating(Lowering *lower, Rvalue value, Type *type) {
    const Type *from = value.type;
    if (is_binary128(from) != is_binary128(type))
        return convert_floating_by_call(lower, value, type);
    return scalar(type,
                  build_convert(&lower->ir, IR_FLOAT_TO_FLOAT, ir_type_for(type), value.value));
}

Rvalue convert_rvalue(Lowering *lower, Rvalue value, Type *type) {
    const Type *from = value.type;
    if (is_void(type))
        return no_value();
    if (is_vector(type))
        return vector_convert(lower, value, type);
    if (!is_scalar(type))
        return scalar(type, value.address);
    if (type->kind == TYPE_BOOL && from->kind != TYPE_BOOL)
        return scalar(type, build_resize(&lower->ir, truth_of(lower, value), IR_I8, false));
    if (is_complex(from) || is_complex(type))
        return complex_convert(lower, value, type);
    if ((is_decimal(from) && is_floating(type)) || (is_decimal(type) && is_floating(from)))
        return from->kind == type->kind ? scalar(type, value.value)
                                        : convert_floating_by_call(lower, value, type);
    if (UNLIKELY(is_half(type)))
        return round_to_half(lower, value, type);
    if (UNLIKELY(is_half(from)))
        return convert_rvalue(lower, half_to_float(lower, value), type);
    if (is_multiword(from) || is_multiword(type))
        return multiword_convert(lower, value, type);
    if (is_floating(from))
        return is_floating(type) ? floating_to_floating(lower, value, type)
                                 : lower_floating_to_integer(lower, value, type);
    return is_floating(type) ? integer_to_floating(lower, value, type)
                             : integer_to_integer(lower, value, type);
}

Rvalue reinterpret_rvalue(Lowering *lower, Rvalue value, Type *type) {
    if (form_of(value.type) == FORM_SCALAR && form_of(type) == FORM_SCALAR) {
        IrType from = ir_type_for(value.type), to = ir_type_for(type);
        if (from == to || type->size < WIDE_SIZE)
            return scalar(type, build_convert(&lower->ir, IR_REINTERPRET, to, value.value));
    }
    return load_rvalue(lower, (Lvalue){type->canonical, rvalue_address(lower, value),
                                       .alignment = value.type->canonical->alignment});
}

Value bits_of(Lowering *lower, Rvalue value) {
    return reinterpret_rvalue(lower, value, integer_of_size(value.type->size, true)).value;
}
