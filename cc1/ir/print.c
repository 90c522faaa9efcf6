// Writing the IR as text. It is also used on functions that fail verification, so it trusts little.
#include "cc1/ir/print.h"

#include "cc1/ir/edit.h"
#include "cc1/ir/fold.h"
#include "cc1/ir/vector.h"
#include "lib/base/quote.h"

#include <stdio.h>

#define WORDS(...)                                                                                 \
    { (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})) }

static const char *const type_names[] = {
#define IR_TYPE(id, name, ...) name,
#include "cc1/ir/types.def"
#undef IR_TYPE
};

static const char *const condition_names[] = {
#define CONDITION(id, name, ...) name,
#include "cc1/ir/conditions.def"
#undef CONDITION
};

const IrWords ir_type_words = {type_names, IR_TYPE_COUNT};
const IrWords ir_flag_words = WORDS("volatile", "atomic", "no_wrap", "exact", "step", "pointer");
const IrWords ir_effect_words = WORDS("no_return", "returns_twice", "no_writes", "no_reads", "cold",
                                      "fresh_memory", "only_errno");
const IrWords ir_access_words = WORDS(NULL, "mixed", "buffer", "int8", "int16", "int32", "int64",
                                      "int128", "address", "float", "double");

static const IrWords condition_words = {condition_names, IR_CONDITION_COUNT};
static const IrWords order_words =
    WORDS(NULL, "consume", "acquire", "release", "acquire_release", "sequential");
static const IrWords half_words = WORDS(NULL, "high");
static const IrWords likelihood_words = WORDS(NULL, "likely", "unlikely");

IrWords ir_variant_words(Opcode opcode, IrType type) {
    switch (opcode) {
    case IR_COMPARE:
    case IR_FLOATING_SELECT: return condition_words;
    case IR_BRANCH: return likelihood_words;
    case IR_PARAMETER: return half_words;
    case IR_LOAD:
    case IR_STORE:
    case IR_EXCHANGE:
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
    case IR_FENCE: return order_words;
    case IR_COPY:
    case IR_REINTERPRET:
    case IR_EXTRACT:
    case IR_INSERT:
    case IR_CONCATENATE: return (IrWords){0};
    default:
        return ir_is_vector(type) && ir_opcode_properties[opcode] & OP_PURE ? ir_type_words
                                                                            : (IrWords){0};
    }
}

IrWords ir_lane_words(Opcode opcode) {
    switch (opcode) {
    case IR_COMPARE_LANES: return condition_words;
    case IR_CONVERT_LANES:
    case IR_CONVERT_LANES_UNSIGNED: return ir_type_words;
    case IR_REDUCE: return (IrWords){ir_opcode_names, IR_OPCODE_COUNT};
    default: return (IrWords){0};
    }
}

typedef struct IrPrinter {
    Buffer *out;
    const IrFunction *function;
    uint32_t *value_numbers, *block_numbers;
    bool *is_slot_used;
} IrPrinter;

static void print_constant(const IrPrinter *printer, Value value) {
    // Enough to read the same number back.
    static const uint8_t digits[IR_TYPE_COUNT] = {
        [IR_F32] = 17, [IR_F64] = 17, [IR_F80] = 21, [IR_F128] = 36};
    const Instruction *constant = ir_at(printer->function, value);
    Bits number;
    put_format(printer->out, "%s:", ir_type_words.items[constant->type]);
    if (constant->opcode == IR_UNDEFINED)
        put_string(printer->out, "undefined");
    else if (ir_is_floating_constant(printer->function, value, &number))
        put_floating(printer->out, ir_format(constant->type), number, digits[constant->type]);
    else if (ir_is_vector(constant->type))
        for (unsigned i = 0; i < lane_count(constant->type, IR_I64); i++)
            put_format(printer->out, i ? ":%#lx" : "%#lx", read_lane(constant->bytes, IR_I64, i));
    else
        put_signed(printer->out, constant->integer);
}

static void print_value(const IrPrinter *printer, Value value) {
    const Instruction *instruction = ir_at(printer->function, value);
    switch (instruction->opcode) {
    case IR_CONSTANT:
    case IR_UNDEFINED: print_constant(printer, value); break;
    case IR_SYMBOL: put_format(printer->out, "@%s", instruction->symbol->name); break;
    case IR_SLOT: put_format(printer->out, "$%u", instruction->slot); break;
    case IR_LABEL:
        put_format(printer->out, "&b%u", printer->block_numbers[instruction->label]);
        break;
    default: put_format(printer->out, "%%%u", printer->value_numbers[value]); break;
    }
}

