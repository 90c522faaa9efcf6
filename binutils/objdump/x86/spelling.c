// GNU's mnemonics. In AT&T syntax one ends in a letter for the size of its operands, but
// the disassembler shows that letter only where no register gives the size away.
#include "binutils/objdump/x86/meaning.h"

#include "lib/base/text.h"

#include <stdio.h>

// Sets of mnemonics, with a space on each side of every name.
static const char shifts[] = " rol ror rcl rcr shl shr sar ";
static const char sized_by_any_register[] =
    " add or adc sbb and sub xor cmp test mov inc dec neg not mul imul div idiv bt bts btr btc nop"
    " movs cmps ins outs ";
static const char sized_by_last_operand[] =
    " crc32 ptwrite cvtsi2ss cvtsi2sd vcvtsi2ss vcvtsi2sd vcvtsi2sh vcvtusi2ss vcvtusi2sd vcvtusi2sh ";
static const char sized_on_request[] =
    " movabs lea xchg xadd cmpxchg push pop call jmp stos lods scas in out sldt str smsw shld shrd bsf bsr"
    " popcnt tzcnt lzcnt movbe movnti lar lsl lss lfs lgs les lds bound ud0 ud1 andn bextr blsi"
    " blsmsk blsr bzhi mulx pdep pext rorx sarx shlx shrx ";
static const char x87_without_size[] = " fldcw fnstcw fnstsw fbld fbstp ";

static const struct {
    const char *capstone, *gnu;
} renamings[] = {
    {"sal", "shl"},
    {"ud2b", "ud1"},
    {"xstore", "xstore-rng"},
    {"xstorerng", "xstore-rng"},
    {"xcryptecb", "xcrypt-ecb"},
    {"xcryptcbc", "xcrypt-cbc"},
    {"xcryptctr", "xcrypt-ctr"},
    {"xcryptcfb", "xcrypt-cfb"},
    {"xcryptofb", "xcrypt-ofb"},
};

static bool is_among(const char *mnemonic, const char *set) {
    size_t length = strlen(mnemonic);
    for (const char *at = set; (at = strstr(at + 1, mnemonic));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

char size_suffix(unsigned size) {
    return size == 1 ? 'b' : size == 2 ? 'w' : size == 4 ? 'l' : 'q';
}

static void append(Meaning *meaning, char letter) {
    size_t length = strlen(meaning->mnemonic);
    if (length + 1 < sizeof meaning->mnemonic) {
        meaning->mnemonic[length] = letter;
        meaning->mnemonic[length + 1] = '\0';
    }
}

static const Operand *find_operand(const Meaning *meaning, OperandKind kind) {
    for (unsigned i = 0; i < meaning->operand_count; i++)
        if (meaning->operands[i].kind == kind)
            return &meaning->operands[i];
    return NULL;
}

// The size of the first operand that has one of its own.
static unsigned operation_size(const Meaning *meaning) {
    for (unsigned i = 0; i < meaning->operand_count; i++)
        if (meaning->operands[i].size && meaning->operands[i].kind != OPERAND_TARGET &&
            meaning->operands[i].kind != OPERAND_IMMEDIATE)
            return meaning->operands[i].size;
    return 0;
}

static void add_x87_suffix(Meaning *meaning, unsigned size) {
    if (!size || is_among(meaning->mnemonic, x87_without_size))
        return;
    if (!starts_with(meaning->mnemonic, "fi")) {
        append(meaning, size == 4 ? 's' : size == 8 ? 'l' : 't');
        return;
    }
    append(meaning, size == 2 ? 's' : 'l');
    if (size == 8)
        append(meaning, 'l');
}

static void add_suffix(Meaning *meaning, const Encoding *encoding, bool always) {
    const char *name = meaning->mnemonic;
    const Operand *first = meaning->operands, *last = first + meaning->operand_count - 1;
    const Operand *memory = find_operand(meaning, OPERAND_MEMORY);
    unsigned size = operation_size(meaning);
    if (string_equal(name, "movzx") || string_equal(name, "movsx")) {
        meaning->mnemonic[4] = size_suffix(last->size);
        append(meaning, size_suffix(first->size));
    } else if (encoding->scheme == SCHEME_LEGACY && is_x87_opcode(encoding->opcode)) {
        add_x87_suffix(meaning, memory ? memory->size : 0);
    } else if (!size || (!always && !memory && find_operand(meaning, OPERAND_REGISTER))) {
        return;
    } else if (is_among(name, shifts)) {
        append(meaning, size_suffix(size));
    } else if (is_among(name, sized_by_any_register)) {
        if (always || !find_operand(meaning, OPERAND_REGISTER))
            append(meaning, size_suffix(size));
    } else if (is_among(name, sized_by_last_operand)) {
        if (always || encoding->mode == 64 || string_equal(name, "crc32"))
            append(meaning, size_suffix(last->size));
    }
    if (always && size && (is_among(name, sized_on_request) || starts_with(name, "cmov")))
        append(meaning, size_suffix(size));
}

void spell_mnemonic(Meaning *meaning, const Encoding *encoding, const Dialect *dialect) {
    char *name = meaning->mnemonic;
    for (size_t i = 0; i < COUNT_OF(renamings); i++)
        if (string_equal(name, renamings[i].capstone))
            snprintf(name, MNEMONIC_ROOM, "%s", renamings[i].gnu);
    const Operand *offset = find_operand(meaning, OPERAND_OFFSET);
    if (offset && offset->encoded_size == 8)
        snprintf(name, MNEMONIC_ROOM, "movabs");
    if (!dialect->is_intel && !meaning->is_spelled && meaning->operand_count)
        add_suffix(meaning, encoding, dialect->always_suffix);
    // With fwait before it, fnstsw is fstsw.
    if (encoding->prefixes & HAS_WAIT && starts_with(name, "fn") && !string_equal(name, "fnop"))
        memmove(name + 1, name + 2, strlen(name + 1));
}
