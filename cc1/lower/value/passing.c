// The IR's calls pass only scalars and blocks of memory, so this is where a small struct is taken
// apart and a large result gets its hidden pointer.
#include "cc1/lower/value/passing.h"

#include "cc1/lower/value/forwarding.h"
#include "cc1/lower/value/frame.h"
#include "cc1/lower/value/value.h"
#include "cc1/sema/builtins/builtin.h"

// ---- Values in registers

// A narrow object, such as a _Float16, may travel in the low bits of a floating register.
static Value bits_to_part(IrBuilder *ir, Value bits, RegisterPart part) {
    if (ir_is_integer(part.type) && ir_is_integer(ir_type_of(ir->function, bits)))
        return build_resize(ir, bits, part.type, true);
    return build_convert(ir, IR_REINTERPRET, part.type, bits);
}

static Value part_to_bits(IrBuilder *ir, Value value) {
    IrType type = ir_integer_of_size(ir_size(ir_type_of(ir->function, value)));
    return build_convert(ir, IR_REINTERPRET, type, value);
}

static uint32_t alignment_of_part(const Type *type, RegisterPart part) {
    return alignment_at(type->canonical->alignment, part.offset);
}

static bool is_moved_as_integer(const Type *type, RegisterPart part) {
    return ir_is_integer(part.type) || part.size < ir_size(part.type) ||
           (part.size <= sizeof(uint64_t) && !can_access(part.size, alignment_of_part(type, part)));
}

// Whether the registers hold just the two halves of a pair.
static bool travels_as_pair(const Type *type, const Passing *passing) {
    return form_of(type) == FORM_PAIR && passing->count == 2 && !passing->as_bytes;
}

void split_into_registers(Lowering *lower, Rvalue value, const Passing *passing, Value *parts) {
    IrBuilder *ir = &lower->ir;
    Type *type = value.type;
    if (form_of(type) == FORM_SCALAR && !passing->as_bytes) {
        parts[0] = type->size < 4 ? build_resize(ir, value.value, IR_I32, !type->is_unsigned)
                                  : value.value;
        if (UNLIKELY(is_vector(type)))
            parts[0] = bits_to_part(ir, parts[0], passing->parts[0]);
        else if (is_held_as_integer(type))
            parts[0] = build_convert(ir, IR_REINTERPRET, carrier_of(type, passing), parts[0]);
    } else if (form_of(type) == FORM_SCALAR && type->size == ir_size(passing->parts[0].type)) {
        parts[0] = bits_to_part(ir, value.value, passing->parts[0]);
    } else if (travels_as_pair(type, passing)) {
        parts[0] = value.low;
        parts[1] = value.high;
    } else if (passing->count) {
        Value object = rvalue_address(lower, value);
        for (unsigned i = 0; i < passing->count; i++) {
            RegisterPart part = passing->parts[i];
            Value address = build_offset(ir, object, part.offset);
            parts[i] =
                is_moved_as_integer(type, part)
                    ? bits_to_part(ir,
                                   load_bytes(lower, address, part.size,
                                              alignment_of_part(type, part), access_flags(type)),
                                   part)
                    : build_load(ir, part.type, address, access_flags(type));
        }
    }
}

// The bits of a register above a narrow value may be anything.
Rvalue join_registers(Lowering *lower, Type *type, const Passing *passing, const Value *parts,
                      Value destination) {
    IrBuilder *ir = &lower->ir;
    if (is_void(type))
        return no_value();
    bool is_whole = form_of(type) == FORM_SCALAR && !passing->as_bytes;
    if (is_whole && UNLIKELY(is_vector(type)))
        return scalar(type, build_convert(ir, IR_REINTERPRET, ir_type_for(type), parts[0]));
    if (is_held_as_integer(type))
        return scalar(type, build_resize(ir, part_to_bits(ir, parts[0]), ir_type_for(type), false));
    if (is_whole)
        return wrap_to_type(lower,
                            scalar(type, build_resize(ir, parts[0], ir_type_for(type), false)));
    if (travels_as_pair(type, passing))
        return wrap_to_type(lower, pair(type, parts[0], parts[1]));
    if (!destination)
        destination = new_temporary(lower, type).address;
    for (unsigned i = 0; i < passing->count; i++) {
        RegisterPart part = passing->parts[i];
        Value address = build_offset(ir, destination, part.offset);
        if (is_moved_as_integer(type, part))
            store_bytes(lower, address, part_to_bits(ir, parts[i]), part.size,
                        alignment_of_part(type, part), 0);
        else
            build_store(ir, address, parts[i], 0);
    }
    return load_rvalue(lower, object_at(type->canonical, destination));
}

// ---- Making the call

CallSite begin_call(Lowering *lower, uint32_t argument_count) {
    Arena *arena = &lower->function.arena;
    uint32_t capacity = 3 + IR_MOST_RESULTS * argument_count;
    return (CallSite){ARENA_NEW(arena, IrCall),
                      ARENA_ARRAY(arena, Value, capacity),
                      .count = 1,
                      .capacity = capacity,
                      .named_count = argument_count,
                      .space.convention = default_convention(&lower->function.settings->features)};
}

