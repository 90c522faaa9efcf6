// Only the driver knows which commands make a build, so it is asked: `mini-cc -###` prints them.
// They are run from here, one at a time, to keep each one's messages apart and to ask the
// assembler for its listing and the linker for its map.
#include "binutils/explain/build/internal.h"
#include "lib/base/file.h"
#include "lib/base/quote.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const stage_endings[STAGE_LD] = {"cpp", "cc1", "as"};

// ---- Running one program

typedef struct Result {
    bool succeeded;
    const char *output, *messages;
} Result;

static int new_capture(void) {
    int descriptor = memfd_create("capture", MFD_CLOEXEC);
    if (descriptor < 0)
        fatal("cannot collect a tool's output: %s", strerror(errno));
    return descriptor;
}

static const char *finish_capture(int descriptor) {
    File file;
    lseek(descriptor, 0, SEEK_SET);
    if (!file_read_descriptor(&file, descriptor))
        fatal("cannot read a tool's output: %s", strerror(errno));
    close(descriptor);
    return file.bytes;
}

// Returns an errno, or 0. The child does not inherit our held signals.
static int start(pid_t *child, Strings *words, int output, int messages) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    VECTOR_PUSH(*words, NULL);
    words->count--;
    int error = posix_spawn(child, words->items[0], &actions, &attributes,
                            (char *const *)words->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static Result run(Strings *words) {
    int output = new_capture(), messages = new_capture(), status = 0;
    pid_t child;
    int error = start(&child, words, output, messages);
    if (!error && waitpid(child, &status, 0) < 0)
        error = errno;
    if (error)
        dprintf(messages, "%s: error: cannot run %s: %s\n", program_name, words->items[0],
                strerror(error));
    else if (WIFSIGNALED(status))
        dprintf(messages, "%s: error: %s was ended by signal %d (%s)\n", program_name,
                words->items[0], WTERMSIG(status), strsignal(WTERMSIG(status)));
    return (Result){!error && !status, finish_capture(output), finish_capture(messages)};
}

// ---- The plan

// A line of -### is a space and then words, quoted for the shell.
static Strings take_command(const char **cursor) {
    Strings words = {0};
    const char *at = *cursor;
    while (*at == ' ') {
        Buffer word = {0};
        bool is_quoted = false;
        for (at++; *at && (is_quoted || (*at != ' ' && *at != '\n')); at++) {
            if (*at == '\'')
                is_quoted = !is_quoted;
            else
                put_char(&word, !is_quoted && *at == '\\' && at[1] ? *++at : *at);
        }
        VECTOR_PUSH(words, buffer_string(&word));
    }
    *cursor = at + (*at != '\0');
    return words;
}

char *listing_path(const Step *assembling) {
    return format_string("%.*slst", (int)strlen(assembling->output) - 1, assembling->output);
}

char *map_path(const Build *build) {
    return format_string("%sa.map", build->folder);
}

// Every stage but the link ends with INPUT -o OUTPUT.
static Step make_step(const Build *build, Strings words) {
    Step step = {.words = words, .messages = ""};
    while (step.stage < STAGE_LD && !ends_with(words.items[0], stage_endings[step.stage]))
        step.stage++;
    if (step.stage == STAGE_LD) {
        step.output = format_string("%sa.out", build->folder);
        VECTOR_PUSH(step.words, format_string("-Map=%s", map_path(build)));
        VECTOR_PUSH(step.words, "-t");
        return step;
    }
    step.input = words.items[words.count - 3];
    step.output = words.items[words.count - 1];
    if (step.stage == STAGE_AS) {
        VECTOR_PUSH(step.words, "--encoding");
        VECTOR_PUSH(step.words, format_string("-al=%s", listing_path(&step)));
    }
    return step;
}

// A unit's steps end with the assembler's.
static void gather_units(Build *build) {
    Unit unit = {0};
    for (Step *step = build->steps.items; step->stage != STAGE_LD; step++) {
        if (!unit.path)
            unit.path = step->input;
        unit.steps[step->stage] = step;
        if (step->stage == STAGE_AS) {
            VECTOR_PUSH(build->units, unit);
            unit = (Unit){0};
        }
    }
}

// -g makes the compiler say which line each instruction is for, and never changes the code.
void plan_steps(Build *build, Strings arguments) {
    Strings words = {0};
    VECTOR_PUSH(words, format_string("%s/bin/mini-cc", program_prefix()));
    for (size_t i = 0; i < arguments.count; i++)
        VECTOR_PUSH(words, arguments.items[i]);
    const char *ours[] = {"-###", "-g", "-save-temps=obj", "-o",
                          format_string("%sa.out", build->folder)};
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        VECTOR_PUSH(words, ours[i]);

    signal(SIGCHLD, SIG_DFL); // if it were ignored, children would leave no status
    Result plan = run(&words);
    if (!plan.succeeded) {
        fputs(plan.messages, stderr);
        exit(EXIT_FAILURE);
    }
    for (const char *at = plan.messages; *at;) {
        if (*at == ' ') {
            VECTOR_PUSH(build->steps, make_step(build, take_command(&at)));
        } else {
            Text rest = text_of(at), warning = take_line(&rest);
            fprintf(stderr, "%.*s\n", TEXT_ARGUMENTS(warning));
            at = rest.bytes;
        }
    }
    if (!build->steps.count || VECTOR_LAST(build->steps).stage != STAGE_LD)
        fatal("with these arguments mini-cc would link nothing, so there is no build to follow");
    gather_units(build);
}

// ---- Running the plan

// A temporary folder is gone by the time that anyone reads its name.
static char *without_folder(const Build *build, const char *text) {
    Buffer shown = {0};
    for (const char *found; !build->keeps_folder && (found = strstr(text, build->folder));) {
        put_bytes(&shown, text, found - text);
        text = found + strlen(build->folder);
    }
    put_string(&shown, text);
    return buffer_string(&shown);
}

static char *show_command(const Build *build, const Step *step) {
    Buffer line = {0};
    const char *program = step->words.items[0];
    bool is_ours = starts_with(path_base_name(program), "mini-");
    put_shell_word(&line, is_ours ? path_base_name(program) : program);
    for (size_t i = 1; i < step->words.count; i++) {
        put_char(&line, ' ');
        put_shell_word(&line, without_folder(build, step->words.items[i]));
    }
    return buffer_string(&line);
}

static bool is_interrupted(void) {
    sigset_t pending;
    return sigpending(&pending) == 0 && !sigisemptyset(&pending);
}

static void run_step(Build *build, Step *step) {
    static const char *const activities[] = {"preprocessing", "compiling", "assembling", "linking"};
    Result result = run(&step->words);
    step->status = result.succeeded ? STATUS_SUCCEEDED : STATUS_FAILED;
    step->messages = without_folder(build, result.messages);
    if (step->stage == STAGE_LD)
        build->loaded_files = result.output;
    fputs(step->messages, stderr);
    if (!result.succeeded)
        report_error("the build failed at stage %d of %d, %s %s", step->stage + 1, STAGE_COUNT,
                     activities[step->stage],
                     shown_path(build, step->input ? step->input : step->output));
}

// As with the driver, one file's failure does not stop the others.
void run_steps(Build *build) {
    bool has_failed = false, unit_has_failed = false;
    for (size_t i = 0; i < build->steps.count; i++) {
        Step *step = &build->steps.items[i];
        step->command = show_command(build, step);
        if (!(step->stage == STAGE_LD ? has_failed : unit_has_failed) && !is_interrupted())
            run_step(build, step);
        has_failed |= step->status == STATUS_FAILED;
        unit_has_failed = step->stage != STAGE_AS && step->status != STATUS_SUCCEEDED;
    }
}
