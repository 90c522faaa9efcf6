// What the parts of the parser share. It is a recursive descent with one token in hand, and each
// function is named after the piece of C's grammar that it reads.
//
// That piece stands above the function as a rule. In a rule "x" is a token, a | b is either, a? is
// optional, a* is any number and a+ at least one. Recursive descent turns a rule into code word by
// word: a token becomes `expect`, another rule a call, ? an `if` and * a loop. So
//
//     while-statement = "while" condition statement
//
// is a function that passes the keyword, and calls the functions for a condition and a statement.
// The second may well come back to it, for a loop in a loop, and so the stack of calls has the
// shape of the program. A | is decided by the token in hand. Where that is a name, C needs to know
// what it was declared as: `a * b;` declares b if a is a typedef, and otherwise multiplies. That is
// why sema is told of each declaration as soon as it is read, and not in a later pass.
//
// A syntax error *stops* the parser: the token in hand is put aside and TOKEN_END takes its place.
// Nothing matches that, so every function returns without tests of its own, until one of them can
// find its footing at a closing bracket or a semicolon. Nothing is reported in between.
#pragma once

#include "cc1/parse/lexer.h"
#include "cc1/parse/parse.h"
#include "cc1/sema/declarations/declare.h"
#include "cc1/sema/expressions/expression.h"
#include "cc1/sema/statements/jump.h"
#include "lib/base/map.h"

// What pragmas have said of a symbol, which may be declared later.
typedef struct NamePragma {
    Name *name;
    Location location;
    bool is_weak;
    Name *alias_target, *link_name; // either may be NULL
} NamePragma;

// By #pragma pack(push).
typedef struct SavedPacking {
    uint32_t packing;
    const Name *label;
} SavedPacking;

typedef struct Parser {
    Token token;
    Location previous_end; // of the token before
    Lexer lexer;
    unsigned nesting;
    const Consumer *consumer;

    bool is_stopped;
    bool has_given_up;    // for the rest of the file
    bool lacks_brace;     // a missing '}' has been reported
    bool has_extra_brace; // or one too many
    Token put_aside;      // while it is stopped
    Location last_error;  // just after the start of the token, so that 0 means none

    size_t wanted_seen;     // how many of unit.wanted have been looked at for inlining
    bool is_rereading;      // a function's definition, for another of its clones
    bool follows_statement; // in this block
    uint32_t value_depth;   // the scope of the innermost statement expression

    VECTOR(Expr *) expressions; // a stack of the argument lists being read
    VECTOR(Token) pieces;       // of the string being read
    Buffer scratch;

    VECTOR(SavedPacking) packings;
    VECTOR(Visibility) visibilities;
    VECTOR(Strings) pushed_options;
    VECTOR(NamePragma *) name_pragmas; // in order
    Map pending_pragmas; // by name: those of them whose symbol has not been declared yet

    bool declares_simd;           // #pragma omp declare simd waits for its function
    Location simd_start;          // of the loop after the latest #pragma omp simd
    VECTOR(Name *) private_names; // of that loop
} Parser;

// parser.c: taking tokens, and syntax errors.

static inline bool at(const Parser *parser, TokenKind kind) {
    return parser->token.kind == kind;
}

static inline Location here(const Parser *parser) {
    return parser->token.location;
}

// Returns where the token that it passes was.
static inline Location advance(Parser *parser) {
    Location location = here(parser);
    parser->previous_end = lexer_position(&parser->lexer);
    lexer_next(&parser->lexer, &parser->token);
    return location;
}

static inline bool accept(Parser *parser, TokenKind kind) {
    if (!at(parser, kind))
        return false;
    advance(parser);
    return true;
}

static inline TokenKind peek(const Parser *parser, unsigned distance) {
    return lexer_peek(&parser->lexer, distance).kind;
}

// Whether a colon follows the name in hand. Most names are ruled out by their next character.
static inline bool at_label(const Parser *parser) {
    const char *next = parser->lexer.at + (*parser->lexer.at == ' ');
    return (*next == ':' || *next == '/' || (uint8_t)*next <= ' ') &&
           peek(parser, 1) == TOKEN_COLON;
}

static inline bool starts_type_name(Token token) {
    return token.kind == TOKEN_IDENTIFIER ? is_typedef_name(token.name)
                                          : token_serves(token.kind, AS_START_OF_TYPE_NAME);
}

static inline bool starts_declaration(Token token) {
    return token.kind == TOKEN_IDENTIFIER ? is_typedef_name(token.name)
                                          : token_serves(token.kind, AS_START_OF_DECLARATION);
}

static inline bool at_statement_keyword(const Parser *parser) {
    return token_serves(parser->token.kind, AS_STATEMENT);
}

