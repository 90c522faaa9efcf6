// Why is a symbol undefined? Each function here tests one cause, and if the evidence is there,
// says so and returns true. The likeliest and cheapest are tried first.
#include "ld/messages/messages.h"

#include "ld/input/elf_file.h"
#include "ld/input/library.h"
#include "ld/input/symbols.h"
#include "ld/messages/candidates.h"
#include "ld/messages/site.h"
#include "ld/names.h"
#include "lib/base/spelling.h"

#include <ctype.h>

typedef enum Haunt { NEIGHBOURS, SOURCES, C_LIBRARY, ALL_LIBRARIES, HAUNT_COUNT } Haunt;

struct Detective {
    const Link *link;
    Candidates candidates[HAUNT_COUNT];
    bool has_looked[HAUNT_COUNT];
    // The case in hand.
    const Symbol *symbol;
    const char *name;
    const InputFile *user;
};

Detective *new_detective(const Link *link) {
    Detective *detective = NEW(Detective);
    detective->link = link;
    return detective;
}

// ---- Causes within the link

static bool is_missing_main(const Detective *detective) {
    if (!string_equal(detective->name, "main"))
        return false;
    report_note("a program starts at 'main', and none of these files defines it; link the file "
                "that does, or use -c to compile without linking");
    return true;
}

// Without its header, the name of a macro is taken for that of a function.
static bool is_macro(const Detective *detective) {
    static const char *const macros[][2] = {
        {"assert", "assert.h"},  {"va_start", "stdarg.h"}, {"va_end", "stdarg.h"},
        {"va_copy", "stdarg.h"}, {"offsetof", "stddef.h"}, {"static_assert", "assert.h"}};
    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        if (string_equal(detective->name, macros[i][0])) {
            report_note("'%s' is a macro, not a function; add #include <%s>", macros[i][0],
                        macros[i][1]);
            return true;
        }
    }
    return false;
}

static bool is_of_checks(const Detective *detective) {
    if (starts_with(detective->name, "__mini_")) {
        report_note("this file was compiled with -fsanitize=; link with mini-cc, and give it the "
                    "same option");
        return true;
    }
    if (!starts_with(detective->name, "__asan_report_") &&
        !starts_with(detective->name, "__ubsan_handle_"))
        return false;
    report_note("another compiler made this file with -fsanitize=; link with that compiler and the "
                "same option, or compile the file again with mini-cc");
    return true;
}

// An archive as the command line names it.
static const char *as_requested(const Link *link, const char *archive) {
    for (size_t i = 0; i < link->options.requests.count; i++) {
        const Request *request = &link->options.requests.items[i];
        if (request->kind == REQUEST_LIBRARY &&
            ends_with(archive, format_string("/lib%s.a", request->name)))
            return format_string("-l%s", request->name);
    }
    return archive;
}

static bool is_archive_too_early(const Detective *detective) {
    const Offer *offer = global_of(detective->symbol)->offers;
    InputFile member = {0};
    if (!offer || describe_member(offer->archive, offer->member_offset, &member))
        return false;
    const char *archive = offer->archive->path;
    const InputFile *user = detective->user;
    if (is_member_taken(offer->archive, offer->member_offset))
        report_note("the index of %s says that %s defines it, but it does not; run 'ranlib %s'",
                    archive, member.member_name, archive);
    else
        report_note("%s defines '%s', but an archive supplies only what is undefined when the "
                    "linker reaches it; put %s after %s",
                    member.name, detective->name, as_requested(detective->link, archive),
                    user->member_name ? as_requested(detective->link, user->path)
                                      : show_file(user));
    return true;
}

static void note_static(const InputFile *file, const Place *place, const char *name) {
    diag_report(
        SEVERITY_NOTE, place,
        "'%s' is defined here%s, but it is 'static', so no other file can use it; remove 'static'",
        name, name_other_file(file, place, ", in "));
}

bool explain_local_definition(const Link *link, const Symbol *symbol) {
    for (size_t i = 0; link->objects.items[i] != link->internal; i++) {
        const InputFile *file = link->objects.items[i];
        uint32_t index = find_definition(file, symbol_name(symbol));
        if (!index || index >= file->first_global)
            continue;
        Place place = definition_place(file, index);
        const char *name = show_symbol(link, symbol);
        if (!is_from_assembly(file))
            note_static(file, &place, name);
        else
            diag_report(SEVERITY_NOTE, &place,
                        "'%s' is defined here, but only for its own file; "
                        "add '.globl %s'",
                        name, name);
        return true;
    }
    return false;
}

