// The names by which GNU's tools know the kinds of ELF file, such as "elf64-x86-64".
#pragma once

#include "binutils/common/object/object.h"

typedef struct Format {
    char name[24];
    char architecture[20]; // such as "i386:x86-64"
    uint16_t machine;
    uint8_t elf_class, byte_order; // as in e_ident
} Format;

// A machine that is not in the table gets a general format, such as "elf32-big".
const Format *format_of(const Object *object);

// NULL if there is none of that name.
const Format *format_named(const char *name);

// For a name from the command line: an unknown one ends the program with a message.
const Format *format_named_or_exit(const char *name);
