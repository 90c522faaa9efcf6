// Statements that look as if an if, else, for or while governed them, though it does not:
//
//     if (failed)            for (i = 0; i < n; i++);        #define SWAP(a, b) t = a; a = b; b = t
//         puts("no");            sum += i;                   if (x > y)
//         return 1;                                              SWAP(x, y);
//
// The preprocessor does not keep tabs and comments, so columns are measured in the user's own file.
// Few statements get that far: nearly always the next one is indented just like the keyword.
#include "cc1/sema/warnings/forms.h"
#include "cc1/sema/warnings/warnings.h"
#include "lib/c/characters.h"

enum { TAB_WIDTH = 8 };

// Where a token is on the screen.
typedef struct Position {
    SourceLine line;
    unsigned column, indentation; // of the token, and of the first thing on its line
} Position;

static unsigned width_of(const char *text, size_t length) {
    unsigned width = 0;
    for (size_t i = 0; i < length; i++)
        width += text[i] == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    return width;
}

static size_t leading_blanks(Text line) {
    size_t count = 0;
    while (count < line.length && is_blank(line.bytes[count]))
        count++;
    return count;
}

static bool find_position(Location location, Position *position) {
    Place place;
    if (!source_place(location, &place))
        return false;
    *position = (Position){{place.file, place.line, false},
                           width_of(place.source.bytes, place.column - 1),
                           width_of(place.source.bytes, leading_blanks(place.source))};
    return true;
}

// A directive or a label that stands further out shows the reader where the body ends.
static bool has_outdented_line(const Position *body, const Position *next) {
    Text text;
    for (SourceLine line = body->line; ++line.line < next->line.line && source_text(line, &text);) {
        size_t blanks = leading_blanks(text);
        if (blanks < text.length && width_of(text.bytes, blanks) < next->column)
            return true;
    }
    return false;
}

static bool looks_governed(const GuardedBody *guarded, const Position *keyword,
                           const Position *body, const Position *next) {
    bool is_on_one_line = keyword->line.line == body->line.line;
    if (next->line.line == body->line.line)
        return !is_on_one_line || keyword->column == keyword->indentation;
    if (next->column != next->indentation)
        return false;
    if (guarded->is_empty)
        return is_on_one_line && (next->column > keyword->indentation ||
                                  (guarded->is_block_next && next->column == keyword->indentation));
    return next->column == body->column && body->column > keyword->indentation &&
           body->column != keyword->column && !has_outdented_line(body, next);
}

// The blanks that start a line of the preprocessed text. False if the line is too long to search.
static bool find_margin(Location location, Text *margin) {
    enum { FURTHEST = 1024 };
    Text text = preprocessed_text();
    size_t reach = MIN(location, FURTHEST);
    const char *end = memrchr(text.bytes + location - reach, '\n', reach);
    if (end)
        *margin = (Text){end + 1, leading_blanks((Text){end + 1, text.bytes + location - end - 1})};
    return end;
}

static bool is_plainly_outside(const GuardedBody *guarded) {
    Text keyword, next;
    return !(guarded->is_empty && guarded->is_block_next) &&
           is_line_break_between(guarded->last, guarded->next) &&
           find_margin(guarded->keyword, &keyword) && find_margin(guarded->next, &next) &&
           next.length <= keyword.length && memcmp(next.bytes, keyword.bytes, next.length) == 0;
}

static void check_indentation(const GuardedBody *guarded) {
    Position keyword, body, next;
    Text margin; // to measure each statement of a very long line would take quadratic time
    if (!find_margin(guarded->keyword, &margin) || !find_position(guarded->keyword, &keyword) ||
        !find_position(guarded->first, &body) || !find_position(guarded->next, &next) ||
        keyword.line.file != body.line.file || body.line.file != next.line.file ||
        !looks_governed(guarded, &keyword, &body, &next) || is_generated_source())
        return;
    const char *word = guarded->word;
    if (guarded->is_empty) {
        if (warning_at(WARNING_MISLEADING_INDENTATION, guarded->first,
                       "this ';' is the whole body of the '%s'", word))
            note_at(guarded->next, "so this is not part of it, though it looks so; remove the ';'");
    } else if (warning_at(WARNING_MISLEADING_INDENTATION, guarded->keyword,
                          "this '%s' governs only one statement", word)) {
        note_at(guarded->next, "this one is indented as if it did too; put braces around both");
    }
}

void check_guarded_body(const GuardedBody *guarded) {
    if (is_plainly_outside(guarded) || is_in_expansion(guarded->keyword) ||
        has_reported_error_since(guarded->keyword))
        return;
    uint32_t expansion = macro_expansion_at(guarded->next);
    if (!expansion || expansion != macro_expansion_at(guarded->last)) {
        if (warning_is_enabled(WARNING_MISLEADING_INDENTATION))
            check_indentation(guarded);
    } else if (expansion == macro_expansion_at(guarded->first) &&
               warning_at(
                   WARNING_MULTISTATEMENT_MACROS, guarded->first,
                   "this macro makes several statements, and the '%s' governs only the first",
                   guarded->word)) {
        note_at(guarded->first, "wrap the macro's text in 'do { ... } while (0)'");
    }
}
