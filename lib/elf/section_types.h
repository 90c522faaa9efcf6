// Which section types a tool may carry into a new file. A type that we do not know may be a table
// that refers to symbols or sections by index, as clang's compact relocations (CREL) do. Copying
// its bytes, or leaving them out, would give a broken file without a word.
#pragma once

#include "lib/base/common.h"

// NULL if a section of this type and with these flags is understood, or is plain data. Otherwise,
// words to follow "the section NAME ".
const char *section_type_fault(uint32_t type, uint64_t flags);
