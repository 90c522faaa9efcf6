// Applying relocations to the image, by the formulas that the scan chose.
#include "ld/relocate/relocate.h"

#include "ld/input/object.h"
#include "ld/messages/site.h"
#include "ld/names.h"
#include "ld/report.h"
#include "ld/sections/address.h"
#include "ld/sections/cuts.h"
#include "ld/sections/lists.h"
#include "ld/synthetic/synthetic.h"

#include <inttypes.h>

// ---- Arithmetic

static ALWAYS_INLINE uint64_t symbol_term(const Symbol *symbol, int64_t addend) {
    if (!symbol->has_plain_address && picks_by_addend(symbol))
        return address_in_section(symbol->section, symbol->value + addend) - addend;
    return symbol->address;
}

static uint64_t table_term(const Link *link, Term term, const Symbol *symbol, int64_t addend) {
    switch (term) {
    case TERM_SYMBOL: return symbol->address;
    case TERM_SIZE: return symbol->size;
    case TERM_PLT_ENTRY: return plt_address(link, symbol);
    case TERM_GOT_BASE: return got_base(link);
    case TERM_GOT_ENTRY: return got_address(link, symbol->slots->got);
    case TERM_TLS_OFFSET: return got_address(link, symbol->slots->tls_offset);
    case TERM_TLS_DEPTH: return got_address(link, symbol->slots->tls_depth);
    case TERM_TLS_PAIR: return got_address(link, symbol->slots->tls_pair);
    case TERM_TLS_DESCRIPTOR: return got_address(link, symbol->slots->tls_descriptor);
    case TERM_MODULE_PAIR: return got_address(link, link->tables.module_pair);
    case TERM_THREAD_POINTER: return link->thread_pointer;
    case TERM_MODULE_BASE: return module_base(link);
    case TERM_GLOBAL_POINTER: return link->global_pointer->address;
    case TERM_CALLEE:
        return symbol->needs & NEED_PLT ? plt_address(link, symbol) : symbol_term(symbol, addend);
    default: return 0;
    }
}

static ALWAYS_INLINE Arithmetic work_out_at(const Link *link, Formula formula,
                                            const Relocation *relocation, const Symbol *symbol,
                                            uint64_t run_address) {
    const FormulaRow *row = &formulas[formula];
    Arithmetic sum = {.place = run_address + relocation->offset, .addend = relocation->addend};
    if (UNLIKELY(row->rewrites)) {
        sum.place += machine.rewritings[formula].move;
        sum.addend = (uint64_t)sum.addend + machine.rewritings[formula].bias;
    }
    sum.target = row->target == TERM_SYMBOL
                     ? symbol_term(symbol, relocation->addend)
                     : table_term(link, row->target, symbol, relocation->addend);
    sum.base = row->base == TERM_PLACE  ? sum.place
               : row->base == TERM_ZERO ? 0
                                        : table_term(link, row->base, symbol, 0);
    return sum;
}

const FormulaRow *terms_of(const InputSection *section, uint32_t index) {
    const FormulaRow *row = &formulas[section->formulas[index]];
    return row->target == TERM_PARTNER ? &formulas[section->formulas[section->partners[index]]]
                                       : row;
}

Arithmetic work_out(const Link *link, const Run *run, uint32_t index) {
    const InputSection *section = run->section;
    const FormulaRow *row = &formulas[section->formulas[index]];
    uint32_t source = row->has_partner ? section->partners[index] : index;
    const Relocation *relocation = &section->relocations[source];
    uint64_t start = section_address(section);
    Arithmetic sum =
        work_out_at(link, section->formulas[row->target == TERM_PARTNER ? source : index],
                    relocation, relocation_symbol(section->file, relocation),
                    start + field_offset(run, source) - relocation->offset);
    if (!machine.splits_numbers || row->target == TERM_ZERO)
        return sum;
    sum.place = start + field_offset(run, index);
    const RelocationField *field = &filled_type(relocation, section->formulas[index])->field;
    sum.base = field_base(field, sum.base);
    if (row->target == TERM_THUNK || row->target == TERM_NEXT) {
        sum.target = row->target == TERM_NEXT
                         ? sum.place + field->width
                         : link->thunks.items[section->partners[index]]->label.address;
        sum.addend = 0;
    }
    return sum;
}

