// Conditionals: the stack of open ones, skipping the groups that they rule out, and noticing when
// one wraps a whole file, which then need not be read again.
#include "cpp/directive.h"
#include "cpp/expression.h"
#include "cpp/lexer.h"
#include "cpp/macro.h"
#include "cpp/report.h"

// Serves both families: #if and #elif, #ifdef and #elifdef, #ifndef and #elifndef. `guard` is set
// to X if the test is no more than that X is not defined.
static bool test(Preprocessor *pp, Token directive, Name **guard) {
    if (!ends_with(token_string(directive), "def"))
        return evaluate_condition(pp, directive, guard);
    Token name;
    if (!read_macro_name(pp, directive, &name))
        return false;
    expect_line_end(pp, directive, WARNING_CONSTRAINT);
    if (!ends_with(token_string(directive), "ndef"))
        return test_macro(name.name);
    *guard = name.name;
    return !test_macro(name.name);
}

void run_if(Preprocessor *pp, Token directive) {
    Condition condition = {.directive = directive};
    condition.was_taken = test(pp, directive, &condition.guard);
    if (pp->reader->directive_start != pp->reader->first_token)
        condition.guard = NULL;
    VECTOR_PUSH(pp->conditions, condition);
    pp->is_skipping = !condition.was_taken;
}

static Condition *open_condition(Preprocessor *pp, Token directive) {
    if (pp->conditions.count > pp->reader->outer_conditions)
        return &VECTOR_LAST(pp->conditions);
    error_at(pp, directive, "#%s without #if", token_string(directive));
    return NULL;
}

static Condition *begin_branch(Preprocessor *pp, Token directive) {
    Condition *condition = open_condition(pp, directive);
    if (condition && condition->saw_else) {
        error_at(pp, directive, "#%s after #else", token_string(directive));
        note_at(pp, condition->directive, "the conditional began here");
    }
    if (condition)
        condition->guard = NULL;
    return condition;
}

// Once a group has been taken, the later tests are not even evaluated.
void run_elif(Preprocessor *pp, Token directive) {
    Condition *condition = begin_branch(pp, directive);
    if (!condition)
        return;
    Name *guard = NULL;
    pp->is_skipping = condition->was_taken || !test(pp, directive, &guard);
    condition->was_taken |= !pp->is_skipping;
}

void run_else(Preprocessor *pp, Token directive) {
    Condition *condition = begin_branch(pp, directive);
    if (!condition)
        return;
    expect_line_end(pp, directive, WARNING_ENDIF_LABELS);
    pp->is_skipping = condition->was_taken;
    condition->was_taken = condition->saw_else = true;
}

void run_endif(Preprocessor *pp, Token directive) {
    Condition *condition = open_condition(pp, directive);
    if (!condition)
        return;
    expect_line_end(pp, directive, WARNING_ENDIF_LABELS);
    if (condition->guard && !*skip_space_and_lines(pp, pp->reader->cursor))
        pp->reader->source->guard = condition->guard;
    pp->conditions.count--;
    pp->is_skipping = false;
}

static Nesting nesting_after_hash(Preprocessor *pp, const char *at) {
    at = skip_space(pp, at);
    if (*at != 'i' && *at != 'e')
        return NESTING_NONE;
    const char *end = simple_identifier_end(at);
    Text word = end ? (Text){at, end - at}
                    : scan_lexeme(&pp->scanner, at, pp->reader->source->limit).spelling;
    return directive_nesting(find_name(&pp->names, word));
}

bool skip_to_branch(Preprocessor *pp) {
    const char *at = pp->reader->cursor;
    for (size_t depth = 0; *at; at = skip_line(pp, at)) {
        at = skip_space_and_lines(pp, at);
        bool is_indented = UNLIKELY(pp->options->is_traditional) && at[-1] != '\n';
        const char *after_hash = is_indented ? NULL : hash_end(pp, at);
        Nesting nesting = after_hash ? nesting_after_hash(pp, after_hash) : NESTING_NONE;
        if (!depth && nesting >= NESTING_BRANCHES)
            break;
        depth += (nesting == NESTING_OPENS) - (nesting == NESTING_CLOSES);
    }
    pp->reader->cursor = at;
    return *at;
}

void close_conditions(Preprocessor *pp) {
    while (pp->conditions.count > pp->reader->outer_conditions) {
        Token directive = VECTOR_POP(pp->conditions).directive;
        if (diag_error_count && may_be_meant_as_comment(pp, directive))
            continue; // its words were not an expression, and that has been explained
        error_at(pp, directive, "unterminated #%s: the file ends without its #endif",
                 token_string(directive));
        note_if_meant_as_comment(pp, directive);
    }
}
