#include "cpp/definition.h"

#include "cpp/lexer.h"
#include "cpp/report.h"
#include "cpp/token_list.h"

enum { MOST_PARAMETERS = UINT16_MAX };

typedef struct Definition {
    Preprocessor *pp;
    Macro *macro;
    TokenList parameters, body;
    Token option;          // the __VA_OPT__ that is open
    unsigned option_depth; // of parentheses within it, its own included
} Definition;

static bool add_parameter(Definition *definition, Token token) {
    Preprocessor *pp = definition->pp;
    if (token.name->parameter) {
        error_at(pp, token, "duplicate macro parameter '%s'", token_string(token));
        return false;
    }
    if (definition->parameters.count == MOST_PARAMETERS)
        fatal_at(pp, token, "a macro may have at most %d parameters", MOST_PARAMETERS);
    append_token(pp, &definition->parameters, token);
    token.name->parameter = definition->parameters.count;
    return true;
}

static bool read_parameters(Definition *definition) {
    Preprocessor *pp = definition->pp;
    lex(pp); // the opening parenthesis
    Token token = lex(pp);
    if (token.kind == TOKEN_CLOSE)
        return true;
    for (;; token = lex(pp)) {
        if (token.kind == TOKEN_ELLIPSIS) {
            if (pp->options->dialect.year < C99)
                warn_at(pp, WARNING_VARIADIC_MACROS, token, "variadic macros were added in C99");
            token.name = pp->va_args_name;
            definition->macro->is_variadic = true;
        } else if (token.kind != TOKEN_IDENTIFIER || token.name == pp->va_args_name) {
            error_expected(pp, token, "a parameter name");
            return false;
        }
        if (!add_parameter(definition, token))
            return false;
        token = lex(pp);
        if (token.kind == TOKEN_ELLIPSIS && !definition->macro->is_variadic) {
            warn_at(pp, WARNING_VARIADIC_MACROS, token, "a name for '...' is a GNU extension");
            definition->macro->is_variadic = true;
            token = lex(pp);
        }
        if (token.kind == TOKEN_CLOSE)
            return true;
        if (token.kind != TOKEN_COMMA || definition->macro->is_variadic) {
            error_expected(pp, token, definition->macro->is_variadic ? "')'" : "',' or ')'");
            return false;
        }
    }
}

static bool open_option(Definition *definition, Token *token) {
    Preprocessor *pp = definition->pp;
    if (definition->option_depth) {
        error_at(pp, *token, "__VA_OPT__ may not appear inside __VA_OPT__");
        return false;
    }
    if (pp->options->dialect.year < C23)
        warn_at(pp, WARNING_PEDANTIC, *token, "__VA_OPT__ was added in C23");
    Token open = lex(pp);
    if (open.kind != TOKEN_OPEN) {
        error_expected(pp, open, "'(' after __VA_OPT__");
        return false;
    }
    token->kind = TOKEN_OPTION_OPEN;
    definition->option = *token;
    definition->option_depth = 1;
    definition->macro->used_parameters |= parameter_bit(definition->parameters.count - 1);
    return true;
}

// Gives parameters, and the two ends of a __VA_OPT__, their own kinds.
static bool classify(Definition *definition, Token *token) {
    Preprocessor *pp = definition->pp;
    if (token->name->parameter) {
        token->kind = TOKEN_PARAMETER;
        token->parameter = token->name->parameter - 1;
        definition->macro->used_parameters |= parameter_bit(token->parameter);
    } else if (token->name == pp->va_opt_name && definition->macro->is_variadic) {
        return open_option(definition, token);
    } else if (token->name == pp->va_opt_name || token->name == pp->va_args_name) {
        warn_at(pp, WARNING_CONSTRAINT, *token,
                "%s belongs in a macro whose last parameter is '...'", token_string(*token));
    } else if (definition->option_depth) {
        definition->option_depth += (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE);
        if (!definition->option_depth)
            token->kind = TOKEN_OPTION_CLOSE;
    }
    if (token->kind == TOKEN_UNCLOSED)
        check_quote(pp, *token);
    return true;
}

// `previous` is a # that is already in the body. In assembly it may just start a comment.
static bool apply_hash(Definition *definition, Token previous, Token *token) {
    if (token->kind == TOKEN_PARAMETER || token->kind == TOKEN_OPTION_OPEN) {
        token->flags = (previous.flags & FLAG_SPACE_BEFORE) | FLAG_STRINGIZE;
        definition->body.count--;
    } else if (!definition->pp->options->is_assembly) {
        error_at(definition->pp, previous, "'#' is not followed by a macro parameter");
        return false;
    }
    return true;
}

