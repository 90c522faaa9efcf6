// Giving the symbols and sections that remain their new numbers, and rewriting everything that
// refers to one by number: the symbol tables, relocations, groups and the links between sections.
#include "binutils/common/edit/passes.h"

#include "binutils/common/edit/string_table.h"
#include "binutils/common/object/symbols.h"

// Local symbols must come first. Returns how many symbols there are, and how many are local.
static size_t number_symbols(Image *image, size_t *local_count) {
    ImageSymbol *symbols = image->symbols.items;
    size_t count = 0;
    for (size_t i = 0; i < image->symbols.count; i++)
        if (!symbols[i].is_removed && GELF_ST_BIND(symbols[i].entry.st_info) == STB_LOCAL)
            symbols[i].new_index = count++;
    *local_count = count;
    for (size_t i = 0; i < image->symbols.count; i++)
        if (!symbols[i].is_removed && GELF_ST_BIND(symbols[i].entry.st_info) != STB_LOCAL)
            symbols[i].new_index = count++;
    return count;
}

static bool is_converted(const Image *image) {
    return image->is_64_bit != image->object->is_64_bit ||
           image->header.e_machine != image->object->header.e_machine;
}

// Relocations can go into the other class, as from x86-64 to x32, but not to another machine.
static bool can_convert(const Image *image, const ImageSection *section) {
    uint32_t type = section->header.sh_type;
    if (type == SHT_REL || type == SHT_RELA)
        return image->header.e_machine == image->object->header.e_machine &&
               is_relocations(image, section);
    return type != SHT_DYNAMIC && !(section->header.sh_flags & SHF_COMPRESSED);
}

static void put_relocation(const Image *image, Buffer *out, const GElf_Rela *relocation,
                           size_t symbol, bool has_addend) {
    uint32_t type = GELF_R_TYPE(relocation->r_info);
    put_word(image, out, relocation->r_offset);
    put_word(image, out,
             image->is_64_bit ? ELF64_R_INFO(symbol, type) : ELF32_R_INFO(symbol, type));
    if (has_addend)
        put_word(image, out, relocation->r_addend);
}

// A relocation whose symbol is gone goes too, which happens only when everything is stripped.
static void rewrite_relocations(Image *image, ImageSection *section) {
    bool has_addends = section->header.sh_type == SHT_RELA;
    Elf_Data *data = section_data(section->original);
    Buffer out = {0};
    buffer_reserve(&out, section->contents.length + sizeof(uint64_t));
    GElf_Rela relocation;
    for (size_t i = 0; relocation_at(data, i, &relocation); i++) {
        size_t index = GELF_R_SYM(relocation.r_info);
        if (index < image->symbols.count && !image->symbols.items[index].is_removed &&
            (index || image->plan->stripping != STRIP_ALL))
            put_relocation(image, &out, &relocation, image->symbols.items[index].new_index,
                           has_addends);
    }
    set_contents(section, image_keep(image, &out));
    section->is_removed = !section->contents.length;
    if (is_converted(image)) {
        section->header.sh_addralign = word_size(image);
        section->header.sh_entsize = (2 + has_addends) * word_size(image);
    }
    const ImageSection *target = &image->sections.items[section->header.sh_info];
    if (!string_equal(target->name, target->original->name))
        section->name = image_join(image, has_addends ? ".rela" : ".rel", target->name);
}

// Returns whether any section still needs a symbol table.
static bool rewrite_all_relocations(Image *image) {
    bool needs_symbols = false;
    for (size_t i = 1; i < image->sections.count; i++) {
        ImageSection *section = &image->sections.items[i];
        if (!section->is_removed && is_relocations(image, section))
            rewrite_relocations(image, section);
        needs_symbols |= !section->is_removed &&
                         (is_relocations(image, section) || section->header.sh_type == SHT_GROUP);
    }
    return needs_symbols;
}

static size_t add_table(Image *image, const char *name, uint32_t type, size_t entry_size) {
    GElf_Shdr *header = &add_section(image, name, type, (Text){"", 0})->header;
    header->sh_entsize = entry_size;
    header->sh_addralign = entry_size ? MIN(entry_size, word_size(image)) : 1;
    return image->sections.count - 1;
}

