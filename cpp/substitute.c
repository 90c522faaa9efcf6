// The body is taken one operand at a time: a plain token, an argument, or a string made by #.
// Where the standard speaks of placemarkers for empty arguments, we keep two flags instead.
#include "cpp/substitute.h"

#include "cpp/expand.h"
#include "cpp/lexer.h"
#include "cpp/report.h"
#include "cpp/token_list.h"

typedef struct Builder {
    Preprocessor *pp;
    Call *call;
    TokenList result;
    bool is_pasting;        // ## stands between the last operand and the next
    bool has_left;          // the result's last token is that ##'s left side, which is not empty
    unsigned pending_space; // left by operands that were empty
} Builder;

static Argument *argument_at(const Builder *builder, size_t index) {
    return &builder->pp->expander.arguments.items[builder->call->first_argument + index];
}

static Run slice(TokenList list, size_t first, size_t count) {
    return (Run){count ? list.items + first : NULL, count};
}

static Run raw_argument(const Builder *builder, size_t index) {
    const Argument *argument = argument_at(builder, index);
    return slice(builder->call->raw, argument->first, argument->count);
}

static bool names_a_macro(Run operand) {
    for (size_t i = 0; i < operand.count; i++)
        if (operand.tokens[i].name->macro)
            return true;
    return false;
}

static Run expanded_argument(Builder *builder, size_t index) {
    TokenList *expanded = &builder->call->expanded;
    if (!argument_at(builder, index)->is_expanded) {
        Run raw = raw_argument(builder, index);
        if (!names_a_macro(raw))
            return raw;
        size_t first = expanded->count;
        uint8_t space_after = expand_tokens(builder->pp, raw.tokens, raw.count, expanded);
        Argument *argument = argument_at(builder, index); // expanding may have moved it
        argument->expanded_first = first;
        argument->expanded_count = expanded->count - first;
        argument->space_after = argument->expanded_count ? space_after : 0;
        argument->is_expanded = true;
    }
    const Argument *argument = argument_at(builder, index);
    return slice(*expanded, argument->expanded_first, argument->expanded_count);
}

// `at` is the operand of # in the body.
static Token stringize(Preprocessor *pp, Run operand, Token at) {
    Buffer *string = empty_scratch(pp);
    put_char(string, '"');
    size_t final_backslashes = 0;
    for (size_t i = 0; i < operand.count; i++) {
        Token token = operand.tokens[i];
        Text text = token_text(token);
        count_work(pp, text.length);
        if (i && token.flags & FLAG_SPACE_BEFORE) {
            put_char(string, ' ');
            final_backslashes = 0;
        }
        bool is_quoted = token_is_quoted(token);
        for (size_t j = 0; j < text.length; j++) {
            if (is_quoted && (text.bytes[j] == '"' || text.bytes[j] == '\\'))
                put_char(string, '\\');
            put_char(string, text.bytes[j]);
        }
        final_backslashes = text_is(text, "\\") ? final_backslashes + 1 : 0;
    }
    if (final_backslashes % 2) {
        warn_at(pp, WARNING_UNNAMED, at, "a string cannot end in '\\', so it is left out");
        string->length--;
    }
    put_char(string, '"');
    return (Token){name_of_scratch(pp), at.location, TOKEN_STRING,
                   .flags = FLAG_FROM_MACRO | FLAG_MADE};
}

// The two spellings together must scan as exactly one token. Assembly is allowed to fail quietly.
static bool paste(Builder *builder, Token *left, Token right) {
    Preprocessor *pp = builder->pp;
    Buffer *joined = empty_scratch(pp);
    put_text(joined, token_text(*left));
    put_text(joined, token_text(right));
    count_work(pp, joined->length);
    char *limit = memset(buffer_reserve(joined, FILE_PADDING), 0, FILE_PADDING);
    Lexeme lexeme = scan_lexeme(&pp->scanner, joined->bytes, limit);
    if (lexeme.end != limit) {
        if (!pp->options->is_assembly) {
            error_at(pp, pp->expander.use, "pasting '%s' and '%s' does not give a valid token",
                     token_string(*left), token_string(right));
            note_definition(pp, builder->call->macro);
        }
        return false;
    }
    Token pasted = token_from_lexeme(pp, lexeme);
    pasted.location = left->location;
    pasted.flags = (left->flags & FLAG_SPACE_BEFORE) | FLAG_FROM_MACRO | FLAG_MADE;
    *left = pasted;
    return true;
}

