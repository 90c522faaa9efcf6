// The names of symbols and labels, and those that the assembler would take for something else.
#include "cc1/print/print.h"
#include "lib/base/quote.h"

#include <ctype.h>
#include <strings.h>

static bool is_name_byte(unsigned char c) {
    return (unsigned)((c | 0x20) - 'a') < 26 || (unsigned)(c - '0') < 10 || c == '_' || c == '.' ||
           c == '$' || c >= 0x80;
}

static void examine_name(IrSymbol *symbol) {
    const char *at = symbol->name;
    symbol->needs_quotes = !*at || *at == '$' || (*at >= '0' && *at <= '9');
    for (; *at; at++)
        symbol->needs_quotes |= !is_name_byte(*at);
    symbol->name_length = at - symbol->name;
}

void print_symbol(Printer *printer, IrSymbol *symbol) {
    if (!symbol->name_length)
        examine_name(symbol);
    symbol->is_referenced = true;
    if (symbol->needs_quotes)
        put_quoted(printer->out, (Text){symbol->name, symbol->name_length});
    else
        put_bytes(printer->out, symbol->name, symbol->name_length);
}

void print_block_label(Printer *printer, const MachineBlock *block) {
    put_string(printer->out, ".L");
    put_unsigned(printer->out, block->number);
}

static bool is_numbered_register(const char *name) {
    static const char *const families[] = {"r", "mm", "xmm", "ymm", "zmm", "tmm",
                                           "k", "cr", "dr",  "db",  "tr",  "bnd"};
    size_t letters = strcspn(name, "0123456789");
    if (!name[letters])
        return false;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (strlen(families[i]) == letters && strncmp(name, families[i], letters) == 0)
            return true;
    return false;
}

static bool is_reserved_in_intel(const char *name) {
    static const char *const words[] = {
        "ah",     "bh",    "ch",    "dh",      "axl",     "bxl",     "cxl",   "dxl",  "cs",
        "ds",     "es",    "fs",    "gs",      "ss",      "rip",     "eip",   "riz",  "eiz",
        "and",    "or",    "xor",   "not",     "mod",     "shl",     "shr",   "eq",   "ne",
        "lt",     "le",    "gt",    "ge",      "offset",  "flat",    "short", "near", "far",
        "byte",   "word",  "dword", "fword",   "qword",   "tbyte",   "oword", "ptr",  "bcst",
        "mmword", "tword", "st",    "xmmword", "ymmword", "zmmword",
    };
    char lower[8] = "";
    if (strlen(name) >= sizeof lower)
        return false;
    for (size_t i = 0; name[i]; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (string_equal(lower, words[i]))
            return true;
    return register_named(lower) || is_numbered_register(lower);
}

bool leave_intel_for(Printer *printer, const IrSymbol *symbol) {
    if (!printer->intel || !is_reserved_in_intel(symbol->name))
        return false;
    put_string(printer->out, "\t.att_syntax\n");
    printer->intel = false;
    return true;
}

void resume_intel(Printer *printer, bool switched) {
    if (switched) {
        put_string(printer->out, "\t.intel_syntax noprefix\n");
        printer->intel = true;
    }
}

static const char *modifier_of(const Operand *operand) {
    if (operand->kind == OPERAND_FUNCTION)
        return options.code_model == CODE_FIXED || ir_symbol_is_near(operand->symbol) ? "" : "@PLT";
    switch (operand->anchor) {
    case ANCHOR_GOT: return "@GOTPCREL";
    case ANCHOR_GOT_TLS: return "@gottpoff";
    case ANCHOR_TLS: return "@tpoff";
    default: return "";
    }
}

void print_displacement(Printer *printer, const Operand *operand) {
    if (operand->kind == OPERAND_BLOCK) {
        print_block_label(printer, operand->block);
        return;
    }
    if (has_symbol(operand)) {
        print_symbol(printer, operand->symbol);
        put_string(printer->out, modifier_of(operand));
        if (!operand->integer)
            return;
        if (operand->integer > 0)
            put_char(printer->out, '+');
    }
    put_signed(printer->out, operand->integer);
}
