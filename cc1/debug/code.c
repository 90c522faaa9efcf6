// What goes out beside the code. The assembler makes the line table, from .loc directives. A label
// goes out wherever the code passes from one scope to another, and the stretches between labels
// become the scopes' address ranges.
#include "cc1/debug/writer.h"

static void put_line(DebugWriter *writer, SourceLine line) {
    Dwarf *dwarf = &writer->dwarf;
    uint32_t file = file_number(dwarf, line.file);
    put_string(dwarf->assembly, "\t.loc ");
    put_unsigned(dwarf->assembly, file);
    put_char(dwarf->assembly, ' ');
    put_unsigned(dwarf->assembly, line.line);
    if (writer->prologue.has_just_ended)
        put_string(dwarf->assembly, " 0 prologue_end");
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
    put_line(writer, origin_line(writer->dwarf.origins, function->location));
    begin_tracking(&writer->tracker, machine);
}

void debug_block(DebugWriter *writer, const MachineBlock *block) {
    // A breakpoint on the function must not be put at the head of a loop.
    if (block->number || block->label)
        writer->prologue.has_just_ended = false;
    track_block(&writer->tracker, block);
}

void debug_instruction(DebugWriter *writer, const MachineInstruction *instruction) {
    Prologue *prologue = &writer->prologue;
    track_instruction(&writer->tracker, instruction);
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

// A debugger stops only where a row of the line table starts, so each statement gets one, even on
// the same line; going back to a statement after a call within it does not.
void debug_position(DebugWriter *writer, uint32_t position) {
    const IrFunction *function = writer->function;
    Position place = function->positions.items[position];
    SourceLine line = origin_line(writer->dwarf.origins, place.location);
    place_source_labels(writer, function->description, position);
    if (place.scope != writer->scope)
        change_scope(writer, place.scope, place_label(&writer->dwarf));
    bool is_new =
        position > writer->position &&
        !(place.site && place.location == function->positions.items[writer->position].location);
    if (is_new || writer->prologue.has_just_ended || line.line != writer->line.line ||
        line.file != writer->line.file)
        put_line(writer, line);
    writer->position = position;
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
