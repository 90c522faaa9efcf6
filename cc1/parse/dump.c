// -fdump-tokens and -fdump-ast: the front end's two products, as text for people to read.
#include "cc1/parse/parser.h"
#include "cc1/sema/builtins/builtin.h"
#include "lib/base/quote.h"

void dump_tokens(Buffer *out, Text text, Origins *origins) {
    Lexer lexer;
    Token token;
    reports_begin(text, origins);
    unit_begin();
    lexer_begin(&lexer, text);
    for (lexer_next(&lexer, &token); token.kind != TOKEN_END; lexer_next(&lexer, &token)) {
        static const char *const classes[TOKEN_COUNT] = {[TOKEN_INVALID] = "invalid",
                                                         [TOKEN_NUMBER] = "number",
                                                         [TOKEN_CHARACTER] = "character",
                                                         [TOKEN_STRING] = "string",
                                                         [TOKEN_IDENTIFIER] = "identifier"};
        const char *class = classes[token.kind]     ? classes[token.kind]
                            : token_has_name(token) ? "keyword"
                                                    : "punctuator";
        Place place = origin_place(origins, token.location, lexer_position(&lexer));
        put_format(out, "%s:%u:%u\t%s\t", place.file, place.line, place.column, class);
        put_bytes(out, text.bytes + token.location, lexer_position(&lexer) - token.location);
        put_char(out, '\n');
    }
    VECTOR_FREE(lexer.pragmas);
}

// The tree: one line for each node, with its children indented below it.

enum { INDENTATION = 2, DEEPEST_INDENTATION = 100 };

static void print_expr(Buffer *out, const Expr *expr, unsigned depth);
static void print_stmt(Buffer *out, const Stmt *stmt, unsigned depth);

static void begin_line(Buffer *out, unsigned depth, const char *word) {
    put_repeated(out, ' ', INDENTATION * MIN(depth, DEEPEST_INDENTATION));
    put_string(out, word);
}

static void end_line(Buffer *out, const Type *type) {
    if (type) {
        put_string(out, " : ");
        Buffer text = {0}; // put_type looks back at what it wrote, which `out` may have drained
        put_type(&text, type, "", false);
        put_bytes(out, text.bytes, text.length);
        buffer_free(&text);
    }
    put_char(out, '\n');
}

static void put_name(Buffer *out, const Name *name) {
    put_format(out, " %s", name ? name_text(name) : "<hidden>");
}

static void print_initializer(Buffer *out, const Initializer *initializer, unsigned depth) {
    if (!initializer)
        return;
    print_expr(out, initializer->setup, depth);
    for (size_t i = 0; i < initializer->count; i++) {
        const InitializerItem *item = &initializer->items[i];
        begin_line(out, depth, "at");
        put_format(out, " %lu", item->offset);
        if (item->bit_field)
            put_format(out, " bit %u", item->bit_field->bit_offset);
        if (item->count > 1)
            put_format(out, ", %lu times", item->count);
        if (is_array(item->value->type))
            put_format(out, ", %lu bytes", item->size);
        end_line(out, NULL);
        print_expr(out, item->value, depth + 1);
    }
}

static const char *const expr_words[] = {
    [EXPR_INTEGER] = "integer",
    [EXPR_FLOATING] = "floating",
    [EXPR_LABEL] = "label-address",
    [EXPR_STRING] = "string",
    [EXPR_SYMBOL] = "name",
    [EXPR_COMPOUND_LITERAL] = "compound-literal",
    [EXPR_DEREFERENCE] = "dereference",
    [EXPR_MEMBER] = "member",
    [EXPR_REAL_PART] = "real-part",
    [EXPR_IMAGINARY_PART] = "imaginary-part",
    [EXPR_ADDRESS] = "address",
    [EXPR_CONVERT] = "convert",
    [EXPR_REINTERPRET] = "reinterpret",
    [EXPR_SPLAT] = "splat",
    [EXPR_NEGATE] = "negate",
    [EXPR_COMPLEMENT] = "complement",
    [EXPR_NOT] = "not",
    [EXPR_VA_ARG] = "va_arg",
    [EXPR_COMMA] = "comma",
    [EXPR_MAKE_COMPLEX] = "complex",
    [EXPR_ASSIGN] = "assign",
    [EXPR_MODIFY] = "modify",
    [EXPR_CONDITIONAL] = "conditional",
    [EXPR_CALL] = "call",
    [EXPR_BUILTIN] = "builtin",
    [EXPR_STATEMENTS] = "statements",
};

static void print_heading(Buffer *out, const Expr *expr, unsigned depth) {
    begin_line(out, depth,
               expr_words[expr->kind] ? expr_words[expr->kind] : operator_text(expr->kind));
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOATING:
        put_char(out, ' ');
        put_number(out, expr->value, expr->type);
        break;
    case EXPR_STRING:
        put_char(out, ' ');
        put_quoted(out, (Text){expr->string->bytes, expr->string->size - 1});
        break;
    case EXPR_LABEL: put_name(out, expr->label->name); break;
    case EXPR_SYMBOL: put_name(out, expr->symbol->name); break;
    case EXPR_MEMBER: put_name(out, expr->member->name); break;
    case EXPR_MODIFY:
        put_format(out, " %s%s", operator_text(expr->operation),
                   expr->is_postfix ? " (postfix)" : "");
        break;
    case EXPR_BUILTIN: put_format(out, " %s", builtin_name(expr->builtin)); break;
    default: put_string(out, expr->is_implicit ? " (implicit)" : "");
    }
    end_line(out, expr->type);
}

static bool has_two_operands(const Expr *expr) {
    return expr_kind_is(expr->kind, HAS_LEFT_AND_RIGHT);
}

