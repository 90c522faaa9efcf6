// The report -i: the formats that the tools know, and the machine that each is for.
#include "binutils/objdump/reports.h"

static void print_format(const char *name, const char *byte_order, const char *architecture) {
    put_format(standard_output(), "%s\n (header %s, data %s)\n", name, byte_order, byte_order);
    if (architecture)
        put_format(standard_output(), "  %.*s\n", (int)strcspn(architecture, ":"), architecture);
}

static void print_object_format(const Format *format) {
    print_format(format->name, format->byte_order == ELFDATA2MSB ? "big endian" : "little endian",
                 format->machine ? format->architecture : NULL);
}

void print_formats(void) {
    put_string(standard_output(), "Formats of mini " MINI_VERSION "\n");
    for (size_t i = 0; format_numbered(i); i++)
        print_object_format(format_numbered(i));
    for (size_t i = 0; macho_processors[i]; i++)
        print_object_format(&macho_processors[i]->format);
    for (RawFormat format = RAW_BINARY; format < RAW_COUNT; format++)
        print_format(raw_format_names[format], "endianness unknown", NULL);
}
