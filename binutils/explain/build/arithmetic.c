// Finds each piece in the program, and works out what the linker did with its holes.
//
// A relocation's type only suggests a formula: a call needs no PLT if the function turns out to be
// in the program. So this works backwards from the number that was really written. Every formula is
//
//     value = target + addend - base
//
// which gives the target; and that is then the symbol itself, its PLT entry or its GOT word.
#include "binutils/explain/build/internal.h"

typedef struct Patch { // a relocation for the loader
    uint64_t address;
    uint32_t type;
    int64_t addend;
} Patch;

typedef struct Follower {
    const Object *program;
    VECTOR(Patch) patches;
    uint64_t thread_pointer; // where it would point, were the template a thread's own block
    uint64_t got;
} Follower;

static int compare_patches(const void *one, const void *other) {
    const Patch *a = one, *b = other;
    return (a->address > b->address) - (a->address < b->address);
}

static void read_patches(Follower *follower) {
    const Object *program = follower->program;
    for (size_t i = 1; i < program->section_count; i++) {
        const Section *section = &program->sections[i];
        if (!instructs_loader(section))
            continue;
        Elf_Data *data = section_data(section);
        GElf_Rela entry;
        for (size_t n = 0; relocation_at(data, n, &entry); n++)
            VECTOR_PUSH(follower->patches, (Patch){entry.r_offset, GELF_R_TYPE(entry.r_info),
                                                   loader_addend(program, section, &entry)});
    }
    VECTOR_SORT(follower->patches, compare_patches);
}

static const Patch *patch_at(const Follower *follower, uint64_t address) {
    if (!follower->patches.count)
        return NULL;
    return bsearch(&(Patch){.address = address}, follower->patches.items, follower->patches.count,
                   sizeof(Patch), compare_patches);
}

static void find_thread_pointer(Follower *follower) {
    GElf_Phdr *segments;
    size_t count;
    if (!object_read_segments(follower->program, &segments, &count))
        return;
    for (const GElf_Phdr *segment = segments; segment < segments + count; segment++)
        if (segment->p_type == PT_TLS)
            follower->thread_pointer =
                align_up(segment->p_vaddr + segment->p_memsz, MAX(segment->p_align, 1));
}

// ---- Holes

// The GOT word that a PLT entry jumps through, or 0.
static uint64_t slot_behind(const Follower *follower, uint64_t entry) {
    Text code = bytes_from(follower->program, entry);
    return code.length
               ? object_machine(follower->program)->plt_slot((PltEntry){code, entry, follower->got})
               : 0;
}

static bool asks_for_address(const RelocationType *type) {
    return type->formula == FORMULA_ABSOLUTE || type->formula == FORMULA_RELATIVE ||
           type->formula == FORMULA_PLT || type->formula == FORMULA_FROM_GOT ||
           type->formula == FORMULA_GOT_BASE;
}

static bool patch_asks(const Follower *follower, const Patch *patch, LoaderRequest request) {
    return patch && patch->type ==
                        relocation_table(follower->program->header.e_machine)->for_loader[request];
}

static Filling identify_target(const Follower *follower, const Piece *piece, const Hole *hole) {
    const Symbol *definition = hole->symbol->definition;
    if (definition && definition->has_address && definition->address == hole->target &&
        definition->letter != 'i')
        return hole->base_kind == BASE_THREAD ? FILLING_THREAD : FILLING_DIRECT;
    if (piece->is_rewritten)
        return FILLING_OTHER;
    const Section *section = section_at(follower->program, hole->target);
    if (section && holds_stubs(section))
        return FILLING_PLT;
    if (asks_for_address(hole->type))
        return FILLING_DIRECT;
    bool is_in_got = section && starts_with(section->name, ".got");
    return is_in_got && (hole->is_relative || hole->base_kind == BASE_GOT) ? FILLING_GOT
                                                                           : FILLING_OTHER;
}

static Base base_of(const Hole *hole) {
    switch (hole->type->formula) {
    case FORMULA_THREAD_OFFSET: return BASE_THREAD;
    case FORMULA_FROM_GOT:
    case FORMULA_GOT_OFFSET:
    case FORMULA_TLS_OFFSET_FROM_GOT:
    case FORMULA_TLS_PAIR_FROM_GOT:
    case FORMULA_MODULE_PAIR_FROM_GOT: return BASE_GOT;
    default: return hole->is_relative ? BASE_PLACE : BASE_NONE;
    }
}

