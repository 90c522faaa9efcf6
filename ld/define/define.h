// The symbols that no input provides, and what the dynamic loader will see of them all.
#pragma once

#include "ld/link.h"

// The passes that main runs, in order.
void allocate_common_symbols(Link *link); // define.c
void define_script_symbols(Link *link);   // define.c
void choose_entry(Link *link);            // entry.c
void decide_exports(Link *link);          // export.c
void define_boundaries(Link *link);       // boundaries.c

// ---- entry.c

// Once the layout is final.
uint64_t find_entry_address(const Link *link);

// ---- export.c

// For a symbol that is defined after decide_exports has run.
void decide_export(Link *link, Symbol *symbol);

// ---- boundaries.c

// Moves the symbols such as _end to where the latest round of layout puts them.
void update_boundaries(Link *link);

// The symbol __start_NAME or __stop_NAME, if it is used and nothing defines it.
Symbol *find_section_boundary(const Link *link, const char *prefix, const char *section_name);
