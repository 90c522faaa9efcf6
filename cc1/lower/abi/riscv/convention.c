// RISC-V's calling convention. Its plain rule knows only words: a value of up to two takes the next
// of a0 to a7, and when those run out the next words of the stack, so it may even straddle the two.
// Anything larger is passed by reference. Results come back in the same way, in a0 and a1.
//
// lp64d adds fa0 to fa7, for as long as they last. They take floats and doubles, and also the
// fields of a struct that *flattens* into one or two of those, or into one of those and an integer:
//
//     struct { float x; struct { int n[1]; } y; }     goes in fa0 and a0, though it fits in one
//     word
//
// Arguments for `...` follow the plain rule, and one that is aligned to 16 starts in an even
// register. So a va_list is just a pointer into a row of words. lp64f has floating registers only
// for floats, and lp64 has none.
#include "cc1/lower/abi/riscv/convention.h"

#include "cc1/lower/value/value.h"
#include "cc1/riscv/registers.h"
#include "cc1/sema/messages/report.h"
#include "lib/target/riscv/processor.h"

enum { MOST_FIELDS = 2, DEEPEST_EMPTY = 6, DOUBLE_WORD = 2 * WORD };

static bool suits_floating_register(uint64_t size) {
    return size <= riscv_float_argument_size(&options.file_settings.features);
}

// ---- Flattening

static bool add_field(Passing *fields, IrType type, uint64_t offset, uint64_t size) {
    if (fields->count == MOST_FIELDS)
        return false;
    add_part(fields, type, offset, size);
    return true;
}

static bool flatten(Passing *fields, const Type *type, uint64_t offset, unsigned depth);

static bool flatten_members(Passing *fields, const Type *type, uint64_t offset, unsigned depth) {
    for (const Member *member = type->tag->members; member; member = member->next) {
        uint64_t start = offset + member->offset, bytes = (member->bit_width + 7) / 8;
        if (!member->is_bit_field
                ? !flatten(fields, member->type, start, depth + 1)
                : bytes && (bytes > WORD || !add_field(fields, IR_I64, start, bytes)))
            return false;
    }
    return true;
}

// False if the type has no place in a flattened struct, as a union or a pointer has none.
static bool flatten(Passing *fields, const Type *type, uint64_t offset, unsigned depth) {
    if (depth > DEEPEST_TYPE || !type->is_complete)
        return false;
    if (!type->size && depth > DEEPEST_EMPTY) // there may be very many ways down to nothing
        return true;
    if (type->kind == TYPE_STRUCT)
        return flatten_members(fields, type, offset, depth);
    if (is_array(type) || (is_complex(type) && is_floating(type->base))) {
        uint64_t length = is_array(type) ? type->length : 2;
        for (uint64_t i = 0; i < length; i++)
            if (!type->size ||
                !flatten(fields, type->base, offset + i * type->base->size, depth + 1))
                return false;
        return length;
    }
    if (is_floating(type))
        return suits_floating_register(type->size) &&
               add_field(fields, ir_type_for(type), offset, type->size);
    return is_integer(type) && type->size <= WORD && add_field(fields, IR_I64, offset, type->size);
}

// The one member that fills a struct, if the others are empty; otherwise the type itself.
static const Type *unwrap(const Type *type) {
    for (;;) {
        const Type *inner = is_array(type) ? type->base : NULL;
        for (const Member *member = type->kind == TYPE_STRUCT ? type->tag->members : NULL; member;
             member = member->next) {
            if (!member->type->is_complete)
                return type;
            if (!member->is_bit_field && member->type->size == type->size)
                inner = member->type;
        }
        if (!inner || inner->size != type->size)
            return type;
        type = inner;
    }
}

static bool takes_floating_registers(Passing *passing, const Type *type,
                                     const ArgumentSpace *space) {
    const Type *inner = unwrap(type);
    if (!flatten(passing, type, 0, 0)) { // as gcc does, look past what has no size
        *passing = (Passing){0};
        if (inner->kind == TYPE_STRUCT || type->alignment < inner->canonical->alignment ||
            !flatten(passing, inner, 0, 0))
            return false;
    }
    unsigned floating = 0;
    for (unsigned i = 0; i < passing->count; i++)
        floating += ir_is_floating(passing->parts[i].type);
    if (floating && type->size > UINT8_MAX)
        error_at(type->tag->location,
                 "passing or returning a struct with so much padding is not supported");
    return floating && space->floating_registers + floating <= ARGUMENT_REGISTERS &&
           space->integer_registers + (passing->count - floating) <= ARGUMENT_REGISTERS;
}

// ---- Classifying

