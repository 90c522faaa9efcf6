#include "cpp/expand.h"

#include "cpp/directive.h"
#include "cpp/lexer.h"
#include "cpp/printer.h"
#include "cpp/report.h"
#include "cpp/substitute.h"
#include "cpp/token_list.h"
#include "cpp/trace.h"

enum { DEEPEST_ARGUMENT = 2000 };

// ---- The stack of contexts ----

static inline void push_context(Preprocessor *pp, Macro *macro, const Token *tokens, size_t count,
                                TokenList owned) {
    Expander *expander = &pp->expander;
    count_work(pp, count + 1);
    VECTOR_PUSH(expander->contexts,
                (Context){tokens, count ? tokens + count : tokens, macro, owned, 0});
    if (macro)
        macro->name->is_busy = true;
}

static inline void pop_context(Preprocessor *pp) {
    Context *context = &VECTOR_POP(pp->expander.contexts);
    if (context->macro)
        context->macro->name->is_busy = false;
    pp->expander.pending_space |= context->space_after;
    give_back_list(pp, context->owned);
}

// The context to read from, which is empty only at the end of an argument. NULL means the source.
static inline Context *current_context(Preprocessor *pp) {
    for (; pp->expander.contexts.count; pop_context(pp)) {
        Context *context = &VECTOR_LAST(pp->expander.contexts);
        if (LIKELY(context->next != context->end) || !context->macro)
            return context;
    }
    return NULL;
}

bool has_waiting_tokens(Preprocessor *pp) {
    return current_context(pp);
}

void discard_waiting_tokens(Preprocessor *pp) {
    while (pp->expander.contexts.count)
        pop_context(pp);
    pp->expander.pending_space = 0;
}

// A call may run over many lines, and directives among them are obeyed.
static NOINLINE Token lex_on_later_line(Preprocessor *pp) {
    Reader *reader = pp->reader;
    Token token;
    do {
        reader->cursor = skip_space(pp, reader->cursor + 1);
        if (hash_end(pp, reader->cursor)) {
            Token use = pp->expander.use;
            pp->is_collecting_arguments = true;
            run_directive(pp);
            pp->is_collecting_arguments = false;
            pp->expander.use = use;
        }
        token = lex(pp);
        token.flags |= FLAG_SPACE_BEFORE;
    } while (token.kind == TOKEN_END && !reader->in_directive && *reader->cursor);
    return token;
}

static inline Token lex_across_lines(Preprocessor *pp) {
    Token token = lex(pp);
    bool goes_on = token.kind == TOKEN_END && !pp->reader->in_directive && *pp->reader->cursor;
    return UNLIKELY(goes_on) ? lex_on_later_line(pp) : token;
}

static inline Token end_token(const Preprocessor *pp) {
    return (Token){pp->empty_name, pp->expander.use.location, .kind = TOKEN_END};
}

static ALWAYS_INLINE Token next_token(Preprocessor *pp, bool may_read_source) {
    Context *context = current_context(pp);
    Token token;
    if (context && context->next != context->end) {
        token = *context->next++;
        if (UNLIKELY(token.name->is_busy))
            token.flags |= FLAG_NEVER_EXPAND;
    } else {
        token = !context && may_read_source ? lex_across_lines(pp) : end_token(pp);
    }
    token.flags |= pp->expander.pending_space;
    pp->expander.pending_space = 0;
    return token;
}

Token next_unexpanded(Preprocessor *pp) {
    return next_token(pp, true);
}

// ---- Calls ----

// Reads a '(' if that comes next, and otherwise reads nothing.
static bool take_open_parenthesis(Preprocessor *pp) {
    Context *context = current_context(pp);
    if (context) {
        bool is_open = context->next != context->end && context->next->kind == TOKEN_OPEN;
        if (is_open)
            context->next++;
        return is_open;
    }
    Reader *reader = pp->reader;
    const char *at = reader->in_directive ? skip_space(pp, reader->cursor)
                                          : skip_space_and_lines(pp, reader->cursor);
    if (*at == '(')
        reader->cursor = at + 1;
    return *at == '(';
}

COLD static void note_empty_arguments(Preprocessor *pp, const Call *call) {
    for (size_t i = 0; i < call->macro->parameter_count; i++)
        if (!pp->expander.arguments.items[call->first_argument + i].count)
            warn_at(pp, WARNING_PEDANTIC, call->name,
                    "argument %zu of '%s' is empty; empty arguments were added in C99", i + 1,
                    token_string(call->name));
}

