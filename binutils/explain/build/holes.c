// An object's relocations, each given to the piece whose bytes it lies in.
#include "binutils/explain/build/internal.h"
#include "binutils/explain/build/scan.h"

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

static void add_hole(Unit *unit, const Section *section, const GElf_Rela *relocation,
                     bool holds_addend) {
    const RelocationType *type =
        relocation_type(unit->module->object.header.e_machine, GELF_R_TYPE(relocation->r_info));
    size_t symbol = GELF_R_SYM(relocation->r_info);
    Piece *piece = piece_at(unit, section, relocation->r_offset);
    bool has_field = type && type->field.bits; // some types only mark an instruction
    if (!piece || !piece->before || !has_field || symbol >= unit->module->symbols.count ||
        !range_fits(relocation->r_offset - piece->offset, type->field.width, piece->size))
        return;
    const char *field = piece->before + (relocation->r_offset - piece->offset);
    VECTOR_PUSH(piece->holes,
                (Hole){relocation->r_offset, type, type->field.width,
                       formula_is_relative(type->formula), &unit->module->symbols.items[symbol],
                       .addend = holds_addend ? field_read_signed(&type->field, field)
                                              : relocation->r_addend,
                       .holds_addend = holds_addend});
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
            add_hole(unit, target, &relocation, object->sections[i].header.sh_type == SHT_REL);
    }
}
