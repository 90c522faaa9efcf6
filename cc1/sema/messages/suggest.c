#include "cc1/sema/messages/suggest.h"

#include "cc1/sema/messages/headers.h"
#include "cc1/sema/unit.h"
#include "lib/base/spelling.h"

// Each guess looks at every name, so a file that is full of mistakes gets only so many.
enum { MOST_GUESSES = 100, SHORTEST_GUESSED_NAME = 3 };

static void offer(Suggestion *suggestion, const Name *candidate) {
    const char *text = name_text(candidate), *wanted = suggestion->wanted.bytes;
    if (text != wanted && (text[0] != '_' || wanted[0] == '_') &&
        (suggestion->wanted.length >= SHORTEST_GUESSED_NAME || strcasecmp(text, wanted) == 0))
        suggestion_consider(suggestion, text);
}

static bool is_wanted(const Name *name, Wanted wanted) {
    const Symbol *symbol = name->ordinary ? name->ordinary->symbol : NULL;
    if (!symbol)
        return name->keyword && wanted != WANT_VALUE;
    if (wanted == WANT_KEYWORD || symbol->kind == SYMBOL_BUILTIN || symbol->is_implicit ||
        is_error(symbol->type))
        return false;
    if (wanted == WANT_FUNCTION)
        return symbol->kind == SYMBOL_FUNCTION;
    return (symbol->kind == SYMBOL_TYPEDEF) == (wanted == WANT_TYPE);
}

// "; did you mean 'count'?", or "". Good until the next call.
static const char *phrase(const Suggestion *suggestion) {
    static Buffer text;
    text.length = 0;
    if (suggestion->best)
        put_format(&text, "; did you mean '%s'?", suggestion->best);
    return buffer_string(&text);
}

static bool is_removed_gets(const char *name) {
    return is_at_least(C11) && string_equal(name, "gets");
}

// The header to suggest, if including it would help.
static const HeaderHint *missing_header(const char *name) {
    const HeaderHint *hint = is_removed_gets(name) ? NULL : find_header(name);
    return hint && (hint->needs_gnu_source || !is_header_included(hint->header)) ? hint : NULL;
}

bool lacks_header(const Name *name) {
    return missing_header(name_text(name));
}

static void suggest_header(const HeaderHint *hint, const char *name, Location location) {
    if (hint && hint->needs_gnu_source)
        note_at(location,
                "'%s' is in <%s>, but only if '#define _GNU_SOURCE' comes before every #include",
                name, hint->header);
    else if (hint)
        note_at(location, "'%s' is in <%s>; add '#include <%s>'", name, hint->header, hint->header);
}

static const char *guess_name(const Name *name, Wanted wanted) {
    static unsigned guesses;
    Suggestion suggestion = {.wanted = interned_text(&name->spelling)};
    if (wanted == WANT_FUNCTION && is_removed_gets(name_text(name)))
        return "; C11 removed it as unsafe, so use 'fgets'";
    if (missing_header(name_text(name)) || ++guesses > MOST_GUESSES)
        return "";
    for (size_t i = 0; i < unit.names.capacity; i++) {
        const Name *candidate = (const Name *)unit.names.slots[i];
        if (candidate && is_wanted(candidate, wanted))
            offer(&suggestion, candidate);
    }
    return phrase(&suggestion);
}

void report_unknown_name(const Name *name, Location location, Wanted wanted) {
    const char *text = name_text(name);
    if (wanted == WANT_TYPE && name->tag) {
        error_at(location, "unknown type name '%s'; write '%s %s'", text,
                 tag_keyword(name->tag->type), text);
        return;
    }
    error_at(location, wanted == WANT_TYPE ? "unknown type name '%s'%s" : "'%s' is not declared%s",
             text, guess_name(name, wanted));
    const HeaderHint *hint = missing_header(text);
    if (hint)
        suggest_header(hint, text, location);
    else
        explain_circular_inclusion(name, location);
}

void report_implicit_function(const Name *name, Location location) {
    const char *text = name_text(name);
    if (starts_with(text, "__builtin_"))
        error_at(location, "the builtin '%s' is not supported", text);
    else if (is_at_least(C23) && !options.permissive)
        report_unknown_name(name, location, WANT_FUNCTION);
    else if (is_at_least(C99) && warning_is_enabled(WARNING_IMPLICIT_FUNCTION_DECLARATION) &&
             warning_at(WARNING_IMPLICIT_FUNCTION_DECLARATION, location,
                        "implicit declaration of function '%s'%s", text,
                        guess_name(name, WANT_FUNCTION)))
        suggest_header(missing_header(text), text, location);
}

static void offer_members(Suggestion *suggestion, const Member *members) {
    for (const Member *member = members; member; member = member->next) {
        if (member->name)
            offer(suggestion, member->name);
        else if (is_record(member->type))
            offer_members(suggestion, member->type->tag->members);
    }
}

void report_unknown_member(const Type *record, const Name *name, Location location) {
    if (record->tag->has_errors)
        return;
    Suggestion suggestion = {.wanted = interned_text(&name->spelling)};
    offer_members(&suggestion, record->tag->members);
    error_at(location, "%s has no member named '%s'%s", quote_type(record->unqualified),
             name_text(name), phrase(&suggestion));
}

void explain_incomplete_type(const Type *type) {
    const Tag *tag = type->tag;
    if (!tag || !tag->name)
        return;
    char *name = format_string("struct %s", name_text(tag->name));
    const HeaderHint *hint =
        type->kind == TYPE_STRUCT && !tag->is_being_defined ? missing_header(name) : NULL;
    if (hint)
        suggest_header(hint, name, tag->location);
    else if (tag->is_being_defined)
        note_at(tag->location, "it is not complete until its closing brace; use a pointer to it");
    else if (!explain_circular_inclusion(tag->name, tag->location))
        note_at(tag->location, "it is declared here, but not defined");
    free(name);
}

void explain_const_variable(const Expr *wanted_constant) {
    if (wanted_constant->kind == EXPR_SYMBOL &&
        (wanted_constant->type->qualifiers & QUALIFIER_CONST))
        note_at(wanted_constant->symbol->location,
                "in C a const variable is not a constant: use an enum or a #define");
}
