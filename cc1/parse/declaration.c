// Declarations (C17 6.7), in a block or at file scope.
#include "cc1/parse/parser.h"
#include "cc1/registers.h"
#include "cc1/sema/builtins/builtin.h"
#include "cc1/sema/declarations/initializer.h"
#include "lib/c/literal.h"

// message = string
//
// A wide string is allowed, but not shown.
static Text parse_message(Parser *parser) {
    if (at(parser, TOKEN_STRING) &&
        encoding_unit_size(literal_encoding(token_spelling(&parser->lexer, parser->token))) > 1) {
        parse_string(parser);
        return (Text){0};
    }
    return parse_plain_string(parser);
}

// static-assertion = "_Static_assert" "(" conditional ("," message)? ")" ";"
void parse_static_assert(Parser *parser) {
    Location location = advance(parser), opening = here(parser);
    note_feature(C11, location, "'_Static_assert'");
    if (!expect(parser, TOKEN_LEFT_PAREN))
        return;
    Expr *condition = parse_conditional(parser);
    Text message = {0};
    if (accept(parser, TOKEN_COMMA))
        message = parse_message(parser);
    else
        note_feature(C23, location, "'_Static_assert' without a message");
    Bits value;
    if (expect_closing(parser, TOKEN_RIGHT_PAREN, opening) &&
        require_integer_constant(condition, "a static assertion", &value) && !wide_of(value))
        error_in(condition->range, "static assertion failed%s%s", message.length ? ": " : "",
                 message.length ? message.bytes : "");
    expect_semicolon(parser);
}

void flush_pending_sizes(StmtList *list) {
    if (unit.pending_sizes && list) {
        Stmt *stmt = new_stmt(STMT_EXPRESSION, unit.pending_sizes->location);
        stmt->value = unit.pending_sizes;
        append_stmt(list, stmt);
    }
    unit.pending_sizes = NULL;
}

// assembler-name = ("asm" "(" string ")")?
static const char *parse_assembler_name(Parser *parser) {
    if (!accept(parser, TOKEN_ASM))
        return NULL;
    Location opening = here(parser);
    if (!expect(parser, TOKEN_LEFT_PAREN))
        return NULL;
    Text name = parse_plain_string(parser);
    expect_closing(parser, TOKEN_RIGHT_PAREN, opening);
    return arena_copy(&unit.lasting, name.bytes, name.length);
}

// inferred-value = "=" assignment
//
// With __auto_type or C23's auto, the initialiser is read first, for it gives the type.
static Expr *parse_inferred_value(Parser *parser, const Specifiers *specifiers,
                                  const Declarator *declarator, Declaration *declaration) {
    declaration->type = ERROR_TYPE;
    if (declarator->first || !declaration->is_definition || peek(parser, 1) == TOKEN_LEFT_BRACE) {
        error_at(declarator->location,
                 "a type can be inferred only for a plain name that is given one value");
        return NULL;
    }
    advance(parser);
    Expr *value = rvalue(parse_assignment(parser));
    declaration->type = qualify(value_type(value), specifiers->qualifiers, specifiers->location);
    return value;
}

// object-initializer = "=" initializer
static Initializer *parse_object_initializer(Parser *parser, Symbol *symbol, Expr *inferred) {
    bool is_static = symbol->kind == SYMBOL_STATIC;
    if (inferred) {
        InitializerBuilder builder;
        begin_initializer(&builder, symbol->type, is_static || symbol->is_constexpr,
                          inferred->location);
        add_value(&builder, inferred);
        return finish_initializer(&builder, &symbol->type);
    }
    if (!accept(parser, TOKEN_ASSIGN))
        return NULL;
    if (symbol->kind == SYMBOL_FUNCTION)
        error_at(symbol->location, "the function '%s' cannot have an initializer",
                 name_text(symbol->name));
    Type *type = is_object_kind(symbol->kind) ? symbol->type : ERROR_TYPE;
    Initializer *initializer = parse_initializer(parser, &type, is_static, symbol->is_constexpr);
    if (is_object_kind(symbol->kind))
        symbol->type = type;
    return initializer;
}

