// Builtins: the list of them all, and those that concern the stack, control and the optimiser.
// The others have files of their own.
#include "cc1/lower/tree/builtin/builtin.h"
#include "cc1/lower/tree/builtin/assembled.h"
#include "cc1/lower/tree/undefined.h"
#include "cc1/lower/value/unset.h"

#include "cc1/lower/value/passing.h"

static uint64_t constant_argument(const Expr *call, uint32_t index, uint64_t otherwise) {
    bool is_known = index < call->argument_count && call->arguments[index]->kind == EXPR_INTEGER;
    return is_known ? call->arguments[index]->value.low : otherwise;
}

// For a hint, which is its first argument.
static Rvalue lower_hint(Lowering *lower, const Expr *call) {
    Rvalue value = lower_argument(lower, call, 0);
    for (uint32_t i = 1; i < call->argument_count; i++)
        lower_effects(lower, call->arguments[i]);
    return convert_rvalue(lower, value, call->type);
}

static Rvalue lower_prefetch(Lowering *lower, const Expr *call) {
    enum { MOST_LOCAL = 3 };
    Value prefetch = BUILD(&lower->ir, IR_PREFETCH, IR_VOID, lower_argument(lower, call, 0).value);
    uint64_t locality = constant_argument(call, 2, MOST_LOCAL);
    ir_at(&lower->function, prefetch)->locality = MIN(locality, MOST_LOCAL);
    return no_value();
}

#include <stdio.h>

// ---- Questions for the optimiser. Without it, the answer is "not known".

static bool is_worth_asking(const Lowering *lower, const Expr *subject) {
    return level_of(&lower->function) && form_of(subject->type) == FORM_SCALAR;
}

// The subject is never evaluated, so it must not be checked.
static Value lower_subject(Lowering *lower, const Expr *call) {
    const Settings *settings = lower->function.settings;
    Settings unchecked = *settings;
    unchecked.checks = 0;
    lower->function.settings = &unchecked;
    bool keeps_traps = lower->state.keeps_traps;
    lower->state.keeps_traps = false;
    Value subject = call->builtin == BUILTIN_CONSTANT_P
                        ? lower_argument(lower, call, 0).value
                        : lower_measured(lower, call->arguments[0]).value;
    lower->function.settings = settings;
    lower->state.keeps_traps = keeps_traps;
    return subject;
}

static Rvalue lower_constant_p(Lowering *lower, const Expr *call) {
    if (!is_worth_asking(lower, call->arguments[0]))
        return zero_rvalue(lower, call->type);
    Value subject = lower_subject(lower, call);
    return scalar(call->type, BUILD(&lower->ir, IR_IS_CONSTANT, IR_I32, subject));
}

static Rvalue lower_object_size(Lowering *lower, const Expr *call) {
    uint64_t kind = constant_argument(call, 1, 0);
    if (!is_worth_asking(lower, call->arguments[0]) || call->arguments[0]->has_effects)
        return scalar(call->type, integer_constant(lower, lower->function.pointer_type,
                                                   kind & SIZE_AT_LEAST ? 0 : -1));
    Value size =
        BUILD(&lower->ir, IR_OBJECT_SIZE, lower->function.pointer_type, lower_subject(lower, call));
    ir_at(&lower->function, size)->question =
        kind | (call->builtin == BUILTIN_DYNAMIC_OBJECT_SIZE ? SIZE_AT_RUN_TIME : 0);
    ir_at(&lower->function, size)->size =
        room_in_member(call->arguments[0], !(kind & SIZE_AT_LEAST));
    return scalar(call->type, size);
}

// A well-placed __builtin_va_arg_pack is taken by its call, and does not come here.
static Rvalue lower_argument_pack(Lowering *lower, const Expr *call) {
    if (!has_argument_pack(lower))
        error_in(call->range,
                 "'__builtin_va_arg_pack' must be in an always_inline function that takes '...'");
    else if (call->builtin == BUILTIN_VA_ARG_PACK)
        error_in(call->range, "'__builtin_va_arg_pack' must be the last argument of a call");
    return scalar(call->type,
                  build_operation(&lower->ir, IR_EXTRA_ARGUMENT_COUNT, IR_I32, NULL, 0));
}

// ---- The stack