// `flags` are those of the body's token: the operand takes over its spacing and its ##.
static void add_operand(Builder *builder, Run operand, uint8_t flags) {
    TokenList *result = &builder->result;
    bool joins = builder->is_pasting && builder->has_left;
    builder->has_left = joins || operand.count;
    builder->is_pasting = flags & FLAG_PASTE;
    builder->pending_space |= flags & FLAG_SPACE_BEFORE;
    if (!operand.count)
        return;
    Token first = operand.tokens[0];
    if (!joins || !paste(builder, &VECTOR_LAST(*result), first)) {
        first.flags = (first.flags & ~(FLAG_SPACE_BEFORE | FLAG_PASTE)) | builder->pending_space;
        append_token(builder->pp, result, first);
    }
    builder->pending_space = 0;
    append_run(builder->pp, result, (Run){operand.tokens + 1, operand.count - 1});
}

// GNU's `, ## __VA_ARGS__` pastes nothing. It drops the comma if there are no such arguments.
static bool is_elidable_comma(const Builder *builder, const Token *at) {
    const Macro *macro = builder->call->macro;
    return at->kind == TOKEN_COMMA && at->flags & FLAG_PASTE && macro->is_variadic &&
           at[1].kind == TOKEN_PARAMETER && at[1].parameter + 1 == macro->parameter_count &&
           !(at[1].flags & (FLAG_PASTE | FLAG_STRINGIZE));
}

static void add_comma_and_rest(Builder *builder, const Token *comma) {
    Run rest = raw_argument(builder, comma[1].parameter);
    if (builder->call->omits_variadic)
        add_operand(builder, (Run){0}, 0);
    else
        add_operand(builder, (Run){comma, 1}, comma->flags & FLAG_SPACE_BEFORE);
    if (rest.count)
        add_operand(builder, rest, rest.tokens[0].flags & FLAG_SPACE_BEFORE);
}

static void add_parameter(Builder *builder, const Token *at) {
    Run operand = raw_argument(builder, at->parameter);
    uint8_t flags = at->flags;
    Token string;
    bool is_expanded = false;
    if (flags & FLAG_STRINGIZE) {
        string = stringize(builder->pp, operand, *at);
        operand = (Run){&string, 1};
    } else if (!(flags & FLAG_PASTE) && !(builder->is_pasting && at[-1].flags & FLAG_PASTE)) {
        operand = expanded_argument(builder, at->parameter);
        is_expanded = true;
    }
    add_operand(builder, operand, flags);
    if (is_expanded)
        builder->pending_space |= argument_at(builder, at->parameter)->space_after;
}

static void add_body(Builder *builder, const Token *at, const Token *end);

// Returns the option's closing token.
static const Token *add_option(Builder *builder, const Token *open) {
    const Token *close = open;
    while (close->kind != TOKEN_OPTION_CLOSE)
        close++;
    bool is_present = expanded_argument(builder, builder->call->macro->parameter_count - 1).count;
    uint8_t flags = (open->flags & FLAG_SPACE_BEFORE) | (close->flags & FLAG_PASTE);
    if (open->flags & FLAG_STRINGIZE) {
        Builder inner = {builder->pp, builder->call, .result = take_list(builder->pp)};
        add_body(&inner, open + 1, is_present ? close : open + 1);
        Token string = stringize(builder->pp, slice(inner.result, 0, inner.result.count), *open);
        give_back_list(builder->pp, inner.result);
        add_operand(builder, (Run){&string, 1}, flags);
    } else if (is_present && close > open + 1) {
        builder->pending_space |= flags & FLAG_SPACE_BEFORE;
        add_body(builder, open + 1, close);
        builder->is_pasting = flags & FLAG_PASTE;
    } else {
        add_operand(builder, (Run){0}, flags);
    }
    return close;
}

static void add_body(Builder *builder, const Token *at, const Token *end) {
    for (; at < end; at++) {
        if (at->kind == TOKEN_PARAMETER) {
            add_parameter(builder, at);
        } else if (at->kind == TOKEN_OPTION_OPEN) {
            at = add_option(builder, at);
        } else if (is_elidable_comma(builder, at)) {
            add_comma_and_rest(builder, at++);
        } else if (builder->is_pasting || builder->pending_space || at->flags & FLAG_PASTE) {
            add_operand(builder, (Run){at, 1}, at->flags);
        } else {
            append_run(builder->pp, &builder->result, (Run){at, at->plain_after + 1});
            at += at->plain_after;
            builder->has_left = true;
        }
    }
}

TokenList substitute(Preprocessor *pp, Call *call) {
    Builder builder = {pp, call, .result = take_list(pp)};
    add_body(&builder, call->macro->body, call->macro->body + call->macro->body_length);
    call->space_after = builder.pending_space;
    return builder.result;
}
