// Reads .debug_info. It is a row of units, one for each source file. A unit is a tree of entries,
// and an entry is a list of attributes. To save space an entry holds only their values, and starts
// with the number of an abbreviation that says which attributes they are and in what forms.
#pragma once

#include "binutils/common/dwarf/file.h"
#include "lib/dwarf/forms.h"

typedef struct AttributeSpec {
    uint64_t attribute, form;
    int64_t constant; // for DW_FORM_implicit_const
} AttributeSpec;

typedef struct Abbreviation {
    uint64_t code, tag;
    bool has_children;
    size_t first_spec, spec_count;
} Abbreviation;

typedef struct Abbreviations {
    VECTOR(Abbreviation) list;
    VECTOR(AttributeSpec) specs;
} Abbreviations;

// Reads one table, in place of the one before.
void abbreviations_read(Abbreviations *table, Reader *reader);
void abbreviations_free(Abbreviations *table);

typedef struct Unit {
    Reader entries;
    uint64_t offset, length, abbreviations_offset;
    unsigned version, type, offset_size, address_size;
    uint64_t signature, type_offset; // of a type unit, or the identifier of a split one
    Abbreviations abbreviations;
    // From its first entry:
    uint64_t base_address, addresses_base, strings_base, locations_base, ranges_base;
} Unit;

static inline FormSizes sizes_of(const Unit *unit) {
    return (FormSizes){unit->version, unit->offset_size, unit->address_size};
}

// For values and expressions that lie outside any unit.
static inline Unit unit_of_sizes(FormSizes sizes) {
    return (Unit){.version = sizes.version,
                  .offset_size = sizes.offset_size,
                  .address_size = sizes.address_size};
}

// Steps through the units. `unit` starts zeroed, and is freed when this returns false.
bool unit_next(Unit *unit, Reader *reader, bool is_types_section);

// Reads the number that starts an entry. NULL for 0, which ends a list of children, or at damage.
const Abbreviation *read_abbreviation(const Unit *unit, Reader *reader);

static inline const AttributeSpec *spec_at(const Unit *unit, const Abbreviation *entry, size_t i) {
    return &unit->abbreviations.specs.items[entry->first_spec + i];
}
