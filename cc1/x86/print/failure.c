// The checks of -fsanitize=undefined and -ftrapv. Each is one machine instruction until it is
// printed, so it costs the register allocator no block and no call. For `a + b`:
//
//         addl  %esi, %edi        .L2:  call  *__mini_check_failed@GOTPCREL(%rip)
//         jo    .L2                     .long .Lsites+28-., .L1-., 0, 0, 21242917
//     .L1:
//
// The part on the right follows the function. Its numbers are a FailureRecord, by which the runtime
// finds the values and the way back. It preserves every register.
#include "cc1/instrument/sites.h"
#include "cc1/x86/print/syntax.h"

void put_label(Buffer *out, const char *before, unsigned label, const char *after) {
    put_string(out, before);
    put_unsigned(out, label);
    put_string(out, after);
}

static void put_jump(Buffer *out, ConditionCode code, unsigned label) {
    put_string(out, "\tj");
    put_string(out, condition_name(code));
    put_label(out, "\t.L", label, "\n");
}

static void print_record(Printer *printer, const Operand values[2], SiteId site,
                         uint32_t overwritten, unsigned way_back) {
    Buffer *usual = printer->out, *out = &printer->rare_code;
    put_label(out, ".L", way_back + 1, ":\n");
    if (is_i386())
        print_check_call(out, ENTRY_FAILED);
    else if (is_intel(printer))
        put_string(out, "\tcall\t[QWORD PTR __mini_check_failed@GOTPCREL[rip]]\n");
    else
        put_string(out, "\tcall\t*__mini_check_failed@GOTPCREL(%rip)\n");
    printer->out = out;
    print_failure_record(
        printer, values,
        (CheckNote){site, {values[0].size, values[1].size}, .overwritten = overwritten}, way_back);
    printer->out = usual;
}

// A program that just stops does so in line, where a debugger can tell the place.
static void print_jump_to_failure(Printer *printer, ConditionCode code, SiteId site,
                                  unsigned way_back) {
    Failure failure = failure_of(site);
    if (failure == FAILURE_REPORTS) {
        put_jump(printer->out, code, way_back + 1);
        return;
    }
    put_jump(printer->out, backend.opposite_conditions[code], ++printer->last_label);
    if (failure == FAILURE_TRAPS)
        put_string(printer->out, "\tud2\n");
    else if (is_i386())
        print_check_call(printer->out, ENTRY_ABORT);
    else
        put_string(printer->out, "\tcall\tabort@PLT\n");
    put_label(printer->out, ".L", printer->last_label, ":\n");
}

// Of the low bits in the mask, or of the whole pointer if that is 0.
static void print_test(Printer *printer, Register pointer, unsigned mask) {
    Buffer *out = printer->out;
    bool intel = is_intel(printer);
    bool is_byte = mask && !is_i386();
    const char *name = is_byte ? register_name(pointer, 1) : whole_register_name(pointer);
    if (intel) {
        put_string(out, "\ttest\t");
        put_string(out, name);
        put_string(out, ", ");
        if (mask)
            put_unsigned(out, mask);
        else
            put_string(out, name);
        put_char(out, '\n');
        return;
    }
    put_string(out, is_byte ? "\ttestb\t" : is_i386() ? "\ttestl\t" : "\ttestq\t");
    if (mask) {
        put_label(out, "$", mask, ", %");
    } else {
        put_char(out, '%');
        put_string(out, name);
        put_string(out, ", %");
    }
    put_string(out, name);
    put_char(out, '\n');
}

void print_failure(Printer *printer, const MachineInstruction *check) {
    const Operand *operands = check->operands;
    SiteId site = operands[2].integer;
    unsigned way_back = printer->last_label + 1, number = operands[3].integer;
    printer->last_label += 2;
    if (check->opcode == X86_FAIL_IF) {
        print_jump_to_failure(printer, check->condition, site, way_back);
    } else {
        if (number & POINTER_NOT_NULL) {
            print_test(printer, operands[0].real[0], 0);
            print_jump_to_failure(printer, CC_E, site, way_back);
        }
        if (number & POINTER_LOW_BITS) {
            print_test(printer, operands[0].real[0], number & POINTER_LOW_BITS);
            print_jump_to_failure(printer, CC_NE, site, way_back);
        }
    }
    if (failure_of(site) != FAILURE_REPORTS)
        return;
    put_label(printer->out, ".L", way_back, ":\n");
    print_record(printer, operands, site, check->opcode == X86_FAIL_IF ? number : 0, way_back);
}