static void print_convention(Buffer *out, Convention convention) {
    if (convention == CONVENTION_MICROSOFT)
        put_string(out, " ms_abi");
    else if (convention)
        put_format(out, " convention %u", convention);
}

static void print_bits(Buffer *out, IrWords words, unsigned bits) {
    for (unsigned i = 0; i < words.count; i++)
        if (bits >> i & 1)
            put_format(out, " %s", words.items[i]);
}

static void print_lane_details(Buffer *out, const Instruction *instruction) {
    IrWords words = ir_lane_words(instruction->opcode);
    if (instruction->size < words.count)
        put_format(out, " %s", words.items[instruction->size]);
    if (instruction->opcode != IR_SHUFFLE)
        return;
    for (unsigned i = 0; i < lane_count(instruction->type, instruction->lane); i++)
        put_format(out, "%s%d", i ? ":" : " order ", (int8_t)instruction->bytes[i]);
}

static void print_likely_callees(Buffer *out, const IrLikelyCallee *callees) {
    for (int i = 0; i < IR_LIKELY_CALLEES && callees[i].percent; i++)
        put_format(out, " often %u %u", callees[i].identity, callees[i].percent);
}

static void print_tag(Buffer *out, AccessTag tag) {
    if (tag.kind && tag.kind < ir_access_words.count)
        put_format(out, " as %s", ir_access_words.items[tag.kind]);
    if (tag.pointee)
        put_format(out, " to %u", (unsigned)tag.pointee);
    if (tag.member == MEMBER_OF_NOTHING)
        put_string(out, " variable");
    else if (tag.member)
        put_format(out, " member %u", (unsigned)tag.member);
    if (tag.record)
        put_format(out, " record %u", (unsigned)tag.record);
    if (tag.based || tag.apart)
        put_format(out, " restrict %u %u", (unsigned)tag.based, (unsigned)tag.apart);
    if (tag.inlined_based || tag.inlined_apart)
        put_format(out, " inlined %u %u", (unsigned)tag.inlined_based, (unsigned)tag.inlined_apart);
}

static void print_qualifiers(Buffer *out, const Instruction *instruction) {
    IrWords words = ir_variant_words(instruction->opcode, instruction->type);
    print_bits(out, ir_flag_words, instruction->flags);
    if (instruction->variant < words.count && words.items[instruction->variant])
        put_format(out, " %s", words.items[instruction->variant]);
    else if (instruction->variant)
        put_format(out, " variant %u", instruction->variant);
    print_lane_details(out, instruction);
    if (ir_has_tag(instruction))
        print_tag(out, instruction->tag);
    if (instruction->opcode == IR_COMPARE && instruction->integer)
        put_string(out, " quiet");
    if (instruction->opcode == IR_COMPARE_EXCHANGE && instruction->failure_order)
        put_format(out, " else %s", order_words.items[instruction->failure_order]);
    if (instruction->opcode == IR_CALL) {
        print_bits(out, ir_effect_words, instruction->call->effects);
        put_string(out, instruction->call->is_variadic ? " variadic" : "");
        put_string(out, instruction->call->is_tail ? " tail" : "");
        put_string(out, instruction->call->may_unwind ? " unwinds" : "");
        put_string(out, instruction->call->lands ? " lands" : "");
        print_convention(out, instruction->call->convention);
        print_likely_callees(out, instruction->call->likely_callees);
    }
    if (ir_has(instruction, OP_HAS_FORM))
        put_format(out, " \"%s\"", instruction->form);
    if (instruction->opcode == IR_ASM || instruction->opcode == IR_ASM_GOTO) {
        put_char(out, ' ');
        put_quoted(out, text_of(instruction->assembly->text));
    }
}

static void print_successors(const IrPrinter *printer, const Instruction *terminator) {
    const Block *block = ir_block(printer->function, terminator->block);
    for (uint32_t i = 0; i < block->successor_count; i++)
        put_format(printer->out, "%s b%u", i ? "," : " ->",
                   printer->block_numbers[block->successors[i]]);
    for (uint32_t i = 0; terminator->opcode == IR_SWITCH && i < terminator->table->count; i++) {
        IrCase entry = terminator->table->cases[i];
        put_format(printer->out, ", case %ld %ld %u", entry.low, entry.high, entry.successor);
    }
    for (uint32_t i = 0; block->counts && i < block->successor_count; i++)
        put_format(printer->out, "%s %.0f", i ? "" : ", counts", (double)block->counts[i]);
}

