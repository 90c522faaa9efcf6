// The members of x86's RegisterFile that serve asm statements.
#pragma once

#include "cc1/constraints.h"
#include "cc1/x86/registers.h"

// The first few are for i386 alone, where they hide later rows.
enum { I386_ONLY_LETTERS = 2 };
extern const ConstraintLetter x86_constraint_letters[];
bool x86_is_flag_condition(const char *name);
bool x86_add_clobber(RegisterSet *set, const char *name);