// ---- Fields

COLD static void report_misalignment(const Link *link, const InputSection *section,
                                     const Relocation *relocation, const RelocationType *type) {
    unsigned alignment = 1U << type->field.shift;
    defer(SEVERITY_ERROR, section, relocation->offset,
          "relocation %s needs '%s' to be at a multiple of %u bytes; put '.balign %u' before it, "
          "or declare it as it is defined",
          type->name, show_target(link, section->file, relocation), alignment, alignment);
}

// Sums are worked out in 64 bits, so one that seems too large may have only wrapped around.
COLD static void check_overflow(const Link *link, const InputSection *section,
                                const Relocation *relocation, const RelocationType *type,
                                uint64_t value) {
    if (!field_is_aligned(&type->field, value)) {
        report_misalignment(link, section, relocation, type);
        return;
    }
    if (is_narrow() &&
        (type->field.bits >= 32 || field_holds(&type->field, type->range, (int32_t)value)))
        return;
    bool is_negative = (int64_t)value < 0 && type->formula != FORMULA_ABSOLUTE;
    const char *advice = machine.overflow_advice(link, relocation->type);
    defer(SEVERITY_ERROR, section, relocation->offset,
          "relocation %s against '%s' overflows: %s%#" PRIx64 " does not fit in %d %sbits%s%s",
          show_relocation_type(relocation->type),
          show_symbol(link, relocation_symbol(section->file, relocation)), is_negative ? "-" : "",
          is_negative ? -value : value, type->field.bits,
          type->range == RANGE_SIGNED ? "signed " : "", advice ? "; " : "", advice ? advice : "");
}

// Whether the other end of a ULEB128 is where it must be: at the same place, and next in the list.
static bool has_other_end(const Run *run, uint32_t index, int sign) {
    uint32_t other = sign ? index - 1 : index + 1;
    if (other < run->first || other >= run->end)
        return false;
    const Relocation *own = &run->section->relocations[index];
    const Relocation *end = &run->section->relocations[other];
    return end->offset == own->offset && end->type != own->type &&
           end->type < machine.relocations.count && type_of(end)->field.form == FORM_ULEB128;
}

// Two relocations at one place may each bring an end of a distance. What the first brings need not
// fit, so in a ULEB128, which has only as many bytes as the distance took, it waits in `*first`.
static void fill_part_of_distance(const Run *run, uint32_t index, char *field, uint64_t value,
                                  uint64_t *first) {
    const Relocation *relocation = &run->section->relocations[index];
    const RelocationType *type = type_of(relocation);
    int sign = formulas[type->formula].sign;
    if (type->field.form != FORM_ULEB128 && sign)
        field_add(&type->field, field, sign * value);
    else if (type->field.form != FORM_ULEB128)
        field_write(&type->field, field, value);
    else if (!has_other_end(run, index, sign))
        defer(SEVERITY_ERROR, run->section, relocation->offset,
              "relocation %s is one end of a distance, and the other is missing", type->name);
    else if (!sign)
        *first = value;
    else if (!field_write_uleb128(field, run->section->size - field_offset(run, index),
                                  *first - value))
        defer(SEVERITY_ERROR, run->section, relocation->offset,
              "relocation %s overflows: %#" PRIx64 " needs more bytes than the assembler left",
              type->name, *first - value);
}

static bool is_part_of_distance(Formula formula) {
    return formula == FORMULA_SET || formulas[formula].sign;
}

// ---- Sections that are loaded

static void pass_to_loader(const Link *link, InputFile *file, LoaderRequest request,
                           const Symbol *symbol, Arithmetic sum, const Run *run) {
    Relocation entry = {.offset = sum.place, .type = loader_type(request), .addend = sum.addend};
    if (request == LOADER_RELATIVE || request == LOADER_INDIRECT)
        entry.addend = sum.target + sum.addend;
    else if (symbol->is_preemptible)
        entry.symbol = symbol->slots->dynamic;
    else
        entry.addend = symbol->address - link->tls_start + sum.addend;
    Share *share =
        request == LOADER_RELATIVE ? &file->relative_relocations : &file->symbolic_relocations;
    put_dynamic_relocation(link, share->start++, entry);
    if (!machine.has_addends)
        store_word(section_image(link, run->section) + (sum.place - section_address(run->section)),
                   entry.addend);
}

