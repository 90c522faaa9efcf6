// strip and objcopy are one editor with two command lines. Each fills in a Plan, which says what is
// to change, and hands it to edit_file. A zeroed Plan makes a faithful copy.
#pragma once

#include "binutils/common/edit/name_set.h"
#include "binutils/common/object/object.h"

typedef enum Stripping {
    STRIP_NOTHING,
    STRIP_DEBUGGING,
    STRIP_UNNEEDED,
    STRIP_ALL,
    STRIP_ALL_BUT_DEBUGGING,
    STRIP_DWO,
    STRIP_ALL_BUT_DWO,
} Stripping;

typedef enum Discarding { DISCARD_NOTHING, DISCARD_LABELS, DISCARD_LOCALS } Discarding;

typedef struct SectionFlags {
    uint64_t flags;    // SHF_
    bool has_contents; // even if it took no room in the file before
} SectionFlags;

typedef enum ChangeKind {
    CHANGE_NAME,
    CHANGE_FLAGS,
    CHANGE_ALIGNMENT,
    CHANGE_ADDRESS,      // where the section runs
    CHANGE_LOAD_ADDRESS, // where it is stored before that
} ChangeKind;

typedef struct SectionChange {
    ChangeKind kind;
    const char *pattern; // matched against the name in the input
    const char *name;
    SectionFlags flags;
    uint64_t value;
    bool is_relative; // add `value` to the address
} SectionChange;

typedef struct SectionFile {
    const char *section, *path;
    Text contents; // unless the file is to be written
} SectionFile;

typedef VECTOR(SectionFile) SectionFiles;

typedef struct NewSymbol {
    const char *name;
    const char *section; // NULL for an absolute symbol
    uint64_t value;
    uint8_t binding, type;
} NewSymbol;

typedef struct Plan {
    Stripping stripping;
    bool sets_compression;
    uint32_t compression_method; // 0 to decompress

    NameSet removed_sections, kept_sections, only_sections, unrelocated_sections;
    VECTOR(SectionChange) changes;
    SectionFiles added, updated, dumped;
    const char *section_prefix, *loaded_section_prefix;
    SectionFile debug_link; // its path is NULL if there is none

    Discarding discarding;
    NameSet stripped_symbols, unneeded_symbols, kept_symbols;
    NameSet localized, globalized, only_globals, weakened;
    Map new_names;
    VECTOR(NewSymbol) new_symbols;
    const char *symbol_prefix;
    bool has_wildcards, keeps_file_symbols, keeps_section_symbols, localizes_hidden, weakens_all;

    uint64_t address_shift, entry_shift, entry;
    bool sets_entry;

    const Format *format;            // of the output; NULL for that of the input
    RawFormat raw_input, raw_output; // with no output named, that is the input's too
    bool fills_gaps, forces_s3;
    uint8_t gap_fill;
    uint64_t pad_to;
    size_t record_length, word_width; // of an S-record and of Verilog's memory; 0 for the usual

    bool keeps_dates, keeps_stamps, is_verbose;
} Plan;

// Writes the edited object or archive to `output_path`, which may be the input's own. After a
// failure, which is reported, no file has changed.
void edit_file(const Plan *given, const char *input_path, const char *output_path);
