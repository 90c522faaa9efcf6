// Each source file becomes a job: a chain of commands in which one stage's output is the next
// one's input. The last output has the name that the user expects, and the others are temporary.
#include "driver/plan.h"

#include "driver/guard.h"
#include "driver/language.h"
#include "driver/link.h"
#include "driver/locate.h"
#include "driver/temporary.h"
#include "lib/base/file.h"
#include "lib/base/map.h"
#include "lib/diag/diag.h"

#include <sched.h>

static const char *const stage_suffixes[] = {".i", ".s", ".o"};

typedef struct Planner {
    const Request *request;
    Tool tools[STAGE_LD];
    Map outputs;        // the names taken so far
    bool forces_colour; // since messages that wait their turn are not written to the terminal
} Planner;

static char *with_suffix(const char *path, const char *suffix) {
    return format_string("%.*s%s", (int)(path_suffix(path) - path), path, suffix);
}

static bool is_file_name(const char *output) {
    return output && !string_equal(output, "-") && !starts_with(output, "/dev/");
}

// Whether the name was still free.
static bool claim(Planner *planner, const char *path) {
    void **slot = map_slot(&planner->outputs, text_of(path));
    bool was_free = !*slot;
    *slot = planner;
    return was_free;
}

// Saved files go beside the output. They take its name, or the source's if it is a program's.
static const char *saved_path(Planner *planner, const char *source, const char *suffix) {
    const Request *request = planner->request;
    const char *model = path_base_name(source);
    if (is_file_name(request->output) && request->last_stage != STAGE_LD)
        model = request->output;
    else if (is_file_name(request->output))
        model = format_string("%s%s", path_folder(request->output), model);
    if (request_has(request, SWITCH_SAVE_HERE))
        model = path_base_name(model);
    const char *path = with_suffix(model, suffix);
    for (unsigned copy = 2; !claim(planner, path); copy++)
        path = with_suffix(model, format_string("-%u%s", copy, suffix));
    guard_inputs(path);
    return path;
}

static const char *final_path(Planner *planner, const char *source, Stage stage) {
    if (planner->request->output || stage == STAGE_CPP)
        return planner->request->output ? planner->request->output : "-";
    const char *path = with_suffix(path_base_name(source), stage_suffixes[stage]);
    if (!claim(planner, path))
        report_error("two inputs would both be compiled to %s; compile %s by itself, with -o", path,
                     source);
    guard_inputs(path);
    return path;
}

static bool only_checks(const Request *request, Language language) {
    return request_has(request, SWITCH_SYNTAX_ONLY) || language == LANGUAGE_HEADER;
}

static void choose_product(Planner *planner, Job *job, Language language, Stage stage) {
    const Request *request = planner->request;
    if (job->product_is_temporary)
        VECTOR_PUSH(job->by_products, job->product);
    bool is_unwanted = stage == STAGE_CC1 && only_checks(request, language);
    bool is_assembly = stage == STAGE_CC1 || language == LANGUAGE_ASSEMBLY_WITH_CPP;
    const char *suffix = stage < STAGE_AS && is_assembly ? ".s" : stage_suffixes[stage];
    job->product_is_temporary = false;
    if (stage == request->last_stage && !is_unwanted) {
        job->product = final_path(planner, job->source, stage);
    } else if (request_has(request, SWITCH_SAVE_TEMPS) && !is_unwanted) {
        job->product = saved_path(planner, job->source, suffix);
    } else {
        job->product = temporary_path(suffix);
        job->product_is_temporary = true;
    }
}

// The preprocessor sees only a temporary output, so the driver names the rule's file and target.
static void add_dependency_names(const Request *request, const Job *job, Command *command) {
    bool has_output = request->output && !string_equal(request->output, "-");
    if (!request_has(request, SWITCH_DEPENDENCY_FILE)) {
        const char *model = has_output ? request->output : path_base_name(job->source);
        command_add_pair(command, "-MF", with_suffix(model, ".d"));
    }
    if (!request_has(request, SWITCH_DEPENDENCY_TARGET) && has_output &&
        request->last_stage != STAGE_CPP)
        command_add_pair(command, "-MQ", request->output);
}

static void add_cpp_options(const Planner *planner, const Job *job, Language language,
                            Command *command) {
    const Request *request = planner->request;
    if (language == LANGUAGE_ASSEMBLY_WITH_CPP)
        command_add_pair(command, "-x", "assembler-with-cpp");
    else if (!planner->tools[STAGE_CPP].is_ours)
        command_add_pair(command, "-x", "c");
    else if (job->product_is_temporary && planner->tools[STAGE_CC1].is_ours)
        command_add(command, "-fmacro-notes");
    if (*request->sysroot)
        command_add(command, format_string("--sysroot=%s", request->sysroot));
    if (request->last_stage == STAGE_CPP && request_has(request, SWITCH_DEBUG))
        command_add(command, "-fworking-directory");
    if (request->last_stage == STAGE_CPP)
        command_add_all(command, &request->listing_options);
    if (request_has(request, SWITCH_DEPENDENCIES))
        add_dependency_names(request, job, command);
    // Build systems learn the header folders from the list that -v prints.
    if (request_has(request, SWITCH_VERBOSE) && request->last_stage != STAGE_LD)
        command_add(command, "-v");
}

