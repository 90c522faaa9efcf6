// The global allocator, as a list of its passes. global.h says what each does.
#include "cc1/regalloc/global.h"

void allocate_globally(MachineFunction *function) {
    Allocation allocation = {.function = function, .arena = function->arena};
    survey_code(&allocation);
    find_references(&allocation);
    find_lives(&allocation);
    coalesce(&allocation);
    find_references(&allocation);
    reserve_fixed_registers(&allocation);
    add_whole_pieces(&allocation);
    assign_registers(&allocation);
    rewrite_code(&allocation);
    VECTOR_FREE(allocation.pieces);
    VECTOR_FREE(allocation.queue);
    VECTOR_FREE(allocation.tenancies);
}
