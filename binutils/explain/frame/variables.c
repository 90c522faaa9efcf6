// Where the debugging information puts each of a function's variables.
//
// Without optimisation a variable has one place, such as "the frame base - 20". With it there is a
// list: in a register for this stretch of code, on the stack for that, nowhere for the rest. A
// struct may even be in pieces, each with a place of its own. Every place on the stack becomes a
// slot, and the others are put into words.
#include "binutils/explain/frame/internal.h"

#include <dwarf.h>
#include <inttypes.h>

enum { DEEPEST_NESTING = 100 };

typedef struct Placer {
    const Frames *frames;
    Frame *frame;
    Dwarf_Die *function;
    Map slots; // from an offset and a title to the index of the slot
} Placer;

typedef struct Variable {
    Dwarf_Die *entry;
    const char *name, *title;
    uint64_t size;
    Ranges *scope;
    Strings homes; // other than slots
    bool has_slot;
} Variable;

// One piece of one entry of a location list.
typedef struct Stay {
    const Dwarf_Op *steps;
    size_t count;
    uint64_t start, end;  // the code; all addresses, if there is no list
    uint64_t first, size; // which of the variable's bytes
} Stay;

static int compare_with_instruction(const void *address, const void *item) {
    const FrameInstruction *instruction = item;
    uint64_t wanted = *(const uint64_t *)address;
    return (wanted > instruction->address) - (wanted < instruction->address);
}

static int64_t offset_in_register(const Placer *placer, uint64_t number, uint64_t address) {
    const Frame *frame = placer->frame;
    const FrameInstruction *instruction =
        bsearch(&address, frame->instructions.items, frame->instructions.count, sizeof *instruction,
                compare_with_instruction);
    for (Pointer pointer = 0; pointer < POINTER_COUNT; pointer++)
        if (number == placer->frames->reader->numbers[pointer])
            return instruction ? instruction->pointers[pointer] : frame->pointers[pointer];
    return UNKNOWN_OFFSET;
}

static bool is_register(const Dwarf_Op *step, uint64_t *number) {
    *number = step->atom == DW_OP_regx ? step->number : (uint64_t)step->atom - DW_OP_reg0;
    return step->atom == DW_OP_regx || (step->atom >= DW_OP_reg0 && step->atom <= DW_OP_reg31);
}

static int64_t offset_from_register(const Placer *placer, const Dwarf_Op *step, uint64_t address) {
    if (step->atom < DW_OP_breg0 || step->atom > DW_OP_breg31)
        return UNKNOWN_OFFSET;
    return offset_plus(offset_in_register(placer, step->atom - DW_OP_breg0, address),
                       (int64_t)step->number);
}

static int64_t frame_base(const Placer *placer, uint64_t address) {
    Dwarf_Attribute attribute;
    Dwarf_Op *steps;
    size_t count;
    uint64_t number;
    if (!dwarf_attr(placer->function, DW_AT_frame_base, &attribute) ||
        dwarf_getlocation(&attribute, &steps, &count) != 0 || count != 1)
        return UNKNOWN_OFFSET;
    if (steps->atom == DW_OP_call_frame_cfa)
        return 0;
    return is_register(steps, &number) ? offset_in_register(placer, number, address)
                                       : offset_from_register(placer, steps, address);
}

// The offset that a stay's first step gives, if that is on the stack.
static int64_t first_offset(const Placer *placer, const Stay *stay) {
    if (stay->steps->atom == DW_OP_fbreg)
        return offset_plus(frame_base(placer, stay->start), (int64_t)stay->steps->number);
    return offset_from_register(placer, stay->steps, stay->start);
}

static Slot *obtain_slot(Placer *placer, const Variable *variable, Slot slot) {
    Frame *frame = placer->frame;
    void **index = map_slot(
        &placer->slots,
        text_of(format_string("%" PRId64 " %" PRIu64 " %s", slot.offset, slot.size, slot.title)));
    if (!*index) {
        bool is_parameter = dwarf_tag(variable->entry) == DW_TAG_formal_parameter;
        slot.kind = is_parameter ? SLOT_PARAMETER : SLOT_VARIABLE;
        slot.name = variable->name;
        if (slot.title == variable->title)
            list_members(&slot, variable->entry);
        VECTOR_PUSH(frame->slots, slot);
        size_t *number = *index = allocate(sizeof *number);
        *number = frame->slots.count - 1;
    }
    return &frame->slots.items[*(size_t *)*index];
}

static void add_slot(Placer *placer, Variable *variable, const Stay *stay, Slot wanted) {
    Slot *slot = obtain_slot(placer, variable, wanted);
    for (const Range *range = variable->scope->items; range < VECTOR_END(*variable->scope); range++)
        ranges_add(&slot->lives, MAX(range->start, stay->start), MIN(range->end, stay->end), 0);
    variable->has_slot = true;
}

static void add_home(Variable *variable, const char *home) {
    for (size_t i = 0; i < variable->homes.count; i++)
        if (string_equal(variable->homes.items[i], home))
            return;
    VECTOR_PUSH(variable->homes, home);
}

// A .dwo file has no relocations, so it gives an address by its index in a table of the program.
static bool is_address(uint8_t operation) {
    return operation == DW_OP_addr || operation == DW_OP_addrx || operation == DW_OP_GNU_addr_index;
}

