// How a program reaches what it takes from shared libraries. The linker cannot know where printf
// will be, so it leaves a chain that the loader completes:
//
//     call -> stub (PLT) -> word (GOT) <- relocation, which names -> a symbol of a library
//
// All of it is read from the linked program, so a ready-made one will do.
#pragma once

#include "binutils/explain/story.h"

typedef struct Import {
    const char *name;
    const char *version; // or NULL
    LoaderRequest request;
    const RelocationType *type;
    const Section *table; // of relocations
    size_t number;        // in that
    int64_t addend;
    uint64_t word; // what the loader writes to
    uint64_t stub; // that jumps through the word, or 0
    unsigned stub_size;
    bool is_weak;
    const Symbol *definition; // NULL if none was found
    VECTOR(uint64_t) users;   // the instructions that name the stub or the word
} Import;

typedef struct Imports {
    const Module *program;
    VECTOR(Import) all;
    bool binds_at_start;
} Imports;

// A chapter, and the address in the program that it is about, or 0.
typedef struct ChainLink {
    Chapter chapter;
    uint64_t address;
} ChainLink;

typedef VECTOR(ChainLink) Chain;

// imports.c. The first leaves out the definitions and the users.
Imports read_imports(const Module *program);
void find_users(Imports *imports);

// Notes the program's symbols and stubs, so that disassembled code can name what it refers to.
void name_addresses(Build *build);

// libraries.c
void find_definitions(const Build *build, Imports *imports);

// chain.c. The chain starts with the users, if they have been found.
Chain tell_chain(const Build *build, const Imports *imports, const Import *import);
void print_call(const Build *build, const char *name);
