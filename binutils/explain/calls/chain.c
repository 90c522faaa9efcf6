// The words for each link in the chain from a call to a library, and --call, which prints them.
#include "binutils/common/command/print.h"
#include "binutils/explain/build/build.h"
#include "binutils/explain/calls/calls.h"
#include "lib/diag/diag.h"

#include <inttypes.h>

typedef struct Teller {
    const Build *build;
    const Object *program;
    const Import *import;
    bool is_lazy; // the word is filled at the first call
    Chain chain;
} Teller;

static void add_link(Teller *teller, uint64_t address, Chapter chapter) {
    VECTOR_PUSH(teller->chain, (ChainLink){chapter, address});
}

// The instruction at an address, or if `to_jump`, those up to a jump that always goes.
static char *show_code_at(const Teller *teller, uint64_t address, bool to_jump) {
    enum { MOST_INSTRUCTIONS = 4 };
    const CodeReader *reader = code_reader_of(teller->program);
    Buffer text = {0};
    put_format(&text, "0x%" PRIx64 ":", address);
    for (int i = 0; reader && i < MOST_INSTRUCTIONS; i++) {
        Text code = bytes_from(teller->program, address);
        if (!code.length)
            break;
        Effect effect = reader->read(code, address);
        put_format(&text, "%s %s", i ? ";" : "", show_code(teller->build, code, address));
        if (!to_jump || effect.flow == FLOW_JUMP)
            break;
        address += effect.length;
    }
    return buffer_string(&text);
}

static const char *section_name_at(const Teller *teller, uint64_t address) {
    const Section *section = section_at(teller->program, address);
    return section ? section->name : "no section";
}

static void tell_users(Teller *teller) {
    const Import *import = teller->import;
    if (!import->users.count)
        return;
    size_t others = import->users.count - 1;
    const char *way = import->request == LOADER_COPY ? "uses the program's own copy of the variable"
                      : import->stub                 ? "leads to a stub in the program itself"
                                     : "takes the address from a word of the program";
    add_link(teller, import->users.items[0],
             (Chapter){"code", show_code_at(teller, import->users.items[0], false),
                       format_string("It %s.%s", way,
                                     !others       ? ""
                                     : others == 1 ? " So does one more instruction."
                                                   : format_string(" So do %zu more.", others))});
}

static void tell_stub(Teller *teller) {
    uint64_t stub = teller->import->stub;
    if (stub)
        add_link(teller, stub,
                 (Chapter){"stub", show_code_at(teller, stub, true),
                           format_string("%s@plt, in %s, jumps to wherever the word at 0x%" PRIx64
                                         " points.",
                                         teller->import->name, section_name_at(teller, stub),
                                         teller->import->word)});
}

static void tell_word(Teller *teller) {
    const Import *import = teller->import;
    const char *place =
        format_string("0x%" PRIx64 " in %s", import->word, section_name_at(teller, import->word));
    if (import->request == LOADER_COPY) {
        add_link(teller, import->word,
                 (Chapter){"copy", place, "The linker made room here, so the address is fixed."});
        return;
    }
    size_t size = object_word_size(teller->program);
    const char *bytes = bytes_at(teller->program, import->word, size);
    uint64_t value = bytes ? object_load(teller->program, bytes, size) : 0;
    add_link(teller, import->word,
             (Chapter){"word", format_string("%s holds 0x%" PRIx64, place, value),
                       teller->is_lazy
                           ? format_string("At first it leads to code that calls the loader (%s).",
                                           show_code_at(teller, value, true))
                           : "That is only what the file has. It is replaced before it is used."});
}

static const char *explain_request(const Teller *teller) {
    switch (teller->import->request) {
    case LOADER_COPY: return "At start-up the loader copies the library's value there.";
    case LOADER_INDIRECT:
        return "At start-up the function at that address is called, and its result is written to "
               "the word.";
    case LOADER_PLT_ENTRY:
    case LOADER_GOT_ENTRY:
    case LOADER_SYMBOL:
        return teller->is_lazy ? "At the first call the loader looks up the name and writes its "
                                 "address to the word. Later calls go straight there."
                               : "At start-up the loader looks up the name and writes its address "
                                 "to the word.";
    default: return "At start-up the loader writes how to find each thread's own copy.";
    }
}

