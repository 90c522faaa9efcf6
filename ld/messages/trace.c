// --verbose, -t and -y, which tell of files and symbols while the inputs are being read.
#include "ld/messages/messages.h"

#include "ld/messages/site.h"
#include "ld/names.h"
#include "lib/base/output.h"

// Scripts learn the search path by looking for these lines in the output of `ld --verbose`.
void trace_search_path(const Link *link) {
    const Strings *folders = &link->options.search_path;
    for (size_t i = 0; i < folders->count && link->options.verbose; i++)
        put_format(standard_output(), "SEARCH_DIR(\"%s\");\n", folders->items[i]);
}

void trace_file(const Link *link, const char *name) {
    if (link->options.trace_files)
        put_format(standard_output(), "%s\n", name);
}

void trace_symbol(const Link *link, const Symbol *symbol, const InputFile *file, bool defines) {
    diag_context("%s: %s %s", show_file(file), defines ? "definition of" : "reference to",
                 show_symbol(link, symbol));
}
