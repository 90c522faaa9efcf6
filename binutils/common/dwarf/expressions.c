#include "binutils/common/dwarf/expressions.h"

#include "binutils/common/dwarf/names.h"
#include "binutils/common/dwarf/value_text.h"

enum { DEEPEST_NESTING = 16, NUMBERED_OPERATIONS = 32 };

// What follows the name is copied, except that these letters read and print an operand:
//     1 2 4 8 U   unsigned, of that size or LEB128      B H W Q S   signed likewise
//     A   an address            R   a register          X   an index
//     C D T   an entry of this unit, as 2 or 4 bytes or LEB128      G   an entry of any unit
//     K L   a block, its length one byte or LEB128      E   a nested expression
typedef struct Operation {
    char name[21], operands[22];
} Operation;

// clang-format off
#define OP(name, operands) [DW_OP_##name] = {#name, operands}

static const Operation operations[256] = {
    OP(addr, ": A"), OP(deref, ""), OP(xderef, ""), OP(deref_size, ": 1"), OP(xderef_size, ": 1"),
    OP(const1u, ": 1"), OP(const2u, ": 2"), OP(const4u, ": 4"), OP(const8u, ": 8"),
    OP(const1s, ": B"), OP(const2s, ": H"), OP(const4s, ": W"), OP(const8s, ": Q"),
    OP(constu, ": U"), OP(consts, ": S"), OP(addrx, " X"), OP(constx, " X"),
    OP(dup, ""), OP(drop, ""), OP(over, ""), OP(pick, ": 1"), OP(swap, ""), OP(rot, ""),
    OP(abs, ""), OP(and, ""), OP(div, ""), OP(minus, ""), OP(mod, ""), OP(mul, ""), OP(neg, ""),
    OP(not, ""), OP(or, ""), OP(plus, ""), OP(plus_uconst, ": U"),
    OP(shl, ""), OP(shr, ""), OP(shra, ""), OP(xor, ""),
    OP(eq, ""), OP(ge, ""), OP(gt, ""), OP(le, ""), OP(lt, ""), OP(ne, ""),
    OP(bra, ": H"), OP(skip, ": H"), OP(nop, ""),
    OP(call2, ": C"), OP(call4, ": D"), OP(call_ref, ": G"),
    OP(regx, ": R"), OP(bregx, ": R S"), OP(fbreg, ": S"), OP(call_frame_cfa, ""),
    OP(piece, ": U"), OP(bit_piece, ": size: U offset: U "),
    OP(push_object_address, ""), OP(form_tls_address, ""),
    OP(implicit_value, " L"), OP(stack_value, ""),
    OP(implicit_pointer, ": G S"), OP(GNU_implicit_pointer, ": G S"),
    OP(entry_value, ": (E)"), OP(GNU_entry_value, ": (E)"),
    OP(const_type, ": T  K"), OP(GNU_const_type, ": T  K"),
    OP(regval_type, ": R T"), OP(GNU_regval_type, ": R T"),
    OP(deref_type, ": 1 T"), OP(GNU_deref_type, ": 1 T"),
    OP(convert, " T"), OP(GNU_convert, " T"), OP(reinterpret, " T"), OP(GNU_reinterpret, " T"),
    OP(GNU_push_tls_address, " or DW_OP_HP_unknown"), OP(GNU_uninit, ""),
    OP(GNU_parameter_ref, ": D"), OP(GNU_variable_value, ": G"),
    OP(GNU_addr_index, " X"), OP(GNU_const_index, " X"),
};
// clang-format on

typedef struct Printer {
    const Unit *unit;
    Buffer *out;
    unsigned depth;
    bool uses_frame_base;
} Printer;

static void put_operations(Printer *printer, Reader reader);

static void put_bracketed(Buffer *out, uint64_t number) {
    put_char(out, '<');
    put_alternate_hex(out, number);
    put_char(out, '>');
}

