// Giving every section its address. One walk over the output sections carries the location counter
// along, and obeys any script's statements on the way. The walk is repeated until it changes
// nothing, because a script may use a value from further on, and because the headers at the front
// of the file grow with the number of segments, which depends on the addresses.
#include "ld/layout/walk.h"

#include "ld/define/define.h"
#include "ld/input/object.h"
#include "ld/layout/layout.h"
#include "ld/messages/messages.h"
#include "ld/place/place.h"
#include "ld/sections/address.h"
#include "ld/sections/outputs.h"
#include "ld/synthetic/synthetic.h"

enum { MOST_ROUNDS = 100 };

// ---- Sections

static bool is_simple(const Expression *expression) {
    return expression->operation == OP_NUMBER || expression->operation == OP_SYMBOL;
}

// These assignments to the location counter do nothing for a section that is still empty after
// them: ". = 0", ". += size" and ". = ALIGN(. != 0 ? 8 : 1)". Any other, even ". = .", keeps it.
static bool keeps_empty_section(const Expression *move) {
    switch (move->operation) {
    case OP_ADD: return move->left->operation != OP_DOT || !is_simple(move->right);
    case OP_ALIGN_DOT: return move->left->operation != OP_CHOOSE;
    default: return !is_simple(move);
    }
}

// What a section does to those after it.
typedef enum Effect { HAS_NO_EFFECT, MOVES_DOT, TAKES_ROOM } Effect;

static Effect effect_of_empty(const Link *link, const OutputSection *output) {
    Effect effect = HAS_NO_EFFECT;
    for (size_t i = 0; output->script && i < output->script->body.count; i++) {
        const Statement *statement = output->script->body.items[i];
        if (statement->kind != STATEMENT_ASSIGN || statement->is_idle)
            continue;
        if (statement->symbol ? has_input(link, output)
                              : keeps_empty_section(statement->expression))
            return TAKES_ROOM;
        effect = statement->symbol ? MOVES_DOT : effect;
    }
    return effect;
}

static Effect effect_of(const Link *link, const OutputSection *output) {
    if (output->flags & SHF_ALLOC)
        return output->size ? TAKES_ROOM : effect_of_empty(link, output);
    bool is_only_signature = output->members.count && !has_input(link, output);
    return (output->size && !is_only_signature) || effect_of_empty(link, output) ? MOVES_DOT
                                                                                 : HAS_NO_EFFECT;
}

// Debug information is read by its offsets, so it is at 0 even where a script forgets to say so.
static bool is_at_zero(const Link *link, const OutputSection *output) {
    if (is_relocatable(link))
        return true;
    if (output->flags & SHF_ALLOC)
        return false;
    return !output->script || (!output->script->address && is_debug_section(output->name));
}

static void lay_out_section(Layout *layout, OutputSection *output) {
    const Link *link = layout->link;
    Evaluation *evaluation = &layout->evaluation;
    if (output->script)
        leave_usual_gap(layout, output);
    run_statements(layout, &output->before);
    if (!output->script) // the statements end what was inserted before it
        leave_usual_gap(layout, output);
    evaluation->next_output++;
    Evaluation before = *evaluation;
    bool is_placed = !is_at_zero(link, output);
    if (is_placed)
        start_section(layout, output);
    lay_out_contents(layout, output);
    Effect effect = is_placed ? effect_of(link, output) : HAS_NO_EFFECT;
    if (effect == TAKES_ROOM)
        take_room(layout, output);
    else if (effect == HAS_NO_EFFECT)
        evaluation->dot = before.dot;
    else if (output->size && layout->region == &layout->anywhere && link->script.has_sections)
        layout->anywhere.next = evaluation->dot;
    if (effect == HAS_NO_EFFECT || !(output->flags & SHF_ALLOC))
        evaluation->dot_section = before.dot_section;
}

// ---- The headers

// The headers are loaded, just below the first section, if there is room. When the user chose the
// addresses, as for a kernel, they are loaded only if something will read them.
static void place_headers(Layout *layout) {
    Link *link = layout->link;
    const OutputSection *first = NULL;
    for (size_t i = 0; i < link->outputs.count && !first; i++)
        first = takes_memory(link->outputs.items[i]) ? link->outputs.items[i] : NULL;
    bool is_chosen = link->script.has_sections || (first && find_section_start(link, first));
    bool are_read = link->is_dynamic || link->headers_are_named || link->script.uses_headers_size;
    uint64_t address = image_base(link), size = link->headers.size;
    bool has_room = true;
    if (is_chosen) {
        has_room = first && first->address >= size;
        address = has_room ? (first->address - size) & -link->options.page_size : 0;
    }
    if (link->script.segments.count)
        link->headers_are_loaded = has_room && script_loads_headers(link);
    else
        link->headers_are_loaded = has_room && (are_read || !(is_chosen || link->options.unpaged));
    update(layout, &link->headers.address, address);
    link->headers.load_address = address + (first ? first->load_address - first->address : 0);
}

// ---- Rounds

