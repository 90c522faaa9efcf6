// Macros and repetition. Both work on text: the body is copied with each \parameter replaced, and
// the copy is read as a new source.
#include "as/directives/directive.h"
#include "as/directives/keyword.h"
#include "as/directives/parameters.h"
#include "as/source/line_cache.h"

enum { LONGEST_ARGUMENT = 4 << 20 }; // soon stops a macro that doubles one at each call

typedef enum BlockKind { BLOCK_MACRO, BLOCK_REPETITION } BlockKind;

typedef struct Body {
    Text text;
    Place origin;
} Body;

struct Macro {
    const char *name;
    Parameters parameters;
    Body body;
};

static bool opens_block(Text word, BlockKind kind) {
    if (kind == BLOCK_MACRO)
        return word_is(word, ".macro");
    return word_is(word, ".rept") || word_is(word, ".rep") || word_is(word, ".irp") ||
           word_is(word, ".irpc");
}

// body: {statement} (".endm" | ".endr")
//
// From the end of the opening statement, reads up to and including the matching .endm or .endr.
static Body read_body(Assembler *as, BlockKind kind) {
    if (!at_statement_end(as))
        expected(as, "the end of the statement");
    const char *start = as->at, *closing = kind == BLOCK_MACRO ? ".endm" : ".endr";
    size_t depth = 0;
    for (Text word; skip_to_next_keyword(as, &word);) {
        if (opens_block(word, kind))
            depth++;
        else if (word_is(word, closing) && depth-- == 0)
            return (Body){{start, word.bytes - start}, source_locate(as->sources.current, start)};
    }
    reject(as, as->statement, "this has no %s", closing);
}

static Text parse_parameter_name(Assembler *as) {
    if (!starts_name(peek(as)))
        expected(as, "the name of a parameter");
    return read_word(as);
}

// parameter: name [":" ("req" | "vararg")] ["=" argument]
static Parameter parse_parameter(Assembler *as) {
    Parameter parameter = {.name = parse_parameter_name(as)};
    if (accept(as, ':')) {
        parameter.is_required = accept_word(as, "req");
        parameter.takes_rest = !parameter.is_required && accept_word(as, "vararg");
        if (!parameter.is_required && !parameter.takes_rest)
            expected(as, "req or vararg");
    }
    if (accept(as, '='))
        read_argument(as, &parameter.value, BRACKETS_HOLD_COMMAS);
    return parameter;
}

static Keyword *parse_macro_name(Assembler *as) {
    if (!starts_name(peek(as)))
        expected(as, "the name of a macro");
    return keyword_named(as, read_word(as));
}

// .macro name {[","] parameter} body
static void define_macro(Assembler *as) {
    Keyword *keyword = parse_macro_name(as);
    Macro *macro = ARENA_NEW(&as->arena, Macro);
    macro->name = keyword->spelling.text;
    for (accept(as, ','); !at_statement_end(as); accept(as, ','))
        add_parameter(as, &macro->parameters, parse_parameter(as));
    macro->body = read_body(as, BLOCK_MACRO);
    if (keyword->macro || directive_named(as, macro->name))
        reject(as, as->statement, "there is already a %s called '%s'",
               keyword->macro ? "macro" : "directive", macro->name);
    keyword->macro = macro;
    if (keyword->is_instruction)
        forget_cached_lines(as);
}

// .purgem name
static void purge_macro(Assembler *as) {
    Keyword *keyword = parse_macro_name(as);
    if (!keyword->macro)
        warning_at(as, as->statement, "there is no macro '%s'", keyword->spelling.text);
    keyword->macro = NULL;
}

// The parameter that `name=` picks, if the next argument begins so.
static Parameter *parse_named_parameter(Assembler *as, const Parameters *parameters) {
    if (as->has_alternate_macros)
        return NULL;
    Text name = read_word(as);
    Parameter *parameter = find_parameter(parameters, name);
    if (parameter && accept(as, '=') && *as->at != '=')
        return parameter;
    as->at = name.bytes;
    return NULL;
}

// arguments: {[name "="] argument [","]}
//
// Returns false, at the first argument too many, if the macro cannot take them all.
static bool try_arguments(Assembler *as, Parameters *arguments, Commas commas) {
    for (size_t i = 0; i < arguments->count; i++)
        arguments->items[i].value.length = 0;
    for (size_t position = 0; !at_statement_end(as); accept(as, ',')) {
        Parameter *argument = parse_named_parameter(as, arguments);
        if (!argument && position == arguments->count)
            return false;
        if (!argument)
            argument = &arguments->items[position++];
        argument->value.length = 0;
        if (argument->takes_rest)
            read_remaining_arguments(as, &argument->value);
        else
            read_argument(as, &argument->value, commas);
        if (argument->value.length > LONGEST_ARGUMENT)
            reject(as, as->statement, "an argument of a macro cannot be longer than 4 MiB");
    }
    return true;
}

// To GNU as, 8(%rax,%rbx) is two arguments. Where that would be too many, it can only mean one.
static void parse_arguments(Assembler *as, const Macro *macro, Parameters *arguments) {
    const char *start = as->at;
    if (try_arguments(as, arguments, ALL_COMMAS_SPLIT))
        return;
    as->at = start;
    if (!try_arguments(as, arguments, BRACKETS_HOLD_COMMAS))
        reject(as, as->at,
               "the macro '%s' takes only %zu argument%s, and a space can begin a new one",
               macro->name, arguments->count, arguments->count == 1 ? "" : "s");
}

