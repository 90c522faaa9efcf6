// Printing, in each of the four styles. Scripts cut these columns by position, so every space
// matters.
#include "binutils/nm/nm.h"

#include "binutils/common/command/demangle.h"
#include "binutils/common/command/print.h"
#include "lib/diag/diag.h"
#include "lib/elf/identify.h"

#include <inttypes.h>

enum { SYSV_NAME_WIDTH = 20, SYSV_TYPE_WIDTH = 18 };

// Returns how many bytes the name took.
static size_t put_symbol_name(Buffer *out, const Settings *settings, const char *name,
                              char *(*demangler)(const char *name)) {
    char *plain = settings->demangles ? demangler(name) : NULL;
    Text text = text_of(plain ? plain : name);
    put_name_text(out, text);
    free(plain);
    return text.length;
}

static size_t put_versioned_name(Buffer *out, const Listing *listing, const Entry *entry) {
    const SymbolTable *table = &listing->table;
    if (listing->input->macho)
        return put_symbol_name(out, listing->settings, entry->name, macho_demangle);
    size_t length = put_symbol_name(out, listing->settings, entry->name, demangle);
    const Version *version = symbol_shown_version(table, entry->index);
    if (!version || listing->settings->omits_versions)
        return length;
    const char *mark = is_undefined(entry) ? "@" : symbol_version_mark(table, entry->index);
    put_string(out, mark);
    put_name(out, version->name);
    return length + strlen(mark) + strlen(version->name);
}

static void put_value(Buffer *out, const Listing *listing, uint64_t value) {
    int digits = listing->settings->style == STYLE_POSIX ? 1 : listing->digits;
    if (listing->settings->radix == 16)
        put_hex(out, value, digits);
    else if (listing->settings->radix == 10)
        put_format(out, "%0*" PRId64, digits, (int64_t)value);
    else
        put_format(out, "%0*" PRIo64, digits, value);
}

// A column that is left blank unless `is_shown`.
static void put_column(Buffer *out, const Listing *listing, uint64_t value, bool is_shown) {
    if (is_shown)
        put_value(out, listing, value);
    else
        put_repeated(out, ' ', listing->digits);
}

static void put_letter(Buffer *out, const Entry *entry) {
    put_bytes(out, (char[]){' ', entry->letter, ' '}, 3);
}

static void print_bsd(Buffer *out, const Listing *listing, const Entry *entry) {
    const Settings *settings = listing->settings;
    bool size_alone = settings->order == ORDER_SIZE && !settings->shows_size;
    put_column(out, listing, size_alone ? entry->size : entry->value, !is_undefined(entry));
    if (settings->shows_size && entry->size && !is_undefined(entry)) {
        put_char(out, ' ');
        put_value(out, listing, entry->size);
    }
    put_letter(out, entry);
    if (entry->letter == '-' && listing->input->macho)
        put_stab_columns(out, &listing->input->macho->symbols.items[entry->index]);
    put_versioned_name(out, listing, entry);
}

static void print_posix(Buffer *out, const Listing *listing, const Entry *entry) {
    put_versioned_name(out, listing, entry);
    put_letter(out, entry);
    bool is_macho = listing->input->macho;
    if (is_undefined(entry) && !is_macho) {
        put_string(out, "        ");
        return;
    }
    put_value(out, listing, entry->value);
    put_char(out, ' ');
    if (entry->size || is_macho)
        put_value(out, listing, entry->size);
}

static void put_type(Buffer *out, int type) {
    static const char names[][8] = {"NOTYPE", "OBJECT", "FUNC", "", "FILE", "COMMON", "TLS"};
    if (type < (int)COUNT_OF(names)) {
        put_format(out, "%*s", SYSV_TYPE_WIDTH, names[type]);
        return;
    }
    const char *owner = type >= STT_LOPROC ? "processor specific"
                        : type >= STT_LOOS ? "OS specific"
                                           : "unknown";
    char *name = format_string("<%s>: %d", owner, type);
    put_format(out, "%*s", SYSV_TYPE_WIDTH, name);
    free(name);
}

static const char *home_name(const SymbolTable *table, const Entry *entry) {
    const Section *section = symbol_home(table, entry->index);
    if (section)
        return section->name;
    if (symbol_is_common(table, entry->index))
        return table->symbols[entry->index].st_shndx == SHN_COMMON ? "*COM*" : "LARGE_COMMON";
    return is_undefined(entry) ? "*UND*" : "*ABS*";
}

