// A Source is the text of a file, read once however often it is included. A Reader is one pass
// over a source; the readers of the files that include one another form a stack.
#pragma once

#include "cpp/token.h"
#include "lib/base/buffer.h"
#include "lib/base/file.h"

typedef struct FileIdentity {
    dev_t device;
    ino_t inode;
} FileIdentity;

// The same file may be reached by many paths, so maps of files use this as their key.
static inline Text identity_key(const FileIdentity *identity) {
    return (Text){(const char *)identity, sizeof *identity};
}

typedef struct Source {
    const char *path;
    const char *start, *limit; // lines end in '\n' alone, and FILE_PADDING zeros follow
    Location base;             // of `start`
    FileIdentity identity;
    Buffer quoted_path; // once a line marker has needed it
    time_t modified;
    Name *guard;      // while this macro is defined, including the file does nothing
    bool is_file;     // rather than text made from the options
    bool was_checked; // by check_text_direction
} Source;

typedef struct Sources {
    VECTOR(Source *) all;
    Location next_base;
    bool converts_trigraphs, takes_only_ascii;
} Sources;

// Drops a byte order mark and mends line endings. A file in UTF-16 or UTF-32 ends the program.
Source *source_from_file(Sources *sources, const char *path, const File *file);
Source *source_from_text(Sources *sources, const char *name, Text text);
const Source *source_holding(const Sources *sources, Location location);

// The character that the trigraph at `at` stands for, or 0 if there is none.
char trigraph_at(const char *at);

// Nothing counts lines while scanning. A Position is moved to a byte when its line is wanted,
// which is nearly always a short step forward.
typedef struct Position {
    const char *at, *line_start;
    uint32_t line;
} Position;

static inline Position source_beginning(const Source *source) {
    return (Position){source->start, source->start, 1};
}

void move_position(Position *position, const Source *source, const char *to);

enum { NO_FOLDER = -1 };

typedef struct Reader {
    Source *source;
    const char *cursor;
    const char *first_token; // where an include guard would have to start
    const char *directive_start;
    const char *shown_name; // the path, unless #line gave another
    Position position;      // with lines numbered as #line last said
    struct Reader *includer;
    unsigned depth;          // of inclusion
    int next_folder;         // where #include_next resumes, or NO_FOLDER
    size_t outer_conditions; // how many were open when the file began
    bool is_system;
    bool allows_poison;
    bool in_directive; // then a newline ends the tokens
} Reader;

static inline Location location_of(const Reader *reader, const char *at) {
    return reader->source->base + (at - reader->source->start);
}

// `location` is in the reader's source.
static inline const char *pointer_to(const Reader *reader, Location location) {
    return reader->source->start + (location - reader->source->base);
}

static inline uint32_t line_at(Reader *reader, const char *at) {
    move_position(&reader->position, reader->source, at);
    return reader->position.line;
}
