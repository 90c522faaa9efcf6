// Finding the Symbol for a name is the slow part of resolution and does not depend on order, so
// threads do it together, in a table without locks. Choosing among definitions depends on order
// and is quick, so one thread does that afterwards.
#include "ld/input/symbols.h"

#include "ld/explain/explain.h"
#include "ld/input/elf_file.h"

#include <ctype.h>

enum { SMALLEST_TABLE = 1024 };

// ---- The table

void reserve_symbols(SymbolTable *table, size_t more) {
    size_t needed = (table->count + more) * 4 / 3 + 1;
    if (needed <= table->capacity)
        return;
    size_t capacity = MAX(4 * table->capacity, SMALLEST_TABLE);
    while (capacity < needed)
        capacity *= 2;
    _Atomic(Symbol *) *slots = permanent(capacity, sizeof *slots);
    for (size_t old = 0; old < table->capacity; old++) {
        Symbol *symbol = table->slots[old];
        if (!symbol)
            continue;
        size_t i = symbol->hash & (capacity - 1);
        while (slots[i])
            i = (i + 1) & (capacity - 1);
        atomic_store_explicit(&slots[i], symbol, memory_order_relaxed);
    }
    table->slots = slots;
    table->capacity = capacity;
}

static bool is_called(const Symbol *symbol, Text name, uint32_t hash) {
    return symbol->hash == hash && text_equal(symbol_name(symbol), name);
}

Symbol *intern_reserved(SymbolTable *table, Text name, size_t *added) {
    uint32_t hash = text_hash(name);
    Symbol *fresh = NULL;
    for (size_t i = hash;; i++) {
        _Atomic(Symbol *) *slot = &table->slots[i & (table->capacity - 1)];
        Symbol *symbol = *slot;
        if (!symbol) {
            fresh = fresh ? fresh : NEW(Symbol);
            fresh->name = name.bytes;
            fresh->name_length = name.length;
            fresh->hash = hash;
            fresh->binding = STB_GLOBAL;
            if (atomic_compare_exchange_strong(slot, &symbol, fresh)) {
                ++*added;
                return fresh;
            }
        }
        if (is_called(symbol, name, hash))
            return symbol;
    }
}

Symbol *intern_symbol(Link *link, Text name) {
    reserve_symbols(&link->table, 1);
    size_t added = 0;
    Symbol *symbol = intern_reserved(&link->table, name, &added);
    link->table.count += added;
    return symbol;
}

Symbol *find_symbol(const Link *link, Text name) {
    const SymbolTable *table = &link->table;
    if (!table->capacity)
        return NULL;
    uint32_t hash = text_hash(name);
    for (size_t i = hash;; i++) {
        Symbol *symbol = table->slots[i & (table->capacity - 1)];
        if (!symbol || is_called(symbol, name, hash))
            return symbol;
    }
}

Text filing_name(const char *name) {
    const char *end = strchrnul(name, '@');
    return *end && end[1] != '@' ? text_of(name) : (Text){name, end - name};
}

// ---- References

void list_symbol(Link *link, Symbol *symbol) {
    if (symbol->is_listed)
        return;
    symbol->is_listed = true;
    VECTOR_PUSH(link->globals, symbol);
}

void add_reference(Link *link, Symbol *symbol, bool is_weak) {
    if (is_weak ? symbol->is_referenced : symbol->is_required)
        return;
    list_symbol(link, symbol);
    symbol->is_referenced = true;
    symbol->is_required = !is_weak;
    if (symbol->kind <= SYMBOL_SHARED)
        VECTOR_PUSH(link->wanted, symbol);
}

static void redirect(Link *link, const char *from, const char *to) {
    intern_symbol(link, text_of(from))->is_redirected = true;
    map_put(&link->redirections, text_of(from), intern_symbol(link, text_of(to)));
}

static void add_references(Link *link, const Strings *names) {
    for (size_t i = 0; i < names->count; i++)
        add_reference(link, intern_symbol(link, text_of(names->items[i])), false);
}

void set_entry(Link *link, const char *name) {
    link->entry = intern_symbol(link, text_of(name));
    if (!isdigit((unsigned char)*name)) // which would be an address
        add_reference(link, link->entry, false);
}

void add_option_symbols(Link *link) {
    const Options *options = &link->options;
    for (size_t i = 0; i < options->traced_symbols.count; i++)
        intern_symbol(link, text_of(options->traced_symbols.items[i]))->is_traced = true;
    for (size_t i = 0; i < options->wrapped.count; i++) {
        const char *name = options->wrapped.items[i];
        redirect(link, name, format_string("__wrap_%s", name));
        redirect(link, format_string("__real_%s", name), name);
    }
    add_references(link, &options->undefined);
    add_references(link, &options->required);
    if (options->entry)
        set_entry(link, options->entry);
}

// ---- Definitions

void define_internally(Link *link, Symbol *symbol, InputSection *section, uint64_t value) {
    list_symbol(link, symbol);
    symbol->kind = SYMBOL_DEFINED;
    symbol->binding = STB_GLOBAL;
    symbol->type = STT_NOTYPE;
    symbol->file = link->internal;
    symbol->section = section;
    symbol->value = value;
    symbol->size = 0;
    symbol->version = 0;
}

// The stronger definition wins, and of two that are equal, the first.
typedef enum Strength { STRENGTH_NONE, STRENGTH_WEAK, STRENGTH_COMMON, STRENGTH_STRONG } Strength;

