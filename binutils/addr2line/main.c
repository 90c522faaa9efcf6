// mini-addr2line turns addresses into file names and line numbers. The look-up itself is in
// common/lines/lines.c; here addresses are read, given a section, and their frames printed.
//
// Debuggers and sanitisers keep this program running at the end of a pair of pipes, and wait for
// each answer before they ask again. So the output is flushed whenever the input runs dry.
#include "binutils/common/command/demangle.h"
#include "binutils/common/command/options.h"
#include "binutils/common/command/print.h"
#include "binutils/common/files/input.h"
#include "binutils/common/lines/lines.h"
#include "binutils/common/object/object.h"
#include "binutils/common/object/symbols.h"
#include "lib/base/map.h"
#include "lib/base/output.h"
#include "lib/diag/diag.h"
#include "lib/diag/program.h"

#include <ctype.h>
#include <errno.h>
#include <unistd.h>

enum { READ_SIZE = 64 << 10 };

typedef struct Translator {
    const char *path, *section_name;
    bool shows_addresses, shows_functions, shows_inlines, shows_base_names, is_pretty, demangles;
    Object object;
    const Section *only_section;
    Lines *lines;
    SymbolTable table; // loaded when a symbol is first named
    Map symbols;       // from a name to its entry in `table`
} Translator;

static const Option options[] = {
    {'a', "addresses", NULL, "print each address before its answer"},
    {'b', "target", "FORMAT", "accepted for any ELF format; the file says which it is"},
    {'C', "demangle", "[STYLE]", "turn C++ and Rust names back into source form"},
    {'e', "exe", "FILE", "look the addresses up in FILE, not a.out"},
    {'f', "functions", NULL, "print the name of the function too"},
    {'i', "inlines", NULL, "for inlined code, print each caller too"},
    {'j', "section", "NAME", "take the addresses as offsets into this section"},
    {'p', "pretty-print", NULL, "print each frame on one line"},
    {'s', "basenames", NULL, "leave the folders out of file names"},
};

static const Command command = {
    .name = "mini-addr2line",
    .usage = "[OPTION]... [ADDRESS]...\n"
             "Print the source file and line of each hexadecimal ADDRESS or SYMBOL+OFFSET.\n"
             "With none, read them from standard input.",
    .help_letters = "hH",
    .version_letters = "vV",
    .options = options,
    .option_count = COUNT_OF(options),
};

static void take_option(Translator *translator, const OptionParser *parser) {
    switch (parser->key) {
    case 'a': translator->shows_addresses = true; break;
    case 'b': format_named_or_exit(parser->argument); break;
    case 'C':
        translator->demangles = true;
        demangle_choose_style(parser->argument);
        break;
    case 'e': translator->path = parser->argument; break;
    case 'f': translator->shows_functions = true; break;
    case 'i': translator->shows_inlines = true; break;
    case 'j': translator->section_name = parser->argument; break;
    case 'p': translator->is_pretty = true; break;
    case 's': translator->shows_base_names = true; break;
    }
}

static void index_symbols(Translator *translator) {
    SymbolTable *table = &translator->table;
    symbols_load(table, &translator->object, best_symbol_section(&translator->object));
    for (size_t i = table->count; i-- > 1;) // backwards, so that the first of a name wins
        if (symbol_section(table, i))
            map_put(&translator->symbols, text_of(symbol_name(table, i)),
                    (void *)&table->symbols[i]);
}

// A word that could be a hexadecimal number, such as "face", is one unless a "+" follows it.
static uint64_t parse_address(Translator *translator, const char *word) {
    word += strspn(word, " \t");
    char *end;
    uint64_t number = strtoull(word, &end, 16);
    const char *plus = strchr(word, '+');
    Text name = {word, strcspn(word, "+ \t\r")};
    if (isdigit((unsigned char)word[0]) || !name.length || (!plus && end == word + name.length))
        return number;
    if (!translator->table.object)
        index_symbols(translator);
    const GElf_Sym *symbol = map_get(&translator->symbols, name);
    if (!symbol)
        return 0;
    return symbol_address(&translator->table, symbol - translator->table.symbols) +
           (plus ? strtoull(plus + 1, NULL, 0) : 0);
}

