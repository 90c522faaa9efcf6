// Binding references to shared libraries, and deciding which libraries the output needs.
//
// The first library that defines a name supplies it, unless an object does. A library given under
// --as-needed is recorded only if it answers a strong reference: from an object, or from another
// library that would not bring it along anyway. If it answers none in its turn, it is passed over,
// so that a later archive or library supplies the name, as with GNU ld.
#include "ld/load/binding.h"

#include "ld/input/elf_file.h"
#include "ld/input/library.h"
#include "ld/input/symbols.h"
#include "ld/messages/messages.h"
#include "lib/diag/diag.h"

void bind_symbol(Link *link, Symbol *symbol, InputFile *file, uint32_t index) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    unsigned type = ELF64_ST_TYPE(entry->info);
    symbol->kind = SYMBOL_SHARED;
    symbol->type = type == STT_GNU_IFUNC ? STT_FUNC : type;
    symbol->file = file;
    symbol->input_index = index;
    symbol->size = entry->size;
    if (symbol->is_traced)
        trace_symbol(link, symbol, file, true);
}

// A reference with a version was answered when its library was linked, so it asks nothing of us.
static bool is_open_reference(const InputFile *file, uint32_t index) {
    const ElfSymbol *entry = &file->elf_symbols[index];
    return entry->section == SHN_UNDEF && ELF64_ST_BIND(entry->info) != STB_WEAK &&
           library_version(file, index) <= VER_NDX_GLOBAL;
}

static void load_library(Link *link, InputFile *file) {
    if (file->library->is_loaded)
        return;
    file->library->is_loaded = true;
    for (uint32_t i = file->first_global; i < file->library->imports_end; i++) {
        if (file->elf_symbols[i].section != SHN_UNDEF)
            continue;
        Symbol *symbol = intern_symbol(link, text_of(elf_symbol_name(file, i)));
        symbol->is_known_to_library = true;
        if (symbol->is_traced)
            trace_symbol(link, symbol, file, false);
        if (is_open_reference(file, i) && !symbol->is_required_by_library) {
            symbol->is_required_by_library = true;
            VECTOR_PUSH(link->wanted, symbol);
        }
    }
}

static void need_library(Link *link, InputFile *file) {
    file->library->is_needed = true;
    load_library(link, file);
}

static bool is_a_dependency(const Link *link, const char *soname) {
    for (size_t i = 0; i < link->libraries.count; i++) {
        const Library *library = link->libraries.items[i]->library;
        for (size_t j = 0; library->is_loaded && j < library->dependencies.count; j++)
            if (string_equal(library->dependencies.items[j], soname))
                return true;
    }
    return false;
}

static bool may_answer(const Library *library, const Symbol *symbol) {
    return library->is_loaded || (library->is_open && is_strongly_wanted(symbol));
}

static void bind_to_first(Link *link, Symbol *symbol, size_t first) {
    if (symbol->kind != SYMBOL_UNDEFINED || symbol->visibility != STV_DEFAULT)
        return;
    for (size_t i = first; i < link->libraries.count; i++) {
        if (!may_answer(link->libraries.items[i]->library, symbol))
            continue;
        uint32_t index = find_in_library(link->libraries.items[i], symbol_name(symbol));
        if (index) {
            bind_symbol(link, symbol, link->libraries.items[i], index);
            return;
        }
    }
}

void search_libraries(Link *link, Symbol *symbol, size_t first) {
    bind_to_first(link, symbol, first);
    if (symbol->kind != SYMBOL_SHARED)
        return;
    Library *library = symbol->file->library;
    if (symbol->is_required) {
        need_library(link, symbol->file);
    } else if (symbol->is_required_by_library && !library->is_loaded) {
        library->is_needed = !is_a_dependency(link, library->soname);
        if (library->is_needed || !is_shared(link))
            load_library(link, symbol->file);
    }
}

// ---- Turns

static bool is_initialised_variable(const InputFile *file, uint32_t index) {
    uint32_t section = elf_symbol_section(file, index);
    return file->elf_symbols[index].info == ELF64_ST_INFO(STB_GLOBAL, STT_OBJECT) && section &&
           section < file->section_count && file->headers[section].type != SHT_NOBITS;
}

