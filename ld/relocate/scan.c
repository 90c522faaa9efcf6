// The scan of relocations. Addresses are not known yet, and cannot be until we know how large the
// GOT, the PLT and the loader's own list of relocations will be. So each relocation is visited
// twice: here, to choose its formula and note what that needs, and in apply.c to apply it.
#include "ld/relocate/relocate.h"

#include "ld/messages/messages.h"
#include "ld/names.h"
#include "ld/relocate/scan.h"
#include "ld/report.h"
#include "ld/sections/family.h"
#include "ld/synthetic/synthetic.h"

Formula reject(const Scan *scan, const char *format) {
    defer(SEVERITY_ERROR, scan->run.section, scan->relocation->offset, format,
          show_relocation_type(scan->relocation->type), show_symbol(scan->link, scan->symbol));
    return FORMULA_NONE;
}

COLD static Formula reject_position_dependent(const Scan *scan) {
    if (is_shared(scan->link))
        return reject(scan, "relocation %s against '%s' cannot be used in a shared library; "
                            "recompile with -fPIC");
    report_absolute_address(scan->link, scan->run.section, scan->relocation);
    return FORMULA_NONE;
}

// ---- Addresses

Formula leave_to_loader(const Scan *scan, Formula formula) {
    const InputSection *section = scan->run.section;
    if (!(section->output->flags & SHF_WRITE) && !scan->file->has_text_relocations) {
        if (scan->link->options.forbid_text_relocations)
            return reject(scan, "relocation %s against '%s' would have the loader write to a "
                                "read-only section; recompile with -fPIC");
        defer(SEVERITY_WARNING, section, scan->relocation->offset,
              "the loader will have to write the address of '%s' into read-only %s (DT_TEXTREL)%s",
              show_symbol(scan->link, scan->symbol), section->name,
              is_shared(scan->link) ? "" : "; -no-pie avoids that");
        scan->file->has_text_relocations = true;
    }
    if (UNLIKELY(scan->link->made.packed_relocations) && formula == FORMULA_LOAD_RELATIVE &&
        can_pack(scan->link, section, scan->relocation->offset)) {
        VECTOR_PUSH(scan->file->packed_words, (Spot){section, scan->relocation->offset});
        return FORMULA_LOAD_PACKED;
    }
    if (formulas[formula].request == LOADER_RELATIVE) {
        scan->file->relative_relocations.count++;
        return formula;
    }
    if (scan->symbol->is_preemptible)
        need(scan, NEED_DYNAMIC_SYMBOL);
    scan->file->symbolic_relocations.count++;
    return formula;
}

static bool is_function(const Symbol *symbol) {
    return symbol->type == STT_FUNC || (symbol->type == STT_NOTYPE && !symbol->size);
}

// Code that was compiled for an executable assumes that every address is known at link time. We
// make that so for a library's symbol by giving it a home in the executable, which the library
// will then use too: a PLT entry for a function, a copy for a variable.
static Formula adopt(const Scan *scan, Formula formula) {
    const Symbol *symbol = scan->symbol;
    if (symbol->kind == SYMBOL_UNDEFINED)
        return formula;
    if (is_function(symbol)) {
        if (is_plt_private(scan->link))
            return reject(scan, "relocation %s cannot reach '%s', which is in a library; "
                                "recompile with -fPIE, or link with -no-pie");
        need(scan, NEED_PLT | NEED_PLT_AS_ADDRESS);
        return formula;
    }
    if (ELF64_ST_VISIBILITY(defining_entry(symbol)->other) == STV_PROTECTED)
        return reject(scan, "relocation %s needs a copy of '%s', which its library has made "
                            "protected; recompile with -fPIC");
    if (scan->link->options.no_copies)
        return reject(scan, "relocation %s needs a copy of '%s', which -z nocopyreloc forbids; "
                            "recompile with -fPIC");
    need(scan, NEED_COPY);
    return formula;
}

