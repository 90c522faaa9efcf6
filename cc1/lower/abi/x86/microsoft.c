// Microsoft's convention for x86-64, which the attribute ms_abi asks for. It goes almost by size
// alone. Every argument has eight bytes of the stack, and anything else is passed by reference. The
// first four travel in the register that belongs to their position instead, but keep their room.
#include "cc1/lower/abi/x86/conventions.h"
#include "cc1/lower/value/value.h"

enum { SHADOW_SPACE = MICROSOFT_ARGUMENT_REGISTERS * EIGHTBYTE };

// What has the size of an integer travels as one, unless it is a float or a double.
static Passing classify_by_size(const Type *type, PassingKind otherwise) {
    if (type->size > EIGHTBYTE || !is_power_of_two(type->size))
        return (Passing){.kind = otherwise};
    Passing passing = {0};
    add_part(&passing,
             is_floating(type) && !is_held_as_integer(type)
                 ? ir_type_for(type)
                 : ir_promoted(ir_integer_of_size(type->size)),
             0, type->size);
    return passing;
}

static Passing classify_microsoft_argument(const Type *type, ArgumentSpace *space) {
    if (is_single_floating_lane(type))
        return (Passing){.kind = PASS_BY_REFERENCE};
    Passing passing = classify_by_size(type, PASS_BY_REFERENCE);
    place_parts(&microsoft_abi, &passing, space);
    return passing;
}

static Passing classify_microsoft_result(const Type *type, unsigned widest_vector) {
    (void)widest_vector;
    if (type->size != SSE_SIZE || !(is_integer(type) || is_vector(type)) ||
        is_single_floating_lane(type))
        return classify_by_size(type, PASS_IN_MEMORY);
    Passing passing = {0};
    add_part(&passing, IR_V128, 0, SSE_SIZE);
    return passing;
}

static ArgumentPlace place_by_position(ArgumentSpace *space, IrType type, IrBlockArgument block) {
    assert(!block.alignment);
    ArgumentPlace place = {.offset = space->stack};
    space->stack += EIGHTBYTE;
    if (place.offset < SHADOW_SPACE)
        place.reg = microsoft_argument_register(place.offset / EIGHTBYTE, is_sse(type));
    return place;
}

// The list is a pointer into the row of eightbytes.
static Rvalue take_argument(Lowering *lower, Value list, Type *type) {
    IrBuilder *ir = &lower->ir;
    Value address = build_load(ir, IR_I64, list, 0);
    build_store(ir, list, build_offset(ir, address, EIGHTBYTE), 0);
    if (classify_argument(&microsoft_abi, type, &(ArgumentSpace){0}).kind == PASS_BY_REFERENCE)
        address = build_load(ir, IR_I64, address, 0);
    return type->has_variable_size ? scalar(type, address)
                                   : load_rvalue(lower, object_at(type, address));
}

const Abi microsoft_abi = {
    .classify_argument = classify_microsoft_argument,
    .classify_result = classify_microsoft_result,
    .place_argument = place_by_position,
    .place_result = place_x86_64_result,
    .take_variable_argument = take_argument,
    .preserved = MICROSOFT_CALLEE_SAVED,
    .drops_padding = true,
    .stack_unit = EIGHTBYTE,
    .stack_alignment = STACK_ALIGNMENT,
    .least_stack = SHADOW_SPACE,
    .array_alignment = SSE_SIZE,
    .aggregate_alignment = 2 * SSE_SIZE,
};
