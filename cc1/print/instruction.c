// One instruction as a line of text. The two syntaxes differ in the mnemonic, in the order of the
// operands, and in how each operand looks.
#include "cc1/print/print.h"

// Mnemonics have a fixed size, so that copying one is a couple of moves.
typedef struct Mnemonic {
    char text[23];
    uint8_t length;
} Mnemonic;

static const Mnemonic mnemonics[X86_OPCODE_COUNT][2] = {
#define X86(id, att, intel, ...) {{att, sizeof(att) - 1}, {intel, sizeof(intel) - 1}},
#include "cc1/x86/instructions.def"
#undef X86
};

static const char condition_names[][3] = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                          "s", "ns", "p", "np", "l", "ge", "le", "g"};
static const char size_letters[] = {[1] = 'b', [2] = 'w', [4] = 'l', [8] = 'q'};
static const char x87_size_letters[] = {[4] = 's', [8] = 'l', [X87_MEMORY_SIZE] = 't'};

static char *write_suffix(char *at, const MachineInstruction *instruction, bool intel) {
    const Operand *operands = instruction->operands;
    Suffix suffix = x86_descriptions[instruction->opcode].suffix;
    if (suffix == SUFFIX_CONDITION) {
        const char *name = condition_names[instruction->condition];
        memcpy(at, name, 2);
        return at + (name[1] ? 2 : 1);
    }
    if (suffix == SUFFIX_SCALAR) {
        *at++ = 's';
        *at++ = operands[0].size == 8 ? 'd' : 's';
    }
    if (intel)
        return at;
    if (suffix == SUFFIX_SOURCE || suffix == SUFFIX_EXTEND)
        *at++ = size_letters[operands[1].size];
    if (suffix == SUFFIX_INTEGER || suffix == SUFFIX_EXTEND)
        *at++ = size_letters[operands[0].size];
    if (suffix == SUFFIX_X87_FLOAT)
        *at++ = x87_size_letters[operands[0].size];
    return at;
}

static void print_operands(Printer *printer, const MachineInstruction *instruction) {
    Suffix suffix = x86_descriptions[instruction->opcode].suffix;
    unsigned count = instruction->operand_count;
    for (unsigned i = 0; i < count; i++) {
        if (i)
            put_string(printer->out, ", ");
        else
            put_char(printer->out, suffix == SUFFIX_DIRECTIVE ? ' ' : '\t');
        if (suffix == SUFFIX_DIRECTIVE) {
            put_signed(printer->out, instruction->operands[i].integer);
        } else if (printer->intel) {
            print_intel_operand(printer, &instruction->operands[i]);
        } else {
            if (suffix == SUFFIX_TARGET && instruction->operands[0].kind != OPERAND_FUNCTION)
                put_char(printer->out, '*');
            print_att_operand(printer, &instruction->operands[count - 1 - i]);
        }
    }
}

// The linker knows this sequence by its bytes, and the prefixes pad it to what may replace it.
static void print_tls_call(Printer *printer, IrSymbol *variable) {
    put_string(printer->out, printer->intel ? "\tdata16 lea\trdi, " : "\tdata16 leaq\t");
    print_symbol(printer, variable);
    put_string(printer->out, printer->intel ? "@tlsgd[rip]\n" : "@tlsgd(%rip), %rdi\n");
    put_string(printer->out, "\t.value\t0x6666\n\trex64\n\tcall\t__tls_get_addr@PLT\n");
}

// A page at a time, so that no allocation can step over the guard and into other memory.
static void print_probe(Printer *printer, const Operand *goal) {
    bool intel = printer->intel;
    const char *touch = intel ? "or\tQWORD PTR [rsp], 0" : "orq\t$0, (%rsp)";
    unsigned label = ++printer->last_label;
    const char *name = register_name(goal->real[0], 8);
    put_format(printer->out, ".L%u:\n\t%s\n", label, touch);
    put_format(printer->out, intel ? "\tsub\trsp, %d\n" : "\tsubq\t$%d, %%rsp\n", STACK_GUARD_SIZE);
    put_format(printer->out, intel ? "\tcmp\trsp, %s\n" : "\tcmpq\t%%%s, %%rsp\n", name);
    put_format(printer->out, "\tjg\t.L%u\n", label);
    put_format(printer->out, intel ? "\tmov\trsp, %s\n" : "\tmovq\t%%%s, %%rsp\n", name);
    put_format(printer->out, "\t%s\n", touch);
}

static void print_variable_name(Printer *printer, const IrFunction *function,
                                const MachineInstruction *instruction) {
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const Operand *operand = &instruction->operands[i];
        if (operand->anchor == ANCHOR_SLOT && function->slots.items[operand->slot].name) {
            put_string(printer->out, "\t# ");
            put_string(printer->out, function->slots.items[operand->slot].name);
        }
    }
}

static void print_ordinary(Printer *printer, const IrFunction *function,
                           const MachineInstruction *instruction) {
    const Mnemonic *mnemonic = &mnemonics[instruction->opcode][printer->intel];
    char *at = buffer_reserve(printer->out, 1 + sizeof *mnemonic);
    *at++ = '\t';
    memcpy(at, mnemonic, sizeof *mnemonic);
    buffer_commit(printer->out, write_suffix(at + mnemonic->length, instruction, printer->intel));
    print_operands(printer, instruction);
    if (options.verbose_assembly)
        print_variable_name(printer, function, instruction);
    put_char(printer->out, '\n');
}

static void print_landing_call(Printer *printer, const IrFunction *function,
                               const MachineInstruction *call) {
    print_before_landing_call(printer);
    print_ordinary(printer, function, call);
    print_after_landing_call(printer, call);
}

void print_instruction(Printer *printer, const IrFunction *function,
                       const MachineInstruction *instruction) {
    if (instruction->opcode == X86_ASM) {
        print_asm_statement(printer, function, instruction);
        return;
    }
    bool switched = false;
    for (unsigned i = 0; printer->intel && i < instruction->operand_count; i++)
        if (has_symbol(&instruction->operands[i]))
            switched = leave_intel_for(printer, instruction->operands[i].symbol);
    if (instruction->opcode == X86_TLS_CALL)
        print_tls_call(printer, instruction->operands[0].symbol);
    else if (instruction->opcode == X86_PROBE)
        print_probe(printer, &instruction->operands[0]);
    else if (instruction->opcode == X86_CALL && instruction->landing.lands)
        print_landing_call(printer, function, instruction);
    else if (instruction->opcode != X86_UNREACHABLE)
        print_ordinary(printer, function, instruction);
    resume_intel(printer, switched);
}
