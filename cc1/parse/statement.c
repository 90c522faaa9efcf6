// Statements (C17 6.8), other than blocks and labels. A chain of else-ifs is read by a loop, so it
// costs no depth.
#include "cc1/parse/block.h"
#include "cc1/sema/messages/suggest.h"
#include "cc1/sema/warnings/warnings.h"

// Selection and iteration.

// condition = "(" expression ")"
static Expr *parse_parenthesized_expression(Parser *parser) {
    Location opening = here(parser);
    if (!expect(parser, TOKEN_LEFT_PAREN))
        return error_expr(opening);
    Expr *expr = check_full_expression(parse_expression(parser));
    return expect_closing(parser, TOKEN_RIGHT_PAREN, opening) ? expr : error_expr(opening);
}

// body = statement
//
// The statement that the keyword at `location` governs.
static Stmt *parse_body(Parser *parser, TokenKind keyword, Location location) {
    Token first = parser->token;
    Stmt *body = parse_substatement(parser);
    if (first.kind == TOKEN_LEFT_BRACE || keyword == TOKEN_DO || keyword == TOKEN_SWITCH ||
        at(parser, TOKEN_RIGHT_BRACE) || at(parser, TOKEN_ELSE) || at(parser, TOKEN_SEMICOLON) ||
        at(parser, TOKEN_END))
        return body;
    if (warning_is_enabled(WARNING_MISLEADING_INDENTATION) ||
        warning_is_enabled(WARNING_MULTISTATEMENT_MACROS))
        check_guarded_body(&(GuardedBody){
            token_text(keyword), location, first.location, parser->previous_end - 1, here(parser),
            first.kind == TOKEN_SEMICOLON, at(parser, TOKEN_LEFT_BRACE)});
    return body;
}

// branch = body
static Stmt *parse_branch(Parser *parser, const Expr *condition, bool when, Location keyword) {
    bool is_dead = is_number(condition) && is_zero(condition->value, condition->type) == when;
    unit.dead_arms += is_dead;
    Stmt *branch = parse_body(parser, when ? TOKEN_IF : TOKEN_ELSE, keyword);
    unit.dead_arms -= is_dead;
    return branch;
}

// if-statement = "if" condition statement ("else" statement)?
static Stmt *parse_if(Parser *parser) {
    Stmt *first = NULL, *last, **link = &first;
    size_t length = 0;
    for (;;) {
        Stmt *stmt = last = *link = new_stmt(STMT_IF, advance(parser));
        length++;
        enter_statement_scope();
        stmt->condition = to_condition(parse_parenthesized_expression(parser));
        stmt->then = parse_branch(parser, stmt->condition, true, stmt->location);
        Location else_location = here(parser);
        if (!accept(parser, TOKEN_ELSE))
            break;
        link = &stmt->otherwise;
        if (!at(parser, TOKEN_IF)) {
            *link = parse_branch(parser, stmt->condition, false, else_location);
            break;
        }
    }
    if (has_optional_warnings())
        check_if_chain(first, last, parser->previous_end);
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

// loop-body = body
static void parse_loop_body(Parser *parser, Stmt *stmt, TokenKind keyword) {
    FunctionState *function = unit.function;
    JumpTarget outer_break = function->break_target, outer_continue = function->continue_target;
    function->break_target = (JumpTarget){&stmt->loop->break_label, function->cleanups};
    if (stmt->kind != STMT_SWITCH)
        function->continue_target = (JumpTarget){&stmt->loop->continue_label, function->cleanups};
    stmt->loop->body = parse_body(parser, keyword, stmt->location);
    function->break_target = outer_break;
    function->continue_target = outer_continue;
    if (has_optional_warnings())
        check_loop_habits(stmt);
    mark_labels(stmt);
}

// while-statement = "while" condition statement
static Stmt *parse_while(Parser *parser) {
    Stmt *stmt = new_loop(parser, STMT_WHILE);
    enter_statement_scope();
    stmt->loop->condition = to_condition(parse_parenthesized_expression(parser));
    parse_loop_body(parser, stmt, TOKEN_WHILE);
    leave_statement_scope();
    return stmt;
}

// do-statement = "do" statement "while" condition ";"
static Stmt *parse_do(Parser *parser) {
    Stmt *stmt = new_loop(parser, STMT_DO);
    enter_statement_scope();
    parse_loop_body(parser, stmt, TOKEN_DO);
    check_empty_body(stmt->loop->body, "do");
    expect(parser, TOKEN_WHILE);
    stmt->loop->condition = to_condition(parse_parenthesized_expression(parser));
    expect_semicolon(parser);
    leave_statement_scope();
    return stmt;
}

// discarded-expression = expression
static Expr *parse_discarded_expression(Parser *parser) {
    Expr *expr = check_full_expression(parse_expression(parser));
    if (at(parser, TOKEN_SEMICOLON) || at(parser, TOKEN_RIGHT_PAREN))
        check_unused_value(expr);
    return discard(expr);
}

// for-declaration = declaration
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

// for-clauses = (for-declaration | expression? ";") expression? ";" expression?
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
        loop->condition = to_condition(check_full_expression(parse_expression(parser)));
    expect(parser, TOKEN_SEMICOLON);
    if (!at(parser, TOKEN_RIGHT_PAREN))
        loop->step = parse_discarded_expression(parser);
}

