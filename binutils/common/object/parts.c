#include "binutils/common/object/parts.h"

enum { GROUP_FLAGS_SIZE = 4 };

static unsigned flags_from_name(const Section *section) {
    const char *name = section->name;
    if (section_is_debugging(section)) {
        bool is_dwarf = strstr(name, "debug") || strstr(name, ".wi.");
        return PART_DEBUGGING | (is_dwarf ? PART_OCTETS : 0);
    }
    bool is_gnu_note = starts_with(name, ".gnu.build.attributes") || starts_with(name, ".note.gnu");
    return is_gnu_note ? PART_OCTETS : 0;
}

static unsigned section_flags(const Object *object, const Section *section) {
    const GElf_Shdr *header = &section->header;
    unsigned flags = header->sh_type == SHT_NOBITS ? 0 : PART_CONTENTS;
    if (header->sh_flags & SHF_ALLOC)
        flags |= flags ? PART_ALLOC | PART_LOAD : PART_ALLOC;
    else
        flags |= flags_from_name(section);
    if (header->sh_flags & SHF_EXECINSTR)
        flags |= PART_CODE;
    else if (flags & PART_LOAD)
        flags |= PART_DATA;
    flags |= header->sh_flags & SHF_WRITE ? 0 : PART_READONLY;
    flags |= header->sh_flags & SHF_TLS ? PART_THREAD_LOCAL : 0;
    flags |= header->sh_flags & SHF_EXCLUDE ? PART_EXCLUDE : 0;
    if (header->sh_type == SHT_GROUP) {
        Text words = section_bytes(object, section);
        flags |= PART_GROUP;
        if (words.length >= GROUP_FLAGS_SIZE &&
            object_load(object, words.bytes, GROUP_FLAGS_SIZE) & GRP_COMDAT)
            flags |= PART_LINK_ONCE;
    }
    if (starts_with(section->name, ".gnu.linkonce") && !(header->sh_flags & SHF_GROUP))
        flags |= PART_LINK_ONCE;
    return flags;
}

Part part_of_section(const Object *object, const Section *section) {
    const GElf_Shdr *header = &section->header;
    return (Part){.name = section->name,
                  .address = header->sh_addr,
                  .load_address = header->sh_addr,
                  .size = header->sh_size,
                  .file_offset = header->sh_offset,
                  .alignment = header->sh_addralign,
                  .flags = section_flags(object, section),
                  .section = section};
}

// Some linkers leave every physical address zero, which then means nothing.
static bool has_load_addresses(const GElf_Phdr *segments, size_t count) {
    size_t loads = 0;
    for (size_t i = 0; i < count; i++) {
        if (segments[i].p_paddr)
            return true;
        loads += segments[i].p_type == PT_LOAD && segments[i].p_memsz;
    }
    return loads == 1;
}

uint64_t section_load_address(const GElf_Shdr *header, const GElf_Phdr *segments, size_t count) {
    if (!(header->sh_flags & SHF_ALLOC) || !has_load_addresses(segments, count))
        return header->sh_addr;
    uint32_t type = header->sh_flags & SHF_TLS ? PT_TLS : PT_LOAD;
    for (size_t i = 0; i < count; i++) {
        const GElf_Phdr *segment = &segments[i];
        uint64_t in_memory = header->sh_addr - segment->p_vaddr;
        uint64_t in_file = header->sh_offset - segment->p_offset;
        if (segment->p_type != type || !range_fits(in_memory, header->sh_size, segment->p_memsz))
            continue;
        if (header->sh_type == SHT_NOBITS)
            return segment->p_paddr + in_memory;
        if (range_fits(in_file, header->sh_size, segment->p_filesz))
            return segment->p_paddr + in_file;
    }
    return header->sh_addr;
}
