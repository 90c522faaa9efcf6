// Statements become blocks and jumps, in the order of the source.
//
// A loop has its test at the bottom and is entered by a jump to that test, so each turn takes one
// branch. The builder drops whatever cannot be reached; a statement with a label inside is lowered
// even then, because a jump may still come.
#include "cc1/lower/describe.h"
#include "cc1/lower/symbols.h"
#include "cc1/lower/tree/profile.h"
#include "cc1/lower/tree/unset.h"

// Nothing jumps to block 0, so joining it does nothing.
static BlockId new_block_if(Lowering *lower, bool is_needed) {
    return is_needed ? new_source_block(lower) : 0;
}

static void lower_test(Lowering *lower, const Expr *condition, Location tester, BlockId if_true,
                       BlockId if_false) {
    size_t live_slots = lower->live_slots.count;
    locate(lower, first_test_location(condition));
    lower_condition(lower, condition, tester, if_true, if_false);
    end_lifetimes(lower, live_slots);
}

static void lower_if(Lowering *lower, const Stmt *statement) {
    BlockId end = new_source_block(lower);
    for (; statement && statement->kind == STMT_IF; statement = statement->otherwise) {
        BlockId then = new_source_block(lower);
        BlockId otherwise = statement->otherwise ? new_source_block(lower) : end;
        lower_test(lower, statement->condition, statement->location, then, otherwise);
        build_join(&lower->ir, then);
        lower_statement(lower, statement->then);
        if (statement->otherwise) {
            build_jump(&lower->ir, end);
            build_join(&lower->ir, otherwise);
        }
    }
    if (statement)
        lower_statement(lower, statement);
    build_join(&lower->ir, end);
}

static bool is_integer_constant(const Expr *expr, bool truth) {
    return expr->kind == EXPR_INTEGER && (expr->value.low || expr->value.high) == truth;
}

// Macros leave a great many of `do { ... } while (0)`, which needs no blocks of its own.
static void lower_loop(Lowering *lower, const Stmt *statement) {
    IrBuilder *ir = &lower->ir;
    const Loop *loop = statement->loop;
    bool is_endless = !loop->condition || is_integer_constant(loop->condition, true);
    size_t ended_slots = lower->ended_slots.count;
    bool repeats = is_endless || !is_integer_constant(loop->condition, false);
    BlockId body = new_block_if(lower, repeats);
    BlockId test = new_block_if(lower, statement->kind != STMT_DO && !is_endless);
    BlockId end = loop->break_label ? label_block(lower, loop->break_label)
                                    : new_block_if(lower, repeats && !is_endless);

    if (test) {
        mark_line(lower, statement->location);
        build_jump(ir, test);
    }
    if (repeats)
        build_enter(ir, body);
    lower_statement(lower, loop->body);
    if (loop->continue_label)
        build_join(ir, label_block(lower, loop->continue_label));
    if (statement->kind == STMT_FOR && loop->step) {
        locate(lower, loop->step->location);
        lower_effects(lower, loop->step);
    }
    build_join(ir, test);
    if (is_endless) {
        if (is_covered(lower))
            mark_endless_loop(lower, statement);
        build_jump(ir, body);
    } else if (repeats) {
        lower_test(lower, loop->condition, loop->condition->location, body, end);
    }
    build_join(ir, end);
    mark_end_of_loop(lower, ended_slots);
}

// Asks that the register be left alone until it is read. The allocator needs a few to work with.
static RegisterSet guard_register(FunctionState *state, Register reg) {
    enum { MOST_GUARDED_REGISTERS = 10 };
    if (__builtin_popcountll(state->guarded_registers) < MOST_GUARDED_REGISTERS)
        state->guarded_registers |= REGISTER_BIT(reg);
    return state->guarded_registers & REGISTER_BIT(reg);
}

Value read_register(Lowering *lower, Register reg) {
    return copy_register(lower, reg, guard_register(&lower->state, reg), false).value;
}

// `register void *frame asm("rbp");` starts with whatever the register holds. The optimiser drops
// the copy if the variable is set before it is read.
static void start_from_register(Lowering *lower, Symbol *variable) {
    Register reg = register_named(variable->details->assembler_name);
    if (reg == target_registers.stack_pointer || !(REGISTER_BIT(reg) & target_registers.integer) ||
        !(is_integer(variable->type) || is_pointer(variable->type)))
        return;
    Rvalue value = scalar(SIZE_TYPE, read_register(lower, reg));
    store_rvalue(lower, local_object(lower, variable),
                 convert_rvalue(lower, value, variable->type->canonical));
}

static void mark_declaration(Lowering *lower, const Stmt *statement) {
    const Initializer *initializer = statement->initializer;
    Location location = statement->variable->location;
    if (initializer && initializer->count == 1) {
        if (is_call_into(initializer->items[0].value, statement->variable))
            return;
        mark_use_of(lower, initializer->items[0].value, location);
    }
    if (initializer || statement->variable->type->has_variable_size)
        add_mark(lower, MARK_LINE, location);
}

static void lower_declaration(Lowering *lower, const Stmt *statement) {
    if (statement->variable->type->has_variable_size) {
        if (is_guarded(lower))
            attach_site(lower, site_of_object(statement->variable));
        allocate_variable_storage(lower, statement->variable);
        share_labels(lower, 0);
    }
    if (statement->initializer && checks_unset(lower))
        lower_watched_initializer(lower, statement->variable, statement->initializer);
    else if (statement->initializer)
        lower_initializer(lower, statement->variable, statement->initializer);
    else if (statement->variable->is_register && statement->variable->details->assembler_name)
        start_from_register(lower, statement->variable);
    else if (checks_unset(lower))
        fill_variable(lower, statement->variable);
    else if (UNLIKELY(lower->function.settings->first_values))
        give_first_value(lower, statement->variable);
    if (is_covered(lower))
        mark_declaration(lower, statement);
}

