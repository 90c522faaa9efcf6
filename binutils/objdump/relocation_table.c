// The reports -r and -R, when no code is listed for the relocations to go among.
#include "binutils/objdump/relocations.h"
#include "binutils/objdump/reports.h"
#include "binutils/objdump/source.h"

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
