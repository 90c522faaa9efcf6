// Finding what a keyword means. It is done once for each, so a plain search is enough.
#include "as/directives/keyword.h"

#include <ctype.h>

static const Directive *const DIRECTIVE_LISTS[] = {DATA_DIRECTIVES,        SYMBOL_DIRECTIVES,
                                                   SECTION_DIRECTIVES,     FRAME_DIRECTIVES,
                                                   LINE_DIRECTIVES,        MACRO_DIRECTIVES,
                                                   CONDITIONAL_DIRECTIVES, PADDING_DIRECTIVES,
                                                   CONTROL_DIRECTIVES,     NULL};

// Keywords mean the same in either case, so each spelling is tied to its lower-case twin.
Keyword *keyword_fold(Assembler *as, Keyword *keyword) {
    size_t length = keyword->spelling.length;
    char *lower = arena_copy(&as->arena, keyword->spelling.text, length);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)lower[i]);
    Keyword *folded = intern(&as->keywords, (Text){lower, length});
    return keyword->folded = folded->folded = folded;
}

static const Directive *find_directive(const Directive *list, const char *lower_case) {
    for (; list->name[0]; list++)
        if (list->name[1] == lower_case[1] && string_equal(list->name, lower_case))
            return list;
    return NULL;
}

const Directive *directive_named(const Assembler *as, const char *lower_case) {
    const Directive *found = find_directive(as->machine->directives, lower_case);
    for (const Directive *const *list = DIRECTIVE_LISTS; *list && !found; list++)
        found = find_directive(*list, lower_case);
    return found;
}

static void offer_directives(Suggestion *suggestion, const Directive *list) {
    for (; list->name[0]; list++)
        suggestion_consider(suggestion, list->name);
}

// NULL if nothing is near enough to be worth suggesting.
static const char *nearest_keyword(Assembler *as, Text word,
                                   OfferInstructions *offer_instructions) {
    Suggestion suggestion = {.wanted = word};
    if (word.bytes[0] == '.') {
        for (const Directive *const *list = DIRECTIVE_LISTS; *list; list++)
            offer_directives(&suggestion, *list);
        offer_directives(&suggestion, as->machine->directives);
    } else {
        offer_instructions(as, &suggestion);
    }
    return suggestion.best;
}

const char *kind_of_keyword(Text written) {
    return written.bytes[0] == '.' ? "directive" : "instruction";
}

void reject_unknown_keyword(Assembler *as, Text written, const char *lower_case,
                            OfferInstructions *offer_instructions) {
    const char *at = written.bytes, *kind = kind_of_keyword(written);
    const char *nearest = nearest_keyword(as, text_of(lower_case), offer_instructions);
    if (!nearest && written.length > 3) // as in `move`, which other processors have
        nearest = nearest_keyword(as, (Text){lower_case, written.length - 1}, offer_instructions);
    if (nearest)
        reject(as, at, "unknown %s '%.*s'; did you mean '%s'?", kind, TEXT_ARGUMENTS(written),
               nearest);
    reject(as, at, "unknown %s '%.*s'", kind, TEXT_ARGUMENTS(written));
}
