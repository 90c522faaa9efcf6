// Selection uses as many virtual registers as it likes, and a processor has a dozen or two real
// ones. Register allocation fits the first into the second. It can, because a value needs a
// register only while it is *live*: from where it is written to where it is last read. Two values
// that are never live together may share one. When too many are live at once, some are *spilled*:
// they wait in a slot of the stack frame, at the price of stores and loads. The art is to spill
// what is seldom used.
//
// Take a processor with two registers, and this code. A bar shows where each value is live.
//
//                                  a  s  t  r
//     0        a = ...             |
//     1        s = 0               |  |
//     2  loop: t = load ...        |  |  |
//     3        s = s + t           |  |  |
//     4        branch to loop      |  |
//     5        r = copy s          |  |     |
//     6        r = r + a           |        |
//     7        return r                     |
//
// survey.c numbers the instructions and finds the loops, and liveness.c draws the bars.
//
// coalesce.c sees that s ends just where its copy r begins, and makes them one *web*. They will
// have one register, so the copy will cost nothing.
//
// pieces.c makes each web a *piece*, which is the thing that asks for a register, and weighs it.
// Its *density* is how often it is used, for the length of its life; a use in a loop counts for
// many. So t is very dense, and a is hardly dense at all.
//
// assign.c serves the longest pieces first, while there is most choice: s and a take the two
// registers. Then t finds none free, and *evicts* the least dense piece in its way, which is a.
// That gets another turn, but can evict nobody.
//
// So split.c gives a a home in a slot, and cuts it into smaller pieces that queue again: one for
// each loop that uses it enough, and one for each run of nearby uses. Here that means instruction 0
// and instruction 6, and at both a register is free. If need be the cutting goes on, down to pieces
// of one instruction, which may evict any longer piece. That is why the process ends.
//
// rewrite.c then adds a store after 0 and a load before 6. The loop touches no slot. Each piece is
// only a cache of the slot, and never hands over to another directly, so joining the pieces needs
// no shuffling of registers.
//
// Three things are left out of this example. A call destroys the caller-saved registers, so a piece
// that lives across one either takes a callee-saved register, which the prologue must save, or is
// cut at the call; assign.c takes the cheaper. Last of all, regions.c joins up small pieces from
// block to block, wherever a register is left over. And a constant needs no slot: each of its
// pieces makes it again.
#include "cc1/regalloc/global.h"

void allocate_globally(MachineFunction *function) {
    Allocation allocation = {.function = function, .arena = function->arena};
    survey_code(&allocation);
    find_references(&allocation);
    find_lives(&allocation);
    coalesce(&allocation);
    merge_references(&allocation);
    reserve_fixed_registers(&allocation);
    add_whole_pieces(&allocation);
    assign_registers(&allocation);
    cut_at_calls(&allocation);
    grow_regions(&allocation);
    rewrite_code(&allocation);
    VECTOR_FREE(allocation.pieces);
    VECTOR_FREE(allocation.queue);
    VECTOR_FREE(allocation.mentions);
    VECTOR_FREE(allocation.transfers);
    VECTOR_FREE(allocation.tenancies);
}
