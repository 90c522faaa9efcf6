// A function from the inside: receiving its parameters, and returning its result.
#include "cc1/ir/notes.h"
#include "cc1/lower/data.h"
#include "cc1/lower/describe.h"
#include "cc1/lower/symbols.h"
#include "cc1/lower/tree/builtin/builtin.h"
#include "cc1/lower/tree/profile.h"
#include "cc1/lower/tree/undefined.h"
#include "cc1/lower/tree/unset.h"
#include "cc1/lower/value/passing.h"
#include "cc1/opt/passes.h"
#include "cc1/sema/nested/nested.h"

static Passing result_passing(const Lowering *lower) {
    return classify_result(lower->state.abi, lower->state.result_type,
                           widest_vector(&lower->function));
}

// ---- Parameters

// How one parameter arrived.
typedef struct Arrival {
    Passing passing;
    Value parts[IR_MOST_RESULTS];
    Register reg; // if it is a scalar that came in one
    SlotId block; // where the caller left it, if it is not a scalar and came on the stack
} Arrival;

static Value next_parameter(Lowering *lower, IrType type) {
    Value parameter = build_operation(&lower->ir, IR_PARAMETER, type, NULL, 0);
    ir_at(&lower->function, parameter)->index = lower->function.parameters.count;
    VECTOR_PUSH(lower->function.parameters, (IrParameter){.type = type});
    return parameter;
}

static Arrival receive_parameter(Lowering *lower, const Type *type, ArgumentSpace *space) {
    const Abi *abi = lower->state.abi;
    Arrival arrival = {.passing = classify_argument(abi, type, space)};
    for (unsigned i = 0; i < arrival.passing.skipped; i++)
        next_parameter(lower, arrival.passing.skipped_type);
    if (arrival.passing.kind == PASS_BY_REFERENCE) {
        arrival.parts[0] = receive_parameter(lower, ADDRESS_TYPE, space).parts[0];
    } else if (travels_as_scalar(type, &arrival.passing)) {
        arrival.reg = arrival.passing.parts[0].reg;
        arrival.parts[0] = next_parameter(lower, carrier_of(type, &arrival.passing));
    } else if (arrival.passing.kind == PASS_IN_PARTS) {
        for (unsigned i = 0; i < arrival.passing.count; i++)
            arrival.parts[i] = next_parameter(lower, arrival.passing.parts[i].type);
    } else {
        arrival.block =
            ir_new_slot(&lower->function, type->size, stack_argument_alignment(abi, type));
        lower->function.slots.items[arrival.block].is_parameter = true;
        VECTOR_PUSH(lower->function.parameters, (IrParameter){.slot = arrival.block});
    }
    return arrival;
}

static void store_parameter(Lowering *lower, Symbol *parameter, const Arrival *arrival) {
    Type *type = parameter->type->canonical;
    // A copy has margins, and is as aligned as the type.
    bool needs_copy =
        arrival->block && ((is_guarded(lower) && parameter->is_address_taken) ||
                           type->alignment > lower->function.slots.items[arrival->block].alignment);
    SlotId slot = declare_local(lower, parameter, needs_copy ? 0 : arrival->block);
    if (needs_copy)
        build_copy_memory(&lower->ir, ir_slot_address(&lower->function, slot),
                          ir_slot_address(&lower->function, arrival->block), type->size, 1, 0);
    if (arrival->block)
        return;
    if (options.debug_level && parameter->passed_type->kind == type->kind)
        describe_local(parameter, NULL)->arrival = arrival->reg;
    Value address = ir_slot_address(&lower->function, slot);
    if (type->has_variable_size) {
        build_store(&lower->ir, address, arrival->parts[0], 0);
        return;
    }
    if (arrival->passing.kind == PASS_BY_REFERENCE) {
        store_rvalue(lower, object_at(type, address),
                     load_rvalue(lower, object_at(type, arrival->parts[0])));
        return;
    }
    Rvalue value =
        join_registers(lower, parameter->passed_type, &arrival->passing, arrival->parts, address);
    if (form_of(type) != FORM_MEMORY)
        store_rvalue(lower, object_at(type, address), convert_rvalue(lower, value, type));
}

// Of a scalar.
static IrParameter *parameter_of(Lowering *lower, const Arrival *arrival) {
    return &lower->function.parameters.items[ir_at(&lower->function, arrival->parts[0])->index];
}

