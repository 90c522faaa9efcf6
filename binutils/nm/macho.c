// The symbols of a Mach-O file, with the letters that a Mac's nm gives them.
#include "binutils/nm/nm.h"

#include <ctype.h>

static char section_letter(const MachOSection *section) {
    if (string_equal(section->full_name, "__TEXT,__text"))
        return 't';
    if (string_equal(section->full_name, "__DATA,__data"))
        return 'd';
    return string_equal(section->full_name, "__DATA,__bss") ? 'b' : 's';
}

static char letter_of(const MachOSymbol *symbol) {
    static const char letters[] = {[MACHO_UNDEFINED] = 'U',
                                   [MACHO_COMMON] = 'C',
                                   [MACHO_ABSOLUTE] = 'a',
                                   [MACHO_ALIAS] = 'i',
                                   [MACHO_DEBUGGING] = '-'};
    char letter = symbol->section ? section_letter(symbol->section) : letters[symbol->kind];
    return symbol->is_external ? toupper(letter) : letter;
}

void collect_from_macho(Listing *listing) {
    const MachO *macho = listing->input->macho;
    listing->digits = 16;
    listing->has_symbols = macho->symbols.count;
    for (size_t i = 0; i < macho->symbols.count; i++) {
        const MachOSymbol *symbol = &macho->symbols.items[i];
        if (symbol->kind == MACHO_DEBUGGING && !listing->settings->shows_debugging)
            continue;
        Entry entry = {
            .name = symbol->name, .value = symbol->value, .index = i, .letter = letter_of(symbol)};
        int binding = !symbol->is_external ? STB_LOCAL : symbol->is_weak ? STB_WEAK : STB_GLOBAL;
        consider_entry(listing, entry, binding);
    }
}

void put_stab_columns(Buffer *out, const MachOSymbol *symbol) {
    static const char names[UINT8_MAX + 1][6] = {
        [0x20] = "GSYM",  [0x24] = "FUN", [0x26] = "STSYM", [0x28] = "LCSYM",
        [0x2e] = "BNSYM", [0x32] = "AST", [0x3c] = "OPT",   [0x44] = "SLINE",
        [0x4e] = "ENSYM", [0x64] = "SO",  [0x66] = "OSO",   [0x84] = "SOL"};
    put_format(out, "%02x %04x ", symbol->section_number, symbol->description);
    if (names[symbol->type][0])
        put_format(out, "%5s ", names[symbol->type]);
    else
        put_format(out, "   %02x ", symbol->type);
}
