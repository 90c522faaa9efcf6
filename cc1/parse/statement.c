// Statements and blocks (C17 6.8).
//
// A label is a statement of its own in the tree, beside the one that it labels, so a thousand
// cases in a row cost no depth. Nor does a chain of else-ifs, which is read by a loop.
#include "cc1/parse/parser.h"
#include "cc1/sema/suggest.h"
#include "cc1/sema/suspicious.h"

static Stmt *parse_substatement(Parser *parser);
static void parse_block_item(Parser *parser, StmtList *list, bool allows_declaration);

static Stmt *mark_labels(Stmt *stmt) {
    stmt->has_label = unit.function->latest_label >= stmt->location;
    return stmt;
}

// Blocks.

// What a block must put back when it ends.
typedef struct OpenBlock {
    Location start;
    SymbolList outer_locals;
    Cleanup *cleanups;
    Barrier *barriers;
    StmtList statements;
} OpenBlock;

static OpenBlock open_block(Location start) {
    OpenBlock block = {start, unit.locals, unit.function->cleanups, unit.function->barriers, {0}};
    unit.locals = (SymbolList){0};
    open_scope();
    return block;
}

static Stmt *close_block(const Parser *parser, const OpenBlock *block) {
    FunctionState *function = unit.function;
    Stmt *stmt = new_stmt(STMT_BLOCK, block->start);
    stmt->first = block->statements.first;
    if (unit.locals.first) {
        stmt->scope = NEW_IN_TREE(Scope);
        *stmt->scope = (Scope){
            unit.locals.first, {function->cleanups, block->cleanups}, parser->previous_end - 1};
    }
    for (const Symbol *symbol = unit.locals.first; symbol; symbol = symbol->next)
        check_unused_local(symbol);
    close_scope();
    unit.locals = block->outer_locals;
    function->cleanups = block->cleanups;
    function->barriers = block->barriers;
    return mark_labels(stmt);
}

static size_t parse_local_labels(Parser *parser) {
    size_t count = 0;
    while (at(parser, TOKEN_LABEL)) {
        note_extension(advance(parser), "declarations of labels");
        do {
            Location location = here(parser);
            Name *name = expect_name(parser);
            if (name)
                declare_local_label(name, location);
            count += name != NULL;
        } while (accept(parser, TOKEN_COMMA));
        expect_semicolon(parser);
    }
    return count;
}

static void expect_block_end(Parser *parser, Location opening) {
    if (parser->lacks_brace && at(parser, TOKEN_END))
        stop_parser(parser);
    expect_closing(parser, TOKEN_RIGHT_BRACE, opening);
}

// From the opening brace to the closing one.
static void parse_braces(Parser *parser, OpenBlock *block) {
    Location opening = advance(parser);
    const Label *label_before = unit.function->last_label;
    size_t local_labels = parse_local_labels(parser);
    bool follows_statement = parser->follows_statement;
    parser->follows_statement = false;
    for (;;) {
        if (parser->is_stopped)
            recover(parser);
        run_any_pragmas(parser);
        if (at(parser, TOKEN_RIGHT_BRACE) || at(parser, TOKEN_END))
            break;
        parse_block_item(parser, &block->statements, true);
    }
    parser->follows_statement = follows_statement;
    forget_local_labels(label_before, local_labels);
    expect_block_end(parser, opening);
}

static Stmt *parse_compound_statement(Parser *parser) {
    OpenBlock block = open_block(here(parser));
    parse_braces(parser, &block);
    return close_block(parser, &block);
}

static bool is_main(const Symbol *function) {
    return function->linkage == LINKAGE_EXTERNAL && function->type->base->kind == TYPE_INT &&
           !options.freestanding && string_equal(name_text(function->name), "main");
}

// The parameters are in the scope of the outermost block, and their sizes are worked out first.
Stmt *parse_function_body(Parser *parser, const ParameterList *parameters) {
    OpenBlock block = open_block(here(parser));
    rebind(parameters->bindings, parameters->binding_count);
    unit.locals = parameters->hidden_variables;
    unit.pending_sizes = parameters->sizes;
    flush_pending_sizes(&block.statements);
    parse_braces(parser, &block);
    const Stmt *last = block.statements.last;
    if (is_main(unit.function->tree.symbol) && !(last && last->kind == STMT_RETURN)) {
        Stmt *exit = new_stmt(STMT_RETURN, parser->previous_end - 1);
        exit->value = new_integer(INT_TYPE, 0, exit->location);
        exit->unwinding.from = unit.function->cleanups;
        append_stmt(&block.statements, exit);
    }
    return close_block(parser, &block);
}

