// What type.c needs of basic.c.
#pragma once

#include "cc1/sema/type.h"
#include "lib/target/target.h"

void make_basic_types(void);
Type *chosen_integer(IntegerChoice choice);