static void note_counted_parameters(Lowering *lower, const Function *function,
                                    const Arrival *arrivals) {
    IrFunction *ir = &lower->function;
    for (const CountedParameter *counted = function->symbol->details->counted_parameters; counted;
         counted = counted->next) {
        uint64_t size = function->parameters[counted->pointer]->type->base->size;
        if (size > UINT32_MAX || form_of(function->parameters[counted->count]->type) != FORM_SCALAR)
            continue;
        IrParameter *pointer = parameter_of(lower, &arrivals[counted->pointer]);
        pointer->counted_by = ir_at(ir, arrivals[counted->count].parts[0])->index;
        pointer->element_size = size;
    }
}

// A slot for a hidden argument, or 0 if there is none.
static SlotId keep_pointer(Lowering *lower, Value pointer) {
    SlotId slot = pointer ? new_pointer_slot(lower) : 0;
    if (slot)
        build_store(&lower->ir, ir_slot_address(&lower->function, slot), pointer, 0);
    return slot;
}

// All are received before any is stored, as the IR requires.
static void lower_parameters(Lowering *lower, const Function *function) {
    ArgumentSpace space = {.convention = lower->function.convention,
                           .widest_vector = widest_vector(&lower->function),
                           .is_variadic = lower->function.is_variadic};
    bool has_result_pointer = result_passing(lower).kind == PASS_IN_MEMORY;
    begin_arguments(&space, has_result_pointer);
    Value result_pointer = 0;
    if (has_result_pointer)
        result_pointer = receive_parameter(lower, ADDRESS_TYPE, &space).parts[0];
    Value chain =
        needs_chain(function->symbol) ? receive_parameter(lower, ADDRESS_TYPE, &space).parts[0] : 0;
    Arrival *arrivals = ARENA_ARRAY(&lower->function.arena, Arrival, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arrivals[i] = receive_parameter(lower, function->parameters[i]->passed_type, &space);
    lower->function.convention = space.convention;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->parameters[i]->type->qualifiers & QUALIFIER_RESTRICT)
            parameter_of(lower, &arrivals[i])->is_restricted = true;
    note_counted_parameters(lower, function, arrivals);

    if (UNLIKELY(function->saves_arguments))
        save_arguments(lower);
    lower->state.chain = keep_pointer(lower, function->is_entrance ? receive_chain(lower) : chain);
    lower->state.result_pointer = keep_pointer(lower, result_pointer);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        store_parameter(lower, function->parameters[i], &arrivals[i]);
}

// ---- Returning

static Value load_result_pointer(Lowering *lower) {
    Value slot = ir_slot_address(&lower->function, lower->state.result_pointer);
    return build_load(&lower->ir, lower->function.pointer_type, slot, 0);
}

static bool returns_in_memory(const Lowering *lower) {
    return lower->state.result_pointer;
}

// Where a result waits while cleanups run.
static Lvalue result_object(Lowering *lower) {
    Type *type = lower->state.result_type->canonical;
    if (returns_in_memory(lower))
        return object_at(type, load_result_pointer(lower));
    if (!lower->state.late_result)
        lower->state.late_result = ir_new_slot(&lower->function, type->size, type->alignment);
    return object_at(type, ir_slot_address(&lower->function, lower->state.late_result));
}

// `value` is void if the function gives none, whether or not it should, or has left it in memory.
static void return_value(Lowering *lower, Rvalue value) {
    if (UNLIKELY(lower->function.settings->manners & IS_NAKED)) { // its asm should have left
        build_dead_end(&lower->ir, IR_TRAP);
        return;
    }
    Passing passing = result_passing(lower);
    Value parts[IR_MOST_RESULTS];
    if (returns_in_memory(lower)) {
        if (!lower->state.abi->drops_result_pointer)
            parts[passing.count++] = load_result_pointer(lower);
    } else if (!is_void(value.type)) {
        split_into_registers(lower, value, &passing, parts);
    } else {
        for (unsigned i = 0; i < passing.count; i++)
            parts[i] = ir_new_instruction(&lower->function, IR_UNDEFINED, passing.parts[i].type, 0);
    }
    if (UNLIKELY(lower->state.calls_hooks))
        call_exit_hook(lower);
    build_operation(&lower->ir, IR_RETURN, IR_VOID, parts, passing.count);
    build_end_block(&lower->ir, NULL, 0);
}

// The return that the front end adds to main is on no line.
static void mark_return(Lowering *lower, const Stmt *statement) {
    Location location = statement->value ? statement->value->location : statement->location;
    if (statement->value)
        mark_use_of(lower, statement->value, location);
    add_mark(lower, MARK_LINE, statement->location == lower->function.end_location ? 0 : location);
    add_mark(lower, MARK_RETURN, 0);
    lower->state.has_return_statement = true;
}

