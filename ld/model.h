// The things that a link is made of. Input files hold sections and symbols. Each live input
// section is given a place in an output section, and output sections are grouped into segments:
//
//     InputFile --> InputSection --> OutputSection --> Segment
//          \             ^
//           '-> Symbol --'
//
// What the linker makes up itself, such as the GOT, is a section of one more input file, the
// internal one, so that the passes and linker scripts treat it like any other.
#pragma once

#include "ld/elf.h"
#include "lib/base/text.h"
#include "lib/base/vector.h"

#include <stdatomic.h>

typedef struct InputFile InputFile;
typedef struct InputSection InputSection;
typedef struct OutputSection OutputSection;
typedef struct Symbol Symbol;

typedef struct Candidate Candidate;         // sections/cuts.h
typedef struct Claim Claim;                 // types/types.h
typedef struct Frame Frame;                 // sections/lists.h
typedef struct Library Library;             // input/library.h
typedef struct Offer Offer;                 // input/archive.h
typedef struct Pieces Pieces;               // sections/lists.h
typedef struct Rule Rule;                   // script/script.h
typedef struct SectionScript SectionScript; // script/script.h
typedef struct Statement Statement;         // script/script.h

typedef VECTOR(InputFile *) InputFiles;
typedef VECTOR(InputSection *) InputSections;
typedef VECTOR(OutputSection *) OutputSections;
typedef VECTOR(Statement *) Statements;
typedef VECTOR(Symbol *) Symbols;

// ---- Symbols

typedef enum SymbolKind {
    SYMBOL_UNDEFINED,
    SYMBOL_SHARED,  // a shared library defines it
    SYMBOL_COMMON,  // space is asked for, but not yet given; `value` is its alignment
    SYMBOL_DEFINED, // it is `value` bytes into `section`, or absolute if there is none
} SymbolKind;

// What the relocations that name a symbol need the linker to make for it.
typedef enum Need {
    NEED_GOT = 1 << 0,
    NEED_PLT = 1 << 1,
    NEED_PLT_AS_ADDRESS = 1 << 2, // its PLT entry stands for the function, in every module
    NEED_COPY = 1 << 3,           // a library's variable moves into the executable
    NEED_TLS_PAIR = 1 << 4,       // GOT words for its module and its offset there
    NEED_TLS_OFFSET = 1 << 5,     // a GOT word for its offset from the thread pointer
    NEED_TLS_DEPTH = 1 << 6,      // a GOT word for that offset, negated
    NEED_TLS_DESCRIPTOR = 1 << 7,
    NEED_DYNAMIC_SYMBOL = 1 << 8,
} Need;

// Where those things are, as indexes into the GOT, the PLT and the dynamic symbol table.
typedef struct Slots {
    uint32_t got, plt, tls_pair, tls_offset, tls_depth, tls_descriptor, dynamic;
    uint32_t dynamic_name; // an offset in .dynstr
} Slots;

// Sections that are kept or dropped together. Of COMDAT groups with one signature, the first wins.
typedef struct Group {
    InputFile *file;
    Symbol *signature;        // the global of that name
    uint32_t signature_index; // in the file, where it may be a local
    const char *members;      // 32-bit section indexes
    uint32_t member_count, flags;
    bool is_dropped, is_reached;
    OutputSection *output; // with -r
} Group;

