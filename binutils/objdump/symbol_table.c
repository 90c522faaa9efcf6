// The reports -t and -T: a line for each symbol.
#include "binutils/common/command/demangle.h"
#include "binutils/objdump/reports.h"

enum { VERSION_WIDTH = 11 };

// Seven columns: scope, weak, two that ELF never uses, indirect, debugging or dynamic, and type.
static void put_flags(Buffer *out, const Symbol *symbol, bool is_dynamic) {
    unsigned binding = GELF_ST_BIND(symbol->entry.st_info);
    unsigned type = GELF_ST_TYPE(symbol->entry.st_info);
    char flags[] = "         ";
    if (binding == STB_GLOBAL && symbol->entry.st_shndx != SHN_UNDEF &&
        symbol->entry.st_shndx != SHN_COMMON)
        flags[1] = 'g';
    else if (binding == STB_LOCAL || binding == STB_GNU_UNIQUE)
        flags[1] = binding == STB_LOCAL ? 'l' : 'u';
    flags[2] = binding == STB_WEAK ? 'w' : ' ';
    flags[5] = type == STT_GNU_IFUNC ? 'i' : ' ';
    flags[6] = type == STT_SECTION || type == STT_FILE ? 'd' : is_dynamic ? 'D' : ' ';
    if (type == STT_OBJECT || type == STT_COMMON)
        flags[7] = 'O';
    else if (type == STT_FUNC || type == STT_FILE)
        flags[7] = type == STT_FUNC ? 'F' : 'f';
    put_string(out, flags);
}

static void put_version(Buffer *out, const Symbol *symbol) {
    put_string(out, symbol->is_version_hidden ? " (" : "  ");
    put_name(out, symbol->version);
    put_string(out, symbol->is_version_hidden ? ")" : "");
    size_t width = strlen(symbol->version) + symbol->is_version_hidden;
    put_repeated(out, ' ', VERSION_WIDTH - MIN(width, VERSION_WIDTH));
}

static void print_symbol(const Image *image, const Symbol *symbol, bool is_dynamic) {
    static const char *const visibilities[] = {"", " .internal", " .hidden", " .protected"};
    Buffer *out = image->out;
    put_address(image, symbol->address);
    put_flags(out, symbol, is_dynamic);
    put_name(out, symbol_part_name(symbol));
    put_char(out, '\t');
    put_address(image, is_common(symbol) ? symbol->entry.st_value : symbol->entry.st_size);
    if (symbol->version)
        put_version(out, symbol);
    if (symbol->entry.st_other < COUNT_OF(visibilities))
        put_string(out, visibilities[symbol->entry.st_other]);
    else
        put_format(out, " 0x%02x", symbol->entry.st_other);
    put_char(out, ' ');
    char *plain = image->settings->demangle ? demangle(symbol->name) : NULL;
    put_name(out, plain ? plain : symbol->name);
    free(plain);
    put_char(out, '\n');
}

void print_symbols(const Image *image, bool is_dynamic) {
    const Symbols *symbols = is_dynamic ? &image->dynamic_symbols : &image->symbols;
    put_string(image->out, is_dynamic ? "DYNAMIC SYMBOL TABLE:\n" : "SYMBOL TABLE:\n");
    if (symbols->count <= 1)
        put_string(image->out, "no symbols\n");
    for (size_t i = 1; i < symbols->count; i++) {
        const Symbol *symbol = &symbols->items[i];
        if (image_wants(image,
                        symbol->part ? symbol->part : &(Part){.name = symbol_part_name(symbol)}))
            print_symbol(image, symbol, is_dynamic);
    }
    put_string(image->out, "\n\n");
}
