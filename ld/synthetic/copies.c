// Copy relocations. The executable sets aside room for a library's variable, the loader copies the
// first value there, and the library then uses the copy too, since the executable exports it. The
// library may know the variable by several names (environ, __environ), and all must move together.
#include "ld/input/elf_file.h"
#include "ld/input/library.h"
#include "ld/input/symbols.h"
#include "ld/load/binding.h"
#include "ld/names.h"
#include "ld/sections/address.h"
#include "ld/synthetic/synthetic.h"

#define LARGEST_COPY ((uint64_t)1 << 40)

// The library does not record a variable's alignment, but it can be no more than that of its
// section and of its address.
static uint64_t copy_alignment(const Symbol *symbol, const ElfSection *home) {
    uint64_t of_section = home->alignment ? home->alignment : HARDWARE_PAGE_SIZE;
    return lowest_bit(defining_entry(symbol)->value | of_section | LARGEST_ALIGNMENT);
}

static void make_room(Link *link, Symbol *symbol) {
    const InputFile *file = symbol->file;
    uint32_t index = elf_symbol_section(file, symbol->input_index);
    const ElfSection *home = &file->headers[index < file->section_count ? index : 0];
    uint64_t alignment = copy_alignment(symbol, home);
    bool is_constant = !(home->flags & SHF_WRITE) ||
                       string_equal(string_at(file->section_names, home->name), ".data.rel.ro");
    InputSection *section = is_constant ? link->made.read_only_copies : link->made.copies;
    if (symbol->size > LARGEST_COPY)
        fatal("%s gives '%s' an impossible size", file->name, show_symbol(link, symbol));
    if (!section->output)
        fatal("the linker script discards %s, where '%s' must go", section->name,
              show_symbol(link, symbol));
    symbol->section = section;
    symbol->value = align_up(section->size, alignment);
    section->size = symbol->value + MAX(symbol->size, 1);
    section->alignment = MAX(section->alignment, alignment);
    section->output->alignment = MAX(section->output->alignment, section->alignment);
}

static Text address_key(const ElfSymbol *entry) {
    return (Text){(const char *)entry + offsetof(ElfSymbol, value), sizeof entry->value};
}

static void move_aliases(Link *link, InputFile *file, const Map *by_address) {
    for (uint32_t i = file->first_global; i < file->symbol_count; i++) {
        const ElfSymbol *entry = &file->elf_symbols[i];
        if (entry->section == SHN_UNDEF || ELF64_ST_TYPE(entry->info) != STT_OBJECT)
            continue;
        const Symbol *copy = map_get(by_address, address_key(entry));
        if (!copy || library_version(file, i) & VERSION_HIDDEN)
            continue;
        Symbol *alias = intern_symbol(link, text_of(elf_symbol_name(file, i)));
        if (alias->kind == SYMBOL_UNDEFINED)
            bind_symbol(link, alias, file, i);
        if (alias->file != file)
            continue;
        list_symbol(link, alias);
        alias->section = copy->section;
        alias->value = copy->value;
        alias->is_preemptible = true;
        alias->needs |= NEED_DYNAMIC_SYMBOL;
    }
}

void allocate_copies(Link *link) {
    const Symbols *copies = &link->tables.copies;
    for (size_t i = 0; i < link->libraries.count; i++) {
        Map by_address = {0};
        for (size_t j = 0; j < copies->count; j++) {
            Symbol *symbol = copies->items[j];
            if (symbol->file != link->libraries.items[i])
                continue;
            Symbol **first = (Symbol **)map_slot(&by_address, address_key(defining_entry(symbol)));
            if (*first && (*first)->size >= symbol->size) {
                symbol->section = (*first)->section;
                symbol->value = (*first)->value;
            } else {
                make_room(link, *first = symbol);
            }
        }
        if (by_address.count)
            move_aliases(link, link->libraries.items[i], &by_address);
        map_free(&by_address);
    }
}
