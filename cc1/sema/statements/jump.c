#include "cc1/sema/statements/jump.h"

#include "cc1/sema/attributes/function_settings.h"
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/nested/nested.h"
#include "cc1/sema/warnings/warnings.h"

Stmt *new_stmt(StmtKind kind, Location location) {
    Stmt *stmt = NEW_IN_TREE(Stmt);
    stmt->kind = kind;
    stmt->location = location;
    return stmt;
}

static Label *new_named_label(Name *name, Location location) {
    FunctionState *function = unit.function;
    Label *label = NEW_IN_TREE(Label);
    label->name = name;
    label->location = location;
    label->level = unit.level;
    label->shadowed = name->label;
    *(function->last_label ? &function->last_label->next : &function->tree.labels) = label;
    return name->label = function->last_label = label;
}

Label *use_label(Name *name, Location location) {
    Label *label = name->label;
    if (!label || (is_outer_label(label) && !label->local_depth))
        label = new_named_label(name, location);
    label->is_used = true;
    return label;
}

void declare_local_label(Name *name, Location location) {
    if (name->label && name->label->local_depth == unit.depth)
        error_at(location, "duplicate declaration of the label '%s'", name_text(name));
    new_named_label(name, location)->local_depth = unit.depth;
}

Stmt *forget_local_labels(const Label *before, size_t count) {
    Stmt *sharing = NULL;
    for (Label *label = before ? before->next : unit.function->tree.labels; count--;
         label = label->next) {
        if (label->name->label == label)
            label->name->label = label->shadowed;
        Stmt *own = build_label_sharing(label);
        if (own) {
            own->next = sharing;
            sharing = own;
        }
    }
    return sharing;
}

Stmt *build_label(Name *name, Location location) {
    Label *label = name->label;
    if (!label || is_outer_label(label))
        label = new_named_label(name, location);
    if (label->is_defined) {
        error_at(location, "duplicate label '%s'", name_text(name));
        note_at(label->location, "the previous definition of '%s' is here", name_text(name));
    }
    label->is_defined = true;
    label->location = unit.function->latest_label = location;
    label->cleanups = unit.function->cleanups;
    label->barriers = unit.function->barriers;
    Stmt *stmt = new_stmt(STMT_LABEL, location);
    stmt->label = label;
    stmt->has_label = true;
    return stmt;
}

void note_jump(Label *label, Location location, Unwinding *unwinding) {
    FunctionState *function = unit.function;
    PendingJump *jump = NEW_IN_TREE(PendingJump);
    *jump = (PendingJump){label, location, function->barriers, unwinding, NULL};
    *(function->last_jump ? &function->last_jump->next : &function->jumps) = jump;
    function->last_jump = jump;
}

Stmt *build_goto(Name *name, Location name_location, Location location) {
    Label *label = use_label(name, name_location);
    if (UNLIKELY(is_outer_label(label)))
        return build_outward_goto(label, location);
    Stmt *stmt = new_stmt(STMT_GOTO, location);
    stmt->label = label;
    stmt->unwinding.from = unit.function->cleanups;
    note_jump(stmt->label, location, &stmt->unwinding);
    return stmt;
}

Stmt *build_computed_goto(Expr *target, Location location) {
    Stmt *stmt = new_stmt(STMT_COMPUTED_GOTO, location);
    target = rvalue(target);
    if (!is_invalid(target) && !is_pointer(target->type) && !is_null_pointer_constant(target))
        error_in(target->range, "a computed goto needs a pointer, not %s",
                 quote_type(target->type));
    stmt->value = convert(target, pointer_to(VOID_TYPE));
    return stmt;
}

Stmt *build_break(StmtKind kind, Location location) {
    FunctionState *function = unit.function;
    JumpTarget target = kind == STMT_BREAK ? function->break_target : function->continue_target;
    if (!target.label) {
        error_at(location, kind == STMT_BREAK ? "'break' is not inside a loop or a switch"
                                              : "'continue' is not inside a loop");
        return new_stmt(STMT_EMPTY, location);
    }
    if (!*target.label) {
        *target.label = NEW_IN_TREE(Label);
        **target.label = (Label){
            .location = location, .is_defined = true, .is_used = true, .cleanups = target.cleanups};
    }
    Stmt *stmt = new_stmt(kind, location);
    stmt->label = *target.label;
    stmt->unwinding = (Unwinding){function->cleanups, target.cleanups};
    return stmt;
}

static Expr *returned_value(Expr *value, const Symbol *function, Location location) {
    Type *type = function->type->base;
    const char *name = name_text(function->name);
    if (!value) {
        if (!is_void(type) && !is_error(type))
            warning_at(is_at_least(C99) ? WARNING_CONSTRAINT : WARNING_RETURN_TYPE, location,
                       "'return' has no value, but '%s' returns %s", name, quote_type(type));
        return NULL;
    }
    if (!is_void(type)) {
        value = convert_as_if_assigned(value, type, (Purpose){.kind = TO_RETURN});
        if (is_pointer(type))
            check_returned_address(value);
        return value;
    }
    if (is_void(value->type))
        note_extension(location, "'return' with an expression in a function returning void");
    else if (!is_invalid(value))
        warning_in(WARNING_CONSTRAINT, value->range, "'return' has a value, but '%s' returns void",
                   name);
    return convert(discard(value), VOID_TYPE);
}

