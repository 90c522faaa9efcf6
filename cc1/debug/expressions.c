// The bytes of DWARF expressions.
#include "cc1/debug/locations.h"
#include "lib/base/quote.h"

enum { SHORT_FORMS = 32 }; // registers and numbers below this have operations of their own

// Without a frame pointer, a debugger finds a slot from the canonical frame address. So it does one
// that the caller filled, which holds its value before there is any frame.
void put_slot_address(const MachineFunction *machine, SlotId slot, Buffer *out) {
    FramePlace place = machine->places.items[slot];
    if (machine->has_frame_pointer && !machine->ir->slots.items[slot].is_parameter) {
        put_char(out, (char)(DW_OP_breg0 + register_dwarf_number(place.base)));
        put_sleb128(out, place.offset);
    } else {
        put_char(out, (char)DW_OP_fbreg);
        put_sleb128(out, place.from_frame_address);
    }
}

void put_symbol_address(Dwarf *dwarf, DebugSection *section, const IrSymbol *symbol) {
    Buffer name = {0};
    if (symbol->needs_quotes)
        put_quoted(&name, text_of(symbol->name));
    else
        put_string(&name, symbol->name);
    if (symbol->is_thread_local)
        put_string(&name, backend.tls_offset_modifier);
    put_address_operation(dwarf, section, buffer_string(&name), symbol->is_thread_local);
    if (symbol->is_thread_local)
        put_char(&section->bytes, (char)DW_OP_form_tls_address);
    buffer_free(&name);
}

void put_register_place(Buffer *out, unsigned number) {
    put_char(out, (char)(number < SHORT_FORMS ? DW_OP_reg0 + number : DW_OP_regx));
    if (number >= SHORT_FORMS)
        put_uleb128(out, number);
}

static void put_register_value(Buffer *out, unsigned number) {
    put_char(out, (char)(number < SHORT_FORMS ? DW_OP_breg0 + number : DW_OP_bregx));
    if (number >= SHORT_FORMS)
        put_uleb128(out, number);
    put_sleb128(out, 0);
}

static void put_operation(Dwarf *dwarf, DebugSection *section, const MachineFunction *machine,
                          const Operation *operation) {
    Buffer *out = &section->bytes;
    uint32_t code = operation->code;
    if (code == DW_OP_regx) {
        put_register_place(out, operation->number);
    } else if (code == DW_OP_bregx) {
        put_register_value(out, operation->number);
    } else if (code == DW_OP_entry_value) {
        put_char(out, (char)(is_dwarf_5() ? DW_OP_entry_value : DW_OP_GNU_entry_value));
        put_char(out, operation->number < SHORT_FORMS ? 1 : 2);
        put_register_place(out, operation->number);
    } else if (operation->slot) {
        put_slot_address(machine, operation->slot, out);
    } else if (code == DW_OP_consts && (uint64_t)operation->number < SHORT_FORMS) {
        put_char(out, (char)(DW_OP_lit0 + operation->number));
    } else if (code == DW_OP_addr) {
        put_symbol_address(dwarf, section, operation->symbol);
    } else {
        put_char(out, (char)code);
        if (code == DW_OP_consts || code == DW_OP_fbreg || code == DW_OP_deref_size)
            put_sleb128(out, operation->number);
    }
}

static void put_operations(Dwarf *dwarf, DebugSection *section, const MachineFunction *machine,
                           const Recipe *recipe) {
    for (uint32_t i = 0; i < recipe->length; i++)
        put_operation(dwarf, section, machine, &recipe->operations[i]);
}

void put_recipe_place(Dwarf *dwarf, DebugSection *section, const MachineFunction *machine,
                      const Recipe *recipe) {
    put_operations(dwarf, section, machine, recipe);
    if (!recipe->is_place)
        put_char(&section->bytes, (char)DW_OP_stack_value);
}

void put_recipe_value(Dwarf *dwarf, DebugSection *section, const MachineFunction *machine,
                      const Recipe *recipe) {
    if (recipe->operations[0].code == DW_OP_regx) {
        put_register_value(&section->bytes, recipe->operations[0].number);
        return;
    }
    put_operations(dwarf, section, machine, recipe);
    if (recipe->is_place)
        put_char(&section->bytes, DW_OP_deref);
}
