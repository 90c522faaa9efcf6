// Reads x86-64 and i386 code with objdump's disassembler. People are shown AT&T's syntax, but the
// meaning is taken from Intel's, which always puts the destination first and spells out every size:
//
//     add    DWORD PTR [rbp-0x14],0x1        reads and writes 4 bytes at the frame pointer - 20
#include "binutils/explain/code.h"

#include "binutils/explain/build/scan.h"
#include "binutils/objdump/x86/disassembler.h"

#include <inttypes.h>
#include <stdlib.h>

// What differs between the two.
typedef struct Width {
    int word;
    const char *pointer_names[POINTER_COUNT];
    const char *guard; // where the stack protector's secret is kept
    const char *saved; // the registers that a caller expects to find unchanged
} Width;

static const Width WIDE = {8, {"rsp", "rbp"}, "fs:0x28", "rbx rbp r12 r13 r14 r15"};
static const Width NARROW = {4, {"esp", "ebp"}, "gs:0x14", "ebx ebp esi edi"};

typedef struct Printed {
    const char *text; // good until the next instruction
    unsigned length;
    bool has_target;
    uint64_t target;
} Printed;

static Printed print(const Width *width, Text code, uint64_t address, bool is_intel) {
    static Disassembler *disassemblers[2][2];
    static Buffer text;
    Disassembler **disassembler = &disassemblers[width == &WIDE][is_intel];
    if (!*disassembler)
        *disassembler = disassembler_open((Dialect){.mode = 8 * width->word, .is_intel = is_intel});
    Instruction instruction;
    disassembler_decode(*disassembler, &instruction, (const uint8_t *)code.bytes, code.length);
    Printed printed = {.length = instruction.length};
    text.length = 0;
    printed.has_target =
        disassembler_print(*disassembler, &text, &instruction, address, &printed.target);
    printed.text = buffer_string(&text);
    return printed;
}

static char *show(const Width *width, Text code, uint64_t address) {
    Printed printed = print(width, code, address, false);
    Buffer shown = {0};
    for (Text rest = text_of(printed.text), word; (word = take_word(&rest)).length;) {
        put_string(&shown, shown.length ? " " : "");
        put_text(&shown, word);
    }
    if (printed.has_target)
        put_format(&shown, " 0x%" PRIx64, printed.target);
    return buffer_string(&shown);
}

static char *show_place(const Width *width, Pointer base, int64_t offset, bool in_hexadecimal) {
    uint64_t magnitude = offset < 0 ? -(uint64_t)offset : (uint64_t)offset;
    if (!offset)
        return format_string("(%%%s)", width->pointer_names[base]);
    return format_string(in_hexadecimal ? "%s0x%" PRIx64 "(%%%s)" : "%s%" PRIu64 "(%%%s)",
                         offset < 0 ? "-" : "", magnitude, width->pointer_names[base]);
}

// ---- Taking the text apart

typedef struct Statement {
    const Width *width;
    Text mnemonic;
    Text first, rest; // the operands
} Statement;

// A word of the list that ends with * need only begin the text.
static bool is_among(Text text, const char *list) {
    for (Text rest = text_of(list), word; (word = take_word(&rest)).length;) {
        size_t stem = word.length - 1;
        if (word.bytes[stem] == '*' ? text.length >= stem && !memcmp(text.bytes, word.bytes, stem)
                                    : text_equal(text, word))
            return true;
    }
    return false;
}

static Statement split(const Width *width, const char *text) {
    Text rest = {text, strcspn(text, "#")};
    Statement statement = {.width = width};
    do
        statement.mnemonic = take_word(&rest);
    while (is_among(statement.mnemonic, "lock rep repz repnz bnd notrack data16 cs ds rex*"));
    rest = trimmed(rest);
    const char *comma = memchr(rest.bytes, ',', rest.length);
    statement.first = (Text){rest.bytes, comma ? (size_t)(comma - rest.bytes) : rest.length};
    statement.rest =
        comma ? (Text){comma + 1, rest.length - statement.first.length - 1} : text_of("");
    return statement;
}

static Pointer pointer_named(const Width *width, Text name) {
    for (Pointer pointer = 0; pointer < POINTER_COUNT; pointer++)
        if (text_is(name, width->pointer_names[pointer]))
            return pointer;
    return NO_POINTER;
}

