// Scanning is a quarter of the parser's work. It also depends on nothing but the text: from any
// given place, the next token is always the same. So another thread can do it in advance, and leave
// notes of the form "from here, the next token is that". The parser takes a note if there is one
// for just where it stands, and otherwise scans for itself. Nobody waits, and no result depends on
// how far the other thread got. A token that is in any way unusual simply gets no note.
//
// The text is cut into stretches, whose notes lie in a ring. The parser owns the slot of the
// stretch that it is in, and the reader those after it. Names are the one thing that scanning
// creates. The reader has a table of its own, and tells the parser only their numbers.
#include "cc1/parse/read_ahead.h"

#include "cc1/parse/lexer.h"

#include <pthread.h>

enum { STRETCH = 8 << 10, MOST_TOKENS = STRETCH / 2, SLOTS = 16, MOST_NAMES = 1 << 24 };

static const Scanned no_more[1 + TAPE_PADDING] = {{.from = UINT16_MAX}};

typedef struct Slot {
    Scanned tokens[MOST_TOKENS + COUNT_OF(no_more)];
    size_t name_count; // so far
} Slot;

static Text whole;
static Slot *slots;

// Number 0. With it every token has a name, which spares a branch that is hard to predict.
static Name nameless;

static struct {
    pthread_mutex_t lock;
    size_t parsed;       // the stretch that the parser is in
    size_t ready[SLOTS]; // the stretch in each slot; the first is never read ahead
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER};

void read_ahead_begin(Text text) {
    whole = text;
    slots = allocate(SLOTS * sizeof *slots);
}

// ---- The reader

static struct {
    _Alignas(64) Lexer lexer;
    Interner names;
    size_t stretch; // the latest
} reader;

// If stretches were passed over, a line's start is the likeliest place for a token's.
static void scan_stretch(Slot *slot, const char *start) {
    Lexer *lexer = &reader.lexer;
    const char *end = start + MIN(STRETCH, (size_t)(lexer->end - start));
    if (lexer->at < start) {
        const char *line_end = memchr(start, '\n', end - start);
        lexer->at = line_end ? line_end : start;
    }
    Scanned tokens[COUNT_OF(slot->tokens)], *next = tokens, *last = tokens + MOST_TOKENS;
    for (Token token = {0}; lexer->at < end && next < last;) {
        Location from = lexer_position(lexer);
        lexer->has_met_oddity = false;
        token.name = &nameless;
        lexer_scan(lexer, &token);
        size_t gap = token.location - from, length = lexer_position(lexer) - token.location;
        if (UNLIKELY(lexer->has_met_oddity || (gap | length) > UINT8_MAX ||
                     token.kind == TOKEN_INVALID || token.kind == TOKEN_END))
            continue;
        next->from = from % STRETCH;
        next->gap = gap;
        next->length = length;
        next++->name_and_kind = token.name->number << 8 | token.kind;
    }
    memcpy(next, no_more, sizeof no_more);
    // The slot is in the other processor's cache, and is quickest taken from there all at once.
    memcpy(slot->tokens, tokens, (next - tokens) * sizeof *next + sizeof no_more);
    slot->name_count = reader.names.count;
}

// It leaves out the stretch just after the parser's too, which would hardly be ready in time.
bool read_ahead(void) {
    if (!reader.lexer.text)
        lexer_begin_apart(&reader.lexer, whole, &reader.names);
    pthread_mutex_lock(&progress.lock);
    size_t parsed = progress.parsed;
    pthread_mutex_unlock(&progress.lock);
    size_t stretch = MAX(reader.stretch + 1, parsed + 2);
    if (stretch >= parsed + SLOTS || stretch * STRETCH >= whole.length ||
        reader.names.count + STRETCH >= MOST_NAMES)
        return false;
    reader.stretch = stretch;
    scan_stretch(&slots[stretch % SLOTS], whole.bytes + stretch * STRETCH);
    pthread_mutex_lock(&progress.lock);
    progress.ready[stretch % SLOTS] = stretch;
    pthread_mutex_unlock(&progress.lock);
    return true;
}

// ---- The parser

Tape tape_begin(void) {
    return whole.bytes ? (Tape){no_more, whole.bytes, NULL} : (Tape){0};
}

static void enter_stretch(Tape *tape, size_t stretch) {
    static VECTOR(Name *) names;
    pthread_mutex_lock(&progress.lock);
    progress.parsed = stretch;
    bool is_ready = progress.ready[stretch % SLOTS] == stretch;
    pthread_mutex_unlock(&progress.lock);
    const Slot *slot = &slots[stretch % SLOTS];
    while (is_ready && names.count <= slot->name_count)
        VECTOR_PUSH(names, names.count ? NULL : &nameless);
    *tape = (Tape){is_ready ? slot->tokens : no_more, whole.bytes + stretch * STRETCH, names.items};
}

// The tape never goes back, though the parser sometimes does.
bool tape_seek(Tape *tape, const char *at) {
    if (at - tape->start >= STRETCH)
        enter_stretch(tape, (at - whole.bytes) / STRETCH);
    while (tape->next->from < at - tape->start)
        tape->next++;
    return tape->next->from == at - tape->start;
}