static Formula choose_absolute(const Scan *scan) {
    const Symbol *symbol = scan->symbol;
    bool is_word = scan->relocation->type == loader_type(LOADER_SYMBOL);
    if (!is_position_independent(scan->link)) {
        if (!symbol->is_preemptible)
            return FORMULA_ABSOLUTE;
        if (!is_word || !(scan->run.section->output->flags & SHF_WRITE))
            return adopt(scan, FORMULA_ABSOLUTE);
    }
    if (!symbol->is_preemptible && is_absolute(symbol))
        return FORMULA_ABSOLUTE;
    if (!is_word)
        return reject_position_dependent(scan);
    return leave_to_loader(scan,
                           symbol->is_preemptible ? FORMULA_LOAD_SYMBOL : FORMULA_LOAD_RELATIVE);
}

// No fixed distance leads to address 0 from code that may be loaded anywhere. A call is let
// through, since a program does not make it without first testing the address by other means.
static bool is_distance_to_null(const Scan *scan) {
    return scan->symbol->kind == SYMBOL_UNDEFINED && !scan->symbol->is_required &&
           scan->relocation->symbol && is_position_independent(scan->link) &&
           formulas[type_of(scan->relocation)->formula].target != TERM_PLT_ENTRY &&
           !(machine.is_branch_target && machine.is_branch_target(&scan->run, scan->index));
}

// On a machine that splits numbers, address 0 may be out of reach too. Returns FORMULA_NONE if
// there is no better way than the usual.
COLD static Formula choose_for_missing_symbol(const Scan *scan) {
    const RelocationType *type = type_of(scan->relocation);
    if (can_rewrite(scan, FORMULA_DISTANCE_TO_ADDRESS))
        return FORMULA_DISTANCE_TO_ADDRESS;
    return type->formula == FORMULA_PLT && type->field.run_count ? FORMULA_BRANCH_TO_NEXT
                                                                 : FORMULA_NONE;
}

// Whether the loader must work out the distance to a symbol that it chooses, and is able to.
COLD static bool is_distance_for_loader(const Scan *scan) {
    return scan->relocation->type == loader_type(LOADER_DISTANCE) &&
           (is_shared(scan->link) ||
            (is_plt_private(scan->link) && scan->symbol->kind == SYMBOL_SHARED &&
             is_function(scan->symbol)));
}

static Formula choose_relative(const Scan *scan, Formula formula) {
    const Symbol *symbol = scan->symbol;
    if (LIKELY(symbol->section && !symbol->is_preemptible))
        return formula;
    if (symbol->is_preemptible && is_distance_for_loader(scan))
        return leave_to_loader(scan, FORMULA_LOAD_DISTANCE);
    if (machine.splits_numbers && is_absolute(symbol)) {
        scan->link->tables.reaches_for_numbers = true;
        bool is_missing =
            symbol->kind == SYMBOL_UNDEFINED && !(symbol->is_preemptible && is_shared(scan->link));
        Formula other = is_missing ? choose_for_missing_symbol(scan) : FORMULA_NONE;
        if (other)
            return other;
    }
    if (UNLIKELY(is_distance_to_null(scan)))
        return reject(scan, "relocation %s cannot give a null address for the missing weak symbol "
                            "'%s'; recompile with -fPIC, or load the address from the GOT");
    if (symbol->is_preemptible)
        return is_shared(scan->link) ? reject_position_dependent(scan) : adopt(scan, formula);
    if (!symbol->section && symbol->kind == SYMBOL_DEFINED && is_position_independent(scan->link))
        return reject(scan, "relocation %s needs the distance to the absolute symbol '%s', which "
                            "changes when the file is loaded; link with -no-pie");
    return formula;
}

