// .symtab, which debuggers and nm read, and which the next link reads after -r. All local symbols
// must come before all global ones. Each object lists its locals and the globals that it defines,
// and the internal file lists the rest.
#include "ld/input/library.h"
#include "ld/sections/address.h"
#include "ld/sections/outputs.h"
#include "ld/synthetic/synthetic.h"
#include "lib/elf/ir_section.h"

ElfSymbol describe_symbol(const Link *link, const Symbol *symbol, uint32_t *section_index) {
    unsigned binding = symbol->is_demoted ? STB_LOCAL : symbol->binding;
    if (!is_defined_here(symbol))
        binding = symbol->is_required ? STB_GLOBAL : STB_WEAK;
    ElfSymbol entry = {.info = ELF64_ST_INFO(binding, symbol->type),
                       .other = symbol->is_demoted ? STV_DEFAULT : symbol->visibility};
    if (machine.variant_tag && is_variant_function(symbol))
        entry.other |= SYMBOL_VARIANT_CALL;
    *section_index = 0;
    if (symbol->section) {
        *section_index = symbol->section->output->index;
        entry.section = *section_index < SHN_LORESERVE ? *section_index : SHN_XINDEX;
        entry.value =
            symbol->needs & NEED_PLT_AS_ADDRESS ? defined_address(symbol) : symbol->address;
        entry.value -= symbol->type == STT_TLS ? link->tls_start : 0;
        entry.size = symbol->size;
    } else if (is_defined_here(symbol)) {
        entry.section = symbol->kind == SYMBOL_COMMON ? defining_entry(symbol)->section : SHN_ABS;
        entry.value = symbol->value;
        entry.size = symbol->size;
    }
    return entry;
}

// ---- Which symbols, and under what names

static bool is_worth_listing(const Link *link, const Symbol *symbol) {
    if (UNLIKELY(link->options.retained_symbols_file) && !keeps_relocations(link))
        return !is_defined_here(symbol) ||
               map_get(&link->retained_symbols.entries, symbol_name(symbol));
    if (UNLIKELY(link->options.replacements_file) && symbol->is_demoted && !keeps_relocations(link))
        return !strstr(symbol->name, SHARED_NAME_MARK);
    if (symbol->binding != STB_LOCAL || (keeps_relocations(link) && symbol->type != STT_SECTION))
        return true;
    return symbol->name_length && symbol->type != STT_SECTION && !link->options.discard_locals &&
           (symbol->name[0] != '.' || symbol->name[1] != 'L');
}

static Symbol *listed_symbol(const Link *link, const InputFile *file, uint32_t index) {
    Symbol *symbol = file->symbols[index];
    if ((file != link->internal && !is_owner(file, index)) || !is_worth_listing(link, symbol))
        return NULL;
    return !symbol->section || symbol->section->output ? symbol : NULL;
}

static void gather_internal_symbols(Link *link) {
    Symbols list = {0};
    VECTOR_PUSH(list, NULL);
    bool lists_every_reference = !link->options.gc_sections || keeps_relocations(link);
    for (size_t i = 0; i < link->globals.count; i++) {
        Symbol *symbol = link->globals.items[i];
        bool is_used = symbol->needs || (symbol->is_referenced && lists_every_reference);
        if (!is_defined_here(symbol) ? is_used : symbol->file == link->internal)
            VECTOR_PUSH(list, symbol);
    }
    for (size_t i = 0; i < link->thunks.count; i++)
        VECTOR_PUSH(list, &link->thunks.items[i]->label);
    link->internal->symbols = list.items;
    link->internal->symbol_count = list.count;
}

// A definition keeps its "@@VERSION".
static Text listed_name(const Symbol *symbol) {
    return is_defined_here(symbol) && symbol->name[symbol->name_length] ? text_of(symbol->name)
                                                                        : symbol_name(symbol);
}

// A library's symbol is listed as "printf@GLIBC_2.2.5".
static const char *added_version(const Symbol *symbol) {
    if (symbol->kind != SYMBOL_SHARED || symbol_base_name(symbol).length < symbol->name_length)
        return NULL;
    return library_version_name(symbol->file, symbol->input_index);
}

static bool is_local(const Symbol *symbol) {
    return symbol->binding == STB_LOCAL || symbol->is_demoted;
}

// ---- Counting

static void count_symbols(Link *link, InputFile *file) {
    prefetch_symbols(file);
    prefetch_bytes(file->symbol_names.bytes, file->symbol_names.length);
    for (size_t i = 0; i < file->stored_sections; i++)
        __builtin_prefetch(&file->section_store[i].output);
    for (uint32_t i = 1; i < file->symbol_count; i++) {
        const Symbol *symbol = listed_symbol(link, file, i);
        if (!symbol)
            continue;
        (is_local(symbol) ? &file->local_symbols : &file->global_symbols)->count++;
        const char *version = added_version(symbol);
        file->symbol_strings.count +=
            listed_name(symbol).length + 1 + (version ? strlen(version) + 1 : 0);
        if (UNLIKELY(is_gnu_extension(symbol)))
            link->uses_gnu_extensions = true;
    }
}

