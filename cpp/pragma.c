// #pragma and _Pragma. A few pragmas are the preprocessor's own business. The rest go to the
// output, each on a line to itself, for the compiler.
#include "cpp/directive.h"
#include "cpp/expand.h"
#include "cpp/include.h"
#include "cpp/lexer.h"
#include "cpp/printer.h"
#include "cpp/report.h"
#include "cpp/target_pragma.h"
#include "cpp/token_list.h"

// The tokens after the pragma's name, of which the last is a TOKEN_END.
typedef const Token *Operands;

typedef struct PushedMacro {
    Macro *macro; // NULL if the name was not defined
    struct PushedMacro *earlier;
} PushedMacro;

static void run_once(Preprocessor *pp, Token name, Operands operands) {
    if (operands->kind != TOKEN_END)
        warn_at(pp, WARNING_CONSTRAINT, *operands, "extra tokens at the end of #pragma once");
    if (!pp->reader->includer)
        warn_at(pp, WARNING_UNNAMED, name, "#pragma once in the main file");
    include_only_once(pp, pp->reader->source);
}

// push_macro("NAME") and pop_macro("NAME"). A definition never changes, so a pointer saves it.
static void run_macro_stack(Preprocessor *pp, Token name, Operands operands) {
    if (operands[0].kind != TOKEN_OPEN || operands[1].kind != TOKEN_STRING ||
        operands[2].kind != TOKEN_CLOSE) {
        error_at(pp, name, "expected (\"NAME\") after #pragma %s", token_string(name));
        return;
    }
    Name *target = name_of(pp, text_of(string_contents(operands[1])));
    void **top = map_slot(&pp->pushed_macros, interned_text(&target->spelling));
    PushedMacro *pushed = *top;
    if (token_is(name, "push_macro")) {
        PushedMacro *saved = *top = ARENA_NEW(&pp->arena, PushedMacro);
        *saved = (PushedMacro){target->macro, pushed};
    } else if (pushed) {
        restore_macro(pp, name, target, pushed->macro);
        *top = pushed->earlier;
    }
}

static void run_poison(Preprocessor *pp, Token name, Operands operands) {
    (void)name;
    for (; operands->kind == TOKEN_IDENTIFIER; operands++) {
        if (operands->name->macro)
            warn_at(pp, WARNING_UNNAMED, *operands, "poisoning the macro '%s'",
                    token_string(*operands));
        operands->name->macro = NULL;
        operands->name->is_poisoned = true;
        watch_name(pp, operands->name);
        pp->has_poison = true;
    }
    if (operands->kind != TOKEN_END)
        error_expected(pp, *operands, "an identifier");
}

static void run_system_header(Preprocessor *pp, Token name, Operands operands) {
    (void)operands;
    Reader *reader = pp->reader;
    if (!reader->includer) {
        warn_at(pp, WARNING_UNNAMED, name, "#pragma GCC system_header is ignored in the main file");
        return;
    }
    reader->is_system = true;
    print_marker(pp, line_at(reader, reader->cursor) + reader->in_directive, MARKER_PLAIN);
}

// GCC warning "text" and GCC error "text".
static void run_message(Preprocessor *pp, Token name, Operands operands) {
    operands += operands->kind == TOKEN_OPEN;
    if (operands->kind != TOKEN_STRING)
        error_expected(pp, *operands, "a string");
    else if (token_is(name, "error"))
        error_at(pp, name, "%s", string_contents(*operands));
    else
        warn_at(pp, WARNING_UNNAMED, name, "%s", string_contents(*operands));
}

// The compiler reads it too, and reports it if it is malformed.
static void run_diagnostic(Preprocessor *pp, Token name, Operands operands) {
    (void)pp, (void)name;
    if (operands[0].kind == TOKEN_IDENTIFIER)
        warning_take_pragma(token_string(operands[0]),
                            operands[1].kind == TOKEN_STRING ? string_contents(operands[1]) : NULL);
}

typedef enum Fate { CONSUMED, PASSED_ON, EXPANDED } Fate;

typedef struct Pragma {
    bool is_gcc; // "GCC" comes before the name
    const char *name;
    void (*run)(Preprocessor *pp, Token name, Operands operands);
    Fate fate;
} Pragma;

static const Pragma pragmas[] = {
    {false, "once", run_once, CONSUMED},
    {false, "push_macro", run_macro_stack, CONSUMED},
    {false, "pop_macro", run_macro_stack, CONSUMED},
    {false, "message", NULL, EXPANDED},
    {false, "redefine_extname", NULL, EXPANDED},
    {true, "poison", run_poison, CONSUMED},
    {true, "system_header", run_system_header, CONSUMED},
    {true, "warning", run_message, CONSUMED},
    {true, "error", run_message, CONSUMED},
    {true, "diagnostic", run_diagnostic, PASSED_ON},
    {true, "target", run_target, PASSED_ON},
    {true, "push_options", run_option_stack, PASSED_ON},
    {true, "pop_options", run_option_stack, PASSED_ON},
    {true, "reset_options", run_option_stack, PASSED_ON},
};

static void pass_on(Preprocessor *pp, Token place, const Token *tokens, size_t count, Fate fate) {
    TokenList expanded = take_list(pp);
    if (fate == EXPANDED) {
        expand_tokens(pp, tokens, count, &expanded);
        tokens = expanded.items;
        count = expanded.count;
    }
    Buffer *output = begin_directive_output(pp, place);
    put_string(output, "#pragma ");
    put_tokens(output, tokens, count);
    end_directive_output(pp);
    give_back_list(pp, expanded);
}

static bool is_openmp(const Preprocessor *pp, Token first) {
    return (pp->options->has_openmp || pp->options->has_openmp_simd) && token_is(first, "omp");
}

static void obey(Preprocessor *pp, Token place, TokenList tokens) {
    bool is_gcc = token_is(tokens.items[0], "GCC");
    const Token *name = tokens.items + is_gcc;
    const Pragma *pragma = NULL;
    for (size_t i = 0; i < COUNT_OF(pragmas); i++)
        if (pragmas[i].is_gcc == is_gcc && token_is(*name, pragmas[i].name))
            pragma = &pragmas[i];
    if (pragma && pragma->run)
        pragma->run(pp, *name, name + 1);
    Fate fate = pragma ? pragma->fate : is_openmp(pp, tokens.items[0]) ? EXPANDED : PASSED_ON;
    if (fate != CONSUMED)
        pass_on(pp, place, tokens.items, tokens.count - 1, fate);
    give_back_list(pp, tokens);
}

void run_pragma(Preprocessor *pp, Token directive) {
    TokenList tokens = take_list(pp);
    pp->reader->allows_poison = true; // a name may be poisoned twice
    do
        append_token(pp, &tokens, lex(pp));
    while (VECTOR_LAST(tokens).kind != TOKEN_END);
    pp->reader->allows_poison = false;
    obey(pp, directive, tokens);
}

// The string is read as a line of its own. Its tokens are then placed at the macro's use.
void run_pragma_operator(Preprocessor *pp, Token pragma) {
    Reader *current = pp->reader, reader;
    start_reader(pp, &reader, source_from_text(&pp->sources, "<_Pragma>", token_text(pragma)));
    reader.in_directive = reader.allows_poison = true;
    TokenList tokens = take_list(pp);
    do {
        append_token(pp, &tokens, lex(pp));
        VECTOR_LAST(tokens).location = pp->printer.use.location;
    } while (VECTOR_LAST(tokens).kind != TOKEN_END);
    pp->reader = current;
    obey(pp, pp->printer.use, tokens);
}
