// A translation unit (C17 6.9): its declarations one after another, and then whatever could not
// be decided before the end.
#include "cc1/parse/parser.h"
#include "cc1/sema/warnings/warnings.h"

// The compound literals that an object points to come first. The others were only copied from.
void hand_on_object(Parser *parser, Symbol *symbol, Initializer *initializer) {
    const Consumer *consumer = parser->consumer;
    if (!is_handing_on(parser))
        return;
    for (const LocalStatic *literal = unit.statics; literal; literal = literal->next)
        if (literal->symbol->is_address_taken)
            consumer->object(consumer->context, literal->symbol, literal->initializer);
    unit.statics = NULL;
    consumer->object(consumer->context, symbol, initializer);
}

void hand_on_type(const Parser *parser, Type *type) {
    if (is_handing_on(parser) && parser->consumer->type)
        parser->consumer->type(parser->consumer->context, type);
}

// asm-declaration = "asm" "(" string ")" ";"
static void parse_asm_declaration(Parser *parser) {
    advance(parser);
    Location opening = here(parser);
    expect(parser, TOKEN_LEFT_PAREN);
    Text text = parse_plain_string(parser);
    expect_closing(parser, TOKEN_RIGHT_PAREN, opening);
    expect_semicolon(parser);
    if (is_handing_on(parser))
        parser->consumer->assembly(parser->consumer->context, text);
}

// A name, and after it what can follow only in an expression: `count++` or `puts("hello")`.
static bool at_expression(const Parser *parser) {
    if (!at(parser, TOKEN_IDENTIFIER))
        return false;
    TokenKind next = peek(parser, 1);
    if (next == TOKEN_LEFT_PAREN) {
        TokenKind argument = peek(parser, 2);
        return token_serves(argument, AS_LITERAL) || argument == TOKEN_AMPERSAND;
    }
    return next == TOKEN_DOT || next == TOKEN_ARROW || next == TOKEN_INCREMENT ||
           next == TOKEN_DECREMENT || (token_serves(next, AS_ASSIGNMENT) && next != TOKEN_ASSIGN);
}

static bool at_directive_without_mark(const Parser *parser) {
    if (!at(parser, TOKEN_IDENTIFIER) || parser->token.name->ordinary)
        return false;
    const char *word = name_text(parser->token.name);
    if (string_equal(word, "include"))
        return peek(parser, 1) == TOKEN_LESS || peek(parser, 1) == TOKEN_STRING;
    return string_equal(word, "define") && peek(parser, 1) == TOKEN_IDENTIFIER;
}

static void skip_directive_without_mark(Parser *parser) {
    error_at(here(parser), "a directive starts with '#'; write '#%s'",
             name_text(parser->token.name));
    do
        advance(parser);
    while (!at(parser, TOKEN_END) && !is_line_break_between(parser->previous_end, here(parser)));
}

// Old C lets a declaration start with its declarator.
static bool at_declarator(const Parser *parser) {
    return (at(parser, TOKEN_IDENTIFIER) && !at_expression(parser)) || at(parser, TOKEN_STAR) ||
           at(parser, TOKEN_LEFT_PAREN);
}

static void report_stray_code(Parser *parser) {
    bool is_statement = at_expression(parser) || at_statement_keyword(parser);
    if (at(parser, TOKEN_RIGHT_BRACE)) {
        if (!parser->has_extra_brace && !was_blamed(parser))
            error_at(here(parser), "this '}' closes nothing");
        advance(parser);
    } else if (is_statement || at(parser, TOKEN_LEFT_BRACE)) {
        if (!parser->has_extra_brace)
            error_at(
                here(parser),
                is_statement
                    ? "this statement is outside any function; is there a '}' too many before it?"
                    : "this block is outside any function; is there a ';' after the function's parameters?");
        parser->has_extra_brace |= is_statement;
        stop_parser(parser);
    } else {
        syntax_error(parser, "a declaration");
    }
}

// external-declaration = "__extension__"* attributes (declaration | asm-declaration | ";")
static void parse_external_declaration(Parser *parser) {
    while (accept(parser, TOKEN_EXTENSION))
        unit.extensions = 1;
    Attribute *attributes = NULL;
    if (at(parser, TOKEN_SEMICOLON))
        note_extension(here(parser), "an extra ';' outside a function");
    parse_attributes(parser, &attributes);
    if (at(parser, TOKEN_SEMICOLON))
        advance(parser);
    else if (at(parser, TOKEN_ASM))
        parse_asm_declaration(parser);
    else if (at_directive_without_mark(parser))
        skip_directive_without_mark(parser);
    else if (at_declaration(parser) || at_declarator(parser))
        parse_declaration(parser, attributes, NULL);
    else
        report_stray_code(parser);
    if (parser->is_stopped)
        recover(parser);
    unit.extensions = 0;
    unit.statics = NULL;
    unit.pending_sizes = NULL;
    unit.locals = (SymbolList){0};
    arena_reset(&unit.passing);
}

static void define_tentative_object(Parser *parser, Symbol *symbol) {
    if (is_array(symbol->type) && !symbol->type->is_complete) {
        warning_at(WARNING_UNNAMED, symbol->location,
                   "the array '%s' is assumed to have one element", name_text(symbol->name));
        symbol->type = array_of(symbol->type->base, 1);
    }
    complete_object(symbol, NULL);
    hand_on_object(parser, symbol, NULL);
}

static void hand_on_named_types(Parser *parser) {
    for (size_t i = 0; i < unit.names.capacity; i++) {
        const Name *name = (const Name *)unit.names.slots[i];
        if (name && name->tag)
            hand_on_type(parser, name->tag->type);
        if (name && is_typedef_name(name))
            hand_on_type(parser, name->ordinary->symbol->type);
    }
}

static void finish_unit(Parser *parser) {
    finish_name_pragmas(parser);
    resolve_aliases();
    hand_on_held_functions(parser);
    for (Symbol *symbol = unit.linked.first; symbol; symbol = symbol->next) {
        if (symbol->is_tentative)
            define_tentative_object(parser, symbol);
        if (symbol->linkage == LINKAGE_INTERNAL && !symbol->is_in_system_header)
            check_unused_static(symbol);
        else if (symbol->is_inline && !symbol->has_body && !symbol->details->target &&
                 !symbol->is_in_system_header && !has_gnu_inline_rules(symbol))
            warning_at(WARNING_CONSTRAINT, symbol->location,
                       "the inline function '%s' is declared but never defined",
                       name_text(symbol->name));
    }
    if (options.describes_unused_types)
        hand_on_named_types(parser);
    if (is_handing_on(parser))
        parser->consumer->finish(parser->consumer->context, unit.linked.first);
}

// translation-unit = external-declaration*
bool parse_unit(Text text, Origins *origins, const Consumer *consumer) {
    Parser parser = {.consumer = consumer};
    reports_begin(text, origins);
    unit_begin();
    lexer_begin(&parser.lexer, text);
    advance(&parser);
    if (at(&parser, TOKEN_END))
        note_extension(0, "an empty translation unit");
    for (run_any_pragmas(&parser); !at(&parser, TOKEN_END); run_any_pragmas(&parser))
        parse_external_declaration(&parser);
    if (!parser.is_stopped)
        finish_unit(&parser);
    reports_mute(false);
    return !diag_error_count;
}
