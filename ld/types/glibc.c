// glibc was not built by mini, so its types come from a table: an object that mini's own compiler
// made from the system's headers, when mini was built. Only a link that declares something of
// glibc's by hand ever opens it.
#include "ld/input/elf_file.h"
#include "ld/input/library.h"
#include "ld/input/symbols.h"
#include "ld/machine.h"
#include "ld/types/types.h"
#include "lib/base/file.h"
#include "lib/diag/program.h"

#include <unistd.h>

// Anyone may call an archive libm.a. The real ones have a neighbour that only glibc installs.
static bool is_glibc_archive(const char *path) {
    const char *name = path_base_name(path);
    if (!string_equal(name, "libc.a") && !string_equal(name, "libc_nonshared.a") &&
        !string_equal(name, "libm.a") && !starts_with(name, "libm-"))
        return false;
    return access(format_string("%slibc_nonshared.a", path_folder(path)), F_OK) == 0;
}

bool is_from_glibc(const Symbol *symbol) {
    const InputFile *file = symbol->file;
    if (!file || file->types.length)
        return false;
    if (!file->library)
        return file->member_name && is_glibc_archive(file->path);
    return string_equal(file->library->soname, "libc.so.6") ||
           string_equal(file->library->soname, "libm.so.6");
}

// NULL if the installation has none.
static InputFile *open_table(void) {
    const char *path = program_library(machine.target, "glibc-types.o");
    File contents;
    if (!file_read(&contents, path))
        return NULL;
    InputFile *file = new_probe(path, &contents);
    if (!read_elf_tables(file))
        return NULL;
    for (uint32_t i = 0; i < file->section_count; i++)
        if (string_equal(string_at(file->section_names, file->headers[i].name), TYPES_SECTION))
            file->types = header_contents(file, &file->headers[i]);
    return file;
}

void read_glibc_claims(const Link *link) {
    const InputFile *table = open_table();
    RecordReader reader = {.rest = table ? table->types : (Text){0}};
    for (TypeRecord record; next_type_record(&reader, &record);) {
        Symbol *symbol = find_symbol(link, record.name);
        if (!symbol || !is_from_glibc(symbol))
            continue;
        Claim *claim = NEW(Claim);
        *claim = (Claim){.record = record, .symbol = symbol, .file = table};
        if (global_of(symbol)->claim && global_of(symbol)->claim->file == table)
            claim->alternative = global_of(symbol)->claim;
        global_of(symbol)->claim = claim;
    }
}
