// An object's section headers describe two kinds of thing: contents, which become InputSections,
// and tables about those contents (relocations, groups), which are attached to them here. Nothing
// is copied, but for the tables of a 32-bit file, and the contents themselves are not touched until
// they are known to be needed.
#include "ld/input/object.h"

#include "ld/input/compressed.h"
#include "ld/input/elf_file.h"
#include "ld/input/symbols.h"
#include "ld/report.h"
#include "ld/sections/family.h"
#include "lib/elf/ir_section.h"
#include "lib/elf/section_types.h"
#include "lib/types/record.h"

// This keeps sums of sizes from overflowing.
#define LARGEST_SECTION ((uint64_t)1 << 46)

bool is_debug_section(const char *name) {
    return starts_with(name, ".debug") || starts_with(name, ".stab");
}

// ---- Sections

static bool is_table(uint32_t type) {
    return type == SHT_NULL || type == SHT_SYMTAB || type == SHT_STRTAB || type == SHT_RELA ||
           type == SHT_REL || type == SHT_GROUP || type == SHT_SYMTAB_SHNDX;
}

static bool is_valid_extent(uint64_t size, uint64_t alignment) {
    return size <= LARGEST_SECTION && alignment <= LARGEST_ALIGNMENT &&
           (!alignment || is_power_of_two(alignment));
}

// `name` is that of a section or of a common symbol.
COLD static bool refuse_extent(const InputFile *file, const char *name, uint64_t size,
                               uint64_t alignment) {
    if (size > LARGEST_SECTION)
        return refuse(file, "makes %s larger than the limit of 64 TiB", name);
    if (is_power_of_two(alignment))
        return refuse(file, "aligns %s to more than the limit of 1 GiB", name);
    return damaged(file, "an alignment is not a power of two");
}

// Some sections are messages to the linker, rather than part of the program.
static bool is_for_output(const Link *link, InputFile *file, InputSection *section) {
    if (section->type == SHT_NOTE && string_equal(section->name, ".note.gnu.property")) {
        VECTOR_PUSH(file->properties, section);
        return false;
    }
    if (section->type == SHT_NOTE && string_equal(section->name, ".note.gnu.build-id"))
        return false;
    // Tables for stack traces cannot be laid end to end, and only repeat part of .eh_frame.
    if (section->type == SECTION_TYPE_SFRAME ||
        (!section->family && string_equal(section->name, ".sframe")))
        return false;
    if (section->flags & SHF_ALLOC && !(section->flags & SHF_EXCLUDE))
        return true;
    if (is_debug_section(section->name) && link->options.strip_debug)
        return false;
    if (string_equal(section->name, ".note.GNU-stack")) {
        file->wants_executable_stack |= section->flags & SHF_EXECINSTR;
        return is_relocatable(link) && link->options.stack == STACK_AS_OBJECTS_ASK;
    }
    // The table of significant addresses depends on the symbols' order, and IR on all of its
    // object.
    if (is_relocatable(link))
        return section->type != SECTION_TYPE_ADDRSIG && !string_equal(section->name, IR_SECTION);
    if (starts_with(section->name, ".gnu.warning")) {
        VECTOR_PUSH(file->notices, section);
        return false;
    }
    return !(section->flags & SHF_EXCLUDE);
}

// A pass that wants only a few sections finds them on a list, and need not look at them all.
static void list_for_passes(InputFile *file, InputSection *section) {
    if (section->flags & SHF_MERGE)
        VECTOR_PUSH(file->mergeable, section);
    if (section->family == FAMILY_FRAMES && section->data && section->is_live)
        VECTOR_PUSH(file->frames, section);
    if (section->family)
        return;
    if (is_old_function_list(section->name)) {
        VECTOR_PUSH(file->old_function_lists, section);
    } else if (starts_with(section->name, LINK_ONCE_PREFIX)) {
        section->family = link_once_family(section->name);
        if (!(section->flags & SHF_GROUP))
            VECTOR_PUSH(file->link_once, section);
    }
}

// Another linker's -r keeps sections of one name apart if their types differ.
static void add_types(InputFile *file, Text more) {
    if (file->types.length) {
        Buffer both = {0};
        put_text(&both, file->types);
        put_text(&both, more);
        more = (Text){both.bytes, both.length};
    }
    file->types = more;
}