// Most relocations of code are distances of 32 bits. This loop does only those, and returns the
// index of the first relocation that needs more.
static ALWAYS_INLINE uint32_t fill_plain_distances(const Run *run, uint32_t index, char *image,
                                                   uint64_t address) {
    const InputSection *section = run->section;
    const Relocation *relocations = section->relocations;
    const uint8_t *chosen = section->formulas;
    Symbol *const *symbols = section->file->symbols;
    for (uint32_t end = run->end; index < end && chosen[index] == FORMULA_RELATIVE; index++) {
        Relocation relocation = relocations[index];
        const Symbol *symbol = symbols[relocation.symbol];
        int64_t value = symbol->address + relocation.addend - (address + relocation.offset);
        if (!symbol->has_plain_address || type_of(&relocation)->field.bits != 32 ||
            !fits_int32(value))
            break;
        store32(image + relocation.offset, value);
    }
    return index;
}

static void relocate_run(const Link *link, const Run *run) {
    const InputSection *section = run->section;
    InputFile *file = section->file;
    char *image = section_image(link, section) + run->shift;
    uint64_t address = section_address(section) + run->shift;
    for (uint32_t i = run->first; (i = fill_plain_distances(run, i, image, address)) < run->end;
         i++) {
        Formula formula = section->formulas[i];
        if (formula == FORMULA_NONE)
            continue;
        const FormulaRow *row = &formulas[formula];
        const Relocation *relocation = &section->relocations[i];
        const Symbol *symbol = file->symbols[relocation->symbol];
        Arithmetic sum = work_out_at(link, formula, relocation, symbol, address);
        if (row->rewrites)
            machine.rewrite(image + relocation->offset, section->data + relocation->offset,
                            formula);
        const RelocationType *type = type_of(relocation);
        uint64_t value = sum.target + sum.addend - sum.base;
        if (row->target != TERM_ZERO &&
            !field_fill(&type->field, type->range, image + (sum.place - address), value))
            check_overflow(link, section, relocation, type, value);
        if (row->request)
            pass_to_loader(link, file, row->request, symbol, sum, run);
    }
}

// The same for a machine that splits numbers, where there is more to ask of each relocation.
static void relocate_run_in_parts(const Link *link, const Run *run) {
    const InputSection *section = run->section;
    uint64_t first_end = 0;
    for (uint32_t i = run->first; i < run->end; i++) {
        Formula formula = section->formulas[i];
        const FormulaRow *row = &formulas[formula];
        if (row->target == TERM_ZERO && !row->rewrites && !row->request)
            continue;
        const Relocation *relocation = &section->relocations[i];
        const RelocationType *type = filled_type(relocation, formula);
        Arithmetic sum = work_out(link, run, i);
        uint64_t value = sum.target + sum.addend - sum.base;
        char *field = section_image(link, section) + field_offset(run, i);
        if (row->rewrites)
            machine.rewrite(field, section->data + relocation->offset, formula);
        if (is_part_of_distance(formula))
            fill_part_of_distance(run, i, field, value, &first_end);
        else if (row->target != TERM_ZERO && !field_fill(&type->field, type->range, field, value))
            check_overflow(link, section, relocation, type, value);
        if (row->request)
            pass_to_loader(link, section->file, row->request,
                           section->file->symbols[relocation->symbol], sum, run);
    }
}

// ---- Sections that are not, such as debug information

// Debug information about dropped code gets an address that debuggers know to ignore. In these two
// sections a pair of zeros would end a list, so that address is 1.
static uint64_t tombstone(const InputSection *section) {
    return string_equal(section->name, ".debug_ranges") ||
           string_equal(section->name, ".debug_loc");
}