// A library that gives a common symbol its first value is in use: see settle_common.
static void answer_commons(Link *link, InputFile *file) {
    for (size_t i = 0; i < link->wanted.count && !file->library->is_needed; i++) {
        const Symbol *symbol = link->wanted.items[i];
        if (symbol->kind != SYMBOL_COMMON || symbol->visibility != STV_DEFAULT)
            continue;
        uint32_t index = find_in_library(file, symbol_name(symbol));
        if (index && is_initialised_variable(file, index))
            need_library(link, file);
    }
}

// The weak references go last, when it is known whether the strong ones have loaded the library.
static void answer_wanted(Link *link, size_t first) {
    size_t count = link->wanted.count;
    for (size_t i = 0; i < count; i++)
        if (is_strongly_wanted(link->wanted.items[i]))
            search_libraries(link, link->wanted.items[i], first);
    for (size_t i = 0; i < count; i++)
        if (!is_strongly_wanted(link->wanted.items[i]))
            search_libraries(link, link->wanted.items[i], first);
}

void open_library(Link *link, size_t index, bool is_needed) {
    InputFile *file = link->libraries.items[index];
    bool has_answered = file->library->is_loaded;
    file->library->is_open = true;
    if (is_needed)
        need_library(link, file);
    answer_commons(link, file);
    if (!has_answered)
        answer_wanted(link, index);
}

void close_libraries(Link *link) {
    for (size_t i = 0; i < link->libraries.count; i++)
        link->libraries.items[i]->library->is_open = false;
}

void reopen_libraries(Link *link) {
    if (is_shared(link) && !link->options.no_undefined)
        return;
    for (size_t i = 0; i < link->libraries.count; i++)
        link->libraries.items[i]->library->is_open = true;
    answer_wanted(link, 0);
}

// ---- After the last input

static InputFile *find_by_soname(const InputFiles *libraries, const char *soname) {
    for (size_t i = 0; i < libraries->count; i++)
        if (string_equal(libraries->items[i]->library->soname, soname))
            return libraries->items[i];
    return NULL;
}

// Everything that will be in memory when the program runs, as far as it can be found.
typedef struct Process {
    InputFiles libraries;
    Map missing; // by soname
} Process;

static void report_missing_dependency(Process *process, const InputFile *user, const char *soname) {
    void **slot = map_slot(&process->missing, text_of(soname));
    if (!*slot)
        report_warning("cannot find %s, which %s needs; name its folder with -rpath or -rpath-link",
                       soname, user->name);
    *slot = process;
}

static Process foresee_process(Link *link) {
    Process process = {0};
    for (size_t i = 0; i < link->libraries.count; i++)
        if (link->libraries.items[i]->library->is_needed)
            VECTOR_PUSH(process.libraries, link->libraries.items[i]);
    for (size_t i = 0; i < process.libraries.count; i++) {
        const InputFile *user = process.libraries.items[i];
        for (size_t j = 0; j < user->library->dependencies.count; j++) {
            const char *soname = user->library->dependencies.items[j];
            if (find_by_soname(&process.libraries, soname))
                continue;
            InputFile *file = find_by_soname(&link->libraries, soname);
            file = file ? file : find_dependency(link, user, soname);
            if (!file) {
                report_missing_dependency(&process, user, soname);
                continue;
            }
            load_library(link, file);
            VECTOR_PUSH(process.libraries, file);
        }
    }
    return process;
}

static bool is_defined_in(const Process *process, const Symbol *symbol) {
    for (size_t i = 0; i < process->libraries.count; i++)
        if (find_in_library(process->libraries.items[i], symbol_name(symbol)))
            return true;
    return false;
}