// A part of an address that the loader cannot change, or one end of a distance between two labels.
static Formula choose_fixed_part(const Scan *scan, Formula formula) {
    const Symbol *symbol = scan->symbol;
    if (!symbol->is_preemptible || is_defined_here(symbol))
        return formula;
    if (!is_shared(scan->link))
        return adopt(scan, formula);
    return formula == FORMULA_IN_PAGE ? formula // its high part is refused
                                      : reject_position_dependent(scan);
}

static Formula choose_call(const Scan *scan, Formula through_plt, Formula direct) {
    if (!scan->symbol->is_preemptible)
        return choose_relative(scan, direct);
    need(scan, NEED_PLT);
    return through_plt;
}

static bool can_skip_got(const Scan *scan) {
    const Symbol *symbol = scan->symbol;
    if (symbol->is_preemptible || !symbol->section)
        return false;
    const Options *options = &scan->link->options;
    if (options->no_relax && !options->no_interpreter) // a static PIE starts with an unfilled GOT
        return false;
    return !scan->link->is_huge || symbol->section->flags & SHF_EXECINSTR;
}

// A field that would count from the GOT is an address in itself, if no register is added to it.
static Formula use_got_word(const Scan *scan, Formula formula) {
    need(scan, NEED_GOT);
    if (formula != FORMULA_GOT_OFFSET || !machine.is_whole_address ||
        !machine.is_whole_address(&scan->run, scan->index))
        return formula;
    if (is_position_independent(scan->link))
        return reject(scan, "relocation %s needs the fixed address of the GOT's word for '%s'; "
                            "recompile with -fPIC, or link with -no-pie");
    return FORMULA_GOT_ADDRESS;
}

static Formula choose_got_use(const Scan *scan, Formula formula) {
    if (!can_skip_got(scan))
        return use_got_word(scan, formula);
    if (can_rewrite(scan, FORMULA_GOT_TO_DIRECT))
        return FORMULA_GOT_TO_DIRECT;
    if (can_rewrite(scan, FORMULA_GOT_TO_FROM_GOT))
        return FORMULA_GOT_TO_FROM_GOT;
    if (!is_position_independent(scan->link) && can_rewrite(scan, FORMULA_GOT_TO_CONSTANT))
        return FORMULA_GOT_TO_CONSTANT;
    return use_got_word(scan, formula);
}

// Where an indirect function's PLT entry is fit only for calls, its address is the one that its
// resolver chooses. The loader writes that into every word that holds it.
COLD static Formula choose_for_indirect_function(const Scan *scan, Formula formula) {
    if (formula == FORMULA_PLT) {
        need(scan, NEED_PLT);
        return formula;
    }
    if (formulas[formula].target == TERM_GOT_ENTRY)
        return use_got_word(scan, formula);
    if (formula == FORMULA_FROM_GOT && can_rewrite(scan, FORMULA_FROM_GOT_TO_GOT))
        return use_got_word(scan, FORMULA_FROM_GOT_TO_GOT);
    if (scan->relocation->type == loader_type(LOADER_SYMBOL) && !scan->relocation->addend)
        return leave_to_loader(scan, FORMULA_LOAD_INDIRECT);
    if (formula == FORMULA_SIZE)
        return formula;
    return reject(scan, "relocation %s cannot reach the indirect function '%s'; call it through "
                        "the PLT, or load its address from the GOT");
}

// ---- Choosing

bool note_use(Link *link, const InputSection *section, const Relocation *relocation) {
    const Options *options = &link->options;
    const Symbol *symbol = relocation_symbol(section->file, relocation);
    // The loader can be asked for a version only together with the library that has it.
    bool has_version = symbol_base_name(symbol).length < symbol->name_length;
    bool may_wait = options->ignore_undefined || (is_shared(link) && !options->no_undefined &&
                                                  symbol->is_preemptible && !has_version);
    bool is_missing = symbol->kind == SYMBOL_UNDEFINED && symbol->is_required && !may_wait &&
                      !symbol->may_be_missing;
    if (is_missing || (symbol->has_notice && symbol->file != section->file))
        VECTOR_PUSH(link->notable_uses[parallel_thread], (Use){section, relocation});
    return is_missing && !options->warn_undefined;
}

