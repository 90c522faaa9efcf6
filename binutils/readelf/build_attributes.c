// The notes in which Red Hat's compilers record how each stretch of code was built. Oddly, the fact
// is in the note's owner: "GA", a character for its type, its name or number, and its value. The
// description is the stretch of addresses, or is empty if that is the same as before.
#include "binutils/readelf/notes.h"

#define SYMBOL_PREFIX ".annobin_"

enum { NOTE_FOR_FILE = 0x100, NOTE_FOR_FUNCTION = 0x101 };
enum {
    TYPE_AT = 2,
    NAME_AT = 3,
    WIDE_OWNER_WIDTH = 28,
    STACK_PROTECTION = 2,
    POSITION_INDEPENDENCE = 7
};

bool is_build_attribute(const Note *note) {
    return (note->type == NOTE_FOR_FILE || note->type == NOTE_FOR_FUNCTION) &&
           note->owner.length > NAME_AT + 1 && starts_with(note->owner.bytes, "GA") &&
           !note->owner.bytes[note->owner.length - 1];
}

static void put_number(const Subject *subject, Buffer *owner, unsigned attribute, Text bytes) {
    static const char *const protections[] = {"off", "on", "all", "strong", "explicit"};
    static const char *const models[] = {"static", "pic", "PIC", "pie", "PIE"};
    uint64_t value = 0;
    for (size_t i = MIN(bytes.length, sizeof value); i--;)
        value = value << 8 | (uint8_t)bytes.bytes[i];
    int room = subject->settings->wide ? 1 : OWNER_WIDTH - (int)owner->length;
    if (attribute == STACK_PROTECTION && value < COUNT_OF(protections))
        put_string(owner, protections[value]);
    else if (attribute == POSITION_INDEPENDENCE && value < COUNT_OF(models))
        put_string(owner, models[value]);
    else
        put_format(owner, "0x%.*" PRIx64, MAX(room, 1), value);
}

static void put_fact(const Subject *subject, Text text) {
    static const char *const names[] = {"",     "version", "stack prot", "relro",     "stack size",
                                        "tool", "ABI",     "PIC",        "short enum"};
    Buffer owner = {0};
    const char *name = text.bytes + NAME_AT, *end = text.bytes + text.length - 1, *value = name + 1;
    unsigned attribute = (uint8_t)*name;
    put_bytes(&owner, text.bytes, NAME_AT);
    if (attribute < COUNT_OF(names)) {
        put_format(&owner, "<%s>", names[attribute]);
    } else {
        put_format(&owner, "%s:", name);
        value = MIN(name + strlen(name) + 1, end);
    }
    char type = text.bytes[TYPE_AT];
    if (type == '*')
        put_number(subject, &owner, attribute, (Text){value, end - value});
    else
        put_string(&owner, type == '+' ? "true" : type == '!' ? "false" : value);
    if (type == '*' && owner.length == OWNER_WIDTH + strlen("0x") && !subject->settings->wide)
        put_name_with_carets(subject->out, (Text){owner.bytes, owner.length}); // GNU forgets the 0x
    else
        put_fitted_name(subject, buffer_string(&owner),
                        subject->settings->wide ? -WIDE_OWNER_WIDTH : -OWNER_WIDTH);
    buffer_free(&owner);
}

// Functions name their own stretches; other symbols name those of files, objects in preference.
static void index_symbols(BuildAttributes *state, const SymbolTable *table) {
    for (size_t i = 1; i < table->count; i++) {
        const GElf_Sym *symbol = &table->symbols[i];
        unsigned type = GELF_ST_TYPE(symbol->st_info);
        if (!symbol->st_name)
            continue;
        void **name = map_slot(&state->names[type == STT_FUNC],
                               (Text){(const char *)&symbol->st_value, sizeof symbol->st_value});
        if (!*name || type == STT_OBJECT)
            *name = (void *)symbol_name(table, i);
    }
    state->has_names = true;
}

static void put_symbol_at(Subject *subject, BuildAttributes *state, uint64_t address,
                          bool is_function) {
    if (!state->has_names)
        index_symbols(state, subject_symbols(subject, subject->object->symbols));
    const char *name =
        map_get(&state->names[is_function], (Text){(const char *)&address, sizeof address});
    if (name) {
        put_string(subject->out, " (");
        put_name(subject->out,
                 name + (starts_with(name, SYMBOL_PREFIX) ? strlen(SYMBOL_PREFIX) : 0));
        put_char(subject->out, ')');
    }
}

void print_build_attribute(Subject *subject, BuildAttributes *state, const Note *note) {
    Buffer *out = subject->out;
    bool is_function = note->type == NOTE_FOR_FUNCTION;
    uint64_t *bounds = state->bounds[is_function];
    size_t word = MIN(note->description.length / 2, sizeof *bounds);
    for (size_t i = 0; word && i < 2; i++)
        bounds[i] = object_load(subject->object, note->description.bytes + i * word, word);
    put_string(out, "  ");
    put_fact(subject, note->owner);
    put_format(out, " 0x%08zx\t%s%c    Applies to region from %#" PRIx64, note->description.length,
               is_function ? "func" : "OPEN", subject->settings->wide ? '\t' : '\n', bounds[0]);
    if (bounds[1])
        put_format(out, " to %#" PRIx64, bounds[1]);
    if (word)
        put_symbol_at(subject, state, bounds[0], is_function);
    put_char(out, '\n');
}
