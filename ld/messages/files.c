// Messages about inputs: those that cannot be found, and traces of those that are. Each suggestion
// is tried before it is made.
#include "ld/messages/messages.h"

#include "ld/input/search.h"
#include "ld/messages/site.h"
#include "ld/names.h"
#include "lib/base/file.h"
#include "lib/base/output.h"

#include <errno.h>
#include <glob.h>

// A handout written for another distribution names crt1.o by a path that is wrong here.
void report_unreadable(const Link *link, const char *path, int error_number) {
    report_error("cannot read %s: %s", path, strerror(error_number));
    const char *name = path_base_name(path);
    const char *found =
        error_number == ENOENT && *name ? find_on_search_path(&link->options, name) : NULL;
    if (found)
        report_note("on this system, %s is %s", name, found);
}

// -llibm, -lm.so and -llibm.a all mean -lm.
static const char *plain_library_name(const char *name) {
    Text plain = text_of(starts_with(name, "lib") ? name + strlen("lib") : name);
    if (ends_with(plain.bytes, ".so") || ends_with(plain.bytes, ".a"))
        plain.length = strrchr(plain.bytes, '.') - plain.bytes;
    return text_to_string(plain);
}

// Such as libz.so.1, which programs run with but cannot be linked with by its short name.
static const char *find_run_time_library(const Options *options, const char *name) {
    for (size_t i = 0; i < options->search_path.count; i++) {
        glob_t found;
        if (glob(format_string("%s/lib%s.so.[0-9]*", options->search_path.items[i], name), 0, NULL,
                 &found) == 0)
            return found.gl_pathv[0];
    }
    return NULL;
}

void report_missing_library(const Link *link, const Request *request) {
    const Options *options = &link->options;
    const char *name = request->name, *plain = plain_library_name(name), *path;
    bool static_only = request->mode.static_only;
    if (name[0] == ':') {
        report_error("cannot find -l%s: no folder on the search path has %s", name, name + 1);
        return;
    }
    report_error("cannot find -l%s: no folder on the search path has %slib%s.a", name,
                 static_only ? "" : format_string("lib%s.so or ", name), name);
    Options here = {.search_path = {(const char *[]){"."}, 1, 1}, .no_default_path = true};
    if ((path = find_library(options, plain, static_only)))
        report_note("write -l%s to link %s; -l adds the 'lib' and the suffix itself", plain, path);
    else if ((path = find_library(&here, plain, static_only)))
        report_note("%s is in this folder, which is not searched unless you ask: write -L. -l%s",
                    path_base_name(path), plain);
    else if (static_only && (path = find_library(options, name, false)))
        report_note("there is only the shared library %s, which a static link cannot use", path);
    else if (!static_only && (path = find_run_time_library(options, name)))
        report_note("%s is there, but not lib%s.so; install the library's development package",
                    path, name);
}

// ---- Traces: --verbose, -t and -y

void trace_file(const Link *link, const char *name) {
    if (link->options.trace_files)
        put_format(standard_output(), "%s\n", name);
}

void trace_symbol(const Link *link, const Symbol *symbol, const InputFile *file, bool defines) {
    diag_context("%s: %s %s", show_file(file), defines ? "definition of" : "reference to",
                 show_symbol(link, symbol));
}
