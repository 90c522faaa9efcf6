// A stage refuses to overwrite its own input, but only the driver knows that the program being
// linked from temporary objects would replace the C file that they came from. It also catches
// `cc -o main.c util.c`, where a forgotten word turns a source file into the output.
#include "driver/guard.h"

#include "driver/language.h"
#include "lib/base/file.h"
#include "lib/diag/diag.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

// An option copied from a slide or a PDF often starts with one of these: an en dash, an em dash
// or a minus sign.
static bool starts_with_long_dash(const char *word) {
    return starts_with(word, "\u2013") || starts_with(word, "\u2014") ||
           starts_with(word, "\u2212");
}

// Makefiles write `-Wl,-rpath /opt/lib`, which works because the linker gets the words in order.
// Only the linker knows which of its options take the next word.
static bool may_be_linkers_value(const Request *request, size_t index) {
    const Input *inputs = request->inputs.items;
    if (!index || inputs[index].language != LANGUAGE_OBJECT ||
        inputs[index - 1].language != LANGUAGE_LINK_OPTION)
        return false;
    const char *option = inputs[index - 1].text;
    return option[0] == '-' && option[1] != 'l' && !strchr(option, '=');
}

static void check_input(const char *path, bool may_be_no_file) {
    struct stat status;
    if (string_equal(path, "-"))
        return;
    bool exists = stat(path, &status) == 0;
    if (may_be_no_file && (!exists || S_ISDIR(status.st_mode)))
        return;
    if (!exists) {
        report_error("%s: %s", path, strerror(errno));
        if (starts_with_long_dash(path))
            report_note("that starts with a long dash; an option starts with a plain '-'");
    } else if (S_ISDIR(status.st_mode)) {
        report_error("%s is a folder; name the files in it, or use -I or -L to search it", path);
    } else if (S_ISREG(status.st_mode)) {
        file_note_input(&status);
    }
}

void guard_output(const char *output) {
    struct stat status;
    if (stat(output, &status) == 0 && file_is_input(&status))
        report_error("the output %s is also an input; choose another name", output);
}

// Preprocessed text may be any kind of source, and the compiler's output is assembly source.
static bool is_fitting_name(const char *output, Stage last_stage) {
    return !is_source_name(output) || last_stage == STAGE_CPP ||
           (last_stage == STAGE_CC1 && (ends_with(output, ".s") || ends_with(output, ".S")));
}

static bool holds_text(const char *path) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    char start[SELFMAG] = {0};
    bool has_bytes = pread(descriptor, start, sizeof start, 0) > 0;
    close(descriptor);
    return has_bytes && memcmp(start, ELFMAG, SELFMAG) != 0;
}

void guard_request(const Request *request) {
    for (size_t i = 0; i < request->inputs.count; i++)
        if (request->inputs.items[i].language != LANGUAGE_LINK_OPTION)
            check_input(request->inputs.items[i].text, may_be_linkers_value(request, i));
    const char *output = request->output;
    if (!output || request_has(request, SWITCH_SYNTAX_ONLY))
        return;
    if (!*output)
        report_error("the name after -o is empty");
    else if (!is_fitting_name(output, request->last_stage) && holds_text(output))
        report_error("-o %s would overwrite that source file; the output's name goes straight "
                     "after -o, as in '-o program %s'",
                     output, output);
    else
        guard_output(output);
}
