// Writing the ELF file.
#pragma once

#include "as/object/value.h"

void object_write(Assembler *as);
