#include "binutils/common/edit/options.h"

static void choose_formats(Plan *plan, int key, const char *name) {
    bool is_binary = string_equal(name, "binary");
    const Format *format = is_binary ? NULL : format_named_or_exit(name);
    if (key != 'O')
        plan->reads_binary = is_binary;
    if (key != 'I')
        plan->format = format;
    if (key != 'I' || (is_binary && !plan->format)) // unless told otherwise, write what is read
        plan->writes_binary = is_binary;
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
