// What goes out beside the code. The assembler makes the line table, from .loc directives. A label
// goes out wherever the code passes from one scope to another, and the stretches between labels
// become the scopes' address ranges.
#include "cc1/debug/writer.h"

// A second row for a line gets a discriminator where a jump can come, and gdb then takes the two
// as one. Its `until` runs to the end of the row: from the step of a for loop, past the test.
static bool continues_line(const DebugWriter *writer, SourceLine line) {
    return writer->is_at_jump_target && writer->position && !writer->is_within_statement &&
           line.line == writer->line.line && line.file == writer->line.file;
}

static void put_line(DebugWriter *writer, SourceLine line, Location location,
                     bool begins_statement) {
    Dwarf *dwarf = &writer->dwarf;
    uint32_t file = file_number(dwarf, line.file);
    uint32_t column = options.no_columns ? 0 : origin_column(dwarf->origins, location);
    put_string(dwarf->assembly, "\t.loc ");
    put_unsigned(dwarf->assembly, file);
    put_char(dwarf->assembly, ' ');
    put_unsigned(dwarf->assembly, line.line);
    put_char(dwarf->assembly, ' ');
    put_unsigned(dwarf->assembly, column <= UINT16_MAX ? column : 0);
    if (continues_line(writer, line))
        put_string(dwarf->assembly, " discriminator 1");
    if (writer->prologue.has_just_ended)
        put_string(dwarf->assembly, " prologue_end");
    if (begins_statement == writer->is_within_statement)
        put_string(dwarf->assembly, begins_statement ? " is_stmt 1" : " is_stmt 0");
    writer->is_within_statement = !begins_statement;
    put_char(dwarf->assembly, '\n');
    writer->line = line;
}

// Leaves scopes up to the common ancestor, and enters those on the way down from it.
static void change_scope(DebugWriter *writer, uint32_t target, CodeLabel label) {
    const IrScope *tree = writer->function->scopes.items;
    ScopeState *states = writer->scopes.items;
    for (uint32_t from = writer->scope, to = target; from != to;) {
        if (states[from].depth >= states[to].depth) {
            VECTOR_LAST(states[from].ranges).end = label;
            from = tree[from].parent;
        } else {
            VECTOR_PUSH(states[to].ranges, (CodeRange){.start = label});
            to = tree[to].parent;
        }
    }
    writer->scope = target;
}

void debug_begin_function(DebugWriter *writer, const MachineFunction *machine) {
    const IrFunction *function = machine->ir;
    writer->machine = machine;
    writer->function = function;
    writer->scope = writer->position = writer->placed_labels = 0;
    VECTOR_ZERO(writer->scopes, function->scopes.count);
    ScopeState *states = writer->scopes.items;
    for (uint32_t i = 1; i < function->scopes.count; i++) // a scope comes after its parent
        states[i].depth = states[function->scopes.items[i].parent].depth + 1;
    CodeLabel start = place_label(&writer->dwarf);
    VECTOR_PUSH(states[0].ranges, (CodeRange){.start = start});
    writer->prologue = find_prologue(machine);
    put_line(writer, origin_line(writer->dwarf.origins, function->location), function->location,
             true);
    if (function->notes)
        begin_locations(&writer->locations, machine);
}

void debug_block(DebugWriter *writer, const MachineBlock *block) {
    // A breakpoint on the function must not be put at the head of a loop.
    if (block->number || block->label) {
        writer->prologue.has_just_ended = false;
        writer->is_at_jump_target =
            !writer->function->notes || level_of(writer->function) == OPTIMIZE_DEBUG;
    }
    if (writer->function->notes)
        locate_block(&writer->locations, block);
}

void debug_after(DebugWriter *writer, const MachineInstruction *instruction) {
    Prologue *prologue = &writer->prologue;
    if (writer->function->notes && !machine_has(instruction, IS_DIRECTIVE))
        locate_after(&writer->locations, instruction);
    writer->is_at_jump_target = false;
    prologue->has_just_ended = instruction == prologue->last;
    if (prologue->has_just_ended)
        prologue->end = place_label(&writer->dwarf);
}

static void place_source_labels(DebugWriter *writer, const DebugFunction *function,
                                uint32_t position) {
    while (position < function->position_count && writer->placed_labels < function->labels.count &&
           function->labels.items[writer->placed_labels].position <= position)
        function->labels.items[writer->placed_labels++].address = place_label(&writer->dwarf);
}

// `is_new` asks for a row of the line table even if the line is the same.
static void go_to(DebugWriter *writer, uint32_t position, bool is_new, bool begins_statement) {
    Position place = writer->function->positions.items[position];
    SourceLine line = origin_line(writer->dwarf.origins, place.location);
    if (place.scope != writer->scope)
        change_scope(writer, place.scope, place_label(&writer->dwarf));
    if (is_new || line.line != writer->line.line || line.file != writer->line.file)
        put_line(writer, line, place.location, begins_statement);
    writer->position = position;
}

// A debugger stops only where a row of the line table starts, so each statement gets one, even on
// the same line; going back to a statement after a call within it does not.
static void follow_position(DebugWriter *writer, uint32_t position) {
    if (!position || position == writer->position)
        return;
    place_source_labels(writer, writer->function->description, position);
    const Position *places = writer->function->positions.items;
    bool is_new =
        position > writer->position &&
        !(places[position].site && places[position].location == places[writer->position].location);
    go_to(writer, position, is_new || writer->prologue.has_just_ended, true);
}

// In optimised code, an instruction may be far from the rest of its statement. Its row still gives
// its line, but only those of the notes are places to stop, where the variables are as the source
// would have them.
static void follow_notes(DebugWriter *writer, const MachineInstruction *instruction) {
    const Moment *moment = locate_before(&writer->locations, instruction);
    bool ends_prologue = writer->prologue.has_just_ended;
    if (moment) {
        for (uint32_t i = 0; i < moment->statement_count; i++)
            go_to(writer, moment->statements[i], true, true);
    } else if (instruction->position &&
               (instruction->position != writer->position || ends_prologue)) {
        go_to(writer, instruction->position, ends_prologue, ends_prologue);
    }
}

void debug_before(DebugWriter *writer, const MachineInstruction *instruction) {
    if (!writer->function->notes)
        follow_position(writer, instruction->position);
    else if (!machine_has(instruction, IS_DIRECTIVE))
        follow_notes(writer, instruction);
}

void debug_end_function(DebugWriter *writer) {
    CodeLabel end = place_label(&writer->dwarf);
    change_scope(writer, 0, end);
    ScopeState *outermost = &writer->scopes.items[0];
    outermost->ranges.items[0].end = end;
    VECTOR_PUSH(writer->functions, outermost->ranges.items[0]);
    write_function_entry(writer);
    for (size_t i = 0; i < writer->scopes.count; i++)
        VECTOR_FREE(writer->scopes.items[i].ranges);
}
