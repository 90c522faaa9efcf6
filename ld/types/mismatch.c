// The warning for two declarations that disagree: both of them, the part that differs, and the fix.
#include "ld/input/elf_file.h"
#include "ld/messages/site.h"
#include "ld/types/types.h"
#include "lib/base/file.h"

// ---- What is not worth a warning

// objcopy can rename a symbol or make it local, and leaves its record behind.
static bool is_current(const Claim *claim) {
    const InputFile *file = claim->file;
    for (uint32_t i = file->first_global; i < file->symbol_count; i++)
        if (text_is(claim->record.name, elf_symbol_name(file, i)))
            return true;
    return claim->record.role == ROLE_LIBRARY;
}

// A weak array is the usual way to give a default, and what replaces it may have any length.
static bool is_default_array(const Claim *claim, const Claim *truth) {
    Text elements[] = {claim->record.signature, truth->record.signature};
    for (size_t i = 0; i < COUNT_OF(elements); i++) {
        const char *close = memchr(elements[i].bytes, ']', elements[i].length);
        if (!close || elements[i].bytes[0] != SIGN_ARRAY)
            return false;
        elements[i] = (Text){close + 1, elements[i].bytes + elements[i].length - close - 1};
    }
    uint32_t index = find_definition(claim->file, claim->record.name);
    return index && ELF64_ST_BIND(claim->file->elf_symbols[index].info) == STB_WEAK &&
           !compare_signatures(elements[0], elements[1]).kind;
}

// To learn whether a name exists, build systems declare it with any type and see if it links. For a
// function, autoconf, CMake and meson all write `char f();` and a `main` that calls only that.
// Their other tests are known by their file names.
static bool is_probe(const Claim *claim) {
    const char *source = type_record_details(&claim->record).source;
    const char *name = path_base_name(source ? source : "");
    if (string_equal(name, "conftest.c") || string_equal(name, "CheckVariableExists.c"))
        return true;
    const InputFile *file = claim->file;
    Text signature = claim->record.signature;
    RecordDetails main;
    return (text_is(signature, "(-)c") || text_is(signature, "()c")) && file->claims.count == 2 &&
           find_record(file, text_of("main"), ROLE_BIT(ROLE_DEFINES), &main);
}

// ---- The message

typedef struct Party {
    Role role;
    RecordDetails details;
    Place place;
    const char *unit; // the file that was compiled
    const char *part; // the part of its type that differs, as C; or NULL
} Party;

static Party describe(const Claim *claim, Text part) {
    Party party = {claim->record.role, type_record_details(&claim->record), {0}, NULL, NULL};
    party.place = recorded_place(party.details.place);
    party.unit = party.details.source ? party.details.source : show_file(claim->file);
    if (!party.place.file)
        party.place.file = party.unit;
    if (party.role == ROLE_LIBRARY)
        party.unit = "the C library";
    Buffer text = {0};
    if (put_signature_as_c(&text, part))
        party.part = buffer_string(&text);
    return party;
}

static bool is_implicit(const Party *party) {
    return !*party->details.declaration;
}

// "declared as 'int count'", and for which file if that is written in a header.
static const char *statement(const Party *party) {
    Buffer words = {0};
    if (is_implicit(party))
        put_string(&words, "called with no declaration");
    else
        put_format(&words, "%s as '%s'", party->role == ROLE_DEFINES ? "defined" : "declared",
                   party->details.declaration);
    if (party->role != ROLE_LIBRARY && !string_equal(party->unit, party->place.file))
        put_format(&words, " for %s", party->unit);
    return buffer_string(&words);
}

static void note_parts(const char *subject, const Party *wrong, const Party *right) {
    if (wrong->part && right->part)
        report_note("%s is '%s' in %s, but '%s' in %s", subject, wrong->part, wrong->unit,
                    right->part, right->unit);
    else
        report_note("%s differs", subject);
}

// A type that the declaration spells out needs no second telling.
static bool hides_type(const Party *party) {
    return party->part && !strchr(party->part, '[') &&
           !starts_with(party->details.declaration, party->part);
}

static void note_difference(Difference difference, const Party *wrong, const Party *right) {
    switch (difference.kind) {
    case DIFFERENCE_ARRAY:
        report_note("an array is not a pointer: one is the elements, the other holds an address");
        break;
    case DIFFERENCE_MEMBERS:
        report_note("'%s' has different members in %s and in %s", wrong->part, wrong->unit,
                    right->unit);
        break;
    case DIFFERENCE_RESULT: note_parts("the result", wrong, right); break;
    case DIFFERENCE_COUNT: report_note("the number of parameters differs"); break;
    case DIFFERENCE_PARAMETER:
        note_parts(format_string("parameter %u", difference.position), wrong, right);
        break;
    case DIFFERENCE_PROTOTYPE:
        report_note("a function that takes '...', a float or a type smaller than int needs a "
                    "prototype");
        break;
    default:
        if (wrong->part && right->part && (hides_type(wrong) || hides_type(right)))
            note_parts("the type", wrong, right);
    }
}

static void note_fix(const Party *wrong, const Party *right) {
    Text header = right->details.context;
    const char *removal = is_implicit(wrong) ? "" : "remove your declaration and ";
    if (right->role == ROLE_LIBRARY && header.length)
        report_note("%sadd #include <%.*s>", removal, TEXT_ARGUMENTS(header));
    else if (right->role == ROLE_LIBRARY || right->role == ROLE_SYSTEM)
        report_note("%sinclude the library's header", removal);
    else if (wrong->role == ROLE_SYSTEM)
        report_note("your definition takes the place of the library's; rename it, or make it "
                    "'static'");
    else if (wrong->role == ROLE_DEFINES)
        report_note("the linker keeps only one of the two; rename one, or make it 'static'");
    else if (string_equal(wrong->place.file, right->place.file))
        report_note("compile %s and %s again, with the same options", wrong->unit, right->unit);
    else
        report_note("declare it once, in a header that both %s and %s include; if they already "
                    "do, compile both again",
                    wrong->unit, right->unit);
}

bool report_mismatch(const Claim *claim, const Claim *truth, Difference difference) {
    if (!is_current(claim) || !is_current(truth) || is_probe(claim) || is_probe(truth) ||
        is_default_array(claim, truth))
        return false;
    Party wrong = describe(claim, difference.parts[0]),
          right = describe(truth, difference.parts[1]);
    const char *name = text_to_string(claim->record.name);
    diag_report(SEVERITY_WARNING, &wrong.place, "mismatched types: '%s' is %s", name,
                statement(&wrong));
    diag_report(SEVERITY_NOTE, &right.place, "but here it is %s", statement(&right));
    note_difference(difference, &wrong, &right);
    note_fix(&wrong, &right);
    return true;
}
