// mini-ranlib gives an archive the index of symbols that a linker searches. It is `ar s` under the
// name that Makefiles expect; all the work is in common/files/draft.c.
#include "binutils/common/command/options.h"
#include "binutils/common/files/draft.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

enum { PLUGIN = FIRST_LONG_KEY };

static const Option options[] = {
    {'D', NULL, NULL, "date the index 0, so that builds repeat (the default)"},
    {'U', NULL, NULL, "date the index now"},
    {'t', NULL, NULL, "accepted; the index is always made afresh"},
    {PLUGIN, "plugin", "FILE", "accepted; gcc's LTO objects are read without one"},
};

static const Command command = {
    .name = "mini-ranlib",
    .usage = "[OPTION]... ARCHIVE...\nWrite the index of symbols into each ARCHIVE.",
    .help_letters = "hH",
    .version_letters = "vV",
    .options = options,
    .option_count = COUNT_OF(options),
};

int main(int argc, char **argv) {
    bool keeps_stamps = false;
    OptionParser parser = options_start(&command, argc, argv);
    while (options_next(&parser))
        if (parser.key == 'D' || parser.key == 'U')
            keeps_stamps = parser.key == 'U';
    if (!parser.operands.count)
        fatal("no archive was named; try 'mini-ranlib libname.a'");
    for (size_t i = 0; i < parser.operands.count; i++) {
        const char *path = parser.operands.items[i];
        Draft draft = {.keeps_stamps = keeps_stamps};
        File file;
        if (!input_read(&file, path))
            continue;
        if (draft_load(&draft, path, &file)) {
            draft.has_index = true;
            draft_save(&draft, string_equal(path, "-") ? NULL : &file);
        }
        file_release(&file);
    }
    program_exit();
}
