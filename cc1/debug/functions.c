// The entries that describe functions, the scopes within them, inlined calls and labels.
#include "cc1/debug/writer.h"

static void link_scopes(DebugWriter *writer, const IrFunction *function) {
    ScopeState *states = writer->scopes.items;
    for (uint32_t i = function->scopes.count; i-- > 1;) {
        ScopeState *parent = &states[function->scopes.items[i].parent];
        states[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
    VECTOR_ZERO(writer->next_variable, function->variables.count);
    for (uint32_t i = describes_variables() ? function->variables.count : 0; i-- > 0;) {
        const IrVariable *variable = &function->variables.items[i];
        ScopeState *scope = &states[variable->scope];
        writer->next_variable.items[i] = scope->first_variable;
        scope->first_variable = i + 1;
        scope->has_named_variable |= variable->description->name != NULL;
    }
}

static void write_scope(DebugWriter *writer, uint32_t index);

static void write_variables(DebugWriter *writer, const ScopeState *scope, bool wants_lengths) {
    for (uint32_t i = scope->first_variable; i; i = writer->next_variable.items[i - 1]) {
        const IrVariable *variable = &writer->function->variables.items[i - 1];
        if (variable->description->is_length == wants_lengths)
            write_local(writer, variable);
    }
}

// The lengths of arrays come first, for the types of the other variables to refer to.
static void write_contents(DebugWriter *writer, const ScopeState *scope) {
    write_variables(writer, scope, true);
    write_variables(writer, scope, false);
    for (uint32_t i = scope->first_child; i; i = writer->scopes.items[i].next_sibling)
        write_scope(writer, i);
}

static void add_inlined_origin(DebugWriter *writer, const IrScope *scope) {
    DebugFunction *callee = (DebugFunction *)scope->inlined;
    if (!callee->was_inlined)
        VECTOR_PUSH(writer->inlined, callee);
    callee->was_inlined = true;
    add_reference(&writer->dwarf, DW_AT_abstract_origin, &callee->abstract_entry);
    add_line(&writer->dwarf, DW_AT_call_file, DW_AT_call_line, scope->call_location);
}

static void write_scope(DebugWriter *writer, uint32_t index) {
    Dwarf *dwarf = &writer->dwarf;
    const IrScope *scope = &writer->function->scopes.items[index];
    const ScopeState *state = &writer->scopes.items[index];
    if (!state->ranges.count)
        return;
    if (!scope->inlined && !state->has_named_variable) {
        write_contents(writer, state);
        return;
    }
    begin_entry(dwarf, scope->inlined ? DW_TAG_inlined_subroutine : DW_TAG_lexical_block, true);
    if (scope->inlined)
        add_inlined_origin(writer, scope);
    add_ranges(dwarf, state->ranges.items, state->ranges.count);
    end_entry(dwarf);
    write_contents(writer, state);
    end_children(dwarf);
}

static void add_signature(Dwarf *dwarf, const Symbol *function) {
    add_string(dwarf, DW_AT_name, name_text(function->name));
    add_line(dwarf, DW_AT_decl_file, DW_AT_decl_line, function->location);
    add_flag(dwarf, DW_AT_external, function->linkage == LINKAGE_EXTERNAL);
    add_flag(dwarf, DW_AT_prototyped, function->type->has_prototype);
    if (describes_variables())
        add_type(dwarf, function->type->base);
}

static void write_source_labels(DebugWriter *writer, const DebugFunction *function) {
    Dwarf *dwarf = &writer->dwarf;
    for (size_t i = 0; i < writer->placed_labels; i++) {
        const DebugLabel *label = &function->labels.items[i];
        begin_entry(dwarf, DW_TAG_label, false);
        add_string(dwarf, DW_AT_name, label->name);
        add_line(dwarf, DW_AT_decl_file, DW_AT_decl_line, label->location);
        add_code_address(dwarf, DW_AT_low_pc, label->address);
        end_entry(dwarf);
    }
}

void write_function_entry(DebugWriter *writer) {
    Dwarf *dwarf = &writer->dwarf;
    const IrFunction *function = writer->function;
    const ScopeState *outermost = &writer->scopes.items[0];
    link_scopes(writer, function);

    begin_entry(dwarf, DW_TAG_subprogram, true);
    add_signature(dwarf, function->description->symbol);
    add_ranges(dwarf, outermost->ranges.items, 1);
    add_attribute(dwarf, DW_AT_frame_base, DW_FORM_exprloc);
    put_bytes(&dwarf->info.bytes, (uint8_t[]){1, DW_OP_call_frame_cfa}, 2);
    if (function->notes)
        add_call_site_promise(dwarf);
    end_entry(dwarf);
    write_contents(writer, outermost);
    if (function->is_variadic) {
        begin_entry(dwarf, DW_TAG_unspecified_parameters, false);
        end_entry(dwarf);
    }
    write_source_labels(writer, function->description);
    if (function->notes)
        write_call_sites(&writer->locations);
    end_children(dwarf);
}

// A function that was inlined is described once, and each place where it was refers to that.
void write_inlined_functions(DebugWriter *writer) {
    Dwarf *dwarf = &writer->dwarf;
    for (size_t i = 0; i < writer->inlined.count; i++) {
        DebugFunction *function = writer->inlined.items[i];
        function->abstract_entry = begin_entry(dwarf, DW_TAG_subprogram, false);
        add_signature(dwarf, function->symbol);
        add_number(dwarf, DW_AT_inline, DW_INL_inlined);
        end_entry(dwarf);
    }
}
