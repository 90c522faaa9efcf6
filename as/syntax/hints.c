// Messages that name the cause of a mistake rather than its symptom.
#include "as/syntax/hints.h"

#include "as/directives/directive.h"
#include "as/syntax/scan.h"
#include "as/x86/instruction.h"
#include "as/x86/table.h"
#include "lib/base/spelling.h"

// Words of other assemblers, and what to write here.
static const struct {
    const char *word, *advice;
} FOREIGN_WORDS[] = {
    {"section", ".section"}, {"segment", ".section"}, {"global", ".globl"}, {"extern", ".extern"},
    {"db", ".byte"},         {"dw", ".short"},        {"dd", ".long"},      {"dq", ".quad"},
    {"resb", ".zero"},       {"equ", ".equ"},         {"times", ".rept"},   {"align", ".balign"},
};

static const char *const ONLY_32_BIT[] = {
    "aaa",   "aad",  "aam",    "aas",   "daa",    "das",    "into",  "bound", "arpl",
    "lds",   "les",  "jcxz",   "pusha", "pushal", "pushad", "popa",  "popal", "popad",
    "pushl", "popl", "pushfd", "popfd", "pushfl", "popfl",  "calll", "retl"};

void check_is_text(const char *name, Text contents) {
    const char *bytes = contents.bytes;
    if (starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff") ||
        (contents.length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] &&
         !bytes[1] == !bytes[3]))
        fatal("%s is saved as UTF-16; save it as UTF-8", name);
    if (starts_with(bytes, ELFMAG))
        fatal("%s is an object file or a program, not assembly text", name);
    size_t first_line = strcspn(bytes, "\r\n");
    if (bytes[first_line] == '\r' && first_line + 1 < contents.length &&
        !memchr(bytes, '\n', contents.length))
        fatal("%s ends its lines with a carriage return alone; save it with LF or CRLF", name);
}

bool report_pasted_character(Assembler *as) {
    for (const char *at = as->statement; at && !scan_is(*at, SCAN_END);) {
        if (at[0] == '/' && (at[1] == '*' || at[1] == '/'))
            break;
        uint32_t code = 0;
        size_t length = decode_utf8(at, &code);
        const Lookalike *lookalike = length > 1 ? find_lookalike(code) : NULL;
        if (lookalike && *lookalike->replacement)
            error_at(as, at,
                     "this %s (U+%04X) was probably pasted from a document; type '%s' instead",
                     lookalike->name, code, lookalike->replacement);
        else if (lookalike)
            error_at(as, at, "there is an invisible %s (U+%04X) here; delete it", lookalike->name,
                     code);
        if (lookalike)
            return true;
        const char *closed = *at == '"' ? quoted_end(at) : NULL;
        at = closed ? closed : at + MAX(length, 1);
    }
    return false;
}

void reject_pasted_characters(Assembler *as, Text name) {
    for (size_t i = 0; i < name.length; i++) {
        if ((uint8_t)name.bytes[i] < 0x80)
            continue;
        if (report_pasted_character(as))
            longjmp(as->recovery, 1);
        return;
    }
}

typedef struct Nearest {
    Text wanted;
    char best[LONGEST_MNEMONIC + 2];
    size_t distance;
} Nearest;

// Of two that are equally near, the one of the same length is likelier.
static void consider(Nearest *nearest, const char *candidate) {
    Text text = text_of(candidate);
    size_t distance =
        2 * edit_distance(nearest->wanted, text) + (text.length != nearest->wanted.length);
    if (distance < nearest->distance && text.length < sizeof nearest->best) {
        nearest->distance = distance;
        memcpy(nearest->best, candidate, text.length + 1);
    }
}

// Tries a row's name with and without the v of AVX and the misspelt word's own last letter, which
// may be a size suffix.
static void consider_row(Assembler *as, Nearest *nearest, const Row *row) {
    char last = nearest->wanted.bytes[nearest->wanted.length - 1];
    for (unsigned variant = 0; variant < 4; variant++) {
        char name[sizeof nearest->best + 1] = "v", *end = stpcpy(name + (variant & 1), row->name);
        end[0] = variant & 2 ? last : '\0';
        end[1] = '\0';
        Nearest trial = *nearest;
        consider(&trial, name);
        if (trial.distance < nearest->distance && mnemonic_named(&as->arena, name, as->syntax))
            *nearest = trial;
    }
}

