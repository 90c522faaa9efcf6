// Giving every section its address. One walk over the output sections carries the location counter
// along, and obeys any script's statements on the way. The walk is repeated until it changes
// nothing, because a script may use a value from further on, and because the headers at the front
// of the file grow with the number of segments, which depends on the addresses.
#include "ld/messages/finish.h"
#include "ld/passes/boundaries.h"
#include "ld/passes/passes.h"
#include "ld/passes/segments.h"
#include "ld/sections/address.h"
#include "ld/sections/family.h"
#include "ld/sections/outputs.h"

#include <inttypes.h>

#define ADDRESS_SPACE ((uint64_t)1 << 47)
enum { USUAL_BASE = 0x400000, MOST_ROUNDS = 100 };

typedef struct Layout {
    Link *link;
    Evaluation evaluation;         // with the location counter
    const OutputSection *previous; // the last that takes memory
    Region *region;                // that it is in
    uint64_t load_distance;        // its load address minus its address
    uint64_t thread_zeros_end;     // not 0 straight after a .tbss
    size_t sections_begun;         // of the script's
    size_t statements_run;         // of those that come before its next section
    bool has_changed;
} Layout;

static void update(Layout *layout, uint64_t *field, uint64_t value) {
    layout->has_changed |= *field != value;
    *field = value;
}

static uint64_t number_of(Layout *layout, const Expression *expression) {
    return evaluate(&layout->evaluation, expression).number;
}

// ---- Statements

static void assign_symbol(Layout *layout, Statement *statement, Value value) {
    Symbol *symbol = statement->symbol;
    update(layout, &statement->value, value.number);
    symbol->section = value.section ? &value.section->start : NULL;
    symbol->value = value.number - (value.section ? value.section->address : 0);
    symbol->is_unassigned = false;
    if (statement->expression->operation == OP_SYMBOL) // another name for the same thing
        symbol->type = statement->expression->symbol->type;
}

// Within a section, a plain number is an offset from the section's start.
static void move_dot(Layout *layout, const Statement *statement, Value value,
                     const OutputSection *within) {
    Value *dot = &layout->evaluation.dot;
    if (within && !value.section && !value.is_absolute)
        value.number += within->address;
    if (!within || value.number >= dot->number)
        dot->number = value.number;
    else if (layout->evaluation.is_final)
        diag_report(SEVERITY_ERROR, &statement->expression->place,
                    "this would move the location counter backwards in %s, "
                    "from %#" PRIx64 " to %#" PRIx64,
                    within->name, dot->number, value.number);
}

// A symbol that is given a literal number within a section is that far into the section.
static void run_statement(Layout *layout, Statement *statement, const OutputSection *within) {
    if (statement->is_idle)
        return;
    Value value = evaluate(&layout->evaluation, statement->expression);
    if (within && statement->kind == STATEMENT_ASSIGN &&
        statement->expression->operation == OP_NUMBER)
        value = (Value){within->address + value.number, layout->evaluation.dot.section, false};
    if (statement->kind != STATEMENT_ASSIGN)
        statement->value = value.number;
    else if (statement->symbol)
        assign_symbol(layout, statement, value);
    else
        move_dot(layout, statement, value, within);
    if (statement->kind == STATEMENT_DATA)
        layout->evaluation.dot.number += statement->width;
}

// Runs the statements that lie between the script's last section and its next. An orphan that goes
// there follows them, since they mostly mark the end of the last, but precedes a move of the
// location counter, which prepares for the next.
static void run_statements_between(Layout *layout, bool is_for_orphan) {
    const Script *script = &layout->link->script;
    const Statements *statements =
        layout->sections_begun < script->sections.count
            ? &script->sections.items[layout->sections_begun]->script->before
            : &script->trailing;
    for (; layout->statements_run < statements->count; layout->statements_run++) {
        Statement *statement = statements->items[layout->statements_run];
        if (is_for_orphan && statement->kind == STATEMENT_ASSIGN && !statement->symbol)
            return;
        run_statement(layout, statement, NULL);
    }
}

// ---- Inside a section

static uint64_t alignment_of(Layout *layout, const Expression *expression) {
    uint64_t alignment = expression ? number_of(layout, expression) : 0;
    if (!alignment || is_power_of_two(alignment))
        return alignment;
    if (layout->evaluation.is_final)
        diag_report(SEVERITY_ERROR, &expression->place, "an alignment must be a power of two");
    return 0;
}