// With one block for them all, n gotos and n labels make 2n edges and not n * n.
static void lower_computed_goto(Lowering *lower, const Stmt *statement) {
    FunctionState *state = &lower->state;
    if (!state->dispatch) {
        state->dispatch = new_source_block(lower);
        state->dispatch_target = new_pointer_slot(lower);
    }
    Value target = lower_rvalue(lower, statement->value).value;
    build_store(&lower->ir, ir_slot_address(&lower->function, state->dispatch_target), target, 0);
    mark_line(lower, statement->location);
    build_jump(&lower->ir, state->dispatch);
}

static void lower_statements(Lowering *lower, const Stmt *first) {
    for (const Stmt *statement = first; statement; statement = statement->next)
        lower_statement(lower, statement);
}

static void lower_block(Lowering *lower, const Stmt *block) {
    ScopeMark mark = enter_scope(lower, block->scope);
    size_t open_slots = lower->open_slots.count;
    if (is_guarded(lower))
        begin_guarded_block(lower, block);
    lower_statements(lower, block->first);
    leave_scope(lower, block->scope, mark);
    if (is_guarded(lower))
        end_guarded_block(lower, open_slots);
}

// Cases that follow one another share a block, which the first of them places.
static void lower_case(Lowering *lower, Label *label) {
    BlockId block = label_block(lower, label);
    if (ir_block(&lower->function, block)->is_placed)
        return;
    // Where an if or a loop has just ended, gcc gives the block no line for its case.
    bool has_line = !lower->ir.block || ir_block(&lower->function, lower->ir.block)->first;
    build_join(&lower->ir, block);
    mark_line(lower, has_line ? label->location : 0);
    if (is_guarded(lower))
        begin_scopes_again(lower, lower->state.open_at_switch);
}

static void lower_switch_statement(Lowering *lower, const Stmt *statement) {
    size_t outer = lower->state.open_at_switch, ended_slots = lower->ended_slots.count;
    lower->state.open_at_switch = lower->open_slots.count;
    lower_switch(lower, statement->loop);
    lower->state.open_at_switch = outer;
    mark_end_of_loop(lower, ended_slots);
}

static void lower_label(Lowering *lower, const Stmt *statement) {
    Label *label = statement->label;
    build_enter(&lower->ir, label_block(lower, label));
    if (is_covered(lower))
        add_mark(lower, MARK_LABEL, statement->location);
    if (is_guarded(lower))
        begin_scopes_again(lower, 0);
    DebugFunction *description = (DebugFunction *)lower->function.description;
    if (options.debug_level < 2 || level_of(&lower->function) || !label->name)
        return;
    locate(lower, statement->location); // apart from the jump that has just entered the block
    VECTOR_PUSH(description->labels, (DebugLabel){.name = name_text(label->name),
                                                  .location = statement->location,
                                                  .position = lower->ir.position});
}

static void lower_reachable(Lowering *lower, const Stmt *statement) {
    size_t live_slots = lower->live_slots.count;
    locate(lower, statement->location);
    note_cleanups(lower);
    switch ((StmtKind)statement->kind) {
    case STMT_EMPTY: break;
    case STMT_EXPRESSION: lower_effects(lower, statement->value); break;
    case STMT_DECLARATION: lower_declaration(lower, statement); break;
    case STMT_BLOCK: lower_block(lower, statement); break;
    case STMT_IF: lower_if(lower, statement); break;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR: lower_loop(lower, statement); break;
    case STMT_SWITCH: lower_switch_statement(lower, statement); break;
    case STMT_LABEL:
        lower_label(lower, statement);
        share_labels(lower, 0);
        break;
    case STMT_CASE:
        lower_case(lower, statement->label);
        share_labels(lower, 0);
        break;
    case STMT_GOTO:
    case STMT_BREAK:
    case STMT_CONTINUE:
        if (is_covered(lower))
            add_mark(lower, MARK_JUMP, statement->location);
        jump_out(lower, statement->unwinding, label_block(lower, statement->label));
        break;
    case STMT_COMPUTED_GOTO: lower_computed_goto(lower, statement); break;
    case STMT_RETURN: lower_return(lower, statement); break;
    case STMT_ASM:
        mark_line(lower, statement->location);
        lower_asm(lower, statement);
        if (is_covered(lower) && statement->assembly->is_volatile &&
            !statement->assembly->label_count)
            add_mark(lower, MARK_CALLED, 0);
        break;
    }
    end_lifetimes(lower, live_slots);
}

void lower_statement(Lowering *lower, const Stmt *statement) {
    if (lower->ir.block || statement->has_label)
        lower_reachable(lower, statement);
    if (statement->kind == STMT_DECLARATION) // even if a jump passes over it
        lower->state.cleanups = statement->cleanups;
    note_cleanups(lower);
}

Rvalue lower_statement_expression(Lowering *lower, const Expr *expr) {
    const Stmt *block = expr->block;
    uint32_t position = lower->ir.position;
    // A value in memory may be one of the block's own variables, so it is copied out.
    bool is_copied = form_of(expr->type) == FORM_MEMORY && !expr->type->has_variable_size;
    Lvalue copy = is_copied ? new_temporary(lower, expr->type) : (Lvalue){0};

    ScopeMark mark = enter_scope(lower, block->scope);
    lower_statements(lower, block->first);
    Rvalue result = no_value();
    if (expr->result) {
        locate(lower, expr->result->location);
        result = lower_rvalue(lower, expr->result);
    }
    if (is_copied)
        result = store_rvalue(lower, copy, result);
    leave_scope(lower, block->scope, mark);
    lower->ir.position = position;
    return result;
}
