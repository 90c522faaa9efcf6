// Getting an object's DWARF into a state that libdw can read.
//
// A program may keep it in a separate file, found by build ID or by .gnu_debuglink. In a
// relocatable object every section starts at address 0 and the DWARF is full of holes, so a copy is
// "linked": each section is given an address of its own, and the relocations are applied.
#pragma once

#include "binutils/common/object/separate_file.h"

#include <elfutils/libdw.h>

typedef struct DebugInfo {
    Dwarf *dwarf;         // NULL if there is none
    const Object *source; // the file that it is in, neither compressed nor in need of relocation
    uint64_t *shifts;     // by section index: what was added to the section's addresses
    SeparateFile separate;
    Object copy; // open if the DWARF had to be changed
} DebugInfo;

// Damage is reported, and leaves `dwarf` NULL.
void debug_info_open(DebugInfo *info, const Object *object);
void debug_info_close(DebugInfo *info);

// The file that declares an entry, as its line table names it, or NULL. This stands for libdw's
// dwarf_decl_file, which in version 0.188 aborts on an entry of a .dwo file.
const char *declaring_file(Dwarf_Die *entry);
