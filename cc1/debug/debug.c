// Debug information for functions, their scopes and their variables, and for the file as a whole.
//
// The assembler makes the line table, from the .loc directives that go out beside the code. A label
// goes out wherever the code passes from one scope to another, and the stretches between labels
// become the scopes' address ranges. Each function's entries are made when it ends, and all the
// sections are printed when the file does.
#include "cc1/debug/debug.h"

#include "cc1/debug/parameters.h"
#include "lib/base/quote.h"

typedef VECTOR(CodeRange) CodeRanges;

// What is gathered about one IrScope. The lists are of indexes, and end with 0.
typedef struct ScopeState {
    CodeRanges ranges;
    uint32_t depth;
    uint32_t first_child, next_sibling;
    uint32_t first_variable; // its index plus one
    bool has_named_variable;
} ScopeState;

static Dwarf dwarf;
static ParameterTracker tracker = {.dwarf = &dwarf};

static struct {
    CodeRanges functions;
    VECTOR(DebugFunction *) inlined;
} unit;

// The function being written.
static struct {
    const IrFunction *function;
    const SlotPlace *slots;
    VECTOR(ScopeState) scopes;
    VECTOR(uint32_t) next_variable;
    uint32_t scope, position;
    size_t placed_labels;
    SourceLine line;
} current;

static bool describes_variables(void) {
    return options.debug_level >= 2;
}

// ---- Beside the code

static void put_line(SourceLine line) {
    uint32_t file = file_number(&dwarf, line.file);
    put_string(dwarf.assembly, "\t.loc ");
    put_unsigned(dwarf.assembly, file);
    put_char(dwarf.assembly, ' ');
    put_unsigned(dwarf.assembly, line.line);
    put_char(dwarf.assembly, '\n');
    current.line = line;
}

// Leaves scopes up to the common ancestor, and enters those on the way down from it.
static void change_scope(uint32_t target, CodeLabel label) {
    const IrScope *tree = current.function->scopes.items;
    ScopeState *states = current.scopes.items;
    for (uint32_t from = current.scope, to = target; from != to;) {
        if (states[from].depth >= states[to].depth) {
            VECTOR_LAST(states[from].ranges).end = label;
            from = tree[from].parent;
        } else {
            VECTOR_PUSH(states[to].ranges, (CodeRange){.start = label});
            to = tree[to].parent;
        }
    }
    current.scope = target;
}

void debug_begin_function(const MachineFunction *machine) {
    const IrFunction *function = machine->ir;
    current.function = function;
    current.scope = current.position = current.placed_labels = 0;
    VECTOR_ZERO(current.scopes, function->scopes.count);
    ScopeState *states = current.scopes.items;
    for (uint32_t i = 1; i < function->scopes.count; i++) // a scope comes after its parent
        states[i].depth = states[function->scopes.items[i].parent].depth + 1;
    CodeLabel start = place_label(&dwarf);
    VECTOR_PUSH(states[0].ranges, (CodeRange){.start = start});
    put_line(origin_line(dwarf.origins, function->location));
    begin_tracking(&tracker, machine);
}

void debug_block(const MachineBlock *block) {
    track_block(&tracker, block);
}

void debug_instruction(const MachineInstruction *instruction) {
    track_instruction(&tracker, instruction);
}

static void place_source_labels(const DebugFunction *function, uint32_t position) {
    while (current.placed_labels < function->labels.count &&
           function->labels.items[current.placed_labels].position <= position)
        function->labels.items[current.placed_labels++].address = place_label(&dwarf);
}

// A debugger stops only where a row of the line table starts, so each statement gets one, even on
// the same line; going back to a statement after a call within it does not.
void debug_position(const IrFunction *function, uint32_t position) {
    Position place = function->positions.items[position];
    SourceLine line = origin_line(dwarf.origins, place.location);
    place_source_labels(function->description, position);
    if (place.scope != current.scope)
        change_scope(place.scope, place_label(&dwarf));
    if (position > current.position || line.line != current.line.line ||
        line.file != current.line.file)
        put_line(line);
    current.position = position;
}

// ---- Variables

