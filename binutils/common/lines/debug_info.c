#include "binutils/common/lines/debug_info.h"

#include "binutils/common/command/threads.h"
#include "binutils/common/object/contents.h"
#include "binutils/common/object/relocate.h"
#include "lib/base/heap.h"
#include "lib/diag/diag.h"

#include <dwarf.h>

static bool has_dwarf(const Object *object) {
    const Section *info = object_section_named(object, ".debug_info");
    if (!info)
        info = object_section_named(object, ".zdebug_info");
    return info && section_bytes(object, info).length;
}

static bool has_old_compression(const Section *section) {
    return starts_with(section->name, ".zdebug_");
}

static bool is_dwarf(const Section *section) {
    return section->header.sh_type != SHT_NOBITS &&
           (starts_with(section->name, ".debug_") || has_old_compression(section));
}

static bool is_compressed(const Section *section) {
    return section->header.sh_flags & SHF_COMPRESSED || has_old_compression(section);
}

static void place_sections(DebugInfo *info, const Object *object) {
    uint64_t next = 0;
    for (size_t i = 1; i < object->section_count; i++) {
        const GElf_Shdr *header = &object->sections[i].header;
        if (header->sh_flags & SHF_ALLOC) {
            info->shifts[i] = next - header->sh_addr;
            next += header->sh_size + 1; // the gap keeps an end apart from the next start
        }
    }
}

static bool relocate(DebugInfo *info, const Object *object) {
    SymbolTable table;
    if (!symbols_load(&table, object, object->symbols))
        return false;
    place_sections(info, object);
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *target = relocation_target(object, &object->sections[i]);
        Text bytes = target && is_dwarf(target) ? section_bytes(object, target) : (Text){0};
        if (bytes.length)
            apply_relocations((char *)bytes.bytes, bytes.length, &table, &object->sections[i],
                              info->shifts);
    }
    symbols_free(&table);
    return true;
}

typedef struct Expansion {
    const Object *source;
    char *copy;
    uint64_t *offsets; // in the copy, by section index; 0 for a section that stays as it is
} Expansion;

// Expands the section into its place in the copy, and points its header there.
static void expand_section(void *context, size_t index, Buffer *unused) {
    (void)unused;
    const Expansion *expansion = context;
    const Object *object = expansion->source;
    const Section *section = &object->sections[index];
    uint64_t offset = expansion->offsets[index];
    if (!offset || !section_expand(object, section, expansion->copy + offset))
        return;
    size_t word = object_word_size(object);
    char *header = expansion->copy + object->header.e_shoff + index * object->header.e_shentsize;
    if (has_old_compression(section)) { // ".zdebug_" becomes "..debug_", and starts a byte later
        expansion->copy[section->name - object->bytes + 1] = '.';
        object_store(object, header, section->header.sh_name + 1, sizeof(uint32_t));
    }
    // After the name and the type come four words: the flags, address, offset and size.
    char *words = header + 2 * sizeof(uint32_t);
    object_store(object, words, section->header.sh_flags & ~(uint64_t)SHF_COMPRESSED, word);
    object_store(object, words + 2 * word, offset, word);
    object_store(object, words + 3 * word, section_compression(object, section).size, word);
}

// libelf does not know zstd, so sections are expanded before it sees the copy. They go at its end.
static bool open_expanded_copy(Object *opened, const Object *source) {
    unsigned earlier_errors = diag_error_count;
    Expansion expansion = {.source = source,
                           .offsets = allocate_zeroed(source->section_count, sizeof(uint64_t))};
    size_t size = source->size;
    for (size_t i = 1; i < source->section_count; i++) {
        const Section *section = &source->sections[i];
        Compression compression = section_compression(source, section);
        if (is_dwarf(section) && compression.type && section_can_expand(source, section)) {
            expansion.offsets[i] = size;
            size += compression.size;
        }
    }
    expansion.copy = memcpy(allocate(size), source->bytes, source->size);
    for_each_part(source->section_count, size - source->size, expand_section, &expansion, NULL);
    free(expansion.offsets);
    if (diag_error_count == earlier_errors &&
        object_open(opened, source->name, expansion.copy, size))
        return true;
    free(expansion.copy);
    return false;
}

static bool must_change(const Object *object) {
    for (size_t i = 1; i < object->section_count; i++)
        if (is_compressed(&object->sections[i]))
            return true;
    return object->header.e_type == ET_REL;
}

// The file itself is mapped read-only.
static bool prepare_copy(DebugInfo *info, const Object *source, bool is_relocatable) {
    return open_expanded_copy(&info->copy, source) &&
           (!is_relocatable || relocate(info, &info->copy));
}

void debug_info_open(DebugInfo *info, const Object *object) {
    *info = (DebugInfo){.shifts = allocate_zeroed(object->section_count + 1, sizeof(uint64_t))};
    bool is_relocatable = object->header.e_type == ET_REL;
    const Object *source = object;
    if (!has_dwarf(object) && !is_relocatable && separate_file_open(&info->separate, object))
        source = &info->separate.object;
    if (!has_dwarf(source))
        return;
    heap_expect_input(source->size);
    if (must_change(source)) {
        if (!prepare_copy(info, source, is_relocatable))
            return;
        source = &info->copy;
    }
    info->source = source;
    info->dwarf = dwarf_begin_elf(source->elf, DWARF_C_READ, NULL);
    if (!info->dwarf)
        object_error(source, "cannot read the debugging information: %s", dwarf_errmsg(-1));
}

void debug_info_close(DebugInfo *info) {
    dwarf_end(info->dwarf);
    void *copied_bytes = (void *)info->copy.bytes;
    object_close(&info->copy);
    free(copied_bytes);
    separate_file_close(&info->separate);
    free(info->shifts);
}

// The attribute may come from another unit, even in another file, and counts that unit's files.
const char *declaring_file(Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    Dwarf_Die owner;
    Dwarf_Files *files;
    if (dwarf_formudata(dwarf_attr_integrate(entry, DW_AT_decl_file, &attribute), &number) != 0 ||
        !dwarf_cu_die(attribute.cu, &owner, NULL, NULL, NULL, NULL, NULL, NULL) ||
        dwarf_getsrcfiles(&owner, &files, NULL) != 0)
        return NULL;
    return dwarf_filesrc(files, number, NULL, NULL);
}
