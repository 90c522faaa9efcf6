// Operands in AT&T syntax: $1, %eax, -8(%rbp,%rax,4).
#include "cc1/x86/print/syntax.h"

static char *write_register(char *at, Register reg, unsigned size) {
    *at++ = '%';
    return write_register_name(at, reg, size);
}

static inline char *write_registers(char *at, const Operand *operand) {
    Register base = operand->real[BASE], index = operand->real[INDEX];
    *at++ = '(';
    if (base)
        at = write_register(at, base, word_size());
    if (index) {
        *at++ = ',';
        at = write_register(at, index, word_size());
    }
    if (index && operand->scale > 1) {
        *at++ = ',';
        *at++ = (char)('0' + operand->scale);
    }
    *at++ = ')';
    return at;
}

static void print_memory(Printer *printer, const Operand *operand) {
    Register base = operand->real[BASE], index = operand->real[INDEX];
    if (operand->anchor == ANCHOR_THREAD || operand->space)
        print_segment(printer, operand);
    if (operand->integer || has_symbol(operand) || !base)
        print_displacement(printer, operand);
    if (!base && !index) {
        if (has_symbol(operand) && !is_i386())
            put_string(printer->out, "(%rip)");
        return;
    }
    buffer_commit(printer->out,
                  write_registers(buffer_reserve(printer->out, LONGEST_REGISTERS), operand));
}

void print_att_operand(Printer *printer, const Operand *operand) {
    Buffer *out = printer->out;
    switch (operand->kind) {
    case OPERAND_REGISTER:
        buffer_commit(out, write_register(buffer_reserve(out, LONGEST_REGISTERS), operand->real[0],
                                          operand->size));
        break;
    case OPERAND_MEMORY: print_memory(printer, operand); break;
    case OPERAND_IMMEDIATE:
        put_char(out, '$');
        print_displacement(printer, operand);
        break;
    default: print_displacement(printer, operand); break;
    }
}

// Most offsets and constants are small, and all four digits can be worked out without a branch.
static char *write_number(char *at, int64_t number) {
    uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
    *at = '-';
    at += number < 0;
    if (size >= 10000)
        return write_unsigned(at, size);
    uint32_t small = size, zeros = (small < 10) + (small < 100) + (small < 1000);
    uint32_t digits =
        small / 1000 | small / 100 % 10 << 8 | small / 10 % 10 << 16 | small % 10 << 24;
    store32(at, (digits + '0' * 0x01010101U) >> 8 * zeros);
    return at + 4 - zeros;
}

char *write_simple_att_operand(char *at, const Operand *operand) {
    if (operand->kind == OPERAND_REGISTER)
        return write_register(at, operand->real[0], operand->size);
    if (has_symbol(operand))
        return NULL;
    if (operand->kind == OPERAND_IMMEDIATE) {
        *at = '$';
        return write_number(at + 1, operand->integer);
    }
    if (operand->kind != OPERAND_MEMORY || operand->anchor == ANCHOR_THREAD || operand->space ||
        !operand->real[BASE])
        return NULL;
    return write_registers(operand->integer ? write_number(at, operand->integer) : at, operand);
}
