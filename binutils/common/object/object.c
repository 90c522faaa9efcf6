#include "binutils/common/object/object.h"

#include "lib/base/buffer.h"
#include "lib/base/memory.h"
#include "lib/diag/diag.h"
#include "lib/elf/identify.h"

bool object_error(const Object *object, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    put_format_list(&message, format, arguments);
    va_end(arguments);
    report_error("%s: %s", object->name, buffer_string(&message));
    buffer_free(&message);
    return false;
}

static bool has_contents(const Section *section) {
    return section->header.sh_type != SHT_NOBITS && section->header.sh_type != SHT_NULL &&
           section->header.sh_size;
}

static bool read_section_headers(Object *object) {
    size_t count;
    // When the table does not fit in the file, libelf says that there are no sections.
    if (elf_getshdrnum(object->elf, &count) != 0 || (!count && object->header.e_shoff))
        return object_error(object, "the file is truncated: its section headers are missing");
    if (count && object->header.e_shentsize != gelf_fsize(object->elf, ELF_T_SHDR, 1, EV_CURRENT))
        return object_error(object, "the ELF header gives the wrong size for a section header");
    if (object->header.e_shoff % object_word_size(object) || (count && !object->header.e_shoff))
        return object_error(object, "the ELF header gives a bad offset for the section headers");
    object->sections = allocate_zeroed(count + 1, sizeof(Section));
    object->section_count = count;
    for (size_t i = 0; i < count; i++) {
        Section *section = &object->sections[i];
        section->handle = elf_getscn(object->elf, i);
        if (!gelf_getshdr(section->handle, &section->header))
            return object_error(object, "cannot read section %zu: %s", i, elf_errmsg(-1));
        if (has_contents(section) &&
            !range_fits(section->header.sh_offset, section->header.sh_size, object->size))
            return object_error(object, "section %zu runs past the end of the file", i);
        if (i && section->header.sh_type == SHT_SYMTAB && !object->symbols)
            object->symbols = section;
    }
    return true;
}

static bool name_sections(Object *object) {
    if (object->section_count && elf_getshdrstrndx(object->elf, &object->section_names_index) != 0)
        return object_error(object, "cannot find the names of the sections: %s", elf_errmsg(-1));
    Text names = object_string_table(object, object->section_names_index);
    for (size_t i = 0; i < object->section_count; i++) {
        Section *section = &object->sections[i];
        bool is_named = i && object->section_names_index != SHN_UNDEF;
        section->name = is_named ? string_at(names, section->header.sh_name) : "";
        if (!section->name)
            return object_error(object, "the name of section %zu is damaged", i);
    }
    return true;
}

static bool read_file_header(Object *object, const char *name, const char *bytes, size_t size) {
    *object = (Object){.name = name, .bytes = bytes, .size = size};
    if (size < SELFMAG || memcmp(bytes, ELFMAG, SELFMAG) != 0) {
        report_error("%s is %s", name, describe_file_kind(identify_file(name, bytes, size)));
        return false;
    }
    elf_version(EV_CURRENT);
    object->elf = elf_memory((char *)bytes, size);
    if (!object->elf || !gelf_getehdr(object->elf, &object->header)) {
        object_error(object, "the ELF header is truncated or damaged");
        object_close(object);
        return false;
    }
    object->is_64_bit = object->header.e_ident[EI_CLASS] == ELFCLASS64;
    object->is_big_endian = object->header.e_ident[EI_DATA] == ELFDATA2MSB;
    return true;
}

bool object_open(Object *object, const char *name, const char *bytes, size_t size) {
    if (!read_file_header(object, name, bytes, size))
        return false;
    if (read_section_headers(object) && name_sections(object))
        return true;
    object_close(object);
    return false;
}

bool object_salvage(Object *object, const char *name, const char *bytes, size_t size) {
    if (!read_file_header(object, name, bytes, size))
        return false;
    if (!read_section_headers(object) || !name_sections(object)) {
        object->section_count = 0;
        object->symbols = NULL;
    }
    return true;
}

void object_close(Object *object) {
    elf_end(object->elf);
    free(object->sections);
    *object = (Object){0};
}

const Section *object_section(const Object *object, size_t index) {
    return index && index < object->section_count ? &object->sections[index] : NULL;
}

