// -fsanitize=memory, after the optimiser. lib/c/check_unset.h explains the method.
#pragma once

#include "cc1/instrument/build.h"
#include "lib/c/check_unset.h"

// Gives each check the address that its value was loaded from, or removes it if it is needless.
void finish_unset_checks(IrFunction *function);

// The file has a checked function of this name; and it calls this one, which may write single
// bytes. The runtime matches the two lists of all files.
void note_checked_function(const char *name);
void note_lent_to(const char *name);

// For the file's constructor.
void build_function_lists(IrBuilder *builder);
