// An object's relocations, each given to the piece whose bytes it lies in.
#include "binutils/explain/build/internal.h"
#include "binutils/explain/build/scan.h"

typedef struct Field {
    uint8_t width;
    bool is_relative; // to the field's own address
} Field;

// The types that are missing here mark an instruction, and have no field.
static const Field fields[R_X86_64_NUM] = {
    [R_X86_64_8] = {1, false},
    [R_X86_64_16] = {2, false},
    [R_X86_64_32] = {4, false},
    [R_X86_64_32S] = {4, false},
    [R_X86_64_64] = {8, false},
    [R_X86_64_PC8] = {1, true},
    [R_X86_64_PC16] = {2, true},
    [R_X86_64_PC32] = {4, true},
    [R_X86_64_PC64] = {8, true},
    [R_X86_64_PLT32] = {4, true},
    [R_X86_64_PLTOFF64] = {8, false},
    [R_X86_64_GOT32] = {4, false},
    [R_X86_64_GOT64] = {8, false},
    [R_X86_64_GOTPLT64] = {8, false},
    [R_X86_64_GOTOFF64] = {8, false},
    [R_X86_64_GOTPC32] = {4, true},
    [R_X86_64_GOTPC64] = {8, true},
    [R_X86_64_GOTPCREL] = {4, true},
    [R_X86_64_GOTPCRELX] = {4, true},
    [R_X86_64_REX_GOTPCRELX] = {4, true},
    [R_X86_64_GOTPCREL64] = {8, true},
    [R_X86_64_SIZE32] = {4, false},
    [R_X86_64_SIZE64] = {8, false},
    [R_X86_64_TPOFF32] = {4, false},
    [R_X86_64_TPOFF64] = {8, false},
    [R_X86_64_DTPOFF32] = {4, false},
    [R_X86_64_DTPOFF64] = {8, false},
    [R_X86_64_GOTTPOFF] = {4, true},
    [R_X86_64_TLSGD] = {4, true},
    [R_X86_64_TLSLD] = {4, true},
    [R_X86_64_GOTPC32_TLSDESC] = {4, true},
};

// The label on the row before a piece, or NULL.
static const char *label_of(const Unit *unit, const Piece *piece) {
    for (size_t i = piece->row; i-- && unit->rows.items[i].kind != ROW_BYTES;) {
        Text text = trimmed(unit->rows.items[i].text);
        if (unit->rows.items[i].kind == ROW_LABEL)
            return text_to_string((Text){text.bytes, text.length - 1});
    }
    return NULL;
}

// The assembler turns a local name into its section and an offset, and this turns it back. The
// processor counts from the end of an instruction, which the addend makes up for. An entry of a
// jump table counts from a place that only the code knows.
static void find_pointee(const Unit *unit, const Piece *piece, Hole *hole) {
    hole->name = hole->symbol->name;
    if (!hole->symbol->section || (hole->is_relative && !piece->parts.count))
        return;
    hole->pointee_offset = hole->symbol->value + hole->addend;
    if (hole->is_relative)
        hole->pointee_offset += piece->offset + piece->size - hole->offset;
    hole->pointee = piece_at(unit, hole->symbol->section, hole->pointee_offset);
    if (!hole->pointee || hole->pointee->offset != hole->pointee_offset ||
        !hole->symbol->is_bookkeeping)
        return;
    const char *label = label_of(unit, hole->pointee);
    if (label)
        hole->name = label;
}

static void add_hole(Unit *unit, const Section *section, const GElf_Rela *relocation) {
    size_t type = GELF_R_TYPE(relocation->r_info), symbol = GELF_R_SYM(relocation->r_info);
    Piece *piece = piece_at(unit, section, relocation->r_offset);
    Field field = type < COUNT_OF(fields) ? fields[type] : (Field){0};
    if (!piece || !piece->before || !field.width || symbol >= unit->module->symbols.count ||
        !range_fits(relocation->r_offset - piece->offset, field.width, piece->size))
        return;
    VECTOR_PUSH(piece->holes,
                (Hole){relocation->r_offset, type, field.width, field.is_relative,
                       &unit->module->symbols.items[symbol], .addend = relocation->r_addend});
    find_pointee(unit, piece, &VECTOR_LAST(piece->holes));
}

void read_holes(Unit *unit) {
    const Object *object = &unit->module->object;
    for (size_t i = 1; i < object->section_count; i++) {
        const Section *target = relocation_target(object, &object->sections[i]);
        if (!target || !(target->header.sh_flags & SHF_ALLOC))
            continue;
        Elf_Data *data = section_data(&object->sections[i]);
        GElf_Rela relocation;
        for (size_t n = 0; relocation_at(data, n, &relocation); n++)
            add_hole(unit, target, &relocation);
    }
}