// The last statement that is not empty, if it is an expression, is taken out of the block to be its
// value.
static Expr *take_last_value(StmtList *statements) {
    Stmt *last = NULL;
    for (Stmt *stmt = statements->first; stmt; stmt = stmt->next)
        last = stmt->kind == STMT_EMPTY ? last : stmt;
    if (!last || last->kind != STMT_EXPRESSION || is_void(last->value->type))
        return NULL;
    Expr *value = last->value;
    last->kind = STMT_EMPTY;
    return value;
}

Expr *parse_statement_expression(Parser *parser, Location opening) {
    if (!unit.function) {
        error_at(opening, "a statement expression can be used only inside a function");
        skip_brackets(parser);
        return error_expr(opening);
    }
    note_extension(opening, "statement expressions");
    Expr *pending_sizes = unit.pending_sizes, *expr = new_expr(EXPR_STATEMENTS, VOID_TYPE, opening);
    bool is_in_parameters = unit.is_in_parameters;
    uint32_t value_depth = parser->value_depth;
    unit.pending_sizes = NULL;
    unit.is_in_parameters = false;
    OpenBlock block = open_block(here(parser));
    parser->value_depth = unit.depth;
    raise_barrier(NULL, opening);
    parse_braces(parser, &block);
    expr->result = take_last_value(&block.statements);
    expr->block = close_block(parser, &block);
    expr->type = expr->result ? value_type(expr->result) : VOID_TYPE;
    expr->has_effects = true;
    parser->value_depth = value_depth;
    unit.pending_sizes = pending_sizes;
    unit.is_in_parameters = is_in_parameters;
    return expr;
}

// Selection and iteration. Since C99 each of these is a scope, for tags declared in a condition.

static void enter_statement_scope(void) {
    if (is_at_least(C99))
        open_scope();
}

static void leave_statement_scope(void) {
    if (is_at_least(C99))
        close_scope();
}

static Expr *parse_parenthesized_expression(Parser *parser) {
    Location opening = here(parser);
    if (!expect(parser, TOKEN_LEFT_PAREN))
        return error_expr(opening);
    Expr *expr = parse_expression(parser);
    return expect_closing(parser, TOKEN_RIGHT_PAREN, opening) ? expr : error_expr(opening);
}

static Stmt *parse_branch(Parser *parser, const Expr *condition, bool when) {
    bool is_dead = is_number(condition) && is_zero(condition->value, condition->type) == when;
    unit.dead_arms += is_dead;
    Stmt *branch = parse_substatement(parser);
    unit.dead_arms -= is_dead;
    return branch;
}

static void check_if_without_else(const Stmt *stmt) {
    const Stmt *then = stmt->then;
    if (then->kind == STMT_EMPTY && !then->is_fall_through &&
        !has_reported_error_since(stmt->location) && warning_is_enabled(WARNING_EMPTY_BODY))
        warning_at(WARNING_EMPTY_BODY, then->location,
                   "this ';' is the whole body of the 'if'; remove it, or write '{}'");
    else if (then->kind == STMT_IF && then->otherwise)
        warning_at(WARNING_DANGLING_ELSE, stmt->location,
                   "suggest braces, as the 'else' belongs to the inner 'if'");
}

static Stmt *parse_if(Parser *parser) {
    Stmt *first = NULL, **link = &first;
    size_t length = 0;
    for (;;) {
        Stmt *stmt = *link = new_stmt(STMT_IF, advance(parser));
        length++;
        enter_statement_scope();
        stmt->condition = to_condition(parse_parenthesized_expression(parser));
        stmt->then = parse_branch(parser, stmt->condition, true);
        if (!accept(parser, TOKEN_ELSE)) {
            check_if_without_else(stmt);
            break;
        }
        link = &stmt->otherwise;
        if (!at(parser, TOKEN_IF)) {
            *link = parse_branch(parser, stmt->condition, false);
            break;
        }
    }
    for (Stmt *stmt = first; length--; stmt = stmt->otherwise) {
        leave_statement_scope();
        mark_labels(stmt);
    }
    return first;
}

