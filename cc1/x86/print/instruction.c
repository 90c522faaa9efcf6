// One instruction as a line of text. The two syntaxes differ in the mnemonic, in the order of the
// operands, and in how each operand looks.
#include "cc1/x86/print/syntax.h"

#include <stdio.h>

// How a mnemonic is completed.
typedef enum Suffix {
    SUFFIX_NONE,
    SUFFIX_INTEGER,   // AT&T: b, w, l or q for the first operand
    SUFFIX_SOURCE,    // AT&T: the same for the last
    SUFFIX_EXTEND,    // AT&T: both, as in movzbl
    SUFFIX_X87_FLOAT, // AT&T: s, l or t
    SUFFIX_SCALAR,    // ss or sd
    SUFFIX_CONDITION,
    SUFFIX_TARGET,  // none, but AT&T puts * before a register or memory operand
    SUFFIX_REPEAT,  // none, but the one operand is written twice, or for AVX three times
    SUFFIX_BITWISE, // q for 512 bits, where the bitwise operations have lanes
    // None, but the instruction also uses the mask register that we keep for a moment's use:
    SUFFIX_TO_MASK,     // as its destination
    SUFFIX_FROM_MASK,   // as its source
    SUFFIX_ZERO_MASKED, // to say which lanes are written, and which cleared
} Suffix;

// Mnemonics have a fixed size, so that copying one is a couple of moves.
typedef struct Mnemonic {
    char text[22];
    uint8_t length;
    uint8_t suffix; // a Suffix
} Mnemonic;

