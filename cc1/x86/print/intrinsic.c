// The instruction of an intrinsic, with what AVX-512 adds to its operands:
//
//     vaddps  {rn-sae}, %zmm2, %zmm1, %zmm0{%k1}{z}      vaddps  zmm0{k1}{z}, zmm1, zmm2, {rn-sae}
#include "cc1/x86/print/syntax.h"
#include "cc1/x86/spelling.h"

enum { ROUNDING = -1, INDEXED_OPERANDS = 3, MOST_PARTS = 8 };

// The mnemonic and the registers tell the assembler how much memory is read, which may be less than
// the whole vector that was loaded.
static void print_operand(Printer *printer, Operand operand) {
    if (operand.kind == OPERAND_MEMORY)
        operand.size = 0;
    (is_intel(printer) ? print_intel_operand : print_att_operand)(printer, &operand);
}

static void print_indexed(Printer *printer, const Operand *base) {
    const char *marks = is_intel(printer) ? "[+*]" : "(,,)";
    put_char(printer->out, marks[0]);
    print_operand(printer, base[0]);
    put_char(printer->out, marks[1]);
    print_operand(printer, base[1]);
    put_char(printer->out, marks[2]);
    put_signed(printer->out, base[2].integer);
    put_char(printer->out, marks[3]);
}

// What stands between the commas, in Intel's order: the indexes of operands, and ROUNDING after the
// last vector. Returns how many there are.
static unsigned list_parts(const MachineInstruction *instruction, int parts[MOST_PARTS]) {
    const Spelling *spelling = instruction->spelling;
    int visible = instruction->operand_count - spelling->is_masked, last_vector = -1;
    for (int i = 0; spelling->rounding && i < visible; i++)
        if (instruction->operands[i].size >= SSE_SIZE)
            last_vector = i;
    unsigned count = 0;
    for (int i = 0; i < visible; i += i == spelling->indexed_at ? INDEXED_OPERANDS : 1) {
        parts[count++] = i;
        if (i == last_vector)
            parts[count++] = ROUNDING;
    }
    return count;
}

void print_intrinsic(Printer *printer, const MachineInstruction *instruction) {
    Buffer *out = printer->out;
    const Spelling *spelling = instruction->spelling;
    int parts[MOST_PARTS];
    unsigned count = list_parts(instruction, parts);
    put_string(out, spelling->adds_v ? "\tv" : "\t");
    put_text(out, spelling->mnemonic);
    for (unsigned i = 0; i < count; i++) {
        int part = parts[is_intel(printer) ? i : count - 1 - i];
        put_string(out, i ? ", " : "\t");
        if (part == ROUNDING)
            put_string(out, spelling->rounding);
        else if (part == spelling->indexed_at)
            print_indexed(printer, &instruction->operands[part]);
        else
            print_operand(printer, instruction->operands[part]);
        if (part == 0 && spelling->is_masked) {
            put_char(out, '{');
            print_operand(printer, instruction->operands[instruction->operand_count - 1]);
            put_string(out, spelling->zeroes ? "}{z}" : "}");
        }
    }
    put_char(out, '\n');
}