// Leaves `best` empty if nothing is near enough to be worth suggesting.
static Nearest find_nearest(Assembler *as, Text word) {
    size_t most_edits = word.length > 5 ? 2 : word.length > 2;
    Nearest nearest = {.wanted = word, .distance = 2 * most_edits + 2};
    if (word.bytes[0] == '.') {
        for (const Directive *const *list = DIRECTIVE_LISTS; *list; list++)
            for (const Directive *directive = *list; directive->name[0]; directive++)
                consider(&nearest, directive->name);
    } else {
        for (const Row *const *table = ROW_TABLES; *table; table++)
            for (const Row *row = *table; row->name[0]; row++)
                consider_row(as, &nearest, row);
    }
    return nearest;
}

static bool looks_like_avx512(const Assembler *as, const char *name) {
    Text line = line_at(as->at);
    if (name[0] == 'k' && (memmem(line.bytes, line.length, "%k", 2) || starts_with(name, "kmov")))
        return true;
    return name[0] == 'v' &&
           (memmem(line.bytes, line.length, "zmm", 3) || memchr(line.bytes, '{', line.length) ||
            strpbrk(name + strlen(name) - 1, "2468"));
}

void reject_unknown_keyword(Assembler *as, Text written, const char *lower_case) {
    const char *at = written.bytes, *kind = *at == '.' ? "directive" : "instruction";
    for (size_t i = 0; i < COUNT_OF(FOREIGN_WORDS); i++)
        if (string_equal(lower_case, FOREIGN_WORDS[i].word))
            reject(as, at, "'%.*s' belongs to NASM's syntax; the directive here is %s",
                   TEXT_ARGUMENTS(written), FOREIGN_WORDS[i].advice);
    for (size_t i = 0; i < COUNT_OF(ONLY_32_BIT); i++)
        if (string_equal(lower_case, ONLY_32_BIT[i]))
            reject(as, at, "'%.*s' exists only in 32-bit code, and this is x86-64",
                   TEXT_ARGUMENTS(written));
    if (looks_like_avx512(as, lower_case))
        reject(as, at, "unknown instruction '%.*s'; AVX-512 is not supported",
               TEXT_ARGUMENTS(written));
    Nearest nearest = find_nearest(as, text_of(lower_case));
    if (nearest.best[0])
        reject(as, at, "unknown %s '%.*s'; did you mean '%s'?", kind, TEXT_ARGUMENTS(written),
               nearest.best);
    reject(as, at, "unknown %s '%.*s'", kind, TEXT_ARGUMENTS(written));
}

void reject_unknown_register(Assembler *as, const char *at, Text name) {
    if (is_wide_vector_register(name) || (name.length == 2 && name.bytes[0] == 'k'))
        reject(as, at, "the register '%.*s' belongs to AVX-512, which is not supported",
               TEXT_ARGUMENTS(name));
    reject(as, at, "there is no register '%%%.*s'", TEXT_ARGUMENTS(name));
}

// Whether the operands name a register in the manner of the syntax that is not in force.
static bool has_foreign_register(const Assembler *as, const char *at) {
    for (bool has_sign = false; !scan_is(*at, SCAN_END) && *at != '"';) {
        Text word = {at, name_end(at) - at};
        if (register_named(word) && has_sign == (as->syntax == SYNTAX_INTEL))
            return true;
        has_sign = *at == '%';
        at += MAX(word.length, 1);
    }
    return false;
}

void explain_rejected_statement(Assembler *as) {
    if (as->has_hinted_at_syntax || *as->statement == '.' ||
        as->registers_are_bare != (as->syntax == SYNTAX_INTEL) ||
        !has_foreign_register(as, name_end(as->statement)))
        return;
    as->has_hinted_at_syntax = true;
    Place place = source_statement_place(as);
    if (as->syntax == SYNTAX_INTEL)
        diag_report(
            SEVERITY_NOTE, &place,
            "this looks like AT&T syntax, but .intel_syntax is in force; switch back with .att_syntax");
    else
        diag_report(SEVERITY_NOTE, &place,
                    "a register needs %% in AT&T syntax; if this is Intel syntax, put "
                    "'.intel_syntax noprefix' at the top of the file");
}
