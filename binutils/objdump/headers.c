// The reports of the headers that every object format has: -a, -f and -h.
#include "binutils/common/files/member_details.h"
#include "binutils/objdump/reports.h"

#include <inttypes.h>

enum { NAME_WIDTH = 13 };

void print_archive_header(const Image *image) {
    Buffer *out = image->out;
    const ArchiveMember *member = image->input->member;
    if (member)
        put_member_details(out, archive_member_stamp(member), member->size);
    put_name(out, image_name(image));
    put_char(out, '\n');
}

static const char *architecture_name(const Image *image) {
    const char *chosen = image->settings->instruction_set->chosen_mode().architecture;
    if (image->format)
        return image->format->architecture;
    return chosen ? chosen : "UNKNOWN!";
}

void print_file_header(const Image *image) {
    const Object *object = image->object;
    bool is_core = object && object->header.e_type == ET_CORE;
    const struct {
        unsigned bit;
        bool is_set;
        const char *name;
    } flags[] = {
        {0x1, image_has_relocations(image), "HAS_RELOC"},
        {0x2, object && object->header.e_type == ET_EXEC, "EXEC_P"},
        {0x10, object && !is_core && best_symbol_section(object), "HAS_SYMS"},
        {0x40, object && object->header.e_type == ET_DYN, "DYNAMIC"},
        {0x100, image->segment_count && !is_core, "D_PAGED"},
    };
    unsigned bits = 0;
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        bits |= flags[i].is_set ? flags[i].bit : 0;
    put_format(image->out, "architecture: %s, flags 0x%08x:\n", architecture_name(image), bits);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].is_set)
            put_format(image->out, "%s%s", bits & (flags[i].bit - 1) ? ", " : "", flags[i].name);
    put_string(image->out, "\nstart address 0x");
    put_address(image, object ? object->header.e_entry : 0);
    put_char(image->out, '\n');
}

static void put_part_flags(Buffer *out, unsigned flags) {
    static const char *const names[] = {"CONTENTS",         "ALLOC",  "LOAD",         "RELOC",
                                        "READONLY",         "CODE",   "DATA",         "DEBUGGING",
                                        "EXCLUDE",          "OCTETS", "THREAD_LOCAL", "GROUP",
                                        "LINK_ONCE_DISCARD"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (flags >> i & 1) {
            put_string(out, flags & ((1U << i) - 1) ? ", " : "");
            put_string(out, names[i]);
        }
    }
}

static void print_section_header(const Image *image, const Part *part, size_t name_width) {
    Buffer *out = image->out;
    put_format(out, "%3td ", part - image->parts.items);
    size_t width = put_name_with_carets(out, text_of(part->name));
    put_repeated(out, ' ', name_width - MIN(width, name_width));
    put_format(out, " %08" PRIx64 "  ", part->size);
    put_address(image, part->address);
    put_string(out, "  ");
    put_address(image, part->load_address);
    put_format(out, "  %08" PRIx64 "  2**%d", part->file_offset,
               part->alignment ? __builtin_ctzll(part->alignment) : 0);
    put_string(out, image->settings->wide ? "  " : "\n                  ");
    put_part_flags(out, part->flags);
    put_char(out, '\n');
}

void print_section_headers(const Image *image) {
    bool wide = image->settings->wide;
    size_t name_width = NAME_WIDTH;
    for (size_t i = 0; wide && i < image->parts.count; i++)
        if (image_wants(image, &image->parts.items[i]))
            name_width = MAX(name_width, strlen(image->parts.items[i].name));
    int column = image->address_digits + 2;
    put_format(image->out, "Sections:\nIdx %-*s Size      %-*s%-*sFile off  Algn%s\n",
               (int)name_width, "Name", column, "VMA", column, "LMA", wide ? "  Flags" : "");
    for (size_t i = 0; i < image->parts.count; i++)
        if (image_wants(image, &image->parts.items[i]))
            print_section_header(image, &image->parts.items[i], name_width);
}