Rvalue lower_alloca(Lowering *lower, const Expr *call) {
    Value size = convert_rvalue(lower, lower_argument(lower, call, 0), SIZE_TYPE).value;
    lower->state.alloca_count++;
    lower->function.calls_alloca = true;
    Value block = allocate_on_stack(lower, size, constant_argument(call, 1, 0) / 8);
    if (checks_unset(lower))
        fill_block(lower, new_site((Site){CHECK_MEMORY, .range = call->range}), block, size);
    share_labels(lower, 0);
    return scalar(call->type, block);
}

Value build_return_address(Lowering *lower, Value frame) {
    IrType pointer = lower->function.pointer_type;
    int offset = lower->machine->frame_record + (int)ir_size(pointer);
    Value saved = build_load(&lower->ir, pointer, build_offset(&lower->ir, frame, offset), 0);
    return lower->machine->plain_return_address ? lower->machine->plain_return_address(lower, saved)
                                                : saved;
}

// Each frame's record has the address of the one before, and then the return address.
static Rvalue lower_frame_address(Lowering *lower, const Expr *call) {
    enum { DEEPEST = 1024 };
    IrBuilder *ir = &lower->ir;
    uint64_t level = constant_argument(call, 0, 0);
    if (level > DEEPEST)
        error_in(call->range, "cannot look more than %d frames up the stack", DEEPEST);
    Value frame = build_operation(ir, IR_FRAME_ADDRESS, lower->function.pointer_type, NULL, 0);
    for (uint64_t i = 0; i < MIN(level, DEEPEST); i++)
        frame = build_load(ir, lower->function.pointer_type,
                           build_offset(ir, frame, lower->machine->frame_record), 0);
    if (call->builtin == BUILTIN_RETURN_ADDRESS)
        frame = build_return_address(lower, frame);
    return scalar(call->type, frame);
}

// ---- The list

static Rvalue lower_integer_power(Lowering *lower, const Expr *call) {
    char name[sizeof "__powidf2"];
    snprintf(name, sizeof name, "__powi%s2", floating_mode(call->type));
    Rvalue base = lower_argument(lower, call, 0), exponent = lower_argument(lower, call, 1);
    return CALL_RUNTIME(lower, name, call->type, base, exponent);
}

static Rvalue lower_clear_cache(Lowering *lower, const Expr *call) {
    if (!lower->machine->trampoline()->must_clear_cache)
        return lower_hint(lower, call);
    Rvalue start = lower_argument(lower, call, 0), end = lower_argument(lower, call, 1);
    return CALL_RUNTIME(lower, "__clear_cache", VOID_TYPE, start, end);
}

static Rvalue lower_thread_pointer(Lowering *lower, const Expr *call) {
    Arena *arena = &lower->function.arena;
    IrAsmOperand output = {ASM_REGISTER_OUTPUT, lower->function.pointer_type, "r",
                           .tied_output = -1};
    IrAsm read = {lower->machine->thread_pointer_text(), arena_copy(arena, &output, sizeof output),
                  .operand_count = 1};
    return scalar(call->type, build_result(&lower->ir, output.type, build_asm(lower, read, 0), 0));
}

static Rvalue lower_va_copy(Lowering *lower, const Expr *call) {
    Value to = lower_argument(lower, call, 0).value;
    uint64_t size = call->arguments[0]->type->base->size;
    build_copy_memory(&lower->ir, to, lower_argument(lower, call, 1).value, size,
                      ADDRESS_TYPE->alignment, 0);
    return no_value();
}

// The last argument is the mask. A source that is in memory must not change while it waits.
static Rvalue lower_shuffle(Lowering *lower, const Expr *call) {
    Rvalue sources[2] = {0};
    uint32_t count = call->argument_count - 1;
    for (uint32_t i = 0; i < count; i++) {
        sources[i] = lower_argument(lower, call, i);
        if (form_of(call->type) == FORM_MEMORY)
            sources[i] = load_rvalue(lower, copy_to_temporary(lower, sources[i]));
    }
    return vector_shuffle(lower, sources[0], sources[count - 1],
                          lower_argument(lower, call, count));
}

// Two vectors, and then constant indexes.
static Rvalue lower_shuffle_vector(Lowering *lower, const Expr *call) {
    uint8_t indexes[LARGEST_VECTOR];
    for (uint32_t i = 2; i < call->argument_count; i++)
        indexes[i - 2] = constant_argument(call, i, 0);
    Rvalue first = lower_argument(lower, call, 0);
    return vector_rearrange(lower, first, lower_argument(lower, call, 1), indexes, call->type);
}

