// Macros and repetition. Both work on text: the body is copied with each \parameter replaced, and
// the copy is read as a new source.
#include "as/directives/directive.h"
#include "as/syntax/keyword.h"
#include "as/syntax/statement.h"

typedef struct Parameter {
    Text name;
    Text value; // in a definition, the default
    bool is_required, takes_rest;
} Parameter;

typedef VECTOR(Parameter) Parameters;

typedef struct Body {
    Text text;
    Place origin;
} Body;

struct Macro {
    const char *name;
    Parameters parameters;
    Body body;
};

static bool opens_block(Text word, bool is_macro) {
    if (is_macro)
        return word_is(word, ".macro");
    return word_is(word, ".rept") || word_is(word, ".irp") || word_is(word, ".irpc");
}

// From the end of the opening statement, reads up to and including the matching .endm or .endr.
static Body read_body(Assembler *as, bool is_macro) {
    if (!at_statement_end(as))
        expected(as, "the end of the statement");
    const char *start = as->at, *closing = is_macro ? ".endm" : ".endr";
    size_t depth = 0;
    for (Text word; skip_to_next_keyword(as, &word);) {
        if (opens_block(word, is_macro))
            depth++;
        else if (word_is(word, closing) && depth-- == 0)
            return (Body){{start, word.bytes - start}, source_locate(as->sources.current, start)};
    }
    reject(as, as->statement, "this has no %s", closing);
}

// White space parts two arguments only between things that could each stand alone. So `a b` is two
// arguments, and `a + b` is one.
static bool blank_parts_arguments(char before, char after) {
    return (scan_is(before, SCAN_NAME) || strchr("\"')]", before)) &&
           (scan_is(after, SCAN_NAME) || strchr("\"'%([{\\", after));
}

// An argument in double quotes may hold anything, and loses its quotes.
static Text read_argument(Assembler *as) {
    const char *closed = peek(as) == '"' ? quoted_end(as->at) : NULL;
    const char *start = as->at, *end = start;
    if (closed) {
        as->at = closed;
        return (Text){start + 1, closed - start - 2};
    }
    for (size_t depth = 0; !at_statement_end(as);) {
        const char *at = as->at;
        if (depth == 0 && (*at == ',' || (at > end && blank_parts_arguments(end[-1], *at))))
            break;
        if (*at == '(' || *at == '[')
            depth++;
        else if ((*at == ')' || *at == ']') && depth)
            depth--;
        as->at = end = piece_end(at);
    }
    return (Text){start, end - start};
}

static Parameter *find_parameter(const Parameters *parameters, Text name) {
    for (size_t i = 0; i < parameters->count; i++)
        if (text_equal(parameters->items[i].name, name))
            return &parameters->items[i];
    return NULL;
}

// \@ counts the uses of macros, and \() is nothing, which can end a parameter's name.
static void substitute(Assembler *as, Buffer *result, Text body, const Parameters *arguments) {
    const char *at = body.bytes, *end = at + body.length;
    for (const char *slash; (slash = memchr(at, '\\', end - at));) {
        put_bytes(result, at, slash - at);
        at = MIN(name_end(slash + 1), end);
        const Parameter *argument = find_parameter(arguments, (Text){slash + 1, at - slash - 1});
        if (argument) {
            put_text(result, argument->value);
        } else if (slash[1] == '@') {
            put_unsigned(result, as->macro_use_count);
            at++;
        } else if (slash[1] == '(' && slash[2] == ')') {
            at += 2;
        } else {
            put_bytes(result, slash, at - slash);
        }
        source_check_expansion(as, result->length);
    }
    put_bytes(result, at, end - at);
}

// NAME [:req | :vararg] [=DEFAULT]
static Parameter parse_parameter(Assembler *as) {
    if (!starts_name(peek(as)))
        expected(as, "the name of a parameter");
    Parameter parameter = {.name = read_word(as)};
    if (accept(as, ':')) {
        parameter.is_required = accept_word(as, "req");
        parameter.takes_rest = !parameter.is_required && accept_word(as, "vararg");
        if (!parameter.is_required && !parameter.takes_rest)
            expected(as, "req or vararg");
    }
    if (accept(as, '='))
        parameter.value = read_argument(as);
    return parameter;
}

static Keyword *parse_macro_name(Assembler *as) {
    if (!starts_name(peek(as)))
        expected(as, "the name of a macro");
    return keyword_named(as, read_word(as));
}