// Such a function may have left no symbol at all, but the compiler has recorded it.
static bool is_inline_or_static(const Detective *detective) {
    const InputFiles *objects = &detective->link->objects;
    const char *name = detective->name;
    for (size_t i = 0; i < objects->count; i++) {
        RecordDetails record;
        const InputFile *file = objects->items[i];
        bool is_inline = find_record(file, text_of(name), ROLE_BIT(ROLE_INLINE), &record);
        bool is_found =
            is_inline || find_record(file, text_of(name), ROLE_BIT(ROLE_STATIC), &record);
        if (!is_found || !record.place.file)
            continue;
        Place place = recorded_place(record.place);
        if (is_inline)
            diag_report(
                SEVERITY_NOTE, &place,
                "'%s' is defined here, but a plain 'inline' definition makes no symbol; %s", name,
                ends_with(place.file, ".c") ? "remove 'inline'" : "make it 'static inline'");
        else
            note_static(file, &place, name);
        return true;
    }
    return false;
}

// The last resort, for a name that nothing within reach defines.
static void explain_declaration(const Detective *detective) {
    RecordDetails record;
    if (!detective->user ||
        !find_record(detective->user, text_of(detective->name), ROLE_BIT(ROLE_USES), &record) ||
        !record.place.file || !record.declaration) {
        report_note(
            "no file defines '%s'; define it, or add the file or library that has it to the "
            "command",
            detective->name);
        return;
    }
    Place place = recorded_place(record.place);
    if (!*record.declaration)
        diag_report(
            SEVERITY_NOTE, &place,
            "'%s' is not declared here, and no file gives it a body; check the spelling, write the "
            "function, or add the file or library that has it to the command",
            detective->name);
    else if (strstr(record.declaration, format_string("%s(", detective->name)))
        diag_report(SEVERITY_NOTE, &place,
                    "'%s' is declared here, but no file gives it a body; write one, or add the "
                    "file or library that has it to the command",
                    detective->name);
    else
        diag_report(SEVERITY_NOTE, &place,
                    "'%s' is declared here, but 'extern' makes no storage; also define it, without "
                    "'extern', in one .c file",
                    detective->name);
}

static bool is_hidden_from_library(const Detective *detective) {
    const InputFiles *libraries = &detective->link->libraries;
    for (size_t i = 0; i < libraries->count; i++) {
        if (find_in_library(libraries->items[i], symbol_name(detective->symbol))) {
            report_note(
                "%s defines '%s', but it is declared hidden here, so no library can supply it",
                libraries->items[i]->name, detective->name);
            return true;
        }
    }
    return false;
}

static void note_definition(const Symbol *symbol, const char *message) {
    Place place = definition_place(symbol->file, symbol->input_index);
    diag_report(SEVERITY_NOTE, &place, "%s", message);
}

static bool is_from_object(const Link *link, const Symbol *symbol) {
    return symbol && symbol->kind == SYMBOL_DEFINED && symbol->file != link->internal;
}

// C++ writes a function's parameter types into its symbol: f(int) is _Z1fi.
static bool is_other_language(const Detective *detective) {
    const Link *link = detective->link;
    const char *demangled = demangle(symbol_name(detective->symbol));
    if (demangled) {
        const Symbol *plain = find_symbol(link, (Text){demangled, strcspn(demangled, "(")});
        if (is_from_object(link, plain))
            note_definition(plain,
                            format_string("'%s' is defined here, as C; declare it extern \"C\" "
                                          "in the C++ file",
                                          show_symbol(link, plain)));
        return is_from_object(link, plain);
    }
    const char *prefix = format_string("_Z%zu%s", strlen(detective->name), detective->name);
    for (size_t i = 0; i < link->globals.count; i++) {
        const Symbol *mangled = link->globals.items[i];
        if (is_from_object(link, mangled) && starts_with(mangled->name, prefix)) {
            note_definition(mangled,
                            format_string("'%s' is defined here, as C++; declare it extern "
                                          "\"C\" there",
                                          show_symbol(link, mangled)));
            return true;
        }
    }
    return false;
}