Stmt *build_return(Expr *value, Location location) {
    const Symbol *function = unit.function->tree.symbol;
    if (symbol_has(function, ATTRIBUTE_NORETURN))
        warning_at(WARNING_UNNAMED, location,
                   "a function declared 'noreturn' has a 'return' statement");
    Stmt *stmt = new_stmt(STMT_RETURN, location);
    stmt->value = returned_value(value, function, location);
    stmt->unwinding.from = unit.function->cleanups;
    return stmt;
}

void raise_barrier(const Symbol *symbol, Location location) {
    Barrier *barrier = NEW_IN_TREE(Barrier), *outer = unit.function->barriers;
    *barrier = (Barrier){outer, symbol, location, outer ? outer->depth + 1 : 0};
    unit.function->barriers = barrier;
}

// The scope of an initialised variable is a barrier only under -Wjump-misses-init, and a soft one.
static bool is_soft(const Barrier *barrier) {
    return barrier->symbol && !barrier->symbol->type->is_variably_modified;
}

// The innermost barrier that a jump enters, or NULL. Of the soft ones, only the last is reported.
static const Barrier *entered_barrier(const Barrier *from, const Barrier *to) {
    const Barrier *soft = NULL;
    for (; to; to = to->outer) {
        while (from && from->depth > to->depth)
            from = from->outer;
        if (from == to)
            break;
        if (!is_soft(to))
            return to;
        soft = soft ? soft : to;
    }
    return soft;
}

bool check_barriers(const Barrier *from, const Barrier *to, Location location) {
    to = entered_barrier(from, to);
    if (!to)
        return true;
    if (is_soft(to)) {
        const char *name = name_text(to->symbol->name);
        if (warning_at(WARNING_JUMP_MISSES_INIT, location,
                       "this jump skips the initializer of '%s'", name))
            note_at(to->location, "'%s' is declared here", name);
        return true;
    }
    if (to->symbol) {
        const char *name = name_text(to->symbol->name);
        error_at(location, "jump into the scope of '%s', whose type is variably modified", name);
        note_at(to->location, "'%s' is declared here", name);
    } else {
        error_at(location, "jump into a statement expression");
    }
    return false;
}

static void push_cleanup(Symbol *variable, Expr *call) {
    Cleanup *cleanup = NEW_IN_TREE(Cleanup), *outer = unit.function->cleanups;
    *cleanup = (Cleanup){
        .outer = outer, .variable = variable, .call = call, .depth = outer ? outer->depth + 1 : 1};
    unit.function->cleanups = cleanup;
    if (call && options.non_call_exceptions && !unit.function->tree.lands_anywhere) {
        unit.function->tree.lands_anywhere = true;
        stop_optimizing(); // see lower/tree/landing.c
    }
}

static Expr *cleanup_call(Symbol *variable) {
    Location location = variable->location;
    Symbol *function = variable->details->cleanup;
    function->is_mentioned = variable->is_mentioned = true;
    variable->read_count++;
    note_use(function);
    note_mention(function, location);
    note_use(variable);
    Expr **argument = NEW_IN_TREE(Expr *);
    *argument = build_address(new_variable(variable, location), location);
    return build_call(new_variable(function, location), argument, 1, (*argument)->range);
}

Stmt *build_local_declaration(Symbol *variable, Initializer *initializer) {
    if (variable->type->has_variable_size)
        push_cleanup(variable, NULL);
    if (variable->details->cleanup)
        push_cleanup(variable, cleanup_call(variable));
    Stmt *stmt = new_stmt(STMT_DECLARATION, variable->location);
    stmt->variable = variable;
    stmt->initializer = initializer;
    if (initializer && initializer->count && is_pointer(variable->type))
        note_pointer_value(variable, initializer->items[0].value);
    stmt->cleanups = unit.function->cleanups;
    return stmt;
}

static Cleanup *common_cleanups(Cleanup *a, Cleanup *b) {
    while (a && b && a != b) {
        if (a->depth > b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return a == b ? a : NULL;
}

void resolve_jumps(void) {
    for (const PendingJump *jump = unit.function->jumps; jump; jump = jump->next) {
        const Label *label = jump->label;
        if (!check_barriers(jump->barriers, label->barriers, jump->location))
            note_at(label->location, "the label '%s' is here", name_text(label->name));
        if (jump->unwinding)
            jump->unwinding->to = common_cleanups(jump->unwinding->from, label->cleanups);
    }
    for (const Label *label = unit.function->tree.labels; label; label = label->next) {
        const char *name = name_text(label->name);
        if (label->is_used && !label->is_defined)
            error_at(label->location, "the label '%s' is used but not defined", name);
        else if (!label->is_used)
            warning_at(WARNING_UNUSED_LABEL, label->location, "unused label '%s'", name);
        if (label->name->label == label)
            label->name->label = label->shadowed;
    }
}