static bool read_section(const Link *link, InputFile *file, uint32_t index) {
    const ElfSection *header = &file->headers[index];
    InputSection *section = file->sections[index] = &file->section_store[file->stored_sections++];
    section->file = file;
    section->name = string_at(file->section_names, header->name);
    section->type = header->type == machine.unwind_section_type ? SHT_PROGBITS : header->type;
    section->flags = header->flags;
    section->size = section->input_size = header->size;
    section->alignment = header->alignment;
    section->entry_size = header->entry_size;
    section->data = header->type == SHT_NOBITS ? NULL : file->bytes + header->offset;
    const char *fault =
        header->type == SHT_PROGBITS ? NULL : section_type_fault(header->type, header->flags);
    if (fault)
        return refuse(file, "has the section %s, which %s", section->name, fault);
    if (section->flags & SHF_COMPRESSED && !read_compression_header(section))
        return false;
    if (!(section->flags & SHF_ALLOC) && starts_with(section->name, ".zdebug_"))
        return refuse(file, "has %s, in an obsolete form of compression; compile with -gz=zlib",
                      section->name);
    if (!is_valid_extent(section->size, section->alignment))
        return refuse_extent(file, section->name, section->size, section->alignment);
    section->alignment = MAX(section->alignment, 1);
    section->family = section_family(section->name);
    section->is_live = is_for_output(link, file, section);
    section->is_discarded = !section->is_live;
    if (header->flags & SHF_EXCLUDE && string_equal(section->name, TYPES_SECTION))
        add_types(file, header_contents(file, header));
    else if (header->flags & SHF_EXCLUDE && string_equal(section->name, IR_SECTION))
        file->ir = header_contents(file, header);
    list_for_passes(file, section);
    return true;
}

static InputSection *section_at(const InputFile *file, uint32_t index) {
    return index < file->section_count ? file->sections[index] : NULL;
}

static bool attach_relocations(InputFile *file, const ElfSection *header) {
    InputSection *section = section_at(file, header->info);
    uint64_t count = header->size / relocation_size();
    if (header->type != relocation_section_type())
        return refuse(file, "has relocations %s addends, which %s never uses",
                      machine.has_addends ? "without" : "with", machine.target->name);
    if (!count)
        return true;
    if (!section || !section->data || section->relocations || count > UINT32_MAX)
        return damaged(file, "a table of relocations belongs to no section");
    // The addends may be among the contents.
    if (!machine.has_addends && section->flags & SHF_COMPRESSED && !decompress_section(section))
        return false;
    section->relocations = load_relocations(file->bytes + header->offset, count, section);
    section->relocation_count = count;
    return true;
}

// ---- Symbols

static bool check_common(const InputFile *file, uint32_t index) {
    if (string_equal(elf_symbol_name(file, index), "__gnu_lto_slim")) // gcc's marker
        return refuse(file, "is an LTO object, with no machine code; compile it without -flto, "
                            "or with -ffat-lto-objects");
    const ElfSymbol *entry = &file->elf_symbols[index];
    if (index < file->first_global)
        return damaged(file, "a common symbol is among the local ones");
    return is_valid_extent(entry->size, entry->value) ||
           refuse_extent(file, elf_symbol_name(file, index), entry->size, entry->value);
}

static bool check_symbol(const InputFile *file, uint32_t index) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    if (is_common(entry))
        return check_common(file, index);
    if (elf_symbol_section(file, index) >= file->section_count)
        return damaged(file, "a symbol is in a section that does not exist");
    if (entry->name >= MAX(file->symbol_names.length, 1))
        return damaged(file, "a symbol's name lies outside the string table");
    if (index >= file->first_global && ELF64_ST_BIND(entry->info) == STB_LOCAL)
        return damaged(file, "a local symbol is among the global ones");
    return true;
}

static void read_local(InputFile *file, uint32_t index, Symbol *symbol) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    symbol->name = elf_symbol_name(file, index);
    symbol->name_length = entry->name ? strlen(symbol->name) : 0;
    symbol->kind = SYMBOL_DEFINED;
    symbol->type = ELF64_ST_TYPE(entry->info);
    symbol->visibility = ELF64_ST_VISIBILITY(entry->other);
    symbol->file = file;
    symbol->input_index = index;
    symbol->section = file->sections[elf_symbol_section(file, index)];
    symbol->value = entry->value;
    symbol->size = entry->size;
    file->symbols[index] = symbol;
}