static void define_macro(Assembler *as) {
    Keyword *keyword = parse_macro_name(as);
    Macro *macro = ARENA_NEW(&as->arena, Macro);
    macro->name = keyword->spelling.text;
    for (accept(as, ','); !at_statement_end(as); accept(as, ',')) {
        Parameter parameter = parse_parameter(as);
        VECTOR_PUSH(macro->parameters, parameter);
    }
    macro->body = read_body(as, true);
    if (keyword->macro || keyword->directive)
        reject(as, as->statement, "there is already a %s called '%s'",
               keyword->macro ? "macro" : "directive", macro->name);
    keyword->macro = macro;
    if (keyword->prefix || keyword->mnemonics[as->syntax])
        forget_cached_lines(as);
}

static void purge_macro(Assembler *as) {
    Keyword *keyword = parse_macro_name(as);
    if (!keyword->macro)
        warning_at(as, as->statement, "there is no macro '%s'", keyword->spelling.text);
    keyword->macro = NULL;
}

// The parameter that `name=` picks, if the next argument begins so.
static Parameter *parse_named_parameter(Assembler *as, const Parameters *parameters) {
    Text name = read_word(as);
    Parameter *parameter = find_parameter(parameters, name);
    if (parameter && accept(as, '=') && *as->at != '=')
        return parameter;
    as->at = name.bytes;
    return NULL;
}

static void parse_arguments(Assembler *as, const Macro *macro, Parameters *arguments) {
    for (size_t position = 0; !at_statement_end(as); accept(as, ',')) {
        Parameter *argument = parse_named_parameter(as, arguments);
        if (!argument && position == arguments->count)
            reject(as, as->at, "the macro '%s' takes only %zu argument%s", macro->name, position,
                   position == 1 ? "" : "s");
        if (!argument)
            argument = &arguments->items[position++];
        Text value = argument->takes_rest ? read_rest(as) : read_argument(as);
        if (value.length)
            argument->value = value;
    }
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->items[i].is_required && !arguments->items[i].value.length)
            reject(as, as->statement, "the macro '%s' needs a value for '%.*s'", macro->name,
                   TEXT_ARGUMENTS(arguments->items[i].name));
}

void macro_expand(Assembler *as, const Macro *macro) {
    Parameters arguments = macro->parameters;
    arguments.items = arena_copy(&as->arena, arguments.items, arguments.count * sizeof(Parameter));
    parse_arguments(as, macro, &arguments);
    as->string.length = 0;
    substitute(as, &as->string, macro->body.text, &arguments);
    Text text = {as->string.bytes, as->string.length};
    source_add_expansion(as, text, &macro->body.origin, 1)->macro = macro->name;
    as->macro_use_count++;
}

static void exit_macro(Assembler *as) {
    Source *macro = as->sources.current;
    while (macro && !macro->macro)
        macro = macro->parent;
    if (!macro)
        reject(as, as->statement, ".exitm is outside any macro");
    source_abandon(as, macro);
}

static void repeat(Assembler *as) {
    int64_t count = parse_constant(as);
    Body body = read_body(as, false);
    if (count < 0)
        reject(as, as->statement, "the count is negative");
    if (count > 0)
        source_add_expansion(as, body.text, &body.origin, count);
}

// .irp NAME, VALUE... takes each value in turn, and .irpc NAME, TEXT each character.
static void repeat_for_each(Assembler *as, int by_character) {
    Parameter parameter = parse_parameter(as);
    VECTOR(Text) values = {0};
    for (accept(as, ','); !at_statement_end(as); accept(as, ',')) {
        Text value = read_argument(as);
        for (size_t i = 0; by_character && i < value.length; i++)
            VECTOR_PUSH(values, (Text){value.bytes + i, 1});
        if (!by_character)
            VECTOR_PUSH(values, value);
    }
    if (!values.count)
        VECTOR_PUSH(values, (Text){0});
    Body body = read_body(as, false);
    as->string.length = 0;
    for (size_t i = 0; i < values.count; i++) {
        parameter.value = values.items[i];
        substitute(as, &as->string, body.text, &(Parameters){&parameter, 1, 1});
    }
    Text text = {as->string.bytes, as->string.length};
    Source *source = source_add_expansion(as, text, &body.origin, 1);
    for (size_t i = 0; i < body.text.length; i++)
        source->lines_per_copy += body.text.bytes[i] == '\n';
    VECTOR_FREE(values);
}

static void stray_end(Assembler *as, int is_macro) {
    reject(as, as->statement, "there is no %s for this", is_macro ? ".macro" : ".rept or .irp");
}

const Directive MACRO_DIRECTIVES[] = {
    {".macro", .run = define_macro},
    {".endm", .run_with = stray_end, true},
    {".exitm", .run = exit_macro},
    {".purgem", .run = purge_macro},
    {".rept", .run = repeat},
    {".irp", .run_with = repeat_for_each, false},
    {".irpc", .run_with = repeat_for_each, true},
    {".endr", .run_with = stray_end, false},
    {.name = ""},
};
