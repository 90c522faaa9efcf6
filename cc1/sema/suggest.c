#include "cc1/sema/suggest.h"

#include "cc1/sema/unit.h"
#include "lib/base/spelling.h"

// The nearest of the candidates offered so far.
typedef struct Guess {
    const Name *wrong, *best;
    size_t distance;
} Guess;

// A third of the letters may be wrong; so nothing is offered for a very short name.
static Guess begin_guess(const Name *wrong) {
    return (Guess){wrong, NULL, (wrong->spelling.length + 1) / 3 + 1};
}

static void offer(Guess *guess, const Name *candidate) {
    Text wrong = interned_text(&guess->wrong->spelling), text = interned_text(&candidate->spelling);
    if (candidate == guess->wrong || (text.bytes[0] == '_' && wrong.bytes[0] != '_'))
        return;
    size_t distance = strcasecmp(wrong.bytes, text.bytes) == 0 ? 0 : edit_distance(wrong, text);
    if (distance && MIN(wrong.length, text.length) < 3)
        return;
    if (distance < guess->distance || (distance == guess->distance && guess->best &&
                                       strcmp(text.bytes, name_text(guess->best)) < 0)) {
        guess->best = candidate;
        guess->distance = distance;
    }
}

static bool is_wanted(const Name *name, Wanted wanted) {
    const Symbol *symbol = name->ordinary ? name->ordinary->symbol : NULL;
    if (!symbol)
        return name->keyword && wanted != WANT_VALUE;
    if (symbol->kind == SYMBOL_BUILTIN || symbol->is_implicit || is_error(symbol->type))
        return false;
    if (wanted == WANT_FUNCTION)
        return symbol->kind == SYMBOL_FUNCTION;
    return (symbol->kind == SYMBOL_TYPEDEF) == (wanted == WANT_TYPE);
}

// "; did you mean 'count'?", or "". Good until the next call.
static const char *phrase_guess(const Guess *guess) {
    static Buffer text;
    text.length = 0;
    if (guess->best)
        put_format(&text, "; did you mean '%s'?", name_text(guess->best));
    return buffer_string(&text);
}

static const char *guess_name(const Name *name, Wanted wanted) {
    Guess guess = begin_guess(name);
    for (size_t i = 0; i < unit.names.capacity; i++) {
        const Name *candidate = (const Name *)unit.names.slots[i];
        if (candidate && is_wanted(candidate, wanted))
            offer(&guess, candidate);
    }
    return phrase_guess(&guess);
}

void report_unknown_name(const Name *name, Location location, Wanted wanted) {
    const char *text = name_text(name);
    if (wanted == WANT_TYPE && name->tag) {
        const Type *type = name->tag->type;
        error_at(location, "unknown type name '%s'; write '%s %s'", text,
                 is_enum(type)              ? "enum"
                 : type->kind == TYPE_UNION ? "union"
                                            : "struct",
                 text);
    } else if (wanted == WANT_TYPE) {
        error_at(location, "unknown type name '%s'%s", text, guess_name(name, wanted));
    } else {
        error_at(location, "'%s' is not declared%s", text, guess_name(name, wanted));
    }
}

void report_implicit_function(const Name *name, Location location) {
    const char *text = name_text(name);
    if (starts_with(text, "__builtin_"))
        error_at(location, "the builtin '%s' is not supported", text);
    else if (is_at_least(C23))
        report_unknown_name(name, location, WANT_FUNCTION);
    else if (is_at_least(C99) && warning_is_enabled(WARNING_IMPLICIT_FUNCTION_DECLARATION))
        warning_at(WARNING_IMPLICIT_FUNCTION_DECLARATION, location,
                   "implicit declaration of function '%s'%s", text,
                   guess_name(name, WANT_FUNCTION));
}

static void offer_members(Guess *guess, const Member *members) {
    for (const Member *member = members; member; member = member->next) {
        if (member->name)
            offer(guess, member->name);
        else if (is_record(member->type))
            offer_members(guess, member->type->tag->members);
    }
}

void report_unknown_member(const Type *record, const Name *name, Location location) {
    if (record->tag->has_errors)
        return;
    Guess guess = begin_guess(name);
    offer_members(&guess, record->tag->members);
    error_at(location, "%s has no member named '%s'%s", quote_type(record->unqualified),
             name_text(name), phrase_guess(&guess));
}

void explain_incomplete_type(const Type *type) {
    const Tag *tag = type->tag;
    if (!tag || !tag->name)
        return;
    if (tag->is_being_defined)
        note_at(tag->location, "it is not complete until its closing brace; use a pointer to it");
    else
        note_at(tag->location, "it is declared here, but not defined");
}
