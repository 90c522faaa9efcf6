#include "binutils/common/debug_info.h"

#include "binutils/common/symbols.h"
#include "lib/base/buffer.h"

#include <elfutils/libdwelf.h>
#include <zlib.h>

#define DEBUG_FOLDER "/usr/lib/debug"

// The relocations that DWARF uses for addresses and offsets: each stores a symbol's value.
static const struct {
    uint16_t machine, type, size;
} absolute_relocations[] = {
    {EM_X86_64, R_X86_64_64, 8},
    {EM_X86_64, R_X86_64_32, 4},
    {EM_386, R_386_32, 4},
    {EM_ARM, R_ARM_ABS32, 4},
    {EM_AARCH64, R_AARCH64_ABS64, 8},
    {EM_AARCH64, R_AARCH64_ABS32, 4},
    {EM_PPC64, R_PPC64_ADDR64, 8},
    {EM_PPC64, R_PPC64_ADDR32, 4},
    {EM_PPC, R_PPC_ADDR32, 4},
    {EM_MIPS, R_MIPS_32, 4},
    {EM_S390, R_390_64, 8},
    {EM_S390, R_390_32, 4},
};

static size_t relocation_size(unsigned machine, unsigned type) {
    for (size_t i = 0; i < COUNT_OF(absolute_relocations); i++)
        if (absolute_relocations[i].machine == machine && absolute_relocations[i].type == type)
            return absolute_relocations[i].size;
    return 0;
}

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

// Takes over `path`. A file found by its name must have the checksum that the program recorded.
static bool try_separate_file(DebugInfo *info, char *path, const GElf_Word *checksum) {
    File *file = &info->separate_file;
    if (stat(path, &file->status) == 0 && S_ISREG(file->status.st_mode) && file_read(file, path)) {
        if ((!checksum || crc32_z(0, (const Bytef *)file->bytes, file->size) == *checksum) &&
            object_open(&info->separate, path, file->bytes, file->size)) {
            info->separate_path = path;
            return true;
        }
        file_release(file);
    }
    free(path);
    return false;
}

static bool find_by_build_id(DebugInfo *info, const Object *object) {
    const void *id;
    ssize_t size = dwelf_elf_gnu_build_id(object->elf, &id);
    if (size <= 0)
        return false;
    Buffer path = {0};
    put_string(&path, DEBUG_FOLDER "/.build-id/");
    for (ssize_t i = 0; i < size; i++)
        put_format(&path, "%s%02x", i == 1 ? "/" : "", ((const uint8_t *)id)[i]);
    put_string(&path, ".debug");
    return try_separate_file(info, buffer_string(&path), NULL);
}

static bool find_by_debug_link(DebugInfo *info, const Object *object) {
    GElf_Word checksum;
    const char *name = dwelf_elf_gnu_debuglink(object->elf, &checksum);
    char *real_path = name ? realpath(object->name, NULL) : NULL;
    if (!real_path)
        return false;
    char *folder = path_folder(real_path);
    bool found =
        try_separate_file(info, format_string("%s%s", folder, name), &checksum) ||
        try_separate_file(info, format_string("%s.debug/%s", folder, name), &checksum) ||
        try_separate_file(info, format_string(DEBUG_FOLDER "%s%s", folder, name), &checksum);
    free(folder);
    free(real_path);
    return found;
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

static void apply_relocations(const DebugInfo *info, const SymbolTable *table,
                              const Section *relocations, const Section *target) {
    const Object *object = table->object;
    Elf_Data *entries = section_data(relocations), *contents = elf_getdata(target->handle, NULL);
    GElf_Rela entry;
    for (size_t i = 0; contents && relocation_at(entries, i, &entry); i++) {
        size_t size = relocation_size(object->header.e_machine, GELF_R_TYPE(entry.r_info));
        size_t symbol = GELF_R_SYM(entry.r_info);
        if (!size || symbol >= table->count || !range_fits(entry.r_offset, size, contents->d_size))
            continue;
        char *place = (char *)contents->d_buf + entry.r_offset;
        uint64_t value = table->symbols[symbol].st_value + entry.r_addend;
        const Section *home = symbol_section(table, symbol);
        if (home)
            value += home->header.sh_addr + info->shifts[home - object->sections];
        if (relocations->header.sh_type == SHT_REL)
            value += object_load(object, place, size);
        object_store(object, place, value, size);
    }
}

static bool relocate(DebugInfo *info, const Object *object) {
    SymbolTable table;
    if (!symbols_load(&table, object, object->symbols))
        return false;
    place_sections(info, object);
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *target = relocation_target(object, &object->sections[i]);
        if (target && is_dwarf(target))
            apply_relocations(info, &table, &object->sections[i], target);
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
    if (!has_dwarf(object) && !is_relocatable &&
        (find_by_build_id(info, object) || find_by_debug_link(info, object)))
        source = &info->separate;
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
    object_close(&info->separate);
    file_release(&info->separate_file);
    free(info->separate_path);
    free(info->shifts);
}
