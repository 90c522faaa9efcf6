// The numbers from extensions to ELF that glibc's <elf.h> does not have.
#pragma once

// In place of a section's index: a common symbol of the large code model (SHN_X86_64_LCOMMON).
enum { SECTION_LARGE_COMMON = 0xff02 };

// The types of two sections: clang's compact relocations, and a compact table for stack traces.
enum { SECTION_TYPE_CREL = 0x40000014, SECTION_TYPE_SFRAME = 0x6ffffff4 };

// The segment that holds a compact table for stack traces (PT_GNU_SFRAME).
enum { SEGMENT_GNU_SFRAME = 0x6474e554 };

// The note in which gdb describes the processor of a core file (NT_GDB_TDESC).
#define NOTE_GDB_TDESC 0xff000000
