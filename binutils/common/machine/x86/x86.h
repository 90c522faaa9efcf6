// x86-64, with x32; i386; and the Intel MCU, a cut-down i386.
#pragma once

#include "binutils/common/machine/machine.h"

extern const Machine x86_64_machine, i386_machine, iamcu_machine;
extern const MachOProcessor x86_64_macho_processor;
