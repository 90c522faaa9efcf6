// System V's va_arg, in plain IR.
//
// A variadic function saves its argument registers in one area, and a va_list holds two offsets
// into it, for the integer and for the SSE registers, and a pointer to the arguments on the stack.
// An argument comes from the saved registers if all of its parts do.
#include "cc1/lower/abi/x86/conventions.h"
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/passing.h"
#include "cc1/lower/value/value.h"

// The integer registers, or the SSE ones.
typedef struct RegisterKind {
    unsigned counter; // where in the va_list the offset of the next one is
    unsigned size, end;
} RegisterKind;

static const RegisterKind integer_kind = {VA_INTEGER_OFFSET, EIGHTBYTE, VA_INTEGER_AREA_END};
static const RegisterKind sse_kind = {VA_SSE_OFFSET, SSE_SIZE, VA_SSE_AREA_END};

// Goes on only if that many registers are left.
static void require_registers(Lowering *lower, Value list, RegisterKind kind, unsigned count,
                              BlockId otherwise) {
    IrBuilder *ir = &lower->ir;
    if (!count)
        return;
    Value offset = build_load(ir, IR_I32, build_offset(ir, list, kind.counter), 0);
    Value fits = build_compare_immediate(ir, IF_BELOW_EQUAL, offset, kind.end - count * kind.size);
    BlockId next = new_block(lower);
    build_branch(ir, fits, next, otherwise, EVEN_ODDS);
    build_join(ir, next);
}

// The address where the next register was saved.
static Value take_register(IrBuilder *ir, Value list, IrType type) {
    RegisterKind kind = ir_is_integer(type) ? integer_kind : sse_kind;
    Value counter = build_offset(ir, list, kind.counter);
    Value offset = build_load(ir, IR_I32, counter, 0);
    build_store(ir, counter, build_immediate(ir, IR_ADD, offset, kind.size), 0);
    Value area = build_load(ir, IR_I64, build_offset(ir, list, VA_REGISTER_AREA), 0);
    return build_binary(ir, IR_ADD, area, build_resize(ir, offset, IR_I64, false));
}

static Value take_from_registers(Lowering *lower, Value list, Type *type, const Passing *passing) {
    IrBuilder *ir = &lower->ir;
    if (passing->count == 1 && passing->parts[0].size == type->size)
        return take_register(ir, list, passing->parts[0].type);
    Value parts[IR_MOST_RESULTS];
    for (unsigned i = 0; i < passing->count; i++) {
        IrType part = passing->parts[i].type;
        parts[i] = build_load(ir, part, take_register(ir, list, part), 0);
    }
    return rvalue_address(lower, join_registers(lower, type, passing, parts, 0));
}

static Value take_from_stack(IrBuilder *ir, Value list, const Type *type) {
    Value pointer = build_offset(ir, list, VA_STACK_AREA);
    Value address = build_load(ir, IR_I64, pointer, 0);
    if (is_all_padding(type))
        return address;
    uint64_t alignment = stack_argument_alignment(&sysv64_abi, type);
    if (alignment > EIGHTBYTE)
        address = build_immediate(ir, IR_AND, build_offset(ir, address, alignment - 1), -alignment);
    build_store(ir, pointer, build_offset(ir, address, align_up(type->size, EIGHTBYTE)), 0);
    return address;
}

Rvalue take_sysv64_argument(Lowering *lower, Value list, Type *type) {
    IrBuilder *ir = &lower->ir;
    ArgumentSpace needed = {0};
    Passing passing = classify_argument(&sysv64_abi, type, &needed);
    if (passing.kind == PASS_BY_REFERENCE)
        return scalar(type, take_sysv64_argument(lower, list, ADDRESS_TYPE).value);
    if (passing.kind == PASS_IN_MEMORY)
        return load_rvalue(lower, object_at(type, take_from_stack(ir, list, type)));

    Value found = new_temporary(lower, ADDRESS_TYPE).address;
    BlockId on_stack = new_block(lower), end = new_block(lower);
    require_registers(lower, list, integer_kind, needed.integer_registers, on_stack);
    require_registers(lower, list, sse_kind, needed.floating_registers, on_stack);
    build_store(ir, found, take_from_registers(lower, list, type, &passing), 0);
    build_jump(ir, end);
    build_join(ir, on_stack);
    build_store(ir, found, take_from_stack(ir, list, type), 0);
    build_join(ir, end);
    return load_rvalue(lower, object_at(type, build_load(ir, IR_I64, found, 0)));
}
