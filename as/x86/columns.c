// The numbers that frame information has for registers. They are in each psABI, in the table "DWARF
// Register Number Mapping", and depend on the object's class rather than on the mode.
#include "as/x86/operand.h"
#include "as/x86/state.h"

// Of the first register of each kind.
static const struct Numbering {
    uint8_t general[16], pointer, vector, high_vector, mask, x87, mmx, segment;
} X86_64_NUMBERS =
    {{0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15}, 16, 17, 67, 118, 33, 41, 50},
  I386_NUMBERS = {{0, 1, 2, 3, 4, 5, 6, 7}, 8, 21, 0, 93, 11, 29, 40};

// Frame information can describe some registers that no instruction names. 0 is for none.
static const struct {
    char name[8];
    uint8_t on_x86_64, on_i386;
} HIDDEN[] = {{"rflags", 49, 0}, {"eflags", 49, 9}, {"fs.base", 58, 0}, {"gs.base", 59, 0},
              {"tr", 62, 48},    {"ldtr", 63, 49},  {"mxcsr", 64, 39},  {"fcw", 65, 37},
              {"fsw", 66, 38},   {"eip", 16, 8}};

static int column_of(const Assembler *as, const Register *reg) {
    const struct Numbering *first = is_i386(as) ? &I386_NUMBERS : &X86_64_NUMBERS;
    if (is_i386(as) && reg->is_only_64)
        return -1;
    switch (reg->kind) {
    case REGISTER_GENERAL: return reg->size == address_size(as) ? first->general[reg->number] : -1;
    case REGISTER_POINTER: return first->pointer;
    case REGISTER_VECTOR:
        return (reg->number < 16 ? first->vector : first->high_vector) + reg->number % 16;
    case REGISTER_MASK: return first->mask + reg->number;
    case REGISTER_X87: return first->x87 + reg->number;
    case REGISTER_MMX: return first->mmx + reg->number;
    case REGISTER_SEGMENT: return first->segment + reg->number;
    default: return -1;
    }
}

// hidden-register: ["%"] ("rflags" | "mxcsr" | ...)
//
// -1 for any other.
static int parse_hidden_column(Assembler *as) {
    const char *start = as->at;
    bool has_sign = accept(as, '%');
    Text name = read_word(as);
    for (size_t i = 0; name.length && i < COUNT_OF(HIDDEN); i++) {
        int column = is_i386(as) ? HIDDEN[i].on_i386 : HIDDEN[i].on_x86_64;
        if (column && word_is(name, HIDDEN[i].name) && (has_sign || !symbol_find(as, name)))
            return column;
    }
    as->at = start;
    return -1;
}

// frame-register: hidden-register | register | register-name
int parse_register_column(Assembler *as) {
    const char *at = as->at;
    if (is_digit(peek(as)))
        return -1;
    int hidden = parse_hidden_column(as);
    if (hidden >= 0)
        return hidden;
    const Register *named = parse_register(as);
    if (!named && starts_name(peek(as)) && !symbol_find(as, word_at(as->at)))
        named = register_named(read_word(as)); // here the % may always be left out
    if (!named) {
        as->at = at;
        return -1;
    }
    int column = column_of(as, named);
    if (column < 0)
        reject(as, at, "frame information cannot describe %%%s", named->name);
    return column;
}
