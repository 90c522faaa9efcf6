// The reports -x, -R and -p: a section's contents as bytes or as strings.
#include "binutils/common/command/hex_dump.h"
#include "binutils/common/object/contents.h"
#include "binutils/readelf/columns.h"
#include "binutils/readelf/reports.h"
#include "lib/diag/diag.h"

static bool is_printable(char c) {
    return c >= ' ' && c != ASCII_DELETE;
}

// Prints from a printable character to the next NUL or newline. Returns the offset after that.
static size_t put_string_piece(Buffer *out, Text bytes, size_t start, bool *continues) {
    size_t end = start;
    while (end < bytes.length && bytes.bytes[end] && bytes.bytes[end] != '\n')
        end++;
    put_name_with_carets(out, (Text){bytes.bytes + start, end - start});
    bool has_newline = end < bytes.length && bytes.bytes[end];
    put_string(out, has_newline ? "\\n\n" : "\n");
    *continues = has_newline && end + 1 < bytes.length && bytes.bytes[end + 1];
    return end + 1;
}

static void print_strings(Buffer *out, Text bytes) {
    bool has_any = false, continues = false;
    for (size_t at = 0; at < bytes.length;) {
        if (!is_printable(bytes.bytes[at])) {
            at++;
            continue;
        }
        if (continues)
            put_left(out, "", 12);
        else
            put_format(out, "  [%6zx]  ", at);
        at = put_string_piece(out, bytes, at, &continues);
        has_any = true;
    }
    put_string(out, has_any ? "" : "  No strings found in this section.");
}

static void print_dump(Subject *subject, const Section *section, const Section *relocations,
                       DumpKind kind) {
    Buffer *out = subject->out;
    const Object *object = subject->object;
    Contents contents = {.text = section_bytes(object, section)};
    put_string(out, !contents.text.length  ? "Section '"
                    : kind == DUMP_STRINGS ? "\nString dump of section '"
                                           : "\nHex dump of section '");
    put_section_name(out, section->name);
    put_string(out, contents.text.length ? "':\n" : "' has no data to dump.\n");
    if (!contents.text.length ||
        (subject->settings->decompress && !contents_load(&contents, object, section)))
        return;
    if (relocations && kind == DUMP_RELOCATED && object->header.e_type == ET_REL)
        contents_relocate(
            &contents,
            subject_symbols(subject, object_section(object, relocations->header.sh_link)),
            relocations);
    else if (relocations && kind != DUMP_RELOCATED)
        put_format(
            out,
            "%s This section has relocations against it, but these have NOT been applied to this dump.\n",
            kind == DUMP_HEX ? " NOTE:" : "  Note:");
    if (kind == DUMP_STRINGS)
        print_strings(out, contents.text);
    else
        put_hex_dump(out, contents.text, section->header.sh_addr);
    put_char(out, '\n');
    contents_free(&contents);
}

// `wanted` has a bit for each kind of dump, by section index.
static void mark_wanted(const Object *object, DumpRequest request, uint8_t *wanted) {
    char *end;
    uint64_t number = strtoull(request.section, &end, 0);
    bool is_number = *request.section && !*end, is_found = false;
    for (size_t i = 0; i < object->section_count; i++) {
        if (is_number ? i == number : string_equal(object->sections[i].name, request.section)) {
            wanted[i] |= 1 << request.kind;
            is_found = true;
        }
    }
    if (!is_found)
        report_warning("%s has no section '%s' to dump", object->name, request.section);
}

void print_dumps(Subject *subject) {
    const Object *object = subject->object;
    uint8_t *wanted = allocate_zeroed(object->section_count + 1, 1);
    const Section **relocations = allocate_zeroed(object->section_count + 1, sizeof *relocations);
    for (size_t i = 0; i < subject->settings->dumps.count; i++)
        mark_wanted(object, subject->settings->dumps.items[i], wanted);
    for (size_t i = 1; i < object->section_count; i++) {
        const GElf_Shdr *header = &object->sections[i].header;
        if ((header->sh_type == SHT_REL || header->sh_type == SHT_RELA) && header->sh_size &&
            header->sh_info < object->section_count)
            relocations[header->sh_info] = &object->sections[i];
    }
    for (size_t i = 0; i < object->section_count; i++)
        for (DumpKind kind = 0; kind < DUMP_KIND_COUNT; kind++)
            if (wanted[i] >> kind & 1)
                print_dump(subject, &object->sections[i], relocations[i], kind);
    free(wanted);
    free(relocations);
}
