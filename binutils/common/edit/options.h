// The options that strip and objcopy both take. Each puts EDITING_OPTIONS in its own table, and
// counts its other long options from FIRST_OWN_KEY.
#pragma once

#include "binutils/common/command/options.h"
#include "binutils/common/edit/plan.h"

enum {
    KEEP_FILE_SYMBOLS = FIRST_LONG_KEY,
    KEEP_SECTION,
    KEEP_SECTION_SYMBOLS,
    NO_MERGE_NOTES,
    ONLY_KEEP_DEBUG,
    REMOVE_RELOCATIONS,
    STRIP_DWO_SECTIONS,
    STRIP_UNNEEDED_SYMBOLS,
    FIRST_OWN_KEY,
};

// clang-format off
#define EDITING_OPTIONS                                                                            \
    {STRIP_UNNEEDED_SYMBOLS, "strip-unneeded", NULL, "remove all that a linker will not need"},    \
    {ONLY_KEEP_DEBUG, "only-keep-debug", NULL, "keep only what a debugger needs"},                 \
    {STRIP_DWO_SECTIONS, "strip-dwo", NULL, "remove the .dwo sections of split DWARF"},            \
    {'x', "discard-all", NULL, "remove local symbols and debugging information"},                  \
    {'X', "discard-locals", NULL, "remove the compiler's own labels, such as .L5"},                \
    {'N', "strip-symbol", "NAME", "remove this symbol"},                                           \
    {'K', "keep-symbol", "NAME", "keep this symbol"},                                              \
    {KEEP_FILE_SYMBOLS, "keep-file-symbols", NULL, "keep the symbols that name source files"},     \
    {KEEP_SECTION_SYMBOLS, "keep-section-symbols", NULL, "keep the symbols that name sections"},   \
    {'w', "wildcard", NULL, "allow * ? [] and ! in the names of symbols"},                         \
    {'R', "remove-section", "PATTERN", "remove these sections"},                                   \
    {KEEP_SECTION, "keep-section", "PATTERN", "keep these sections"},                              \
    {REMOVE_RELOCATIONS, "remove-relocations", "PATTERN", "remove these sections' relocations"},   \
    {'I', "input-target", "FORMAT", "binary, ihex or srec; an ELF file says what it is"},          \
    {'O', "output-target", "FORMAT", "binary, ihex, srec, verilog, or such as elf32-i386"},        \
    {'F', "target", "FORMAT", "both of those"},                                                    \
    {'p', "preserve-dates", NULL, "give the output the input's dates"},                            \
    {'D', "enable-deterministic-archives", NULL, "clear members' dates and owners (the default)"}, \
    {'U', "disable-deterministic-archives", NULL, "keep them"},                                    \
    {NO_MERGE_NOTES, "no-merge-notes", NULL, "accepted; notes are never merged"},                  \
    {'v', "verbose", NULL, "name each object as it is copied"}
// clang-format on

void take_editing_option(Plan *plan, const OptionParser *parser);
