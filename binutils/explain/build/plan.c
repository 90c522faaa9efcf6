// Only the driver knows which commands make a build, so it is asked: `mini-cc -###` prints them.
// They are run from here and not by the driver, to keep each one's messages apart and to ask the
// assembler for its listing and the linker for its map.
#include "binutils/explain/build/child.h"
#include "binutils/explain/build/internal.h"
#include "binutils/explain/build/scan.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <stdio.h>

// Which stage a program is, by its name.
static Stage stage_of(const char *program) {
    return ends_with(program, "cpp")   ? STAGE_CPP
           : ends_with(program, "cc1") ? STAGE_CC1
           : ends_with(program, "as")  ? STAGE_AS
                                       : STAGE_LD;
}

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
    Step step = {.stage = stage_of(words.items[0]), .words = words, .messages = ""};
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

// A unit's steps end with the assembler's. A header that is only checked makes no unit.
static void gather_units(Build *build) {
    Unit unit = {0};
    for (Step *step = build->steps.items; step->stage != STAGE_LD; step++) {
        step->continues = step > build->steps.items && ends_with(step->input, step[-1].output);
        if (!step->continues)
            unit = (Unit){.path = step->input};
        unit.steps[step->stage] = step;
        if (step->stage == STAGE_AS)
            VECTOR_PUSH(build->units, unit);
    }
}

// -g makes the compiler say which line each instruction is for, and never changes the code.
void plan_steps(Build *build, Strings arguments) {
    Strings words = {0};
    VECTOR_PUSH(words, format_string("%s/bin/mini-cc", program_prefix()));
    for (size_t i = 0; i < arguments.count; i++)
        VECTOR_PUSH(words, arguments.items[i]);
    const char *ours[] = {"-###",
                          "-g",
                          "-gno-split-dwarf",
                          "-save-temps=obj",
                          "-o",
                          format_string("%sa.out", build->folder)};
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        VECTOR_PUSH(words, ours[i]);

    ChildResult plan = run_child(&words);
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
