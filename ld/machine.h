// What ld must know of a machine, beyond its Target and the table of its relocation types. Each
// folder of target/ fills in one Machine, and the passes learn of it through nothing else.
#pragma once

#include "ld/model.h"
#include "lib/elf/relocations/relocations.h"
#include "lib/target/target.h"

typedef struct Link Link; // link.h
typedef struct Run Run;   // sections/relocation.h

// A RelocationFormula, or one of those in sections/relocation.h that only the scan chooses.
typedef unsigned Formula;

// What becomes of a relocation whose instructions are replaced.
typedef struct Rewriting {
    uint16_t type;     // that describes the new field, if there is one
    int8_t move;       // from the old field to the new
    int8_t bias;       // added to the addend
    uint8_t swallowed; // how many of the next relocations are for code that is gone
} Rewriting;

// How the objects' words of flags for one property make the output's.
typedef enum Combination {
    IF_IN_ALL,        // a flag holds only if every object has it: a protection
    IF_IN_ANY,        // one object is enough: a need
    IF_ALL_SAY_WHICH, // likewise, but nothing is known unless every object has the property
} Combination;

typedef struct PropertyRange {
    uint32_t first, last; // types
    Combination combination;
} PropertyRange;

typedef struct Machine {
    // use_target fills these in.
    const Target *target;
    RelocationTable relocations;
    uint64_t word_size; // of an address, in bytes

    // Its names in a script's OUTPUT_FORMAT and OUTPUT_ARCH.
    const char *format, *script_name;

    bool has_addends; // its relocations are RELA; only those of 32 bits may be REL

    // What its objects may hold besides plain ELF.
    uint32_t unwind_section_type;
    uint16_t large_common_index; // SHN_COMMON if it has no other

    // Layout.
    uint64_t image_base; // of a program at a fixed address
    // Where the thread pointer would point, if this segment were a thread's own block.
    uint64_t (*thread_pointer)(const Segment *storage);
    void (*fill_with_nops)(char *gap, size_t size);

    // The PLT, and the words of .got.plt before those of its entries.
    uint32_t plt_header_size, plt_entry_size, reserved_plt_words;
    void (*write_plt)(const Link *link); // with what all those words hold at first
    // Position-independent entries rely on their caller to have the GOT's address in a register.
    bool plt_needs_got_register;

    // Relaxation. Whether the code around a relocation is what a formula's rewriting expects; and
    // the rewriting itself, where `field` is where the relocation pointed, in the image.
    bool (*can_rewrite)(const Run *run, uint32_t index, Formula formula);
    void (*rewrite)(char *field, Formula formula);
    const Rewriting *rewritings; // by formula
    // Whether the field is the distance in a direct call or jump.
    bool (*is_branch_target)(const Run *run, uint32_t index);
    // Whether a field that names a word of the GOT is added to no register. It may be NULL.
    bool (*is_whole_address)(const Run *run, uint32_t index);
    const char *relative_address_advice; // for hand-written assembly; a %s takes the symbol

    // Properties. The ranges end with one of zeros.
    const PropertyRange *property_ranges;
    uint32_t features_property, levels_property;
    uint32_t split_plt_features; // the features that call for .plt.sec
    void (*report_missing_features)(const Link *link, const InputFile *file, uint32_t features);
} Machine;

// A link has only one. It is chosen before the first input is loaded, and never changes.
extern Machine machine;

// The type of dynamic relocation that asks this of the loader.
static inline uint32_t loader_type(LoaderRequest request) {
    return machine.relocations.for_loader[request];
}
