#include "binutils/common/edit/options.h"

#include "lib/diag/diag.h"

static void choose_formats(Plan *plan, int key, const char *name) {
    RawFormat raw = RAW_COUNT - 1;
    while (raw != RAW_NONE && !string_equal(raw_format_names[raw], name))
        raw--;
    const Format *format = raw ? NULL : format_named_or_exit(name);
    if (key != 'O' && raw == RAW_VERILOG)
        fatal("the format 'verilog' can be written, but not read");
    if (key != 'O')
        plan->raw_input = raw;
    if (key != 'I') {
        plan->format = format;
        plan->raw_output = raw;
    }
}

void take_editing_option(Plan *plan, const OptionParser *parser) {
    const char *argument = parser->argument;
    switch (parser->key) {
    case STRIP_UNNEEDED_SYMBOLS: plan->stripping = STRIP_UNNEEDED; break;
    case ONLY_KEEP_DEBUG: plan->stripping = STRIP_ALL_BUT_DEBUGGING; break;
    case STRIP_DWO_SECTIONS: plan->stripping = STRIP_DWO; break;
    case 'x': plan->discarding = DISCARD_LOCALS; break;
    case 'X': plan->discarding = DISCARD_LABELS; break;
    case 'N': name_set_add(&plan->stripped_symbols, argument); break;
    case 'K': name_set_add(&plan->kept_symbols, argument); break;
    case KEEP_FILE_SYMBOLS: plan->keeps_file_symbols = true; break;
    case KEEP_SECTION_SYMBOLS: plan->keeps_section_symbols = true; break;
    case 'w': plan->has_wildcards = true; break;
    case 'R': name_set_add(&plan->removed_sections, argument); break;
    case KEEP_SECTION: name_set_add(&plan->kept_sections, argument); break;
    case REMOVE_RELOCATIONS: name_set_add(&plan->unrelocated_sections, argument); break;
    case 'I':
    case 'O':
    case 'F': choose_formats(plan, parser->key, argument); break;
    case 'p': plan->keeps_dates = true; break;
    case 'D':
    case 'U': plan->keeps_stamps = parser->key == 'U'; break;
    case 'v': plan->is_verbose = true; break;
    }
}