static void add_static_location(const IrSymbol *symbol) {
    Buffer *info = &dwarf.info.bytes, name = {0};
    if (symbol->needs_quotes)
        put_quoted(&name, text_of(symbol->name));
    else
        put_string(&name, symbol->name);
    add_attribute(&dwarf, DW_AT_location, DW_FORM_exprloc);
    put_uleb128(info, 1 + ADDRESS_SIZE + symbol->is_thread_local);
    put_char(info, symbol->is_thread_local ? DW_OP_const8u : DW_OP_addr);
    put_hole(&dwarf, &dwarf.info, ADDRESS_SIZE, "%s%s", buffer_string(&name),
             symbol->is_thread_local ? "@dtpoff" : "");
    if (symbol->is_thread_local)
        put_char(info, (char)DW_OP_form_tls_address);
    buffer_free(&name);
}

// The slot of a variable of variable size holds its address.
static void add_frame_location(SlotPlace place, bool is_indirect) {
    Buffer *info = &dwarf.info.bytes;
    add_attribute(&dwarf, DW_AT_location, DW_FORM_exprloc);
    size_t start = info->length;
    put_char(info, 0);
    put_char(info,
             (char)(place.base ? DW_OP_breg0 + register_dwarf_number(place.base) : DW_OP_fbreg));
    put_sleb128(info, place.offset);
    if (is_indirect)
        put_char(info, DW_OP_deref);
    info->bytes[start] = (char)(info->length - start - 1);
}

// The caller ends the entry. One that is given no location is shown as optimised out.
static EntryOffset begin_variable(const DebugVariable *variable) {
    const IrSymbol *storage = variable->storage;
    EntryOffset entry = begin_entry(
        &dwarf, variable->is_parameter ? DW_TAG_formal_parameter : DW_TAG_variable, false);
    add_string(&dwarf, DW_AT_name, variable->name);
    add_flag(&dwarf, DW_AT_artificial, variable->is_length);
    add_line(&dwarf, DW_AT_decl_file, DW_AT_decl_line, variable->location);
    add_type(&dwarf, variable->type);
    add_flag(&dwarf, DW_AT_external, variable->is_external);
    add_flag(&dwarf, DW_AT_declaration, storage && !storage->is_defined);
    if (storage && storage->is_written)
        add_static_location(storage);
    return entry;
}

static void write_local(const IrVariable *local) {
    DebugVariable *variable = local->description;
    if (!variable->name && !variable->is_parameter && !(variable->is_length && local->slot))
        return;
    EntryOffset entry = begin_variable(variable);
    if (local->slot)
        add_frame_location(current.slots[local->slot], variable->type->has_variable_size);
    else
        add_tracked_location(&tracker, local, VECTOR_LAST(unit.functions).end);
    end_entry(&dwarf);
    // Optimising may copy a function, and all the copies would share this one length.
    if (variable->is_length && !options.optimization)
        variable->entry = entry;
}

// ---- Scopes and functions

