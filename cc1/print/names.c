// The names of symbols and labels, and those that the assembler would take for something else.
#include "cc1/print/print.h"
#include "lib/base/quote.h"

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

void print_symbol_plus(Printer *printer, IrSymbol *symbol, int64_t offset) {
    print_symbol(printer, symbol);
    if (offset > 0)
        put_char(printer->out, '+');
    if (offset)
        put_signed(printer->out, offset);
}

void print_block_label(Printer *printer, const MachineBlock *block) {
    put_string(printer->out, ".L");
    put_unsigned(printer->out, block->number);
}

bool leave_dialect_for(Printer *printer, const IrSymbol *symbol) {
    if (!printer->in_other_dialect || !backend.syntax->is_reserved_in_other_dialect(symbol->name))
        return false;
    put_string(printer->out, backend.syntax->usual_dialect);
    printer->in_other_dialect = false;
    return true;
}

void resume_dialect(Printer *printer, bool switched) {
    if (switched) {
        put_string(printer->out, backend.syntax->other_dialect);
        printer->in_other_dialect = true;
    }
}
