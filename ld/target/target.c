#include "ld/target/target.h"

#include "ld/target/x86_64/x86_64.h"

const Machine *const machines[ARCHITECTURE_COUNT] = {[ARCHITECTURE_X86_64] = &x86_64_machine};

void use_target(const Target *target) {
    machine = *machines[target->architecture];
    machine.target = target;
    machine.relocations = *relocation_table(target->elf_machine);
}