static void pass_argument(Lowering *lower, CallSite *site, Rvalue value) {
    Passing passing = classify_argument(site->abi, value.type, &site->space);
    for (unsigned i = 0; i < passing.skipped; i++)
        site->operands[site->count++] =
            ir_new_instruction(&lower->function, IR_UNDEFINED, passing.skipped_type, 0);
    Value *next = &site->operands[site->count];
    if (passing.kind == PASS_BY_REFERENCE) {
        pass_argument(lower, site, scalar(ADDRESS_TYPE, copy_to_temporary(lower, value).address));
        site->call->effects &= ~(EFFECT_NO_WRITES | EFFECT_NO_READS); // the copy is the callee's
    } else if (travels_as_scalar(value.type, &passing)) {
        split_into_registers(lower, value, &passing, next);
        site->count++; // the back end puts it on the stack if no register is left
    } else if (passing.kind == PASS_IN_PARTS) {
        split_into_registers(lower, value, &passing, next);
        site->count += passing.count;
    } else {
        IrCall *call = site->call;
        if (!call->blocks)
            call->blocks = ARENA_ARRAY(&lower->function.arena, IrBlockArgument, site->capacity);
        call->blocks[site->count++ - 1] =
            (IrBlockArgument){value.type->size, stack_argument_alignment(site->abi, value.type)};
        *next = rvalue_address(lower, value);
    }
}

// For the argument that is passed next. The IR does not know members, so it is told here.
static void measure_argument(CallSite *site, const Expr *argument) {
    uint64_t room = room_in_member(argument, true);
    if (site->count <= IR_MEASURED_ARGUMENTS && room <= UINT32_MAX)
        site->call->member_rooms[site->count - 1] = room;
}

Rvalue make_call(Lowering *lower, CallSite *site, Type *type, const Rvalue *arguments,
                 uint32_t count, Value destination) {
    IrBuilder *ir = &lower->ir;
    site->abi = abi_of(site->space.convention);
    Passing passing = classify_result(site->abi, type, site->space.widest_vector);
    begin_arguments(&site->space, passing.kind == PASS_IN_MEMORY);
    if (passing.kind == PASS_IN_MEMORY) {
        if (!destination)
            destination = new_temporary(lower, type).address;
        pass_argument(lower, site, scalar(ADDRESS_TYPE, destination));
        site->call->effects &= ~(EFFECT_NO_WRITES | EFFECT_NO_READS);
    }
    if (UNLIKELY(site->chain))
        pass_argument(lower, site, scalar(ADDRESS_TYPE, site->chain));
    for (uint32_t i = 0; i < count; i++) {
        if (site->sources)
            measure_argument(site, site->sources[i]);
        for (int k = 0; site->size_parameters && k < 2; k++)
            if (site->size_parameters[k] == i + 1)
                site->call->size_operands[k] = site->count;
        if (i == site->named_count)
            site->space.are_unnamed = true;
        uint32_t first = site->count;
        const Type *passed = arguments[i].type;
        pass_argument(lower, site, arguments[i]);
        if (site->space.are_unnamed &&
            (form_of(passed) != FORM_SCALAR || is_vector(passed) || site->count != first + 1))
            note_loose_argument(ir->function, site, passed, first);
    }
    site->call->convention = site->space.convention;
    if (site->call->blocks)
        site->call->effects &= ~EFFECT_NO_READS;

    Value parts[IR_MOST_RESULTS] = {
        build_operation(ir, IR_CALL, passing.parts[0].type, site->operands, site->count)};
    ir_at(ir->function, parts[0])->call = site->call;
    for (unsigned i = 1; i < passing.count; i++) {
        site->call->later_results[i - 1] = passing.parts[i].type;
        parts[i] = build_result(ir, passing.parts[i].type, parts[0], i - 1);
    }
    if (site->should_land)
        site->exception = build_landing(ir, parts[0]);
    if (site->call->effects & EFFECT_NO_RETURN)
        build_dead_end(ir, IR_UNREACHABLE);
    if (passing.kind == PASS_IN_MEMORY)
        return load_rvalue(lower, object_at(type->canonical, destination));
    return join_registers(lower, type, &passing, parts, destination);
}

Rvalue call_runtime(Lowering *lower, const char *name, Type *result, const Rvalue *arguments,
                    uint32_t count) {
    CallSite site = begin_call(lower, count);
    if (starts_with(name, "__mini_"))
        site.space.convention = 0;
    else if (starts_with(name, "__") && !ends_with(name, "_chk")) // not of the C library
        site.space.convention = helper_convention(&lower->function.settings->features);
    site.operands[0] =
        ir_symbol_address(&lower->function, ir_runtime_function(library_link_name(name)));
    return make_call(lower, &site, result, arguments, count, 0);
}
