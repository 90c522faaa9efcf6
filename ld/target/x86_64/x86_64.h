// What the files of this folder share. x86_64.c says what is odd about the machine.
#pragma once

#include "ld/sections/relocation.h"

extern const Machine x86_64_machine;

// plt.c
enum { X86_64_PLT_ENTRY_SIZE = 16 };
void x86_64_write_plt(const Link *link);

// relax.c
extern const Rewriting x86_64_rewritings[FORMULA_COUNT];
bool x86_64_can_rewrite(const Run *run, uint32_t index, Formula formula);
void x86_64_rewrite(char *field, Formula formula);
bool x86_64_is_branch_target(const Run *run, uint32_t index);
