// Names the entries of the procedure linkage table, which have no symbols. An entry jumps through
// a slot of the global offset table, and the relocation of that slot names the function.
#include "binutils/objdump/labels.h"

enum { SHORT_ENTRY = 8, LONG_ENTRY = 16, INSTRUCTION_SIZE = 6, ENDBR_SIZE = 4 };
enum { INDIRECT_OPCODE = 0xff, BND_PREFIX = 0xf2 };
// The ModRM bytes of `push` and `jmp` through memory. i386 libraries address it from %ebx.
enum { PUSH_DIRECT = 0x35, PUSH_FROM_EBX = 0xb3, JUMP_DIRECT = 0x25, JUMP_FROM_EBX = 0xa3 };

typedef struct Table {
    Image *image;
    const Relocations *dynamic;
    Symbols symbols;
} Table;

static bool has_endbr(const uint8_t *entry) {
    return memcmp(entry, "\xf3\x0f\x1e", 3) == 0;
}

// The address of the slot that the entry jumps through, or 0 if it does something else.
static uint64_t slot_of(const Image *image, const uint8_t *entry, size_t size, uint64_t address) {
    size_t at = has_endbr(entry) ? ENDBR_SIZE : 0;
    at += entry[at] == BND_PREFIX;
    if (at + INSTRUCTION_SIZE > size || entry[at] != INDIRECT_OPCODE)
        return 0;
    int32_t displacement = load32(entry + at + 2);
    if (entry[at + 1] == JUMP_DIRECT)
        return image->format->machine == EM_X86_64 ? address + at + INSTRUCTION_SIZE + displacement
                                                   : (uint32_t)displacement;
    const Part *got = image_part_named(image, ".got.plt");
    got = got ? got : image_part_named(image, ".got");
    return got && entry[at + 1] == JUMP_FROM_EBX ? got->address + displacement : 0;
}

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
    const uint8_t *bytes = (const uint8_t *)code.bytes;
    if (code.length < SHORT_ENTRY)
        return;
    // A table for lazy binding starts with an entry that calls the dynamic linker.
    bool is_lazy =
        bytes[0] == INDIRECT_OPCODE && (bytes[1] == PUSH_DIRECT || bytes[1] == PUSH_FROM_EBX);
    size_t size = is_lazy || has_endbr(bytes) ? LONG_ENTRY : SHORT_ENTRY;
    uint64_t address = part->address;
    if (!is_lazy && !slot_of(image, bytes, MIN(size, code.length), address))
        return;
    for (size_t offset = is_lazy ? size : 0; offset + size <= code.length; offset += size) {
        uint64_t slot = slot_of(image, bytes + offset, size, address + offset);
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
