// Names the entries of the procedure linkage table, which have no symbols. An entry jumps through
// a slot of the global offset table, and the relocation of that slot names the function.
#include "binutils/objdump/labels.h"

typedef struct Table {
    Image *image;
    const Relocations *dynamic;
    Symbols symbols;
} Table;

static void add_symbol(Table *table, const Relocation *relocation, const Part *part,
                       uint64_t offset) {
    const Symbol *function = relocation->symbol;
    Buffer name = {0};
    put_string(&name, function ? function->name : "*ABS*");
    if (relocation->addend) {
        put_string(&name, "+0x");
        put_hex(&name, relocation->addend, 1);
    }
    put_string(&name, "@plt");
    unsigned type = function ? GELF_ST_TYPE(function->entry.st_info) : STT_NOTYPE;
    Symbol symbol = {.name = arena_copy(&table->image->arena, name.bytes, name.length),
                     .part = part,
                     .address = part->address + offset,
                     .entry = {.st_info = GELF_ST_INFO(STB_GLOBAL, type), .st_shndx = SHN_XINDEX},
                     .is_synthetic = true};
    VECTOR_PUSH(table->symbols, symbol);
    buffer_free(&name);
}

static void add_entries(Table *table, const Part *part) {
    const Image *image = table->image;
    Text code = part ? section_bytes(image->object, part->section) : text_of("");
    const Machine *machine = machine_of(image->format->machine);
    if (!code.length || !machine->plt_shape)
        return;
    const Part *got_part = image_part_named(image, ".got.plt");
    got_part = got_part ? got_part : image_part_named(image, ".got");
    uint64_t got = got_part ? got_part->address : 0;
    PltShape shape = machine->plt_shape((PltEntry){code, part->address, got});
    for (size_t offset = shape.first; shape.size && offset + shape.size <= code.length;
         offset += shape.size) {
        uint64_t slot = machine->plt_slot(
            (PltEntry){{code.bytes + offset, shape.size}, part->address + offset, got});
        size_t index = relocations_find(table->dynamic, slot);
        if (slot && index < table->dynamic->count && table->dynamic->items[index].place == slot)
            add_symbol(table, &table->dynamic->items[index], part, offset);
    }
}

Symbols plt_symbols(Image *image, const Relocations *sorted_dynamic) {
    static const char *const names[] = {".plt", ".plt.got", ".plt.sec", ".plt.bnd"};
    Table table = {.image = image, .dynamic = sorted_dynamic};
    if (image_is_linked(image) && image->dynamic_symbols.count > 1)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            add_entries(&table, image_part_named(image, names[i]));
    return table.symbols;
}
