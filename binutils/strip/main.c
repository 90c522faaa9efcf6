// mini-strip removes symbols and debugging information. This is only its command line: the work is
// done by the editor in common/edit, which it shares with mini-objcopy.
#include "binutils/common/edit/options.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

static const Option options[] = {
    {'o', NULL, "FILE", "write the result to FILE, and leave the input alone"},
    {'s', "strip-all", NULL, "remove all symbols and relocations (the default)"},
    {'g', "strip-debug", NULL, "remove only debugging information"},
    {'S', NULL, NULL, NULL},
    {'d', NULL, NULL, NULL},
    EDITING_OPTIONS,
};

static const Command command = {
    .name = "mini-strip",
    .usage =
        "[OPTION]... FILE...\nRemove the symbols and debugging information from each FILE, in place.",
    .help_letters = "hH",
    .version_letters = "V",
    .options = options,
    .option_count = COUNT_OF(options),
};

int main(int argc, char **argv) {
    Plan plan = {0};
    const char *output_path = NULL;
    OptionParser parser = options_start(&command, argc, argv);
    while (options_next(&parser)) {
        switch (parser.key) {
        case 'o': output_path = parser.argument; break;
        case 's': plan.stripping = STRIP_ALL; break;
        case 'g':
        case 'S':
        case 'd': plan.stripping = STRIP_DEBUGGING; break;
        default: take_editing_option(&plan, &parser);
        }
    }
    if (!plan.stripping && !plan.discarding && name_set_is_empty(&plan.stripped_symbols))
        plan.stripping = STRIP_ALL;
    Strings paths = parser.operands;
    if (!paths.count)
        fatal("no file was named; try 'mini-strip PROGRAM'");
    if (output_path && paths.count > 1)
        fatal("-o names one output, but there are %zu inputs", paths.count);
    for (size_t i = 0; i < paths.count; i++)
        edit_file(&plan, paths.items[i], output_path ? output_path : paths.items[i]);
    program_exit();
}