static void lay_out_members(Layout *layout, OutputSection *output, size_t first, size_t end) {
    uint64_t forced = output->script ? alignment_of(layout, output->script->member_alignment) : 0;
    uint64_t at = layout->evaluation.dot.number;
    for (size_t i = first; i < end; i++) {
        InputSection *member = output->members.items[i];
        bool is_unused = !member->size && member->file == layout->link->internal;
        uint64_t start = is_unused ? at : align_up(at, forced ? forced : member->alignment);
        member->padding = start - at;
        member->offset = start - output->address;
        at = start + member->size;
        if (member->offset > ADDRESS_SPACE)
            fatal("%s is larger than the address space", output->name);
    }
    layout->evaluation.dot.number = at;
}

static void lay_out_contents(Layout *layout, OutputSection *output) {
    Value *dot = &layout->evaluation.dot;
    *dot = (Value){output->address, output, false};
    size_t next = 0;
    for (size_t i = 0; output->script && i < output->script->body.count; i++) {
        Statement *statement = output->script->body.items[i];
        statement->start = dot->number - output->address;
        if (statement->rule) {
            lay_out_members(layout, output, next, next + statement->rule->members.count);
            next += statement->rule->members.count;
        } else {
            run_statement(layout, statement, output);
        }
        statement->end = dot->number - output->address;
    }
    lay_out_members(layout, output, next, output->members.count);
    update(layout, &output->size, dot->number - output->address);
}

// ---- Where a section starts

static const SectionStart *find_section_start(const Link *link, const OutputSection *output) {
    for (size_t i = link->options.section_starts.count; i--;)
        if (string_equal(link->options.section_starts.items[i].name, output->name))
            return &link->options.section_starts.items[i];
    return NULL;
}

static bool is_relro(const Link *link, const OutputSection *output) {
    Family last = link->options.bind_now ? FAMILY_GOT_PLT : FAMILY_GOT;
    return link->options.relro && output->rank >= FAMILY_TDATA && output->rank <= last;
}

// Without a script, a section that needs other permissions than the last starts on a new page.
// Code gets whole pages of the file too. Data need not, so it keeps its offset within the page.
static uint64_t usual_start(Layout *layout, const OutputSection *output) {
    Link *link = layout->link;
    const Options *options = &link->options;
    uint64_t at = layout->evaluation.dot.number, page = options->page_size;
    if (layout->previous && is_relro(link, layout->previous) && !is_relro(link, output))
        link->relro_end = at = align_up(at, HARDWARE_PAGE_SIZE);
    uint64_t changed = output->flags ^ (layout->previous ? layout->previous->flags : 0);
    if (changed & SHF_EXECINSTR && options->separate_code)
        return align_up(at, page);
    if (changed & SHF_WRITE && !options->writable_text)
        return align_up(at, page) + at % page;
    return at;
}

// A section that names no region goes in the first whose attributes suit it.
static Region *choose_region(const Layout *layout, const OutputSection *output) {
    const Script *script = &layout->link->script;
    if (output->script && (output->script->region || output->script->address))
        return output->script->region;
    if (!output->script && layout->region)
        return layout->region;
    uint64_t flags = (output->flags & (SHF_WRITE | SHF_ALLOC | SHF_EXECINSTR)) |
                     (output->flags & SHF_WRITE ? 0 : REGION_READ_ONLY) |
                     (output->type == SHT_NOBITS ? 0 : REGION_INITIALISED);
    for (size_t i = 0; i < script->regions.count; i++) {
        Region *region = script->regions.items[i];
        if (flags & region->accepted_flags && !(flags & region->refused_flags))
            return region;
    }
    return NULL;
}

static uint64_t choose_address(Layout *layout, OutputSection *output, const Region *region) {
    const SectionScript *script = output->script;
    const SectionStart *given = find_section_start(layout->link, output);
    uint64_t asked = script ? alignment_of(layout, script->alignment) : 0;
    if (layout->evaluation.is_final)
        output->alignment = MAX(output->alignment, asked);
    if (given || (script && script->address)) {
        uint64_t address = given ? given->address : number_of(layout, script->address);
        layout->load_distance = 0;
        return align_up(address, MAX(asked, 1));
    }
    uint64_t at = region                              ? region->next
                  : layout->link->script.has_sections ? layout->evaluation.dot.number
                                                      : usual_start(layout, output);
    if (is_thread_zeros(output) && layout->thread_zeros_end)
        at = layout->thread_zeros_end;
    return align_up(at, MAX(output->alignment, asked));
}

// Unless it is told otherwise, a section is loaded as far from its address as the last one was.
static uint64_t choose_load_address(Layout *layout, const OutputSection *output,
                                    const Region *load_region) {
    if (output->script && output->script->load_address)
        return number_of(layout, output->script->load_address);
    if (load_region)
        return align_up(load_region->next, output->alignment);
    return output->address + layout->load_distance;
}

