// The moments were recorded just after allocation. Since then instructions have been copied, merged
// and removed, and a prologue added. None of the passes that did so knows of moments, but each
// leaves a trace here: a gap in their numbers, or an instruction without one. Either way, the
// registers concerned are not trusted until the code next writes them as expected.
#include "cc1/debug/locations.h"

typedef struct Whereabouts Whereabouts;

static const Snapshot nothing;

static VariableStays *stays_of(const Locations *locations, FragmentId fragment) {
    return &locations->variables[fragment_at(locations->machine->ir, fragment)->variable - 1];
}

// A fragment has a size once it has been assigned, or split from another.
static void list_fragments(Locations *locations) {
    const IrFunction *function = locations->machine->ir;
    size_t count = function->notes->fragments.count;
    for (FragmentId id = 1; id < count; id++)
        if (fragment_at(function, id)->variable)
            stays_of(locations, id)->fragment_count++;
    for (size_t i = 0; i < function->variables.count; i++) {
        VariableStays *stays = &locations->variables[i];
        stays->fragments =
            ARENA_ARRAY(locations->machine->arena, FragmentId, stays->fragment_count);
        stays->fragment_count = 0;
    }
    for (FragmentId id = 1; id < count; id++) {
        const Fragment *fragment = fragment_at(function, id);
        if (!fragment->variable || !fragment->size)
            continue;
        VariableStays *stays = stays_of(locations, id);
        uint32_t place = stays->fragment_count++;
        for (;
             place && fragment_at(function, stays->fragments[place - 1])->offset > fragment->offset;
             place--)
            stays->fragments[place] = stays->fragments[place - 1];
        stays->fragments[place] = id;
    }
}

void begin_locations(Locations *locations, const MachineFunction *machine) {
    const IrFunction *function = machine->ir;
    locations->machine = machine;
    locations->variables = ARENA_ARRAY(machine->arena, VariableStays, function->variables.count);
    locations->recipes =
        ARENA_ARRAY(machine->arena, const Recipe *, function->notes->fragments.count);
    locations->shown = &nothing;
    locations->calls.count = locations->hidden = locations->spoiled = locations->moment = 0;
    locations->lacks_frame = machine->late_prologue;
    list_fragments(locations);
}

// ---- From one snapshot to the next

static void move_fragment(Locations *locations, FragmentId fragment, const Recipe *recipe) {
    if (same_recipe(locations->recipes[fragment], recipe))
        return;
    locations->recipes[fragment] = recipe;
    VariableStays *stays = stays_of(locations, fragment);
    if (!stays->has_moved)
        VECTOR_PUSH(locations->moved, stays - locations->variables);
    stays->has_moved = true;
}

static void begin_stay(Locations *locations, VariableStays *stays, CodePoint point) {
    Arena *arena = locations->machine->arena;
    bool is_known = false;
    if (stays->last && !stays->last->end.label)
        stays->last->end = point;
    for (uint32_t i = 0; i < stays->fragment_count; i++)
        is_known |= locations->recipes[stays->fragments[i]] != NULL;
    if (!is_known)
        return;
    Stay *stay = ARENA_NEW(arena, Stay);
    *stay = (Stay){point, .recipes = ARENA_ARRAY(arena, const Recipe *, stays->fragment_count)};
    for (uint32_t i = 0; i < stays->fragment_count; i++)
        stay->recipes[i] = locations->recipes[stays->fragments[i]];
    *(stays->last ? &stays->last->next : &stays->first) = stay;
    stays->last = stay;
}