// A global symbol is shared by all the files that name it; a local one belongs to its file.
struct Symbol {
    uint64_t address; // final, once the layout is
    InputSection *section;
    uint8_t kind; // a SymbolKind
    uint8_t type, binding, visibility;
    _Atomic uint16_t needs;
    bool is_listed : 1;              // in the link's list of globals
    bool is_referenced : 1;          // by an object, a script or an option
    bool is_required : 1;            // and not only weakly
    bool is_known_to_library : 1;    // a shared library refers to it, or defines it too
    bool is_required_by_library : 1; // strongly, and without a version
    bool is_exported : 1;
    bool is_preemptible : 1; // the dynamic loader chooses its definition
    bool is_demoted : 1;     // global in its object, but local in the output
    bool is_redirected : 1;  // --wrap sends references to another symbol
    bool is_traced : 1;
    bool is_unassigned : 1;    // a script defines it, further on
    bool counts_from_zero : 1; // in a script's arithmetic, though it moves with its section
    bool is_on_dynamic_list : 1;
    bool has_notice : 1;        // using it draws a warning
    bool is_seen_outside : 1;   // of the objects that a survey offers to the compiler
    bool may_be_private : 1;    // -flto has removed or hidden its definition
    bool may_be_missing : 1;    // by --ignore-unresolved-symbol
    bool is_variant : 1;        // an object says so; see is_variant_function
    bool has_plain_address : 1; // it is in a kept section, and addends simply add to `address`
    uint16_t version;
    uint32_t name_length;
    const char *name; // need not end at name_length
    InputFile *file;  // that defines it
    uint32_t input_index, output_index;
    uint64_t value, size;
    Slots *slots;
};

// What only a symbol in the table of globals has. Locals, which are far more, do without it.
typedef struct Global {
    Symbol symbol;
    uint32_t hash;
    Group *group;       // the kept group that it is the signature of
    Offer *offers;      // archive members that would define it
    const Claim *claim; // what its type is taken to be
} Global;

static inline Global *global_of(const Symbol *symbol) {
    return (Global *)symbol;
}

static inline Text symbol_name(const Symbol *symbol) {
    return (Text){symbol->name, symbol->name_length};
}

// Without the @VERSION that picks one of several definitions.
static inline Text symbol_base_name(const Symbol *symbol) {
    const char *mark = memchr(symbol->name, '@', symbol->name_length);
    return (Text){symbol->name, mark ? (size_t)(mark - symbol->name) : symbol->name_length};
}

// In the output itself, rather than in a library or nowhere.
static inline bool is_defined_here(const Symbol *symbol) {
    return symbol->kind == SYMBOL_DEFINED || symbol->kind == SYMBOL_COMMON;
}

// Whether it is used, and no object defines it. `symbol` may be NULL.
static inline bool is_lacking(const Symbol *symbol) {
    return symbol && !is_defined_here(symbol) && symbol->is_referenced;
}

static inline bool is_strongly_wanted(const Symbol *symbol) {
    return symbol->is_required || symbol->is_required_by_library;
}

static inline bool is_absolute(const Symbol *symbol) {
    return !symbol->section && symbol->kind != SYMBOL_SHARED;
}

// An indirect function that this module's own resolver will choose the code for.
static inline bool is_own_indirect_function(const Symbol *symbol) {
    return UNLIKELY(symbol->type == STT_GNU_IFUNC) && !symbol->is_preemptible && symbol->section;
}

static inline bool is_gnu_extension(const Symbol *symbol) {
    return symbol->type == STT_GNU_IFUNC || symbol->binding == STB_GNU_UNIQUE;
}

// ---- Sections

// Most sections are copied whole. The others are lists, of which some items are left out, or code
// that has been shortened.
typedef enum Shape { SHAPE_WHOLE, SHAPE_FRAMES, SHAPE_MERGED, SHAPE_CUT } Shape;

struct InputSection {
    OutputSection *output;
    uint64_t offset; // in `output`
    uint64_t size;   // in `output` too, once items have been left out
    uint64_t alignment;
    uint32_t flags, type;
    bool is_live;
    bool is_discarded; // by its group or a script, so that nothing can revive it
    uint8_t shape;     // a Shape
    uint8_t family;    // see sections/family.h
    uint32_t padding;  // between the section before and this one

    InputFile *file;
    const char *name;
    const char *data; // NULL for zeros, and for a table that is written later
    uint64_t input_size;
    uint32_t entry_size;

    uint32_t relocation_count;
    const Relocation *relocations;
    uint8_t *formulas;  // for each relocation, the Formula that the scan chose
    uint32_t *partners; // and which relocation it is the low part of, or which thunk it goes to