static void use_region(Layout *layout, Region *region, const OutputSection *output,
                       uint64_t start) {
    region->next = start + output->size;
    uint64_t used = region->next - region->start;
    if (!layout->evaluation.is_final || !output->size)
        return;
    if (start < region->start)
        report_error("%s, at %#" PRIx64 ", is below the region %s", output->name, start,
                     region->name);
    else if (used > region->size)
        report_error("%s does not fit in the region %s, which overflows by %" PRIu64 " bytes",
                     output->name, region->name, used - region->size);
}

// ---- Sections

// Gives a section its two addresses, and returns the region that it is loaded in, if any.
static Region *start_section(Layout *layout, OutputSection *output) {
    Region *region = choose_region(layout, output);
    if (region != layout->region)
        layout->load_distance = region ? region->load_distance : 0;
    layout->region = region;
    Region *load_region = output->script ? output->script->load_region : NULL;
    if (!load_region && region && !(output->script && output->script->load_address))
        load_region = region->load_region;
    update(layout, &output->address, choose_address(layout, output, region));
    update(layout, &output->load_address, choose_load_address(layout, output, load_region));
    layout->load_distance = output->load_address - output->address;
    return load_region;
}

static void lay_out_loaded(Layout *layout, OutputSection *output) {
    Region *load_region = start_section(layout, output), *region = layout->region;
    lay_out_contents(layout, output);
    layout->previous = output;
    layout->thread_zeros_end = is_thread_zeros(output) ? output->address + output->size : 0;
    if (is_thread_zeros(output)) {
        layout->evaluation.dot.number = output->address;
        return;
    }
    if (region) {
        use_region(layout, region, output, output->address);
        region->load_distance = layout->load_distance;
        region->load_region = load_region;
    }
    if (load_region && load_region != region && output->type != SHT_NOBITS)
        use_region(layout, load_region, output, output->load_address);
}

static bool has_statements(const OutputSection *output) {
    for (size_t i = 0; output->script && i < output->script->body.count; i++)
        if (!output->script->body.items[i]->rule)
            return true;
    return false;
}

static void lay_out_section(Layout *layout, OutputSection *output) {
    if (output->script) {
        run_statements_between(layout, false);
        layout->sections_begun++;
        layout->statements_run = 0;
    } else if (layout->sections_begun) {
        run_statements_between(layout, true);
    }
    bool is_loaded = output->flags & SHF_ALLOC && !is_relocatable(layout->link);
    if (is_loaded && (has_contents(output) || has_statements(output))) {
        lay_out_loaded(layout, output);
        return;
    }
    // A section that is empty or not loaded has an address, but no effect on those after it.
    Layout aside = *layout;
    if (!is_loaded) {
        output->address = output->load_address = 0;
        lay_out_contents(&aside, output);
    } else if (output->script) {
        start_section(&aside, output);
    } else {
        update(&aside, &output->address, align_up(aside.evaluation.dot.number, output->alignment));
        output->load_address = output->address;
    }
    layout->has_changed = aside.has_changed;
}

// ---- The headers

static uint64_t image_base(const Link *link) {
    if (link->options.has_image_base)
        return link->options.image_base;
    return is_position_independent(link) ? 0 : align_up(USUAL_BASE, link->options.page_size);
}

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
        region->load_distance = 0;
        region->load_region = NULL;
    }
    uint64_t start = script->has_sections ? 0 : image_base(link) + link->headers.size;
    layout->evaluation.dot = (Value){start, &link->headers, false};
}

// Returns whether another round might come out differently.
static bool run_round(Link *link, bool is_final) {
    Layout layout = {.link = link, .evaluation = {.link = link, .is_final = is_final}};
    start_round(&layout);
    for (size_t i = 0; i < link->outputs.count; i++)
        lay_out_section(&layout, link->outputs.items[i]);
    if (!link->script.has_sections && layout.previous && is_relro(link, layout.previous))
        link->relro_end = align_up(layout.evaluation.dot.number, HARDWARE_PAGE_SIZE);
    run_statements_between(&layout, false);
    if (is_relocatable(link))
        return layout.has_changed;
    place_headers(&layout);
    build_segments(link);
    update_boundaries(link);
    uint64_t headers_size = sizeof(Elf64_Ehdr) + link->segments.count * sizeof(Elf64_Phdr);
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

void assign_addresses(Link *link) {
    for (size_t i = 0; i < link->script.sections.count; i++)
        describe_output(link, link->script.sections.items[i]);
    if (!settle(link))
        fatal("the addresses do not settle after %d rounds; does the linker script define "
              "something in terms of itself?",
              MOST_ROUNDS);
    if (has_script_statements(&link->script))
        run_round(link, true);
    if (!is_relocatable(link))
        check_overlaps(link);
    finish_pass(link);
}
