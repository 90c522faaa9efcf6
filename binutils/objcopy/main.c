// mini-objcopy copies an object file and changes it on the way. This is only its command line: the
// work is done by the editor in common/edit, which it shares with mini-strip.
#include "binutils/objcopy/arguments.h"

#include "binutils/common/edit/options.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"
#include "lib/elf/compression.h"

enum {
    ADD_DEBUG_LINK = FIRST_OWN_KEY,
    ADD_SECTION,
    ADD_SYMBOL,
    CHANGE_ADDRESSES,
    CHANGE_SECTION_ADDRESS,
    CHANGE_SECTION_LMA,
    CHANGE_SECTION_VMA,
    CHANGE_START,
    COMPRESS,
    DECOMPRESS,
    DUMP_SECTION,
    EXTRACT_DWO,
    GAP_FILL,
    GLOBALIZE,
    GLOBALIZE_LIST,
    KEEP_GLOBAL_LIST,
    KEEP_LIST,
    LOCALIZE_HIDDEN,
    LOCALIZE_LIST,
    PAD_TO,
    PREFIX_ALLOC_SECTIONS,
    PREFIX_SECTIONS,
    PREFIX_SYMBOLS,
    REDEFINE,
    REDEFINE_LIST,
    RENAME_SECTION,
    SET_SECTION_ALIGNMENT,
    SET_SECTION_FLAGS,
    SET_START,
    SREC_FORCE_S3,
    SREC_LENGTH,
    STRIP_LIST,
    UNNEEDED,
    UNNEEDED_LIST,
    UPDATE_SECTION,
    VERILOG_WIDTH,
    WEAKEN_ALL,
    WEAKEN_LIST,
};