// `int a[n] = {}` is a call of memset, as only the running program knows the size.
static void append_local_declaration(StmtList *list, Symbol *variable, Initializer *initializer) {
    bool is_cleared = initializer && variable->type->has_variable_size;
    append_stmt(list, build_local_declaration(variable, is_cleared ? NULL : initializer));
    if (!is_cleared)
        return;
    Stmt *stmt = new_stmt(STMT_EXPRESSION, variable->location);
    stmt->value = build_clearing(variable);
    append_stmt(list, stmt);
}

static void define_object(Parser *parser, Symbol *symbol, Initializer *initializer,
                          StmtList *list) {
    if (symbol->linkage && !initializer) // it is only declared, or is tentative
        return;
    complete_object(symbol, initializer);
    if (!list)
        hand_on_object(parser, symbol, initializer);
    else if (symbol->kind == SYMBOL_STATIC)
        add_static(symbol, initializer);
    else
        append_local_declaration(list, symbol, initializer);
    if (list && initializer && symbol->kind == SYMBOL_LOCAL &&
        warning_is_enabled(WARNING_JUMP_MISSES_INIT))
        raise_barrier(symbol, symbol->location);
}

static void reserve_register(const Parser *parser, const Declaration *declaration, Register reg) {
    if (!(REGISTER_BIT(reg) & target_registers.integer))
        error_at(declaration->location,
                 "a global register variable is supported only in a general register");
    else if (REGISTER_BIT(reg) & target_registers.kept_back)
        error_at(
            declaration->location,
            "a global register variable is not supported in a register that calls and frames need");
    else if (declaration->is_definition)
        error_at(declaration->location, "a global register variable cannot have an initializer");
    else if (REGISTER_BIT(reg) & target_registers.caller_saved & ~options.reserved_registers)
        warning_at(WARNING_UNNAMED, declaration->location,
                   "a call may change the register of this global variable");
    if (parser->consumer && parser->consumer->catch_up)
        parser->consumer->catch_up(parser->consumer->context);
    options.reserved_registers |= REGISTER_BIT(reg);
}

static void check_register_variable(const Parser *parser, const Declaration *declaration) {
    Register reg = register_named(declaration->assembler_name);
    if (!reg)
        error_at(declaration->location, "there is no register '%s'", declaration->assembler_name);
    else if (reg != target_registers.stack_pointer && !unit.depth)
        reserve_register(parser, declaration, reg);
    else if (reg == target_registers.stack_pointer && declaration->is_definition)
        error_at(declaration->location, "setting the stack pointer is not supported");
}

// after-declarator = assembler-name attributes (object-initializer | inferred-value)?
static void parse_init_declarator(Parser *parser, const Specifiers *specifiers,
                                  Declarator *declarator, StmtList *list) {
    Declaration declaration = {.name = declarator->name,
                               .location = declarator->location,
                               .properties = specifiers->properties};
    declaration.assembler_name = parse_assembler_name(parser);
    parse_attributes(parser, &declarator->attributes);
    declaration.attributes = declarator->attributes;
    declaration.is_definition = at(parser, TOKEN_ASSIGN);
    if (!declarator->name)
        return;
    if (declaration.assembler_name && specifiers->properties.storage == STORAGE_REGISTER)
        check_register_variable(parser, &declaration);
    Expr *inferred = NULL;
    if (specifiers->type)
        declaration.type = declared_type(specifiers->type, declarator, false);
    else
        inferred = parse_inferred_value(parser, specifiers, declarator, &declaration);
    flush_pending_sizes(list);
    require_type(specifiers, declarator->name, declarator->location);
    Symbol *symbol = declare(&declaration);
    symbol->says_signed = specifiers->says_signed;
    if (symbol->kind == SYMBOL_FUNCTION) {
        compare_parameters(symbol, declarator);
        apply_simd_pragma(parser, symbol);
    }
    if (parser->name_pragmas.count)
        apply_name_pragma(parser, declaration.name);
    if (list && symbol->type->is_variably_modified)
        raise_barrier(symbol, symbol->location);
    Initializer *initializer =
        declaration.is_definition ? parse_object_initializer(parser, symbol, inferred) : NULL;
    if (is_object_kind(symbol->kind))
        define_object(parser, symbol, initializer, list);
}

