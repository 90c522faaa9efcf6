// Reads x86-64 code with objdump's disassembler. People are shown AT&T's syntax, but the meaning is
// taken from Intel's, which always puts the destination first and spells out every size:
//
//     add    DWORD PTR [rbp-0x14],0x1        reads and writes 4 bytes at the frame pointer - 20
#include "binutils/explain/code.h"

#include "binutils/explain/build/scan.h"
#include "binutils/objdump/x86/disassembler.h"

#include <inttypes.h>
#include <stdlib.h>

enum { WORD = 8, DWARF_RBP = 6, DWARF_RSP = 7 };

static const char *const pointer_names[POINTER_COUNT] = {"rsp", "rbp"};

typedef struct Printed {
    const char *text; // good until the next instruction
    unsigned length;
    bool has_target;
    uint64_t target;
} Printed;

static Printed print(Text code, uint64_t address, bool is_intel) {
    static Disassembler *disassemblers[2];
    static Buffer text;
    Disassembler **disassembler = &disassemblers[is_intel];
    if (!*disassembler)
        *disassembler = disassembler_open((Dialect){.mode = 64, .is_intel = is_intel});
    Instruction instruction;
    disassembler_decode(*disassembler, &instruction, (const uint8_t *)code.bytes, code.length);
    Printed printed = {.length = instruction.length};
    text.length = 0;
    printed.has_target =
        disassembler_print(*disassembler, &text, &instruction, address, &printed.target);
    printed.text = buffer_string(&text);
    return printed;
}

static char *show(Text code, uint64_t address) {
    Printed printed = print(code, address, false);
    Buffer shown = {0};
    for (Text rest = text_of(printed.text), word; (word = take_word(&rest)).length;) {
        put_string(&shown, shown.length ? " " : "");
        put_text(&shown, word);
    }
    if (printed.has_target)
        put_format(&shown, " 0x%" PRIx64, printed.target);
    return buffer_string(&shown);
}

static char *show_place(Pointer base, int64_t offset, bool in_hexadecimal) {
    uint64_t magnitude = offset < 0 ? -(uint64_t)offset : (uint64_t)offset;
    if (!offset)
        return format_string("(%%%s)", pointer_names[base]);
    return format_string(in_hexadecimal ? "%s0x%" PRIx64 "(%%%s)" : "%s%" PRIu64 "(%%%s)",
                         offset < 0 ? "-" : "", magnitude, pointer_names[base]);
}

// ---- Taking the text apart

typedef struct Statement {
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

static Statement split(const char *text) {
    Text rest = {text, strcspn(text, "#")};
    Statement statement;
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

static Pointer pointer_named(Text name) {
    return text_is(name, "rsp") ? STACK_POINTER : text_is(name, "rbp") ? FRAME_POINTER : NO_POINTER;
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
static Access find_memory(Text operands) {
    const char *open = memchr(operands.bytes, '[', operands.length);
    const char *close = open ? strchr(open, ']') : NULL;
    Text base = {open ? open + 1 : "", close ? strcspn(open + 1, "+-]") : 0};
    Access access = {pointer_named(base), .size = size_of_memory(operands)};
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
    Access access = find_memory(statement.first);
    if (access.base == NO_POINTER) {
        access = find_memory(statement.rest);
        access.use = text_is(statement.mnemonic, "lea") ? USE_ADDRESS : USE_READS;
    } else {
        access.use = only_reads_first(statement.mnemonic)    ? USE_READS
                     : only_writes_first(statement.mnemonic) ? USE_WRITES
                                                             : USE_READS | USE_WRITES;
    }
    // Copying the stack pointer takes the address of what lies there.
    if (text_is(statement.mnemonic, "mov") && text_is(statement.rest, "rsp") &&
        !effect->move_count && access.base == NO_POINTER)
        access = (Access){STACK_POINTER, .size = 1, .use = USE_ADDRESS};
    bool only_moves_stack = access.use == USE_ADDRESS && text_is(statement.first, "rsp");
    if (access.base != NO_POINTER && !only_moves_stack && !text_is(statement.mnemonic, "nop"))
        effect->accesses[effect->access_count++] = access;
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
        move.from = pointer_named(statement.rest);
    } else if (text_is(statement.mnemonic, "lea")) {
        Access place = find_memory(statement.rest);
        move.from = place.is_indexed ? NO_POINTER : place.base;
        move.distance = place.offset;
    }
    move.aligns = has_constant && text_is(statement.mnemonic, "and");
    return move;
}

static void add_move(Effect *effect, Move move) {
    effect->moves[effect->move_count++] = move;
}

static void add_word(Effect *effect, Pointer base, int64_t offset, unsigned use) {
    effect->accesses[effect->access_count++] = (Access){base, offset, WORD, .use = use};
}

static void note_stack(Effect *effect, Statement statement) {
    if (text_is(statement.mnemonic, "push")) {
        add_word(effect, STACK_POINTER, -WORD, USE_WRITES);
        add_move(effect, (Move){STACK_POINTER, STACK_POINTER, .distance = -WORD});
    } else if (is_among(statement.mnemonic, "pop ret")) {
        add_word(effect, STACK_POINTER, 0, USE_READS);
        add_move(effect, (Move){STACK_POINTER, STACK_POINTER, .distance = WORD});
    } else if (text_is(statement.mnemonic, "leave")) {
        add_word(effect, FRAME_POINTER, 0, USE_READS);
        add_move(effect, (Move){STACK_POINTER, FRAME_POINTER, .distance = WORD});
        add_move(effect, (Move){FRAME_POINTER, .from = NO_POINTER});
    }
    Pointer changed =
        text_is(statement.first, "ebp") ? FRAME_POINTER : pointer_named(statement.first);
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

static Effect read_effect(Text code, uint64_t address) {
    Printed printed = print(code, address, true);
    Statement statement = split(printed.text);
    Effect effect = {printed.length, flow_of(statement.mnemonic), printed.has_target,
                     .target = printed.target};
    note_stack(&effect, statement);
    note_operand(&effect, statement);
    bool is_push = text_is(statement.mnemonic, "push");
    if (text_is(statement.rest, "QWORD PTR fs:0x28") && text_is(statement.mnemonic, "mov"))
        copy_register(effect.guard_holder, statement.first);
    copy_register(effect.stored, is_push ? statement.first : statement.rest);
    effect.saves = is_push && is_among(statement.first, "rbx rbp r12 r13 r14 r15");
    return effect;
}

const CodeReader x86_64_code_reader = {
    .numbers = {[STACK_POINTER] = DWARF_RSP, [FRAME_POINTER] = DWARF_RBP},
    .pushed_by_call = WORD,
    .register_prefix = "%",
    .read = read_effect,
    .show = show,
    .show_place = show_place,
};
