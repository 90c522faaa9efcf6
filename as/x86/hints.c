// Messages that name the cause of a mistake rather than its symptom. None of this runs while the
// input is correct.
#include "as/x86/instruction.h"
#include "lib/base/spelling.h"

// Words of other assemblers, and what to write here.
static const struct {
    const char *word, *advice;
} FOREIGN_WORDS[] = {
    {"section", ".section"}, {"segment", ".section"}, {"global", ".globl"}, {"extern", ".extern"},
    {"db", ".byte"},         {"dw", ".short"},        {"dd", ".long"},      {"dq", ".quad"},
    {"resb", ".zero"},       {"equ", ".equ"},         {"times", ".rept"},   {"align", ".balign"},
};

static void consider_mnemonic(Assembler *as, Suggestion *suggestion, const char *name) {
    Suggestion trial = *suggestion;
    suggestion_consider(&trial, name);
    if (trial.best != name) // which spares nearly every name the dearer test below
        return;
    const Mnemonic *mnemonic = mnemonic_named(&as->arena, name, current_language(as));
    if (mnemonic)
        suggestion_consider(suggestion, mnemonic->name);
}

// Tries a row's name with and without the v of AVX, and with and without the misspelt word's own
// last letter, which may be a size suffix.
static void consider_row(Assembler *as, Suggestion *suggestion, const Row *row) {
    const char endings[] = {suggestion->wanted.bytes[suggestion->wanted.length - 1], '\0'};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char name[sizeof "v" + LONGEST_MNEMONIC + 1] = "v";
        *stpcpy(name + 1, row->name) = endings[i];
        consider_mnemonic(as, suggestion, name);
        consider_mnemonic(as, suggestion, name + 1);
    }
}

static void consider_mnemonics(Assembler *as, Suggestion *suggestion) {
    for (const Row *const *table = ROW_TABLES; *table; table++)
        for (const Row *row = *table; row->name[0]; row++)
            consider_row(as, suggestion, row);
}

static bool follows_semicolon(const Assembler *as) {
    const char *at = as->statement, *start = as->sources.current->text;
    while (at > start && is_blank(at[-1]))
        at--;
    return at > start && at[-1] == ';';
}

void reject_unknown_mnemonic(Assembler *as, Text written, const char *lower_case) {
    const char *at = written.bytes;
    for (size_t i = 0; i < COUNT_OF(FOREIGN_WORDS); i++)
        if (string_equal(lower_case, FOREIGN_WORDS[i].word))
            reject(as, at, "'%.*s' belongs to NASM's syntax; the directive here is %s",
                   TEXT_ARGUMENTS(written), FOREIGN_WORDS[i].advice);
    Language other = {x86_state(as)->syntax, x86_mode(as) == MODE_64 ? MODE_32 : MODE_64};
    if (mnemonic_named(&as->arena, lower_case, other))
        reject(as, at,
               other.mode == MODE_32
                   ? "'%.*s' exists only in 32-bit code, and this is x86-64; build with -m32"
                   : "'%.*s' exists only in 64-bit code",
               TEXT_ARGUMENTS(written));
    if (follows_semicolon(as))
        reject(as, at,
               "unknown %s '%.*s'; a semicolon starts a new statement, and a comment starts with #",
               kind_of_keyword(written), TEXT_ARGUMENTS(written));
    reject_unknown_keyword(as, written, lower_case, consider_mnemonics);
}

// The first register among the operands that is written without %, and is no symbol's name.
static Text find_bare_register(const Assembler *as, Text operands) {
    for (const char *at = operands.bytes; at < operands.bytes + operands.length;) {
        Text word = word_at(at);
        const Symbol *symbol = register_named(word) ? symbol_find(as, word) : NULL;
        if (register_named(word) && at[-1] != '%' && (!symbol || symbol->kind == SYMBOL_UNDEFINED))
            return word;
        at += MAX(word.length, 1);
    }
    return (Text){0};
}

// A file in the wrong syntax has one mistake, however many lines it has, so this is said once.
bool report_wrong_syntax(Assembler *as) {
    if (!starts_name(*as->statement) || *as->statement == '.')
        return false;
    const char *start = name_end(as->statement);
    Text operands = {start, strcspn(start, "\n;#\"/=")};
    bool has_sign = memchr(start, '%', operands.length);
    bool has_att_marks = has_sign || memchr(start, '$', operands.length);
    Text bare = x86_state(as)->registers_are_bare ? (Text){0} : find_bare_register(as, operands);
    const char *message = NULL;
    if (bare.length && x86_state(as)->syntax == SYNTAX_INTEL) {
        message = "registers need % here, unless .intel_syntax is followed by 'noprefix'";
    } else if (bare.length && has_att_marks) {
        error_at(as, bare.bytes, "a register needs %% in AT&T syntax: %%%.*s",
                 TEXT_ARGUMENTS(bare));
        return true;
    } else if (bare.length ||
               (x86_state(as)->syntax == SYNTAX_ATT && memchr(start, '[', operands.length))) {
        message = "this is Intel syntax, but the default is AT&T; put '.intel_syntax noprefix' "
                  "at the top of the file";
    } else if (has_sign && x86_state(as)->syntax == SYNTAX_INTEL &&
               x86_state(as)->registers_are_bare) {
        message =
            "this is AT&T syntax, but .intel_syntax is in force; switch back with '.att_syntax'";
    }
    if (message && !x86_state(as)->has_reported_syntax)
        error_at(as, as->statement, "%s", message);
    x86_state(as)->has_reported_syntax |= message != NULL;
    return message;
}
