// The form of DWARF, apart from its meaning: sections, entries, attributes and abbreviations.
//
// A section is put together as bytes, so that every entry's offset is known and references between
// entries need no labels. Only addresses are left as holes, for the assembler to fill.
//
// With -gsplit-dwarf most sections go to a .dwo file, which the linker never sees, so they can hold
// no address. They give a row of .debug_addr instead, which stays in the object.
#pragma once

#include "cc1/lower/describe.h"
#include "lib/base/buffer.h"
#include "lib/base/map.h"
#include "lib/c/origin.h"

#include <dwarf.h>

enum { OFFSET_SIZE = 4 };

static inline unsigned address_size(void) {
    return target_pointer_size(options.target);
}

// Version 4 differs only in its headers, and in the form of lists of ranges and of locations.
static inline bool is_dwarf_5(void) {
    return options.dwarf_version == 5;
}

static inline unsigned by_version(unsigned standard, unsigned extension) {
    return is_dwarf_5() ? standard : extension;
}

static inline const char *range_lists_name(void) {
    return is_dwarf_5() ? "rnglists" : "ranges";
}

static inline const char *location_lists_name(void) {
    return is_dwarf_5() ? "loclists" : "loc";
}

// A place in the code, named .LV1, .LV2 and so on.
typedef uint32_t CodeLabel;

typedef struct CodeRange {
    CodeLabel start, end;
} CodeRange;

typedef struct CodePoint {
    CodeLabel label;
    int shift; // in bytes
} CodePoint;

typedef struct Hole {
    uint32_t offset, size;  // of size 0, it is a whole line, and offsets after it are not known
    const char *expression; // NULL for the label of `point`, whose shift is added to either
    CodePoint point;
} Hole;

typedef struct DebugSection {
    Buffer bytes;
    VECTOR(Hole) holes;
    const char *label; // at its start, once a hole has named it
} DebugSection;

// Four bytes of .debug_info that are to hold the offset of an entry that may not be written yet.
typedef struct Reference {
    uint32_t offset;
    const EntryOffset *target;
} Reference;

typedef struct Dwarf {
    Buffer *assembly;
    Origins *origins;
    Arena arena;
    DebugSection info, abbreviations, range_lists, location_lists;
    bool is_split;
    DebugSection addresses;
    Map address_rows; // by CodePoint
    uint32_t list_count;
    CodeLabel last_label;
    size_t last_label_end; // the length of the assembly just after it
    VECTOR(Reference) references;

    // An abbreviation is an entry's shape: its tag, and the names and forms of its attributes.
    Map abbreviation_codes;
    Buffer hole_text;
    Buffer shape;      // of the entry being written, and
    EntryOffset entry; // where that starts

    Map file_numbers;
    const char *last_file;
    uint32_t last_file_number;

    DebugTypes pending_types;
    DebugTypes marked_types; // these two have something of this file noted in them
    DebugVariables marked_variables;
} Dwarf;

// A new label, at the point that the assembly has reached.
CodeLabel place_label(Dwarf *dwarf);

// ---- Sections

void begin_section(DebugSection *section, unsigned version);
void end_section(DebugSection *section); // fills in its length
PRINTF_LIKE(4)
void put_hole(Dwarf *dwarf, DebugSection *section, uint32_t size, const char *format, ...);
void put_code_address(DebugSection *section, CodeLabel label);
void put_code_length(Dwarf *dwarf, DebugSection *section, CodeRange range);

// Refers to where .debug_NAME begins for this unit.
void put_section_start(Dwarf *dwarf, DebugSection *section, const char *name);

// The operation that pushes an address, or with `is_offset` a number of that size.
void put_address_operation(Dwarf *dwarf, DebugSection *section, const char *expression,
                           bool is_offset);

void end_location_list(Dwarf *dwarf);

// Gives the entry being written a list of locations, which end_location_list ends. Each holds over
// a range of code. The caller writes its expression, and gives end_location what begin_location
// returned.
void begin_location_list(Dwarf *dwarf);
size_t begin_location(Dwarf *dwarf, CodePoint start, CodePoint end);
void end_location(Dwarf *dwarf, size_t start);

void put_range_list(Dwarf *dwarf, const CodeRange *ranges, size_t count);

// The section starts at the label .Ldebug_NAME. That of a split unit is named .debug_NAME.dwo.
void print_section(Dwarf *dwarf, const char *name, DebugSection *section);
void print_section_contents(Dwarf *dwarf, DebugSection *section); // more for the same one

// ---- Entries. One with children is followed by them, and then by end_children.

EntryOffset begin_entry(Dwarf *dwarf, unsigned tag, bool has_children);
void end_entry(Dwarf *dwarf);
void end_children(Dwarf *dwarf);

// The caller writes the value.
void add_attribute(Dwarf *dwarf, unsigned attribute, unsigned form);

// Likewise, between these two.
size_t begin_expression(Dwarf *dwarf, unsigned attribute);
void end_expression(DebugSection *section, size_t start);

void add_flag(Dwarf *dwarf, unsigned attribute, bool is_set);
void add_number(Dwarf *dwarf, unsigned attribute, uint64_t number);
void add_string(Dwarf *dwarf, unsigned attribute, const char *string); // nothing for NULL
void add_reference(Dwarf *dwarf, unsigned attribute, const EntryOffset *target);
void add_code_address(Dwarf *dwarf, unsigned attribute, CodeLabel label);
void add_ranges(Dwarf *dwarf, const CodeRange *ranges, size_t count);
void add_line(Dwarf *dwarf, unsigned file_attribute, unsigned line_attribute, Location location);

// When every entry is written.
void resolve_references(Dwarf *dwarf);

// ---- Source files

// Its number in the line table. A new file is announced to the assembler.
uint32_t file_number(Dwarf *dwarf, const char *file);

// ---- types.c

// Adds DW_AT_type, unless the type is void. The type's own entry is written later.
void add_type(Dwarf *dwarf, Type *type);
void write_pending_types(Dwarf *dwarf);
