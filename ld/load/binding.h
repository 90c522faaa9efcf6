// Giving each shared library its turn to answer the references that are still open.
#pragma once

#include "ld/link.h"

// Makes a library's symbol the definition of `symbol`.
void bind_symbol(Link *link, Symbol *symbol, InputFile *file, uint32_t index);

// Tries the libraries from `first` on, for a symbol that is wanted.
void search_libraries(Link *link, Symbol *symbol, size_t first);

// Gives the library at this index its turn: it answers the references that are still open.
void open_library(Link *link, size_t index, bool is_needed);

// Ends the turn of every library. One that is not loaded by now answers nothing more...
void close_libraries(Link *link);

// ...unless the link would otherwise fail. This gives them all a last turn.
void reopen_libraries(Link *link);

// After the last input: forgets the libraries that nothing needed, and checks those that remain.
void finish_libraries(Link *link);
