// .if and its relatives. A branch that is not taken is passed over here, so the main loop never
// has to ask whether it is inside one.
#include "as/directives/directive.h"
#include "as/directives/parameters.h"

#include <strings.h>

// The signs of a number that make a condition true.
enum { IF_NEGATIVE = 1, IF_ZERO = 2, IF_POSITIVE = 4 };

static Conditional *innermost(Assembler *as) {
    if (as->conditionals.count <= as->sources.current->conditional_depth)
        reject(as, as->statement, "there is no .if for this");
    return &VECTOR_LAST(as->conditionals);
}

static void note_branch(Assembler *as, bool is_else) {
    Conditional *conditional = innermost(as);
    if (conditional->has_else)
        reject(as, as->statement, "this comes after the .else");
    conditional->has_else = is_else;
}

// Stops after the .endif or, if `wants_branch`, where a branch that is taken begins.
static void skip_branches(Assembler *as, bool wants_branch) {
    size_t depth = 0;
    for (Text word; skip_to_next_keyword(as, &word);) {
        bool is_else = word_is(word, ".else");
        if (word.length >= 3 && strncasecmp(word.bytes, ".if", 3) == 0) {
            depth++;
        } else if (word_is(word, ".endif") && depth-- == 0) {
            as->conditionals.count--;
            return;
        } else if (depth == 0 && (is_else || word_is(word, ".elseif"))) {
            as->statement = word.bytes;
            note_branch(as, is_else);
            if (wants_branch && (is_else || parse_constant(as)))
                return;
        }
    }
}

// The conditional is opened before its test is read, so that a bad test gives only one error.
static void open_conditional(Assembler *as) {
    VECTOR_PUSH(as->conditionals, (Conditional){.at = as->statement});
}

static void decide(Assembler *as, bool is_true) {
    if (!at_statement_end(as))
        expected(as, "the end of the statement");
    if (!is_true)
        skip_branches(as, true);
}

// .if constant
static void if_number(Assembler *as, int signs) {
    open_conditional(as);
    int64_t number = parse_constant(as);
    decide(as, signs & (number < 0 ? IF_NEGATIVE : number == 0 ? IF_ZERO : IF_POSITIVE));
}

// .ifdef name
static void if_defined(Assembler *as, int wanted) {
    open_conditional(as);
    const Symbol *symbol = symbol_find(as, read_name(as));
    decide(as, (symbol && symbol->kind != SYMBOL_UNDEFINED) == wanted);
}

// .ifb [text]
static void if_blank(Assembler *as, int wanted) {
    open_conditional(as);
    decide(as, (read_rest(as).length == 0) == wanted);
}

// .ifc compares the text on either side of the first comma, spaced as a macro's arguments are.
static void if_same_text(Assembler *as, int wanted) {
    open_conditional(as);
    as->string.length = 0;
    read_remaining_arguments(as, &as->string);
    const char *first = buffer_string(&as->string);
    const char *comma = strchr(first, ',');
    if (!comma)
        expected(as, "','");
    decide(as, text_is((Text){first, comma - first}, comma + 1) == wanted);
}

// .ifeqs string "," string
static void if_same_string(Assembler *as, int wanted) {
    open_conditional(as);
    Text first = read_string(as);
    first.bytes = arena_copy(&as->arena, first.bytes, first.length);
    expect(as, ',');
    decide(as, text_equal(first, read_string(as)) == wanted);
}

// Met at the end of a branch that was taken.
static void next_branch(Assembler *as, int is_else) {
    note_branch(as, is_else);
    skip_branches(as, false);
}

static void end_if(Assembler *as) {
    innermost(as);
    as->conditionals.count--;
}

const Directive CONDITIONAL_DIRECTIVES[] = {
    {".if", .run_with = if_number, IF_NEGATIVE | IF_POSITIVE},
    {".ifne", .run_with = if_number, IF_NEGATIVE | IF_POSITIVE},
    {".ifeq", .run_with = if_number, IF_ZERO},
    {".iflt", .run_with = if_number, IF_NEGATIVE},
    {".ifle", .run_with = if_number, IF_NEGATIVE | IF_ZERO},
    {".ifgt", .run_with = if_number, IF_POSITIVE},
    {".ifge", .run_with = if_number, IF_POSITIVE | IF_ZERO},
    {".ifdef", .run_with = if_defined, true},
    {".ifndef", .run_with = if_defined, false},
    {".ifnotdef", .run_with = if_defined, false},
    {".ifb", .run_with = if_blank, true},
    {".ifnb", .run_with = if_blank, false},
    {".ifc", .run_with = if_same_text, true},
    {".ifnc", .run_with = if_same_text, false},
    {".ifeqs", .run_with = if_same_string, true},
    {".ifnes", .run_with = if_same_string, false},
    {".elseif", .run_with = next_branch, false},
    {".else", .run_with = next_branch, true},
    {".endif", .run = end_if},
    {.name = ""},
};
