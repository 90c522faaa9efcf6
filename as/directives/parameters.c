// Putting arguments into a body. \name is replaced by the value of that parameter, \@ by the number
// of macros used so far, and \(text) by that text, so \() can end a name. &name and &name& are an
// older way to write \name.
//
// After .altmacro a name needs no backslash, and & joins it to its neighbours. `LOCAL name` gives a
// name a value that is new at each use, for a label.
#include "as/directives/parameters.h"

enum { MOST_PARAMETERS = 1000 }; // they are found by a plain search

Parameter *find_parameter(const Parameters *parameters, Text name) {
    for (size_t i = 0; i < parameters->count; i++)
        if (text_equal(parameters->items[i].name, name))
            return &parameters->items[i];
    return NULL;
}

void add_parameter(Assembler *as, Parameters *parameters, Parameter parameter) {
    if (parameters->count == MOST_PARAMETERS)
        reject(as, parameter.name.bytes, "a macro cannot have more than %d parameters",
               MOST_PARAMETERS);
    if (find_parameter(parameters, parameter.name))
        reject(as, parameter.name.bytes, "there is already a parameter called '%.*s'",
               TEXT_ARGUMENTS(parameter.name));
    VECTOR_PUSH(*parameters, parameter);
}

void free_parameters(Parameters *parameters) {
    for (size_t i = 0; i < parameters->count; i++)
        buffer_free(&parameters->items[i].value);
    VECTOR_FREE(*parameters);
}

typedef struct Substitution {
    Assembler *as;
    Buffer *result;
    Parameters *parameters;
    const char *start, *at, *end; // in the body
} Substitution;

static Text name_within(const Substitution *state, const char *at) {
    return (Text){at, MIN(name_end(at), state->end) - at};
}

static void copy_up_to(Substitution *state, const char *end) {
    put_bytes(state->result, state->at, end - state->at);
    state->at = end;
}

// If a parameter's name is at `at`, replaces everything up to the end of that name.
static bool replace_name(Substitution *state, const char *at) {
    Text name = name_within(state, at);
    const Parameter *parameter = find_parameter(state->parameters, name);
    if (!parameter)
        return false;
    put_bytes(state->result, parameter->value.bytes, parameter->value.length);
    state->at = at + name.length;
    if (state->as->has_alternate_macros && *state->at == '&')
        state->at++;
    return true;
}

static void replace_escape(Substitution *state) {
    const char *after = state->at + 1;
    if (after[0] == '@') {
        put_unsigned(state->result, state->as->macro_use_count);
        state->at = after + 1;
    } else if (after[0] == '(' && after[strcspn(after, ")\n")] == ')') {
        state->at = after + 1;
        copy_up_to(state, strchr(after, ')'));
        state->at++;
    } else if (!replace_name(state, after)) {
        copy_up_to(state, after + name_within(state, after).length);
    }
}

// A second & belongs to the first, even with no parameter between them. So a&&b stays as it is.
static void replace_ampersand(Substitution *state) {
    Text name = name_within(state, state->at + 1);
    const char *end = name.bytes + name.length;
    end += *end == '&';
    if (replace_name(state, name.bytes))
        state->at = end;
    else
        copy_up_to(state, end);
}

static bool declares_locals(const Substitution *state, Text word) {
    if (!word_is(word, "local") || !is_blank(word.bytes[word.length]))
        return false;
    const char *at = word.bytes;
    while (at > state->start && is_blank(at[-1]))
        at--;
    return at > state->start && scan_is(at[-1], SCAN_SEPARATOR);
}

static void declare_locals(Substitution *state) {
    for (;;) {
        state->at += strspn(state->at, " \t,");
        if (state->at >= state->end || !starts_name(*state->at))
            return;
        Parameter local = {.name = name_within(state, state->at)};
        put_format(&local.value, ".LL%04x", ++state->as->macro_local_count);
        source_charge_step(state->as);
        add_parameter(state->as, state->parameters, local);
        state->at += local.name.length;
    }
}

static void take_alternate_piece(Substitution *state) {
    if (!starts_name(*state->at)) {
        if (*state->at != '&' || !replace_name(state, state->at + 1))
            copy_up_to(state, state->at + 1);
        return;
    }
    Text word = name_within(state, state->at);
    if (declares_locals(state, word)) {
        state->at += word.length;
        declare_locals(state);
    } else if (!replace_name(state, word.bytes)) {
        copy_up_to(state, word.bytes + word.length);
    }
}

void substitute(Assembler *as, Buffer *result, Text body, Parameters *parameters) {
    Substitution state = {as, result, parameters, body.bytes, body.bytes, body.bytes + body.length};
    while (state.at < state.end) {
        if (*state.at == '\\') {
            replace_escape(&state);
        } else if (as->has_alternate_macros) {
            take_alternate_piece(&state);
        } else if (*state.at == '&') {
            replace_ampersand(&state);
        } else {
            const char *next = state.at;
            while (next < state.end && *next != '\\' && *next != '&')
                next++;
            copy_up_to(&state, next);
        }
        source_check_expansion(as, result->length);
    }
}
