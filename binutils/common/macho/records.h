// The records of a 64-bit Mach-O file, as they lie in it. The names in comments are Apple's.
#pragma once

#include "binutils/common/macho/macho.h"

#define MACHO_MAGIC "\xcf\xfa\xed\xfe"

typedef struct HeaderRecord { // mach_header_64
    uint32_t magic, processor, processor_model, file_type;
    uint32_t command_count, commands_size, flags, reserved;
} HeaderRecord;

enum { FILE_TYPE_OBJECT = 1, FILE_TYPE_LIBRARY_STUB = 9, FILE_TYPE_DEBUGGING = 10 };

typedef struct CommandRecord { // load_command
    uint32_t kind, size;
} CommandRecord;

enum { COMMAND_SYMBOLS = 0x2, COMMAND_DYNAMIC_SYMBOLS = 0xb, COMMAND_SEGMENT = 0x19 };

typedef struct SegmentRecord { // segment_command_64, which its sections follow
    CommandRecord command;
    char name[MACHO_NAME_SIZE];
    uint64_t address, size, offset, file_size;
    uint32_t most_permissions, permissions, section_count, flags;
} SegmentRecord;

typedef struct SectionRecord { // section_64
    char name[MACHO_NAME_SIZE], segment_name[MACHO_NAME_SIZE];
    uint64_t address, size;
    uint32_t offset, alignment, relocations_offset, relocation_count;
    uint32_t flags; // a type in the low byte, and attributes above it
    uint32_t first_indirect, stub_size, reserved;
} SectionRecord;

enum {
    SECTION_ZEROS = 0x1,
    SECTION_POINTERS = 0x6,
    SECTION_LAZY_POINTERS = 0x7,
    SECTION_STUBS = 0x8,
    SECTION_HUGE_ZEROS = 0xc,
    SECTION_THREAD_ZEROS = 0x12,
    SECTION_THREAD_POINTERS = 0x14,
};

#define SECTION_IS_ALL_INSTRUCTIONS 0x80000000U

typedef struct SymbolsRecord { // symtab_command
    CommandRecord command;
    uint32_t offset, count, names_offset, names_size;
} SymbolsRecord;

typedef struct DynamicSymbolsRecord { // dysymtab_command, as far as it is needed
    CommandRecord command;
    uint32_t other_tables[12];
    uint32_t indirect_offset, indirect_count;
} DynamicSymbolsRecord;

typedef struct SymbolRecord { // nlist_64
    uint32_t name;
    uint8_t type, section; // sections count from 1, through all the segments
    uint16_t description;
    uint64_t value;
} SymbolRecord;

enum {
    TYPE_EXTERNAL = 0x01,
    TYPE_PLACE = 0x0e, // a mask for these three, and for "undefined"
    TYPE_ABSOLUTE = 0x02,
    TYPE_ALIAS = 0x0a,
    TYPE_IN_SECTION = 0x0e,
    TYPE_DEBUGGING = 0xe0,
};

enum { DESCRIPTION_WEAK_REFERENCE = 0x40, DESCRIPTION_WEAK_DEFINITION = 0x80 };

typedef struct RelocationRecord { // relocation_info
    uint32_t offset;
    uint32_t fields; // from the top: 4 bits of type, 1 "external", 3 on the place, 24 of target
} RelocationRecord;

enum { RELOCATION_TARGET = 0xffffff, RELOCATION_EXTERNAL = 1 << 27, RELOCATION_TYPE_SHIFT = 28 };