static Stmt *new_loop(Parser *parser, StmtKind kind) {
    Stmt *stmt = new_stmt(kind, advance(parser));
    stmt->loop = NEW_IN_TREE(Loop);
    return stmt;
}

static void parse_loop_body(Parser *parser, Stmt *stmt) {
    FunctionState *function = unit.function;
    JumpTarget outer_break = function->break_target, outer_continue = function->continue_target;
    function->break_target = (JumpTarget){&stmt->loop->break_label, function->cleanups};
    if (stmt->kind != STMT_SWITCH)
        function->continue_target = (JumpTarget){&stmt->loop->continue_label, function->cleanups};
    stmt->loop->body = parse_substatement(parser);
    function->break_target = outer_break;
    function->continue_target = outer_continue;
    mark_labels(stmt);
}

static Stmt *parse_while(Parser *parser) {
    Stmt *stmt = new_loop(parser, STMT_WHILE);
    enter_statement_scope();
    stmt->loop->condition = to_condition(parse_parenthesized_expression(parser));
    parse_loop_body(parser, stmt);
    leave_statement_scope();
    return stmt;
}

static Stmt *parse_do(Parser *parser) {
    Stmt *stmt = new_loop(parser, STMT_DO);
    enter_statement_scope();
    parse_loop_body(parser, stmt);
    expect(parser, TOKEN_WHILE);
    stmt->loop->condition = to_condition(parse_parenthesized_expression(parser));
    expect_semicolon(parser);
    leave_statement_scope();
    return stmt;
}

static Expr *parse_discarded_expression(Parser *parser) {
    Expr *expr = parse_expression(parser);
    if (at(parser, TOKEN_SEMICOLON) || at(parser, TOKEN_RIGHT_PAREN))
        check_unused_value(expr);
    return discard(expr);
}

static void parse_for_declaration(Parser *parser, StmtList *list) {
    note_feature(C99, here(parser), "a declaration in a 'for' statement");
    parse_declaration(parser, NULL, list);
    for (const Binding *binding = unit.bindings; is_in_this_scope(binding);
         binding = binding->earlier) {
        const Symbol *symbol = binding->symbol;
        if ((!symbol || (symbol->kind != SYMBOL_LOCAL && !symbol->is_implicit)) &&
            !is_at_least(C23))
            error_at(symbol ? symbol->location : binding->type->tag->location,
                     "a 'for' statement can declare only automatic variables, and '%s' is not one",
                     name_text(binding->name));
    }
}

static void parse_for_clauses(Parser *parser, Loop *loop, StmtList *first_clause) {
    if (at_declaration(parser) || at_attribute(parser)) {
        parse_for_declaration(parser, first_clause);
    } else if (!accept(parser, TOKEN_SEMICOLON)) {
        Stmt *stmt = new_stmt(STMT_EXPRESSION, here(parser));
        stmt->value = parse_discarded_expression(parser);
        append_stmt(first_clause, stmt);
        expect(parser, TOKEN_SEMICOLON);
    }
    if (!at(parser, TOKEN_SEMICOLON))
        loop->condition = to_condition(parse_expression(parser));
    expect(parser, TOKEN_SEMICOLON);
    if (!at(parser, TOKEN_RIGHT_PAREN))
        loop->step = parse_discarded_expression(parser);
}

static Stmt *parse_for(Parser *parser) {
    OpenBlock block = open_block(here(parser));
    Stmt *stmt = new_loop(parser, STMT_FOR);
    Location opening = here(parser);
    expect(parser, TOKEN_LEFT_PAREN);
    parse_for_clauses(parser, stmt->loop, &block.statements);
    if (!accept(parser, TOKEN_RIGHT_PAREN))
        recover_at_closing(parser, TOKEN_RIGHT_PAREN, opening, true);
    parse_loop_body(parser, stmt);
    append_stmt(&block.statements, stmt);
    return close_block(parser, &block);
}

static Stmt *parse_switch(Parser *parser) {
    Stmt *stmt = new_loop(parser, STMT_SWITCH);
    SwitchState state, *outer = unit.function->innermost_switch;
    enter_statement_scope();
    begin_switch(&state, stmt->loop, parse_parenthesized_expression(parser));
    unit.function->innermost_switch = &state;
    parse_loop_body(parser, stmt);
    unit.function->innermost_switch = outer;
    end_switch(&state, stmt->location);
    leave_statement_scope();
    return stmt;
}