static SourceFrames find_frames(const Translator *translator, uint64_t address) {
    const Section *section = translator->only_section;
    SourceFrames frames = {0};
    if (section && address < section->header.sh_size)
        return lines_find(translator->lines, section, section->header.sh_addr + address);
    for (size_t i = 1; !section && !frames.count && i < translator->object.section_count; i++) {
        const Section *candidate = &translator->object.sections[i];
        const GElf_Shdr *header = &candidate->header;
        if (header->sh_flags & SHF_ALLOC && address - header->sh_addr < header->sh_size)
            frames = lines_find(translator->lines, candidate, address);
    }
    return frames;
}

static void print_frame(const Translator *translator, const SourceFrame *frame) {
    Buffer *out = standard_output();
    if (translator->shows_functions) {
        const char *name = frame->function && frame->function[0] ? frame->function : "??";
        char *plain = translator->demangles ? demangle(name) : NULL;
        put_name(out, plain ? plain : name);
        put_string(out, translator->is_pretty ? " at " : "\n");
        free(plain);
    }
    const char *file = frame->file ? frame->file : "??";
    put_name(out, translator->shows_base_names ? path_base_name(file) : file);
    put_char(out, ':');
    if (frame->line)
        put_unsigned(out, frame->line);
    else
        put_char(out, '?');
    put_discriminator(out, frame);
    put_char(out, '\n');
}

static void translate(Translator *translator, const char *word) {
    Buffer *out = standard_output();
    uint64_t address = parse_address(translator, word);
    if (!translator->object.is_64_bit)
        address &= UINT32_MAX;
    if (translator->shows_addresses) {
        put_string(out, "0x");
        put_hex(out, address, translator->object.is_64_bit ? 16 : 8);
        put_string(out, translator->is_pretty ? ": " : "\n");
    }
    SourceFrames frames = find_frames(translator, address);
    if (!frames.count) {
        if (translator->shows_functions)
            put_string(out, translator->is_pretty ? "?? " : "??\n");
        put_string(out, "??:0\n");
    }
    for (size_t i = 0; i < frames.count && (!i || translator->shows_inlines); i++) {
        if (i && translator->is_pretty)
            put_string(out, " (inlined by) ");
        print_frame(translator, &frames.items[i]);
    }
}

static void translate_standard_input(Translator *translator) {
    static char block[READ_SIZE];
    Buffer line = {0};
    for (ssize_t size; (size = read(STDIN_FILENO, block, sizeof block)); standard_output_flush()) {
        if (size < 0)
            fatal("cannot read standard input: %s", strerror(errno));
        for (ssize_t i = 0; i < size; i++) {
            if (block[i] != '\n') {
                put_char(&line, block[i]);
                continue;
            }
            translate(translator, buffer_string(&line));
            line.length = 0;
        }
    }
    if (line.length)
        translate(translator, buffer_string(&line));
}

int main(int argc, char **argv) {
    Translator translator = {.path = "a.out"};
    OptionParser parser = options_start(&command, argc, argv);
    while (options_next(&parser))
        take_option(&translator, &parser);
    if (string_equal(translator.path, "-") && !parser.operands.count)
        fatal("with '-e -' the program is standard input, so give the addresses as arguments");

    File file = file_read_or_exit(translator.path);
    if (!object_open(&translator.object, translator.path, file.bytes, file.size))
        program_exit();
    if (translator.section_name) {
        translator.only_section = object_section_named(&translator.object, translator.section_name);
        if (!translator.only_section)
            fatal("%s has no section named %s", translator.path, translator.section_name);
    }
    translator.lines = lines_open(&translator.object);
    for (size_t i = 0; i < parser.operands.count; i++)
        translate(&translator, parser.operands.items[i]);
    if (!parser.operands.count)
        translate_standard_input(&translator);
    program_exit();
}
