// The sections that the linker makes. Each is sized before the layout, and those that hold
// addresses are written after it.
#pragma once

#include "ld/link.h"

// The passes that main runs, in order.
void create_synthetic_sections(Link *link); // sections.c
void merge_properties(Link *link);          // properties.c
void allocate_slots(Link *link);            // got.c
void build_dynamic_sections(Link *link);    // dynamic.c

// sections.c. SHF_ALLOC is added to the flags.
InputSection *add_internal_section(Link *link, const char *name, uint32_t type, uint32_t flags);
void set_contents(InputSection *section, const void *bytes, size_t size);

// A GNU note. If `description` is NULL, it is zeros until it is written, after the header.
enum { NOTE_HEADER_SIZE = sizeof(Elf64_Nhdr) + sizeof ELF_NOTE_GNU };
void set_note(InputSection *section, uint32_t type, const void *description, uint32_t size);

// got.c
Slots *slots_of(Symbol *symbol);
void write_got_and_plt(Link *link);
void put_dynamic_relocation(const Link *link, uint64_t index, Relocation relocation);

// packed.c
#define PACKING_VERSION "GLIBC_ABI_DT_RELR"
bool has_packing_version(const InputFile *file);
bool may_pack_relocations(const Link *link);
bool can_pack(const Link *link, const InputSection *section, uint64_t offset); // that of a word
void size_packed_relocations(Link *link); // so far, only as empty or not
bool pack_relocations(Link *link);        // for the latest addresses; returns whether it grew

// copies.c
void allocate_copies(Link *link);

// dynamic_symbols.c
uint32_t add_dynamic_string(Link *link, Text text);
void build_dynamic_symbols(Link *link);
void write_dynamic_symbols(const Link *link);

// versions.c
void build_versions(Link *link);

// dynamic.c
void write_dynamic_sections(Link *link);

// frame_table.c
uint64_t frame_table_size(uint64_t frame_count);
void write_frame_table_entries(const Link *link, const InputFile *file);
void finish_frame_table(const Link *link);

// symbol_table.c
void add_symbol_table(Link *link);
void write_symbols(Link *link, InputFile *file);

// A symbol's entry in either table, but for its name. `section_index` gets the true index.
ElfSymbol describe_symbol(const Link *link, const Symbol *symbol, uint32_t *section_index);

// build_id.c
void plan_build_id(const Link *link);
void hash_member(const Link *link, const InputSection *section);
void write_build_id(const Link *link);