static BlockId late_return(Lowering *lower) {
    if (!lower->state.late_return)
        lower->state.late_return = new_source_block(lower);
    return lower->state.late_return;
}

void lower_return(Lowering *lower, const Stmt *statement) {
    const Expr *expr = statement->value;
    // Variable storage needs no freeing on the way out of the function.
    bool is_late = lower->state.current_pad || first_cleanup_call(statement->unwinding.from);
    Rvalue value = no_value();
    // What main returns is the exit status.
    if (checks_unset(lower) && expr && !string_equal(lower->function.symbol->name, "main"))
        mark_copied(expr);
    if (expr && (is_void(lower->state.result_type) || is_void(expr->type)))
        lower_effects(lower, expr);
    else if (expr && (is_late || returns_in_memory(lower)))
        lower_into(lower, expr, result_object(lower));
    else if (expr)
        value = lower_rvalue(lower, expr);
    if (checks_undefined(lower) && expr)
        check_result(lower, expr, value);
    if (is_covered(lower))
        mark_return(lower, statement);
    if (!is_late) {
        return_value(lower, value);
        return;
    }
    jump_out(lower, statement->unwinding, late_return(lower));
}

// At the closing brace.
static void lower_last_returns(Lowering *lower) {
    if (lower->state.has_return_statement && is_void(lower->state.result_type))
        add_mark(lower, MARK_RETURN, 0);
    else
        mark_line(lower, lower->function.end_location);
    if (lower->state.current_pad)
        build_jump(&lower->ir, late_return(lower));
    Type *type = lower->state.result_type;
    return_value(lower, checks_unset(lower) && shows_filling(type) ? filling_rvalue(lower, type)
                                                                   : no_value());
    if (!lower->state.late_return)
        return;
    build_join(&lower->ir, lower->state.late_return);
    if (lower->state.current_pad)
        end_landing_anywhere(lower);
    if (is_covered(lower))
        add_mark(lower, MARK_RETURN, 0);
    return_value(lower,
                 lower->state.late_result ? load_rvalue(lower, result_object(lower)) : no_value());
}

// ---- The whole

// Names every label whose address is taken, and ends the block that computed gotos go through.
static void lower_label_addresses(Lowering *lower, const Function *function) {
    IrFunction *code = &lower->function;
    VECTOR(BlockId) targets = {0};
    for (Label *label = function->labels; label; label = label->next) {
        if (!label->is_address_taken)
            continue;
        BlockId block = label_block(lower, label);
        ir_block_label(code, block);
        VECTOR_PUSH(targets, block);
        if (!ir_block(code, block)->is_placed) { // it is in an expression that never runs
            build_enter(&lower->ir, block);
            build_dead_end(&lower->ir, IR_UNREACHABLE);
        }
    }
    if (lower->state.dispatch) {
        build_join(&lower->ir, lower->state.dispatch);
        Value slot = ir_slot_address(code, lower->state.dispatch_target);
        BUILD(&lower->ir, IR_INDIRECT_JUMP, IR_VOID,
              build_load(&lower->ir, lower->function.pointer_type, slot, 0));
        build_end_block(&lower->ir, targets.items, targets.count);
    }
    VECTOR_FREE(targets);
}

static bool needs_stack_guard(const Lowering *lower, const Symbol *symbol) {
    if (lower->function.refuses_stack_guard)
        return false;
    return symbol_has(symbol, ATTRIBUTE_STACK_PROTECT) ||
           lower->function.settings->stack_protection >= lower->state.protected_from;
}

// An inline-only body that refers to its own symbol means the real function, under an asm label.
// It must not be taken for that function's definition.
static bool refers_to_itself(const IrFunction *function) {
    for (size_t i = 0; i < function->instructions.count; i++) {
        const Instruction *instruction = &function->instructions.items[i];
        if (instruction->opcode == IR_SYMBOL && instruction->symbol == function->symbol)
            return true;
    }
    return false;
}

// Under FENV_ACCESS, floating arithmetic sets flags that the program may test, even if the result
// is not used.
static void keep_floating_arithmetic(IrFunction *function) {
    for (size_t i = 0; i < function->instructions.count; i++) {
        Instruction *operation = &function->instructions.items[i];
        if (ir_is_floating(operation->type) && ir_has(operation, OP_PURE) &&
            !ir_has(operation, OP_BITWISE) && !ir_has(operation, OP_FLOATING))
            operation->flags |= IR_VOLATILE;
    }
}