const Section *object_section_named(const Object *object, const char *name) {
    for (size_t i = 1; i < object->section_count; i++)
        if (string_equal(object->sections[i].name, name))
            return &object->sections[i];
    return NULL;
}

const Section *object_section_of_type(const Object *object, uint32_t type) {
    for (size_t i = 1; i < object->section_count; i++)
        if (object->sections[i].header.sh_type == type)
            return &object->sections[i];
    return NULL;
}

Text section_bytes(const Object *object, const Section *section) {
    if (!has_contents(section))
        return (Text){"", 0};
    return (Text){object->bytes + section->header.sh_offset, section->header.sh_size};
}

Text whole_strings(Text bytes) {
    const char *last = memrchr(bytes.bytes, '\0', bytes.length);
    return (Text){bytes.bytes, last ? last + 1 - bytes.bytes : 0};
}

Text object_string_table(const Object *object, size_t index) {
    const Section *section = object_section(object, index);
    if (!section || section->header.sh_type != SHT_STRTAB)
        return (Text){"", 0};
    return whole_strings(section_bytes(object, section));
}

bool object_read_segments(const Object *object, GElf_Phdr **segments, size_t *count) {
    *segments = NULL;
    // libelf counts only the headers that fit in the file.
    size_t promised = object->header.e_phnum;
    if (elf_getphdrnum(object->elf, count) != 0 || (promised != PN_XNUM && *count != promised))
        return object_error(object, "the program headers are truncated or damaged");
    *segments = allocate_zeroed(*count + 1, sizeof **segments);
    for (size_t i = 0; i < *count; i++)
        if (!gelf_getphdr(object->elf, i, &(*segments)[i]))
            return object_error(object, "cannot read the program headers: %s", elf_errmsg(-1));
    return true;
}

Elf_Data *section_data(const Section *section) {
    return section->header.sh_flags & SHF_COMPRESSED ? NULL : elf_getdata(section->handle, NULL);
}

uint64_t object_load(const Object *object, const void *at, size_t size) {
    const uint8_t *bytes = at;
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[object->is_big_endian ? i : size - 1 - i];
    return value;
}

void object_store(const Object *object, void *at, uint64_t value, size_t size) {
    uint8_t *bytes = at;
    for (size_t i = 0; i < size; i++, value >>= 8)
        bytes[object->is_big_endian ? size - 1 - i : i] = value;
}

const Section *relocation_target(const Object *object, const Section *section) {
    const GElf_Shdr *header = &section->header;
    if (header->sh_type != SHT_REL && header->sh_type != SHT_RELA)
        return NULL;
    const Section *symbols = object_section(object, header->sh_link);
    bool is_dynamic = header->sh_flags & SHF_ALLOC && object->header.e_type != ET_REL;
    if (is_dynamic || !symbols || symbols->header.sh_type != SHT_SYMTAB)
        return NULL;
    return object_section(object, header->sh_info);
}

bool relocation_at(Elf_Data *data, size_t index, GElf_Rela *relocation) {
    if (!data || data->d_type != ELF_T_REL)
        return gelf_getrela(data, index, relocation);
    GElf_Rel plain;
    if (!gelf_getrel(data, index, &plain))
        return false;
    *relocation = (GElf_Rela){plain.r_offset, plain.r_info, 0};
    return true;
}

bool section_is_debugging(const Section *section) {
    static const char prefixes[][24] = {
        ".debug", ".zdebug",   ".gnu.debuglto_.debug_", ".gnu.linkonce.wi.", ".line",
        ".stab",  ".gdb_index"};
    if (section->header.sh_flags & SHF_ALLOC || section->name[0] != '.')
        return false;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (section->name[1] == prefixes[i][1] && starts_with(section->name, prefixes[i]))
            return true;
    return false;
}

bool section_is_bookkeeping(const Object *object, const Section *section) {
    switch (section->header.sh_type) {
    case SHT_NULL:
    case SHT_SYMTAB:
    case SHT_SYMTAB_SHNDX: return true;
    case SHT_STRTAB:
        return section == object_section(object, object->section_names_index) ||
               (object->symbols &&
                section == object_section(object, object->symbols->header.sh_link));
    default: return relocation_target(object, section);
    }
}