// Simple statements, each without its semicolon.

static Stmt *parse_goto(Parser *parser) {
    Location location = advance(parser), name_location = here(parser);
    if (accept(parser, TOKEN_STAR)) {
        note_extension(location, "'goto *'");
        return build_computed_goto(parse_expression(parser), location);
    }
    Name *name = expect_name(parser);
    return name ? build_goto(name, name_location, location) : new_stmt(STMT_EMPTY, location);
}

static Stmt *parse_return(Parser *parser) {
    Location location = advance(parser);
    bool has_value = !at(parser, TOKEN_SEMICOLON) && !at(parser, TOKEN_RIGHT_BRACE);
    return build_return(has_value ? parse_expression(parser) : NULL, location);
}

static Stmt *parse_expression_statement(Parser *parser) {
    Stmt *stmt = new_stmt(STMT_EXPRESSION, here(parser));
    if (parser->value_depth != unit.depth) {
        stmt->value = parse_discarded_expression(parser);
        return stmt;
    }
    Expr *value = parse_expression(parser); // which may be that of a statement expression
    stmt->value = is_void(value->type) ? value : rvalue(value);
    return stmt;
}

static Stmt *parse_simple_statement(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_SEMICOLON: return new_stmt(STMT_EMPTY, here(parser));
    case TOKEN_GOTO: return parse_goto(parser);
    case TOKEN_BREAK: return build_break(STMT_BREAK, advance(parser));
    case TOKEN_CONTINUE: return build_break(STMT_CONTINUE, advance(parser));
    case TOKEN_RETURN: return parse_return(parser);
    case TOKEN_ASM: return parse_asm_statement(parser);
    default: return parse_expression_statement(parser);
    }
}

static Stmt *parse_stray_else(Parser *parser) {
    if (parser->last_error != here(parser) + 1)
        error_at(
            here(parser),
            "this 'else' follows no 'if'; is there a ';' after the condition, or are braces missing?");
    advance(parser);
    return parse_substatement(parser);
}

// What follows the parentheses after the name in hand, or TOKEN_END if there are none nearby.
static TokenKind peek_past_arguments(const Parser *parser) {
    enum { FURTHEST = 32 };
    if (peek(parser, 1) != TOKEN_LEFT_PAREN)
        return TOKEN_END;
    for (unsigned i = 2, depth = 1; i < FURTHEST; i++) {
        TokenKind kind = peek(parser, i);
        if (!depth)
            return kind;
        depth += (kind == TOKEN_LEFT_PAREN) - (kind == TOKEN_RIGHT_PAREN);
    }
    return TOKEN_END;
}

// An unknown name that has a body, as in `whlie (x) {`, was not meant as a call.
COLD static void check_unknown_keyword(Parser *parser) {
    const Name *name = parser->token.name;
    TokenKind next = peek_past_arguments(parser);
    bool is_elif = string_equal(name_text(name), "elif") || string_equal(name_text(name), "elseif");
    if (is_elif && (next == TOKEN_LEFT_BRACE || next >= TOKEN_IDENTIFIER))
        error_at(here(parser), "C has no '%s'; write 'else if'", name_text(name));
    else if (next == TOKEN_LEFT_BRACE)
        report_unknown_name(name, here(parser), WANT_KEYWORD);
    else
        return;
    stop_parser(parser);
}

static Stmt *parse_unlabeled_statement(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_LEFT_BRACE: return parse_compound_statement(parser);
    case TOKEN_IF: return parse_if(parser);
    case TOKEN_WHILE: return parse_while(parser);
    case TOKEN_DO: return parse_do(parser);
    case TOKEN_FOR: return parse_for(parser);
    case TOKEN_SWITCH: return parse_switch(parser);
    case TOKEN_ELSE: return parse_stray_else(parser);
    default: break;
    }
    if (at(parser, TOKEN_IDENTIFIER) && !parser->token.name->ordinary)
        check_unknown_keyword(parser);
    Stmt *stmt = parse_simple_statement(parser);
    expect_semicolon(parser);
    return stmt;
}

// Labels.