static void begin_function(Lowering *lower, Function *function, IrSymbol *target) {
    const Symbol *symbol = function->symbol;
    IrFunction *code = &lower->function;
    ir_function_reset(code, target);
    code->settings = settings_of(symbol);
    code->location = code->positions.items[0].location = symbol->location;
    code->end_location = function->end;
    code->convention = symbol->type->convention;
    code->is_variadic = symbol->type->is_variadic;
    code->is_inline_only = function->is_inline_only && target->linkage != LINK_LOCAL;
    code->declared_inline = symbol->is_inline;
    code->always_inline = symbol_has(symbol, ATTRIBUTE_ALWAYS_INLINE);
    code->is_flattened = symbol_has(symbol, ATTRIBUTE_FLATTEN);
    code->refuses_stack_guard = symbol_has(symbol, ATTRIBUTE_NO_STACK_PROTECTOR) ||
                                code->settings->stack_protection == PROTECT_NONE;
    if (options.debug_level)
        code->description = describe_function(symbol);
    if (options.debug_level >= 2 && level_of(code))
        ir_begin_notes(code);
    lower->state = (FunctionState){.symbol = symbol,
                                   .tree = function,
                                   .level = function->level,
                                   .keeps_traps = options.non_call_exceptions,
                                   .sets_rounding = function->symbol->sets_rounding,
                                   .abi = abi_of(code->convention),
                                   .result_type = symbol->type->base,
                                   .body_start = function->body->location,
                                   .outermost = function->body->scope,
                                   .protected_from = PROTECT_ALL};
    lower->ir = (IrBuilder){.function = code};
    build_enter(&lower->ir, new_source_block(lower));
}

// The symbol that the body belongs to, or NULL if it is of no use.
static IrSymbol *symbol_for_body(Lowering *lower, const Function *function) {
    if (!function->is_inline_only)
        return lower_defined_symbol(lower, function->symbol);
    IrSymbol *callee = lower_callee(lower, function->symbol);
    if (callee == lower_symbol(lower, function->symbol))
        return options.file_settings.optimization ? callee : NULL;
    callee->alias_of = NULL;
    callee->is_defined = true;
    return callee;
}

void lower_function(Lowering *lower, Function *function) {
    IrSymbol *target = symbol_for_body(lower, function);
    if (!target)
        return;
    IrFunction *code = &lower->function;
    begin_function(lower, function, target);
    if (target->section)
        claim_section(lower, function->symbol, "code");
    for (const LocalStatic *object = function->statics; object; object = object->next)
        if (object->same_as)
            object->symbol->lowered = object->same_as->lowered;
        else
            lower_static_object(lower, object->symbol, object->initializer);
    if (target->linkage != LINK_LOCAL && !function->is_inline_only)
        check_passing(code, function->symbol->type, function->symbol->location);
    lower_parameters(lower, function);
    if (UNLIKELY(options.profiling.is_wanted))
        begin_profiling(lower, function);
    BlockId prologue = lower->ir.block;
    if (function->inner)
        build_enter(&lower->ir, new_block(lower));
    if (UNLIKELY(function->lands_anywhere))
        begin_landing_anywhere(lower);
    lower_statement(lower, function->body);
    locate(lower, function->end);
    lower_last_returns(lower);
    lower->state.is_covered = false; // an unwound call counts as one that never returned
    lower_landing_pads(lower);
    lower_label_addresses(lower, function);
    if (function->inner)
        prepare_nested_functions(lower, prologue);
    end_lifetimes(lower, 0);
    lower->ended_slots.count = 0;
    map_free(&lower->state.ways_out);
    if (checks_unset(lower))
        drop_needless_checks(lower);
    if (checks_unset(lower) && !is_of_library(function->symbol))
        note_checked_function(name_text(function->symbol->name));
    else if (UNLIKELY(options.checks.enabled & CHECK_BIT(MEMORY)) && !checks_unset(lower))
        note_lent_to(name_text(function->symbol->name));
    build_finish(&lower->ir);
    if (UNLIKELY(target_costs->keeps_binary128_in_words))
        split_binary128(code, &code->arena);
    if (code->description)
        ((DebugFunction *)code->description)->position_count = code->positions.count;
    if (!is_allowed(code, MAY_IGNORE_ENVIRONMENT))
        keep_floating_arithmetic(code);
    code->has_stack_guard = needs_stack_guard(lower, function->symbol);
    if (!diag_error_count && !(code->is_inline_only && refers_to_itself(code)))
        lower->sink->function(code);
}