// Whether a syntax error has already been reported at the token in hand.
static inline bool was_blamed(const Parser *parser) {
    return parser->last_error == here(parser) + 1;
}

// Sets the text of an expression that ends with the latest token.
static inline Expr *spanning(const Parser *parser, Location start, Expr *expr) {
    expr->range = (Range){start, parser->previous_end};
    return expr;
}

// Reports "expected `what` before ...", and stops the parser.
COLD void syntax_error(Parser *parser, const char *what);
COLD void stop_parser(Parser *parser);
bool expect(Parser *parser, TokenKind kind);
Name *expect_name(Parser *parser); // NULL after an error

COLD void report_missing_semicolon(Parser *parser);

static inline void expect_semicolon(Parser *parser) {
    if (!accept(parser, TOKEN_SEMICOLON))
        report_missing_semicolon(parser);
}

// Skips to a closing bracket and sets the parser going again, if it can.
COLD void recover_at_closing(Parser *parser, TokenKind kind, Location opening,
                             bool crosses_semicolons);

// False if there was a syntax error since the opening bracket.
static inline bool expect_closing(Parser *parser, TokenKind kind, Location opening) {
    if (accept(parser, kind))
        return true;
    recover_at_closing(parser, kind, opening, false);
    return false;
}

// Skips the rest of a declaration or statement, and sets the parser going again.
COLD void recover(Parser *parser);

// From an opening bracket to just after its partner.
void skip_brackets(Parser *parser);

COLD void report_nesting(Parser *parser);

// The caller lowers `nesting` again, whatever the result.
static inline bool nest(Parser *parser) {
    if (++parser->nesting > MAX_NESTING)
        report_nesting(parser);
    return parser->nesting <= MAX_NESTING;
}

// pragma.c

// All that the pragmas pack and scalar_storage_order have said so far.
typedef struct PackingState {
    uint32_t packing;
    bool is_big_endian;
    const SavedPacking *pushed;
    size_t count;
} PackingState;

PackingState save_packing(const Parser *parser);
void restore_packing(Parser *parser, PackingState state);

void run_pragmas(Parser *parser);
void apply_name_pragma(Parser *parser, const Name *name); // if one waits for this name
void finish_name_pragmas(Parser *parser);                 // at the end of the file

static inline void run_any_pragmas(Parser *parser) {
    if (parser->lexer.pragmas.count)
        run_pragmas(parser);
}

// openmp.c

void check_vector_variants(const Symbol *function); // at its definition

static inline void apply_simd_pragma(Parser *parser, Symbol *function) {
    function->is_declared_simd |= parser->declares_simd;
    parser->declares_simd = false;
}

// literal.c

Expr *parse_number(Parser *parser);
Expr *parse_character(Parser *parser);
Expr *parse_string(Parser *parser);
Text parse_plain_string(Parser *parser); // it lives in the tree, and a NUL follows it

// expression.c and primary.c

Expr *parse_expression(Parser *parser);
Expr *parse_assignment(Parser *parser);
Expr *parse_conditional(Parser *parser);
Expr *parse_unevaluated(Parser *parser, Expr *parse(Parser *));
Expr *parse_primary(Parser *parser);
Expr *parse_postfix_operators(Parser *parser, Expr *expr);

static inline Expr *parse_postfix(Parser *parser, Expr *expr) {
    return token_serves(parser->token.kind, AS_POSTFIX) ? parse_postfix_operators(parser, expr)
                                                        : expr;
}

// After the opening parenthesis, up to and with the closing one. False after a syntax error.
bool parse_arguments(Parser *parser, Location opening, Expr ***arguments, uint32_t *count);

// attribute.c: each adds to the front of `*list`.

void parse_attribute_lists(Parser *parser, Attribute **list);

static inline bool at_attribute(const Parser *parser) {
    return at(parser, TOKEN_ATTRIBUTE) ||
           (at(parser, TOKEN_LEFT_BRACKET) && peek(parser, 1) == TOKEN_LEFT_BRACKET);
}

static inline void parse_attributes(Parser *parser, Attribute **list) {
    if (at_attribute(parser))
        parse_attribute_lists(parser, list);
}

// specifier.c and tag.c

typedef struct Specifiers {
    Type *type; // int if none was given; NULL if it is to be that of the initialiser
    Properties properties;
    Attribute *attributes;
    Location location;
    unsigned qualifiers;
    bool has_type;
    bool says_signed;  // itself, or through a typedef
    bool declares_tag; // or enumerators, so the declaration is of use without a declarator
    bool defines_tag;
    bool lacks_semicolon; // the next declaration ran into this one, which has been reported
} Specifiers;

bool at_type_name(const Parser *parser);
bool at_declaration(const Parser *parser);
bool at_unknown_type(const Parser *parser); // an undeclared name, where a type seems to be meant