// The bits above a small struct mean nothing, whereas an I32 would promise its sign.
static Passing cut_into_words(const Type *type) {
    Passing passing = {0};
    if (type->size > DOUBLE_WORD)
        return (Passing){.kind = PASS_BY_REFERENCE};
    if (is_integer(type) || is_pointer(type)) {
        add_part(&passing, is_wide(type) ? IR_I64 : passed_type_for(type), 0,
                 MIN(type->size, WORD));
    } else {
        passing.as_bytes = true;
        if (type->size)
            add_part(&passing, IR_I64, 0, MIN(type->size, WORD));
    }
    if (type->size > WORD)
        add_part(&passing, IR_I64, WORD, type->size - WORD);
    return passing;
}

// A lone float stays one in the IR, even if it is then placed in an integer register.
static Passing cut_up(const Type *type, const ArgumentSpace *space) {
    Passing passing = {0};
    if (is_floating(type) && type->size <= WORD && !space->are_unnamed) {
        add_part(&passing, ir_type_for(type), 0, type->size);
        return passing;
    }
    bool may_flatten = !space->are_unnamed && (type->kind == TYPE_STRUCT || is_complex(type));
    return may_flatten && takes_floating_registers(&passing, type, space) ? passing
                                                                          : cut_into_words(type);
}

static ArgumentPlace place(ArgumentSpace *space, IrType type, IrBlockArgument block) {
    assert(!block.alignment);
    if (type == ALIGNING_MARK) {
        space->integer_registers += space->integer_registers % 2;
        space->stack = align_up(space->stack, DOUBLE_WORD);
        return (ArgumentPlace){0};
    }
    if (ir_is_floating(type) && suits_floating_register(ir_size(type)) &&
        space->floating_registers < ARGUMENT_REGISTERS)
        return (ArgumentPlace){.reg = FA0 + space->floating_registers++};
    if (space->integer_registers < ARGUMENT_REGISTERS)
        return (ArgumentPlace){.reg = A0 + space->integer_registers++};
    space->stack += WORD;
    return (ArgumentPlace){.offset = space->stack - WORD};
}

// A _BitInt of two words is passed as an __int128 is, though it lies in memory as words do.
static bool is_doubly_aligned(const Type *type, const Passing *passing) {
    return is_wide(type) || (type->canonical->alignment >= DOUBLE_WORD && passing->count &&
                             passing->parts[0].type == IR_I64 && passing->as_bytes);
}

// __builtin_va_arg_pack may move an unnamed argument to another place, so its gap stays undecided.
static Passing classify(const Type *type, ArgumentSpace *space) {
    Passing passing = cut_up(type, space);
    bool is_odd = space->integer_registers == ARGUMENT_REGISTERS && space->stack % DOUBLE_WORD;
    if ((is_odd || space->are_unnamed) && is_doubly_aligned(type, &passing)) {
        passing.skipped = 1;
        passing.skipped_type = space->are_unnamed ? ALIGNING_MARK : IR_I64;
        place(space, passing.skipped_type, (IrBlockArgument){0});
    }
    place_parts(&riscv_abi, &passing, space);
    return passing;
}

static Passing classify_returned(const Type *type, unsigned widest_vector) {
    (void)widest_vector;
    Passing passing = cut_up(type, &(ArgumentSpace){0});
    return passing.kind == PASS_BY_REFERENCE ? (Passing){.kind = PASS_IN_MEMORY} : passing;
}

static Register place_result(ArgumentSpace *space, IrType type) {
    return place(space, type, (IrBlockArgument){0}).reg;
}

static Rvalue take_argument(Lowering *lower, Value list, Type *type) {
    IrBuilder *ir = &lower->ir;
    Passing passing = classify_argument(&riscv_abi, type, &(ArgumentSpace){.are_unnamed = true});
    bool is_indirect = passing.kind == PASS_BY_REFERENCE;
    Value address = build_load(ir, IR_I64, list, 0);
    if (is_doubly_aligned(type, &passing))
        address =
            build_immediate(ir, IR_AND, build_offset(ir, address, DOUBLE_WORD - 1), -DOUBLE_WORD);
    build_store(ir, list, build_offset(ir, address, is_indirect ? WORD : WORD * passing.count), 0);
    if (is_indirect)
        address = build_load(ir, IR_I64, address, 0);
    return type->has_variable_size ? scalar(type, address)
                                   : load_rvalue(lower, object_at(type, address));
}

const Abi riscv_abi = {
    .classify_argument = classify,
    .classify_result = classify_returned,
    .place_argument = place,
    .place_result = place_result,
    .take_variable_argument = take_argument,
    .preserved = SAVED_X_REGISTERS | SAVED_F_REGISTERS,
    .drops_result_pointer = true,
    .passes_unnamed_apart = true,
    .stack_unit = WORD,
    .stack_alignment = RISCV_STACK_ALIGNMENT,
    .array_alignment = WORD,
    .aggregate_alignment = WORD,
};