static unsigned size_of_memory(Text operands) {
    static const struct {
        const char *word;
        unsigned size;
    } sizes[] = {{"ZMMWORD", 64}, {"YMMWORD", 32}, {"XMMWORD", 16}, {"OWORD", 16},
                 {"TBYTE", 10},   {"QWORD", 8},    {"DWORD", 4},    {"WORD", 2}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (memmem(operands.bytes, operands.length, sizes[i].word, strlen(sizes[i].word)))
            return sizes[i].size;
    return 1;
}

// Such as [rbp+rax*4-0x20]. The base is NO_POINTER if the operands have nothing of the kind.
static Access find_memory(const Width *width, Text operands) {
    const char *open = memchr(operands.bytes, '[', operands.length);
    const char *close = open ? strchr(open, ']') : NULL;
    Text base = {open ? open + 1 : "", close ? strcspn(open + 1, "+-]") : 0};
    Access access = {pointer_named(width, base), .size = size_of_memory(operands)};
    if (access.base == NO_POINTER)
        return access;
    const char *digits = memmem(open, close - open, "0x", 2);
    if (digits)
        access.offset = strtoll(digits - 1, NULL, 16);
    access.is_indexed = memchr(open, '*', close - open);
    return access;
}

// ---- What it does

static bool only_reads_first(Text mnemonic) {
    return is_among(mnemonic, "cmp test bt push call jmp mul imul div idiv ldmxcsr vldmxcsr "
                              "prefetch* fld* fild fadd fsub* fmul fdiv* fcom* fiadd fisub* fimul "
                              "fidiv* ficom*");
}

static bool only_writes_first(Text mnemonic) {
    return is_among(mnemonic, "mov* v* set* pop fst* fist* fnst* stmxcsr pextr* extractps kmov*");
}

static void note_operand(Effect *effect, Statement statement) {
    Access access = find_memory(statement.width, statement.first);
    if (access.base == NO_POINTER) {
        access = find_memory(statement.width, statement.rest);
        access.use = text_is(statement.mnemonic, "lea") ? USE_ADDRESS : USE_READS;
    } else {
        access.use = only_reads_first(statement.mnemonic)    ? USE_READS
                     : only_writes_first(statement.mnemonic) ? USE_WRITES
                                                             : USE_READS | USE_WRITES;
    }
    // Copying the stack pointer takes the address of what lies there.
    if (text_is(statement.mnemonic, "mov") &&
        pointer_named(statement.width, statement.rest) == STACK_POINTER && !effect->move_count &&
        access.base == NO_POINTER)
        access = (Access){STACK_POINTER, .size = 1, .use = USE_ADDRESS};
    bool only_moves_stack = access.use == USE_ADDRESS &&
                            pointer_named(statement.width, statement.first) == STACK_POINTER;
    if (access.base != NO_POINTER && !only_moves_stack && !text_is(statement.mnemonic, "nop"))
        effect->accesses[effect->access_count++] = access;
}

// gcc aligns the stack like this, and on i386 does so in every main:
//
//     lea ecx,[esp+0x4]; and esp,-16; push [ecx-0x4]; ...; lea esp,[ecx-0x4]; ret
static bool is_word_below_register(const Width *width, Text operand) {
    const char *ending = width == &WIDE ? "-0x8]" : "-0x4]";
    size_t length = strlen(ending);
    return operand.length > length && !memchr(operand.bytes, '*', operand.length) &&
           text_is((Text){operand.bytes + operand.length - length, length}, ending);
}

static Move find_move(Pointer changed, Statement statement) {
    Move move = {changed, .from = NO_POINTER};
    uint64_t constant;
    Text rest = statement.rest;
    bool has_constant = take_number(&rest, 16, &constant);
    if (has_constant && is_among(statement.mnemonic, "add sub")) {
        move.from = changed;
        move.distance = (int64_t)(text_is(statement.mnemonic, "add") ? constant : -constant);
    } else if (text_is(statement.mnemonic, "mov")) {
        move.from = pointer_named(statement.width, statement.rest);
    } else if (text_is(statement.mnemonic, "lea")) {
        Access place = find_memory(statement.width, statement.rest);
        move.from = place.is_indexed ? NO_POINTER : place.base;
        move.distance = place.offset;
        move.undoes_alignment = is_word_below_register(statement.width, statement.rest);
    }
    move.aligns = has_constant && text_is(statement.mnemonic, "and");
    return move;
}

static void add_move(Effect *effect, Move move) {
    effect->moves[effect->move_count++] = move;
}

static void add_word(Effect *effect, Pointer base, int64_t offset, unsigned size, unsigned use) {
    effect->accesses[effect->access_count++] = (Access){base, offset, size, .use = use};
}

static void note_stack(Effect *effect, Statement statement) {
    int word = statement.width->word;
    if (text_is(statement.mnemonic, "push")) {
        add_word(effect, STACK_POINTER, -word, word, USE_WRITES);
        add_move(effect, (Move){STACK_POINTER, STACK_POINTER, .distance = -word});
    } else if (is_among(statement.mnemonic, "pop ret")) {
        add_word(effect, STACK_POINTER, 0, word, USE_READS);
        add_move(effect, (Move){STACK_POINTER, STACK_POINTER, .distance = word});
    } else if (text_is(statement.mnemonic, "leave")) {
        add_word(effect, FRAME_POINTER, 0, word, USE_READS);
        add_move(effect, (Move){STACK_POINTER, FRAME_POINTER, .distance = word});
        add_move(effect, (Move){FRAME_POINTER, .from = NO_POINTER});
    }
    Pointer changed = text_is(statement.first, "ebp")
                          ? FRAME_POINTER
                          : pointer_named(statement.width, statement.first);
    bool only_reads = only_reads_first(statement.mnemonic) && !text_is(statement.mnemonic, "imul");
    if (changed != NO_POINTER && !only_reads && effect->move_count < COUNT_OF(effect->moves))
        add_move(effect, find_move(changed, statement));
}

static void copy_register(char to[8], Text name) {
    if (name.length < 8)
        memcpy(to, name.bytes, name.length);
}

static Flow flow_of(Text mnemonic) {
    return text_is(mnemonic, "call")           ? FLOW_CALL
           : text_is(mnemonic, "jmp")          ? FLOW_JUMP
           : is_among(mnemonic, "ret ud2 hlt") ? FLOW_RETURN
           : is_among(mnemonic, "j* loop*")    ? FLOW_BRANCH
                                               : FLOW_ON;
}

// i386 names a global by its plain address, as in ds:0x804c010.
static void find_plain_address(Effect *effect, const char *text) {
    const char *address = strstr(text, "ds:0x");
    if (address && !effect->has_target) {
        effect->has_target = true;
        effect->target = strtoull(address + strlen("ds:"), NULL, 16);
    }
}

static bool loads_guard(Statement statement) {
    Text operand = statement.rest, last = operand;
    for (Text word; (word = take_word(&operand)).length;)
        last = word;
    return text_is(statement.mnemonic, "mov") && text_is(last, statement.width->guard);
}

static Effect read_effect(const Width *width, Text code, uint64_t address) {
    Printed printed = print(width, code, address, true);
    Statement statement = split(width, printed.text);
    Effect effect = {printed.length, flow_of(statement.mnemonic), printed.has_target,
                     .target = printed.target};
    if (width == &NARROW)
        find_plain_address(&effect, printed.text);
    // Code learns where it is by calling its own next instruction, which only pushes that address.
    if (effect.flow == FLOW_CALL && effect.has_target && effect.target == address + effect.length) {
        effect.flow = FLOW_ON;
        statement.mnemonic = text_of("push");
    }
    note_stack(&effect, statement);
    note_operand(&effect, statement);
    bool is_push = text_is(statement.mnemonic, "push");
    if (loads_guard(statement))
        copy_register(effect.guard_holder, statement.first);
    copy_register(effect.stored, is_push ? statement.first : statement.rest);
    effect.may_copy_return = is_push && is_word_below_register(width, statement.first);
    effect.saves = is_push && is_among(statement.first, width->saved);
    return effect;
}

// ---- The readers

static Effect read_wide(Text code, uint64_t address) {
    return read_effect(&WIDE, code, address);
}

static char *show_wide(Text code, uint64_t address) {
    return show(&WIDE, code, address);
}

static char *show_wide_place(Pointer base, int64_t offset, bool in_hexadecimal) {
    return show_place(&WIDE, base, offset, in_hexadecimal);
}

static Effect read_narrow(Text code, uint64_t address) {
    return read_effect(&NARROW, code, address);
}

static char *show_narrow(Text code, uint64_t address) {
    return show(&NARROW, code, address);
}

static char *show_narrow_place(Pointer base, int64_t offset, bool in_hexadecimal) {
    return show_place(&NARROW, base, offset, in_hexadecimal);
}

const CodeReader x86_64_code_reader = {
    .numbers = {[STACK_POINTER] = 7, [FRAME_POINTER] = 6},
    .pushed_by_call = 8,
    .register_prefix = "%",
    .read = read_wide,
    .show = show_wide,
    .show_place = show_wide_place,
};

const CodeReader i386_code_reader = {
    .numbers = {[STACK_POINTER] = 4, [FRAME_POINTER] = 5},
    .pushed_by_call = 4,
    .register_prefix = "%",
    .read = read_narrow,
    .show = show_narrow,
    .show_place = show_narrow_place,
};
