// Running a build, and reading what it made into the model.
#pragma once

#include "binutils/explain/model.h"

// `arguments` are for mini-cc. The files are left in `kept_folder`, unless it is NULL. A stage
// that fails is reported, and the model then goes as far as the build did.
void build_and_read(Build *build, Strings arguments, const char *kept_folder);

// modules.c. A failure is reported, and gives NULL.
Module *module_open(const char *name, Text contents);

// sources.c. The source that a path names, or NULL if the build did not use it.
const Source *find_source(const Build *build, const char *path);

// modules.c
Symbol read_symbol(const Module *module, const SymbolTable *table, size_t index);

// addresses.c. Each gives NULL, or no bytes, if the program has nothing of the kind there.
const Section *section_at(const Object *program, uint64_t address);
Text bytes_from(const Object *program, uint64_t address); // to the end of the section
const char *bytes_at(const Object *program, uint64_t address, uint64_t size);
const Row *row_at_address(const Build *build, uint64_t address); // of a compiled instruction

// The instruction as the compiler wrote it, or else disassembled from `code`.
const char *show_code(const Build *build, Text code, uint64_t address);

// Whether the section lists relocations for the loader, and the addend of one of them.
bool instructs_loader(const Section *section);
int64_t loader_addend(const Object *program, const Section *table, const GElf_Rela *entry);

// The address that offsets in the GOT count from, or 0.
uint64_t got_address(const Object *program);