// From `shift` bytes after the point that the assembly has reached.
static void show(Locations *locations, const Snapshot *snapshot, int shift) {
    RegisterSet hidden =
        locations->spoiled | (locations->lacks_frame ? target_registers.callee_saved : 0);
    if (snapshot == locations->shown && hidden == locations->hidden)
        return;
    const Whereabouts *old = locations->shown->items, *old_end = old + locations->shown->count;
    for (const Whereabouts *new = snapshot->items; new < snapshot->items + snapshot->count;
         new ++) {
        for (; old < old_end && old->fragment <= new->fragment; old++)
            if (old->fragment < new->fragment)
                move_fragment(locations, old->fragment, NULL);
        move_fragment(locations, new->fragment,
                      new->recipe->registers &hidden ? NULL : new->recipe);
    }
    for (; old < old_end; old++)
        move_fragment(locations, old->fragment, NULL);
    locations->shown = snapshot;
    locations->hidden = hidden;
    CodePoint point = {locations->moved.count ? place_label(locations->dwarf) : 0, shift};
    while (locations->moved.count) {
        VariableStays *stays = &locations->variables[VECTOR_POP(locations->moved)];
        stays->has_moved = false;
        begin_stay(locations, stays, point);
    }
}

// ---- Instructions

void locate_block(Locations *locations, const MachineBlock *block) {
    locations->is_in_first_block = block == locations->machine->first_block;
    if (block->first)
        locations->lacks_frame = block->lacks_frame;
    if (block->number || block->label)
        locations->moment = locations->spoiled = 0;
}

// The number of the moment that goes for an instruction that was added later: that of the next one.
// The usual prologue is in a block of its own.
static uint32_t next_moment(const Locations *locations, const MachineInstruction *instruction) {
    enum { LONGEST_SEARCH = 64 };
    for (int i = 0; instruction && i < LONGEST_SEARCH; i++, instruction = instruction->next)
        if (instruction->moment)
            return instruction->moment;
    return locations->is_in_first_block;
}

// Deals with the instructions that have gone from before this moment. Returns the last of them that
// began a statement, or NULL.
static const Moment *skip_to(Locations *locations, uint32_t number) {
    const Moment *moments = locations->machine->moments, *statement = NULL;
    uint32_t last = locations->moment, first = number;
    if (last && moments[last].block != moments[number].block) {
        const Moment *jump = &moments[last + 1]; // which was not needed
        if (jump->block == moments[last].block && jump[1].block != jump->block &&
            jump->statement_count && !locations->has_left)
            statement = jump;
        if (!locations->lacks_frame)
            locations->spoiled = 0;
    }
    while (first - 1 && first - 1 != last && moments[first - 1].block == moments[number].block)
        first--;
    for (; first < number; first++) {
        locations->spoiled |= moments[first].written;
        statement = moments[first].statement_count ? &moments[first] : statement;
    }
    return statement;
}

const Moment *locate_before(Locations *locations, const MachineInstruction *instruction) {
    const MachineFunction *machine = locations->machine;
    uint32_t number = next_moment(locations, instruction);
    if (number && number == locations->moment) {
        show(locations, locations->shown, 0);
        return NULL;
    }
    const Moment *moment = &machine->moments[number];
    if (!instruction->moment && locations->is_in_first_block) { // no statement has begun yet
        show(locations, moment->snapshot, 0);
        return NULL;
    }
    const Moment *skipped = number ? skip_to(locations, number) : NULL;
    if (skipped &&
        (!moment->statement_count || (machine->exit && moment->block == machine->exit->index)))
        moment = skipped;
    locations->moment = number;
    show(locations, number ? moment->snapshot : &nothing, 0);
    return moment->statement_count ? moment : NULL;
}

// A debugger looks a caller's variables up at the last byte of its call instruction.
void locate_after(Locations *locations, const MachineInstruction *instruction) {
    const Moment *moment = &locations->machine->moments[instruction->moment];
    RegisterSet written = written_registers(instruction);
    locations->spoiled = (locations->spoiled & ~written) | (written & ~moment->written);
    locations->has_left = machine_has(instruction, ENDS);
    if (moment->during_call)
        show(locations, moment->during_call, -1);
    if (moment->arguments || is_tail_jump(instruction))
        VECTOR_PUSH(locations->calls, (CallSite){instruction, place_label(locations->dwarf)});
}

// ---- The lists

