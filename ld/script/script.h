// Linker scripts and version scripts, as they are after parsing.
//
// A link with no script is the simplest case of a link with one: no rule matches anything, so
// every section is an orphan, and orphans are placed in the usual order.
#pragma once

#include "ld/model.h"
#include "ld/options/options.h"
#include "lib/base/map.h"
#include "lib/diag/diag.h"

typedef struct Link Link;

// ---- Patterns

typedef struct Glob {
    const char *text;
    size_t literal_length; // how much comes before the first wildcard
} Glob;

// FILE, or ARCHIVE:MEMBER, either half of which may be empty.
typedef struct FilePattern {
    bool has_archive;
    Glob archive, file;
} FilePattern;

typedef VECTOR(FilePattern) FilePatterns;

Glob make_glob(const char *text);
FilePattern make_file_pattern(const char *text);
bool is_literal(const Glob *glob);
bool glob_matches(const Glob *glob, const char *name);
bool file_matches(const FilePattern *pattern, const InputFile *file);

// ---- Expressions

typedef enum Operation {
    // clang-format off
    OP_NUMBER, OP_DOT, OP_SYMBOL, OP_DEFINED, OP_HEADERS_SIZE, OP_PAGE_SIZE, OP_SEGMENT_START,
    OP_ADDRESS, OP_LOAD_ADDRESS, OP_SIZE, OP_ALIGNMENT, OP_ORIGIN, OP_LENGTH,
    OP_NEGATE, OP_NOT, OP_COMPLEMENT, OP_ABSOLUTE, OP_LOG2, OP_RELRO_END, OP_ASSERT,
    OP_CHOOSE, OP_AND_ALSO, OP_OR_ELSE,
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER, OP_SHIFT_LEFT, OP_SHIFT_RIGHT,
    OP_AND, OP_OR, OP_XOR, OP_ALIGN, OP_ALIGN_DOT, OP_MIN, OP_MAX,
    OP_EQUAL, OP_UNEQUAL, OP_LESS, OP_LESS_OR_EQUAL, OP_GREATER, OP_GREATER_OR_EQUAL,
    // clang-format on
} Operation;

typedef struct Expression {
    Operation operation;
    unsigned depth;
    Place place;
    uint64_t number;
    Symbol *symbol;
    const char *text; // a name, the message of an ASSERT, or the digits of a number after 0x
    struct Expression *left, *right, *condition;
} Expression;

// evaluate.c explains the kinds.
typedef enum ValueKind { VALUE_NUMBER, VALUE_ABSOLUTE, VALUE_RELATIVE } ValueKind;

typedef struct Value {
    ValueKind kind;
    uint64_t number;        // of a relative value, the whole address rather than the offset
    OutputSection *section; // that it moves with when a PIE is loaded; NULL if it stays put
} Value;

// Scripts may use a value before it is set, so the layout is repeated until nothing changes.
// Faults are reported only in the last round.
typedef struct Evaluation {
    Link *link;
    uint64_t dot;               // the location counter
    OutputSection *dot_section; // that it is in, or was in last
    bool is_inside;             // between the braces of that section
    size_t next_output;         // where in the link's outputs to look for NEXT_SECTION
    bool is_final;
} Evaluation;

Value evaluate(Evaluation *evaluation, const Expression *expression);

// ---- Statements

typedef struct SectionPattern {
    Glob name;
    FilePatterns excluded;
    Ordering ordering, second_ordering;
    bool is_reversed;
} SectionPattern;

// Such as KEEP(*(.text .text.*)).
struct Rule {
    FilePattern files;
    FilePatterns excluded;
    VECTOR(SectionPattern) sections;
    uint64_t wanted_flags, refused_flags; // by INPUT_SECTION_FLAGS
    bool sorts_files, reverses_files, keeps;
    OutputSection *output; // NULL in /DISCARD/
    InputSections members;
    const Statement *filler; // for the gaps before them; found when the output is written
};

typedef enum StatementKind {
    STATEMENT_ASSIGN,
    STATEMENT_CHECK, // ASSERT
    STATEMENT_RULE,
    STATEMENT_DATA, // BYTE, SHORT, LONG, QUAD, or one character of ASCIZ
    STATEMENT_FILL,
} StatementKind;

struct Statement {
    StatementKind kind;
    Expression *expression;
    Rule *rule;
    Symbol *symbol; // that is assigned; NULL for the location counter
    bool is_provided, is_hidden;
    bool is_idle;        // a PROVIDE that nothing asked for
    bool is_first;       // nothing defines the symbol before this
    unsigned width;      // of data, or of a fill pattern
    const char *pattern; // the bytes of a fill that is written out; else they are in `value`