// Relocations that are passed on need every symbol's index before anything is written.
static void number_symbols(Link *link, InputFile *file) {
    uint32_t next_local = file->local_symbols.start, next_global = file->global_symbols.start;
    for (uint32_t i = 1; i < file->symbol_count; i++) {
        Symbol *symbol = listed_symbol(link, file, i);
        if (symbol)
            symbol->output_index = is_local(symbol) ? next_local++ : next_global++;
    }
}

// They also need a symbol for each section, and those come first. Returns the index after them.
static uint32_t number_section_symbols(const Link *link) {
    uint32_t next = 1;
    for (size_t i = 0; i < link->outputs.count && keeps_relocations(link); i++) {
        OutputSection *output = link->outputs.items[i];
        if (!output->is_omitted && output->members.count)
            output->symbol_index = next++;
    }
    return next;
}

void add_symbol_table(Link *link) {
    Synthetic *made = &link->made;
    gather_internal_symbols(link);
    for_each_object(link, count_symbols);
    uint64_t first_global = ASSIGN_SHARES(link, local_symbols, number_section_symbols(link));
    uint64_t count = ASSIGN_SHARES(link, global_symbols, first_global);
    uint64_t string_size = ASSIGN_SHARES(link, symbol_strings, 1);
    if (string_size > UINT32_MAX)
        fatal("the symbols' names take more than 4 GiB; link with -s");
    bool has_large_indexes = link->section_count >= SHN_LORESERVE;
    made->symbols = add_table(link, ".symtab", SHT_SYMTAB, record_size(RECORD_SYMBOL));
    made->symbols->size = count * record_size(RECORD_SYMBOL);
    made->symbols->info = first_global;
    if (has_large_indexes) {
        made->symbol_sections =
            add_table(link, ".symtab_shndx", SHT_SYMTAB_SHNDX, sizeof(uint32_t));
        made->symbol_sections->size = count * sizeof(uint32_t);
        made->symbol_sections->linked = made->symbols;
    }
    made->symbols->linked = made->symbol_strings = add_table(link, ".strtab", SHT_STRTAB, 0);
    made->symbol_strings->size = string_size;
    for (size_t i = 0; i < link->outputs.count; i++) {
        OutputSection *output = link->outputs.items[i];
        bool is_for_loader = link->is_dynamic && output->flags & SHF_ALLOC;
        if ((output->type == relocation_section_type() && !is_for_loader) ||
            output->type == SHT_GROUP)
            output->linked = made->symbols;
        if (output->flags & SHF_GNU_RETAIN)
            link->uses_gnu_extensions = true;
    }
    if (keeps_relocations(link))
        for_each_object(link, number_symbols);
}

// ---- Writing

static void put_entry(const Link *link, uint64_t index, ElfSymbol entry, uint32_t section_index) {
    const Synthetic *made = &link->made;
    store_symbol(link->image + made->symbols->offset, index, entry);
    if (entry.section == SHN_XINDEX)
        store32(link->image + made->symbol_sections->offset + index * sizeof(uint32_t),
                section_index);
}

static void write_section_symbols(const Link *link) {
    for (size_t i = 0; i < link->outputs.count; i++) {
        const OutputSection *output = link->outputs.items[i];
        ElfSymbol entry = {.info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION),
                           .section = output->index < SHN_LORESERVE ? output->index : SHN_XINDEX,
                           .value = output->address};
        if (output->symbol_index)
            put_entry(link, output->symbol_index, entry, output->index);
    }
}

void write_symbols(Link *link, InputFile *file) {
    char *strings = link->image + link->made.symbol_strings->offset;
    prefetch_bytes(file->symbol_names.bytes, file->symbol_names.length);
    char *next = strings + file->symbol_strings.start;
    uint64_t next_local = file->local_symbols.start, next_global = file->global_symbols.start;
    for (uint32_t i = 1; i < file->symbol_count; i++) {
        const Symbol *symbol = listed_symbol(link, file, i);
        if (!symbol)
            continue;
        uint32_t section_index;
        ElfSymbol entry = describe_symbol(link, symbol, &section_index);
        entry.name = next - strings;
        put_entry(link, is_local(symbol) ? next_local++ : next_global++, entry, section_index);
        Text name = listed_name(symbol);
        next = mempcpy(next, name.bytes, name.length);
        const char *version = added_version(symbol);
        if (version)
            next = stpcpy(stpcpy(next, "@"), version);
        next++;
    }
    if (file == link->internal)
        write_section_symbols(link);
}