static void put_piece(Buffer *out, uint32_t size) {
    put_char(out, (char)DW_OP_piece);
    put_uleb128(out, size);
}

// What stands for a variable length array is its address.
static void put_stay(Locations *locations, DebugSection *section, const IrVariable *variable,
                     const Stay *stay) {
    const IrFunction *function = locations->machine->ir;
    const VariableStays *stays = &locations->variables[variable - function->variables.items];
    const Type *type = variable->description->type;
    uint32_t done = 0;
    for (uint32_t i = 0; i < stays->fragment_count; i++) {
        const Fragment *fragment = fragment_at(function, stays->fragments[i]);
        if (!stay->recipes[i] || fragment->offset < done)
            continue;
        if (type->has_variable_size) {
            put_recipe_value(locations->dwarf, section, locations->machine, stay->recipes[i]);
            return;
        }
        if (fragment->offset > done)
            put_piece(&section->bytes, fragment->offset - done);
        put_recipe_place(locations->dwarf, section, locations->machine, stay->recipes[i]);
        if (fragment->size != type->size)
            put_piece(&section->bytes, fragment->size);
        done = fragment->offset + fragment->size;
    }
    if (done < type->size)
        put_piece(&section->bytes, type->size - done);
}

// Labels are numbered in the order of the code, and a shift is never of more than a byte back.
static bool comes_before(CodePoint first, CodePoint second) {
    return first.label < second.label ||
           (first.label == second.label && first.shift < second.shift);
}

// Whether any of the scope's code lies between the two points.
static bool has_code(const CodeRanges *scope, CodePoint from, CodePoint to) {
    size_t first = 0, end = scope->count; // to find the first range that ends after `from`
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (comes_before(from, (CodePoint){scope->items[middle].end, 0}))
            end = middle;
        else
            first = middle + 1;
    }
    return first < scope->count && comes_before((CodePoint){scope->items[first].start, 0}, to) &&
           comes_before(from, to);
}

static bool is_same_place(const VariableStays *stays, const Stay *first, const Stay *second) {
    for (uint32_t i = 0; i < stays->fragment_count; i++)
        if (!same_recipe(first->recipes[i], second->recipes[i]))
            return false;
    return true;
}

// A debugger looks for a variable only within its scope. So a stay that lies outside is left out,
// and one that goes on after a gap in the scope is made whole.
static const Stay *stays_within(VariableStays *stays, const CodeRanges *scope) {
    Stay *first = NULL, *kept = NULL;
    for (Stay *stay = stays->first, *next; stay; stay = next) {
        next = stay->next;
        stay->next = NULL;
        if (!stay->end.label)
            stay->end.label = VECTOR_LAST(*scope).end;
        if (!has_code(scope, stay->start, stay->end))
            continue;
        if (kept && is_same_place(stays, kept, stay) && !has_code(scope, kept->end, stay->start))
            kept->end = stay->end;
        else
            kept = *(kept ? &kept->next : &first) = stay;
    }
    return first;
}

void add_tracked_location(Locations *locations, const IrVariable *variable,
                          const CodeRanges *scope) {
    Dwarf *dwarf = locations->dwarf;
    const Stay *stay = stays_within(
        &locations->variables[variable - locations->machine->ir->variables.items], scope);
    if (!stay)
        return;
    if (!comes_before((CodePoint){scope->items[0].start, 0}, stay->start) &&
        !comes_before(stay->end, (CodePoint){VECTOR_LAST(*scope).end, 0})) {
        size_t start = begin_expression(dwarf, DW_AT_location);
        put_stay(locations, &dwarf->info, variable, stay);
        end_expression(&dwarf->info, start);
        return;
    }
    begin_location_list(dwarf);
    for (; stay; stay = stay->next) {
        size_t start = begin_location(dwarf, stay->start, stay->end);
        put_stay(locations, &dwarf->location_lists, variable, stay);
        end_location(dwarf, start);
    }
    end_location_list(dwarf);
}
