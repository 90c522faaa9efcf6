// This runs after the back end, so a name that the optimiser found no need of has no record.
#include "cc1/print/type_records.h"

#include "cc1/ir/report.h"
#include "cc1/print/type_signature.h"
#include "cc1/sema/messages/headers.h"
#include "lib/base/quote.h"
#include "lib/types/record.h"

typedef struct Recorder {
    Buffer *assembly; // the files go here at once,
    Buffer records;   // and the records follow when all the files are known
    Buffer line;
    Signer signer;
    Map file_numbers;
    Arena arena;
} Recorder;

static void end_line(Buffer *out, Buffer *line) {
    put_string(out, "\t.string16 ");
    put_quoted(out, (Text){line->bytes, line->length});
    put_char(out, '\n');
    line->length = 0;
}

// An object must not depend on where mini is installed, so its own headers go by name alone.
static const char *recorded_path(Recorder *recorder, const char *file) {
    const char *own_headers = options.target->own_headers;
    const char *folder = strstr(file, own_headers);
    return folder && folder[strlen(own_headers)] == '/' ? folder + strlen(own_headers) + 1
                                                        : mapped_path(&recorder->arena, file);
}

static size_t number_file(Recorder *recorder, const char *file) {
    size_t **number = (size_t **)map_slot(&recorder->file_numbers, text_of(file));
    if (!*number) {
        *number = ARENA_NEW(&recorder->arena, size_t);
        **number = recorder->file_numbers.count;
        Buffer line = {0};
        put_string(&line, TYPES_FILE_WORD);
        put_string(&line, recorded_path(recorder, file));
        end_line(recorder->assembly, &line);
        buffer_free(&line);
    }
    return **number;
}

static void put_place(Recorder *recorder, Location location) {
    put_char(&recorder->line, ' ');
    if (!location) {
        put_char(&recorder->line, '-');
        return;
    }
    SourceLine place = origin_line(ir_origins, location);
    put_unsigned(&recorder->line, number_file(recorder, place.file));
    put_char(&recorder->line, ':');
    put_unsigned(&recorder->line, place.line);
}

static void put_context(Recorder *recorder, const Symbol *symbol, Role role) {
    const IrSymbol *lowered = symbol->lowered;
    if (role == ROLE_LIBRARY) {
        const HeaderHint *hint = find_header(name_text(symbol->name));
        put_format(&recorder->line, " 0:0:%s", hint ? hint->header : "");
        return;
    }
    bool is_use = lowered && !symbol->is_defined;
    put_place(recorder, is_use ? lowered->first_use : 0);
    if (is_use && lowered->first_user && !strchr(lowered->first_user->name, ' ')) {
        put_char(&recorder->line, ':');
        put_string(&recorder->line, lowered->first_user->name);
    }
}

// An asm label is how C gives a symbol a second type on purpose, and `extern void` names an address
// that has none.
static bool has_type_to_check(const Symbol *symbol, Role role) {
    return role == ROLE_LIBRARY ||
           (role != ROLE_STATIC && !symbol->details->assembler_name && !is_void(symbol->type));
}

static void write_record(Recorder *recorder, const Symbol *symbol, Role role) {
    const char *name = role == ROLE_LIBRARY ? name_text(symbol->name) : symbol_link_name(symbol);
    if (strchr(name, ' '))
        return;
    Text signature = has_type_to_check(symbol, role)
                         ? type_signature(&recorder->signer, symbol->type)
                         : text_of("?");
    Buffer *line = &recorder->line;
    put_string(line, role_words[role].text);
    put_string(line, name);
    put_char(line, ' ');
    put_text(line, signature);
    put_place(recorder, symbol->location);
    size_t without_context = line->length;
    put_context(recorder, symbol, role);
    if (symbol->is_implicit) {
        put_string(line, " " TYPES_NO_DECLARATION);
    } else if (!text_is(signature, "?") &&
               !is_told_by_signature(symbol->type, role != ROLE_SYSTEM)) {
        put_char(line, ' ');
        put_type(line, symbol->type, name, false);
    } else if (line->length == without_context + strlen(" -")) {
        line->length = without_context;
    }
    end_line(&recorder->records, line);
}

// ROLE_COUNT if the linker has no use for a record. Headers hold many inline functions that nobody
// calls, and those are left out.
static Role role_of(const Symbol *symbol, const char *source) {
    const IrSymbol *lowered = symbol->lowered;
    bool is_external = symbol->linkage == LINKAGE_EXTERNAL;
    if (options.library_types)
        return is_external && !starts_with(name_text(symbol->name), "__") ? ROLE_LIBRARY
                                                                          : ROLE_COUNT;
    bool is_referenced = lowered && lowered->is_referenced;
    if (is_external && symbol->is_defined)
        return ROLE_DEFINES;
    if (symbol->is_in_system_header)
        return is_external && is_referenced ? ROLE_SYSTEM : ROLE_COUNT;
    if (!symbol->is_defined && !symbol->has_body)
        return is_external && is_referenced ? ROLE_USES : ROLE_COUNT;
    if (!is_referenced && !string_equal(origin_line(ir_origins, symbol->location).file, source))
        return ROLE_COUNT;
    return is_external ? ROLE_INLINE : ROLE_STATIC;
}

void write_type_records(Buffer *assembly, const char *source, const Symbol *symbols) {
    Recorder recorder = {.assembly = assembly};
    put_string(assembly,
               "# Each name's type and FILE:LINE, so that mini-ld can check that files agree.\n"
               "# No program keeps this section, and -fno-check-types leaves it out.\n"
               "\t.ifdef\t.gasversion.\n" // LLVM's assembler has neither that nor .string16
               "\t.section\t" TYPES_SECTION ",\"e\"");
    put_string(assembly, options.types_as_plain_data ? "" : ",@" TYPES_SECTION_TYPE);
    put_string(assembly, "\n\t.string16 \"" TYPES_HEADING "\"\n");
    number_file(&recorder, source);
    for (const Symbol *symbol = symbols; symbol; symbol = symbol->next) {
        Role role = role_of(symbol, source);
        if (role != ROLE_COUNT)
            write_record(&recorder, symbol, role);
    }
    put_bytes(assembly, recorder.records.bytes, recorder.records.length);
    put_string(assembly, "\t.endif\n");
}
