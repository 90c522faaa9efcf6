// Directives that choose the section that the next bytes go into.
#include "as/directives/directive.h"
#include "as/source/line_cache.h"

enum { LAST_SUBSECTION = 8191 };

// What .section says after the name.
typedef struct Attributes {
    bool has_type;
    uint64_t flags, entry_size;
    uint32_t type;
    bool is_comdat;
} Attributes;

static const SectionFlag FLAGS[] = {
    {'a', SHF_ALLOC},
    {'w', SHF_WRITE},
    {'x', SHF_EXECINSTR},
    {'M', SHF_MERGE},
    {'S', SHF_STRINGS},
    {'G', SHF_GROUP},
    {'T', SHF_TLS},
    {'e', SHF_EXCLUDE},
    {'o', SHF_LINK_ORDER},
    {'R', SHF_GNU_RETAIN},
    {0},
};

static const SectionType TYPES[] = {
    {"progbits", SHT_PROGBITS},
    {"nobits", SHT_NOBITS},
    {"note", SHT_NOTE},
    {"init_array", SHT_INIT_ARRAY},
    {"fini_array", SHT_FINI_ARRAY},
    {"preinit_array", SHT_PREINIT_ARRAY},
    {0},
};

static void switch_to(Assembler *as, Section *section, uint32_t subsection) {
    as->current = (SectionChoice){section, as->current.section, subsection, as->current.subsection};
    section_enter_subsection(as, section, subsection);
    if (!section->at)
        section->at = as->statement;
}

// subsection: [constant]
static uint32_t parse_subsection(Assembler *as) {
    return at_statement_end(as) ? 0 : parse_constant_within(as, 0, LAST_SUBSECTION, "a subsection");
}

// .text, .data and .bss are the first three sections of every file.
static void standard_section(Assembler *as, int index) {
    switch_to(as, as->sections.all.items[index], parse_subsection(as));
}

static void subsection(Assembler *as) {
    switch_to(as, as->current.section, parse_subsection(as));
}

// `.struct OFFSET` lays out a record without making one: its labels are plain numbers.
static void start_struct(Assembler *as) {
    int64_t offset = at_statement_end(as) ? 0 : parse_constant(as);
    forget_cached_lines(as); // so that each statement comes to check_fits_struct
    switch_to(as, section_of_offsets(as, offset), 0);
}

void check_fits_struct(Assembler *as, const Directive *directive) {
    if (!directive || starts_with(directive->name, ".cfi_") ||
        string_equal(directive->name, ".loc") || directive->run == subsection)
        reject(as, as->statement, "this follows .struct, so choose a section first, such as .text");
}

// section-name: string | anything up to a space or a comma
//
// Unlike a symbol's name, a section's may hold a hyphen and other signs without quotes.
static Text parse_section_name(Assembler *as) {
    if (peek(as) == '"') {
        Text name = read_name(as);
        return (Text){arena_copy(&as->arena, name.bytes, name.length), name.length};
    }
    const char *start = as->at;
    while (!scan_is(*as->at, SCAN_BLANK | SCAN_END) && *as->at != ',')
        as->at++;
    if (as->at == start)
        expected(as, "the name of a section");
    Text name = {start, as->at - start};
    reject_pasted_characters(as, name);
    return name;
}

static uint64_t flag_of(Assembler *as, char letter, const char *at) {
    const SectionFlag *lists[] = {FLAGS, as->machine->section_flags};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const SectionFlag *flag = lists[i]; flag->letter; flag++)
            if (flag->letter == letter)
                return flag->bit;
    Buffer own = {0};
    for (const SectionFlag *flag = as->machine->section_flags; flag->letter; flag++)
        put_format(&own, "%c, ", flag->letter);
    reject(as, at, "'%c' is not a section flag; the flags are a, w, x, M, S, G, T, e, %so, R and ?",
           letter, buffer_string(&own));
}

// type: ("@" | "%") (name | constant) | string
static uint32_t parse_type(Assembler *as) {
    const char *at = as->at;
    if (peek(as) != '"' && !accept(as, '@') && !accept(as, '%'))
        expected(as, "a section type, such as @progbits");
    if (is_digit(peek(as))) {
        uint32_t number = parse_constant_within(as, 1, UINT32_MAX, "a section type");
        for (const SectionType *type = TYPES; type->name; type++)
            if (type->number == number)
                return number;
        if (number < SHT_LOOS)
            reject(as, at, "sections of type %u are made by the assembler and the linker alone",
                   number);
        return number;
    }
    Text name = read_name(as);
    const SectionType *lists[] = {TYPES, as->machine->section_types};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const SectionType *type = lists[i]; type->name; type++)
            if (text_is(name, type->name))
                return type->number;
    reject(as, at, "'%.*s' is not a type of section", TEXT_ARGUMENTS(name));
}

static bool accept_option(Assembler *as, const char *word) {
    const char *start = as->at;
    if (accept(as, ',') && accept_word(as, word))
        return true;
    as->at = start;
    return false;
}