static void intern_globals(Link *link, InputFile *file, size_t *added) {
    for (size_t first = file->first_global; first < file->symbol_count; first += BATCH_SIZE) {
        Text names[BATCH_SIZE];
        size_t count = MIN(file->symbol_count - first, BATCH_SIZE);
        for (size_t i = 0; i < count; i++)
            names[i] = filing_name(elf_symbol_name(file, first + i));
        intern_batch(&link->table, names, count, file->symbols + first, added);
    }
}

static bool read_symbols(Link *link, InputFile *file, size_t *added) {
    Text names = file->symbol_names;
    file->has_versions = names.length && memchr(names.bytes, '@', names.length);
    file->symbols = NEW_ARRAY(Symbol *, file->symbol_count);
    Symbol *locals = NEW_ARRAY(Symbol, file->first_global);
    for (uint32_t i = 0; i < file->symbol_count; i++) {
        if (!check_symbol(file, i))
            return false;
        if (i < file->first_global)
            read_local(file, i, &locals[i]);
    }
    intern_globals(link, file, added);
    return true;
}

// ---- Groups

static bool read_group(Link *link, InputFile *file, const ElfSection *header, size_t *added) {
    if (header->size < sizeof(uint32_t) || header->info >= file->symbol_count)
        return damaged(file, "a section group has no signature");
    Group *group = &file->groups[file->group_count++];
    const char *words = file->bytes + header->offset;
    *group = (Group){.file = file,
                     .signature = file->symbols[header->info],
                     .signature_index = header->info,
                     .flags = load32(words),
                     .members = words + sizeof(uint32_t),
                     .member_count = header->size / sizeof(uint32_t) - 1};
    if (header->info < file->first_global) { // only its name matters
        const Symbol *local = group->signature;
        bool is_section = local->type == STT_SECTION && local->section;
        Text name = text_of(is_section ? local->section->name : local->name);
        group->signature = intern_reserved(&link->table, name, added);
    }
    for (uint32_t i = 0; i < group->member_count; i++) {
        uint32_t member = load32(group->members + i * sizeof(uint32_t));
        if (member >= file->section_count)
            return damaged(file, "a section group has a member that does not exist");
        if (file->sections[member])
            file->sections[member]->group = group;
    }
    return true;
}

// ---- The file

size_t most_new_symbols(const InputFile *file) {
    size_t count = file->symbol_count - file->first_global;
    for (uint32_t i = 0; i < file->section_count; i++)
        count += file->headers[i].type == SHT_GROUP && file->headers[i].info < file->first_global;
    return count;
}

static bool read_table(Link *link, InputFile *file, uint32_t index, size_t *added) {
    const ElfSection *header = &file->headers[index];
    switch (header->type) {
    case SHT_REL:
    case SHT_RELA: return attach_relocations(file, header);
    case SHT_GROUP: return read_group(link, file, header, added);
    default:
        if (header->flags & SHF_LINK_ORDER && file->sections[index])
            file->sections[index]->linked = section_at(file, header->link);
        return true;
    }
}

bool read_object(Link *link, InputFile *file) {
    file->sections = NEW_ARRAY(InputSection *, file->section_count);
    size_t group_count = 0, content_count = 0, added = 0;
    prefetch_bytes(file->section_names.bytes, file->section_names.length);
    prefetch_bytes(file->elf_symbols, file->symbol_count * sizeof(ElfSymbol));
    for (uint32_t i = 1; i < file->section_count; i++) {
        group_count += file->headers[i].type == SHT_GROUP;
        content_count += !is_table(file->headers[i].type);
    }
    file->section_store = NEW_ARRAY(InputSection, content_count);
    for (uint32_t i = 1; i < file->section_count; i++) {
        if (is_table(file->headers[i].type))
            continue;
        if (file->headers[i].type == machine.attributes_section_type)
            file->attributes = header_contents(file, &file->headers[i]);
        else if (!read_section(link, file, i))
            return false;
    }
    file->groups = NEW_ARRAY(Group, group_count);
    bool is_sound = read_symbols(link, file, &added);
    for (uint32_t i = 1; i < file->section_count && is_sound; i++)
        is_sound = read_table(link, file, i, &added);
    link->table.count += added;
    return is_sound;
}