static uint32_t new_section_index(const Image *image, size_t index) {
    return live_section(image, index) ? live_section(image, index)->new_index : 0;
}

static void put_symbol(const Image *image, Buffer *out, const GElf_Sym *symbol) {
    if (has_native_records(image)) {
        put_bytes(out, symbol, sizeof *symbol);
        return;
    }
    put_number(image, out, symbol->st_name, 4);
    if (!image->is_64_bit) {
        put_word(image, out, symbol->st_value);
        put_word(image, out, symbol->st_size);
    }
    put_number(image, out, symbol->st_info, 1);
    put_number(image, out, symbol->st_other, 1);
    put_number(image, out, symbol->st_shndx, 2);
    if (image->is_64_bit) {
        put_word(image, out, symbol->st_value);
        put_word(image, out, symbol->st_size);
    }
}

// `large_indexes` is NULL unless some section's index is too large for a symbol to hold.
static void write_symbol_table(Image *image, size_t count, ImageSection *large_indexes) {
    ImageSymbol **ordered = allocate_zeroed(count, sizeof(ImageSymbol *));
    StringTable names = {0};
    for (size_t i = 0; i < image->symbols.count; i++) {
        ImageSymbol *symbol = &image->symbols.items[i];
        if (symbol->is_removed)
            continue;
        ordered[symbol->new_index] = symbol;
        bool is_nameless = GELF_ST_TYPE(symbol->entry.st_info) == STT_SECTION;
        string_table_add(&names, is_nameless ? "" : symbol->name, &symbol->entry.st_name);
    }
    Buffer name_bytes = string_table_finish(&names), entries = {0}, indexes = {0};
    buffer_reserve(&entries, (count + 1) * RECORD_SIZE(image, Sym));
    for (size_t i = 0; i < count; i++) {
        uint32_t section = new_section_index(image, ordered[i]->section);
        if (section)
            ordered[i]->entry.st_shndx = section < SHN_LORESERVE ? section : SHN_XINDEX;
        put_symbol(image, &entries, &ordered[i]->entry);
        if (large_indexes)
            put_number(image, &indexes, section < SHN_LORESERVE ? 0 : section, 4);
    }
    free(ordered);
    ImageSection *table = &image->sections.items[image->symbol_table];
    set_contents(table, image_keep(image, &entries));
    set_contents(&image->sections.items[table->header.sh_link], image_keep(image, &name_bytes));
    if (large_indexes)
        set_contents(large_indexes, image_keep(image, &indexes));
}

// The loader's symbols are never stripped, but they too name their sections by number.
static void rewrite_dynamic_symbols(Image *image, ImageSection *section) {
    SymbolTable table;
    if (!symbols_load(&table, image->object, section->original))
        return;
    Buffer entries = {0};
    for (size_t i = 0; i < table.count; i++) {
        GElf_Sym symbol = table.symbols[i];
        if (symbol.st_shndx != SHN_UNDEF && symbol.st_shndx < SHN_LORESERVE) {
            uint32_t index = new_section_index(image, symbol.st_shndx);
            symbol.st_shndx = index ? index : SHN_ABS;
        }
        put_symbol(image, &entries, &symbol);
    }
    set_contents(section, image_keep(image, &entries));
    symbols_free(&table);
}

static void rewrite_group(Image *image, ImageSection *group) {
    Buffer out = {0};
    put_bytes(&out, group->contents.bytes, sizeof(Elf32_Word));
    for (size_t i = 0; i < group_member_count(group); i++) {
        ImageSection *member = live_group_member(image, group, i);
        if (member) {
            member->header.sh_flags |= SHF_GROUP;
            put_number(image, &out, member->new_index, sizeof(Elf32_Word));
        }
    }
    set_contents(group, image_keep(image, &out));
    group->header.sh_info = image->symbols.items[group->header.sh_info].new_index;
}

