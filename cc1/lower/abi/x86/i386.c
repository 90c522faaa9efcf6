// The System V convention for i386. The processor has few registers, so the arguments lie on the
// stack in order, each padded to a multiple of 4 bytes. For `struct s f(char c, double d)`, the
// callee finds
//
//      0(%esp)   the return address
//      4(%esp)   where to put the result, as for any struct; the callee pops this one word
//      8(%esp)   c
//     12(%esp)   d, which is aligned only to 4
//
// An integer comes back in %eax, or %edx:%eax, and so does a decimal value that fits there. A
// binary floating value comes on top of the x87's stack.
//
// Attributes move the first few words into registers: regparm into %eax, %edx and %ecx, and
// fastcall and thiscall into %ecx and %edx. No document gives their rules for all types, so these
// are the ones that gcc 12 is seen to follow.
#include "cc1/lower/abi/x86/conventions.h"
#include "cc1/lower/value/value.h"
#include "lib/target/x86/processor.h"

enum { WORD = 4, ROW_LENGTH = 3, VECTOR_ARGUMENT_REGISTERS = 3 };

// ---- Placing

static unsigned registers_left(const ArgumentSpace *space) {
    return __builtin_popcount(space->convention & CONVENTION_REGISTERS &
                              ~first_registers(space->integer_registers));
}

static Register take_register(ArgumentSpace *space) {
    static const Register usual[ROW_LENGTH] = {RAX, RDX, RCX}, fast[ROW_LENGTH] = {RCX, RDX};
    while (!(space->convention & CONVENTION_FIRST_REGISTER << space->integer_registers))
        space->integer_registers++;
    return (space->convention & CONVENTION_FAST ? fast : usual)[space->integer_registers++];
}

// Of an I64 in registers, the place is that of its low half.
static ArgumentPlace place(ArgumentSpace *space, IrType type, IrBlockArgument block) {
    if (!block.alignment) {
        if (ir_is_integer(type) && registers_left(space) > (type == IR_I64)) {
            Register low = take_register(space);
            if (type == IR_I64)
                take_register(space);
            return (ArgumentPlace){.reg = low};
        }
        if (ir_is_vector(type) && space->floating_registers < VECTOR_ARGUMENT_REGISTERS)
            return (ArgumentPlace){.reg = XMM0 + space->floating_registers++};
        unsigned size = type == IR_F80 ? 3 * WORD : ir_size(type);
        block = (IrBlockArgument){size, size >= SSE_SIZE ? size : WORD};
    }
    uint64_t offset = align_up(space->stack, MAX(block.alignment, WORD));
    space->stack = offset + align_up(MIN(block.size, UINT32_MAX), WORD);
    return (ArgumentPlace){.offset = offset};
}

// The halves of an I64 are placed one after the other.
static Register place_result(ArgumentSpace *space, IrType type) {
    if (ir_is_integer(type))
        return space->integer_registers++ ? RDX : RAX;
    return ir_is_vector(type) ? XMM0 : ST0;
}

// ---- Classifying

// What a struct or an array counts as, if one member or element fills it.
static const Type *filling_of(const Type *type) {
    for (;;) {
        const Type *inner = is_array(type) && type->length == 1 ? type->base : NULL;
        const Member *member = type->kind == TYPE_STRUCT && !type->tag->has_flexible_member
                                   ? type->tag->members
                                   : NULL;
        for (; member && !inner; member = member->next)
            if (member->type->size == type->size && !member->is_bit_field)
                inner = member->type;
        if (!inner)
            return type;
        type = inner;
    }
}

// A vector that is too wide for the processor is just so many words.
static bool counts_as_integers(const Type *type, unsigned widest_vector) {
    const Type *filling = filling_of(type);
    return !is_floating(filling) && !is_complex(filling) &&
           !(is_vector(filling) && filling->size > WORD &&
             filling->size <= MAX(widest_vector, SSE_SIZE));
}

// The next registers go to an argument that cannot use them.
static void skip_registers(ArgumentSpace *space, uint64_t count) {
    for (; count && space->integer_registers < ROW_LENGTH; count--)
        space->convention &= ~(CONVENTION_FIRST_REGISTER << space->integer_registers++);
}

static Passing in_one_part(const Type *type, IrType carrier) {
    Passing passing = {0};
    add_part(&passing, carrier, 0, type->size);
    return passing;
}

static Passing classify_words(const Type *type, ArgumentSpace *space) {
    uint64_t words = align_up(type->size, WORD) / WORD;
    bool is_refused = space->convention & CONVENTION_FAST && (words > 1 || is_record(type));
    if (is_refused || words > registers_left(space)) {
        skip_registers(space, words);
        return (Passing){.kind = PASS_IN_MEMORY};
    }
    Passing passing = {0};
    if (form_of(type) == FORM_SCALAR && !is_vector(type))
        passing = in_one_part(type, passed_type_for(type));
    else
        for (unsigned offset = 0; offset < type->size; offset += WORD)
            add_part(&passing, IR_I32, offset, MIN(type->size - offset, WORD));
    place_parts(&i386_abi, &passing, space);
    return passing;
}

