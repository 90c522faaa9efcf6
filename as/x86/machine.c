// x86-64 as the rest of the assembler sees it, with its own options, directives and sections.
//
// What is odd about it: there are two syntaxes, and a file may switch between them. An instruction
// has from 1 to 15 bytes, and one mnemonic has many encodings. Distances are counted from the end
// of an instruction, which may lie beyond the field that holds them.
#include "as/source/line_cache.h"
#include "as/x86/fixups.h"
#include "as/x86/instruction.h"
#include "as/x86/jumps.h"
#include "lib/elf/extensions.h"

enum { EXTENDED_FLOAT_SIZE = 10 };
enum { SECTION_LARGE = 0x10000000 }; // the flag SHF_X86_64_LARGE, which <elf.h> lacks

static const char HELP[] =
    "  -msyntax=att|intel       start in this syntax\n"
    "  -mnaked-reg              take register names without %\n"
    "  -mrelax-relocations=yes|no\n"
    "                           whether the linker may rewrite loads from the GOT\n"
    "  --64                     the same as --target=x86_64-linux-gnu\n"
    "  -march=CPU, -mtune=CPU, -mx86-used-note=no\n"
    "                           accepted, with no effect\n";

static bool take_option(Assembler *as, const char *argument) {
    X86State *state = x86_state(as);
    if (string_equal(argument, "-msyntax=intel"))
        state->syntax = SYNTAX_INTEL;
    else if (string_equal(argument, "-msyntax=att"))
        state->syntax = SYNTAX_ATT;
    else if (string_equal(argument, "-mnaked-reg"))
        state->registers_are_bare = true;
    else if (string_equal(argument, "-mrelax-relocations=no"))
        state->keeps_got_loads = true;
    else if (string_equal(argument, "-mrelax-relocations=yes"))
        state->keeps_got_loads = false;
    else if (string_equal(argument, "--32") || string_equal(argument, "--x32"))
        fatal("%s is not supported: mini assembles only for x86-64", argument);
    else
        return string_equal(argument, "-mx86-used-note=no") || starts_with(argument, "-march=") ||
               starts_with(argument, "-mtune=");
    return true;
}

static void enter_syntax(Assembler *as, Syntax syntax) {
    x86_state(as)->syntax = syntax;
    as->dialect = syntax == SYNTAX_INTEL ? INTEL_DIALECT : (Dialect){0};
}

static void start(Assembler *as) {
    registers_start();
    enter_syntax(as, x86_state(as)->syntax);
}

// .intel_syntax ["prefix" | "noprefix"]
static void choose_syntax(Assembler *as, int syntax) {
    X86State *state = x86_state(as);
    bool is_bare = accept_word(as, "noprefix");
    if (!is_bare)
        accept_word(as, "prefix");
    if (state->syntax != (Syntax)syntax || state->registers_are_bare != is_bare)
        forget_cached_lines(as);
    enter_syntax(as, syntax);
    state->registers_are_bare = is_bare;
}

static void large_common(Assembler *as) {
    parse_common(as, SECTION_LARGE_COMMON, ".lbss");
}

static void refuse_mode(Assembler *as) {
    reject(as, as->statement, "%.*s is not supported: mini assembles only 64-bit code",
           TEXT_ARGUMENTS(word_at(as->statement)));
}

static const Directive DIRECTIVES[] = {
    {".value", .run_with = parse_integers, 2, true},
    {".tfloat", .run_with = parse_floats, EXTENDED_FLOAT_SIZE},
    {".largecomm", .run = large_common},
    {".intel_syntax", .run_with = choose_syntax, SYNTAX_INTEL},
    {".att_syntax", .run_with = choose_syntax, SYNTAX_ATT},
    {".code64", .run = ignore_arguments},
    {".arch", .run = ignore_arguments},
    {".sse_check", .run = ignore_arguments},
    {".operand_check", .run = ignore_arguments},
    {".code16", .run = refuse_mode},
    {".code16gcc", .run = refuse_mode},
    {".code32", .run = refuse_mode},
    {.name = ""},
};

// Large data lies apart, so that the rest stays within reach of a 32-bit distance.
static const KnownSection LARGE_SECTIONS[] = {
    {".ldata", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE | SECTION_LARGE, false},
    {".lbss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE | SECTION_LARGE, false},
    {".lrodata", SHT_PROGBITS, SHF_ALLOC | SECTION_LARGE, false},
    {0},
};
static const SectionFlag SECTION_FLAGS[] = {{'l', SECTION_LARGE}, {0}};
static const SectionType SECTION_TYPES[] = {{"unwind", SHT_X86_64_UNWIND}, {0}};

static const void *parse_any_register(Assembler *as) {
    return parse_register(as);
}

const Machine x86_64_machine = {
    .state_size = sizeof(X86State),
    .chosen_by = "--64",
    .help_subject = "x86-64 text, in AT&T or Intel syntax,",
    .help_options = HELP,
    .take_option = take_option,
    .start = start,

    .punctuation = {.comment = "#",
                    .opening_comment = "/",
                    .separator = ";",
                    .opens_instruction = "{"},
    .directives = DIRECTIVES,
    .keyword_size = sizeof(X86Keyword),
    .assemble = parse_instruction,
    .parse_register = parse_any_register,
    .report_root_cause = report_wrong_syntax,

    .known_sections = LARGE_SECTIONS,
    .section_flags = SECTION_FLAGS,
    .section_types = SECTION_TYPES,

    .jump_forms = JUMP_FORMS,
    .most_jumps_spanned = -INT8_MIN / SHORT_JUMP_SIZE,
    .add_jump_fixup = add_jump_fixup,
    .write_jump = write_jump,
    .write_nops = write_nops,
    .nop = NOP_OPCODE,
    .nop_size = 1,

    .data_relocations = {[1] = R_X86_64_8, [2] = R_X86_64_16, [4] = R_X86_64_32, [8] = R_X86_64_64},
    .choose_relocation = choose_relocation,

    .frames = {.stack_pointer_column = 7,
               .return_column = 16,
               .pushed_by_call = 8,
               .data_alignment = -8},
    .parse_column = parse_register_column,

    .list_parts = list_parts,
};