static Stmt *parse_case(Parser *parser) {
    bool is_default = at(parser, TOKEN_DEFAULT);
    Location location = advance(parser);
    Expr *low = is_default ? NULL : parse_conditional(parser), *high = NULL;
    if (low && at(parser, TOKEN_ELLIPSIS)) {
        note_extension(advance(parser), "ranges of cases");
        high = parse_conditional(parser);
    }
    expect(parser, TOKEN_COLON);
    return build_case(low, high, location);
}

static Stmt *parse_named_label(Parser *parser, Attribute *attributes) {
    Name *name = parser->token.name;
    Stmt *stmt = build_label(name, advance(parser));
    advance(parser);
    if (at(parser, TOKEN_ATTRIBUTE))
        parse_attributes(parser, &attributes);
    for (; attributes; attributes = attributes->next)
        stmt->label->is_used |= attributes->id == ATTRIBUTE_UNUSED;
    return stmt;
}

// NULL if there is no label here.
static Stmt *parse_label(Parser *parser, Attribute *attributes) {
    if (at(parser, TOKEN_CASE) || at(parser, TOKEN_DEFAULT))
        return parse_case(parser);
    return at(parser, TOKEN_IDENTIFIER) && at_label(parser) ? parse_named_label(parser, attributes)
                                                            : NULL;
}

// Items.

// __extension__ may stand before a declaration or an expression.
static bool at_extended_declaration(const Parser *parser) {
    if (!at(parser, TOKEN_EXTENSION))
        return false;
    Token next = lexer_peek(&parser->lexer, 1);
    return next.kind == TOKEN_IDENTIFIER
               ? is_typedef_name(next.name)
               : next.kind >= TOKEN_VOID && next.kind <= TOKEN_STATIC_ASSERT;
}

static void parse_block_declaration(Parser *parser, Attribute *attributes, StmtList *list) {
    bool is_extended = accept(parser, TOKEN_EXTENSION);
    unit.extensions += is_extended;
    if (parser->follows_statement) {
        note_feature(C99, here(parser), "a declaration after a statement");
        warning_at(WARNING_DECLARATION_AFTER_STATEMENT, here(parser),
                   "a declaration follows a statement");
        parser->follows_statement = false;
    }
    parse_declaration(parser, attributes, list);
    unit.extensions -= is_extended;
}

// Any labels, then one statement or declaration.
static void parse_block_item(Parser *parser, StmtList *list, bool allows_declaration) {
    Attribute *attributes;
    bool has_label = false;
    for (;; has_label = true) {
        attributes = NULL;
        parse_attributes(parser, &attributes);
        Stmt *label = parse_label(parser, attributes);
        if (!label)
            break;
        append_stmt(list, label);
        run_any_pragmas(parser);
    }
    bool is_declaration = at_declaration(parser) || at_extended_declaration(parser);
    if (has_label && allows_declaration && (is_declaration || at(parser, TOKEN_RIGHT_BRACE))) {
        note_feature(C23, here(parser), "a label that no statement follows");
        if (!is_declaration)
            return;
    }
    if (is_declaration) {
        if (!allows_declaration && !at_unknown_type(parser))
            error_at(here(parser), "a declaration is not a statement; put braces around it");
        parse_block_declaration(parser, attributes, list);
        return;
    }
    AttributeSet set = attributes ? applicable_attributes(attributes, ON_STATEMENT) : 0;
    Stmt *stmt =
        nest(parser) ? parse_unlabeled_statement(parser) : new_stmt(STMT_EMPTY, here(parser));
    parser->nesting--;
    parser->follows_statement = true;
    stmt->is_fall_through = set & ATTRIBUTE_BIT(ATTRIBUTE_FALLTHROUGH);
    append_stmt(list, stmt);
}

static Stmt *parse_substatement(Parser *parser) {
    StmtList list = {0};
    Location start = here(parser);
    bool was_stopped = parser->is_stopped;
    run_any_pragmas(parser);
    enter_statement_scope();
    parse_block_item(parser, &list, false);
    leave_statement_scope();
    if (parser->is_stopped && !was_stopped)
        recover(parser);
    if (list.first && list.first == list.last)
        return list.first;
    Stmt *block = new_stmt(STMT_BLOCK, start);
    block->first = list.first;
    return mark_labels(block);
}