static void check_library_references(Link *link, const Process *process, const InputFile *file) {
    for (uint32_t i = file->first_global; i < file->library->imports_end; i++) {
        if (!is_open_reference(file, i))
            continue;
        Symbol *symbol = find_symbol(link, text_of(elf_symbol_name(file, i)));
        // An object's definition may yet turn out to be hidden.
        bool is_in_doubt =
            symbol->kind == SYMBOL_UNDEFINED ? !symbol->is_required : symbol->kind != SYMBOL_SHARED;
        if (is_in_doubt && !symbol->may_be_missing && !is_defined_in(process, symbol)) {
            VECTOR_PUSH(link->missing_for_libraries, (Lack){symbol, file});
            add_reference(link, symbol, true); // the linker or a script may yet provide it
        }
    }
}

static void mark_those_defined(const Symbols *symbols, const InputFile *file) {
    for (size_t i = 0; i < symbols->count; i++) {
        Symbol *symbol = symbols->items[i];
        if (is_defined_here(symbol) && find_in_library(file, symbol_name(symbol)))
            symbol->is_known_to_library = true;
    }
}

// A library calls the program's definition of a name that it also defines, such as malloc, only
// if the program exports it. We walk whichever of the two tables is shorter.
static void mark_overrides(Link *link, const InputFile *file) {
    if (link->globals.count < file->symbol_count) {
        mark_those_defined(&link->globals, file);
        return;
    }
    mark_those_defined(&link->versioned, file);
    for (size_t first = file->first_global; first < file->symbol_count; first += BATCH_SIZE) {
        Text names[BATCH_SIZE];
        Symbol *symbols[BATCH_SIZE];
        size_t count = MIN(file->symbol_count - first, BATCH_SIZE);
        for (size_t i = 0; i < count; i++)
            names[i] = text_of(elf_symbol_name(file, first + i));
        find_batch(&link->table, names, count, symbols);
        for (size_t i = 0; i < count; i++)
            if (symbols[i] && !(library_version(file, first + i) & VERSION_HIDDEN))
                symbols[i]->is_known_to_library = true;
    }
}

// A weak reference may have been bound to a library that is now gone, and a reference that turned
// out to be hidden cannot be answered by any.
static void rebind(Link *link, Symbol *symbol) {
    if (symbol->kind != SYMBOL_SHARED ||
        (symbol->file->library->is_needed && symbol->visibility == STV_DEFAULT))
        return;
    symbol->kind = SYMBOL_UNDEFINED;
    symbol->file = NULL;
    symbol->size = 0;
    bind_to_first(link, symbol, 0);
}

// Under -fcommon, `int optind;` is only tentative, and gives way to a library's `int optind = 1;`.
static void settle_common(Link *link, Symbol *symbol) {
    if (symbol->kind != SYMBOL_COMMON || symbol->visibility != STV_DEFAULT)
        return;
    for (size_t i = 0; i < link->libraries.count; i++) {
        InputFile *file = link->libraries.items[i];
        uint32_t index = find_in_library(file, symbol_name(symbol));
        if (!index)
            continue;
        if (is_initialised_variable(file, index) && file->elf_symbols[index].size >= symbol->size) {
            bind_symbol(link, symbol, file, index);
            symbol->value = 0;
            symbol->is_referenced = symbol->is_required = true;
        }
        return;
    }
}

void finish_libraries(Link *link) {
    const Options *options = &link->options;
    InputFiles *libraries = &link->libraries;
    if (!libraries->count)
        return;
    bool checks =
        options->check_library_undefined || (!is_shared(link) && !options->allow_library_undefined);
    Process process = checks || !is_shared(link) ? foresee_process(link) : (Process){0};
    for (size_t i = 0; i < process.libraries.count; i++) {
        const InputFile *file = process.libraries.items[i];
        if (checks)
            check_library_references(link, &process, file);
        if (!is_shared(link) && !options->export_dynamic)
            mark_overrides(link, file);
    }
    size_t kept = 0;
    for (size_t i = 0; i < libraries->count; i++)
        if (libraries->items[i]->library->is_needed)
            libraries->items[kept++] = libraries->items[i];
    libraries->count = kept;
    for (size_t i = 0; i < link->globals.count; i++) {
        rebind(link, link->globals.items[i]);
        settle_common(link, link->globals.items[i]);
    }
}