// The children of a node that has neither one operand nor two.
static void print_other_children(Buffer *out, const Expr *expr, unsigned depth) {
    if (expr->kind == EXPR_COMPOUND_LITERAL) {
        print_initializer(out, expr->initializer, depth);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        print_expr(out, expr->condition, depth);
        print_expr(out, expr->then, depth);
        print_expr(out, expr->otherwise, depth);
    } else if (expr->kind == EXPR_STATEMENTS) {
        print_stmt(out, expr->block, depth);
        print_expr(out, expr->result, depth);
    } else if (expr->kind == EXPR_CALL || expr->kind == EXPR_BUILTIN) {
        print_expr(out, expr->callee, depth);
        for (uint32_t i = 0; i < expr->argument_count; i++)
            print_expr(out, expr->arguments[i], depth);
    }
}

// Goes down the first operands with a loop, and prints the second ones on the way back.
static void print_expr(Buffer *out, const Expr *expr, unsigned depth) {
    if (!expr)
        return;
    VECTOR(const Expr *) above = {0};
    for (;; expr = has_two_operands(expr) ? expr->left : expr->operand) {
        print_heading(out, expr, depth + above.count);
        if (!expr_kind_is(expr->kind, HAS_OPERAND | HAS_LEFT_AND_RIGHT))
            break;
        VECTOR_PUSH(above, expr);
    }
    print_other_children(out, expr, depth + above.count + 1);
    while (above.count) {
        expr = VECTOR_POP(above);
        if (has_two_operands(expr))
            print_expr(out, expr->right, depth + above.count + 1);
    }
    VECTOR_FREE(above);
}

static void print_switch(Buffer *out, const Loop *loop, unsigned depth) {
    for (size_t i = 0; i < loop->table->count; i++) {
        const Case *entry = &loop->table->cases[i];
        begin_line(out, depth, "when ");
        put_number(out, entry->low, loop->condition->type);
        if (wide_of(entry->high) != wide_of(entry->low)) {
            put_string(out, " ... ");
            put_number(out, entry->high, loop->condition->type);
        }
        put_format(out, ", to line %u\n", source_line(entry->label->location).line);
    }
}

static void print_children(Buffer *out, const Stmt *stmt, unsigned depth) {
    switch (stmt->kind) {
    case STMT_EXPRESSION:
    case STMT_COMPUTED_GOTO:
    case STMT_RETURN: print_expr(out, stmt->value, depth); break;
    case STMT_DECLARATION: print_initializer(out, stmt->initializer, depth); break;
    case STMT_BLOCK:
        for (const Stmt *inner = stmt->first; inner; inner = inner->next)
            print_stmt(out, inner, depth);
        break;
    case STMT_IF:
        print_expr(out, stmt->condition, depth);
        print_stmt(out, stmt->then, depth);
        break;
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR:
    case STMT_SWITCH:
        print_expr(out, stmt->loop->condition, depth);
        if (stmt->kind == STMT_SWITCH)
            print_switch(out, stmt->loop, depth);
        else
            print_expr(out, stmt->loop->step, depth);
        print_stmt(out, stmt->loop->body, depth);
        break;
    case STMT_ASM:
        for (uint32_t i = 0; i < stmt->assembly->output_count + stmt->assembly->input_count; i++)
            print_expr(out, stmt->assembly->operands[i].value, depth);
        break;
    default: break;
    }
}

static void print_stmt(Buffer *out, const Stmt *stmt, unsigned depth) {
    static const char *const words[] = {
        "empty", "expression", "variable",      "block",  "if",   "while",
        "do",    "for",        "switch",        "label",  "case", "goto",
        "break", "continue",   "computed-goto", "return", "asm"};
    for (const char *prefix = ""; stmt;
         stmt = stmt->kind == STMT_IF ? stmt->otherwise : NULL, prefix = "else ") {
        begin_line(out, depth, prefix);
        put_string(out, words[stmt->kind]);
        if (stmt->kind == STMT_DECLARATION)
            put_name(out, stmt->variable->name);
        else if (stmt->kind == STMT_LABEL || stmt->kind == STMT_GOTO)
            put_name(out, stmt->label->name);
        else if (stmt->kind == STMT_CASE)
            put_format(out, " on line %u", source_line(stmt->location).line);
        end_line(out, stmt->kind == STMT_DECLARATION ? stmt->variable->type : NULL);
        print_children(out, stmt, depth + 1);
    }
}

static void print_symbol(Buffer *out, const char *word, const Symbol *symbol, unsigned depth) {
    begin_line(out, depth, word);
    put_name(out, symbol->name);
    end_line(out, symbol->type);
}

static void print_function(void *out, Function *function) {
    print_symbol(out, function->is_inline_only ? "inline-function" : "function", function->symbol,
                 0);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        print_symbol(out, "parameter", function->parameters[i], 1);
    for (const LocalStatic *entry = function->statics; entry; entry = entry->next) {
        print_symbol(out, "static", entry->symbol, 1);
        print_initializer(out, entry->initializer, 2);
    }
    print_stmt(out, function->body, 1);
}

static void print_object(void *out, Symbol *symbol, Initializer *initializer) {
    print_symbol(out, "object", symbol, 0);
    print_initializer(out, initializer, 1);
}

static void print_assembly(void *out, Text text) {
    put_string(out, "asm ");
    put_quoted(out, text);
    end_line(out, NULL);
}

static void print_external_names(void *out, Symbol *symbols) {
    for (const Symbol *symbol = symbols; symbol; symbol = symbol->next)
        if (symbol->is_used && !symbol->is_defined)
            print_symbol(out, "external", symbol, 0);
}

Consumer tree_printer(Buffer *out) {
    return (Consumer){out,  print_function,       print_object, print_assembly,
                      NULL, print_external_names, NULL,         NULL};
}
