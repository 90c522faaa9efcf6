// Resolution: of all the definitions of a name, and of all the groups with one signature, one is
// chosen. Each object in its turn challenges the choices made so far.
#include "ld/load/resolve.h"

#include "ld/input/elf_file.h"
#include "ld/input/symbols.h"
#include "ld/messages/messages.h"
#include "ld/sections/family.h"

// ---- Symbols

// The stronger definition wins, and of two that are equal, the first.
typedef enum Strength { STRENGTH_NONE, STRENGTH_WEAK, STRENGTH_COMMON, STRENGTH_STRONG } Strength;

static Strength strength(SymbolKind kind, unsigned binding) {
    if (kind == SYMBOL_DEFINED)
        return binding == STB_GLOBAL ? STRENGTH_STRONG : STRENGTH_WEAK;
    return kind == SYMBOL_COMMON ? STRENGTH_COMMON : STRENGTH_NONE;
}

// Whether the file has "NAME@VERSION" at the same place as the plain NAME at `index`.
static bool has_retired_alias(const InputFile *file, uint32_t index) {
    const ElfSymbol *plain = &file->elf_symbols[index];
    const Symbol *symbol = file->symbols[index];
    if (strchr(elf_symbol_name(file, index), '@'))
        return false;
    for (uint32_t i = file->first_global; i < file->symbol_count; i++)
        if (file->elf_symbols[i].value == plain->value && file->symbols[i] != symbol &&
            elf_symbol_section(file, i) == elf_symbol_section(file, index) &&
            text_equal(symbol_base_name(file->symbols[i]), symbol_name(symbol)))
            return true;
    return false;
}

// Whether the compiler has said that any one copy will do. Older start-up files for i386 say so of
// __x86.get_pc_thunk.bx in the old way, and the code that they are linked with in the new.
static bool is_one_of_many(const InputSection *section) {
    return section && ((section->group && section->group->flags & GRP_COMDAT) ||
                       starts_with(section->name, LINK_ONCE_PREFIX));
}

static bool are_old_and_new_copies(const InputSection *a, const InputSection *b) {
    return is_one_of_many(a) && is_one_of_many(b) && !a->group != !b->group;
}

// Returns whether the newcomer wins. ".symver f, f@@V2" and ".symver f, f@V1" both leave a plain f
// in the object, and that gives way to the same object's f@@V2.
static bool resolve_tie(Link *link, InputFile *file, uint32_t index, const InputSection *section) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    Symbol *symbol = file->symbols[index];
    if (symbol->kind == SYMBOL_COMMON) {
        symbol->size = MAX(symbol->size, entry->size);
        symbol->value = MAX(symbol->value, entry->value);
        return false;
    }
    bool is_same = symbol->section == section && symbol->value == entry->value;
    if (symbol->file == file) {
        bool old_is_plain = !strstr(symbol->name, "@@");
        bool new_is_plain = !strstr(elf_symbol_name(file, index), "@@");
        if (old_is_plain != new_is_plain &&
            (is_same || has_retired_alias(file, old_is_plain ? symbol->input_index : index)))
            return old_is_plain;
        is_same &= old_is_plain; // a name has only one default version
    }
    if (file->gives_only_symbols || symbol->file->gives_only_symbols)
        is_same |= !link->options.refuses_lent_duplicates;
    if (!is_same && symbol->binding == STB_GLOBAL && !link->options.allow_multiple_definition &&
        !are_old_and_new_copies(symbol->section, section))
        report_duplicate(link, symbol, file, index);
    return false;
}

static void add_definition(Link *link, InputFile *file, uint32_t index, InputSection *section) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    Symbol *symbol = file->symbols[index];
    SymbolKind kind = is_common(entry) ? SYMBOL_COMMON : SYMBOL_DEFINED;
    Strength challenger = strength(kind, ELF64_ST_BIND(entry->info));
    Strength holder = strength(symbol->kind, symbol->binding);
    if (UNLIKELY(link->options.warn_common))
        report_common(link, symbol, file, index);
    if (challenger < holder || (challenger == holder && !resolve_tie(link, file, index, section)))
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
    if (UNLIKELY(entry->other & SYMBOL_VARIANT_CALL))
        symbol->is_variant = true;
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

static void list_versioned_definitions(Link *link, const InputFile *file) {
    if (!file->has_versions)
        return;
    for (uint32_t i = file->first_global; i < file->symbol_count; i++)
        if (is_owner(file, i) && strchr(elf_symbol_name(file, i), '@'))
            VECTOR_PUSH(link->versioned, file->symbols[i]);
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

static void prefetch_for_resolving(const InputFile *file) {
    for (uint32_t i = file->first_global; i < file->symbol_count; i++) {
        __builtin_prefetch(file->symbols[i]);
        __builtin_prefetch(&global_of(file->symbols[i])->group);
        __builtin_prefetch(&file->elf_symbols[i]);
    }
    prefetch_bytes(file->groups, file->group_count * sizeof(Group));
    prefetch_bytes(file->sections, file->section_count * sizeof(InputSection *));
    for (size_t i = 0; i < file->stored_sections; i++)
        __builtin_prefetch(&file->section_store[i].is_discarded);
}

void resolve_object(Link *link, InputFile *file) {
    prefetch_for_resolving(file);
    for (uint32_t i = 0; i < file->group_count; i++) {
        Group *group = &file->groups[i];
        if (!(group->flags & GRP_COMDAT))
            continue;
        if (global_of(group->signature)->group)
            drop_group(group, global_of(group->signature)->group);
        else
            global_of(group->signature)->group = group;
    }
    resolve_link_once(link, file);
    for (uint32_t i = file->first_global; i < file->symbol_count; i++)
        resolve_symbol(link, file, i);
    list_versioned_definitions(link, file);
}
