// mini-gcov says how often each line of a program ran. For each object it reads the compiler's
// notes and the program's counts (read.c), works out every block's count from the few that were
// kept (solve.c) and every line's from those (lines.c), and prints them beside the source
// (listing.c) or as JSON (json.c).
#include "binutils/common/command/options.h"
#include "binutils/common/command/print.h"
#include "binutils/gcov/gcov.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <stdio.h>

Settings settings;

static const Option options[] = {
    {'a', "all-blocks", NULL, "show the count of every block"},
    {'b', "branch-probabilities", NULL, "show branches and calls"},
    {'c', "branch-counts", NULL, "give those as counts, not as percentages"},
    {'u', "unconditional-branches", NULL, "show plain jumps too"},
    {'w', "verbose", NULL, "show the numbers of blocks"},
    {'f', "function-summaries", NULL, "print a summary of each function"},
    {'H', "human-readable", NULL, "write 24600 as 24.6k"},
    {'m', "demangled-names", NULL, "show the names of C++ functions as the source has them"},
    {'d', "display-progress", NULL, "say which input is being read"},
    {'j', "json-format", NULL, "write NAME.gcov.json.gz for each input"},
    {'i', NULL, NULL, "the same"}, // lcov would misread the two on one line of --help
    {'n', "no-output", NULL, "print only the summaries"},
    {'t', "stdout", NULL, "print the listings, and write no file"},
    {'o', "object-directory", "PLACE", "the folder of the notes and counts, or the object's name"},
    {'o', "object-file", "PLACE", NULL},
    {'s', "source-prefix", "FOLDER", "leave this off the front of sources' names"},
    {'r', "relative-only", NULL, "leave out sources whose names then start with a slash"},
    {'p', "preserve-paths", NULL, "name a listing after the whole path, with # for each slash"},
    {'l', "long-file-names", NULL, "start a header's listing's name with that of the input"},
    {'x', "hash-filenames", NULL, "put a hash of the path in each listing's name"},
};

static const Command command = {
    .name = "mini-gcov",
    .usage = "[OPTION]... FILE...\n"
             "Show how often each line ran, in a program that was built with --coverage.\n"
             "Each FILE is a source file, an object, or its .gcno or .gcda file.",
    .help_letters = "h",
    .version_letters = "v",
    .compatible_version = GCOV_RELEASE,
    .options = options,
    .option_count = COUNT_OF(options),
};

static bool *const flags[FIRST_LONG_KEY] = {
    ['a'] = &settings.all_blocks,
    ['b'] = &settings.branches,
    ['c'] = &settings.branch_counts,
    ['u'] = &settings.unconditional,
    ['w'] = &settings.block_numbers,
    ['f'] = &settings.function_summaries,
    ['H'] = &settings.human_readable,
    ['m'] = &settings.demangles,
    ['d'] = &settings.shows_progress,
    ['j'] = &settings.json,
    ['i'] = &settings.json,
    ['n'] = &settings.no_output,
    ['t'] = &settings.to_standard_output,
    ['r'] = &settings.relative_only,
    ['p'] = &settings.preserves_paths,
    ['l'] = &settings.long_names,
    ['x'] = &settings.hashes_names,
};

// ---- Summaries

static void print_share(const char *title, uint64_t part, uint64_t whole, const char *if_none) {
    Buffer *out = standard_output();
    put_string(out, whole ? title : if_none);
    if (!whole)
        return;
    put_percentage(out, (int64_t)part, (int64_t)whole, 2);
    put_format(out, " of %lu\n", whole);
}

static void print_lines_run(const Tally *tally) {
    print_share("Lines executed:", tally->lines_run, tally->lines, "No executable lines\n");
}

static void print_named(const char *title, const char *name) {
    put_format(standard_output(), "%s '", title);
    put_name(standard_output(), name);
    put_string(standard_output(), "'\n");
}

static void print_summary(const Source *source) {
    const Tally *tally = &source->tally;
    print_named("File", source->shown_name);
    print_lines_run(tally);
    if (!settings.branches)
        return;
    print_share("Branches executed:", tally->branches_run, tally->branches, "No branches\n");
    print_share("Taken at least once:", tally->branches_taken, tally->branches, "");
    print_share("Calls executed:", tally->calls_run, tally->calls, "No calls\n");
}

// ---- Reports

static void write_listing(const Program *program, const Source *source, bool is_of_one_object) {
    char *name = name_listing(program->operand, source);
    if (source->tally.lines) {
        print_named("Creating", name);
        Output *output = output_open(name, OUTPUT_PLAIN);
        put_listing(&output->buffer, program, source, is_of_one_object);
        output_close(output);
    } else {
        print_named("Removing", name); // one from an earlier run would mislead
        remove(name);
    }
    free(name);
}

static void write_json(const Program *program) {
    Buffer json = {0};
    put_json(&json, program);
    if (settings.to_standard_output) {
        put_text(standard_output(), (Text){json.bytes, json.length});
        put_char(standard_output(), '\n');
    } else {
        char *name = name_json_file(program->operand);
        print_named("Creating", name);
        write_compressed(name, &json);
        free(name);
    }
    buffer_free(&json);
}

static void report(Program *program, bool is_of_one_object, Tally *total) {
    count_lines(program);
    for (size_t i = 0; i < program->functions.count && settings.function_summaries; i++) {
        print_named("Function", shown_function_name(program->functions.items[i]));
        print_lines_run(&program->functions.items[i]->tally);
        put_char(standard_output(), '\n');
    }
    for (size_t i = 0; i < program->sources.count; i++) {
        const Source *source = program->sources.items[i];
        if (!is_reported(source))
            continue;
        total->lines += source->tally.lines;
        total->lines_run += source->tally.lines_run;
        if (!settings.to_standard_output)
            print_summary(source);
        if (settings.no_output)
            continue;
        if (!settings.json && settings.to_standard_output)
            put_listing(standard_output(), program, source, is_of_one_object);
        else if (!settings.json)
            write_listing(program, source, is_of_one_object);
        if (!settings.to_standard_output)
            put_char(standard_output(), '\n');
    }
    if (settings.json && !settings.no_output)
        write_json(program);
}

// Listings add up all the objects, but each object has a JSON file to itself.
static void report_all(const Strings *operands) {
    Program program = {0};
    Tally total = {0};
    Map seen = {0};
    for (size_t i = 0; i < operands->count; i++) {
        if (settings.shows_progress)
            put_format(standard_output(), "Processing file %zu out of %zu\n", i + 1,
                       operands->count);
        program.operand = operands->items[i];
        program.notes_path = name_object_file(program.operand, ".gcno");
        program.counts_path = name_object_file(program.operand, ".gcda");
        void **is_seen = map_slot(&seen, text_of(program.counts_path));
        if (*is_seen) {
            fprintf(stderr, "'%s' file is already processed\n", program.operand);
            continue;
        }
        *is_seen = &seen;
        read_object(&program);
        if (settings.json) {
            report(&program, true, &total);
            program = (Program){0};
        }
    }
    if (!settings.json)
        report(&program, operands->count == 1, &total);
    if (!settings.to_standard_output)
        print_lines_run(&total);
}

int main(int argc, char **argv) {
    OptionParser parser = options_start(&command, argc, argv);
    while (options_next(&parser)) {
        if (parser.key == 'o')
            settings.object_place = parser.argument;
        else if (parser.key == 's')
            settings.source_prefix = parser.argument;
        else
            *flags[parser.key] = true;
    }
    if (!parser.operands.count)
        fatal("name the source files or objects to report on");
    report_all(&parser.operands);
    program_exit();
}
