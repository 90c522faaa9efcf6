// What -fsanitize=address needs from lowering. The tests themselves are added after the optimiser,
// by cc1/instrument/address/, when expressions, members and scopes are gone. So those are noted
// here.
#include "cc1/instrument/address/address.h"
#include "cc1/lower/symbols.h"
#include "cc1/lower/tree/tree.h"
#include "cc1/sema/builtins/builtin.h"

// ---- Accesses

// Position 0 is the prologue's, and stays so.
void attach_site(Lowering *lower, SiteId site) {
    IrFunction *function = &lower->function;
    Position position = function->positions.items[lower->ir.position];
    if (!lower->ir.position || position.site == site)
        return;
    position.site = site;
    VECTOR_PUSH(function->positions, position);
    lower->ir.position = function->positions.count - 1;
}

// The * or [] or -> by which the object is reached, or NULL if it is a variable or a part of one.
static const Expr *dereference_in(const Expr *object) {
    while (object->kind == EXPR_MEMBER)
        object = object->operand;
    return object->kind == EXPR_DEREFERENCE ? object : NULL;
}

// Whether the pointer is `record.member + offset`, where the member is an array with an end.
static bool is_into_member(const Expr *pointer) {
    return pointer->kind == EXPR_ADD && pointer->left->kind == EXPR_ADDRESS &&
           pointer->left->operand->kind == EXPR_MEMBER &&
           pointer->type->base == pointer->left->operand->type->base && pointer->type->base->size &&
           room_in_member(pointer->left, false);
}

// In record.rows[i][k].name, it is the sum that has `i` in it.
static const Expr *find_member_index(const Expr *dereference) {
    while (dereference && !is_into_member(dereference->operand)) {
        const Expr *row = dereference->operand;
        row = row->kind == EXPR_ADD ? row->left : row;
        bool is_row = row->kind == EXPR_ADDRESS && is_array(row->operand->type);
        dereference = is_row ? dereference_in(row->operand) : NULL;
    }
    return dereference;
}

Lvalue lower_guarded_lvalue(Lowering *lower, const Expr *expr) {
    const Expr *dereference = dereference_in(expr), *outer = lower->member_index;
    if (!dereference)
        return lower_lvalue(lower, expr);
    bool has_bounds = wants_checks(&lower->function, CHECK_BIT(BOUNDS) | CHECK_BIT(BOUNDS_STRICT));
    lower->member_index =
        has_bounds || is_array(expr->type) ? NULL : find_member_index(dereference);
    Lvalue object = lower_lvalue(lower, expr);
    lower->member_index = outer;
    attach_site(lower, new_site((Site){CHECK_ADDRESS, .range = expr->range}));
    return object;
}

// No margin lies between two members, so the index itself is tested, unless -fsanitize=bounds does
// that.
Value lower_member_index(Lowering *lower, const Expr *dereference) {
    const Expr *sum = dereference->operand;
    const Member *member = sum->left->operand->member;
    uint64_t step = sum->type->base->size, size = member->type->size;
    Value start = lower_rvalue(lower, sum->left).value;
    Value offset = lower_rvalue(lower, sum->right).value;
    SiteId site = new_site((Site){CHECK_ADDRESS, SITE_MEMBER_INDEX, dereference->range,
                                  name_text(member->name), .detail = size / step});
    if (size <= UINT32_MAX)
        build_check(&lower->ir, build_compare_immediate(&lower->ir, IF_ABOVE_EQUAL, offset, size),
                    "__mini_bad_member_index", site, offset, integer_constant(lower, IR_I64, step));
    return build_pointer_sum(&lower->ir, start, offset);
}

// ---- Calls of the C library

// Whether some argument is a difference, such as sizeof less offsetof, of just this length.
static bool has_computed_length(const Expr *call, uint64_t length) {
    for (uint32_t i = 0; i < call->argument_count; i++) {
        const Expr *argument = call->arguments[i];
        if (argument->kind == EXPR_INTEGER && argument->operation == EXPR_SUBTRACT &&
            argument->value.low == length)
            return true;
    }
    return false;
}