static bool at_function_body(const Parser *parser, const Declarator *declarator) {
    const Derivation *outermost = declarator->last;
    if (!declarator->name || !outermost || outermost->kind != TYPE_FUNCTION)
        return false;
    const ParameterList *list = outermost->parameters;
    return at(parser, TOKEN_LEFT_BRACE) || (!list->has_prototype && list->count &&
                                            at_declaration(parser) && !at(parser, TOKEN_ATTRIBUTE));
}

static void check_empty_declaration(const Specifiers *specifiers) {
    const Properties *properties = &specifiers->properties;
    if (specifiers->type && is_error(specifiers->type))
        return;
    if (properties->is_inline || properties->is_no_return)
        error_at(specifiers->location, "this declaration declares no function");
    else if (!unit.depth &&
             (properties->storage == STORAGE_AUTO || properties->storage == STORAGE_REGISTER))
        error_at(specifiers->location, "'auto' and 'register' can be used only inside a function");
    else if (!specifiers->declares_tag)
        warning_at(WARNING_CONSTRAINT, specifiers->location,
                   "this declaration does not declare anything");
    else if (properties->storage)
        warning_at(WARNING_UNNAMED, specifiers->location,
                   "the storage class has no effect, as nothing but a tag is declared");
}

// After a comma, as in `for (int i = 0, i < n, i++)`.
static void refuse_comparison(Parser *parser) {
    if (!at(parser, TOKEN_IDENTIFIER) || !parser->token.name->ordinary)
        return;
    TokenKind next = peek(parser, 1);
    if (expr_kind_is(token_kinds[next].operation, COMPARES)) {
        error_at(parser->previous_end - 1, "expected ';', not ',', before this comparison");
        stop_parser(parser);
    }
}

// declarators = declarator after-declarator ("," declarator after-declarator)* ";"
//             | declarator function-definition
static void parse_declarators(Parser *parser, const Specifiers *specifiers, StmtList *list) {
    bool has_specifiers = here(parser) != specifiers->location;
    Declarator declarator;
    parse_declarator(parser, specifiers, NAME_REQUIRED, &declarator);
    if (at_function_body(parser, &declarator)) {
        if (list)
            parse_nested_function(parser, specifiers, &declarator, list);
        else
            parse_function_definition(parser, specifiers, &declarator);
        return;
    }
    if (!list && declarator.name && !declarator.first && at(parser, TOKEN_LEFT_BRACE)) {
        error_at(here(parser), "expected '(' or '=' before '{'; a function is written '%s(void)'",
                 name_text(declarator.name));
        stop_parser(parser);
    }
    if (!has_specifiers && declarator.name && !is_at_least(C99))
        warning_at(WARNING_CONSTRAINT, declarator.location,
                   "this declaration has no type or storage class");
    parse_init_declarator(parser, specifiers, &declarator, list);
    while (accept(parser, TOKEN_COMMA)) {
        refuse_comparison(parser);
        if (!specifiers->type)
            error_at(here(parser), "a type can be inferred for only one name at a time");
        parse_declarator(parser, specifiers, NAME_REQUIRED, &declarator);
        parse_init_declarator(parser, specifiers, &declarator, list);
    }
    if (at(parser, TOKEN_LEFT_BRACE))
        syntax_error(parser, "'=' or ';'");
    expect_semicolon(parser);
}

// declaration = static-assertion | specifiers (declarators | ";")
void parse_declaration(Parser *parser, Attribute *attributes, StmtList *list) {
    if (at(parser, TOKEN_STATIC_ASSERT)) {
        parse_static_assert(parser);
        return;
    }
    Specifiers specifiers;
    parse_specifiers(parser, &specifiers, attributes);
    if (specifiers.lacks_semicolon || at(parser, TOKEN_SEMICOLON)) {
        if (accept(parser, TOKEN_SEMICOLON))
            check_empty_declaration(&specifiers);
        flush_pending_sizes(list);
        return;
    }
    // An inline function may be held back, and its tree must then outlive this declaration.
    Arena *tree = unit.tree;
    if (specifiers.properties.is_inline && !list)
        unit.tree = &unit.lasting;
    parse_declarators(parser, &specifiers, list);
    unit.tree = tree;
}
