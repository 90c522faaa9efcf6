// The entries that describe calls. A parameter whose register has been used for something else can
// still be shown, if the debugger finds the caller's entry for the call, and that tells what was
// passed. It must then be sure that no tail call came in between, so all of those are listed.
// Version 4 of DWARF has the same things, as extensions of GNU's.
#include "cc1/debug/locations.h"

typedef struct Callee {
    const IrSymbol *symbol;
    EntryOffset entry;
} Callee;

void add_call_site_promise(Dwarf *dwarf) {
    add_flag(dwarf, by_version(DW_AT_call_all_tail_calls, DW_AT_GNU_all_tail_call_sites), true);
}

static const EntryOffset *entry_for(Locations *locations, const IrSymbol *symbol) {
    Callee **callee = (Callee **)map_slot(&locations->callees_by_name, text_of(symbol->name));
    if (!*callee) {
        *callee = ARENA_NEW(&locations->dwarf->arena, Callee);
        (*callee)->symbol = symbol;
        VECTOR_PUSH(locations->callees, *callee);
    }
    return &(*callee)->entry;
}

static void write_argument(Locations *locations, const CallArgument *argument) {
    Dwarf *dwarf = locations->dwarf;
    begin_entry(dwarf, by_version(DW_TAG_call_site_parameter, DW_TAG_GNU_call_site_parameter),
                false);
    size_t start = begin_expression(dwarf, DW_AT_location);
    put_register_place(&dwarf->info.bytes, register_dwarf_number(argument->reg));
    end_expression(&dwarf->info, start);
    start = begin_expression(dwarf, by_version(DW_AT_call_value, DW_AT_GNU_call_site_value));
    put_recipe_value(dwarf, &dwarf->info, locations->machine, argument->recipe);
    end_expression(&dwarf->info, start);
    end_entry(dwarf);
}

static void write_call_site(Locations *locations, CallSite site) {
    Dwarf *dwarf = locations->dwarf;
    const Operand *target = &site.call->operands[0];
    const CallArgument *arguments = locations->machine->moments[site.call->moment].arguments;
    bool is_direct = target->kind == OPERAND_FUNCTION || target->anchor == ANCHOR_GOT;
    if (!is_direct && !is_tail_jump(site.call))
        return;
    begin_entry(dwarf, by_version(DW_TAG_call_site, DW_TAG_GNU_call_site), arguments);
    add_code_address(dwarf, by_version(DW_AT_call_return_pc, DW_AT_low_pc), site.end);
    add_flag(dwarf, by_version(DW_AT_call_tail_call, DW_AT_GNU_tail_call), is_tail_jump(site.call));
    if (is_direct)
        add_reference(dwarf, by_version(DW_AT_call_origin, DW_AT_abstract_origin),
                      entry_for(locations, target->symbol));
    end_entry(dwarf);
    for (const CallArgument *argument = arguments; argument; argument = argument->next)
        write_argument(locations, argument);
    if (arguments)
        end_children(dwarf);
}

void write_call_sites(Locations *locations) {
    for (size_t i = 0; i < locations->calls.count; i++)
        write_call_site(locations, locations->calls.items[i]);
}

// The debugger looks each up by the name of its symbol.
void write_callees(Locations *locations) {
    Dwarf *dwarf = locations->dwarf;
    for (size_t i = 0; i < locations->callees.count; i++) {
        Callee *callee = locations->callees.items[i];
        callee->entry = begin_entry(dwarf, DW_TAG_subprogram, false);
        add_string(dwarf, DW_AT_name, callee->symbol->name);
        add_flag(dwarf, DW_AT_external, !ir_symbol_is_internal(callee->symbol));
        add_flag(dwarf, DW_AT_declaration, true);
        end_entry(dwarf);
    }
}
