// One ELF file, opened with libelf and checked. libelf hides the class and the byte order: every
// header here is in the 64-bit layout and the host's order, whatever the file's own.
//
// Once object_open has succeeded, the section headers are sound: every name is a string, and the
// contents of every section that has any lie inside the file. Links between sections are not
// checked; follow them with object_section.
#pragma once

#include "binutils/common/machine/machine.h"
#include "lib/base/text.h"

#include <gelf.h>

typedef struct Section {
    GElf_Shdr header;
    const char *name;
    Elf_Scn *handle;
} Section;

typedef struct Object {
    const char *name;  // for messages: "x.o" or "libx.a(x.o)"
    const char *bytes; // not aligned, if it is the member of an archive
    size_t size;
    Elf *elf;
    GElf_Ehdr header;
    bool is_64_bit, is_big_endian;
    Section *sections; // by index, so the first is the null section
    size_t section_count;
    size_t section_names_index;
    const Section *symbols; // the full symbol table, or NULL
} Object;

// A failure is reported, with what the file is instead if it is not ELF. The name and the bytes
// must outlive the object.
bool object_open(Object *object, const char *name, const char *bytes, size_t size);
void object_close(Object *object);

// Like object_open, but damage to the section headers, once reported, only leaves no sections.
bool object_salvage(Object *object, const char *name, const char *bytes, size_t size);

// Reports "NAME: message" as an error, and returns false.
COLD PRINTF_LIKE(2) bool object_error(const Object *object, const char *format, ...);

// Each gives NULL if there is no such section. Index 0 counts as none.
const Section *object_section(const Object *object, size_t index);
const Section *object_section_named(const Object *object, const char *name);
const Section *object_section_of_type(const Object *object, uint32_t type);

// The bytes as they are in the file; none for SHT_NOBITS.
Text section_bytes(const Object *object, const Section *section);

// The bytes up to their last NUL, so that any offset below the length starts a string.
Text whole_strings(Text bytes);

// The whole strings of a section. There are none if `index` is not that of a string table.
Text object_string_table(const Object *object, size_t index);

static inline const char *string_at(Text table, uint64_t offset) {
    return offset < table.length ? table.bytes + offset : NULL;
}

// The program headers as a new array. A failure is reported.
bool object_read_segments(const Object *object, GElf_Phdr **segments, size_t *count);

// A section's contents as aligned records in the host's byte order, or NULL.
Elf_Data *section_data(const Section *section);

// The size of an address, and of most other fields that differ between the two classes.
static inline size_t object_word_size(const Object *object) {
    return object->is_64_bit ? sizeof(Elf64_Addr) : sizeof(Elf32_Addr);
}

static inline const Machine *object_machine(const Object *object) {
    return machine_of(object->header.e_machine);
}

static inline const Format *format_of(const Object *object) {
    const GElf_Ehdr *header = &object->header;
    return format_for(header->e_machine, header->e_ident[EI_CLASS], header->e_ident[EI_DATA]);
}

// Numbers of up to 8 bytes in the object's byte order.
uint64_t object_load(const Object *object, const void *at, size_t size);
void object_store(const Object *object, void *at, uint64_t value, size_t size);

// If `section` holds relocations for the static linker, the section that they patch; else NULL.
const Section *relocation_target(const Object *object, const Section *section);

// An entry from the section_data of a SHT_REL or SHT_RELA section; false past the last.
bool relocation_at(Elf_Data *data, size_t index, GElf_Rela *relocation);

// Whether only a debugger reads the section, which is known by its name.
bool section_is_debugging(const Section *section);

// Whether the section only describes others: the symbol table, its names and large indexes, the
// names of the sections, or relocations for the static linker.
bool section_is_bookkeeping(const Object *object, const Section *section);
