#include "binutils/common/lines/debug_info.h"

#include "binutils/common/object/contents.h"
#include "binutils/common/object/relocate.h"
#include "lib/base/buffer.h"

#include <dwarf.h>

static const Section *either_section(const Object *object, const char *name, const char *old_name) {
    const Section *section = object_section_named(object, name);
    return section ? section : object_section_named(object, old_name);
}

static bool has_dwarf(const Object *object) {
    const Section *info = either_section(object, ".debug_info", ".zdebug_info");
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
        Elf_Data *data = target && is_dwarf(target) ? elf_getdata(target->handle, NULL) : NULL;
        if (data)
            apply_relocations(data->d_buf, data->d_size, &table, &object->sections[i],
                              info->shifts);
    }
    symbols_free(&table);
    return true;
}

// Puts the section's plain contents at the end of the copy, and points its header there.
static bool append_expanded(Buffer *copy, const Object *object, size_t index) {
    const Section *section = &object->sections[index];
    Contents plain;
    if (!contents_load(&plain, object, section))
        return false;
    size_t word = object_word_size(object);
    size_t header_size = object->is_64_bit ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr);
    // After the name and the type come four words: the flags, address, offset and size.
    char *words = copy->bytes + object->header.e_shoff + index * header_size + 2 * sizeof(uint32_t);
    object_store(object, words, section->header.sh_flags & ~(uint64_t)SHF_COMPRESSED, word);
    object_store(object, words + 2 * word, copy->length, word);
    object_store(object, words + 3 * word, plain.text.length, word);
    put_bytes(copy, plain.text.bytes, plain.text.length);
    contents_free(&plain);
    return true;
}

// libelf does not know zstd, so sections are expanded before it sees the copy.
static bool open_expanded_copy(Object *opened, const Object *source) {
    Buffer copy = {0};
    put_bytes(&copy, source->bytes, source->size);
    bool is_sound = true;
    for (size_t i = 1; i < source->section_count && is_sound; i++)
        if (is_dwarf(&source->sections[i]) && source->sections[i].header.sh_flags & SHF_COMPRESSED)
            is_sound = append_expanded(&copy, source, i);
    if (is_sound && object_open(opened, source->name, copy.bytes, copy.length))
        return true;
    buffer_free(&copy);
    return false;
}

static bool expand_old_sections(const Object *object) {
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *section = &object->sections[i];
        if (is_dwarf(section) && has_old_compression(section) &&
            elf_compress_gnu(section->handle, 0, 0) < 0)
            return object_error(object, "cannot decompress %s: %s", section->name, elf_errmsg(-1));
    }
    return true;
}

static bool must_change(const Object *object) {
    for (size_t i = 1; i < object->section_count; i++)
        if (is_compressed(&object->sections[i]))
            return true;
    return object->header.e_type == ET_REL;
}

// libelf changes a file where it lies in memory, and ours is mapped read-only.
static bool prepare_copy(DebugInfo *info, const Object *source, bool is_relocatable) {
    return open_expanded_copy(&info->copy, source) && expand_old_sections(&info->copy) &&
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
    if (must_change(source)) {
        if (!prepare_copy(info, source, is_relocatable))
            return;
        source = &info->copy;
    }
    info->source = source;
    info->dwarf = dwarf_begin_elf(source->elf, DWARF_C_READ, NULL);
    if (!info->dwarf)
        object_error(source, "cannot read the debugging information: %s", dwarf_errmsg(-1));
    const Section *lines = either_section(source, ".debug_line", ".zdebug_line");
    const Elf_Data *data = lines ? elf_getdata(lines->handle, NULL) : NULL;
    info->line_programs = data && data->d_buf ? (Text){data->d_buf, data->d_size} : text_of("");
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