    union {
        Pieces *pieces; // SHAPE_MERGED
        Frame *frames;  // SHAPE_FRAMES: its records; SHAPE_WHOLE: those that describe its code
        uint32_t *cuts; // SHAPE_CUT: see sections/cuts.h
    };
    uint32_t item_count; // of pieces, or of records in SHAPE_FRAMES

    uint32_t first_output_relocation; // with -r or --emit-relocs
    bool may_compress;                // its instructions, when they are shortened
    InputSection *linked; // what sh_link names; for one dropped with its group, the twin kept
    Group *group;
    Rule *rule; // the script's pattern that matched it
};

typedef struct Spot {
    const InputSection *section;
    uint64_t offset;
} Spot;

typedef VECTOR(Spot) Spots;

struct OutputSection {
    const char *name;
    uint32_t type;
    uint32_t index; // in the section header table; if it is omitted, that of a neighbour
    bool is_omitted;
    uint64_t flags, alignment, entry_size;
    uint64_t address, load_address, offset, size;
    unsigned rank;            // its place in the usual order
    uint32_t segment;         // 1 more than the index of the segment that loads it, or 0
    uint8_t stream;           // 1 more than its place among the streamed, or 0; see write/streams.c
    bool is_hashed_by_member; // for the build ID
    bool has_frames;          // some member is an .eh_frame
    InputSections members;
    InputSection start;    // an empty section at offset 0, for the linker's own symbols to be in
    SectionScript *script; // NULL unless a script describes it
    Statements before;     // the script's assignments between the section before and this one

    OutputSection *linked;    // what sh_link names
    OutputSection *relocated; // what sh_info names, or else...
    uint32_t info;            // ...its value

    // With -r or --emit-relocs.
    OutputSection *relocation_table;
    uint32_t symbol_index;
};

static inline uint64_t section_address(const InputSection *section) {
    return section->output->address + section->offset;
}

// For a section that was dropped as a duplicate: the one that stands for it in the output, or NULL.
static inline const InputSection *kept_twin(const InputSection *section) {
    const InputSection *twin = section->flags & SHF_LINK_ORDER ? NULL : section->linked;
    return twin && twin->output ? twin : NULL;
}

// These two tell whether a section has bytes in the output file.
static inline bool is_written(const OutputSection *output) {
    return !output->is_omitted && output->type != SHT_NOBITS;
}

static inline bool is_present(const InputSection *section) {
    return section->output && section->size && is_written(section->output);
}

typedef struct Segment {
    uint32_t type, flags;
    const OutputSection *first; // NULL while it is empty
    uint64_t offset, address, load_address, file_size, memory_size, alignment;
} Segment;

// ---- Files

// The share of a table that one file fills. Files count their entries in parallel, a running sum
// gives each its start, and then they write in parallel.
typedef struct Share {
    uint64_t start, count;
} Share;

struct InputFile {
    const char *name;        // for messages: "main.o", "libc.a(puts.o)"
    const char *path;        // of the file, or of its archive
    const char *member_name; // NULL if it is not from an archive
    uint64_t member_offset;
    const char *thin_path;    // where it really is, if its archive only names it
    const Symbol *pulled_for; // why it was taken from its archive
    uint32_t order;           // among the inputs
    uint32_t header_flags;    // e_flags
    bool is_probe;            // read only in search of a hint, so its faults go unreported
    bool has_exports_hidden;  // by --exclude-libs
    bool is_offered;          // to the compiler, in a survey
    bool gives_only_symbols;  // by --just-symbols
    bool is_read;             // already, before its turn
    bool is_mapped;           // and `bytes` is the whole mapping
    bool has_versions;        // some global has an @ in its name
    bool has_local_needs;
    bool has_text_relocations;
    bool wants_executable_stack;
    uint32_t absolute_addresses; // that it uses, and that a PIE cannot give it