static const Option options[] = {
    {'S', "strip-all", NULL, "remove all symbols and relocations"},
    {'g', "strip-debug", NULL, "remove debugging information"},
    EDITING_OPTIONS,
    {'B', "binary-architecture", "NAME", "accepted; the output's format decides"},
    {GAP_FILL, "gap-fill", "BYTE", "in a raw format, fill the gaps between sections"},
    {PAD_TO, "pad-to", "ADDRESS", "in a raw format, fill up to ADDRESS"},
    {SREC_LENGTH, "srec-len", "N", "put up to N bytes in an S-record, not 16"},
    {SREC_FORCE_S3, "srec-forceS3", NULL, "give every S-record a 32-bit address"},
    {VERILOG_WIDTH, "verilog-data-width", "N", "write words of 1, 2, 4, 8 or 16 bytes"},

    {'j', "only-section", "PATTERN", "copy only these sections"},
    {ADD_SECTION, "add-section", "NAME=FILE", "add a section that holds FILE"},
    {UPDATE_SECTION, "update-section", "NAME=FILE", "replace a section's contents by FILE"},
    {DUMP_SECTION, "dump-section", "NAME=FILE", "write a section's contents to FILE"},
    {RENAME_SECTION, "rename-section", "OLD=NEW[,FLAG]...", "rename a section"},
    {SET_SECTION_FLAGS, "set-section-flags", "PATTERN=FLAG[,FLAG]...", "alloc, readonly, code..."},
    {SET_SECTION_ALIGNMENT, "set-section-alignment", "PATTERN=BYTES", "align these sections"},
    {PREFIX_SECTIONS, "prefix-sections", "TEXT", "put TEXT before the name of every section"},
    {PREFIX_ALLOC_SECTIONS, "prefix-alloc-sections", "TEXT", "or of every one that is loaded"},
    {ADD_DEBUG_LINK, "add-gnu-debuglink", "FILE", "say that the debugging information is in FILE"},
    {COMPRESS, "compress-debug-sections", "[METHOD]", "compress DWARF: zlib, zstd or none"},
    {DECOMPRESS, "decompress-debug-sections", NULL, "decompress it"},
    {EXTRACT_DWO, "extract-dwo", NULL, "keep only the .dwo sections of split DWARF"},

    {'L', "localize-symbol", "NAME", "make this symbol local"},
    {'G', "keep-global-symbol", "NAME", "make every symbol but this local"},
    {LOCALIZE_HIDDEN, "localize-hidden", NULL, "make hidden symbols local"},
    {GLOBALIZE, "globalize-symbol", "NAME", "make this symbol global"},
    {'W', "weaken-symbol", "NAME", "make this symbol weak"},
    {WEAKEN_ALL, "weaken", NULL, "make every global symbol weak"},
    {UNNEEDED, "strip-unneeded-symbol", "NAME", "remove this symbol unless a relocation uses it"},
    {REDEFINE, "redefine-sym", "OLD=NEW", "rename a symbol"},
    {PREFIX_SYMBOLS, "prefix-symbols", "TEXT", "put TEXT before the name of every symbol"},
    {ADD_SYMBOL, "add-symbol", "NAME=[SECTION:]VALUE[,FLAG]...", "add a symbol"},
    {STRIP_LIST, "strip-symbols", "FILE", "-N for each name in FILE"},
    {KEEP_LIST, "keep-symbols", "FILE", "-K for each name in FILE"},
    {LOCALIZE_LIST, "localize-symbols", "FILE", "-L for each name in FILE"},
    {KEEP_GLOBAL_LIST, "keep-global-symbols", "FILE", "-G for each name in FILE"},
    {WEAKEN_LIST, "weaken-symbols", "FILE", "-W for each name in FILE"},
    {GLOBALIZE_LIST, "globalize-symbols", "FILE", "--globalize-symbol for each name in FILE"},
    {UNNEEDED_LIST, "strip-unneeded-symbols", "FILE", "--strip-unneeded-symbol for each in FILE"},
    {REDEFINE_LIST, "redefine-syms", "FILE", "rename as each line 'OLD NEW' in FILE says"},

    {SET_START, "set-start", "ADDRESS", "set the entry point"},
    {CHANGE_START, "change-start", "OFFSET", "add OFFSET to the entry point"},
    {CHANGE_START, "adjust-start", "OFFSET", NULL},
    {CHANGE_ADDRESSES, "change-addresses", "OFFSET", "add OFFSET to it and to every section"},
    {CHANGE_ADDRESSES, "adjust-vma", "OFFSET", NULL},
    {CHANGE_SECTION_VMA, "change-section-vma", "PATTERN{=,+,-}N", "move where sections run"},
    {CHANGE_SECTION_LMA, "change-section-lma", "PATTERN{=,+,-}N", "move where they are loaded"},
    {CHANGE_SECTION_ADDRESS, "change-section-address", "PATTERN{=,+,-}N", "both of those"},
    {CHANGE_SECTION_ADDRESS, "adjust-section-vma", "PATTERN{=,+,-}N", NULL},
};

static const Command command = {
    .name = "mini-objcopy",
    .usage = "[OPTION]... INPUT [OUTPUT]\n"
             "Copy an object file or archive with changes. With no OUTPUT, change INPUT itself.",
    .help_letters = "hH",
    .version_letters = "V",
    .options = options,
    .option_count = COUNT_OF(options),
};

static bool take_section_option(Plan *plan, const OptionParser *parser) {
    const char *argument = parser->argument;
    switch (parser->key) {
    case 'S': plan->stripping = STRIP_ALL; break;
    case 'g': plan->stripping = STRIP_DEBUGGING; break;
    case EXTRACT_DWO: plan->stripping = STRIP_ALL_BUT_DWO; break;
    case 'j': name_set_add(&plan->only_sections, argument); break;
    case ADD_SECTION: take_section_input(&plan->added, argument); break;
    case UPDATE_SECTION: take_section_input(&plan->updated, argument); break;
    case DUMP_SECTION: take_section_output(&plan->dumped, argument); break;
    case RENAME_SECTION: take_section_renaming(plan, argument); break;
    case SET_SECTION_FLAGS: take_section_flags(plan, argument); break;
    case SET_SECTION_ALIGNMENT: take_section_alignment(plan, argument); break;
    case PREFIX_SECTIONS: plan->section_prefix = argument; break;
    case PREFIX_ALLOC_SECTIONS: plan->loaded_section_prefix = argument; break;
    case ADD_DEBUG_LINK:
        plan->debug_link = (SectionFile){.path = argument, .contents = read_contents(argument)};
        break;
    case COMPRESS: {
        static const uint32_t methods[] = {0, METHOD_ZLIB, METHOD_ZLIB, METHOD_ZSTD};
        plan->sets_compression = true;
        plan->compression_method =
            argument ? methods[option_choice(parser, "none|zlib|zlib-gabi|zstd")] : METHOD_ZLIB;
        break;
    }
    case DECOMPRESS:
        plan->sets_compression = true;
        plan->compression_method = 0;
        break;
    default: return false;
    }
    return true;
}

