#include "binutils/common/object/lto.h"

#define TABLE_PREFIX ".gnu.lto_.symtab."
#define EXTENSION_PREFIX ".gnu.lto_.ext_symtab."

// An entry is the symbol's name, the name of its group, and then fields of which the first is the
// kind. The extension, after one byte of version, has two bytes for each entry.
enum { FIELDS_SIZE = 14, EXTENSION_SIZE = 2, TYPE_VARIABLE = 2, SECTION_BSS = 1 };

static bool read_table(LtoSymbols *symbols, Text table, Text extension) {
    for (size_t at = 0, extra = 1; at < table.length; at += FIELDS_SIZE, extra += EXTENSION_SIZE) {
        LtoSymbol symbol = {.name = table.bytes + at};
        for (int names = 0; names < 2 && at < table.length; names++)
            at += strnlen(table.bytes + at, table.length - at) + 1;
        if (!range_fits(at, FIELDS_SIZE, table.length) || (uint8_t)table.bytes[at] > LTO_COMMON)
            return false;
        symbol.kind = (uint8_t)table.bytes[at];
        if (range_fits(extra, EXTENSION_SIZE, extension.length)) {
            symbol.is_variable = extension.bytes[extra] == TYPE_VARIABLE;
            symbol.is_zeroed = extension.bytes[extra + 1] == SECTION_BSS;
        }
        VECTOR_PUSH(*symbols, symbol);
    }
    return true;
}

bool lto_symbols_load(LtoSymbols *symbols, const Object *object) {
    *symbols = (LtoSymbols){0};
    bool found = false;
    for (size_t i = 1; i < object->section_count && object->header.e_type == ET_REL; i++) {
        const Section *table = &object->sections[i], *next = object_section(object, i + 1);
        if (!(table->header.sh_flags & SHF_EXCLUDE) || !starts_with(table->name, TABLE_PREFIX))
            continue;
        found = true;
        bool is_extended = next && starts_with(next->name, EXTENSION_PREFIX);
        if (!read_table(symbols, section_bytes(object, table),
                        is_extended ? section_bytes(object, next) : (Text){0}))
            object_error(object, "the symbol table %s is damaged", table->name);
    }
    return found;
}