    const char *bytes;
    size_t size;
    const ElfSection *headers;
    const ElfSymbol *elf_symbols;
    const char *large_indexes; // of symbols' sections, past what 16 bits hold
    Text section_names, symbol_names;
    uint32_t section_count, symbol_count, first_global, group_count;
    size_t most_new_symbols;

    InputSection **sections;     // NULL where a header describes no contents of ours
    InputSection *section_store; // where they are, side by side
    size_t stored_sections;
    Symbol **symbols;
    Group *groups;
    InputSections frames; // .eh_frame sections
    InputSections mergeable;
    InputSections link_once;          // .gnu.linkonce sections
    InputSections old_function_lists; // .ctors and .dtors
    InputSections properties;         // .note.gnu.property
    InputSections notices;            // .gnu.warning sections
    Text types;                       // the section .mini.types
    Text ir;                          // the section .mini.ir; its bytes are NULL if there is none
    VECTOR(Claim) claims;             // read from the types
    Text attributes;                  // the machine's own section of them
    VECTOR(Candidate) candidates;     // for shortening
    Spots packed_words;               // whose relocations go in .relr.dyn
    Library *library;                 // NULL in an object

    Share relative_relocations, symbolic_relocations, frame_table;
    Share local_symbols, global_symbols, symbol_strings;
};

static inline InputSection *live_section(const InputFile *file, size_t index) {
    InputSection *section = file->sections[index];
    return section && section->is_live ? section : NULL;
}

// NULL for a member that is only a table, such as another member's relocations.
static inline InputSection *member_of_group(const Group *group, uint32_t number) {
    return group->file->sections[load32(group->members + number * sizeof(uint32_t))];
}

// Whether the file's symbol at this index is the definition in use.
static inline bool is_owner(const InputFile *file, uint32_t index) {
    const Symbol *symbol = file->symbols[index];
    return symbol->file == file && symbol->input_index == index;
}

// What the object or library that defines a symbol says of it.
static inline const ElfSymbol *defining_entry(const Symbol *symbol) {
    return &symbol->file->elf_symbols[symbol->input_index];
}

// Whether a function takes arguments in registers that the loader's lazy binding would not keep.
static inline bool is_variant_function(const Symbol *symbol) {
    return symbol->is_variant || ((symbol->kind == SYMBOL_SHARED ||
                                   (symbol->binding == STB_LOCAL && symbol->input_index)) &&
                                  defining_entry(symbol)->other & SYMBOL_VARIANT_CALL);
}

// By the time that a pass comes back to a file, what it needs has long left the processor's cache.
// Asking for it all at once is much quicker than waiting for each part in turn.
static inline void prefetch_bytes(const void *bytes, size_t size) {
    enum { CACHE_LINE = 64, MOST_BYTES = 64 << 10 };
    for (size_t at = 0; at < MIN(size, MOST_BYTES); at += CACHE_LINE)
        __builtin_prefetch((const char *)bytes + at);
}

static inline void prefetch_symbols(const InputFile *file) {
    for (uint32_t i = 1; i < file->symbol_count; i++) {
        __builtin_prefetch(file->symbols[i]);
        __builtin_prefetch(&file->symbols[i]->input_index);
    }
}

static inline void prefetch_sections(const InputFile *file) {
    prefetch_bytes(file->section_store, file->stored_sections * sizeof(InputSection));
}

static inline void prefetch_relocations(const InputSection *section) {
    prefetch_bytes(section->relocations, MIN(section->relocation_count, 64) * sizeof(Relocation));
}

// For a loop over the members, which are scattered through memory.
enum { LOOK_AHEAD = 16 };

static inline void prefetch_member(const OutputSection *output, size_t index) {
    if (index < output->members.count) {
        __builtin_prefetch(output->members.items[index]);
        __builtin_prefetch(&output->members.items[index]->file);
    }
}

// A damaged index gives the null symbol. The scan of relocations reports it.
static inline Symbol *relocation_symbol(const InputFile *file, const Relocation *relocation) {
    return file->symbols[relocation->symbol < file->symbol_count ? relocation->symbol : 0];
}
