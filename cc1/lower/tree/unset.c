// Which values -fsanitize=memory tests. One that is only copied is not: to a variable, to a
// function of the program's, or back from one. The filling goes with it, and is found where the
// copy is used. Anything else would lose the filling, so it counts as a use.
#include "cc1/lower/tree/unset.h"

#include "cc1/lower/symbols.h"

// ---- What becomes of a value

// A loop that swaps bytes may hold one in an int, and `word & mask | bits` sets a part of a word.
static bool passes_bits_on(const Expr *conversion) {
    const Type *from = conversion->operand->type, *to = conversion->type;
    if (is_floating(from) || is_floating(to) || to->kind == TYPE_BOOL)
        return from->kind == to->kind;
    return from->size == to->size || from->size < UNSET_PERIOD;
}

static void mark_fate(const Expr *expr, Fate fate, int depth) {
    enum { DEEPEST = 32 };
    Fate own = fate == FATE_IGNORED ? fate : FATE_MADE;
    const Expr *parts[2] = {0};
    switch (expr->kind) {
    case EXPR_CONDITIONAL: parts[0] = expr->then, parts[1] = expr->otherwise, own = fate; break;
    case EXPR_COMMA: parts[0] = expr->right, own = fate; break;
    case EXPR_STATEMENTS: parts[0] = expr->result, own = fate; break;
    case EXPR_AND:
    case EXPR_OR: parts[0] = expr->left, parts[1] = expr->right; break;
    case EXPR_CONVERT:
        parts[0] = passes_bits_on(expr) ? expr->operand : NULL;
        own = parts[0] && parts[0]->type->size == expr->type->size ? fate : own;
        break;
    case EXPR_CALL: own = is_of_library(named_function(expr)) ? own : fate; break;
    case EXPR_SYMBOL:
    case EXPR_MEMBER:
    case EXPR_DEREFERENCE:
    case EXPR_COMPOUND_LITERAL:
    case EXPR_VA_ARG: own = fate; break;
    case EXPR_ASSIGN: parts[0] = fate == FATE_COPIED ? expr->right : NULL, own = fate; break;
    default: break;
    }
    ((Expr *)expr)->fate = own;
    for (size_t i = 0; i < COUNT_OF(parts) && parts[i] && depth < DEEPEST; i++)
        mark_fate(parts[i], fate, depth + 1);
    // A check of the part may be skipped in a chain of operators, or dropped with a variable's.
    if ((expr->kind == EXPR_CONVERT || expr->kind == EXPR_ASSIGN) && parts[0] &&
        parts[0]->fate == FATE_MADE)
        ((Expr *)expr)->fate = FATE_MADE;
}

void mark_copied(const Expr *expr) {
    mark_fate(expr, FATE_COPIED, 0);
}

void mark_ignored(const Expr *expr) {
    mark_fate(expr, FATE_IGNORED, 0);
}

// ---- Sites

// The variable that the object is a part of, or that the pointer is seen to point into; or NULL.
static const Symbol *variable_in(const Expr *expr, bool is_pointer_to) {
    for (;;) {
        if (is_pointer_to && expr->kind == EXPR_ADD) {
            expr = expr->left;
        } else if (expr->kind == (is_pointer_to ? EXPR_CONVERT : EXPR_MEMBER)) {
            expr = expr->operand;
        } else if (expr->kind == (is_pointer_to ? EXPR_ADDRESS : EXPR_DEREFERENCE)) {
            expr = expr->operand;
            is_pointer_to = !is_pointer_to;
        } else {
            bool is_named = !is_pointer_to && expr->kind == EXPR_SYMBOL && expr->symbol->name;
            return is_named ? expr->symbol : NULL;
        }
    }
}

static SiteId site_of_declaration(Lowering *lower, const Symbol *variable) {
    size_t at = variable->location % COUNT_OF(lower->unset.declarations);
    if (!lower->unset.declarations[at].site ||
        lower->unset.declarations[at].location != variable->location) {
        lower->unset.declarations[at].location = variable->location;
        lower->unset.declarations[at].site = site_of_object(variable);
    }
    return lower->unset.declarations[at].site;
}

SiteId unset_site(Lowering *lower, const Expr *expr, UnsetSiteKind kind, bool is_pointer_to) {
    const Symbol *variable = variable_in(expr, is_pointer_to);
    Site site = {CHECK_MEMORY, kind, expr->range, .type = lower->unset.receiver};
    if (variable) {
        site.name = name_text(variable->name);
        site.related = site_of_declaration(lower, variable);
    }
    return new_site(site);
}

// ---- Tests

