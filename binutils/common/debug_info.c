#include "binutils/common/debug_info.h"

#include "binutils/common/contents.h"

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
        Elf_Data *data = target && is_dwarf(target) ? elf_getdata(target->handle, NULL) : NULL;
        if (data)
            apply_relocations(data->d_buf, data->d_size, &table, &object->sections[i],
                              info->shifts);
    }
    symbols_free(&table);
    return true;
}

static bool decompress(const Object *object) {
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *section = &object->sections[i];
        if (!is_dwarf(section) || !is_compressed(section))
            continue;
        if ((has_old_compression(section) ? elf_compress_gnu(section->handle, 0, 0)
                                          : elf_compress(section->handle, 0, 0)) < 0)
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
    char *bytes = memcpy(allocate(source->size), source->bytes, source->size);
    if (!object_open(&info->copy, source->name, bytes, source->size)) {
        free(bytes);
        return false;
    }
    return decompress(&info->copy) && (!is_relocatable || relocate(info, &info->copy));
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