// for-statement = "for" "(" for-clauses ")" statement
static Stmt *parse_for(Parser *parser) {
    OpenBlock block = open_block(here(parser));
    Stmt *stmt = new_loop(parser, STMT_FOR);
    Location opening = here(parser);
    expect(parser, TOKEN_LEFT_PAREN);
    // The bounds still see the variables outside, so only the counter is private so early.
    bool has_privates = parser->private_names.count && parser->simd_start == stmt->location;
    if (has_privates && at(parser, TOKEN_IDENTIFIER))
        declare_private_copies(parser, parser->token.name, &block.statements);
    parse_for_clauses(parser, stmt->loop, &block.statements);
    if (has_privates)
        declare_private_copies(parser, NULL, &block.statements);
    if (!accept(parser, TOKEN_RIGHT_PAREN))
        recover_at_closing(parser, TOKEN_RIGHT_PAREN, opening, true);
    parse_loop_body(parser, stmt, TOKEN_FOR);
    append_stmt(&block.statements, stmt);
    return close_block(parser, &block);
}

// switch-statement = "switch" condition statement
static Stmt *parse_switch(Parser *parser) {
    Stmt *stmt = new_loop(parser, STMT_SWITCH);
    SwitchState state, *outer = unit.function->innermost_switch;
    enter_statement_scope();
    begin_switch(&state, stmt->loop, parse_parenthesized_expression(parser));
    unit.function->innermost_switch = &state;
    parse_loop_body(parser, stmt, TOKEN_SWITCH);
    unit.function->innermost_switch = outer;
    end_switch(&state, stmt->location);
    leave_statement_scope();
    return stmt;
}

// Simple statements, each without its semicolon.

// goto-statement = "goto" (name | "*" expression)
static Stmt *parse_goto(Parser *parser) {
    Location location = advance(parser), name_location = here(parser);
    if (accept(parser, TOKEN_STAR)) {
        note_extension(location, "'goto *'");
        return build_computed_goto(parse_expression(parser), location);
    }
    Name *name = expect_name(parser);
    return name ? build_goto(name, name_location, location) : new_stmt(STMT_EMPTY, location);
}

// return-statement = "return" expression?
static Stmt *parse_return(Parser *parser) {
    Location location = advance(parser);
    bool has_value = !at(parser, TOKEN_SEMICOLON) && !at(parser, TOKEN_RIGHT_BRACE);
    return build_return(has_value ? check_full_expression(parse_expression(parser)) : NULL,
                        location);
}

// expression-statement = expression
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

// simple-statement = (goto-statement | "break" | "continue" | return-statement | asm-statement
//                     | expression-statement)?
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

// stray-else = "else" statement, which is a mistake
static Stmt *parse_stray_else(Parser *parser) {
    if (!was_blamed(parser))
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
    if (is_elif && (next == TOKEN_LEFT_BRACE || token_serves(next, AS_WORD)))
        error_at(here(parser), "C has no '%s'; write 'else if'", name_text(name));
    else if (next == TOKEN_LEFT_BRACE)
        report_unknown_name(name, here(parser), WANT_KEYWORD);
    else
        return;
    stop_parser(parser);
}

// unlabeled-statement = compound-statement | if-statement | while-statement | do-statement
//                     | for-statement | switch-statement | simple-statement ";"
Stmt *parse_unlabeled_statement(Parser *parser) {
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
