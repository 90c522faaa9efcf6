// Assembly for macOS has the instructions of Linux's, but directives of its own. A student who
// brings some gets one message that says so, in place of an error for each of them.
#include "as/assembler.h"
#include "as/source/characters.h"
#include "lib/diag/program.h"

static const char *const DIRECTIVES[] = {
    ".alt_entry",
    ".build_version",
    ".const",
    ".const_data",
    ".cstring",
    ".data_region",
    ".indirect_symbol",
    ".ios_version_min",
    ".linker_option",
    ".literal4",
    ".literal8",
    ".literal16",
    ".macosx_version_min",
    ".mod_init_func",
    ".no_dead_strip",
    ".private_extern",
    ".subsections_via_symbols",
    ".tbss",
    ".weak_def_can_be_hidden",
    ".weak_definition",
    ".weak_reference",
    ".zerofill",
};

// What only a Mac has after `.section`, and after a symbol.
static const char *const SEGMENTS[] = {"__TEXT,", "__DATA,", "__DATA_CONST,", "__DWARF,"};
static const char *const MODIFIERS[] = {"@TLVP", "@PAGE", "@GOTPAGE"};

static bool is_for_macos(const char *statement) {
    const char *at = statement + strspn(statement, " \t");
    Text word = {at, name_end(at) - at}, line = line_at(at);
    const char *operand = at + word.length + strspn(at + word.length, " \t");
    for (size_t i = 0; i < COUNT_OF(DIRECTIVES); i++)
        if (text_is(word, DIRECTIVES[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(SEGMENTS); i++)
        if (text_is(word, ".section") && starts_with(operand, SEGMENTS[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(MODIFIERS); i++)
        if (memmem(line.bytes, line.length, MODIFIERS[i], strlen(MODIFIERS[i])))
            return true;
    return false;
}

void stop_if_for_macos(Assembler *as) {
    if (!as->statement || !is_for_macos(as->statement))
        return;
    error_at(as, as->statement + strspn(as->statement, " \t"),
             "this is assembly for macOS, which uses Mach-O; mini-as assembles for Linux, which "
             "uses ELF");
    report_note("compile the C source again on Linux; or, by hand, write .text, .data and "
                ".section .rodata for the sections, delete the other directives that only a Mac "
                "has, and take the first underscore off names such as _main");
    program_exit();
}
