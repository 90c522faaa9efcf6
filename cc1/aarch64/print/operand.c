// Operands: x0, w1, sxtw 2, [sp, 16], :lo12:name. A letter may choose the form, as in %w0.
//
// These are gcc's, for asm statements:
//
//     w x          a general register by that name; the number 0 is then wzr or xzr
//     Q, H or R    the low or the high one of two general registers
//     b h s d q    a vector register by that name
//     c n          a constant, or its negation
//     a            the memory that a register points to
//     l            a label
//
// These are only for instructions.def:
//
//     r            a register of the operand's size, or for the number 0 the zero register
//     f            a register, or 0.0
//     p            a symbol and its offset
//     v            a vector register, with nothing about its lanes
#include "cc1/aarch64/print/syntax.h"

static const char modifier_names[][8] = {
    [BY_LSL] = ", lsl",   [BY_LSR] = ", lsr",   [BY_ASR] = ", asr",   [BY_ROR] = ", ror",
    [BY_UXTB] = ", uxtb", [BY_UXTH] = ", uxth", [BY_UXTW] = ", uxtw", [BY_SXTB] = ", sxtb",
    [BY_SXTH] = ", sxth", [BY_SXTW] = ", sxtw"};

static const char sizes[] = "bhsdq";

// Each name has room for four bytes.
static void put_register(Buffer *out, Register reg, unsigned size) {
    const char *name = register_name(reg, size);
    char *at = buffer_reserve(out, 4);
    memcpy(at, name, 4);
    buffer_commit(out, at + (name[2] ? 3 : 2));
}

static void put_vector(Buffer *out, Register reg) {
    put_char(out, 'v');
    put_unsigned(out, reg - V0);
}

static void put_modifier(Buffer *out, Modifier modifier, int64_t count) {
    put_string(out, modifier_names[modifier]);
    if (count || modifier < BY_UXTB) {
        put_char(out, ' ');
        put_signed(out, count);
    }
}

static void print_constant(Printer *printer, const Operand *operand) {
    if (has_symbol(operand))
        print_symbol_plus(printer, operand->symbol, operand->integer);
    else
        put_signed(printer->out, operand->integer);
}

static void print_index(Buffer *out, const Operand *memory) {
    Modifier modifier = memory->scale & MODIFIER_MASK;
    put_string(out, ", ");
    put_register(out, memory->real[INDEX], modifier ? 4 : WORD_SIZE);
    if (memory->scale & INDEX_IS_SCALED)
        put_modifier(out, modifier ? modifier : BY_LSL, __builtin_ctz(memory->size));
    else if (modifier)
        put_modifier(out, modifier, 0);
}

static void print_memory(Printer *printer, const Operand *memory) {
    Buffer *out = printer->out;
    put_char(out, '[');
    put_register(out, memory->real[BASE], WORD_SIZE);
    if (memory->scale & STEPS_AFTER)
        put_char(out, ']');
    if (memory->real[INDEX]) {
        print_index(out, memory);
    } else if (has_symbol(memory)) {
        put_string(out, ", #:lo12:");
        print_constant(printer, memory);
    } else if (memory->integer) {
        put_string(out, ", ");
        put_signed(out, memory->integer);
    }
    if (!(memory->scale & STEPS_AFTER))
        put_string(out, memory->scale & STEPS_BEFORE ? "]!" : "]");
}

static bool print_vector_register(Buffer *out, char letter, const Operand *operand) {
    const char *size = strchr(sizes, letter);
    if (size) {
        put_register(out, operand->real[0], 1U << (size - sizes));
        return true;
    }
    put_vector(out, operand->real[0]);
    return letter == 'v';
}

static bool print_register(Buffer *out, char letter, const Operand *operand) {
    Register reg = operand->real[0];
    if (!letter || letter == 'r' || letter == 'f') {
        put_register(out, reg, operand->size);
        if (operand->scale)
            put_modifier(out, operand->scale, operand->integer);
        return true;
    }
    if (is_vector_register(reg))
        return print_vector_register(out, letter, operand);
    if (letter == 'a')
        put_char(out, '[');
    put_register(out, reg, letter == 'w' ? 4 : WORD_SIZE);
    if (letter == 'a')
        put_char(out, ']');
    return strchr("wxa", letter);
}

static bool print_immediate(Printer *printer, char letter, const Operand *operand) {
    bool is_zero = !operand->integer && !has_symbol(operand);
    if (letter == 'r')
        letter = operand->size == WORD_SIZE ? 'x' : 'w';
    if (is_zero && (letter == 'w' || letter == 'x'))
        put_string(printer->out, letter == 'w' ? "wzr" : "xzr");
    else if (letter == 'f')
        put_string(printer->out, "#0.0");
    else if (letter == 'n' && !has_symbol(operand))
        put_signed(printer->out, (int64_t) - (uint64_t)operand->integer);
    else if (!letter || strchr("wxcap", letter))
        print_constant(printer, operand);
    else
        return false;
    return true;
}

bool a64_print_operand(Printer *printer, char letter, const Operand *operand) {
    switch (operand->kind) {
    case OPERAND_REGISTER: return print_register(printer->out, letter, operand);
    case OPERAND_BLOCK: print_block_label(printer, operand->block); return true;
    case OPERAND_MEMORY:
        (letter == 'p' ? print_constant : print_memory)(printer, operand);
        return true;
    default: return print_immediate(printer, letter, operand);
    }
}

// Without a letter, a register goes by its widest name whatever the type.
bool a64_print_asm_operand(Printer *printer, char letter, Operand operand, IrType type) {
    (void)type;
    if (letter && strchr("QHR", letter)) {
        operand.real[0] += letter != 'Q';
        return operand.kind == OPERAND_REGISTER && operand.real[0] < SP &&
               a64_print_operand(printer, 'x', &operand);
    }
    if (letter && !strchr("wxbhsdqcnal", letter))
        return false;
    if (!letter && operand.kind == OPERAND_REGISTER)
        letter = is_vector_register(operand.real[0]) ? 'v' : 'x';
    return a64_print_operand(printer, letter, &operand);
}
