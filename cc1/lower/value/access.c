// Reading and writing an object of any type.
#include "cc1/lower/value/atomic.h"
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/passing.h"
#include "cc1/lower/value/unset.h"

// Of each half of a value in FORM_PAIR.
static IrType half_type(const Type *type) {
    return is_complex(type) ? ir_type_for(type->base) : IR_I64;
}

Rvalue constant_rvalue(Lowering *lower, Type *type, Bits bits) {
    if (is_multiword(type))
        return multiword_constant(lower, type, bits);
    if (UNLIKELY(is_wide(type)))
        return pair(type, integer_constant(lower, IR_I64, bits.low),
                    integer_constant(lower, IR_I64, bits.high));
    IrType ir_type = ir_type_for(type);
    if (!ir_is_wide(ir_type))
        return scalar(type, ir_constant(&lower->function, ir_type, bits.low));
    if (ir_is_vector(ir_type))
        return scalar(type, ir_uniform_constant(&lower->function, ir_type, IR_I64, bits.low));
    return scalar(type, ir_wide_constant(&lower->function, ir_type, (IrWide){bits.low, bits.high}));
}

Rvalue zero_rvalue(Lowering *lower, Type *type) {
    if (!is_complex(type))
        return constant_rvalue(lower, type, (Bits){0});
    Rvalue zero = zero_rvalue(lower, type->base);
    return make_complex(lower, type, zero, zero);
}

Value size_in_bytes(Lowering *lower, const Type *type) {
    if (!type->has_variable_size)
        return integer_constant(lower, lower->function.pointer_type, type->size);
    return load_rvalue(lower, local_object(lower, type->size_variable)).value;
}

// Gives the tag to the loads and stores that have been made since the instruction `first`.
static void tag_accesses(Lowering *lower, Value first, AccessTag tag) {
    for (Value value = first; value < lower->function.instructions.count; value++)
        if (ir_has_tag(ir_at(&lower->function, value)))
            ir_at(&lower->function, value)->tag = tag;
}

// Such as a member of a packed struct, on a processor that cannot reach it at once. It is copied to
// or from a temporary, and the optimiser makes shifts of that.
bool is_misaligned(Lvalue object) {
    return UNLIKELY(!target_costs->allows_unaligned_access) && !is_array(object.type) &&
           !object.type->has_variable_size &&
           alignment_of_lvalue(object) < MIN(object.type->canonical->alignment, WIDE_SIZE);
}

static Rvalue load_misaligned(Lowering *lower, Lvalue source) {
    Lvalue copy = new_temporary(lower, source.type);
    build_copy_memory(&lower->ir, copy.address, source.address, source.type->size,
                      alignment_of_lvalue(source), access_flags(source.type));
    return load_rvalue(lower, copy);
}

Rvalue load_rvalue(Lowering *lower, Lvalue source) {
    IrBuilder *ir = &lower->ir;
    Type *type = source.type;
    Form form = form_of(type);
    if (form == FORM_NONE)
        return no_value();
    if (is_remote(source))
        return load_remotely(lower, source);
    if (UNLIKELY(source.bit_field))
        return load_bit_field(lower, source);
    if (UNLIKELY(type->qualifiers & QUALIFIER_ATOMIC) && !is_array(type))
        return load_atomically(lower, source, ORDER_SEQUENTIAL);
    if (is_misaligned(source))
        return load_misaligned(lower, source);
    if (form == FORM_MEMORY)
        return scalar(type, source.address);

    unsigned flags = access_flags(type);
    Rvalue value = {.type = type};
    if (form == FORM_SCALAR) {
        value.value = build_load(ir, ir_type_for(type), source.address, flags);
    } else {
        value.low = build_load(ir, half_type(type), source.address, flags);
        Value upper = build_offset(ir, source.address, type->size / 2);
        value.high = build_load(ir, half_type(type), upper, flags);
    }
    return wrap_to_type(lower, value); // the ABI leaves the spare bits of a _BitInt unspecified
}

static void copy_object(Lowering *lower, Lvalue target, Rvalue source) {
    if (UNLIKELY(target.type->has_variable_size)) {
        CALL_RUNTIME(lower, "memmove", ADDRESS_TYPE, scalar(ADDRESS_TYPE, target.address),
                     scalar(ADDRESS_TYPE, source.address),
                     scalar(SIZE_TYPE, size_in_bytes(lower, target.type)));
        return;
    }
    unsigned flags = access_flags(target.type) | access_flags(source.type);
    build_copy_memory(&lower->ir, target.address, rvalue_address(lower, source), target.type->size,
                      MIN(alignment_of_lvalue(target), source.type->canonical->alignment), flags);
}

