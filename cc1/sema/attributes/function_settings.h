// Which settings each function gets, from `optimize` and `target` as pragmas and as attributes.
#pragma once

#include "cc1/sema/attributes/attribute.h"
#include "cc1/sema/declarations/declare.h"

// Adds the options in one argument of `optimize` or `target` to the list, spelt as on the command
// line. Those that only tune are left out, and those that cannot be honoured are reported.
void list_optimize_options(Strings *list, const char *argument, Location location);
void list_target_options(Strings *list, const char *argument, Location location);

// At each declaration of a function: the pragmas in force, and then its own attributes.
void apply_function_settings(Symbol *function, const Declaration *declaration);

// From here on the function being read is compiled as at -O0. Returns its settings.
Settings *stop_optimizing(void);

// For `#pragma STDC FENV_ACCESS ON`.
void give_access_to_environment(Symbol *function);