// A pointer that is computed from a real one is never the filling.
static void note_computed(Lowering *lower, ExprKind operation, Rvalue value) {
    bool may_match =
        value.type->size >= UNSET_PERIOD &&
        (!is_pointer(value.type) || operation == EXPR_CONVERT || operation == EXPR_INTEGER);
    lower->unset.made = value.value;
    lower->unset.note_of_made = may_match ? note_made(lower, value) : 0;
}

static void check_variable(Lowering *lower, const Expr *expr, Fate fate, Lvalue object,
                           Rvalue value) {
    Watched *watched = watched_at(lower, object.address);
    bool is_wide_enough = shows_filling(value.type) && value.type->size >= UNSET_PERIOD;
    if (fate == FATE_COPIED) {
        if (is_wide_enough && watched->starts_unset && watched->set_in != lower->ir.block)
            fail_if_unset(lower, is_filling(lower, value),
                          unset_site(lower, expr, UNSET_COPIED, false), value);
        else if (is_wide_enough && value.type->size == UNSET_PERIOD)
            keep_check_if(lower, note_made(lower, value), object.address, false);
        return;
    }
    if (watched->set_in == lower->ir.block)
        return;
    watched->set_in = lower->ir.block;
    if (value.type->kind == TYPE_BOOL || is_wide_enough) {
        UnsetSiteKind kind = watched->starts_unset ? UNSET_VALUE : UNSET_RECEIVED;
        SiteId site = unset_site(lower, expr, is_wide_enough ? kind : UNSET_SURELY, false);
        keep_check_if(lower, fail_if_unset(lower, is_filling(lower, value), site, value),
                      object.address, true);
    }
    if (watched->flag && (value.type->kind != TYPE_BOOL || !watched->starts_unset)) {
        Value flag = ir_slot_address(&lower->function, watched->flag);
        Value is_unset = build_compare_immediate(&lower->ir, IF_EQUAL,
                                                 build_load(&lower->ir, IR_I32, flag, 0), 1);
        fail_if_unset(
            lower, is_unset,
            unset_site(lower, expr, watched->starts_unset ? UNSET_SURELY : UNSET_TOLD, false),
            value);
    }
}

static UnsetSiteKind kind_of_read(const Expr *expr, const Type *type, const Symbol *variable) {
    if (type->kind == TYPE_BOOL)
        return UNSET_SURELY;
    if (type->size >= UNSET_PERIOD)
        return variable && variable->kind == SYMBOL_STATIC ? UNSET_RECEIVED : UNSET_VALUE;
    bool is_declared_so = expr->kind == EXPR_MEMBER ? expr->operand->type->kind == TYPE_STRUCT
                                                    : variable && is_array(variable->type) &&
                                                          variable->type->base->size == type->size;
    return is_declared_so ? UNSET_MEMBER : UNSET_BYTES;
}

static void check_object(Lowering *lower, const Expr *expr, Fate fate, Lvalue object,
                         Rvalue value) {
    if (!is_scalar(value.type) || fate == FATE_IGNORED || !lower->ir.block)
        return;
    if (expr->kind == EXPR_SYMBOL && watched_at(lower, object.address)) {
        check_variable(lower, expr, fate, object, value);
        return;
    }
    const Symbol *variable = variable_in(expr, false);
    // Where time matters less, a report can also say where a copy came from.
    if (fate == FATE_COPIED && is_for_debugging(&lower->function) && !object.bit_field &&
        shows_filling(value.type) && value.type->size >= UNSET_PERIOD)
        fail_if_unset(lower, is_filling(lower, value), unset_site(lower, expr, UNSET_COPIED, false),
                      value);
    if (fate != FATE_USED || (object.bit_field && holds_volatile(object.type)) ||
        (variable && variable->kind == SYMBOL_STATIC &&
         (value.type->size < UNSET_PERIOD || expr->type->qualifiers & QUALIFIER_CONST)))
        return;
    if (object.bit_field)
        value = first_byte_of(lower, object);
    if (shows_filling(value.type))
        fail_if_unset(lower, is_filling(lower, value),
                      unset_site(lower, expr, kind_of_read(expr, value.type, variable), false),
                      value);
}