static Rvalue lower_stack_operation(Lowering *lower, const Expr *call, Opcode opcode) {
    BUILD(&lower->ir, opcode, IR_VOID, lower_argument(lower, call, 0).value);
    return no_value();
}

static Rvalue lower_family(Lowering *lower, const Expr *call) {
    switch (builtin_family(call->builtin)) {
    case FAMILY_OVERFLOW: return lower_overflow_builtin(lower, call);
    case FAMILY_CLASSIFICATION: return lower_classification(lower, call);
    case FAMILY_COMPARISON: return lower_quiet_comparison(lower, call);
    case FAMILY_ATOMIC_VALUE: return lower_atomic_access(lower, call);
    case FAMILY_ATOMIC_UPDATE: return lower_atomic_update(lower, call);
    case FAMILY_PURE: return lower_bit_builtin(lower, call, call->builtin);
    default: return lower->machine->builtin(lower, call); // the front end rewrites all others
    }
}

Rvalue lower_builtin(Lowering *lower, const Expr *call) {
    switch (call->builtin) {
    case BUILTIN_VA_START: return lower_stack_operation(lower, call, IR_VA_START);
    case BUILTIN_VA_COPY: return lower_va_copy(lower, call);
    case BUILTIN_VA_ARG_PACK:
    case BUILTIN_VA_ARG_PACK_LEN: return lower_argument_pack(lower, call);
    case BUILTIN_CONSTANT_P: return lower_constant_p(lower, call);
    case BUILTIN_OBJECT_SIZE:
    case BUILTIN_DYNAMIC_OBJECT_SIZE: return lower_object_size(lower, call);
    case BUILTIN_VA_END:
    case BUILTIN_EXPECT:
    case BUILTIN_EXPECT_WITH_PROBABILITY:
    case BUILTIN_ASSUME_ALIGNED:
    case BUILTIN_EXTRACT_RETURN_ADDR:
    case BUILTIN_FROB_RETURN_ADDR: return lower_hint(lower, call);
    case BUILTIN_CLEAR_CACHE: return lower_clear_cache(lower, call);
    case BUILTIN_THREAD_POINTER: return lower_thread_pointer(lower, call);
    case BUILTIN_PREFETCH: return lower_prefetch(lower, call);
    case BUILTIN_UNREACHABLE:
        check_unreachable(lower, call);
        build_dead_end(&lower->ir, IR_UNREACHABLE);
        return no_value();
    case BUILTIN_TRAP: build_dead_end(&lower->ir, IR_TRAP); return no_value();
    case BUILTIN_ALLOCA_WITH_ALIGN: return lower_alloca(lower, call);
    case BUILTIN_FRAME_ADDRESS:
    case BUILTIN_RETURN_ADDRESS: return lower_frame_address(lower, call);
    case BUILTIN_STACK_SAVE:
        return scalar(call->type, build_operation(&lower->ir, IR_SAVE_STACK,
                                                  lower->function.pointer_type, NULL, 0));
    case BUILTIN_STACK_RESTORE: return lower_stack_operation(lower, call, IR_RESTORE_STACK);
    case BUILTIN_APPLY_ARGS: return lower_saved_arguments(lower, call);
    case BUILTIN_APPLY: return lower_apply(lower, call);
    case BUILTIN_RETURN: return lower_untyped_return(lower, call);
    case BUILTIN_LONGJMP:
        if (is_guarded(lower))
            call_runtime(lower, "__mini_abandon_frames", VOID_TYPE, NULL, 0);
        return lower->machine->builtin(lower, call);
    case BUILTIN_FPCLASSIFY: return lower_classification(lower, call);
    case BUILTIN_FABSQ: return floating_absolute(lower, lower_argument(lower, call, 0));
    case BUILTIN_COPYSIGNQ: return lower_copy_sign(lower, call);
    case BUILTIN_POWI:
    case BUILTIN_POWIF:
    case BUILTIN_POWIL: return lower_integer_power(lower, call);
    case BUILTIN_SHUFFLE: return lower_shuffle(lower, call);
    case BUILTIN_SHUFFLEVECTOR: return lower_shuffle_vector(lower, call);
    case BUILTIN_ATOMIC_THREAD_FENCE:
    case BUILTIN_ATOMIC_SIGNAL_FENCE: return lower_fence(lower, call);
    default: return lower_family(lower, call);
    }
}