static void print_sysv(Buffer *out, const Listing *listing, const Entry *entry) {
    size_t length = put_versioned_name(out, listing, entry);
    put_repeated(out, ' ', SYSV_NAME_WIDTH - MIN(length, SYSV_NAME_WIDTH));
    put_char(out, '|');
    put_column(out, listing, entry->value, !is_undefined(entry));
    put_format(out, "|   %c  |", entry->letter);
    // The symbol of a section shows neither a type nor a section, nor does one outside the table.
    int type =
        entry->index ? GELF_ST_TYPE(listing->table.symbols[entry->index].st_info) : STT_SECTION;
    put_type(out, type);
    put_char(out, '|');
    put_column(out, listing, entry->size, entry->size);
    put_string(out, "|     |");
    if (type != STT_SECTION)
        put_name(out, home_name(&listing->table, entry));
}

// "x.o" or "libx.a[x.o]"
static void put_bracketed_file(Buffer *out, const Input *input) {
    put_name(out, input->path);
    if (input->member) {
        put_char(out, '[');
        put_name(out, input->member_name);
        put_char(out, ']');
    }
}

static void put_file_prefix(Buffer *out, const Listing *listing) {
    const Input *input = listing->input;
    if (listing->settings->style == STYLE_POSIX) {
        put_bracketed_file(out, input);
        put_string(out, ": ");
    } else if (listing->settings->style != STYLE_NAMES_ONLY) {
        put_name(out, input->path);
        put_char(out, ':');
        if (input->member) {
            put_name(out, input->member_name);
            put_char(out, ':');
        }
        put_string(out, input->macho ? " " : "");
    }
}

static void put_source(Buffer *out, SourceFrame frame) {
    if (frame.file) {
        put_char(out, '\t');
        put_name(out, frame.file);
        put_format(out, ":%u", frame.line);
    }
}

void print_entries(const Listing *listing) {
    const Settings *settings = listing->settings;
    Buffer *out = listing->input->out;
    Sources sources = settings->shows_lines ? sources_open(&listing->table) : (Sources){0};
    Style style = settings->style;
    if (listing->input->macho && settings->only_undefined && style == STYLE_BSD)
        style = STYLE_NAMES_ONLY; // as on a Mac
    for (size_t i = 0; i < listing->entries.count; i++) {
        const Entry *entry = &listing->entries.items[i];
        if (settings->prefixes_file)
            put_file_prefix(out, listing);
        switch (style) {
        case STYLE_BSD: print_bsd(out, listing, entry); break;
        case STYLE_SYSV: print_sysv(out, listing, entry); break;
        case STYLE_POSIX: print_posix(out, listing, entry); break;
        case STYLE_NAMES_ONLY: put_versioned_name(out, listing, entry); break;
        }
        if (settings->shows_lines)
            put_source(out, find_source(&sources, entry));
        put_char(out, '\n');
    }
    if (settings->shows_lines)
        sources_close(&sources);
}

static void put_bsd_heading(Buffer *out, const char *name) {
    put_char(out, '\n');
    put_name(out, name);
    put_string(out, ":\n");
}

void print_object_heading(const Listing *listing) {
    const Settings *settings = listing->settings;
    const Input *input = listing->input;
    Buffer *out = listing->input->out;
    bool is_needed = (input->member || settings->has_many_files) && !settings->prefixes_file;
    if (settings->style == STYLE_SYSV) {
        put_format(out, "\n\n%s from ", settings->only_undefined ? "Undefined symbols" : "Symbols");
        put_bracketed_file(out, input);
        put_format(
            out, ":\n\nName                  %-*sClass        Type         %-*s Line  Section\n\n",
            listing->digits, "Value", listing->digits, "Size");
    } else if (is_needed && (settings->style == STYLE_BSD || input->macho)) {
        const char *name = input->member ? input->member_name : input->path;
        put_bsd_heading(out, input->macho ? input->name : name);
    } else if (is_needed && settings->style == STYLE_POSIX) {
        put_bracketed_file(out, input);
        put_string(out, ":\n");
    }
}

static void print_index(Buffer *out, const Settings *settings, const Input *input) {
    put_string(out, "\nArchive index:\n");
    for (ArchiveSymbol symbol = {0}; archive_next_symbol(input->archive, &symbol);) {
        ArchiveMember member;
        const char *problem = archive_member_at(input->archive, symbol.member_offset, &member);
        if (problem) {
            report_error("%s: %s", input->name, problem);
            return;
        }
        LoadedMember loaded;
        if (!member_load(&loaded, input->path, &member))
            return;
        put_symbol_name(out, settings, symbol.name.bytes, demangle);
        put_string(out, " in ");
        put_name(out, loaded.name);
        put_char(out, '\n');
        member_release(&loaded);
    }
}

void print_archive_heading(const Settings *settings, const Input *input) {
    if (settings->has_many_files && settings->style == STYLE_BSD && !is_mac_archive(input->archive))
        put_bsd_heading(input->out, input->path);
    if (settings->shows_index && input->archive->symbol_count)
        print_index(input->out, settings, input);
}
