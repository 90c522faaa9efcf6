// The test of -fsanitize=address. It is one machine instruction until it is printed, so it costs
// the register allocator no block and no call. For a read of four bytes at 8(%rdi):
//
//         leaq  8(%rdi), %rax               .L2:  leaq  8(%rdi), %rax
//         shrq  $3, %rax                          pushq %rax
//         cmpb  $0, 2147450880(%rax)              call  *__mini_check_4@GOTPCREL(%rip)
//         jne   .L2                               nopl  .Lsites+28(%rip)
//     .L1:                                        jmp   .L1
//
// The part on the right follows the function. lib/runtime/ARCH/checks/address/check.S looks more
// closely, and reads the nop and the jump if it has something to report.
#include "cc1/instrument/sites.h"
#include "cc1/x86/print/syntax.h"
#include "lib/c/check_shadow.h"

static bool is_bare_register(const Operand *memory) {
    return !memory->anchor && !memory->integer && memory->real[BASE] && !memory->real[INDEX];
}

// For an instruction on whole registers.
static void print_mnemonic(Buffer *out, const char *stem) {
    put_char(out, '\t');
    put_string(out, stem);
    put_string(out, is_i386() ? "l\t" : "q\t");
}

static void print_with_register(Buffer *out, const char *before, Register reg, const char *after) {
    put_string(out, before);
    put_string(out, whole_register_name(reg));
    put_string(out, after);
}

static void print_address(Printer *printer, const Operand *memory, Register scratch) {
    print_mnemonic(printer->out, is_bare_register(memory) ? "mov" : "lea");
    if (is_bare_register(memory))
        print_with_register(printer->out, "%", memory->real[BASE], "");
    else
        print_att_operand(printer, memory);
    print_with_register(printer->out, ", %", scratch, "\n");
}

static void print_test(Printer *printer, const Operand *memory, Register scratch, unsigned label) {
    Buffer *out = printer->out;
    print_address(printer, memory, scratch);
    print_mnemonic(out, "shr");
    print_with_register(out, "$3, %", scratch,
                        memory->size > GRANULE ? "\n\tcmpw\t$0, " : "\n\tcmpb\t$0, ");
    put_unsigned(out, options.target->shadow_offset);
    print_with_register(out, "(%", scratch, ")\n");
    put_label(out, "\tjne\t.L", label + 1, "\n");
    put_label(out, ".L", label, ":\n");
}

static void print_closer_look(Printer *printer, const MachineInstruction *check, unsigned label) {
    const Operand *memory = &check->operands[1];
    Register address = is_bare_register(memory) ? memory->real[BASE] : check->operands[0].real[0];
    Buffer *out = printer->out;
    put_label(out, ".L", label + 1, ":\n");
    if (!is_bare_register(memory))
        print_address(printer, memory, address);
    print_mnemonic(out, "push");
    print_with_register(out, "%", address, "\n");
    if (is_i386())
        print_check_call(out, __builtin_ctz(memory->size));
    else
        put_label(out, "\tcall\t*__mini_check_", memory->size, "@GOTPCREL(%rip)\n");
    put_string(out, "\tnopl\t");
    put_string(out, site_block()->name);
    put_label(out, "+", check->operands[2].integer, is_i386() ? "-.(%eax)" : "(%rip)");
    put_label(out, "\n\tjmp\t.L", label, "\n");
}

// Both parts are written in AT&T's syntax, whichever the file has.
void print_check(Printer *printer, const MachineInstruction *check) {
    Buffer *usual = printer->out, *parts[] = {usual, &printer->rare_code};
    bool intel = is_intel(printer);
    unsigned label = printer->last_label + 1;
    printer->last_label += 2;
    printer->in_other_dialect = false;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        printer->out = parts[i];
        if (intel)
            put_string(printer->out, backend.syntax->usual_dialect);
        if (parts[i] == usual)
            print_test(printer, &check->operands[1], check->operands[0].real[0], label);
        else
            print_closer_look(printer, check, label);
        if (intel)
            put_string(printer->out, backend.syntax->other_dialect);
    }
    printer->out = usual;
    printer->in_other_dialect = intel;
}