// A byte or two cannot show by themselves that they are unset, so `int c = text[i]` asks at once.
static void flag_read(Lowering *lower, const Expr *expr, Lvalue object, Rvalue value) {
    IrBuilder *ir = &lower->ir;
    const Watched *source = expr->kind == EXPR_SYMBOL ? watched_at(lower, object.address) : NULL;
    if (object.bit_field || (source && !source->flag))
        return;
    lower->unset.flag = ir_new_slot(&lower->function, sizeof(uint32_t), sizeof(uint32_t));
    Value flag = ir_slot_address(&lower->function, lower->unset.flag);
    if (source) {
        build_store(ir, flag,
                    build_load(ir, IR_I32, ir_slot_address(&lower->function, source->flag), 0), 0);
        return;
    }
    SiteId site =
        unset_site(lower, expr, kind_of_read(expr, value.type, variable_in(expr, false)), false);
    BlockId ask = new_block(lower), rest = new_block(lower);
    build_store(ir, flag, integer_constant(lower, IR_I32, 0), 0);
    build_branch(ir, is_filling(lower, value), ask, rest, LIKELY_FALSE);
    build_join(ir, ask);
    if (ir->block)
        build_store(ir, flag,
                    BUILD_RUNTIME_CALL(ir, "__mini_copies_unset", IR_I32,
                                       build_site_address(ir, site), object.address),
                    0);
    build_join(ir, rest);
}

void lower_watched_initializer(Lowering *lower, Symbol *variable, const Initializer *initializer) {
    const Expr *read = is_integer(variable->type) && initializer->count == 1 &&
                               !(variable->type->qualifiers & ~QUALIFIER_CONST)
                           ? initializer->items->value
                           : NULL;
    while (read && read->kind == EXPR_CONVERT && is_integer(read->operand->type))
        read = read->operand;
    bool is_flagged = read && read->is_lvalue && shows_filling(read->type) &&
                      read->type->size < UNSET_PERIOD && !variable->is_address_taken;
    lower->unset.flagged_read = is_flagged ? read : NULL;
    lower->unset.flag = 0;
    lower_initializer(lower, variable, initializer);
    if (is_flagged) {
        Watched *watched = watched_at(lower, local_object(lower, variable).address);
        watched->flag = lower->unset.flag;
        watched->set_in = 0;
    }
    lower->unset.flagged_read = NULL;
    lower->unset.flag = 0;
}

void check_read(Lowering *lower, const Expr *expr, Lvalue object, Rvalue value) {
    if (expr == lower->unset.flagged_read && lower->ir.block)
        flag_read(lower, expr, object, value);
    check_object(lower, expr, expr->fate, object, value);
}

// Programs adjust the counts and offsets in a struct whether or not they are in use. Such a sum
// stays unset, and is reported only if it is used.
static bool stays_unset(const Expr *expr, Lvalue object) {
    return (expr->operation == EXPR_ADD || expr->operation == EXPR_SUBTRACT) &&
           expr->left->kind == EXPR_MEMBER && !object.bit_field && shows_filling(object.type) &&
           !is_floating(object.type) && object.type->size >= UNSET_PERIOD &&
           expr->fate == FATE_IGNORED;
}

void check_modified(Lowering *lower, const Expr *expr, Lvalue object, Rvalue old) {
    if (expr->operation != EXPR_AND && expr->operation != EXPR_OR && !stays_unset(expr, object))
        check_object(lower, expr->left, FATE_USED, object, old);
}

Rvalue note_modified(Lowering *lower, const Expr *expr, Lvalue object, Rvalue old, Rvalue value) {
    if (shows_filling(value.type))
        note_computed(lower, expr->operation, value);
    if (!stays_unset(expr, object) || !lower->ir.block)
        return value;
    Value looks_unset = is_filling(lower, old);
    fail_if_unset(lower, looks_unset, unset_site(lower, expr->left, UNSET_COPIED, false), old);
    Value is_unset = build_binary(&lower->ir, IR_AND, looks_unset, is_believed(lower, old.type));
    return scalar(value.type, build_select(&lower->ir, is_unset, old.value, value.value));
}

void check_value(Lowering *lower, const Expr *expr, Rvalue value) {
    if (!shows_filling(value.type) || !lower->ir.block)
        return;
    bool is_passed_on = (expr->kind == EXPR_ASSIGN && expr->right->fate == FATE_COPIED) ||
                        expr->kind == EXPR_VA_ARG ||
                        (expr->kind == EXPR_CALL && !is_of_library(named_function(expr)));
    bool is_bool = value.type->kind == TYPE_BOOL;
    if (expr->fate == FATE_MADE)
        note_computed(lower, expr->kind, value);
    else if (expr->fate == FATE_USED && is_passed_on &&
             (is_bool || value.type->size >= UNSET_PERIOD))
        fail_if_unset(lower, is_filling(lower, value),
                      unset_site(lower, expr, is_bool ? UNSET_SURELY : UNSET_RECEIVED, false),
                      value);
}