static bool fills_vector_register(const Type *type, unsigned widest_vector) {
    return is_vector(type) && type->size >= SSE_SIZE && type->size <= widest_vector;
}

static Passing classify(const Type *type, ArgumentSpace *space) {
    if (!type->size)
        return (Passing){0};
    if (counts_as_integers(type, space->widest_vector))
        return classify_words(type, space);
    if (is_held_as_integer(type)) // but no register may take it for one
        return (Passing){.kind = PASS_IN_MEMORY, .as_bytes = true};
    if (!fills_vector_register(type, space->widest_vector) || space->is_variadic ||
        space->floating_registers == VECTOR_ARGUMENT_REGISTERS)
        return (Passing){.kind = PASS_IN_MEMORY};
    Passing passing = in_one_part(type, ir_type_for(type));
    place_parts(&i386_abi, &passing, space);
    return passing;
}

// Whether it and all its parts are as large as some integer.
static bool is_like_an_integer(const Type *type, unsigned depth) {
    if (type->size > 2 * WORD || !is_power_of_two(type->size) || depth > DEEPEST_TYPE)
        return false;
    if (is_array(type))
        return is_like_an_integer(type->base, depth + 1);
    for (const Member *member = is_record(type) ? type->tag->members : NULL; member;
         member = member->next)
        if (member->type->size ? !is_like_an_integer(member->type, depth + 1)
                               : !member->type->is_complete)
            return false;
    return true;
}

// Under -freg-struct-return.
static Passing classify_small_record(const Type *type) {
    const Type *filling = filling_of(type);
    if (is_floating(filling) && filling->size < SSE_SIZE)
        return in_one_part(type, ir_type_for(filling));
    if (!is_like_an_integer(type, 0) || (is_vector(filling) && filling->size > WORD))
        return (Passing){.kind = PASS_IN_MEMORY};
    return in_one_part(type, type->size > WORD ? IR_I64 : IR_I32);
}

static Passing classify_i386_result(const Type *type, unsigned widest_vector) {
    if (options.returns_small_structs && is_record(type))
        return classify_small_record(type);
    if (fills_vector_register(type, widest_vector) || (is_floating(type) && type->size < SSE_SIZE))
        return in_one_part(type, ir_type_for(type));
    if (is_record(type) || type->size > (is_vector(type) ? WORD : 2 * WORD))
        return (Passing){.kind = PASS_IN_MEMORY};
    return in_one_part(type, type->size > WORD ? IR_I64 : IR_I32);
}

// gcc puts vectors of 8 bytes in MMX's registers, and has SSE's without SSE2. Whether it
// gives a general register to a smaller vector depends on its lanes and on the options.
static bool departs_from_gcc(const Type *type, Convention convention, const IrFunction *function) {
    if (!is_vector(type) || is_single_floating_lane(type))
        return false;
    if (type->size <= WORD)
        return convention & CONVENTION_REGISTERS;
    if (type->size == 2 * WORD)
        return settings_have(function->settings, FEATURE_MMX);
    return type->size == SSE_SIZE && settings_have(function->settings, FEATURE_SSE) &&
           widest_vector(function) < SSE_SIZE;
}

static bool holds_aligned_scalar(const Type *type) {
    if (type->alignment < SSE_SIZE || type->kind == TYPE_LONG_DOUBLE)
        return false;
    if (is_array(type))
        return holds_aligned_scalar(type->base);
    if (!is_record(type))
        return true;
    for (const Member *member = type->tag->members; member; member = member->next)
        if (holds_aligned_scalar(member->type))
            return true;
    return false;
}

// Only what SSE instructions may want aligned is.
static uint32_t argument_alignment(const Type *type) {
    return holds_aligned_scalar(type) ? type->alignment : WORD;
}

// The list is a pointer to the next argument.
static Rvalue take_argument(Lowering *lower, Value list, Type *type) {
    if (type->has_variable_size)
        return scalar(type, take_argument(lower, list, ADDRESS_TYPE).value);
    IrBuilder *ir = &lower->ir;
    Value address = build_load(ir, IR_I32, list, 0);
    int64_t alignment = type->size ? argument_alignment(type) : WORD;
    if (alignment > WORD)
        address = build_immediate(ir, IR_AND, build_offset(ir, address, alignment - 1), -alignment);
    build_store(ir, list, build_offset(ir, address, align_up(type->size, WORD)), 0);
    return load_rvalue(lower, object_at(type, address));
}

const Abi i386_abi = {
    .classify_argument = classify,
    .classify_result = classify_i386_result,
    .place_argument = place,
    .place_result = place_result,
    .take_variable_argument = take_argument,
    .argument_alignment = argument_alignment,
    .departs_from_gcc = departs_from_gcc,
    .preserved = REGISTER_BIT(RBX) | REGISTER_BIT(RBP) | REGISTER_BIT(RSI) | REGISTER_BIT(RDI),
    .pops_result_pointer = true,
    .stack_unit = WORD,
    .stack_alignment = STACK_ALIGNMENT,
    .array_alignment = WORD,
    .aggregate_alignment = 2 * SSE_SIZE,
};
