// Once the layout is final, each symbol's address is stored in it.
#include "ld/passes/passes.h"
#include "ld/sections/address.h"

static void fix_address(Link *link, Symbol *symbol) {
    symbol->address =
        symbol->needs & NEED_PLT_AS_ADDRESS ? plt_address(link, symbol) : defined_address(symbol);
}

static void fix_local_addresses(Link *link, InputFile *file) {
    for (uint32_t i = 1; i < file->first_global; i++)
        fix_address(link, file->symbols[i]);
}

// Relocations far outnumber symbols, so each address is worked out once.
void fix_symbol_addresses(Link *link) {
    for_each_object(link, fix_local_addresses);
    for_each_global(link, fix_address);
}