static bool info_is_section(const GElf_Shdr *header) {
    return header->sh_type == SHT_REL || header->sh_type == SHT_RELA ||
           header->sh_flags & SHF_INFO_LINK;
}

// A section that we cannot rewrite, such as .llvm_addrsig, may hold the old numbers of symbols.
// Cutting its link to the symbol table tells a linker not to trust it.
static void relink(Image *image, ImageSection *section) {
    GElf_Shdr *header = &section->header;
    const Section *linked =
        section->original ? object_section(image->object, header->sh_link) : NULL;
    if (linked && linked == image->object->symbols) {
        uint32_t type = section->original->header.sh_type;
        bool is_understood = type == SHT_REL || type == SHT_RELA || type == SHT_GROUP;
        header->sh_link = is_understood ? image->symbol_table : 0;
    } else if (linked && header->sh_flags & SHF_LINK_ORDER &&
               !live_section(image, header->sh_link)) {
        image_error(image, "cannot remove %s and keep %s, which describes it", linked->name,
                    section->name);
    }
    header->sh_link = new_section_index(image, header->sh_link);
    if (section->original && info_is_section(&section->original->header)) {
        header->sh_info = new_section_index(image, header->sh_info);
        header->sh_flags &= ~(uint64_t)SHF_INFO_LINK;
        header->sh_flags |= header->sh_info ? SHF_INFO_LINK : 0;
    }
}

static void rewrite_references(Image *image) {
    bool loaded_sections_moved = false;
    for (size_t i = 1; i < image->sections.count; i++) {
        ImageSection *section = &image->sections.items[i];
        section->header.sh_flags &= ~(uint64_t)SHF_GROUP; // until a group that stays claims it
        loaded_sections_moved |= section->header.sh_flags & SHF_ALLOC && section->new_index != i;
    }
    for (size_t i = 1; i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (!section)
            continue;
        uint32_t type = section->header.sh_type;
        if (is_converted(image) && !can_convert(image, section))
            image_error(image, "cannot convert %s to %s", section->name, image->plan->format->name);
        else if (type == SHT_GROUP)
            rewrite_group(image, section);
        else if (type == SHT_DYNSYM && loaded_sections_moved)
            rewrite_dynamic_symbols(image, section);
        relink(image, section);
    }
}

static void write_section_names(Image *image, size_t table) {
    StringTable names = {0};
    for (size_t i = 1; i < image->sections.count; i++) {
        ImageSection *section = live_section(image, i);
        if (section)
            string_table_add(&names, section->name, &section->header.sh_name);
    }
    Buffer bytes = string_table_finish(&names);
    set_contents(&image->sections.items[table], image_keep(image, &bytes));
    image->section_names_index = new_section_index(image, table);
}

static void assign_indexes(Image *image) {
    image->section_count = 1;
    for (size_t i = 1; i < image->sections.count; i++)
        if (live_section(image, i))
            live_section(image, i)->new_index = image->section_count++;
}

void number_sections(Image *image) {
    size_t local_count, large_indexes = 0;
    size_t symbol_count = number_symbols(image, &local_count);
    bool needs_symbols = rewrite_all_relocations(image) || symbol_count > 1;
    assign_indexes(image);
    if (needs_symbols) {
        image->symbol_table = add_table(image, ".symtab", SHT_SYMTAB, RECORD_SIZE(image, Sym));
        if (image->section_count > SHN_LORESERVE) {
            large_indexes = add_table(image, ".symtab_shndx", SHT_SYMTAB_SHNDX, sizeof(Elf32_Word));
            live_section(image, large_indexes)->header.sh_link = image->symbol_table;
        }
        size_t names = add_table(image, ".strtab", SHT_STRTAB, 0);
        live_section(image, image->symbol_table)->header.sh_link = names;
        live_section(image, image->symbol_table)->header.sh_info = local_count;
    }
    size_t section_names = add_table(image, ".shstrtab", SHT_STRTAB, 0);
    assign_indexes(image);
    if (needs_symbols)
        write_symbol_table(image, symbol_count, live_section(image, large_indexes));
    rewrite_references(image);
    write_section_names(image, section_names);
}