static uint64_t unloaded_target(const InputSection *section, const Symbol *symbol, int64_t addend) {
    const InputSection *home = symbol->section;
    if (LIKELY(!home || home->output))
        return symbol_term(symbol, addend) + addend;
    const InputSection *twin = kept_twin(home);
    return twin ? address_in_section(twin, symbol->value + addend) : tombstone(section);
}

// Nearly all of them put an address or an offset into a plain word. This loop does only that, and
// returns the index of the first relocation that needs more, or that may be wrong.
static NOINLINE uint32_t fill_plain_words(const Run *run, uint32_t index, char *image) {
    const Relocation *relocations = run->section->relocations;
    const RelocationType *types = machine.relocations.types;
    Symbol *const *symbols = run->section->file->symbols;
    size_t type_count = machine.relocations.count, symbol_count = run->section->file->symbol_count;
    if (run->start || run->limit < sizeof(uint64_t))
        return index;
    uint64_t last_offset = run->limit - sizeof(uint64_t);
    for (uint32_t end = run->end; index < end; index++) {
        Relocation relocation = relocations[index];
        if (relocation.type >= type_count || relocation.symbol >= symbol_count ||
            relocation.offset > last_offset)
            break;
        const RelocationType *type = &types[relocation.type];
        const Symbol *symbol = symbols[relocation.symbol];
        if (type->formula != FORMULA_ABSOLUTE || type->field.run_count)
            break;
        uint64_t value = symbol->address + relocation.addend;
        if (!symbol->has_plain_address) {
            if (!picks_by_addend(symbol) || symbol->section->shape != SHAPE_MERGED)
                break;
            value = merged_address(symbol->section, symbol->value + relocation.addend);
        }
        if (type->field.bits == 32 && value <= INT32_MAX)
            store32(image + relocation.offset, value);
        else if (type->field.bits == 64)
            store64(image + relocation.offset, value);
        else
            break;
    }
    return index;
}

static void relocate_unloaded_run(Link *link, const Run *run) {
    const InputSection *section = run->section;
    char *image = section_image(link, section) + run->shift;
    uint64_t first_end = 0;
    for (uint32_t i = run->first; (i = fill_plain_words(run, i, image)) < run->end; i++) {
        const Relocation *relocation = &section->relocations[i];
        const RelocationType *type = check_relocation(run, relocation);
        if (!type)
            continue;
        const Symbol *symbol = section->file->symbols[relocation->symbol];
        if (UNLIKELY(symbol->kind == SYMBOL_UNDEFINED) && !is_debug_section(section->name))
            note_use(link, section, relocation);
        uint64_t value = unloaded_target(section, symbol, relocation->addend);
        switch (type->formula) {
        case FORMULA_ABSOLUTE: break;
        case FORMULA_MODULE_OFFSET: // a tombstone stays as it is
            value -= value >= link->tls_start ? link->tls_start + machine.module_bias : 0;
            break;
        case FORMULA_RELATIVE:
        case FORMULA_PLT:
            value -= section_address(section) + run->shift + relocation->offset;
            break;
        case FORMULA_FROM_GOT: value -= got_base(link); break;
        case FORMULA_SIZE: value = symbol->size + relocation->addend; break;
        case FORMULA_SET:
        case FORMULA_SUM:
        case FORMULA_DIFFERENCE:
            fill_part_of_distance(run, i, image + relocation->offset, value, &first_end);
            continue;
        case FORMULA_ALIGN:
        case FORMULA_MAY_SHORTEN: continue;
        default:
            defer(SEVERITY_ERROR, section, relocation->offset,
                  "relocation %s has no meaning in a section that is not loaded",
                  show_relocation_type(relocation->type));
        }
        if (!field_fill(&type->field, type->range, image + relocation->offset, value))
            check_overflow(link, section, relocation, type, value);
    }
}

void relocate_section(Link *link, const InputSection *section) {
    for (Run run = {.section = section}; next_run(&run);) {
        if (!section->formulas)
            relocate_unloaded_run(link, &run);
        else if (machine.splits_numbers)
            relocate_run_in_parts(link, &run);
        else
            relocate_run(link, &run);
    }
}