static const char *describe_home(const Placer *placer, const Stay *stay) {
    uint64_t number;
    uint8_t first = stay->steps->atom, last = stay->steps[stay->count - 1].atom;
    if (stay->count == 1 && is_register(stay->steps, &number))
        return format_string("in %s", show_register(placer->frames, number));
    bool is_number = (first >= DW_OP_lit0 && first <= DW_OP_lit31) ||
                     (first >= DW_OP_const1u && first <= DW_OP_consts) || is_address(first);
    if (last == DW_OP_implicit_value ||
        (last == DW_OP_stack_value && stay->count == 2 && is_number))
        return "a constant";
    if (last == DW_OP_stack_value || last == DW_OP_implicit_pointer ||
        last == DW_OP_GNU_implicit_pointer)
        return "worked out from other values";
    if (is_address(first) || last == DW_OP_form_tls_address || last == DW_OP_GNU_push_tls_address)
        return "static, so not on the stack";
    return "at an address that is found at run time";
}

static void place_stay(Placer *placer, Variable *variable, const Stay *stay) {
    if (!stay->count)
        return;
    Slot slot = {
        .offset = first_offset(placer, stay), .size = stay->size, .title = variable->title};
    bool is_on_stack = slot.offset != UNKNOWN_OFFSET && stay->size < LARGEST_DISTANCE;
    if (is_on_stack && stay->count == 1 && stay->size) {
        if (stay->size != variable->size)
            slot.title = format_string("bytes %" PRIu64 " to %" PRIu64 " of %s", stay->first,
                                       stay->first + stay->size - 1, variable->title);
        add_slot(placer, variable, stay, slot);
    } else if (is_on_stack && stay->count == 2 && stay->steps[1].atom == DW_OP_deref) {
        slot.title = format_string("address of %s", variable->title);
        slot.size = object_word_size(&placer->frames->build->program->object);
        add_slot(placer, variable, stay, slot);
    } else if (is_on_stack && stay->count == 1) {
        add_home(variable, "on the stack, but with no size to draw");
    } else {
        add_home(variable, describe_home(placer, stay));
    }
}

static void place_pieces(Placer *placer, Variable *variable, Stay stay) {
    const Dwarf_Op *end = stay.steps + stay.count;
    for (const Dwarf_Op *step = stay.steps; step < end; step++) {
        if (step->atom != DW_OP_piece)
            continue;
        stay.count = step - stay.steps;
        stay.size = step->number;
        place_stay(placer, variable, &stay);
        stay.steps = step + 1;
        stay.first += stay.size;
    }
    stay.count = end - stay.steps;
    stay.size = variable->size;
    place_stay(placer, variable, &stay);
}

static void add_lodger(Frame *frame, Variable *variable) {
    if (!variable->homes.count && !variable->has_slot)
        add_home(variable, "optimised out");
    if (!variable->homes.count)
        return;
    Buffer home = {0};
    put_string(&home, variable->has_slot ? "at times " : "");
    for (size_t i = 0; i < variable->homes.count; i++)
        put_format(&home, "%s%s", i ? " or " : "", variable->homes.items[i]);
    VECTOR_PUSH(frame->lodgers, (Lodger){variable->name, variable->title, buffer_string(&home)});
}

static void place_variable(Placer *placer, Dwarf_Die *entry, Ranges *scope, const char *inlined) {
    Variable variable = {entry, entry_name(entry), .size = size_of_variable(entry), .scope = scope};
    if (!variable.name || dwarf_hasattr_integrate(entry, DW_AT_declaration))
        return;
    variable.title = show_declaration(entry);
    if (inlined)
        variable.title = format_string("%s, of %s", variable.title, inlined);
    Dwarf_Attribute location;
    Dwarf_Addr base, start, end;
    Dwarf_Op *steps;
    size_t count;
    bool has_location = dwarf_attr_integrate(entry, DW_AT_location, &location);
    for (ptrdiff_t at = 0; has_location && (at = dwarf_getlocations(&location, at, &base, &start,
                                                                    &end, &steps, &count)) > 0;)
        if (start < end && count)
            place_pieces(placer, &variable, (Stay){steps, count, start, .end = end});
    if (dwarf_hasattr_integrate(entry, DW_AT_const_value))
        add_home(&variable, "a constant");
    add_lodger(placer->frame, &variable);
}

// `inlined` names the function that the scope was copied from, or is NULL.
static void place_scope(Placer *placer, Dwarf_Die *scope, const char *inlined, int depth) {
    Ranges code = {0};
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(scope, at, &base, &start, &end)) > 0;)
        ranges_add(&code, start, end, 0);
    Dwarf_Die entry;
    for (int status = dwarf_child(scope, &entry); status == 0 && depth < DEEPEST_NESTING;
         status = dwarf_siblingof(&entry, &entry)) {
        int tag = dwarf_tag(&entry);
        if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter)
            place_variable(placer, &entry, &code, inlined);
        else if (tag == DW_TAG_lexical_block)
            place_scope(placer, &entry, inlined, depth + 1);
        else if (tag == DW_TAG_inlined_subroutine)
            place_scope(placer, &entry, entry_name(&entry), depth + 1);
    }
    VECTOR_FREE(code);
}

void place_variables(const Frames *frames, Frame *frame, Dwarf_Die *function) {
    Placer placer = {frames, frame, .function = function};
    place_scope(&placer, function, NULL, 0);
    map_free(&placer.slots);
}
