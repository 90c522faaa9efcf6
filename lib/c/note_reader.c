#include "lib/c/note_reader.h"

#include "lib/c/line_map.h"

// Definition notes come numbered in order, which tells them from a string that looks like one.
static void read_definitions(NoteReader *reader) {
    static const char opening[] = {'/', '*', NOTE_DEFINITION};
    const char *at = reader->text.bytes, *end = at + reader->text.length;
    VECTOR_PUSH(reader->macros, (NotedMacro){0});
    while ((at = memmem(at, end - at, opening, sizeof opening))) {
        at += sizeof opening;
        Text rest = {at, end - at};
        if (take_marker_number(&rest) != reader->macros.count)
            continue;
        NotedMacro macro = {.line = take_marker_number(&rest)};
        macro.is_system = take_marker_number(&rest);
        const char *comma = memchr(rest.bytes, ',', rest.length);
        if (!comma)
            break;
        macro.name = text_to_string((Text){rest.bytes, comma - rest.bytes});
        macro.file = take_marker_string(&(Text){comma + 1, end - comma - 1});
        if (macro.file)
            VECTOR_PUSH(reader->macros, macro);
    }
}

NotedMacro *macro_of(NoteReader *reader, const Segment *segment) {
    if (segment->kind == NOTE_END)
        return NULL;
    if (!reader->macros.count)
        read_definitions(reader);
    bool is_known = segment->macro && segment->macro < reader->macros.count;
    return is_known ? &reader->macros.items[segment->macro] : NULL;
}

// `comment` is all of it. One that is no note stays part of the segment that it is in.
static void take_note(NoteReader *reader, Text comment) {
    Segment next = VECTOR_LAST(reader->segments);
    Text fields = {comment.bytes + 3, comment.length - 3};
    next.kind = comment.bytes[2];
    next.note = comment.bytes - reader->text.bytes;
    next.start = next.note + comment.length;
    switch (next.kind) {
    case NOTE_DEFINITION: next.kind = NOTE_END; break;
    case NOTE_BODY: break;
    case NOTE_ARGUMENT: next.distance = take_marker_number(&fields); break;
    case NOTE_BEGIN:
        next.kind = NOTE_BODY;
        next.expansion = next.start;
        next.macro = take_marker_number(&fields);
        next.column = take_marker_number(&fields);
        break;
    case NOTE_END:
        next.column = take_marker_number(&fields);
        for (Segment *in = &VECTOR_LAST(reader->segments); in->kind != NOTE_END; in--)
            in->end_column = next.column;
        break;
    default: return;
    }
    VECTOR_LAST(reader->segments).end = next.note;
    VECTOR_PUSH(reader->segments, next);
}

// An apostrophe that does not close is a digit separator or a mistake, and hides nothing.
static const char *skip_quoted(const char *open, const char *end) {
    for (const char *at = open + 1; at < end; at += *at == '\\' ? 2 : 1) {
        if (*at == *open)
            return at + 1;
        if (*open == '\'' && at + 1 < end && at[0] == '/' && at[1] == '*')
            break;
    }
    return *open == '"' ? end : open + 1;
}

static void cut_line(NoteReader *reader, Text line) {
    uint32_t start = line.bytes - reader->text.bytes;
    if (reader->segments.count && reader->segments.items[0].start == start)
        return;
    reader->segments.count = 0;
    VECTOR_PUSH(reader->segments,
                (Segment){NOTE_END, start, start, start + line.length, .column = 1});
    for (const char *at = line.bytes, *end = at + line.length; at + 1 < end;) {
        if (*at == '"' || *at == '\'') {
            at = skip_quoted(at, end);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = memmem(at + 2, end - at - 2, "*/", 2);
            if (!close)
                break;
            take_note(reader, (Text){at, close + 2 - at});
            at = close + 2;
        } else {
            at++;
        }
    }
}

const Segment *segment_at(NoteReader *reader, Text line, uint32_t offset) {
    cut_line(reader, line);
    const Segment *first = reader->segments.items;
    for (size_t count = reader->segments.count; count > 1; count -= count / 2)
        if (first[count / 2].note <= offset)
            first += count / 2;
    return first;
}
