// The report -n: notes, from sections if the file has them and from segments if not.
#include "binutils/readelf/notes.h"
#include "binutils/common/object/contents.h"
#include "binutils/readelf/reports.h"
#include "lib/elf/extensions.h"

#define NOTE_PACKAGING_METADATA 0xcafe1a7e

enum { NOTE_PROBE = 3, NOTE_GO_BUILD_ID = 4, NOTE_ARCH = 2 };

typedef void DescriptionPrinter(const Subject *subject, Text description);

static void put_bytes_in_hex(Buffer *out, Text bytes, const char *after_each) {
    for (size_t i = 0; i < bytes.length; i++) {
        put_hex(out, (uint8_t)bytes.bytes[i], 2);
        put_string(out, after_each);
    }
}

// Takes a string, with its NUL if it has one, off the front.
static void put_next_string(Buffer *out, const char *title, Text *rest) {
    size_t length = strnlen(rest->bytes, rest->length), taken = MIN(length + 1, rest->length);
    put_string(out, title);
    put_name_text(out, (Text){rest->bytes, length});
    put_char(out, '\n');
    *rest = (Text){rest->bytes + taken, rest->length - taken};
}

static void print_data(const Subject *subject, Text description) {
    if (description.length) {
        put_string(subject->out, "   description data: ");
        put_bytes_in_hex(subject->out, description, " ");
    }
    if (description.length || subject->settings->wide)
        put_char(subject->out, '\n');
}

static void print_nothing(const Subject *subject, Text description) {
    (void)description;
    put_string(subject->out, subject->settings->wide ? "\n" : "");
}

static void print_build_id(const Subject *subject, Text description) {
    put_string(subject->out, "    Build ID: ");
    put_bytes_in_hex(subject->out, description, "");
    put_char(subject->out, '\n');
}

static void print_abi_tag(const Subject *subject, Text description) {
    static const char *const systems[] = {"Linux",  "Hurd",     "Solaris", "FreeBSD",
                                          "NetBSD", "Syllable", "NaCl"};
    uint32_t words[4];
    if (description.length < sizeof words) {
        object_error(subject->object, "the note of the ABI version is too short");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] =
            object_load(subject->object, description.bytes + i * sizeof *words, sizeof *words);
    put_format(subject->out, "    OS: %s, ABI: %u.%u.%u\n",
               words[0] < COUNT_OF(systems) ? systems[words[0]] : "Unknown", words[1], words[2],
               words[3]);
}

static void print_gold_version(const Subject *subject, Text description) {
    put_next_string(subject->out, "    Version: ", &description);
}

static void print_packaging(const Subject *subject, Text description) {
    put_next_string(subject->out, "    Packaging Metadata: ", &description);
}

// Three addresses, then three strings.
static void print_probe(const Subject *subject, Text description) {
    static const char *const titles[] = {"    Location:", ", Base:", ", Semaphore:"};
    size_t word = object_word_size(subject->object);
    if (description.length < COUNT_OF(titles) * word) {
        object_error(subject->object, "the note of a probe is too short");
        return;
    }
    Text rest = {description.bytes + COUNT_OF(titles) * word,
                 description.length - COUNT_OF(titles) * word};
    put_next_string(subject->out, "    Provider: ", &rest);
    put_next_string(subject->out, "    Name: ", &rest);
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        put_format(subject->out, "%s 0x%0*" PRIx64, titles[i], subject->address_digits,
                   object_load(subject->object, description.bytes + i * word, word));
    put_next_string(subject->out, "\n    Arguments: ", &rest);
}

// A count and the size of a page; three words for each mapping; then the paths.
static void print_mapped_files(const Subject *subject, Text description) {
    const Object *object = subject->object;
    size_t word = object_word_size(object), header = 2 * word, row = 3 * word;
    uint64_t count =
        description.length >= header ? object_load(object, description.bytes, word) : 0;
    if (description.length < header || count > (description.length - header) / row) {
        object_error(object, "the note of mapped files is too short");
        return;
    }
    int digits = subject->address_digits;
    put_format(subject->out, "    Page size: %" PRIu64 "\n    %*s%*s%*s\n",
               object_load(object, description.bytes + word, word), digits + 2, "Start", digits + 4,
               "End", digits + 4, "Page Offset");
    Text paths = {description.bytes + header + count * row,
                  description.length - header - count * row};
    for (const char *at = description.bytes + header; count--;) {
        put_string(subject->out, "  ");
        for (const char *end = at + row; at < end; at += word)
            put_format(subject->out, "  0x%0*" PRIx64, digits, object_load(object, at, word));
        put_next_string(subject->out, "\n        ", &paths);
    }
}

typedef struct NoteKind {
    const char *owner; // NULL for any owner, in core files; "" for any owner, in other files
    uint32_t type;
    const char *name;
    DescriptionPrinter *print;
} NoteKind;

