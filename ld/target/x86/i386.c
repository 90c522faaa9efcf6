// i386, as its supplement to the System V ABI describes it. Much is as x86_64.c says. Besides:
//
// - A relocation has no addend of its own. That is what the field holds beforehand, and the loader
//   too finds its addends in the words that it is to change. See records.h.
// - No instruction reaches data by its distance. Position-independent code learns where it is with
//   a call, adds the distance to the GOT, and keeps that in a register to count everything from:
//
//       call __x86.get_pc_thunk.bx;  add $_GLOBAL_OFFSET_TABLE_, %ebx;  mov x@GOTOFF(%ebx), %eax
//
// - The PLT of a PIE or a library needs that register to be %ebx. So only the module's own code may
//   use an entry, and an entry cannot be the address of a function. See plt.c.
// - All of that is slow, so libraries are sometimes made of ordinary code, which the loader must
//   patch. It knows R_386_PC32 for their calls.
// - Addresses wrap around at 4 GiB, so 32 bits always reach. Boot code has fields of 16 and 8.
// - The thread pointer is %gs.
#include "ld/target/x86/x86.h"

const Machine i386_machine = {
    X86_MACHINE_FIELDS,

    .format = "elf32-i386",
    .script_name = "i386",

    .unwind_section_type = SHT_PROGBITS,
    .large_common_index = SHN_COMMON,

    .image_base = 0x8048000,
    .plt_needs_got_register = true,

    .can_rewrite = i386_can_rewrite,
    .rewrite = i386_rewrite,
    .rewritings = i386_rewritings,
    .is_whole_address = i386_is_whole_address,
    .relative_address_advice = "reach it as '%s@GOTOFF(%%ebx)', with the GOT's address in %%ebx",
};