static void fill(const Follower *follower, const Piece *piece, Hole *hole) {
    const RelocationField *field = &hole->type->field;
    const char *bytes = piece->after + (hole->offset - piece->offset);
    bool is_32_bit = !follower->program->is_64_bit;
    hole->base_kind = base_of(hole);
    hole->value = hole->type->range == RANGE_UNSIGNED || (is_32_bit && !hole->base_kind)
                      ? (int64_t)field_read(field, bytes)
                      : field_read_signed(field, bytes);
    hole->place = piece->address + (hole->offset - piece->offset);

    const Patch *patch = patch_at(follower, hole->place);
    if (patch && !patch_asks(follower, patch, LOADER_RELATIVE)) {
        hole->filling = FILLING_LOAD_SYMBOL;
        return;
    }
    if (patch)
        hole->value = patch->addend;
    const uint64_t bases[] = {[BASE_PLACE] = hole->place,
                              [BASE_THREAD] = follower->thread_pointer,
                              [BASE_GOT] = follower->got};
    hole->base = bases[hole->base_kind];
    hole->target = (uint64_t)hole->value - hole->addend + hole->base;
    if (is_32_bit)
        hole->target = (uint32_t)hole->target;
    hole->filling = patch ? FILLING_LOAD_BASE : identify_target(follower, piece, hole);
    if (hole->filling == FILLING_PLT)
        hole->slot = slot_behind(follower, hole->target);
    hole->is_copied = patch_asks(follower, patch_at(follower, hole->target), LOADER_COPY);
}

// ---- Pieces

static bool differs_outside_holes(const Piece *piece) {
    char *expected = allocate(piece->size);
    memcpy(expected, piece->before, piece->size);
    for (size_t i = 0; i < piece->holes.count; i++) {
        uint64_t at = piece->holes.items[i].offset - piece->offset;
        memcpy(expected + at, piece->after + at, piece->holes.items[i].width);
    }
    bool differs = memcmp(expected, piece->after, piece->size) != 0;
    free(expected);
    return differs;
}

static void place_piece(const Follower *follower, Piece *piece, uint64_t address) {
    piece->is_placed = true;
    piece->address = address;
    piece->after = piece->before ? bytes_at(follower->program, address, piece->size) : NULL;
    if (!piece->after)
        return;
    piece->is_rewritten = differs_outside_holes(piece);
    for (size_t i = 0; i < piece->holes.count; i++)
        fill(follower, piece, &piece->holes.items[i]);
}

static bool is_pooled(const Piece *piece) {
    return piece->section->header.sh_flags & SHF_MERGE;
}

// Equal constants are kept only once, so the map cannot say where one is. A hole that points at it
// can. The constant's other pieces follow it, for as long as the bytes agree.
static void place_constant(const Follower *follower, Unit *unit, const Hole *hole) {
    if (!hole->pointee || (hole->filling != FILLING_DIRECT && hole->filling != FILLING_LOAD_BASE))
        return;
    Piece *piece = &unit->pieces.items[hole->pointee - unit->pieces.items];
    uint64_t address = hole->target - hole->symbol->value + piece->offset;
    for (; piece && is_pooled(piece) && !piece->is_placed && piece->before;
         piece = piece_at(unit, piece->section, piece->offset + piece->size)) {
        const char *bytes = bytes_at(follower->program, address, piece->size);
        if (!bytes || memcmp(bytes, piece->before, piece->size) != 0)
            return;
        place_piece(follower, piece, address);
        address += piece->size;
    }
}

static void follow_unit(const Follower *follower, Unit *unit) {
    Piece *end = VECTOR_END(unit->pieces);
    for (Piece *piece = unit->pieces.items; piece < end; piece++) {
        const Placement *placement = placement_of(unit->module, piece->section);
        if (placement->output && !is_pooled(piece))
            place_piece(follower, piece, placement->address + piece->offset);
    }
    for (const Piece *piece = unit->pieces.items; piece < end; piece++)
        for (size_t i = 0; i < piece->holes.count; i++)
            place_constant(follower, unit, &piece->holes.items[i]);
}

void follow_into_program(Build *build) {
    Follower follower = {&build->program->object, .got = got_address(&build->program->object)};
    read_patches(&follower);
    find_thread_pointer(&follower);
    for (size_t i = 0; i < build->units.count; i++)
        follow_unit(&follower, &build->units.items[i]);
}