static bool check_argument_count(Preprocessor *pp, Call *call, size_t count) {
    const Macro *macro = call->macro;
    size_t wanted = macro->parameter_count;
    if (UNLIKELY(pp->options->dialect.year < C99) && count == wanted && !macro->is_system)
        note_empty_arguments(pp, call);
    if (count == wanted || (!wanted && count == 1 && !call->raw.count)) {
        // With only "...", there is no telling an empty argument from none. gcc chooses by dialect.
        call->omits_variadic = wanted == 1 && !call->raw.count && pp->options->dialect.is_gnu;
        return true;
    }
    if (macro->is_variadic && count + 1 == wanted) {
        if (!macro->is_system && pp->options->dialect.year < C23)
            warn_at(pp, WARNING_PEDANTIC, call->name,
                    "before C23, '...' needs at least one argument");
        VECTOR_PUSH(pp->expander.arguments, (Argument){0});
        call->omits_variadic = true;
        return true;
    }
    wanted -= macro->is_variadic;
    error_at(pp, call->name, "macro '%s' takes %s%zu argument%s, but is given %zu",
             token_string(call->name), macro->is_variadic ? "at least " : "", wanted,
             wanted == 1 ? "" : "s", count == 1 && !call->raw.count ? 0 : count);
    note_definition(pp, macro);
    return false;
}

// Macros such as assert often drop an argument. Then only its end matters, and that it is not
// empty, unless its tokens are to be shown or checked.
static inline bool may_skip_argument(const Preprocessor *pp, const Macro *macro, size_t index) {
    return !(macro->used_parameters & parameter_bit(index)) && !pp->expander.contexts.count &&
           !pp->has_poison && !pp->options->traced_macro;
}

static bool collect_arguments(Preprocessor *pp, Call *call) {
    size_t count = 0, first = 0, nesting = 0;
    size_t most = call->macro->is_variadic ? call->macro->parameter_count : SIZE_MAX;
    for (;;) {
        Token token = next_token(pp, true);
        if (UNLIKELY(token.kind == TOKEN_END)) {
            error_at(pp, call->name, "unterminated call of macro '%s': a ')' is missing",
                     token_string(call->name));
            if (call->unclosed_quote.name)
                note_at(pp, call->unclosed_quote,
                        "this quote is not closed, and hides the rest of its line");
            return false;
        }
        bool ends_argument =
            (token.kind == TOKEN_CLOSE) | ((token.kind == TOKEN_COMMA) & (count + 1 < most));
        if (ends_argument > nesting) {
            VECTOR_PUSH(pp->expander.arguments,
                        (Argument){.first = first, .count = call->raw.count - first});
            first = call->raw.count;
            count++;
            if (token.kind == TOKEN_CLOSE)
                return check_argument_count(pp, call, count);
            continue;
        }
        if (UNLIKELY(token.kind == TOKEN_UNCLOSED) && !call->unclosed_quote.name)
            call->unclosed_quote = token;
        nesting += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        append_token(pp, &call->raw, token);
        if (may_skip_argument(pp, call->macro, count))
            pp->reader->cursor = skip_argument_text(pp->reader->cursor, &nesting);
    }
}

static void push_replacement(Preprocessor *pp, Macro *macro, Token name) {
    Expander *expander = &pp->expander;
    Call call = {.macro = macro, .name = name, .first_argument = expander->arguments.count};
    call.raw = take_list(pp);
    if (!macro->is_function_like || collect_arguments(pp, &call)) {
        call.expanded = take_list(pp);
        TokenList result = substitute(pp, &call);
        if (UNLIKELY(expander->is_tracing))
            trace_replacement(pp, &call, result.items, result.count);
        push_context(pp, macro, result.items, result.count, result);
        VECTOR_LAST(expander->contexts).space_after = call.space_after;
        give_back_list(pp, call.expanded);
    }
    give_back_list(pp, call.raw);
    expander->arguments.count = call.first_argument;
}

static void go_deeper(Preprocessor *pp) {
    if (++pp->expander.depth > DEEPEST_ARGUMENT)
        fatal_at(pp, pp->expander.use, "macro arguments are nested deeper than the limit of %d",
                 DEEPEST_ARGUMENT);
}

