// An address space: which addresses are mapped, to what, and the sections and symbols within. It
// comes from a program's segments or from a running process.
#pragma once

#include "binutils/common/lines/ranges.h"
#include "binutils/explain/model.h"

#include <sys/types.h>

// The kernel has the top half of the addresses that a 64-bit process may not use.
#define KERNEL_SPACE_START (UINT64_MAX << 47)

typedef enum RegionKind {
    REGION_CODE,
    REGION_CONSTANTS,
    REGION_DATA,
    REGION_HEAP,
    REGION_LIBRARY,
    REGION_MAPPED, // any other file, or memory from mmap
    REGION_KERNEL, // pages that the kernel lends to every process
    REGION_STACK,
    REGION_KIND_COUNT,
} RegionKind;

extern const char *const region_kind_names[REGION_KIND_COUNT];

typedef struct Region {
    uint64_t start, end;
    char access[4]; // as "r-x"
    RegionKind kind;
    const char *description;
} Region;

// A section or a symbol of one of the mapped files.
typedef struct Landmark {
    const char *name;
    const Module *module;
    const Section *section;
    uint64_t shift; // what the loader added to the file's addresses
} Landmark;

// Whatever can be looked up by name.
typedef struct NamedAddress {
    const char *name;
    uint64_t address; // 0 if it has none that is fixed
    const char *file; // of a local symbol, its source; otherwise the ELF file
    const char *note; // if the address is not simply that of the thing; otherwise NULL
} NamedAddress;

typedef struct Space {
    const char *title;
    bool is_live, is_32_bit;
    bool is_movable;        // the addresses count from wherever the file is loaded
    VECTOR(Region) regions; // in order of address
    VECTOR(Landmark) landmarks;
    Ranges sections, symbols; // whose items are landmarks
    VECTOR(NamedAddress) names;
} Space;

// A process may use the addresses below this.
static inline uint64_t user_space_size(const Space *space) {
    return (uint64_t)1 << (space->is_32_bit ? 32 : 47);
}

// A file or a process that cannot be read ends the program with a message.

// space.c
Space space_of_program(const Module *program);
void add_landmarks(Space *space, const Module *module, uint64_t shift);
void sort_landmarks(Space *space);
RegionKind kind_for_access(const char *access);
uint64_t space_in_use(const Space *space);

// process.c
Space space_of_process(pid_t process);

// chart.c
void print_chart(const Space *space);
char *show_share(const Space *space);

// address.c
// `text` is a name, or else hexadecimal. Anything else is reported.
void print_address(const Space *space, const char *text);