static const NoteKind kinds[] = {
    {"GNU", NT_GNU_ABI_TAG, "NT_GNU_ABI_TAG (ABI version tag)", print_abi_tag},
    {"GNU", NT_GNU_HWCAP, "NT_GNU_HWCAP (DSO-supplied software HWCAP info)", print_data},
    {"GNU", NT_GNU_BUILD_ID, "NT_GNU_BUILD_ID (unique build ID bitstring)", print_build_id},
    {"GNU", NT_GNU_GOLD_VERSION, "NT_GNU_GOLD_VERSION (gold version)", print_gold_version},
    {"GNU", NT_GNU_PROPERTY_TYPE_0, "NT_GNU_PROPERTY_TYPE_0", print_properties},
    {"stapsdt", NOTE_PROBE, "NT_STAPSDT (SystemTap probe descriptors)", print_probe},
    {"FDO", NOTE_PACKAGING_METADATA, "FDO_PACKAGING_METADATA", print_packaging},
    {"", NT_VERSION, "NT_VERSION (version)", print_data},
    {"", NOTE_ARCH, "NT_ARCH (architecture)", print_data},
    {"", NOTE_GO_BUILD_ID, "GO BUILDID", print_data},
    {NULL, NT_PRSTATUS, "NT_PRSTATUS (prstatus structure)", print_data},
    {NULL, NT_FPREGSET, "NT_FPREGSET (floating point registers)", print_data},
    {NULL, NT_PRPSINFO, "NT_PRPSINFO (prpsinfo structure)", print_data},
    {NULL, NT_TASKSTRUCT, "NT_TASKSTRUCT (task structure)", print_data},
    {NULL, NT_AUXV, "NT_AUXV (auxiliary vector)", print_data},
    {NULL, NT_PRXFPREG, "NT_PRXFPREG (user_xfpregs structure)", print_data},
    {NULL, NT_386_TLS, "NT_386_TLS (x86 TLS information)", print_data},
    {NULL, NT_386_IOPERM, "NT_386_IOPERM (x86 I/O permissions)", print_data},
    {NULL, NT_X86_XSTATE, "NT_X86_XSTATE (x86 XSAVE extended state)", print_data},
    {NULL, NT_SIGINFO, "NT_SIGINFO (siginfo_t data)", print_data},
    {NULL, NT_FILE, "NT_FILE (mapped files)", print_mapped_files},
    {NULL, NOTE_GDB_TDESC, "NT_GDB_TDESC (GDB XML target description)", print_data},
};

static bool is_of_kind(const Object *object, const Note *note, const NoteKind *kind) {
    bool is_core = object->header.e_type == ET_CORE;
    if (kind->type != note->type)
        return false;
    if (!kind->owner)
        return is_core;
    return kind->owner[0] ? note_is_from(note, kind->owner) : !is_core;
}

static const NoteKind *find_kind(const Object *object, const Note *note) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (is_of_kind(object, note, &kinds[i]))
            return &kinds[i];
    return NULL;
}

static void print_note(const Subject *subject, const Note *note) {
    Buffer *out = subject->out;
    const NoteKind *kind = find_kind(subject->object, note);
    char *owner = text_to_string(note->owner.length ? note->owner : text_of("(NONE)"));
    put_string(out, "  ");
    put_fitted_name(subject, owner, -OWNER_WIDTH);
    free(owner);
    put_format(out, " 0x%08zx\t", note->description.length);
    if (kind)
        put_string(out, kind->name);
    else
        put_format(out, "Unknown note type: (0x%08x)", note->type);
    put_char(out, subject->settings->wide ? '\t' : '\n');
    DescriptionPrinter *print = kind ? kind->print : print_data;
    if (print == print_data && note_is_from(note, "CORE"))
        print = print_nothing;
    print(subject, note->description);
}

static void print_list(Subject *subject, Text notes, uint64_t alignment) {
    put_format(subject->out, "  %-*s %-10s\tDescription\n", OWNER_WIDTH, "Owner", "Data size");
    BuildAttributes attributes = {0};
    for (Note note; note_next(subject->object, &notes, alignment, &note);) {
        if (is_build_attribute(&note))
            print_build_attribute(subject, &attributes, &note);
        else
            print_note(subject, &note);
    }
    for (size_t i = 0; i < COUNT_OF(attributes.names); i++)
        map_free(&attributes.names[i]);
}

// In an object file, the addresses in a note are still holes for the linker to fill.
static void print_section(Subject *subject, const Section *section, const Section *relocations) {
    const Object *object = subject->object;
    Contents contents = {.text = section_bytes(object, section)};
    if (relocations && object->header.e_type == ET_REL)
        contents_relocate(&contents, subject_symbols(subject, object->symbols), relocations);
    print_list(subject, contents.text, section->header.sh_addralign);
    contents_free(&contents);
}

void print_notes(Subject *subject) {
    const Object *object = subject->object;
    bool uses_sections =
        object->header.e_type != ET_CORE && object_section_of_type(object, SHT_NOTE);
    const Section **relocations = relocations_by_target(object);
    for (size_t i = 1; uses_sections && i < object->section_count; i++) {
        const Section *section = &object->sections[i];
        if (section->header.sh_type != SHT_NOTE || !section->header.sh_size)
            continue;
        put_string(subject->out, "\nDisplaying notes found in: ");
        put_section_name(subject->out, section->name);
        put_char(subject->out, '\n');
        print_section(subject, section, relocations[i]);
    }
    free(relocations);
    for (size_t i = 0; !uses_sections && i < subject->segment_count; i++) {
        const GElf_Phdr *segment = &subject->segments[i];
        if (segment->p_type != PT_NOTE || !segment->p_filesz)
            continue;
        put_format(subject->out,
                   "\nDisplaying notes found at file offset 0x%08" PRIx64
                   " with length 0x%08" PRIx64 ":\n",
                   segment->p_offset, segment->p_filesz);
        print_list(subject, segment_bytes(subject, segment), segment->p_align);
    }
}
