// The table of global symbols, and the references to them.
#pragma once

#include "ld/link.h"

// Threads may intern at once, provided that room was reserved for all that they might add. Each
// counts its new symbols in `added`, and adds that to the table's count when it has finished.
void reserve_symbols(SymbolTable *table, size_t more);
Symbol *intern_reserved(SymbolTable *table, Text name, size_t *added);

// The same for several names, which is quicker.
enum { BATCH_SIZE = 32 };
void intern_batch(SymbolTable *table, const Text *names, size_t count, Symbol **symbols,
                  size_t *added);

// Looks several names up, in a table that is not empty.
void find_batch(const SymbolTable *table, const Text *names, size_t count, Symbol **symbols);

// For one thread at a time. The name must outlive the link.
Symbol *intern_symbol(Link *link, Text name);
Symbol *find_symbol(const Link *link, Text name);

// The name under which a symbol is filed: "open@@V2" is the default version, so it is "open".
Text filing_name(const char *name);

// Puts a symbol in the link's list of globals, if it is not there yet.
void list_symbol(Link *link, Symbol *symbol);

// Notes that something uses a symbol, so that libraries and archives will be searched for it.
void add_reference(Link *link, Symbol *symbol, bool is_weak);

// Makes the linker the symbol's definer.
void define_internally(Link *link, Symbol *symbol, InputSection *section, uint64_t value);

// Takes the options that name symbols: -u, -e, --wrap, -y.
void add_option_symbols(Link *link);

// Names the entry point.
void set_entry(Link *link, const char *name);
