// Names follow gcc's rules, on which Makefiles rely: `cc -c src/a.c` writes a.o in the current
// folder. Where two inputs would give one name, a saved file gets a number and a final one is
// refused.
#include "driver/names.h"

#include "driver/guard.h"
#include "driver/language.h"
#include "lib/base/file.h"
#include "lib/diag/diag.h"

char *with_suffix(const char *path, const char *suffix) {
    return format_string("%.*s%s", (int)(path_suffix(path) - path), path, suffix);
}

bool is_file_name(const char *output) {
    return output && !string_equal(output, "-") && !starts_with(output, "/dev/");
}

// Whether the name was still free.
static bool claim(const Request *request, Map *taken, const char *path) {
    if (map_get(taken, text_of(path)) || (request->output && string_equal(path, request->output)))
        return false;
    map_put(taken, text_of(path), taken);
    return true;
}

const char *name_final_file(const Request *request, Map *taken, const char *source,
                            const char *suffix) {
    if (request->output)
        return request->output;
    if (request->last_stage == STAGE_CPP)
        return "-";
    const char *path = with_suffix(path_base_name(source), suffix);
    if (!claim(request, taken, path))
        report_error("two inputs would both be compiled to %s; compile %s by itself, with -o", path,
                     source);
    guard_output(path);
    return path;
}

// Saved files go beside the output. They take its name, or the source's if it is a program's.
const char *name_saved_file(const Request *request, Map *taken, const char *source,
                            const char *suffix) {
    const char *model = path_base_name(source);
    if (is_file_name(request->output) && request->last_stage != STAGE_LD)
        model = request->output;
    else if (is_file_name(request->output))
        model = format_string("%s%s", path_folder(request->output), model);
    if (request_has(request, SWITCH_SAVE_HERE))
        model = path_base_name(model);
    const char *path = with_suffix(model, suffix);
    for (unsigned copy = 2; !claim(request, taken, path); copy++)
        path = with_suffix(model, format_string("-%u%s", copy, suffix));
    guard_output(path);
    return path;
}

// They take the name of the object. Where there is none, as in `cc main.c -o game`, that is
// game-main; but `cc game.c -o game` gives just game.
char *name_coverage_files(const Request *request, const char *source) {
    bool is_named = is_file_name(request->output);
    char *stem = with_suffix(path_base_name(source), "");
    if (request->last_stage != STAGE_LD)
        return is_named ? with_suffix(request->output, "") : stem;
    const char *program = is_named ? request->output : "a";
    if (ends_with(program, ".exe") || string_equal(path_base_name(program), "a.out"))
        program = with_suffix(program, "");
    size_t file_count = 0;
    for (size_t i = 0; i < request->inputs.count; i++)
        file_count += request->inputs.items[i].language != LANGUAGE_LINK_OPTION;
    if (file_count == 1 && string_equal(path_base_name(program), stem))
        return format_string("%s", program);
    return format_string("%s-%s", program, stem);
}
