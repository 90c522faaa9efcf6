// Runs the steps one at a time, and notes in each how it went and how it is to be shown.
#include "binutils/explain/build/child.h"
#include "binutils/explain/build/internal.h"
#include "lib/base/file.h"
#include "lib/base/quote.h"
#include "lib/diag/diag.h"

#include <stdio.h>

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

static void run_step(Build *build, Step *step) {
    static const char *const activities[] = {"preprocessing", "compiling", "assembling", "linking"};
    ChildResult result = run_child(&step->words);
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
    bool has_failed = false;
    for (size_t i = 0; i < build->steps.count; i++) {
        Step *step = &build->steps.items[i];
        step->command = show_command(build, step);
        bool lacks_input = step->continues && step[-1].status != STATUS_SUCCEEDED;
        if (step->stage == STAGE_LD ? !has_failed : !lacks_input)
            run_step(build, step);
        has_failed |= step->status == STATUS_FAILED;
    }
}
