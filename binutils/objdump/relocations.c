#include "binutils/objdump/relocations.h"

#include "binutils/objdump/macho.h"
#include "binutils/objdump/reports.h"
#include "binutils/objdump/source.h"
#include "lib/elf/relocations/relocations.h"

static void append_section(Relocations *relocations, const Image *image, const Section *section,
                           const Symbols *symbols, uint64_t base) {
    Elf_Data *data = section_data(section);
    GElf_Rela entry;
    for (size_t i = 0; relocation_at(data, i, &entry); i++) {
        size_t symbol = GELF_R_SYM(entry.r_info);
        if (symbol && symbol >= symbols->count) {
            object_error(image->object, "relocation %zu in %s names a symbol that does not exist",
                         i, section->name);
            return;
        }
        Relocation relocation = {.place = entry.r_offset - base,
                                 .addend = entry.r_addend,
                                 .symbol = symbol ? &symbols->items[symbol] : NULL,
                                 .type = GELF_R_TYPE(entry.r_info),
                                 .position = relocations->count};
        VECTOR_PUSH(*relocations, relocation);
    }
}

Relocations part_relocations(Image *image, const Part *part) {
    if (image->macho)
        return macho_part_relocations(image, part);
    Relocations relocations = {0};
    if (part->relocations)
        append_section(&relocations, image, part->relocations, &image->symbols,
                       image_is_linked(image) ? part->section->header.sh_addr : 0);
    return relocations;
}

Relocations dynamic_relocations(Image *image) {
    Relocations relocations = {0};
    for (size_t i = 0; image->dynamic_symbols.count && i < image->parts.count; i++) {
        const Section *section = image->parts.items[i].section;
        const Section *symbols = object_section(image->object, section->header.sh_link);
        if ((section->header.sh_type == SHT_REL || section->header.sh_type == SHT_RELA) &&
            symbols && symbols->header.sh_type == SHT_DYNSYM)
            append_section(&relocations, image, section, &image->dynamic_symbols, 0);
    }
    return relocations;
}

static int compare_places(const void *left, const void *right) {
    const Relocation *a = left, *b = right;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

void relocations_sort(Relocations *relocations) {
    VECTOR_SORT(*relocations, compare_places);
}

size_t relocations_find(const Relocations *relocations, uint64_t place) {
    size_t low = 0, high = relocations->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (relocations->items[middle].place < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *relocation_name(const Image *image, const Relocation *relocation) {
    if (image->macho)
        return image->macho->processor->relocation_types[relocation->type].name;
    const RelocationType *type = any_relocation_type(image->format->machine, relocation->type);
    return type ? type->name : "UNKNOWN";
}

void put_relocation_value(Image *image, const Relocation *relocation, int digits) {
    Buffer *out = image->out;
    put_text(out, relocation->symbol ? symbol_label(image, relocation->symbol) : text_of("*ABS*"));
    if (relocation->addend) {
        uint64_t addend = relocation->addend;
        put_string(out, relocation->addend < 0 ? "-0x" : "+0x");
        put_hex(out, relocation->addend < 0 ? -addend : addend, digits);
    }
}

// ---- The reports -r and -R, when no code is listed for the relocations to go among

enum { TYPE_WIDTH = 16 };

// `part` is NULL for the dynamic relocations, and `source` unless line numbers are wanted.
static void print_list(Image *image, Relocations relocations, const Part *part, Source *source) {
    Buffer *out = image->out;
    if (!relocations.count) {
        put_string(out, " (none)\n\n");
        return;
    }
    put_format(out, "\n%-*s %-*s  VALUE\n", image->address_digits, "OFFSET", TYPE_WIDTH, "TYPE");
    for (size_t i = 0; i < relocations.count; i++) {
        const Relocation *relocation = &relocations.items[i];
        if (relocation->place < image->settings->start_address ||
            relocation->place > image->settings->stop_address)
            continue;
        if (source)
            source_show_for_relocation(source, part, relocation->place);
        put_address(image, relocation->place);
        put_char(out, ' ');
        put_name_padded(out, relocation_name(image, relocation), TYPE_WIDTH);
        put_string(out, "  ");
        put_relocation_value(image, relocation, image->address_digits);
        put_char(out, '\n');
    }
    put_string(out, "\n\n");
    VECTOR_FREE(relocations);
}

void print_relocations(Image *image) {
    Source *source = image->settings->line_numbers ? source_open(image) : NULL;
    for (size_t i = 0; i < image->parts.count; i++) {
        const Part *part = &image->parts.items[i];
        if (!image_wants(image, part) || !part->relocations)
            continue;
        put_string(image->out, "RELOCATION RECORDS FOR [");
        put_name_with_carets(image->out, text_of(part->name));
        put_string(image->out, "]:");
        print_list(image, part_relocations(image, part), part, source);
    }
    source_close(source);
}

void print_dynamic_relocations(Image *image) {
    put_string(image->out, "DYNAMIC RELOCATION RECORDS");
    print_list(image, dynamic_relocations(image), NULL, NULL);
}
