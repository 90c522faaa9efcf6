// The text of an asm statement, with its operands put in: %0, %k1, %l2, %=, {att|intel}.
#include "cc1/ir/report.h"
#include "cc1/print/print.h"

#include <ctype.h>

typedef struct Template {
    Printer *printer;
    const IrFunction *function;
    const MachineInstruction *instruction;
} Template;

static void refuse_modifier(const Template *template, char modifier) {
    report_in_function(SEVERITY_ERROR, template->function, template->instruction->position,
                       "the asm operand modifier '%%%c' is not supported for this operand",
                       modifier);
}

static void print_operand(Printer *printer, Operand operand) {
    if (printer->intel)
        print_intel_operand(printer, &operand);
    else
        print_att_operand(printer, &operand);
}

// %h: the second byte of %rax, %rcx, %rdx or %rbx.
static void print_high_byte(const Template *template, Operand operand) {
    Printer *printer = template->printer;
    if (operand.kind != OPERAND_REGISTER || operand.real[0] > RBX)
        refuse_modifier(template, 'h');
    else
        put_format(printer->out, "%s%ch", printer->intel ? "" : "%", "acdb"[operand.real[0] - RAX]);
}

// %a: the operand as the address that it holds.
static void print_as_address(Printer *printer, Operand operand) {
    operand.kind = OPERAND_MEMORY;
    print_operand(printer, resized(operand, 0));
}

static void print_modified(const Template *template, char modifier, Operand operand) {
    static const char size_modifiers[] = "bwkqx", suffixes[] = "bwlq";
    Printer *printer = template->printer;
    bool is_constant = operand.kind == OPERAND_IMMEDIATE || operand.kind == OPERAND_BLOCK;
    if (!modifier) {
        print_operand(printer, operand);
    } else if (strchr(size_modifiers, modifier)) {
        print_operand(printer,
                      resized(operand, 1 << (strchr(size_modifiers, modifier) - size_modifiers)));
    } else if (modifier == 'h') {
        print_high_byte(template, operand);
    } else if (modifier == 'a' && operand.kind != OPERAND_MEMORY) {
        print_as_address(printer, operand);
    } else if (strchr("cPpl", modifier) && is_constant) {
        print_displacement(printer, &operand);
    } else if (modifier == 'P') {
        print_operand(printer, operand);
    } else if (modifier == 'n' && is_constant && !has_symbol(&operand)) {
        put_signed(printer->out, (int64_t)(0 - (uint64_t)operand.integer));
    } else if (modifier == 'H' && operand.kind == OPERAND_MEMORY) {
        print_operand(printer, displaced(operand, 8, 8));
    } else if (modifier == 'V' && operand.kind == OPERAND_REGISTER) {
        put_string(printer->out, register_name(operand.real[0], operand.size));
    } else if (modifier == 'A') {
        put_string(printer->out, printer->intel ? "" : "*");
        print_operand(printer, operand);
    } else if (modifier == 'z' && is_power_of_two(operand.size) && operand.size <= 8) {
        if (!printer->intel)
            put_char(printer->out, suffixes[__builtin_ctz(operand.size)]);
    } else {
        refuse_modifier(template, modifier);
    }
}

// `at` is just past the %. Returns the end of the reference.
static const char *print_reference(const Template *template, const char *at) {
    const MachineInstruction *instruction = template->instruction;
    Printer *printer = template->printer;
    if (*at && strchr("%{|}=", *at)) {
        if (*at == '=')
            put_unsigned(printer->out, printer->asm_count);
        else
            put_char(printer->out, *at);
        return at + 1;
    }
    char modifier = isalpha((unsigned char)*at) ? *at++ : '\0', *end;
    unsigned long index = strtoul(at, &end, 10);
    unsigned first = modifier == 'l' ? instruction->assembly->operand_count : 0;
    if (isdigit((unsigned char)*at) && index < instruction->operand_count - first)
        print_modified(template, modifier, instruction->operands[first + index]);
    else
        report_in_function(SEVERITY_ERROR, template->function, instruction->position,
                           "a %% in this asm names no operand; write %%%% before a register");
    return end;
}

static void print_template(const Template *template, const char *at) {
    Printer *printer = template->printer;
    int alternative = -1; // within braces, which one we are in
    while (*at) {
        char c = *at++;
        bool is_shown = alternative < 0 || alternative == printer->intel;
        if (c == '{' && alternative < 0)
            alternative = 0;
        else if (c == '|' && alternative >= 0)
            alternative++;
        else if (c == '}' && alternative >= 0)
            alternative = -1;
        else if (c == '%' && is_shown)
            at = print_reference(template, at);
        else if (c == '%')
            at += *at != '\0';
        else if (is_shown)
            put_char(printer->out, c);
    }
}

void print_asm_statement(Printer *printer, const IrFunction *function,
                         const MachineInstruction *instruction) {
    const IrAsm *assembly = instruction->assembly;
    if (!*assembly->text)
        return;
    printer->asm_count++;
    put_string(printer->out, "#APP\n\t");
    if (assembly->is_basic)
        put_string(printer->out, assembly->text);
    else
        print_template(&(Template){printer, function, instruction}, assembly->text);
    put_string(printer->out, "\n#NO_APP\n");
}