    // What the last round of layout found.
    uint64_t value;
    uint64_t start, end; // offsets in its section
};

typedef struct Region {
    const char *name;
    Expression *origin, *length;
    uint64_t accepted_flags, refused_flags; // of the sections that name no region
    uint64_t start, size, next;
    const OutputSection *last; // whose distance from its load address the next section keeps
} Region;

// The attributes of a region, besides SHF_WRITE, SHF_ALLOC and SHF_EXECINSTR.
enum { REGION_READ_ONLY = 1 << 8, REGION_INITIALISED = 1 << 9 };

typedef struct SegmentScript {
    const char *name;
    uint32_t type;
    bool has_file_header, has_program_headers;
    Expression *load_address, *flags;
} SegmentScript;

// PHDRS may come after the sections that name its segments, so names are looked up late.
typedef struct SegmentName {
    const char *name;
    Place place;
} SegmentName;

typedef enum Constraint { ANY_INPUT, ONLY_IF_READ_ONLY, ONLY_IF_WRITABLE } Constraint;

struct SectionScript {
    Place place;
    Statements body;
    Expression *address, *load_address, *alignment, *member_alignment;
    Region *region, *load_region;
    Constraint constraint;
    bool is_not_loaded, is_not_allocated, is_read_only;
    bool aligns_with_input;
    bool is_in_overlay;
    bool is_overlaid; // and not the first there: it runs where the section before it does
    uint32_t type;    // by TYPE, or 0
    VECTOR(SegmentName) segment_names;
    uint64_t asked_alignment; // by ALIGN and SUBALIGN, in the last round of layout
};

// INSERT puts the sections and statements above it into the usual layout.
typedef struct Insertion {
    Place place;
    const char *neighbour; // the name of an output section
    bool is_after;
    OutputSections sections;
    Statements trailing;
} Insertion;

// Output sections that must not refer to each other.
typedef struct Separation {
    Strings names;
    bool guards_only_first; // which may itself refer to the others, as they may to each other
} Separation;

// ---- Versions

typedef struct VersionPattern {
    Glob glob;
    Place place;
    bool is_cxx;
    uint16_t version; // VER_NDX_LOCAL hides the symbol
} VersionPattern;

typedef VECTOR(VersionPattern) VersionPatterns;

typedef struct SymbolList {
    VersionPatterns patterns;
    // The same, arranged for searching.
    Map names, cxx_names;
    VersionPatterns wildcards;
    bool has_cxx;
} SymbolList;

typedef struct Version {
    const char *name;
    Strings parents;
    SymbolList globals, locals; // its own part of the script
} Version;

enum { FIRST_NAMED_VERSION = VER_NDX_GLOBAL + 1 };

// ---- The whole

typedef struct Script {
    bool has_sections; // that replace the usual layout
    bool uses_headers_size, names_entry;
    bool has_plain_numbers; // LD_FEATURE("SANE_EXPR")
    unsigned include_depth, include_count;
    OutputSections sections;
    Statements trailing;         // after the last section
    Statements late_definitions; // from --defsym after -T
    Statements assignments;      // to symbols, from everywhere
    Symbols used_symbols;
    VECTOR(Rule *) rules;
    VECTOR(Region *) regions;
    Map regions_by_name; // and by alias
    VECTOR(Insertion) insertions;
    size_t inserted_count; // of `sections`, which those account for
    VECTOR(SegmentScript) segments;
    VECTOR(Separation) separations;

    VECTOR(Version) versions;
    Map version_numbers;      // by name
    uint16_t default_version; // from --default-symver, or 0
    SymbolList versioned, dynamic_list;
} Script;

static inline bool has_script_statements(const Script *script) {
    return script->has_sections || script->trailing.count || script->assignments.count ||
           script->insertions.count;
}

// Adds to the link's script, and returns the inputs that this one names. A fault ends the link.
Requests parse_script(Link *link, const char *path, Text text, InputMode mode);

Region *find_region(const Script *script, const char *name); // or NULL

// The index of a version that a script defines, or 0.
uint16_t find_version(const Script *script, const char *name);

// The same, but it adds the version if there is none.
uint16_t ensure_version(Script *script, const char *name);

static inline const Version *numbered_version(const Script *script, uint16_t number) {
    return &script->versions.items[number - FIRST_NAMED_VERSION];
}

// For --defsym.
Statement *parse_definition(Link *link, const char *text);

// For --version-script, --dynamic-list and --export-dynamic-symbol.
void read_symbol_lists(Link *link);
