#include "cpp/embed.h"

#include "cpp/dependencies.h"
#include "cpp/expand.h"
#include "cpp/expression.h"
#include "cpp/include.h"
#include "cpp/printer.h"
#include "cpp/report.h"
#include "cpp/token_list.h"

#include <errno.h>
#include <stdio.h>

enum { MOST_EMBEDDED_BYTES = 1 << 28 };

typedef enum Parameter { LIMIT, PREFIX, SUFFIX, IF_EMPTY, UNKNOWN_PARAMETER } Parameter;

static const char *const parameter_names[][2] = {
    [LIMIT] = {"limit", "__limit__"},
    [PREFIX] = {"prefix", "__prefix__"},
    [SUFFIX] = {"suffix", "__suffix__"},
    [IF_EMPTY] = {"if_empty", "__if_empty__"},
};

typedef struct Request {
    HeaderName name;
    int64_t limit;
    TokenList tokens[UNKNOWN_PARAMETER + 1];
    bool is_given[UNKNOWN_PARAMETER + 1];
    Token unknown; // a parameter that we do not support
} Request;

static Parameter parameter_named(Token name) {
    Parameter parameter = 0;
    while (parameter < UNKNOWN_PARAMETER && !token_is(name, parameter_names[parameter][0]) &&
           !token_is(name, parameter_names[parameter][1]))
        parameter++;
    return parameter;
}

static bool read_balanced(Preprocessor *pp, TokenList *tokens) {
    for (size_t depth = 1;;) {
        Token token = next_expanded(pp);
        if (token.kind == TOKEN_END) {
            error_expected(pp, token, "')'");
            return false;
        }
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        if (!depth)
            return true;
        append_token(pp, tokens, token);
    }
}

// `token` is the parameter's name, and is left as the token after the parameter.
static bool read_parameter(Preprocessor *pp, Request *request, Token *token) {
    Token name = *token;
    Parameter parameter = parameter_named(name);
    *token = next_expanded(pp);
    if (token->kind == TOKEN_SCOPE) { // some vendor's
        parameter = UNKNOWN_PARAMETER;
        next_expanded(pp);
        *token = next_expanded(pp);
    }
    if (parameter == UNKNOWN_PARAMETER) {
        request->unknown = name;
    } else if (request->is_given[parameter]) {
        error_at(pp, name, "'%s' is given twice", token_string(name));
        return false;
    }
    request->is_given[parameter] = true;
    if (token->kind != TOKEN_OPEN) {
        if (parameter != UNKNOWN_PARAMETER)
            error_expected(pp, *token, "'('");
        return parameter == UNKNOWN_PARAMETER;
    }
    if (parameter == LIMIT ? !evaluate_to_parenthesis(pp, &request->limit)
                           : !read_balanced(pp, &request->tokens[parameter]))
        return false;
    if (request->limit < 0) {
        error_at(pp, name, "the limit is negative");
        return false;
    }
    *token = next_expanded(pp);
    return true;
}

static bool read_request(Preprocessor *pp, Request *request, TokenKind ending) {
    *request = (Request){.limit = INT64_MAX};
    if (!read_header_name(pp, &request->name))
        return false;
    Token token = next_expanded(pp);
    while (token.kind == TOKEN_IDENTIFIER)
        if (!read_parameter(pp, request, &token))
            return false;
    if (token.kind != ending)
        error_expected(pp, token, ending == TOKEN_END ? "a parameter" : "a parameter or ')'");
    return token.kind == ending;
}

static FILE *open_in(Preprocessor *pp, const char *folder, HeaderName name) {
    const char *path = name.path[0] == '/' ? name.path : join_path(folder, name.path);
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return NULL;
    FILE *file = fopen(path, "rb");
    if (!file)
        fatal_at(pp, name.token, "cannot read %s: %s", path, strerror(errno));
    file_note_input(&status);
    add_dependency(pp, path, pp->reader->is_system);
    return file;
}

// A stream, because the resource may be a device that has no end.
static FILE *open_resource(Preprocessor *pp, HeaderName name) {
    const Strings *folders = &pp->options->embed_folders;
    FILE *file = NULL;
    if (!name.is_angled || name.path[0] == '/')
        file = open_in(pp, path_folder(pp->reader->source->path), name);
    for (size_t i = 0; !file && i < folders->count; i++)
        file = open_in(pp, folders->items[i], name);
    return file;
}

static void put_parameter(Buffer *output, const Request *request, Parameter parameter) {
    for (size_t i = 0; i < request->tokens[parameter].count; i++) {
        put_char(output, ' ');
        put_text(output, token_text(request->tokens[parameter].items[i]));
    }
    put_char(output, ' ');
}

// Whole, so that one that is too long is refused before any of it has been spelt out.
static Buffer read_resource(Preprocessor *pp, const Request *request, FILE *file) {
    enum { STEP = 64 << 10 };
    Buffer bytes = {0};
    for (size_t got = 1; got; bytes.length += got) {
        if (bytes.length > MOST_EMBEDDED_BYTES)
            fatal_at(pp, request->name.token, "the file is longer than #embed's limit of %d bytes",
                     MOST_EMBEDDED_BYTES);
        size_t wanted = MIN((uint64_t)request->limit - bytes.length, STEP);
        got = fread(buffer_reserve(&bytes, STEP), 1, wanted, file);
    }
    if (ferror(file))
        fatal_at(pp, request->name.token, "cannot read %s: %s", request->name.path,
                 strerror(errno));
    return bytes;
}

static void put_resource(Preprocessor *pp, Buffer *output, const Request *request, FILE *file) {
    Buffer bytes = read_resource(pp, request, file);
    for (size_t i = 0; i < bytes.length; i++) {
        if (i)
            put_char(output, ',');
        else
            put_parameter(output, request, PREFIX);
        put_unsigned(output, (uint8_t)bytes.bytes[i]);
    }
    put_parameter(output, request, bytes.length ? SUFFIX : IF_EMPTY);
    buffer_free(&bytes);
}

void run_embed(Preprocessor *pp, Token directive) {
    if (pp->is_collecting_arguments)
        fatal_at(pp, directive, "#embed among the arguments of a macro is not supported");
    Request request;
    if (!read_request(pp, &request, TOKEN_END))
        return;
    if (request.is_given[UNKNOWN_PARAMETER]) {
        error_at(pp, request.unknown, "#embed has no parameter '%s'",
                 token_string(request.unknown));
        return;
    }
    FILE *file = open_resource(pp, request.name);
    if (!file) {
        report_missing(pp, request.name, false);
        return;
    }
    put_resource(pp, begin_directive_output(pp, directive), &request, file);
    end_directive_output(pp);
    fclose(file);
}

EmbedStatus test_embed(Preprocessor *pp) {
    Request request;
    if (!read_request(pp, &request, TOKEN_CLOSE) || request.is_given[UNKNOWN_PARAMETER])
        return EMBED_NOT_FOUND;
    FILE *file = open_resource(pp, request.name);
    if (!file)
        return EMBED_NOT_FOUND;
    bool is_empty = !request.limit || getc(file) == EOF;
    fclose(file);
    return is_empty ? EMBED_EMPTY : EMBED_FOUND;
}