static void tell_relocation(Teller *teller) {
    const Import *import = teller->import;
    const GElf_Shdr *table = &import->table->header;
    const char *what = import->request == LOADER_INDIRECT
                           ? format_string("0x%" PRIx64, (uint64_t)import->addend)
                       : import->version ? format_string("%s@%s", import->name, import->version)
                                         : import->name;
    add_link(teller, table->sh_addr + import->number * table->sh_entsize,
             (Chapter){"relocation",
                       format_string("%s %s, entry %zu of %s", import->type->name, what,
                                     import->number, import->table->name),
                       explain_request(teller)});
}

static Chapter tell_definition(const Import *import) {
    const Symbol *definition = import->definition;
    if (!definition)
        return (Chapter){"library", "none was found",
                         import->is_weak ? "The reference is weak, so the address will be 0."
                                         : "The loader must find it, or the program will stop."};
    const Module *module = definition->module;
    char *fact =
        format_string("%s at 0x%" PRIx64 " in %s", import->name, definition->value, module->name);
    const char *picks = definition->letter == 'i'
                            ? " The code there picks the version that suits the processor."
                            : "";
    if (module->kind == MODULE_PROGRAM)
        return (Chapter){"definition", fact, format_string("It is in this file itself.%s", picks)};
    return (Chapter){"library", fact,
                     format_string("That counts from %s.%s",
                                   definition->is_thread_local
                                       ? "the start of the library's thread-local variables"
                                       : format_string("wherever %s is loaded", module->path),
                                   picks)};
}

Chain tell_chain(const Build *build, const Imports *imports, const Import *import) {
    Teller teller = {build, &imports->program->object, import,
                     .is_lazy = import->request == LOADER_PLT_ENTRY && !imports->binds_at_start};
    tell_users(&teller);
    tell_stub(&teller);
    tell_word(&teller);
    tell_relocation(&teller);
    add_link(&teller, 0, tell_definition(import));
    return teller.chain;
}

// ---- --call

static void explain_absence(const Module *program, const char *name, const Imports *imports) {
    for (const Symbol *symbol = program->symbols.items; symbol < VECTOR_END(program->symbols);
         symbol++) {
        if (symbol->is_defined && !symbol->is_bookkeeping && string_equal(symbol->name, name)) {
            put_name(standard_output(), format_string("%s is in %s itself", name, program->name));
            put_format(standard_output(), ", at 0x%" PRIx64 ", so it is reached with no stub.\n",
                       symbol->value);
            return;
        }
    }
    report_error("--call: %s does not use '%s'", program->name, name);
    for (size_t i = 0; string_equal(name, "printf") && i < imports->all.count; i++) {
        const char *other = imports->all.items[i].name;
        if (string_equal(other, "puts") || string_equal(other, "putchar") ||
            string_equal(other, "__printf_chk"))
            report_note("a compiler may turn printf into %s, which it does use", other);
    }
}

void print_call(const Build *build, const char *name) {
    Imports imports = read_imports(build->program);
    find_definitions(build, &imports);
    find_users(&imports);
    Buffer *out = standard_output();
    size_t found = 0;
    for (const Import *import = imports.all.items; import < VECTOR_END(imports.all); import++) {
        if (!string_equal(import->name, name))
            continue;
        put_string(out, found++ ? "\nThe way to " : "The way to ");
        put_name(out, name);
        put_char(out, '\n');
        Chain chain = tell_chain(build, &imports, import);
        for (size_t i = 0; i < chain.count; i++) {
            put_string(out, i ? "      |\n" : "");
            put_chapter(out, &chain.items[i].chapter);
        }
    }
    if (!found)
        explain_absence(build->program, name, &imports);
}