static Rvalue store_by_form(Lowering *lower, Lvalue target, Rvalue value) {
    IrBuilder *ir = &lower->ir;
    Type *type = target.type;
    if (UNLIKELY(target.bit_field))
        return store_bit_field(lower, target, value);
    if (UNLIKELY(type->qualifiers & QUALIFIER_ATOMIC)) {
        store_atomically(lower, target, value, ORDER_SEQUENTIAL);
        return value;
    }
    if (form_of(type) != FORM_NONE && is_misaligned(target)) {
        copy_object(lower, target, value);
        return value;
    }
    unsigned flags = access_flags(type);
    switch (form_of(type)) {
    case FORM_NONE: break;
    case FORM_SCALAR: build_store(ir, target.address, value.value, flags); break;
    case FORM_PAIR:
        build_store(ir, target.address, value.low, flags);
        build_store(ir, build_offset(ir, target.address, type->size / 2), value.high, flags);
        break;
    case FORM_MEMORY:
        copy_object(lower, target, value);
        return type->qualifiers & QUALIFIER_VOLATILE ? value : scalar(type, target.address);
    }
    return value;
}

Rvalue store_rvalue(Lowering *lower, Lvalue target, Rvalue value) {
    if (is_remote(target))
        return store_remotely(lower, target, value);
    Value first = lower->function.instructions.count;
    Rvalue stored = store_by_form(lower, target, value);
    if (target.tag.kind)
        tag_accesses(lower, first, target.tag);
    if (checks_unset(lower) && is_scalar(target.type))
        note_store(lower, target, value);
    return stored;
}

Lvalue copy_to_temporary(Lowering *lower, Rvalue value) {
    Lvalue temporary = new_temporary(lower, value.type);
    store_rvalue(lower, temporary, value);
    return temporary;
}

Rvalue read_object(Lowering *lower, Lvalue source) {
    Value first = lower->function.instructions.count;
    Rvalue value = load_rvalue(lower, source);
    if (source.tag.kind && !is_remote(source))
        tag_accesses(lower, first, source.tag);
    if (LIKELY(form_of(value.type) != FORM_MEMORY) ||
        !(holds_volatile(value.type) || is_number_in_memory(value.type)) || is_array(value.type) ||
        value.type->has_variable_size)
        return value;
    return load_rvalue(lower, copy_to_temporary(lower, value));
}

Value rvalue_address(Lowering *lower, Rvalue value) {
    if (form_of(value.type) == FORM_MEMORY)
        return value.address;
    return copy_to_temporary(lower, value).address;
}

// ---- Odd numbers of bytes, in pieces of falling size

static IrType type_of_piece(unsigned at, unsigned size, uint32_t alignment) {
    IrType type = ir_integer_of_size(size - at);
    alignment = alignment_at(alignment, at);
    return can_access(ir_size(type), alignment) ? type : ir_integer_of_size(alignment);
}

Value load_bytes(Lowering *lower, Value address, unsigned size, uint32_t alignment,
                 unsigned flags) {
    IrBuilder *ir = &lower->ir;
    IrType type = size > 4 ? IR_I64 : IR_I32;
    Value whole = integer_constant(lower, type, 0);
    for (unsigned at = 0; at < size; at += ir_size(type_of_piece(at, size, alignment))) {
        IrType piece_type = type_of_piece(at, size, alignment);
        Value piece = build_load(ir, piece_type, build_offset(ir, address, at), flags);
        piece = build_immediate(ir, IR_SHIFT_LEFT, build_resize(ir, piece, type, false), 8 * at);
        whole = build_binary(ir, IR_OR, whole, piece);
    }
    return whole;
}

void store_bytes(Lowering *lower, Value address, Value value, unsigned size, uint32_t alignment,
                 unsigned flags) {
    IrBuilder *ir = &lower->ir;
    for (unsigned at = 0; at < size; at += ir_size(type_of_piece(at, size, alignment))) {
        IrType piece_type = type_of_piece(at, size, alignment);
        Value piece = build_immediate(ir, IR_SHIFT_RIGHT_UNSIGNED, value, 8 * at);
        piece = build_resize(ir, piece, piece_type, false);
        build_store(ir, build_offset(ir, address, at), piece, flags);
    }
}