// attributes: flags ["," type ["," entry-size] ["," linked-to] ["," group ["," "comdat"]]
//                    ["," "unique" "," constant]]
static void parse_attributes(Assembler *as, Attributes *attributes, SectionKey *key) {
    const char *at = as->at;
    bool shares_group = false;
    for (const char *letter = read_string(as).bytes; *letter;) {
        if (is_digit(*letter)) { // the bits themselves
            char *end;
            attributes->flags |= strtoull(letter, &end, 0);
            letter = end;
        } else if (*letter == '?') {
            shares_group = true;
            letter++;
        } else {
            attributes->flags |= flag_of(as, *letter++, at);
        }
    }
    if (attributes->flags & (SHF_COMPRESSED | SHF_INFO_LINK))
        reject(as, at, "the flags SHF_COMPRESSED and SHF_INFO_LINK cannot be set by hand");
    if ((attributes->has_type = accept(as, ',')))
        attributes->type = parse_type(as);
    if (attributes->flags & SHF_MERGE) {
        expect(as, ',');
        attributes->entry_size = parse_constant_within(as, 1, UINT32_MAX, "the entry size");
    }
    if (attributes->flags & SHF_LINK_ORDER) {
        expect(as, ',');
        key->linked_to = accept(as, '0') ? NULL : symbol_named(as, read_name(as));
    }
    if (attributes->flags & SHF_GROUP) {
        expect(as, ',');
        key->signature = symbol_named(as, parse_section_name(as));
        attributes->is_comdat = accept_option(as, "comdat");
    } else if (shares_group && as->current.section->group) {
        key->signature = as->current.section->group->signature;
        attributes->flags |= SHF_GROUP;
    }
    if (accept_option(as, "unique")) {
        expect(as, ',');
        key->unique = 1 + parse_constant_within(as, 0, UINT32_MAX, "a unique number");
    }
    key->is_retained = (attributes->flags & SHF_GNU_RETAIN) != 0;
}

// A well-known name keeps its usual flags, unless others are asked for that do not fit with them.
static void apply_attributes(Assembler *as, Section *section, const Attributes *attributes,
                             const SectionKey *key) {
    uint64_t access = SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR | SHF_TLS;
    if (attributes->flags & access & ~section->flags)
        section->flags = 0;
    section->flags |= attributes->flags;
    section->entry_size = attributes->entry_size;
    // Older compilers say @progbits of .init_array.
    if (attributes->has_type && !holds_function_pointers(section))
        section->type = attributes->type;
    if (key->signature)
        section_join_group(as, section, key->signature, attributes->is_comdat);
}

// .section section-name ["," attributes]
// .pushsection section-name ["," subsection] ["," attributes]
static void choose_section(Assembler *as, int is_push) {
    SectionKey key = {.name = parse_section_name(as)};
    Attributes attributes = {0};
    uint32_t number = 0;
    bool has_more = accept(as, ',');
    if (has_more && is_push && is_digit(peek(as))) {
        number = parse_subsection(as);
        has_more = accept(as, ',');
    }
    if (has_more)
        parse_attributes(as, &attributes, &key);

    bool is_new;
    Section *section = section_get(as, &key, &is_new);
    if (is_new)
        apply_attributes(as, section, &attributes, &key);
    else if (attributes.has_type && attributes.type != section->type &&
             (attributes.type == SHT_NOBITS || section->type == SHT_NOBITS))
        warning_at(as, as->statement, "%s keeps the type that it was first given", section->name);
    else if (attributes.flags & ~section->flags ||
             (attributes.entry_size && attributes.entry_size != section->entry_size))
        warning_at(as, as->statement, "%s keeps the flags that it was first given", section->name);
    if (is_push)
        VECTOR_PUSH(as->pushed_sections, as->current);
    switch_to(as, section, number);
}

static void pop_section(Assembler *as) {
    if (!as->pushed_sections.count)
        reject(as, as->statement, "this .popsection has no .pushsection");
    as->current = VECTOR_POP(as->pushed_sections);
    section_enter_subsection(as, as->current.section, as->current.subsection);
}

static void previous(Assembler *as) {
    if (!as->current.previous)
        reject(as, as->statement, "there is no previous section");
    switch_to(as, as->current.previous, as->current.previous_subsection);
}

// .ident string
//
// The strings of .ident are kept in .comment, after an empty one.
static void identify(Assembler *as) {
    Text text = read_string(as);
    Section *section = section_named(as, ".comment");
    if (!section->bytes.length) {
        section->flags |= SHF_MERGE | SHF_STRINGS;
        section->entry_size = 1;
        put_char(&section->bytes, '\0');
    }
    put_bytes(&section->bytes, text.bytes, text.length + 1);
}

const Directive SECTION_DIRECTIVES[] = {
    {".text", .run_with = standard_section, 0},
    {".data", .run_with = standard_section, 1},
    {".bss", .run_with = standard_section, 2},
    {".section", .run_with = choose_section, false},
    {".pushsection", .run_with = choose_section, true},
    {".popsection", .run = pop_section},
    {".previous", .run = previous},
    {".subsection", .run = subsection},
    {".struct", .run = start_struct},
    {".offset", .run = start_struct},
    {".ident", .run = identify},
    {.name = ""},
};