static bool take_symbol_option(Plan *plan, const OptionParser *parser) {
    const char *argument = parser->argument;
    switch (parser->key) {
    case 'L': name_set_add(&plan->localized, argument); break;
    case 'G': name_set_add(&plan->only_globals, argument); break;
    case LOCALIZE_HIDDEN: plan->localizes_hidden = true; break;
    case GLOBALIZE: name_set_add(&plan->globalized, argument); break;
    case 'W': name_set_add(&plan->weakened, argument); break;
    case WEAKEN_ALL: plan->weakens_all = true; break;
    case UNNEEDED: name_set_add(&plan->unneeded_symbols, argument); break;
    case REDEFINE: take_symbol_renaming(plan, argument); break;
    case PREFIX_SYMBOLS: plan->symbol_prefix = argument; break;
    case ADD_SYMBOL: take_new_symbol(plan, argument); break;
    case STRIP_LIST: read_name_list(&plan->stripped_symbols, argument); break;
    case KEEP_LIST: read_name_list(&plan->kept_symbols, argument); break;
    case LOCALIZE_LIST: read_name_list(&plan->localized, argument); break;
    case KEEP_GLOBAL_LIST: read_name_list(&plan->only_globals, argument); break;
    case WEAKEN_LIST: read_name_list(&plan->weakened, argument); break;
    case GLOBALIZE_LIST: read_name_list(&plan->globalized, argument); break;
    case UNNEEDED_LIST: read_name_list(&plan->unneeded_symbols, argument); break;
    case REDEFINE_LIST: read_renaming_list(plan, argument); break;
    default: return false;
    }
    return true;
}

static bool take_address_option(Plan *plan, const OptionParser *parser) {
    const char *argument = parser->argument;
    switch (parser->key) {
    case GAP_FILL:
        if (option_number(parser) > UINT8_MAX)
            fatal("--gap-fill takes one byte, from 0 to 0xff");
        plan->gap_fill = option_number(parser);
        plan->fills_gaps = true;
        break;
    case SREC_LENGTH: plan->record_length = MAX(option_number(parser), 1); break;
    case SREC_FORCE_S3: plan->forces_s3 = true; break;
    case VERILOG_WIDTH: plan->word_width = 1U << option_choice(parser, "1|2|4|8|16"); break;
    case PAD_TO: plan->pad_to = option_number(parser); break;
    case SET_START:
        plan->sets_entry = true;
        plan->entry = option_number(parser);
        break;
    case CHANGE_START: plan->entry_shift = option_number(parser); break;
    case CHANGE_ADDRESSES: plan->address_shift = plan->entry_shift = option_number(parser); break;
    case CHANGE_SECTION_VMA: take_section_address(plan, argument, CHANGE_ADDRESS); break;
    case CHANGE_SECTION_LMA: take_section_address(plan, argument, CHANGE_LOAD_ADDRESS); break;
    case CHANGE_SECTION_ADDRESS:
        take_section_address(plan, argument, CHANGE_ADDRESS);
        take_section_address(plan, argument, CHANGE_LOAD_ADDRESS);
        break;
    default: return false;
    }
    return true;
}

int main(int argc, char **argv) {
    Plan plan = {0};
    OptionParser parser = options_start(&command, argc, argv);
    while (options_next(&parser))
        if (!take_section_option(&plan, &parser) && !take_symbol_option(&plan, &parser) &&
            !take_address_option(&plan, &parser))
            take_editing_option(&plan, &parser);
    Strings paths = parser.operands;
    if (paths.count < 1 || paths.count > 2)
        fatal("expected an input file and perhaps an output file, but got %zu names", paths.count);
    edit_file(&plan, paths.items[0], VECTOR_LAST(paths));
    program_exit();
}