static void apply_defaults(Assembler *as, const Macro *macro, Parameters *arguments) {
    for (size_t i = 0; i < arguments->count; i++) {
        const Parameter *parameter = &macro->parameters.items[i];
        Buffer *value = &arguments->items[i].value;
        if (!value->length)
            put_bytes(value, parameter->value.bytes, parameter->value.length);
        if (!value->length && parameter->is_required)
            reject(as, as->statement, "the macro '%s' needs a value for '%.*s'", macro->name,
                   TEXT_ARGUMENTS(parameter->name));
    }
}

// Makes the text that was put together in `as->string` the next source.
static Source *add_expansion(Assembler *as, const Body *body) {
    return source_add_expansion(as, (Text){as->string.bytes, as->string.length}, &body->origin, 1);
}

void macro_expand(Assembler *as, const Macro *macro) {
    Parameters arguments = {0};
    for (size_t i = 0; i < macro->parameters.count; i++) {
        VECTOR_PUSH(arguments, macro->parameters.items[i]);
        VECTOR_LAST(arguments).value = (Buffer){0};
    }
    parse_arguments(as, macro, &arguments);
    apply_defaults(as, macro, &arguments);
    as->string.length = 0;
    substitute(as, &as->string, macro->body.text, &arguments);
    add_expansion(as, &macro->body)->macro = macro->name;
    as->macro_use_count++;
    free_parameters(&arguments);
}

// Inside a repetition, it leaves only that.
static void exit_macro(Assembler *as) {
    Source *expansion = as->sources.current;
    while (expansion && !expansion->is_expansion)
        expansion = expansion->parent;
    if (!expansion)
        reject(as, as->statement, ".exitm is outside any macro");
    source_abandon(as, expansion);
}

// .rept constant body
static void repeat(Assembler *as) {
    int64_t count = parse_constant(as);
    Body body = read_body(as, BLOCK_REPETITION);
    if (count < 0)
        reject(as, as->statement, "the count is negative");
    if (count > 0)
        source_add_expansion(as, body.text, &body.origin, count);
}

// The values of a loop, end to end.
typedef struct LoopValues {
    Buffer text;
    VECTOR(size_t) ends;
} LoopValues;

static void read_loop_characters(Assembler *as, LoopValues *values) {
    if (peek(as) == '"')
        read_argument(as, &values->text, ALL_COMMAS_SPLIT);
    read_unspaced(as, &values->text);
    for (size_t i = 0; i < values->text.length; i++)
        VECTOR_PUSH(values->ends, i + 1);
}

static void read_loop_arguments(Assembler *as, LoopValues *values) {
    for (; !at_statement_end(as); accept(as, ',')) {
        read_argument(as, &values->text, ALL_COMMAS_SPLIT);
        VECTOR_PUSH(values->ends, values->text.length);
    }
}

static void substitute_one(Assembler *as, Text body, Text name, Text value) {
    Parameters arguments = {0};
    add_parameter(as, &arguments, (Parameter){.name = name});
    put_text(&arguments.items[0].value, value);
    substitute(as, &as->string, body, &arguments);
    free_parameters(&arguments);
}

// .irp name {[","] argument} body | .irpc name [","] text body
//
// One takes each value in turn, and the other each character. With none, the body is still read
// once.
static void repeat_for_each(Assembler *as, int by_character) {
    Text name = parse_parameter_name(as);
    accept(as, ',');
    LoopValues values = {0};
    if (by_character)
        read_loop_characters(as, &values);
    else
        read_loop_arguments(as, &values);
    if (!values.ends.count)
        VECTOR_PUSH(values.ends, 0);
    Body body = read_body(as, BLOCK_REPETITION);

    as->string.length = 0;
    const char *text = buffer_string(&values.text);
    for (size_t i = 0, start = 0; i < values.ends.count; start = values.ends.items[i++])
        substitute_one(as, body.text, name, (Text){text + start, values.ends.items[i] - start});
    Source *source = add_expansion(as, &body);
    source->copies = values.ends.count;
    for (size_t i = 0; i < body.text.length; i++)
        source->lines_per_copy += body.text.bytes[i] == '\n';
    buffer_free(&values.text);
    VECTOR_FREE(values.ends);
}

static void choose_alternate_macros(Assembler *as, int is_chosen) {
    as->has_alternate_macros = is_chosen;
}

static void stray_end(Assembler *as, int kind) {
    reject(as, as->statement, "there is no %s for this",
           kind == BLOCK_MACRO ? ".macro" : ".rept or .irp");
}

const Directive MACRO_DIRECTIVES[] = {
    {".macro", .run = define_macro},
    {".endm", .run_with = stray_end, BLOCK_MACRO},
    {".exitm", .run = exit_macro},
    {".purgem", .run = purge_macro},
    {".rept", .run = repeat},
    {".rep", .run = repeat},
    {".irp", .run_with = repeat_for_each, false},
    {".irpc", .run_with = repeat_for_each, true},
    {".endr", .run_with = stray_end, BLOCK_REPETITION},
    {".altmacro", .run_with = choose_alternate_macros, true},
    {".noaltmacro", .run_with = choose_alternate_macros, false},
    {.name = ""},
};