static bool is_misplaced_paste(Token previous, Token token) {
    if (token.kind == TOKEN_PASTE)
        return previous.kind == TOKEN_END || previous.kind == TOKEN_OPTION_OPEN;
    return previous.kind == TOKEN_PASTE &&
           (token.kind == TOKEN_END || token.kind == TOKEN_OPTION_CLOSE);
}

static bool read_body(Definition *definition) {
    Preprocessor *pp = definition->pp;
    bool is_traditional = pp->options->is_traditional; // the tokens then serve only directives
    if (UNLIKELY(is_traditional)) {
        definition->macro->body_text = skip_space(pp, pp->reader->cursor);
        if (definition->macro->is_variadic)
            error_at(pp, VECTOR_LAST(definition->parameters),
                     "-traditional-cpp has no variadic macros");
    }
    for (Token previous = {.kind = TOKEN_END}, token;; previous = token) {
        token = lex(pp);
        if (UNLIKELY(is_traditional) && (token.kind == TOKEN_HASH || token.kind == TOKEN_PASTE))
            token.kind = TOKEN_PUNCTUATOR;
        if (!classify(definition, &token))
            return false;
        if (previous.kind == TOKEN_HASH && definition->macro->is_function_like &&
            !apply_hash(definition, previous, &token))
            return false;
        if (is_misplaced_paste(previous, token)) {
            error_at(pp, token.kind == TOKEN_PASTE ? token : previous,
                     "'##' needs a token on each side of it");
            return false;
        }
        if (token.kind == TOKEN_END)
            break;
        if (token.kind == TOKEN_PASTE) {
            VECTOR_LAST(definition->body).flags |= FLAG_PASTE;
            definition->macro->has_pastes = true;
            continue;
        }
        if (previous.kind == TOKEN_END || previous.kind == TOKEN_OPTION_OPEN ||
            previous.kind == TOKEN_PASTE)
            token.flags &= ~FLAG_SPACE_BEFORE;
        append_token(pp, &definition->body, token);
        VECTOR_LAST(definition->body).flags |= FLAG_FROM_MACRO;
    }
    if (definition->option_depth)
        error_at(pp, definition->option, "unterminated __VA_OPT__");
    return !definition->option_depth;
}

static void measure_plain_runs(TokenList body) {
    uint16_t run = 0;
    for (size_t i = body.count; i--;) {
        Token *token = &body.items[i];
        bool is_plain = !is_substituted(token->kind) & !(token->flags & FLAG_PASTE);
        token->plain_after = token->kind == TOKEN_PARAMETER ? token->parameter : run;
        run = (run + 1) * is_plain; // when it wraps, a very long run is just cut in two
    }
}

bool read_definition(Preprocessor *pp, Macro *macro) {
    Definition definition = {pp, macro, take_list(pp), take_list(pp), .option_depth = 0};
    bool is_valid =
        (!macro->is_function_like || read_parameters(&definition)) && read_body(&definition);

    macro->unread = NULL;
    macro->parameter_count = definition.parameters.count;
    macro->parameters = ARENA_ARRAY(&pp->arena, Name *, macro->parameter_count);
    for (size_t i = 0; i < macro->parameter_count; i++) {
        macro->parameters[i] = definition.parameters.items[i].name;
        macro->parameters[i]->parameter = 0;
    }
    measure_plain_runs(definition.body);
    macro->body_length = is_valid ? definition.body.count : 0;
    macro->body = arena_copy(&pp->arena, definition.body.items, macro->body_length * sizeof(Token));
    give_back_list(pp, definition.body);
    give_back_list(pp, definition.parameters);
    return is_valid;
}

static void put_parameters(const Preprocessor *pp, Buffer *buffer, const Macro *macro) {
    put_char(buffer, '(');
    for (size_t i = 0; i < macro->parameter_count; i++) {
        if (i)
            put_char(buffer, ',');
        if (macro->parameters[i] != pp->va_args_name)
            put_string(buffer, macro->parameters[i]->spelling.text);
    }
    put_string(buffer, macro->is_variadic ? "...)" : ")");
}

void put_definition(const Preprocessor *pp, Buffer *buffer, const Macro *macro) {
    put_string(buffer, "#define ");
    put_string(buffer, macro->name->spelling.text);
    if (macro->is_function_like)
        put_parameters(pp, buffer, macro);
    put_char(buffer, ' ');
    for (size_t i = 0; i < macro->body_length; i++) {
        Token token = macro->body[i];
        if (token.flags & FLAG_SPACE_BEFORE)
            put_char(buffer, ' ');
        if (token.flags & FLAG_STRINGIZE)
            put_char(buffer, '#');
        put_text(buffer, token_text(token));
        if (token.kind == TOKEN_OPTION_OPEN)
            put_char(buffer, '(');
        if (token.flags & FLAG_PASTE)
            put_string(buffer, " ## ");
    }
}
