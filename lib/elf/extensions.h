// The numbers from extensions to ELF that glibc's <elf.h> does not have.
#pragma once

// In place of a section's index: a common symbol of the large code model (SHN_X86_64_LCOMMON).
enum { SECTION_LARGE_COMMON = 0xff02 };

// The types of two sections: clang's compact relocations, and a compact table for stack traces.
enum { SECTION_TYPE_CREL = 0x40000014, SECTION_TYPE_SFRAME = 0x6ffffff4 };

// The x86-64 relocations for instructions with the longer prefixes of APX. Each means what the type
// without CODE_n does, in an instruction that starts n bytes before the field.
enum {
    RELOCATION_CODE_4_GOTPCRELX = 43,
    RELOCATION_CODE_4_GOTTPOFF,
    RELOCATION_CODE_4_GOTPC32_TLSDESC,
    RELOCATION_CODE_5_GOTPCRELX,
    RELOCATION_CODE_5_GOTTPOFF,
    RELOCATION_CODE_5_GOTPC32_TLSDESC,
    RELOCATION_CODE_6_GOTPCRELX,
    RELOCATION_CODE_6_GOTTPOFF,
    RELOCATION_CODE_6_GOTPC32_TLSDESC,
    RELOCATION_TYPE_COUNT,
};

// The segment that holds a compact table for stack traces (PT_GNU_SFRAME).
enum { SEGMENT_GNU_SFRAME = 0x6474e554 };

// The note in which gdb describes the processor of a core file (NT_GDB_TDESC).
#define NOTE_GDB_TDESC 0xff000000
