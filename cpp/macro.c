#include "cpp/macro.h"

#include "cpp/definition.h"
#include "cpp/directive.h"
#include "cpp/lexer.h"
#include "cpp/printer.h"
#include "cpp/report.h"

bool read_macro_name(Preprocessor *pp, Token directive, Token *name) {
    *name = lex(pp);
    if (name->kind == TOKEN_END)
        error_at(pp, directive, "no macro name given in #%s", token_string(directive));
    else if (name->kind != TOKEN_IDENTIFIER)
        error_expected(pp, *name, "a macro name, which must be an identifier,");
    return name->kind == TOKEN_IDENTIFIER;
}

static bool read_name_to_change(Preprocessor *pp, Token directive, Token *name) {
    if (!read_macro_name(pp, directive, name))
        return false;
    if (name->name == pp->defined_name)
        error_at(pp, *name, "'defined' cannot be used as a macro name");
    return name->name != pp->defined_name && !name->name->is_poisoned;
}

void read_deferred_definition(Preprocessor *pp, Macro *macro) {
    Reader *current = pp->reader;
    Reader reader = {.source = macro->source,
                     .cursor = macro->unread,
                     .shown_name = macro->source->path,
                     .position = source_beginning(macro->source),
                     .is_system = true,
                     .allows_poison = true,
                     .in_directive = true};
    pp->reader = &reader;
    read_definition(pp, macro);
    pp->reader = current;
}

void define_as_number(Preprocessor *pp, Name *name, const char *digits) {
    Token *number = ARENA_NEW(&pp->arena, Token);
    *number = (Token){.name = name_of(pp, text_of(digits)), .kind = TOKEN_NUMBER};
    name->macro = ARENA_NEW(&pp->arena, Macro);
    *name->macro = (Macro){.name = name, .body = number, .body_length = 1, .is_system = true};
    watch_name(pp, name);
}

void note_definition(Preprocessor *pp, const Macro *macro) {
    if (macro->source)
        note_at(pp, (Token){.name = macro->name, .location = macro->location},
                "'%s' was defined here", macro->name->spelling.text);
}

void check_unused_macros(Preprocessor *pp) {
    for (size_t i = 0; i < pp->watched_macros.count; i++) {
        const Macro *macro = pp->watched_macros.items[i];
        if (!macro->is_used)
            warn_at_line(WARNING_UNUSED_MACROS, macro->file, macro->line, "unused macro '%s'",
                         macro->name->spelling.text);
    }
}

static bool is_same_definition(Preprocessor *pp, Macro *old, const Macro *new) {
    complete_macro(pp, old);
    Buffer *both = empty_scratch(pp);
    put_definition(pp, both, old);
    size_t middle = both->length;
    put_definition(pp, both, new);
    return text_equal((Text){both->bytes, middle},
                      (Text){both->bytes + middle, both->length - middle});
}

static void check_redefinition(Preprocessor *pp, Token name, const Macro *new) {
    Macro *old = name.name->macro;
    if (old->builtin)
        warn_at(pp, WARNING_BUILTIN_MACRO_REDEFINED, name, "'%s' redefined", token_string(name));
    else if (!is_same_definition(pp, old, new) &&
             warn_at(pp, WARNING_CONSTRAINT, name, "'%s' redefined", token_string(name)))
        note_definition(pp, old);
}

static void check_space_after_name(Preprocessor *pp, const char *after) {
    if (!is_line_end(after) && skip_space(pp, after) == after && pp->options->dialect.year >= C99 &&
        !pp->options->is_assembly && !pp->options->is_traditional)
        warn_at(pp, WARNING_CONSTRAINT, span_at(pp, after, 1),
                "missing space after the macro name");
}

// -dD keeps each change in the text, and -g3 passes it on from there to the debugger.
static void echo_define(Preprocessor *pp, Token place, Macro *macro) {
    if (!pp->options->keeps_definitions)
        return;
    complete_macro(pp, macro);
    put_definition(pp, begin_directive_output(pp, place), macro);
    end_directive_output(pp);
}

static void echo_undef(Preprocessor *pp, Token place, const Name *name) {
    if (!pp->options->keeps_definitions)
        return;
    put_format(begin_directive_output(pp, place), "#undef %s", name->spelling.text);
    end_directive_output(pp);
}

// The cursor is just after the name.
static Macro *new_macro(Preprocessor *pp, Token name) {
    Reader *reader = pp->reader;
    Macro *macro = ARENA_NEW(&pp->arena, Macro);
    macro->name = name.name;
    macro->location = name.location;
    macro->line = reader->source->is_file ? line_at(reader, pointer_to(reader, name.location)) : 0;
    macro->file = reader->shown_name;
    macro->source = reader->source;
    macro->unread = skip_splices(reader->cursor);
    macro->is_function_like = *macro->unread == '(';
    macro->is_system = reader->is_system;
    return macro;
}

void run_own_definitions(Preprocessor *pp) {
    Reader *reader = pp->reader;
    while (*reader->cursor) {
        reader->cursor += strlen("#define ");
        Token name = lex(pp);
        name.name->macro = new_macro(pp, name);
        watch_name(pp, name.name);
        reader->cursor = strchr(reader->cursor, '\n') + 1;
    }
}

void run_define(Preprocessor *pp, Token directive) {
    Reader *reader = pp->reader;
    Token name;
    if (!read_name_to_change(pp, directive, &name))
        return;
    Macro *macro = new_macro(pp, name);
    if (!reader->is_system || pp->options->keeps_definitions) {
        if (!macro->is_function_like)
            check_space_after_name(pp, macro->unread);
        if (!read_definition(pp, macro))
            return;
        if (name.name->macro)
            check_redefinition(pp, name, macro);
    }
    if (reader->source == pp->main_source && warning_is_enabled(WARNING_UNUSED_MACROS))
        VECTOR_PUSH(pp->watched_macros, macro);
    name.name->macro = macro;
    watch_name(pp, name.name);
    echo_define(pp, directive, macro);
}

void run_undef(Preprocessor *pp, Token directive) {
    Token name;
    if (!read_name_to_change(pp, directive, &name))
        return;
    if (name.name->macro && name.name->macro->builtin)
        warn_at(pp, WARNING_BUILTIN_MACRO_REDEFINED, name, "undefining '%s'", token_string(name));
    name.name->macro = NULL;
    expect_line_end(pp, directive, WARNING_CONSTRAINT);
    echo_undef(pp, directive, name.name);
}

void restore_macro(Preprocessor *pp, Token place, Name *name, Macro *macro) {
    if (name->macro == macro)
        return;
    if (name->macro)
        echo_undef(pp, place, name);
    name->macro = macro;
    if (macro && !macro->builtin)
        echo_define(pp, place, macro);
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(Name *const *)a)->spelling.text, (*(Name *const *)b)->spelling.text);
}

void put_all_definitions(Preprocessor *pp, Buffer *buffer) {
    VECTOR(Name *) names = {0};
    for (size_t i = 0; i < pp->names.capacity; i++) {
        Name *name = (Name *)pp->names.slots[i];
        if (name && name->macro && !name->macro->builtin)
            VECTOR_PUSH(names, name);
    }
    VECTOR_SORT(names, compare_names);
    for (size_t i = 0; i < names.count; i++) {
        complete_macro(pp, names.items[i]->macro);
        put_definition(pp, buffer, names.items[i]->macro);
        put_char(buffer, '\n');
    }
    VECTOR_FREE(names);
}