// Only hand-written assembly needs the assembler to describe its lines. Without -g, an object
// that nobody will keep still gets them, for the sake of the linker's messages.
static void add_as_options(const Planner *planner, const Job *job, Language language,
                           Command *command) {
    const Request *request = planner->request;
    if (language_needs_stage(language, STAGE_CC1))
        return;
    if (!request_has(request, SWITCH_DEBUG)) {
        if (job->product_is_temporary && planner->tools[STAGE_AS].is_ours && !request->linker &&
            !request_has(request, SWITCH_RELOCATABLE))
            command_add(command, "--lines-for-linker");
        return;
    }
    command_add(command, "-g");
    for (size_t i = 0; i < request->debug_prefix_maps.count; i++)
        command_add(command,
                    format_string("--debug-prefix-map=%s", request->debug_prefix_maps.items[i]));
}

static void add_stage(Planner *planner, Job *job, Language language, Stage stage) {
    const Request *request = planner->request;
    const char *input = job->product;
    choose_product(planner, job, language, stage);

    Command *command = &job->commands[job->command_count++];
    command->stage = stage;
    command_add(command, planner->tools[stage].path);
    if (stage == STAGE_CPP)
        add_cpp_options(planner, job, language, command);
    if (stage == STAGE_CC1 && !planner->tools[stage].is_ours)
        command_add_pair(command, "-quiet", "-fpreprocessed");
    if (stage == STAGE_CC1 && language == LANGUAGE_HEADER)
        command_add(command, "-fsyntax-only");
    if (stage == STAGE_AS)
        add_as_options(planner, job, language, command);
    if (stage != STAGE_AS && planner->forces_colour)
        command_add(command, "-fdiagnostics-color=always");
    command_add_all(command, &request->options[stage]);
    command_add(command, input[0] == '-' && input[1] ? format_string("./%s", input) : input);
    command_add_pair(command, "-o", job->product);
}

static bool has_work(const Request *request, Language language) {
    if (language == LANGUAGE_ASSEMBLY_WITH_CPP && request->last_stage == STAGE_CC1)
        return false;
    for (Stage stage = STAGE_CPP; stage <= request->last_stage && stage < STAGE_LD; stage++)
        if (language_needs_stage(language, stage))
            return true;
    return false;
}

static Job plan_job(Planner *planner, Input input) {
    const Request *request = planner->request;
    Job job = {.source = input.text, .product = input.text};
    if (!has_work(request, input.language)) {
        if (request->last_stage != STAGE_LD && input.language != LANGUAGE_LINK_OPTION)
            report_warning("%s is not used, because the build stops before the stage that reads it",
                           input.text);
        return job;
    }
    if (input.language == LANGUAGE_HEADER && request->last_stage != STAGE_CPP &&
        !request_has(request, SWITCH_SYNTAX_ONLY))
        report_warning("%s is a header, so it is only checked; mini makes no precompiled headers",
                       input.text);
    for (Stage stage = STAGE_CPP; stage <= request->last_stage && stage < STAGE_LD; stage++)
        if (language_needs_stage(input.language, stage))
            add_stage(planner, &job, input.language, stage);
    return job;
}

// A parallel make is already keeping every processor busy.
static bool is_under_parallel_make(void) {
    const char *flags = getenv("MAKEFLAGS");
    return flags && strstr(flags, "-j");
}

// Jobs that print to standard output, or whose commands are shown, take turns.
static size_t choose_width(const Request *request, size_t source_count) {
    cpu_set_t processors;
    if (source_count < 2 || request->last_stage == STAGE_CPP ||
        request_has(request, SWITCH_VERBOSE | SWITCH_DRY_RUN) || is_under_parallel_make() ||
        sched_getaffinity(0, sizeof processors, &processors) != 0)
        return 1;
    return CPU_COUNT(&processors);
}

static bool needs_link(const Request *request) {
    if (request->last_stage != STAGE_LD)
        return false;
    for (size_t i = 0; i < request->inputs.count; i++)
        if (request->inputs.items[i].language != LANGUAGE_HEADER)
            return true;
    return false;
}

Plan make_plan(const Request *request) {
    size_t source_count = 0;
    for (size_t i = 0; i < request->inputs.count; i++)
        source_count += has_work(request, request->inputs.items[i].language);
    if (request->output && source_count > 1 && request->last_stage != STAGE_LD &&
        !request_has(request, SWITCH_SYNTAX_ONLY))
        fatal("-o names one file, but -c, -S and -E make one for each of the %zu inputs",
              source_count);

    Plan plan = {.width = choose_width(request, source_count)};
    Planner planner = {request, .forces_colour = plan.width > 1 && diag_uses_colour()};
    for (Stage stage = STAGE_CPP; stage < STAGE_LD; stage++)
        planner.tools[stage] = locate_tool(request, stage_names[stage]);
    if (request->output)
        claim(&planner, request->output);
    if (request_has(request, SWITCH_VERBOSE | SWITCH_DRY_RUN))
        temporaries_avoid_folder();
    for (size_t i = 0; i < request->inputs.count; i++)
        VECTOR_PUSH(plan.jobs, plan_job(&planner, request->inputs.items[i]));
    if (needs_link(request))
        plan.link = plan_link(request, plan.jobs.items);
    map_free(&planner.outputs);
    return plan;
}
