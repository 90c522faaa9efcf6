// The state of one link, which each pass takes and adds to.
#pragma once

#include "ld/machine.h"
#include "ld/model.h"
#include "ld/options/options.h"
#include "ld/records.h"
#include "ld/script/script.h"
#include "lib/base/arena.h"
#include "lib/base/buffer.h"
#include "lib/base/map.h"
#include "lib/base/output.h"
#include "lib/base/parallel.h"

typedef struct SymbolTable {
    _Atomic(Symbol *) *slots;
    size_t capacity;
    atomic_size_t count;
} SymbolTable;

// The sections that the linker makes. One that turns out to be empty is left out.
typedef struct Synthetic {
    InputSection *interpreter, *build_id, *hash, *gnu_hash, *dynamic_symbols, *dynamic_strings;
    InputSection *versions, *versions_defined, *versions_needed, *relocations, *plt_relocations;
    InputSection *plt, *plt_jumps, *frame_table, *frames_end, *dynamic, *got, *got_plt;
    InputSection *copies, *read_only_copies, *properties;
    InputSection *attributes;         // NULL if there are none
    InputSection *packed_relocations; // NULL unless they are packed
    OutputSection *symbols, *symbol_sections, *symbol_strings, *section_strings;
} Synthetic;

typedef enum GotContent {
    GOT_ADDRESS,
    GOT_DYNAMIC, // where the linker put .dynamic; an old loader finds its own that way
    GOT_MODULE,
    GOT_MODULE_OFFSET,
    GOT_THREAD_OFFSET,
    GOT_THREAD_DEPTH,
    GOT_DESCRIPTOR,
    GOT_DESCRIPTOR_ARGUMENT,
} GotContent;

typedef struct GotWord {
    GotContent content;
    Symbol *symbol; // NULL in the pair that stands for this module as a whole
} GotWord;

typedef struct Tables {
    VECTOR(GotWord) got;
    Symbols plt, copies;
    atomic_bool needs_got_base, needs_module_pair, uses_static_tls;
    atomic_bool reaches_for_numbers; // some distance is to an absolute symbol
    uint32_t module_pair;
    Spots packed_words;      // of the GOT, whose relocations are packed
    uint64_t relative_count; // .rela.dyn begins with this many for LOADER_RELATIVE

    Symbols dynamic_symbols; // without the null one
    uint32_t versions_defined, libraries_with_versions;
    Buffer dynamic_strings;
    VECTOR(Elf64_Dyn) early_tags; // the entries of .dynamic that hold a string, or the machine's
} Tables;

typedef enum ThunkKind {
    THUNK_FAR,     // it jumps through a register, to a symbol or to its landing
    THUNK_LANDING, // it catches such a jump, for a symbol that may not be jumped to in that way
    THUNK_DETOUR,  // it holds an instruction that had to move, and jumps back
} ThunkKind;

// A few instructions that the linker adds among the code. layout/thunks.c explains them.
typedef struct Thunk {
    ThunkKind kind;
    uint32_t number; // in the link's list
    Symbol label;    // where it is
    Symbol *symbol; // where it leads, with the addend; for a detour, to the instruction's old place
    int64_t addend;
    const struct Thunk *landing;
} Thunk;

typedef enum Landmark {
    AT_START,      // of a section
    AT_END,        // of a section
    AT_HEADERS,    // where the file begins in memory
    AT_CODE_END,   // after the last code
    AT_DATA_END,   // after the last that is in the file
    AT_IMAGE_END,  // after everything
    AT_SMALL_DATA, // where a global pointer reaches the most variables
    AT_TLS_BASE,   // what offsets within this module's thread-local block count from
} Landmark;

// A symbol that marks the start or end of something, such as _end or __init_array_start.
typedef struct Boundary {
    Symbol *symbol;
    Landmark landmark;
    OutputSection *output;
} Boundary;

// A symbol that a shared library needs, and that no library defines.
typedef struct Lack {
    const Symbol *symbol;
    const InputFile *library;
} Lack;

// A relocation whose symbol is undefined, or has a notice.
typedef struct Use {
    const InputSection *section;
    const Relocation *relocation;
} Use;

typedef VECTOR(Use) Uses;

typedef struct NameList {
    Strings names;
    Map entries; // for each name, where in `names` it first is
} NameList;

struct Link {
    Options options;
    char **command; // as it was given, with a NULL at the end
    Script script;

    InputFiles objects; // in link order; the internal file is last
    InputFiles libraries;
    InputFile *internal;
    InputSections internal_sections;
    uint32_t file_count;
    Strings files_read; // for --dependency-file