// `attributes` are those that were read before the specifiers.
void parse_specifiers(Parser *parser, Specifiers *specifiers, Attribute *attributes);
void require_type(const Specifiers *specifiers, const Name *name, Location location);
unsigned parse_qualifiers(Parser *parser, Attribute **attributes);
Type *parse_tag_specifier(Parser *parser, Specifiers *specifiers);

// declarator.c

typedef struct ParameterList {
    SymbolList symbols;
    uint32_t count;
    bool has_prototype, is_variadic, has_unspecified_length, has_errors;
    bool is_of_definition;
    // What a definition takes over from the list's scope.
    const Binding *bindings;
    size_t binding_count;
    SymbolList hidden_variables;
    Expr *sizes;
} ParameterList;

// One step from the type of the specifiers towards the declared type.
typedef struct Derivation {
    TypeKind kind; // pointer, array or function
    Location location;
    unsigned qualifiers;
    uint32_t alignment;             // of a pointer
    uint32_t base_alignment;        // of what it points to
    bool is_static, is_unspecified; // [static 3], [*]
    Attribute *conventions;         // for the type that this step starts from
    Expr *length;
    ParameterList *parameters;
    struct Derivation *next;
} Derivation;

typedef struct Declarator {
    Name *name;               // NULL in an abstract one
    Location start, location; // the second is the name's
    Derivation *first, *last; // `last` is the one nearest the name
    Attribute *attributes;    // with those of the specifiers
} Declarator;

typedef enum Naming { NAME_REQUIRED, NAME_OPTIONAL, NAME_FORBIDDEN } Naming;

void parse_declarator(Parser *parser, const Specifiers *specifiers, Naming naming,
                      Declarator *declarator);

// parameters.c

// After the opening parenthesis, and any attributes that follow it.
ParameterList *parse_parameters(Parser *parser, Location opening);
Symbol *declare_parameter_from(const Specifiers *specifiers, const Declarator *declarator);

// After the declarator has declared the function.
void compare_parameters(Symbol *function, const Declarator *declarator);

// The scope of a parameter list. The old-style declarations of parameters open it once more.
typedef struct OuterState {
    SymbolList locals;
    Expr *pending_sizes;
    bool is_in_parameters;
} OuterState;

OuterState open_parameter_scope(const ParameterList *list);
void close_parameter_scope(ParameterList *list, OuterState outer);

// declarator.c again: the type that a declarator spells.

Type *declared_type(Type *base, const Declarator *declarator, bool is_parameter);

// `*sizes` gets what must be evaluated if the type is variably modified, or NULL.
Type *parse_type_name(Parser *parser, Expr **sizes);

// initializer.c

// `*type` may be completed.
Initializer *parse_initializer(Parser *parser, Type **type, bool is_static, bool is_constexpr);
Expr *parse_compound_literal(Parser *parser, Type *type, Expr *sizes, Properties properties,
                             Location location);

// declaration.c

typedef struct StmtList {
    Stmt *first, *last;
} StmtList;

static inline void append_stmt(StmtList *list, Stmt *stmt) {
    *(list->last ? &list->last->next : &list->first) = stmt;
    list->last = stmt;
}

// `list` receives what must run, and is NULL at file scope.
void parse_declaration(Parser *parser, Attribute *attributes, StmtList *list);
void parse_static_assert(Parser *parser);
void flush_pending_sizes(StmtList *list);

// block.c and asm.c

Stmt *parse_function_body(Parser *parser, const ParameterList *parameters);
Expr *parse_statement_expression(Parser *parser, Location opening);
Stmt *parse_asm_statement(Parser *parser);

// function.c

void parse_function_definition(Parser *parser, const Specifiers *specifiers,
                               Declarator *declarator);
Symbol *hold_stand_in(Symbol *symbol); // of an intrinsic, until it turns out to be needed
void hand_on_held_functions(Parser *parser);

// The steps of a definition. The heading is all that comes before the body.
Declaration parse_heading(Parser *parser, const Specifiers *specifiers,
                          const Declarator *declarator);
void check_defined_result(const Declaration *declaration);
bool at_sound_body(Parser *parser, const ParameterList *list); // or else passes over it
Function *parse_defined_body(Parser *parser, Symbol *symbol, const ParameterList *list);

// nested.c

void parse_nested_function(Parser *parser, const Specifiers *specifiers, Declarator *declarator,
                           StmtList *statements);
void enter_nested_function(FunctionState *state, const ParameterList *list);

// unit.c

static inline bool is_handing_on(const Parser *parser) {
    return parser->consumer && !diag_error_count;
}

void hand_on_object(Parser *parser, Symbol *symbol, Initializer *initializer);
void hand_on_type(const Parser *parser, Type *type);