// A built-in macro that declines to expand yet gives back its own name.
static bool push_builtin(Preprocessor *pp, Macro *macro, Token name) {
    go_deeper(pp);
    Token token = macro->builtin(pp, name);
    pp->expander.depth--;
    if (token.name == name.name && token.kind == TOKEN_IDENTIFIER)
        return false;
    TokenList result = take_list(pp);
    append_token(pp, &result, token);
    if (UNLIKELY(pp->expander.is_tracing))
        trace_replacement(pp, &(Call){.macro = macro, .name = name}, result.items, 1);
    push_context(pp, macro, result.items, 1, result);
    return true;
}

// Messages and __LINE__ refer to the latest name that the user wrote outside any replacement.
static void note_use(Preprocessor *pp, Token name) {
    Expander *expander = &pp->expander;
    if (!expander->contexts.count && !expander->depth) {
        expander->use = name;
        expander->work = 0;
        if (UNLIKELY(pp->options->traced_macro))
            trace_use(pp, name);
    } else if (!(name.flags & FLAG_FROM_MACRO) &&
               (!expander->contexts.count || !VECTOR_LAST(expander->contexts).macro)) {
        expander->use = name;
    }
}

// Returns false, having read nothing, if the name is to stay as it is.
static bool enter_macro(Preprocessor *pp, Token name) {
    Macro *macro = name.name->macro;
    note_use(pp, name);
    if (macro->is_function_like && !take_open_parenthesis(pp))
        return false;
    macro->is_used = true;
    complete_macro(pp, macro);
    if (macro->builtin) {
        if (!push_builtin(pp, macro, name))
            return false;
    } else if (macro->is_function_like || macro->has_pastes) {
        push_replacement(pp, macro, name);
    } else {
        if (UNLIKELY(pp->expander.is_tracing))
            trace_replacement(pp, &(Call){.macro = macro, .name = name}, macro->body,
                              macro->body_length);
        push_context(pp, macro, macro->body, macro->body_length, (TokenList){0});
    }
    pp->expander.pending_space =
        pp->expander.is_in_header_name ? 0 : name.flags & FLAG_SPACE_BEFORE;
    return true;
}

// ---- Reading with expansion ----

static ALWAYS_INLINE Token expand_next(Preprocessor *pp, bool may_read_source) {
    Token token;
    do
        token = next_token(pp, may_read_source);
    while (token.name->macro && !(token.flags & FLAG_NEVER_EXPAND) && enter_macro(pp, token));
    return token;
}

// The newest context, if its tokens up to the first macro name can be handled in bulk.
static inline Context *context_for_run(Preprocessor *pp) {
    Expander *expander = &pp->expander;
    return expander->contexts.count && !expander->pending_space ? &VECTOR_LAST(expander->contexts)
                                                                : NULL;
}

static inline void append_up_to_macro(Preprocessor *pp, TokenList *result) {
    Context *context = context_for_run(pp);
    if (!context)
        return;
    const Token *at = context->next;
    for (; at != context->end && !at->name->macro; at++)
        append_token(pp, result, *at);
    context->next = at;
}

Token next_expanded(Preprocessor *pp) {
    return expand_next(pp, true);
}

uint8_t expand_tokens(Preprocessor *pp, const Token *tokens, size_t count, TokenList *result) {
    Token use = pp->expander.use;
    go_deeper(pp);
    push_context(pp, NULL, tokens, count, (TokenList){0});
    Token token;
    while ((token = expand_next(pp, false)).kind != TOKEN_END) {
        append_token(pp, result, token);
        append_up_to_macro(pp, result);
    }
    pop_context(pp);
    pp->expander.depth--;
    pp->expander.use = use;
    return token.flags & FLAG_SPACE_BEFORE;
}

bool expand_into_output(Preprocessor *pp, Token name) {
    Macro *macro = name.name->macro;
    if (!enter_macro(pp, name))
        return false;
    begin_expansion_output(pp, name, macro);
    for (Token token; (token = expand_next(pp, false)).kind != TOKEN_END;) {
        if (UNLIKELY(token.kind == TOKEN_PRAGMA))
            run_pragma_operator(pp, token);
        else
            print_expanded_token(pp, token);
        Context *context = context_for_run(pp);
        if (context)
            context->next = print_up_to_macro(pp, context->next, context->end);
    }
    end_expansion_output(pp);
    return true;
}
