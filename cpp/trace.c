#include "cpp/trace.h"

#include "cpp/token_list.h"
#include "lib/diag/diag.h"

enum { FIRST_INDENT = 4, INDENT_STEP = 2 };

// System headers are left out of a trace of everything, where they would drown the rest.
void trace_use(Preprocessor *pp, Token name) {
    const char *wanted = pp->options->traced_macro;
    pp->expander.is_tracing = *wanted ? token_is(name, wanted) : !pp->reader->is_system;
    pp->expander.has_trace_heading = false;
    pp->expander.traced_use = name;
}

// The heading waits for the first step, since a name without arguments has none.
static void print_heading(Preprocessor *pp) {
    Reader *reader = pp->reader;
    Token use = pp->expander.traced_use;
    const char *at = pointer_to(reader, use.location);
    uint32_t line = line_at(reader, at);
    diag_context("%s:%u:%td: %s", reader->shown_name, line, at - reader->position.line_start + 1,
                 token_string(use));
    pp->expander.has_trace_heading = true;
}

static void put_arguments(const Preprocessor *pp, Buffer *step, const Call *call) {
    put_char(step, '(');
    for (size_t i = 0; i + call->omits_variadic < call->macro->parameter_count; i++) {
        const Argument *argument = &pp->expander.arguments.items[call->first_argument + i];
        if (i)
            put_string(step, ", ");
        if (argument->count)
            put_tokens(step, call->raw.items + argument->first, argument->count);
    }
    put_char(step, ')');
}

void trace_replacement(Preprocessor *pp, const Call *call, const Token *tokens, size_t count) {
    if (!pp->expander.has_trace_heading)
        print_heading(pp);
    Buffer *step = empty_scratch(pp);
    put_repeated(step, ' ', FIRST_INDENT + INDENT_STEP * pp->expander.contexts.count);
    put_text(step, token_text(call->name));
    if (call->macro->is_function_like)
        put_arguments(pp, step, call);
    put_string(step, count ? " -> " : " -> (nothing)");
    put_tokens(step, tokens, count);
    diag_context("%s", buffer_string(step));
}