static Strength strength(SymbolKind kind, unsigned binding) {
    if (kind == SYMBOL_DEFINED)
        return binding == STB_GLOBAL ? STRENGTH_STRONG : STRENGTH_WEAK;
    return kind == SYMBOL_COMMON ? STRENGTH_COMMON : STRENGTH_NONE;
}

static void resolve_tie(Link *link, InputFile *file, uint32_t index, InputSection *section) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    Symbol *symbol = file->symbols[index];
    if (symbol->kind == SYMBOL_COMMON) {
        symbol->size = MAX(symbol->size, entry->size);
        symbol->value = MAX(symbol->value, entry->value);
        return;
    }
    if (symbol->binding != STB_GLOBAL)
        return;
    if (symbol->section != section || symbol->value != entry->value) {
        if (!link->options.allow_multiple_definition)
            report_duplicate(link, symbol, file, index);
    } else if (symbol->file == file && strstr(elf_symbol_name(file, index), "@@")) {
        // ".symver f, f@@V2" leaves both names in the object. The one with the version counts.
        symbol->input_index = index;
        symbol->name = elf_symbol_name(file, index);
    }
}

static void add_definition(Link *link, InputFile *file, uint32_t index, InputSection *section) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    Symbol *symbol = file->symbols[index];
    SymbolKind kind = is_common(entry) ? SYMBOL_COMMON : SYMBOL_DEFINED;
    Strength challenger = strength(kind, ELF64_ST_BIND(entry->info));
    Strength holder = strength(symbol->kind, symbol->binding);
    if (challenger == holder)
        resolve_tie(link, file, index, section);
    if (challenger <= holder)
        return;
    list_symbol(link, symbol);
    symbol->kind = kind;
    symbol->name = elf_symbol_name(file, index); // this spelling has the @@VERSION, if any
    symbol->binding = ELF64_ST_BIND(entry->info);
    symbol->type = kind == SYMBOL_COMMON && ELF64_ST_TYPE(entry->info) != STT_TLS
                       ? STT_OBJECT
                       : ELF64_ST_TYPE(entry->info);
    symbol->file = file;
    symbol->input_index = index;
    symbol->section = section;
    symbol->value = entry->value;
    symbol->size = entry->size;
    symbol->version = 0;
    if (kind == SYMBOL_COMMON) // an archive may yet have an initialised definition
        VECTOR_PUSH(link->wanted, symbol);
}

// The most restrictive visibility that any object asks for applies to them all.
static void restrict_visibility(Symbol *symbol, unsigned visibility) {
    if (visibility != STV_DEFAULT &&
        (symbol->visibility == STV_DEFAULT || visibility < symbol->visibility))
        symbol->visibility = visibility;
}

static void resolve_symbol(Link *link, InputFile *file, uint32_t index) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    Symbol *symbol = file->symbols[index];
    if (UNLIKELY(symbol->is_redirected) && entry->section == SHN_UNDEF)
        symbol = file->symbols[index] = map_get(&link->redirections, symbol_name(symbol));
    restrict_visibility(symbol, ELF64_ST_VISIBILITY(entry->other));
    InputSection *section = file->sections[elf_symbol_section(file, index)];
    bool defines = entry->section != SHN_UNDEF && !(section && section->is_discarded);
    if (UNLIKELY(symbol->is_traced))
        trace_symbol(link, symbol, file, defines);
    if (defines) {
        add_definition(link, file, index, section);
        return;
    }
    add_reference(link, symbol, !section && ELF64_ST_BIND(entry->info) == STB_WEAK);
    if (symbol->kind == SYMBOL_UNDEFINED && symbol->type == STT_NOTYPE)
        symbol->type = ELF64_ST_TYPE(entry->info);
}

// ---- Groups

// Debug sections that refer into a dropped section are sent to its twin, the one that was kept.
static void drop_section(InputSection *section, InputSection *twin) {
    section->is_live = false;
    section->is_discarded = true;
    if (!(section->flags & SHF_ALLOC))
        section->linked = twin && string_equal(twin->name, section->name) ? twin : NULL;
}

static void drop_group(Group *group, const Group *kept) {
    group->is_dropped = true;
    for (uint32_t i = 0; i < group->member_count; i++) {
        InputSection *section = member_of_group(group, i);
        if (!section)
            continue;
        bool needs_twin = !(section->flags & SHF_ALLOC) && i < kept->member_count;
        drop_section(section, needs_twin ? member_of_group(kept, i) : NULL);
    }
}

// Each is like a group of one, whose signature is the section's name.
static void resolve_link_once(Link *link, const InputFile *file) {
    for (size_t i = 0; i < file->link_once.count; i++) {
        InputSection *section = file->link_once.items[i];
        void **kept = map_slot(&link->link_once, text_of(section->name));
        if (*kept)
            drop_section(section, *kept);
        else
            *kept = section;
    }
}

void resolve_object(Link *link, InputFile *file) {
    prefetch_globals(file);
    for (uint32_t i = 0; i < file->group_count; i++) {
        Group *group = &file->groups[i];
        if (!(group->flags & GRP_COMDAT))
            continue;
        if (group->signature->group)
            drop_group(group, group->signature->group);
        else
            group->signature->group = group;
    }
    resolve_link_once(link, file);
    for (uint32_t i = file->first_global; i < file->symbol_count; i++)
        resolve_symbol(link, file, i);
}
