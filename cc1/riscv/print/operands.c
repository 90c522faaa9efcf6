// Operands, and lines that are written from a pattern.
#include "cc1/riscv/print/syntax.h"

// Nearly every name has two letters, and all are padded with NULs.
static char *write_register(char *at, Register reg) {
    const char *name = riscv_register_name(reg);
    memcpy(at, name, sizeof "s10");
    return at + 2 + (name[2] != 0) + (name[3] != 0);
}

static char *write_number(char *at, int64_t number) {
    *at = '-';
    return write_unsigned(at + (number < 0), number < 0 ? -(uint64_t)number : (uint64_t)number);
}

char *rv_write_operand(char *at, const Operand *operand, bool is_number) {
    if (operand->kind == OPERAND_REGISTER)
        return write_register(at, operand->real[0]);
    if (operand->kind == OPERAND_IMMEDIATE && !is_number && !operand->integer)
        return write_register(at, ZERO);
    at = write_number(at, operand->integer);
    if (operand->kind == OPERAND_IMMEDIATE)
        return at;
    *at = '(';
    at = write_register(at + 1, operand->real[BASE]);
    *at = ')';
    return at + 1;
}

void rv_print_operand(Printer *printer, const Operand *operand, bool is_number) {
    if (operand->kind == OPERAND_BLOCK)
        print_block_label(printer, operand->block);
    else if (has_symbol(operand))
        print_symbol_plus(printer, operand->symbol, operand->integer);
    else
        end_writing(printer, rv_write_operand(begin_writing(printer), operand, is_number));
}

void rv_print_plain_line(Printer *printer, const char *name, const Operand *first,
                         const Operand *second) {
    char *at = begin_writing(printer);
    for (*at++ = '\t'; *name; name++)
        *at++ = *name;
    *at = '\t';
    at = rv_write_operand(at + 1, first, false);
    *at = ',';
    at = rv_write_operand(at + 1, second, false);
    *at = '\n';
    end_writing(printer, at + 1);
}

// Numbered labels such as 1: would not do, since asm statements may use them across our code.
void rv_print_lines(Printer *printer, const char *pattern, const Operand *operands,
                    const char *suffix) {
    uint32_t first_label = printer->last_label + 1;
    for (const char *at = pattern; *at; at++) {
        if (*at != '$') {
            put_char(printer->out, *at);
        } else if (*++at == 's') {
            put_string(printer->out, suffix);
        } else if (*at == 't') {
            put_string(printer->out, riscv_register_name(SCRATCH));
        } else if (*at >= 'A') {
            MachineBlock place = {.number = first_label + (*at - 'A')};
            printer->last_label = MAX(printer->last_label, place.number);
            print_block_label(printer, &place);
        } else {
            rv_print_operand(printer, &operands[*at - '0'], false);
        }
    }
}
