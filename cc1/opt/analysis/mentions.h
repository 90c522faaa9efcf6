// Which symbols mention which, in the whole file. That tells what can be left out, and which static
// objects no pointer can reach.
#pragma once

#include "cc1/ir/ir.h"

// NULL for a label, whose `function` is the one that it lies in.
IrFunction *body_of(const IrSymbol *symbol);

// Appends each symbol that its code or data names, as often as it does.
void list_mentions(const IrSymbol *symbol, IrSymbols *list);

// Whether it is wanted even if nothing here mentions it. The back end writes every alias.
bool is_root(const IrSymbol *symbol);

// Counts the mentions of each symbol in all that can be reached from the roots, each of which has
// one more. `reach`, unless NULL, is called when a symbol is first found, and says whether to look
// inside it.
void count_mentions(bool (*reach)(IrSymbol *symbol));

// Sets `is_unshared` and `is_unchanged`, assuming the best of each static object until some code or
// data shows otherwise. The mentions must have been counted.
void find_unshared_objects(Arena *scratch);
