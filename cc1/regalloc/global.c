#include "cc1/regalloc/global.h"

void allocate_globally(MachineFunction *function) {
    Allocation allocation = {.function = function, .arena = function->arena};
    number_instructions(&allocation);
    find_references(&allocation);
    find_lives(&allocation);
    coalesce(&allocation);
    find_references(&allocation);
    reserve_fixed_registers(&allocation);
    assign_registers(&allocation);
    rewrite_code(&allocation);
    VECTOR_FREE(allocation.pieces);
    VECTOR_FREE(allocation.queue);
}
