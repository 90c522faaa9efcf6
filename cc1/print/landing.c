// Calls that land (see cc1/lower/tree/landing.c), and the table that tells the unwinder of them.
//
// The unwinder resumes a function at the call's pad, with the exception in a register. A call that
// returns falls into the same place, after the back end has moved its result aside and cleared that
// register. On x86-64:
//
//     .Lcall7:  call work
//               movq %rax, %rcx
//               xorl %eax, %eax
//     .Lpad7:
//
// The function's unwind entry names its table, and the personality routine of C, which reads it.
#include "cc1/print/print.h"

#include <dwarf.h>

#define PERSONALITY "__gcc_personality_v0"
#define PERSONALITY_POINTER "DW.ref." PERSONALITY

void print_landing_directives(Printer *printer) {
    enum { NEARBY = DW_EH_PE_pcrel | DW_EH_PE_sdata4 };
    unsigned table = ++printer->landing_tables;
    printer->first_landing = printer->landing_count;
    put_format(printer->out, ".Lunwound%u:\n", table);
    put_format(printer->out, "\t.cfi_personality %#x, " PERSONALITY_POINTER "\n",
               DW_EH_PE_indirect | NEARBY);
    put_format(printer->out, "\t.cfi_lsda %#x, .Llandings%u\n", NEARBY, table);
}

void print_before_landing_call(Printer *printer) {
    put_format(printer->out, ".Lcall%u:\n", printer->landing_count);
}

void print_landing_pad(Printer *printer) {
    put_format(printer->out, ".Lpad%u:\n%s", printer->landing_count++,
               options.mark_branch_targets ? backend.syntax->branch_target_mark : "");
}

// Each row has the start and length of a stretch of code, its pad, and no action for C++ to take.
void print_landing_table(Printer *printer, const IrFunction *function) {
    enum { ROW_SIZE = 3 * sizeof(uint32_t) + 1 };
    Buffer *out = printer->out;
    unsigned table = printer->landing_tables, first = printer->first_landing;
    switch_section(printer, ".gcc_except_table",
                   options.function_sections ? function->symbol->name : NULL, "\"a\",@progbits");
    put_format(out, ".Llandings%u:\n\t.byte\t%#x, %#x, %#x\n", table, DW_EH_PE_omit, DW_EH_PE_omit,
               DW_EH_PE_udata4);
    put_format(out, "\t.uleb128 %u\n", ROW_SIZE * (printer->landing_count - first));
    for (unsigned i = first; i < printer->landing_count; i++) {
        bool reaches_next = function->lands_anywhere && i == first;
        put_format(
            out,
            "\t.long\t.Lcall%u-.Lunwound%u, .L%s%u-.Lcall%u, .Lpad%u-.Lunwound%u\n\t.byte\t0\n", i,
            table, reaches_next ? "call" : "pad", i + reaches_next, i, i, table);
    }
}

// The routine may be in a shared library, so the entries reach it through a pointer. The linker
// keeps one for the whole program.
void print_personality_pointer(Printer *printer) {
    switch_section(printer, ".data.rel.local." PERSONALITY_POINTER, NULL,
                   "\"awG\",@progbits," PERSONALITY_POINTER ",comdat");
    put_string(printer->out, "\t.hidden\t" PERSONALITY_POINTER "\n"
                             "\t.weak\t" PERSONALITY_POINTER "\n");
    align_data(printer, target_pointer_size(options.target));
    put_format(printer->out, PERSONALITY_POINTER ":\n%s" PERSONALITY "\n", pointer_directive());
}