static void print_instruction(const IrPrinter *printer, Value value) {
    Buffer *out = printer->out;
    const Instruction *instruction = ir_at(printer->function, value);
    const Block *block = ir_block(printer->function, instruction->block);
    put_string(out, "    ");
    if (printer->value_numbers[value])
        put_format(out, "%%%u = %s ", printer->value_numbers[value],
                   ir_type_words.items[instruction->type]);
    put_string(out, ir_opcode_names[instruction->opcode]);
    print_qualifiers(out, instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        put_string(out, i ? ", " : " ");
        if (instruction->opcode == IR_PHI && i < block->predecessor_count)
            put_format(out, "b%u ", printer->block_numbers[block->predecessors[i]]);
        print_value(printer, ir_operand(printer->function, value, i));
    }
    if (ir_has(instruction, OP_HAS_NUMBER))
        put_format(out, "%s %lu", instruction->operand_count ? "," : "", instruction->size);
    if (ir_has(instruction, OP_TERMINATOR))
        print_successors(printer, instruction);
    put_char(out, '\n');
}

static void number_parts(const IrPrinter *printer) {
    const IrFunction *function = printer->function;
    uint32_t block_count = 0, value_count = 0;
    FOR_EACH_BLOCK (block, function) {
        printer->block_numbers[block] = ++block_count;
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *instruction = ir_at(function, value);
            if (instruction->type != IR_VOID || instruction->opcode == IR_ASM)
                printer->value_numbers[value] = ++value_count;
            for (uint32_t i = 0; i < instruction->operand_count; i++) {
                const Instruction *operand = ir_at(function, ir_operand(function, value, i));
                if (operand->opcode == IR_SLOT)
                    printer->is_slot_used[operand->slot] = true;
            }
        }
    }
}

static void print_heading(const IrPrinter *printer) {
    const IrFunction *function = printer->function;
    Buffer *out = printer->out;
    put_format(out, "function %s%s(", function->symbol->linkage == LINK_LOCAL ? "static " : "",
               function->symbol->name);
    for (size_t i = 0; i < function->parameters.count; i++) {
        IrParameter parameter = function->parameters.items[i];
        put_string(out, i ? ", " : "");
        if (parameter.slot)
            put_format(out, "$%u", parameter.slot);
        else
            put_string(out, ir_type_words.items[parameter.type]);
        put_string(out, parameter.is_restricted ? " restrict" : "");
    }
    put_char(out, ')');
    print_convention(out, function->convention);
    put_char(out, '\n');
    if (function->profile.hot_count)
        put_format(out, "    profile %u, calls %.0f, hot %.0f\n", function->profile.identity,
                   (double)function->profile.calls, (double)function->profile.hot_count);
    for (SlotId id = 1; id < function->slots.count; id++) {
        const Slot *slot = &function->slots.items[id];
        if (printer->is_slot_used[id] || slot->is_parameter)
            put_format(out, "    slot $%u, size %lu, alignment %u%s%s\n", id, slot->size,
                       slot->alignment, slot->name ? " # " : "", slot->name ? slot->name : "");
    }
}

void ir_print_function(Buffer *out, const IrFunction *function) {
    IrPrinter printer = {out, function,
                         allocate_zeroed(function->instructions.count, sizeof(uint32_t)),
                         allocate_zeroed(function->blocks.count, sizeof(uint32_t)),
                         allocate_zeroed(function->slots.count, sizeof(bool))};
    number_parts(&printer);
    print_heading(&printer);
    FOR_EACH_BLOCK (id, function) {
        const Block *block = ir_block(function, id);
        put_format(out, "b%u:%s", printer.block_numbers[id], block->label ? " labelled" : "");
        if (function->loops)
            put_format(out, " # loop %u, frequency %.2g", block->loop, block->frequency);
        put_char(out, '\n');
        FOR_EACH_INSTRUCTION (value, function, id)
            print_instruction(&printer, value);
    }
    free(printer.value_numbers);
    free(printer.block_numbers);
    free(printer.is_slot_used);
}

void ir_dump_function(const IrFunction *function, const char *step) {
    Buffer text = {0};
    put_format(&text, "# after %s\n", step);
    ir_print_function(&text, function);
    put_char(&text, '\n');
    fputs(buffer_string(&text), stderr);
    buffer_free(&text);
}