static bool is_thread_local(const Symbol *symbol) {
    return symbol->type == STT_TLS ||
           (symbol->type == STT_SECTION && symbol->section && symbol->section->flags & SHF_TLS);
}

// Whether the relocation can be applied at all.
static bool check_target(const Scan *scan, Formula formula) {
    const Symbol *symbol = scan->symbol;
    const InputSection *section = scan->run.section;
    if (UNLIKELY(symbol->kind == SYMBOL_UNDEFINED || symbol->has_notice) &&
        note_use(scan->link, section, scan->relocation))
        return false;
    if (UNLIKELY(symbol->section && !symbol->section->output)) {
        // One exception table may serve many functions, some of them dropped with their groups.
        if (section->family != FAMILY_EXCEPTIONS)
            reject(scan, "relocation %s refers to '%s', whose section has been discarded");
        return false;
    }
    if (UNLIKELY(symbol->section && !(symbol->section->output->flags & SHF_ALLOC)) &&
        !symbol->section->output->script)
        defer(SEVERITY_WARNING, section, scan->relocation->offset,
              "%s is not loaded into memory, so it has no address; declare it with flags, as in "
              "'.section %s,\"aw\"'",
              symbol->section->name, symbol->section->name);
    bool wants_tls = formula_is_thread_local(formula);
    if (LIKELY(wants_tls == is_thread_local(symbol)) || symbol->kind == SYMBOL_UNDEFINED ||
        formula == FORMULA_SIZE || formulas[formula].target == TERM_MODULE_PAIR)
        return true;
    defer(SEVERITY_ERROR, section, scan->relocation->offset,
          "'%s' is %s here, but its definition in %s is%s; declare it the same way in both",
          show_symbol(scan->link, symbol), wants_tls ? "thread-local" : "an ordinary symbol",
          symbol->file->name, wants_tls ? " not" : " thread-local");
    return false;
}

// `formula` is the one that the type suggests.
static Formula choose_formula(Scan *scan, Formula formula) {
    if (!check_target(scan, formula))
        return FORMULA_NONE;
    if (UNLIKELY(formulas[formula].base == TERM_GOT_BASE || formula == FORMULA_GOT_BASE))
        scan->link->tables.needs_got_base = true;
    // Which code an indirect function stands for is decided at start-up, so its PLT entry is the
    // only address that it has.
    if (is_own_indirect_function(scan->symbol)) {
        if (is_plt_private(scan->link))
            return choose_for_indirect_function(scan, formula);
        need(scan, NEED_PLT | NEED_PLT_AS_ADDRESS);
    }
    switch (formula) {
    case FORMULA_ABSOLUTE: return choose_absolute(scan);
    case FORMULA_RELATIVE:
    case FORMULA_FROM_GOT: return choose_relative(scan, formula);
    case FORMULA_PLT: return choose_call(scan, formula, FORMULA_RELATIVE);
    case FORMULA_PLT_FROM_GOT: return choose_call(scan, formula, FORMULA_FROM_GOT);
    case FORMULA_GOT_ENTRY:
    case FORMULA_GOT_OFFSET: return choose_got_use(scan, formula);
    case FORMULA_SIZE:
        if (scan->symbol->kind == SYMBOL_UNDEFINED && scan->symbol->is_required)
            return reject(scan, "relocation %s needs the size of '%s', which is undefined");
        return formula;
    case FORMULA_GOT_ENTRY_IN_PAGE: return use_got_word(scan, formula);
    case FORMULA_IN_PAGE:
    case FORMULA_SET:
    case FORMULA_SUM:
    case FORMULA_DIFFERENCE: return choose_fixed_part(scan, formula);
    case FORMULA_GOT_BASE:
    case FORMULA_LOW_PART:
    case FORMULA_ALIGN:
    case FORMULA_MAY_SHORTEN:
    case FORMULA_THREAD_MARK: return formula;
    default: return choose_thread_local(scan, formula);
    }
}

