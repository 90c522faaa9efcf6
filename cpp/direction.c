#include "cpp/direction.h"

#include "cpp/report.h"

enum { FIRST_BYTE = 0xe2, CONTROL_SIZE = 3 }; // in UTF-8

typedef enum Control { NO_CONTROL, EMBEDDING, END_OF_EMBEDDING, ISOLATE, END_OF_ISOLATE } Control;

static Control control_at(const char *at) {
    const uint8_t *bytes = (const uint8_t *)at;
    if (bytes[0] == FIRST_BYTE && bytes[1] == 0x80 && bytes[2] >= 0xaa && bytes[2] <= 0xae)
        return bytes[2] == 0xac ? END_OF_EMBEDDING : EMBEDDING; // U+202A to U+202E
    if (bytes[0] == FIRST_BYTE && bytes[1] == 0x81 && bytes[2] >= 0xa6 && bytes[2] <= 0xa9)
        return bytes[2] == 0xa9 ? END_OF_ISOLATE : ISOLATE; // U+2066 to U+2069
    return NO_CONTROL;
}

// Looks from a control to the end of its line or comment, and returns where that is. The end of an
// isolate also ends the embeddings inside it, so only those outside are counted.
static const char *check_stretch(Preprocessor *pp, const char *start) {
    size_t isolates = 0, embeddings = 0;
    const char *at = start;
    for (; at < pp->reader->source->limit && *at != '\n' && !(at[0] == '*' && at[1] == '/'); at++) {
        switch (control_at(at)) {
        case ISOLATE: isolates++; break;
        case END_OF_ISOLATE: isolates -= isolates > 0; break;
        case EMBEDDING: embeddings += !isolates; break;
        case END_OF_EMBEDDING: embeddings -= !isolates && embeddings; break;
        case NO_CONTROL: break;
        }
    }
    bool is_open = isolates || embeddings;
    if (is_open || warning_level(WARNING_BIDI_CHARS, 1) == 2)
        warn_at(pp, WARNING_BIDI_CHARS, span_at(pp, start, CONTROL_SIZE),
                "an invisible character changes the direction of the text here%s",
                is_open ? ", and nothing changes it back" : "");
    return at;
}

void check_text_direction(Preprocessor *pp) {
    Source *source = pp->reader->source;
    if (pp->reader->is_system || source->was_checked || !warning_is_enabled(WARNING_BIDI_CHARS))
        return;
    source->was_checked = true;
    for (const char *at = source->start; (at = memchr(at, FIRST_BYTE, source->limit - at));)
        at = control_at(at) ? check_stretch(pp, at) : at + 1;
}
