// The entries that describe variables, and where each is to be found.
#include "cc1/debug/writer.h"
#include "lib/base/quote.h"

static void add_static_location(Dwarf *dwarf, const IrSymbol *symbol) {
    Buffer *info = &dwarf->info.bytes, name = {0};
    if (symbol->needs_quotes)
        put_quoted(&name, text_of(symbol->name));
    else
        put_string(&name, symbol->name);
    add_attribute(dwarf, DW_AT_location, DW_FORM_exprloc);
    put_uleb128(info, 1 + ADDRESS_SIZE + symbol->is_thread_local);
    put_char(info, symbol->is_thread_local ? DW_OP_const8u : DW_OP_addr);
    put_hole(dwarf, &dwarf->info, ADDRESS_SIZE, "%s%s", buffer_string(&name),
             symbol->is_thread_local ? "@dtpoff" : "");
    if (symbol->is_thread_local)
        put_char(info, (char)DW_OP_form_tls_address);
    buffer_free(&name);
}

// Without a frame pointer, a debugger finds a slot from the canonical frame address. The slot of a
// variable of variable size holds its address.
static void add_frame_location(DebugWriter *writer, const IrVariable *local) {
    Buffer *info = &writer->dwarf.info.bytes;
    FramePlace place = writer->machine->places.items[local->slot];
    add_attribute(&writer->dwarf, DW_AT_location, DW_FORM_exprloc);
    size_t start = info->length;
    put_char(info, 0);
    if (writer->machine->has_frame_pointer) {
        put_char(info, (char)(DW_OP_breg0 + register_dwarf_number(place.base)));
        put_sleb128(info, place.offset);
    } else {
        put_char(info, (char)DW_OP_fbreg);
        put_sleb128(info, place.from_frame_address);
    }
    if (local->description->type->has_variable_size)
        put_char(info, DW_OP_deref);
    info->bytes[start] = (char)(info->length - start - 1);
}

EntryOffset begin_variable(Dwarf *dwarf, const DebugVariable *variable) {
    const IrSymbol *storage = variable->storage;
    EntryOffset entry = begin_entry(
        dwarf, variable->is_parameter ? DW_TAG_formal_parameter : DW_TAG_variable, false);
    add_string(dwarf, DW_AT_name, variable->name);
    add_flag(dwarf, DW_AT_artificial, variable->is_length);
    add_line(dwarf, DW_AT_decl_file, DW_AT_decl_line, variable->location);
    add_type(dwarf, variable->type);
    add_flag(dwarf, DW_AT_external, variable->is_external);
    add_flag(dwarf, DW_AT_declaration, storage && !storage->is_defined);
    if (storage && storage->is_written)
        add_static_location(dwarf, storage);
    return entry;
}

void write_local(DebugWriter *writer, const IrVariable *local) {
    Dwarf *dwarf = &writer->dwarf;
    DebugVariable *variable = local->description;
    if (!variable->name && !variable->is_parameter && !(variable->is_length && local->slot))
        return;
    EntryOffset entry = begin_variable(dwarf, variable);
    if (local->slot)
        add_frame_location(writer, local);
    else
        add_tracked_location(&writer->tracker, local, VECTOR_LAST(writer->functions).end);
    end_entry(dwarf);
    // Optimising may copy a function, and all the copies would share this one length.
    if (variable->is_length && !level_of(writer->function))
        variable->entry = entry;
}
