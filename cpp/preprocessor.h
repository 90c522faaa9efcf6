// The state of the preprocessor, which nearly every function takes as `pp`.
#pragma once

#include "cpp/names.h"
#include "cpp/options.h"
#include "cpp/scan.h"
#include "cpp/source.h"
#include "lib/base/map.h"

typedef struct Preprocessor Preprocessor;
typedef struct Macro Macro;

// Tokens that are waiting to be read: a macro's replacement, or an argument being expanded.
typedef struct Context {
    const Token *next, *end;
    Macro *macro;        // NULL for an argument, whose end nothing may read past
    TokenList owned;     // holds the tokens, unless they are the macro's own body
    uint8_t space_after; // FLAG_SPACE_BEFORE, if a space stood before something empty at the end
} Context;

// One argument of a call, as ranges of that call's two lists of tokens.
typedef struct Argument {
    uint32_t first, count;
    uint32_t expanded_first, expanded_count;
    uint8_t space_after; // of its expansion, as in a Context
    bool is_expanded;
} Argument;

typedef struct Expander {
    VECTOR(Context) contexts;
    VECTOR(Argument) arguments; // of every call in progress
    VECTOR(TokenList) spare_lists;
    Token use;              // the name of the macro being expanded, as it stands in the source
    uint8_t pending_space;  // FLAG_SPACE_BEFORE, if the next token inherits one
    bool is_in_header_name; // where, as in gcc, the space before a macro's name is dropped
    unsigned depth;         // of arguments within arguments
    size_t room, work;      // tokens' worth of memory held, and tokens made for this use
    bool is_tracing, has_trace_heading;
    Token traced_use;
} Expander;

// An #if whose #endif has not been reached.
typedef struct Condition {
    Token directive;
    Name *guard; // the macro tested, as long as this could be the file's include guard
    bool was_taken, saw_else;
} Condition;

typedef struct Folder {
    const char *path;
    bool is_system;
    Map subfolders; // whether each exists, for those that have been asked about
} Folder;

typedef struct Search {
    VECTOR(Folder) folders;
    size_t first_angle_folder; // the ones before it serve only "names"
    Map sources;               // by path, failures included
    Map once_only;             // by FileIdentity
    uint32_t include_count;
} Search;

typedef enum NoteState { OUTSIDE_EXPANSION, IN_BODY, IN_ARGUMENT } NoteState;

typedef struct Printer {
    Buffer *output;
    bool writes_markers, writes_notes, has_no_dollars;
    bool keeps_lines_whole; // comments and splices do not break a line
    uint32_t line;          // the source line that the output has reached
    const char *source_end; // the source byte that the output has reached; NULL before a new line
    bool passed_space;      // since then
    char last_byte;
    bool last_was_number;
    bool after_expansion; // so the next text did not touch the last byte in the source

    NoteState state;
    bool is_noting; // this expansion
    Token use;      // the outermost
    Macro *macro;
    Token last_token; // of the expansion
    Location argument_end;
    uint32_t macros_noted;
} Printer;

struct Preprocessor {
    const Options *options;
    Arena arena;
    Buffer padded;  // for name_of
    Buffer scratch; // for building a spelling; nothing stays in it across a call

    Interner names; // hashed as names.h does it
    Name *one_byte_names[256];
    Name *empty_name, *defined_name, *va_args_name, *va_opt_name;
    // A bit is set for the outline of each macro name that has been defined. Most identifiers find
    // theirs clear, and are copied without being looked up.
    uint64_t *outlines;

    Scanner scanner;
    Sources sources;
    Source *main_source;
    Reader *reader;
    Expander expander;
    Search search;
    Printer printer;

    VECTOR(Condition) conditions;
    VECTOR(Macro *) watched_macros; // those of the main file, under -Wunused-macros
    bool has_poison;                // some name is poisoned
    bool is_skipping;
    bool is_collecting_arguments;
    Map pushed_macros;       // by name, for #pragma push_macro
    FeatureChoices features; // after #pragma GCC target
    VECTOR(FeatureChoices) pushed_features;
    Strings dependencies;
    Map dependency_set;
    unsigned counter;
    time_t start_time; // once __DATE__ or __TIME__ has asked
    bool looks_for_trigraphs, reported_line_comment;
    Location last_doubtful_comment;
    const Source *last_reported_source; // whose includers need not be listed again
};

// The spelling need not be padded.
Name *name_of(Preprocessor *pp, Text spelling);

static inline Buffer *empty_scratch(Preprocessor *pp) {
    pp->scratch.length = 0;
    return &pp->scratch;
}

static inline Name *name_of_scratch(Preprocessor *pp) {
    return name_of(pp, (Text){pp->scratch.bytes, pp->scratch.length});
}

enum { OUTLINE_BITS = 16 };

// A quick hash of a word's length and three of its bytes.
static inline uint32_t outline_of(Text word) {
    const uint8_t *bytes = (const uint8_t *)word.bytes;
    uint32_t sample = bytes[0] | bytes[word.length / 2] << 8 | bytes[word.length - 1] << 16;
    return (sample | (uint32_t)word.length << 24) * 0x9e3779b1U >> (32 - OUTLINE_BITS);
}

static inline void watch_name(Preprocessor *pp, const Name *name) {
    uint32_t outline = outline_of(interned_text(&name->spelling));
    pp->outlines[outline / 64] |= (uint64_t)1 << outline % 64;
}

static inline bool may_be_watched(const Preprocessor *pp, Text word) {
    uint32_t outline = outline_of(word);
    return pp->outlines[outline / 64] >> outline % 64 & 1;
}