    SymbolTable table;
    Symbols globals;   // in order of first mention, which threads cannot disturb
    Symbols wanted;    // references that no object had answered when they were made
    Symbols versioned; // that an object defines with a version in the name
    Map redirections;
    NameList retained_symbols, symbol_order; // from the files that two options name
    Map link_once; // the .gnu.linkonce section that is kept, for each name
    unsigned duplicate_count;
    Map fixes_given; // for those, so that none is given twice
    Symbol *entry;
    VECTOR(Boundary) boundaries;
    VECTOR(Lack) missing_for_libraries;
    Map notices; // the text for each symbol that has one
    Uses notable_uses[PARALLEL_MOST_THREADS];

    bool is_dynamic;                 // the output has a .dynamic section
    bool is_huge;                    // 32 bits may not reach from its code to its data
    atomic_bool uses_gnu_extensions; // that the ELF header must own up to
    Synthetic made;
    Tables tables;
    uint32_t header_flags; // e_flags
    uint32_t features;     // of the property that says which protections the output is fit for
    VECTOR(Thunk *) thunks;
    Map thunks_by_purpose;
    InputSections islands;  // that hold them
    Symbol *global_pointer; // NULL unless the program keeps one in a register

    OutputSections outputs; // in order, the empty ones too
    Map outputs_by_name;
    VECTOR(Group *) kept_groups; // with -r
    OutputSection headers;       // not a section: the ELF header and the program headers
    bool headers_are_loaded, headers_are_named; // the latter, by a symbol such as __ehdr_start
    VECTOR(Segment) segments;
    uint64_t relro_end; // 0 if nothing is made read-only
    uint64_t tls_start, thread_pointer;
    uint32_t section_count; // with the null one
    uint64_t loaded_size, section_table_offset, file_size;
    uint64_t entry_address;
    char *image;
    Output *output;          // NULL until it is opened
    OutputSections streamed; // those that bypass the image, in order
    size_t mapped_size;      // so much of the image is the file itself
};

static inline bool is_relocatable(const Link *link) {
    return link->options.product == PRODUCT_RELOCATABLE;
}

static inline bool is_shared(const Link *link) {
    return link->options.product == PRODUCT_SHARED;
}

static inline bool is_position_independent(const Link *link) {
    return is_shared(link) || link->options.product == PRODUCT_PIE;
}

// Whether an entry works only when this module's code calls it as one, so that it cannot be the
// address of a function.
static inline bool is_plt_private(const Link *link) {
    return machine.plt_needs_got_register && is_position_independent(link);
}

static inline bool keeps_groups(const Link *link) {
    return is_relocatable(link) && !link->options.dissolves_groups;
}

// Whether the inputs' relocations go into the output, with every symbol that they may name.
static inline bool keeps_relocations(const Link *link) {
    return is_relocatable(link) || link->options.emit_relocations;
}

static inline void note_file_read(Link *link, const char *path) {
    if (link->options.dependency_file)
        VECTOR_PUSH(link->files_read, path);
}

// Whether the output may lose bytes after its sections have been written.
static inline bool may_shrink(const Link *link) {
    return link->options.compression || link->options.no_section_headers;
}

// Whether it is debug information, whose members are each finished by the thread that copies them.
// A script may write between the members, or put a table among them that is filled later.
static inline bool is_final_once_written(const Link *link, const OutputSection *output) {
    return is_written(output) && !output->segment && !output->script &&
           !(output->flags & (SHF_ALLOC | SHF_EXECINSTR)) && starts_with(output->name, ".debug") &&
           !may_shrink(link) && !link->options.raw_output;
}

// The bytes of the streamed section that this thread is writing.
extern _Thread_local char *staged_section;

// Where a section's bytes are in the output that is being written.
static inline char *section_image(const Link *link, const InputSection *section) {
    return section->output->stream ? staged_section
                                   : link->image + section->output->offset + section->offset;
}

// Whether it is one of the symbols by which an assembler marks where code and data start.
static inline bool is_mapping_name(const char *name) {
    return machine.splits_numbers && name[0] == '$' && (name[1] == 'x' || name[1] == 'd') &&
           (!name[2] || name[2] == '.' || starts_with(name + 2, "rv"));
}

// For qsort.
static inline int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

// Zeroed memory that lasts until the program ends. Any thread may ask.
void *permanent(size_t count, size_t size);
#define NEW_ARRAY(Type, count) ((Type *)permanent(count, sizeof(Type)))
#define NEW(Type) NEW_ARRAY(Type, 1)
char *permanent_huge_pages(size_t size);

// Parallel loops. A task may change only what belongs to its own file or symbol.
void for_each_object(Link *link, void (*task)(Link *link, InputFile *file));
void for_each_global(Link *link, void (*task)(Link *link, Symbol *symbol));

// Gives one Share of every object its start, counting from `start`, and returns the end.
#define ASSIGN_SHARES(link, field, start) assign_shares(link, offsetof(InputFile, field), start)
uint64_t assign_shares(Link *link, size_t field_offset, uint64_t start);