static void put_register(const Reader *reader, uint64_t number) {
    Buffer *out = file_of(reader)->out;
    put_unsigned(out, number);
    put_string(out, " (");
    put_register_name(out, file_of(reader)->object->header.e_machine, number, false);
    put_char(out, ')');
}

static void put_operand(Printer *printer, Reader *reader, char letter) {
    const Unit *unit = printer->unit;
    Buffer *out = printer->out;
    uint64_t type;
    switch (letter) {
    case '1':
    case '2':
    case '4':
    case '8': put_unsigned(out, read_fixed(reader, letter - '0')); break;
    case 'B': put_signed(out, read_fixed_signed(reader, 1)); break;
    case 'H': put_signed(out, read_fixed_signed(reader, 2)); break;
    case 'W': put_signed(out, read_fixed_signed(reader, 4)); break;
    case 'Q': put_signed(out, read_fixed_signed(reader, 8)); break;
    case 'U': put_unsigned(out, read_uleb(reader)); break;
    case 'S': put_signed(out, read_sleb(reader)); break;
    case 'A': put_hex(out, read_fixed(reader, unit->address_size), 1); break;
    case 'R': put_register(reader, read_uleb(reader)); break;
    case 'X': put_bracketed(out, read_uleb(reader)); break;
    case 'C': put_bracketed(out, unit->offset + read_fixed(reader, 2)); break;
    case 'D': put_bracketed(out, unit->offset + read_fixed(reader, 4)); break;
    case 'T':
        type = read_uleb(reader);
        put_bracketed(out, type ? unit->offset + type : 0);
        break;
    case 'G':
        put_bracketed(
            out, read_fixed(reader, unit->version == 2 ? unit->address_size : unit->offset_size));
        break;
    case 'K': put_byte_block(out, read_part(reader, read_fixed(reader, 1))); break;
    case 'L': put_byte_block(out, read_part(reader, read_uleb(reader))); break;
    case 'E': put_operations(printer, read_part(reader, read_uleb(reader))); break;
    default: put_char(out, letter); break;
    }
}

// False if it is unknown, so that where the next one starts is unknown too.
static bool put_operation(Printer *printer, Reader *reader) {
    Buffer *out = printer->out;
    unsigned code = read_fixed(reader, 1);
    const Operation *operation = &operations[code];
    if (code - DW_OP_lit0 < NUMBERED_OPERATIONS) {
        put_string(out, "DW_OP_lit");
        put_unsigned(out, code - DW_OP_lit0);
    } else if (code - DW_OP_reg0 < NUMBERED_OPERATIONS) {
        put_string(out, "DW_OP_reg");
        put_register(reader, code - DW_OP_reg0);
    } else if (code - DW_OP_breg0 < NUMBERED_OPERATIONS) {
        put_string(out, "DW_OP_breg");
        put_register(reader, code - DW_OP_breg0);
        put_string(out, ": ");
        put_signed(out, read_sleb(reader));
    } else if (operation->name[0]) {
        put_string(out, "DW_OP_");
        put_string(out, operation->name);
        if (code == DW_OP_GNU_push_tls_address) // what follows its name is only another name
            put_string(out, operation->operands);
        else
            for (const char *letter = operation->operands; *letter; letter++)
                put_operand(printer, reader, *letter);
        printer->uses_frame_base |= code == DW_OP_fbreg;
    } else {
        put_format(out, "(%s location op %#x)", code >= DW_OP_lo_user ? "User defined" : "Unknown",
                   code);
        return false;
    }
    return true;
}

static void put_operations(Printer *printer, Reader reader) {
    if (++printer->depth > DEEPEST_NESTING)
        reader_exceed(&reader, (Limit){DEEPEST_NESTING, "nested expressions"});
    while (has_more(&reader) && put_operation(printer, &reader))
        put_string(printer->out, has_more(&reader) ? "; " : "");
    printer->depth--;
}

bool put_expression(const Unit *unit, Reader expression) {
    Printer printer = {.unit = unit, .out = file_of(&expression)->out};
    put_operations(&printer, expression);
    return printer.uses_frame_base;
}