#define MNEMONIC(text, suffix)                                                                     \
    { text, sizeof(text) - 1, SUFFIX_##suffix }
#define BOTH(text, suffix)                                                                         \
    { MNEMONIC(text, suffix), MNEMONIC(text, suffix) }

static const Mnemonic mnemonics[X86_OPCODE_COUNT][2] = {
    [MACHINE_JUMP] = BOTH("jmp", NONE),
    [MACHINE_BRANCH] = BOTH("j", CONDITION),
    [MACHINE_INDIRECT_JUMP] = BOTH("jmp", TARGET),
    [MACHINE_RETURN] = BOTH("ret", NONE),
    [MACHINE_TRAP] = BOTH("ud2", NONE),
#define X86(id, att, intel, suffix, ...)                                                           \
    [X86_##id] = {MNEMONIC(att, suffix), MNEMONIC(intel, suffix)},
#include "cc1/x86/instructions.def"
#undef X86
};

static const char condition_names[][3] = {
#define CC(id, name, opposite) name,
#include "cc1/x86/conditions.def"
#undef CC
};
static const char size_letters[] = {[1] = 'b', [2] = 'w', [4] = 'l', [8] = 'q'};
static const char x87_size_letters[] = {[4] = 's', [8] = 'l', [F80_SIZE] = 't'};

const char *condition_name(ConditionCode code) {
    return condition_names[code];
}

// A long double takes 16 bytes, of which the x87 unit reaches only the first ten.
static Operand without_padding(Operand memory) {
    return resized(memory, MIN(memory.size, F80_SIZE));
}

static char *write_suffix(char *at, const MachineInstruction *instruction, Suffix suffix,
                          bool intel) {
    const Operand *operands = instruction->operands;
    if (suffix == SUFFIX_CONDITION) {
        const char *name = condition_names[instruction->condition];
        memcpy(at, name, 2);
        return at + (name[1] ? 2 : 1);
    }
    if (suffix == SUFFIX_SCALAR) {
        *at++ = 's';
        *at++ = operands[0].size == 8 ? 'd' : 's';
    }
    if (suffix == SUFFIX_BITWISE && operands[0].size == AVX512_SIZE)
        *at++ = 'q';
    if (intel)
        return at;
    if (suffix == SUFFIX_SOURCE || suffix == SUFFIX_EXTEND)
        *at++ = size_letters[operands[instruction->operand_count - 1].size];
    if (suffix == SUFFIX_INTEGER || suffix == SUFFIX_EXTEND)
        *at++ = size_letters[operands[0].size];
    if (suffix == SUFFIX_X87_FLOAT)
        *at++ = x87_size_letters[without_padding(operands[0]).size];
    return at;
}

static void print_with_mask(Printer *printer, const MachineInstruction *instruction,
                            Suffix suffix) {
    bool intel = is_intel(printer);
    unsigned is_operand = suffix != SUFFIX_ZERO_MASKED;
    unsigned count = instruction->operand_count + is_operand;
    for (unsigned i = 0; i < count; i++) {
        unsigned place = intel ? i : count - 1 - i;
        put_string(printer->out, i ? ", " : "\t");
        if (is_operand && place == (suffix == SUFFIX_FROM_MASK))
            put_string(printer->out, intel ? "k1" : "%k1");
        else
            (intel ? print_intel_operand : print_att_operand)(
                printer, &instruction->operands[place - (suffix == SUFFIX_TO_MASK)]);
        if (!is_operand && !place)
            put_string(printer->out, intel ? "{k1}{z}" : "{%k1}{z}");
    }
}

static void print_operands(Printer *printer, const MachineInstruction *instruction, Suffix suffix,
                           bool is_avx) {
    const Operand *operands = instruction->operands;
    unsigned count = suffix == SUFFIX_TARGET ? 1 : instruction->operand_count;
    Operand changed[3];
    if (suffix == SUFFIX_REPEAT) { // writing the xmm register clears the rest
        changed[0] = changed[1] = changed[2] = resized(operands[0], SSE_SIZE);
        operands = changed;
        count = 2 + is_avx;
    } else if (suffix == SUFFIX_X87_FLOAT) {
        changed[0] = without_padding(operands[0]);
        operands = changed;
    }
    for (unsigned i = 0; i < count; i++) {
        if (i)
            put_string(printer->out, ", ");
        else
            put_char(printer->out, '\t');
        if (is_intel(printer)) {
            print_intel_operand(printer, &operands[i]);
        } else {
            if (suffix == SUFFIX_TARGET && operands[0].kind != OPERAND_FUNCTION)
                put_char(printer->out, '*');
            print_att_operand(printer, &operands[count - 1 - i]);
        }
    }
}

// The linker knows this sequence by its bytes, and the prefixes pad it to what may replace it.
static void print_tls_call(Printer *printer, IrSymbol *variable) {
    put_string(printer->out, is_intel(printer) ? "\tdata16 lea\trdi, " : "\tdata16 leaq\t");
    print_symbol(printer, variable);
    put_string(printer->out, is_intel(printer) ? "@tlsgd[rip]\n" : "@tlsgd(%rip), %rdi\n");
    put_string(printer->out, "\t.value\t0x6666\n\trex64\n\tcall\t__tls_get_addr@PLT\n");
}

// In the large code model even the GOT may be far from the code, and its distance takes %r11.
static void print_got_address(Printer *printer, Register reg) {
    const char *name = register_name(reg, 8);
    bool intel = is_intel(printer);
    if (address_model() != MODEL_LARGE) {
        put_format(printer->out,
                   intel ? "\tlea\t%s, _GLOBAL_OFFSET_TABLE_[rip]\n"
                         : "\tleaq\t_GLOBAL_OFFSET_TABLE_(%%rip), %%%s\n",
                   name);
        return;
    }
    unsigned label = ++printer->last_label;
    if (intel)
        put_format(
            printer->out,
            ".L%u:\n\tlea\t%s, .L%u[rip]\n\tmovabs\tr11, OFFSET FLAT:_GLOBAL_OFFSET_TABLE_-.L%u\n\tadd\t%s, r11\n",
            label, name, label, label, name);
    else
        put_format(
            printer->out,
            ".L%u:\n\tleaq\t.L%u(%%rip), %%%s\n\tmovabsq\t$_GLOBAL_OFFSET_TABLE_-.L%u, %%r11\n\taddq\t%%r11, %%%s\n",
            label, label, name, label, name);
}

// A page at a time, so that no allocation can step over the guard and into other memory.
static void print_probe(Printer *printer, const Operand *goal) {
    Buffer *out = printer->out;
    bool intel = is_intel(printer);
    const char *name = register_name(goal->real[0], 8), *stack = register_name(RSP, 8);
    char size = size_letters[word_size()], touch[32];
    if (intel)
        snprintf(touch, sizeof touch, "or\t%cWORD PTR [%s], 0", is_i386() ? 'D' : 'Q', stack);
    else
        snprintf(touch, sizeof touch, "or%c\t$0, (%%%s)", size, stack);
    unsigned label = ++printer->last_label;
    put_format(out, ".L%u:\n\t%s\n", label, touch);
    if (intel)
        put_format(out, "\tsub\t%s, %d\n\tcmp\t%s, %s\n", stack, STACK_GUARD_SIZE, stack, name);
    else
        put_format(out, "\tsub%c\t$%d, %%%s\n\tcmp%c\t%%%s, %%%s\n", size, STACK_GUARD_SIZE, stack,
                   size, name, stack);
    put_format(out, "\t%s\t.L%u\n", is_i386() ? "ja" : "jg", label);
    if (intel)
        put_format(out, "\tmov\t%s, %s\n\t%s\n", stack, name, touch);
    else
        put_format(out, "\tmov%c\t%%%s, %%%s\n\t%s\n", size, name, stack, touch);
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

void print_plainly(Printer *printer, const IrFunction *function,
                   const MachineInstruction *instruction) {
    const Mnemonic *mnemonic = &mnemonics[instruction->opcode][is_intel(printer)];
    Suffix suffix = mnemonic->suffix;
    bool is_avx =
        is_sse_instruction(instruction->opcode) && settings_have(function->settings, FEATURE_AVX);
    char *at = buffer_reserve(printer->out, 2 + sizeof *mnemonic);
    *at++ = '\t';
    if (is_avx)
        *at++ = 'v';
    memcpy(at, mnemonic, sizeof *mnemonic);
    buffer_commit(printer->out,
                  write_suffix(at + mnemonic->length, instruction, suffix, is_intel(printer)));
    if (suffix >= SUFFIX_TO_MASK)
        print_with_mask(printer, instruction, suffix);
    else
        print_operands(printer, instruction, suffix, is_avx);
    if (options.verbose_assembly)
        print_variable_name(printer, function, instruction);
    put_char(printer->out, '\n');
}

// Two lines in three are like `movq -8(%rbp), %rax`. Such a line is written with one test for room,
// and without asking all that print_plainly must. False if the instruction is not so simple.
static bool print_quickly(Printer *printer, const MachineInstruction *instruction) {
    const Mnemonic *mnemonic = &mnemonics[instruction->opcode][0];
    const Operand *operands = instruction->operands;
    if (mnemonic->suffix != SUFFIX_INTEGER || instruction->operand_count != 2 ||
        is_sse_instruction(instruction->opcode) || is_intel(printer) || options.verbose_assembly)
        return false;
    char *at = buffer_reserve(printer->out, 2 * (sizeof *mnemonic + LONGEST_SIMPLE_OPERAND));
    *at++ = '\t';
    memcpy(at, mnemonic, sizeof *mnemonic);
    at += mnemonic->length;
    *at++ = size_letters[operands[0].size];
    *at++ = '\t';
    if (!(at = write_simple_att_operand(at, &operands[1])))
        return false;
    *at++ = ',';
    *at++ = ' ';
    if (!(at = write_simple_att_operand(at, &operands[0])))
        return false;
    *at++ = '\n';
    buffer_commit(printer->out, at);
    return true;
}

static void print_ordinary(Printer *printer, const IrFunction *function,
                           const MachineInstruction *instruction) {
    enum {
        CHANGES_TRANSFERS = BRANCH_THUNKS | RETURN_THUNKS | TRAPS_AFTER_RETURNS |
                            TRAPS_AFTER_JUMPS | LISTS_PROFILER_CALLS | BLANKS_PROFILER_CALLS
    };
    if (UNLIKELY(function->settings->features.habits & CHANGES_TRANSFERS) &&
        machine_has(instruction, LEAVES | CALLS))
        print_special_transfer(printer, function, instruction);
    else
        print_plainly(printer, function, instruction);
    if (instruction->opcode == X86_CALL && instruction->operand_count > 1)
        print_stack_repair(printer, instruction);
}

// The exception arrives in %rax. cc1/print/landing.c explains.
static void print_landing_call(Printer *printer, const IrFunction *function,
                               const MachineInstruction *call) {
    Buffer *out = printer->out;
    unsigned number = printer->landing_count;
    print_before_landing_call(printer);
    print_ordinary(printer, function, call);
    if (call->landing.displaces_result && is_i386())
        put_string(out, is_intel(printer) ? "\tmov\tecx, eax\n" : "\tmovl\t%eax, %ecx\n");
    else if (call->landing.displaces_result)
        put_string(out, is_intel(printer) ? "\tmov\trcx, rax\n" : "\tmovq\t%rax, %rcx\n");
    put_string(out, is_intel(printer) ? "\txor\teax, eax\n" : "\txorl\t%eax, %eax\n");
    if (call->landing.stacked_results)
        put_format(out, "\tjmp\t.Lreturned%u\n", number);
    print_landing_pad(printer);
    // The code that follows pops these whichever way it was reached.
    for (unsigned i = 0; i < call->landing.stacked_results; i++)
        put_string(out, "\tfldz\n");
    if (call->landing.stacked_results)
        put_format(out, ".Lreturned%u:\n", number);
}

void print_x86_instruction(Printer *printer, const IrFunction *function,
                           const MachineInstruction *instruction) {
    if (UNLIKELY(machine_has(instruction, MAY_FAIL))) {
        (instruction->opcode == X86_CHECK ? print_check : print_failure)(printer, instruction);
        return;
    }
    if (instruction->opcode > X86_INTRINSIC_BINARY && print_quickly(printer, instruction))
        return;
    bool switched = false;
    for (unsigned i = 0; is_intel(printer) && i < instruction->operand_count; i++)
        if (has_symbol(&instruction->operands[i]))
            switched = leave_dialect_for(printer, instruction->operands[i].symbol);
    if (instruction->opcode > X86_INTRINSIC_BINARY && instruction->opcode != X86_CALL)
        print_ordinary(printer, function, instruction);
    else if (instruction->opcode == X86_TLS_CALL)
        (is_i386() ? print_i386_tls_call : print_tls_call)(printer,
                                                           instruction->operands[0].symbol);
    else if (instruction->opcode == X86_FIND_GOT)
        (is_i386() ? print_got_search : print_got_address)(printer,
                                                           instruction->operands[0].real[0]);
    else if (instruction->opcode == X86_UPDATE_PAIR)
        print_pair_update(printer, instruction);
    else if (instruction->opcode >= X86_INTRINSIC && instruction->opcode <= X86_INTRINSIC_BINARY)
        print_intrinsic(printer, instruction);
    else if (instruction->opcode == X86_PROBE)
        print_probe(printer, &instruction->operands[0]);
    else if (instruction->opcode == X86_CALL && instruction->landing.lands)
        print_landing_call(printer, function, instruction);
    else
        print_ordinary(printer, function, instruction);
    if (switched)
        resume_dialect(printer, switched);
}