// ---- The pass

// Whether it is in this module's memory for good, and check_target has nothing to say about it.
static bool is_plain(const Symbol *symbol) {
    const OutputSection *output = symbol->section ? symbol->section->output : NULL;
    return output && output->flags & SHF_ALLOC && symbol->kind != SYMBOL_UNDEFINED &&
           !symbol->is_preemptible && !symbol->has_notice && symbol->type != STT_GNU_IFUNC &&
           !is_thread_local(symbol);
}

// Most relocations are calls or distances to plain symbols, which need nothing. This loop settles
// only those, and returns the index of the first relocation that needs more, or that may be wrong.
static ALWAYS_INLINE uint32_t pass_plain_distances(const Run *run, uint32_t index,
                                                   const bool *plain_symbols) {
    const InputSection *section = run->section;
    static const bool is_call_or_distance[RELOCATION_FORMULA_COUNT] = {
        [FORMULA_RELATIVE] = true, [FORMULA_PLT] = true};
    const Relocation *relocations = section->relocations;
    uint8_t *chosen = section->formulas;
    for (uint32_t end = run->end; index < end; index++) {
        const Relocation *relocation = &relocations[index];
        const RelocationType *type = sound_type(run, relocation);
        if (!type || !plain_symbols[relocation->symbol] || !is_call_or_distance[type->formula])
            break;
        chosen[index] = FORMULA_RELATIVE;
    }
    return index;
}

static void scan_section(Link *link, InputSection *section, const bool *plain_symbols) {
    InputFile *file = section->file;
    section->formulas = NEW_ARRAY(uint8_t, section->relocation_count);
    if (machine.shorten)
        sort_relocations(section);
    for (Scan scan = {.link = link, .file = file, .run.section = section}; next_run(&scan.run);) {
        for (scan.index = scan.run.first;; scan.index++) {
            scan.index = pass_plain_distances(&scan.run, scan.index, plain_symbols);
            if (scan.index >= scan.run.end)
                break;
            scan.relocation = &section->relocations[scan.index];
            const RelocationType *type = check_relocation(&scan.run, scan.relocation);
            if (!type)
                continue;
            scan.symbol = file->symbols[scan.relocation->symbol];
            uint8_t *formula = &section->formulas[scan.index];
            *formula = choose_formula(&scan, type->formula);
        }
    }
    if (machine.splits_numbers)
        join_parts(link, section);
}

static bool needs_scan(const InputSection *section) {
    return section->is_live && section->relocation_count && section->output->flags & SHF_ALLOC &&
           section->output->type != SHT_NOBITS;
}

static void scan_file(Link *link, InputFile *file) {
    prefetch_sections(file);
    prefetch_symbols(file);
    for (uint32_t i = file->first_global; i < file->symbol_count; i++)
        __builtin_prefetch(file->symbols[i]->section);
    for (size_t i = 0; i < file->stored_sections; i++)
        if (needs_scan(&file->section_store[i]))
            prefetch_relocations(&file->section_store[i]);
    bool *plain_symbols = NEW_ARRAY(bool, file->symbol_count);
    for (uint32_t i = 1; i < file->symbol_count; i++)
        plain_symbols[i] = is_plain(file->symbols[i]);
    for (uint32_t i = 0; i < file->section_count; i++)
        if (file->sections[i] && needs_scan(file->sections[i]))
            scan_section(link, file->sections[i], plain_symbols);
}

void scan_relocations(Link *link) {
    if (is_relocatable(link))
        return;
    read_notices(link);
    for_each_object(link, scan_file);
    report_uses(link);
    report_missing_symbols(link);
    finish_pass(link);
}