static void start_round(Layout *layout) {
    Link *link = layout->link;
    const Script *script = &link->script;
    link->relro_end = 0;
    for (size_t i = 0; i < script->assignments.count; i++)
        if (script->assignments.items[i]->is_first)
            script->assignments.items[i]->symbol->is_unassigned = true;
    for (size_t i = 0; i < script->regions.count; i++) {
        Region *region = script->regions.items[i];
        update(layout, &region->start, number_of(layout, region->origin));
        update(layout, &region->size, number_of(layout, region->length));
        region->next = region->start;
        region->last = NULL;
    }
    uint64_t start = script->has_sections ? 0 : image_base(link) + link->headers.size;
    layout->anywhere.next = layout->evaluation.dot = start;
    layout->evaluation.dot_section = &link->headers;
}

// Returns whether another round might come out differently.
static bool run_round(Link *link, bool is_final) {
    Layout layout = {.link = link, .evaluation = {.link = link, .is_final = is_final}};
    start_round(&layout);
    for (size_t i = 0; i < link->outputs.count; i++)
        lay_out_section(&layout, link->outputs.items[i]);
    if (!link->script.has_sections && layout.previous && is_relro(link, layout.previous))
        link->relro_end = align_up(layout.evaluation.dot, protection_unit(link));
    run_statements(&layout, &link->script.trailing);
    run_statements(&layout, &link->script.late_definitions);
    if (is_relocatable(link))
        return layout.has_changed;
    place_headers(&layout);
    build_segments(link);
    update_boundaries(link);
    uint64_t headers_size =
        record_size(RECORD_FILE_HEADER) + link->segments.count * record_size(RECORD_SEGMENT);
    if (headers_size <= link->headers.size) // were it to shrink too, it might never settle
        return layout.has_changed && has_script_statements(&link->script);
    link->headers.size = headers_size;
    return true;
}

static bool settle(Link *link) {
    for (int round = 0; round < MOST_ROUNDS; round++)
        if (!run_round(link, false))
            return true;
    return false;
}

// The scan must know which of a script's symbols are addresses and which are plain numbers. The
// sizes of the tables that the scan will make do not affect that, so a trial layout can tell.
void classify_script_symbols(Link *link) {
    if (link->script.assignments.count)
        settle(link);
}

static void settle_or_fail(Link *link) {
    if (!settle(link))
        fatal("the addresses do not settle after %d rounds; does the linker script define "
              "something in terms of itself?",
              MOST_ROUNDS);
}

// Code may need to grow or be able to shrink, now that distances are known. Returns whether it has.
static bool fit_code(Link *link, unsigned round) {
    if (is_relocatable(link))
        return false;
    bool has_changed =
        machine.shorten ? machine.shorten(link, round) : machine.thunks && add_thunks(link, round);
    finish_pass(link);
    return has_changed;
}

// Each round starts afresh from the members' order and sizes. So a step that needs addresses to
// decide those, as follow_link_order does, makes its changes and lets the addresses settle again.
void assign_addresses(Link *link) {
    for (size_t i = 0; i < link->script.sections.count; i++)
        describe_output(link, link->script.sections.items[i]);
    settle_or_fail(link);
    if (follow_link_order(link))
        settle_or_fail(link);
    for (unsigned round = 0;; round++) {
        bool has_grown = pack_relocations(link);
        if (!fit_code(link, round) && !has_grown)
            return;
        settle_or_fail(link);
    }
}

// ---- Making it final

static void fix_address(Link *link, Symbol *symbol) {
    symbol->address =
        symbol->needs & NEED_PLT_AS_ADDRESS ? plt_address(link, symbol) : defined_address(symbol);
    symbol->has_plain_address =
        symbol->section && symbol->section->output && !picks_by_addend(symbol);
    if (LIKELY(!machine.splits_numbers))
        return;
    if (symbol->kind == SYMBOL_UNDEFINED && symbol->type == STT_TLS) // 0 would be out of reach
        symbol->address = link->thread_pointer;
    if (symbol->size && symbol->section && symbol->section->shape == SHAPE_CUT)
        symbol->size = address_in_section(symbol->section, symbol->value + symbol->size) -
                       defined_address(symbol);
}

static void fix_local_addresses(Link *link, InputFile *file) {
    prefetch_sections(file);
    for (uint32_t i = 1; i < file->first_global; i++)
        fix_address(link, file->symbols[i]);
}

// Until now, no address has been checked or copied anywhere.
void finish_layout(Link *link) {
    if (has_script_statements(&link->script))
        run_round(link, true);
    for (size_t i = 0; i < link->script.sections.count; i++)
        link->script.sections.items[i]->alignment =
            output_alignment(link->script.sections.items[i]);
    if (!is_relocatable(link))
        check_overlaps(link);
    check_crossings(link);
    finish_pass(link);
    // Relocations far outnumber symbols, so each address is worked out once.
    for_each_object(link, fix_local_addresses);
    for_each_global(link, fix_address);
    for (size_t i = 0; i < link->thunks.count; i++)
        fix_address(link, &link->thunks.items[i]->label);
}
