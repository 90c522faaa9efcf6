#include "binutils/common/object/relocate.h"

#include "lib/diag/diag.h"
#include "lib/elf/relocations/relocations.h"

// The offset of a thread-local variable exists only once sections are placed.
static bool can_apply(const RelocationType *type, bool is_placed) {
    if (!type || type->field.run_count)
        return false;
    switch (type->formula) {
    case FORMULA_ABSOLUTE:
    case FORMULA_RELATIVE:
    case FORMULA_SUM:
    case FORMULA_DIFFERENCE: return true;
    case FORMULA_MODULE_OFFSET: return is_placed;
    default: return false;
    }
}

void apply_relocations(char *bytes, size_t size, const SymbolTable *symbols,
                       const Section *relocations, const uint64_t *shifts) {
    const Object *object = symbols->object;
    Elf_Data *entries = section_data(relocations);
    GElf_Rela entry;
    size_t passed_over = 0;
    for (size_t i = 0; relocation_at(entries, i, &entry); i++) {
        uint32_t number = GELF_R_TYPE(entry.r_info);
        const RelocationType *type = any_relocation_type(object->header.e_machine, number);
        size_t symbol = GELF_R_SYM(entry.r_info);
        if (!can_apply(type, shifts != NULL) || symbol >= symbols->count ||
            !range_fits(entry.r_offset, type->field.width, size)) {
            passed_over += number != RELOCATION_NONE;
            continue;
        }
        char *place = bytes + entry.r_offset;
        uint64_t old = object_load(object, place, type->field.width);
        uint64_t value = symbols->symbols[symbol].st_value + entry.r_addend;
        const Section *home = shifts ? symbol_section(symbols, symbol) : NULL;
        if (home)
            value += home->header.sh_addr + shifts[home - object->sections];
        if (type->formula == FORMULA_DIFFERENCE)
            value = old - value;
        else if (type->formula == FORMULA_SUM || relocations->header.sh_type == SHT_REL)
            value += old;
        if (type->formula == FORMULA_RELATIVE)
            value -= entry.r_offset;
        object_store(object, place, value, type->field.width);
    }
    if (passed_over)
        report_warning("%s: %zu of the relocations in %s cannot be applied", object->name,
                       passed_over, relocations->name);
}