static void link_scopes(const IrFunction *function) {
    ScopeState *states = current.scopes.items;
    for (uint32_t i = function->scopes.count; i-- > 1;) {
        ScopeState *parent = &states[function->scopes.items[i].parent];
        states[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
    VECTOR_ZERO(current.next_variable, function->variables.count);
    for (uint32_t i = describes_variables() ? function->variables.count : 0; i-- > 0;) {
        const IrVariable *variable = &function->variables.items[i];
        ScopeState *scope = &states[variable->scope];
        current.next_variable.items[i] = scope->first_variable;
        scope->first_variable = i + 1;
        scope->has_named_variable |= variable->description->name != NULL;
    }
}

static void write_scope(uint32_t index);

static void write_contents(const ScopeState *scope) {
    for (uint32_t i = scope->first_variable; i; i = current.next_variable.items[i - 1])
        write_local(&current.function->variables.items[i - 1]);
    for (uint32_t i = scope->first_child; i; i = current.scopes.items[i].next_sibling)
        write_scope(i);
}

static void add_inlined_origin(const IrScope *scope) {
    DebugFunction *callee = (DebugFunction *)scope->inlined;
    if (!callee->was_inlined)
        VECTOR_PUSH(unit.inlined, callee);
    callee->was_inlined = true;
    add_reference(&dwarf, DW_AT_abstract_origin, &callee->abstract_entry);
    add_line(&dwarf, DW_AT_call_file, DW_AT_call_line, scope->call_location);
}

static void write_scope(uint32_t index) {
    const IrScope *scope = &current.function->scopes.items[index];
    const ScopeState *state = &current.scopes.items[index];
    if (!state->ranges.count)
        return;
    if (!scope->inlined && !state->has_named_variable) {
        write_contents(state);
        return;
    }
    begin_entry(&dwarf, scope->inlined ? DW_TAG_inlined_subroutine : DW_TAG_lexical_block, true);
    if (scope->inlined)
        add_inlined_origin(scope);
    add_ranges(&dwarf, state->ranges.items, state->ranges.count);
    end_entry(&dwarf);
    write_contents(state);
    end_children(&dwarf);
}

static void add_signature(const Symbol *function) {
    add_string(&dwarf, DW_AT_name, name_text(function->name));
    add_line(&dwarf, DW_AT_decl_file, DW_AT_decl_line, function->location);
    add_flag(&dwarf, DW_AT_external, function->linkage == LINKAGE_EXTERNAL);
    add_flag(&dwarf, DW_AT_prototyped, function->type->has_prototype);
    if (describes_variables())
        add_type(&dwarf, function->type->base);
}

static void write_source_labels(const DebugFunction *function) {
    for (size_t i = 0; i < current.placed_labels; i++) {
        const DebugLabel *label = &function->labels.items[i];
        begin_entry(&dwarf, DW_TAG_label, false);
        add_string(&dwarf, DW_AT_name, label->name);
        add_line(&dwarf, DW_AT_decl_file, DW_AT_decl_line, label->location);
        add_attribute(&dwarf, DW_AT_low_pc, DW_FORM_addr);
        put_code_address(&dwarf, &dwarf.info, label->address);
        end_entry(&dwarf);
    }
}

void debug_end_function(const IrFunction *function, const SlotPlace *slots) {
    CodeLabel end = place_label(&dwarf);
    change_scope(0, end);
    ScopeState *outermost = &current.scopes.items[0];
    outermost->ranges.items[0].end = end;
    VECTOR_PUSH(unit.functions, outermost->ranges.items[0]);
    current.slots = slots;
    link_scopes(function);

    begin_entry(&dwarf, DW_TAG_subprogram, true);
    add_signature(function->description->symbol);
    add_ranges(&dwarf, outermost->ranges.items, 1);
    add_attribute(&dwarf, DW_AT_frame_base, DW_FORM_exprloc);
    put_bytes(&dwarf.info.bytes, (uint8_t[]){1, DW_OP_call_frame_cfa}, 2);
    end_entry(&dwarf);
    write_contents(outermost);
    if (function->is_variadic) {
        begin_entry(&dwarf, DW_TAG_unspecified_parameters, false);
        end_entry(&dwarf);
    }
    write_source_labels(function->description);
    end_children(&dwarf);
    for (size_t i = 0; i < current.scopes.count; i++)
        VECTOR_FREE(current.scopes.items[i].ranges);
}

// ---- The file

static unsigned language_code(void) {
    StandardYear year = options.dialect.year;
    return year >= C11 ? DW_LANG_C11 : year == C99 ? DW_LANG_C99 : DW_LANG_C89;
}

static void write_unit_entry(const char *folder, const char *file) {
    DebugSection *info = &dwarf.info;
    begin_section(info, DWARF_VERSION);
    put_bytes(&info->bytes, (uint8_t[]){DW_UT_compile, ADDRESS_SIZE}, 2);
    put_hole(&dwarf, info, OFFSET_SIZE, ".Ldebug_abbrev");
    begin_entry(&dwarf, DW_TAG_compile_unit, true);
    add_string(&dwarf, DW_AT_producer, "mini-cc1 " MINI_VERSION);
    add_attribute(&dwarf, DW_AT_language, DW_FORM_data1);
    put_char(&info->bytes, (char)language_code());
    add_string(&dwarf, DW_AT_name, file);
    add_string(&dwarf, DW_AT_comp_dir, folder);
    add_attribute(&dwarf, DW_AT_stmt_list, DW_FORM_sec_offset);
    put_hole(&dwarf, info, OFFSET_SIZE, ".Ldebug_line");
    add_attribute(&dwarf, DW_AT_low_pc, DW_FORM_addr);
    put_little_endian(&info->bytes, 0, ADDRESS_SIZE);
    add_attribute(&dwarf, DW_AT_ranges, DW_FORM_sec_offset);
    put_hole(&dwarf, info, OFFSET_SIZE, ".Ldebug_functions");
    end_entry(&dwarf);
}

// The header gives the size of an address, no segments, and no table of offsets.
static void begin_lists(DebugSection *section) {
    begin_section(section, DWARF_VERSION);
    put_little_endian(&section->bytes, ADDRESS_SIZE, 2);
    put_little_endian(&section->bytes, 0, OFFSET_SIZE);
}

void debug_begin_file(Buffer *assembly, Origins *origins) {
    dwarf.assembly = assembly;
    dwarf.origins = origins;
    char *working_folder = origin_working_folder(origins);
    const char *folder = mapped_path(&dwarf.arena, working_folder ? working_folder : ".");
    const char *file = mapped_path(&dwarf.arena, origin_main_file(origins));
    put_string(assembly, "\t.file 0 ");
    put_quoted(assembly, text_of(folder));
    put_char(assembly, ' ');
    put_quoted(assembly, text_of(file));
    put_char(assembly, '\n');
    file_number(&dwarf, origin_main_file(origins));
    write_unit_entry(folder, file);
    free(working_folder);
    begin_lists(&dwarf.range_lists);
    begin_lists(&dwarf.location_lists);
}

// The index by which a debugger finds the unit for an address.
static void print_address_ranges(void) {
    enum { VERSION = 2, HEADER_PADDING = 4 };
    DebugSection section = {0};
    begin_section(&section, VERSION);
    put_hole(&dwarf, &section, OFFSET_SIZE, ".Ldebug_info");
    put_little_endian(&section.bytes, ADDRESS_SIZE, 2 + HEADER_PADDING);
    for (size_t i = 0; i < unit.functions.count; i++) {
        put_code_address(&dwarf, &section, unit.functions.items[i].start);
        put_code_length(&dwarf, &section, unit.functions.items[i]);
    }
    put_repeated(&section.bytes, 0, 2 * ADDRESS_SIZE);
    end_section(&section);
    print_section(&dwarf, "aranges", &section);
}

static void write_remaining_entries(void) {
    for (size_t i = 0; i < unit.inlined.count; i++) {
        DebugFunction *function = unit.inlined.items[i];
        function->abstract_entry = begin_entry(&dwarf, DW_TAG_subprogram, false);
        add_signature(function->symbol);
        add_number(&dwarf, DW_AT_inline, DW_INL_inlined);
        end_entry(&dwarf);
    }
    for (size_t i = 0; describes_variables() && i < described_globals.count; i++) {
        begin_variable(described_globals.items[i]);
        end_entry(&dwarf);
    }
    if (describes_variables())
        write_pending_types(&dwarf);
    end_children(&dwarf);
    resolve_references(&dwarf);
}

void debug_end_file(void) {
    write_remaining_entries();
    size_t functions = put_range_list(&dwarf, unit.functions.items, unit.functions.count);
    put_char(&dwarf.abbreviations.bytes, 0);
    end_section(&dwarf.info);
    end_section(&dwarf.range_lists);
    end_section(&dwarf.location_lists);

    if (options.intel_syntax) // where a variable named `rax` could not be named
        put_string(dwarf.assembly, "\t.att_syntax\n");
    print_section(&dwarf, "info", &dwarf.info);
    print_section(&dwarf, "abbrev", &dwarf.abbreviations);
    print_section(&dwarf, "rnglists", &dwarf.range_lists);
    put_format(dwarf.assembly, "\t.set\t.Ldebug_functions, .Ldebug_rnglists+%zu\n", functions);
    if (dwarf.location_lists.holes.count)
        print_section(&dwarf, "loclists", &dwarf.location_lists);
    print_address_ranges();
    print_section(&dwarf, "line", &(DebugSection){0});
    if (options.intel_syntax)
        put_string(dwarf.assembly, "\t.intel_syntax noprefix\n");
}