// The array in a struct that the argument is written to point into. NULL where the call means "the
// rest of the struct, from here", which programs say by &record.member, or by giving that length.
static const Member *member_pointed_into(const Expr *call, const Expr *pointer) {
    while (pointer->kind != EXPR_ADDRESS || pointer->operand->kind != EXPR_MEMBER)
        pointer = pointer->kind == EXPR_ADD ? pointer->left : pointer->operand;
    const Member *member = pointer->operand->member;
    bool is_whole =
        is_array(pointer->type->base) && pointer->type->base->size == member->type->size;
    uint64_t rest = pointer->operand->operand->type->size - member->offset;
    return is_whole || has_computed_length(call, rest) ? NULL : member;
}

static bool has_length_within(const Expr *call, uint64_t room) {
    const Expr *length = call->argument_count == 3 ? call->arguments[2] : NULL;
    return length && length->kind == EXPR_INTEGER && length->value.low <= room;
}

// Where the place in the member is not constant, the runtime is told where the member starts.
static SiteId site_of_call(Lowering *lower, const Expr *call, const Symbol *function,
                           IrCall *details) {
    const char *name = name_text(function->name);
    Site site = {CHECK_ADDRESS, SITE_CALL, call->range,
                 .type = starts_with(name, "__builtin_") ? name + strlen("__builtin_") : name};
    uint32_t count = is_guarded(lower) ? MIN(call->argument_count, SITE_CALL_ARGUMENTS) : 0;
    for (uint32_t i = 0; i < count && !site.name; i++) {
        const Expr *start = indexed_member(call->arguments[i]);
        uint64_t room = room_in_member(start ? start : call->arguments[i], false);
        const Member *member = room ? member_pointed_into(call, call->arguments[i]) : NULL;
        if (!member || room > UINT32_MAX || (start && start->has_effects))
            continue;
        site.kind += i + (start ? SITE_WITHIN_MEMBER : 0);
        site.name = name_text(member->name);
        site.detail = room;
        details->must_stay = !start && !has_length_within(call, room);
        if (start)
            BUILD_RUNTIME_CALL(&lower->ir, "__mini_note_member", IR_VOID,
                               lower_rvalue(lower, start).value);
    }
    return new_site(site);
}

void note_guarded_call(Lowering *lower, const Expr *call, Symbol *function, IrCall *details) {
    bool is_checked = function && (function->builtin || function->is_in_system_header) &&
                      !function->is_defined &&
                      is_checked_function(lower_symbol(lower, function)->name);
    attach_site(lower, is_checked ? site_of_call(lower, call, function, details) : 0);
}

// ---- Scopes

static void mark_scope(Lowering *lower, Opcode opcode, SlotId slot) {
    if (!lower->ir.block)
        return;
    Value mark = build_operation(&lower->ir, opcode, IR_VOID, NULL, 0);
    ir_at(&lower->function, mark)->slot = slot;
}

// A jump may enter a block at a label, so the scopes begin again there. That is bounded by leaving
// some variables of such blocks without marks.
void begin_guarded_block(Lowering *lower, const Stmt *block) {
    enum { MOST_OPEN_AT_LABEL = 12 };
    if (!block->scope || block->scope == lower->state.outermost || options.checks.ignores_scopes)
        return;
    for (Symbol *symbol = block->scope->symbols; symbol; symbol = symbol->next) {
        if (symbol->kind != SYMBOL_LOCAL || !symbol->is_address_taken ||
            symbol->type->has_variable_size ||
            (block->has_label && lower->open_slots.count >= MOST_OPEN_AT_LABEL))
            continue;
        SlotId slot = ir_at(&lower->function, local_object(lower, symbol).address)->slot;
        mark_scope(lower, IR_BEGIN_SCOPE, slot);
        VECTOR_PUSH(lower->open_slots, slot);
    }
}

void end_guarded_block(Lowering *lower, size_t open_before) {
    while (lower->open_slots.count > open_before) {
        SlotId slot = VECTOR_POP(lower->open_slots);
        mark_scope(lower, IR_END_SCOPE, slot);
        VECTOR_PUSH(lower->ended_slots, slot);
    }
}

void begin_scopes_again(Lowering *lower, size_t first) {
    for (size_t i = first; i < lower->open_slots.count; i++)
        mark_scope(lower, IR_BEGIN_SCOPE, lower->open_slots.items[i]);
}

void mark_end_of_loop(Lowering *lower, size_t ended_before) {
    while (lower->ended_slots.count > ended_before)
        mark_scope(lower, IR_END_SCOPE, VECTOR_POP(lower->ended_slots));
}