// Assembly from a Mac may have no directive that gives it away, but it calls _puts from _main.
static bool has_mac_underscore(const Detective *detective) {
    const Link *link = detective->link;
    const char *name = detective->symbol->name;
    const Symbol *mac_main = find_symbol(link, text_of("_main"));
    if (!mac_main || !is_from_object(link, mac_main) || name[0] != '_' ||
        !islower((unsigned char)name[1]))
        return false;
    report_note("macOS puts an underscore before every name from C, as in _main, but Linux does "
                "not; write '%s'",
                detective->name + 1);
    return true;
}

// ---- Files that were left out

static Candidates find_candidates(const Link *link, Haunt haunt) {
    switch (haunt) {
    case NEIGHBOURS: return find_neighbours(link);
    case SOURCES: return find_sources(link);
    case C_LIBRARY: return find_c_libraries(link);
    default: return find_all_libraries(link);
    }
}

static bool is_left_out(Detective *detective, Haunt haunt) {
    Candidates *candidates = &detective->candidates[haunt];
    if (!detective->has_looked[haunt])
        *candidates = find_candidates(detective->link, haunt);
    detective->has_looked[haunt] = true;
    for (size_t i = 0; i < candidates->count; i++) {
        const char *definer = find_definer(&candidates->items[i], symbol_name(detective->symbol));
        if (definer) {
            report_note("'%s' is defined in %s; add %s to the %s", detective->name, definer,
                        candidates->items[i].advice,
                        haunt == SOURCES ? "mini-cc command" : "end of the command");
            return true;
        }
    }
    return false;
}

// ---- Slips of the keyboard

typedef struct Guess {
    Suggestion suggestion;
    const InputFile *file;
    uint32_t index;
} Guess;

// A library has so many names that one is bound to be near by chance: count and mount, swap and
// swab. So it must be nearer than one of the user's own.
static bool is_likely_slip(Text wanted, const char *name) {
    enum { SHORTEST_TELLING_NAME = 5 };
    return wanted.length >= SHORTEST_TELLING_NAME && name[0] == wanted.bytes[0] &&
           edit_distance(wanted, text_of(name)) == 1;
}

static void consider_file(Guess *guess, const InputFile *file) {
    for (uint32_t i = file->first_global; i < file->symbol_count; i++) {
        const char *name = elf_symbol_name(file, i);
        if (file->elf_symbols[i].section == SHN_UNDEF || text_is(guess->suggestion.wanted, name))
            continue;
        if (file->library && !is_likely_slip(guess->suggestion.wanted, name))
            continue;
        suggestion_consider(&guess->suggestion, name);
        if (guess->suggestion.best == name) {
            guess->file = file;
            guess->index = i;
        }
    }
}

static bool is_misspelt(const Detective *detective, bool may_be_in_library) {
    enum { LONGEST_TYPED_NAME = 64 };
    const Link *link = detective->link;
    Guess guess = {.suggestion.wanted = symbol_name(detective->symbol)};
    if (guess.suggestion.wanted.length > LONGEST_TYPED_NAME)
        return false;
    for (size_t i = 0; link->objects.items[i] != link->internal; i++)
        consider_file(&guess, link->objects.items[i]);
    for (size_t i = 0; i < link->libraries.count && may_be_in_library; i++)
        consider_file(&guess, link->libraries.items[i]);
    if (!guess.file)
        return false;
    Place place = definition_place(guess.file, guess.index);
    diag_report(SEVERITY_NOTE, &place, "did you mean '%s', which is defined here?",
                show_name(link, text_of(guess.suggestion.best)));
    return true;
}

void explain_undefined(Detective *detective, const Symbol *symbol, const InputFile *user) {
    detective->symbol = symbol;
    detective->name = show_symbol(detective->link, symbol);
    detective->user = user;
    if (is_of_checks(detective) || is_archive_too_early(detective) ||
        has_mac_underscore(detective) || explain_local_definition(detective->link, symbol) ||
        is_inline_or_static(detective) || is_hidden_from_library(detective) ||
        is_other_language(detective) || is_macro(detective))
        return;
    if (is_missing_main(detective)) { // some libraries define it, but none is what the user wants
        if (!is_misspelt(detective, false))
            is_left_out(detective, NEIGHBOURS);
        return;
    }
    if (!is_left_out(detective, C_LIBRARY) && !is_left_out(detective, NEIGHBOURS) &&
        !is_left_out(detective, SOURCES) && !is_left_out(detective, ALL_LIBRARIES) &&
        !is_misspelt(detective, true))
        explain_declaration(detective);
}
