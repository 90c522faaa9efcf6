// The text is read a line at a time, as words. A value or a block may be named before it is
// defined, so each name gets its place at its first mention.
#include "cc1/ir/parse.h"

#include "cc1/ir/edit.h"
#include "cc1/ir/fold.h"
#include "cc1/ir/print.h"
#include "cc1/ir/vector.h"
#include "cc1/ir/verify.h"
#include "lib/base/map.h"
#include "lib/diag/diag.h"

#include <ctype.h>

enum { MOST_SLOTS = 1 << 16 };

// One operand of a phi, which is stored once the edges are known.
typedef struct PhiOperand {
    Value phi, value;
    BlockId from;
} PhiOperand;

typedef struct IrParser {
    Place place;
    char *line;       // what is left of it
    const char *word; // the next one, or "" at the end of the line
    IrFunction *function;
    Map names; // of values and blocks
    VECTOR(PhiOperand) phi_operands;
    VECTOR(Value) operands;
    VECTOR(BlockId) successors;
    VECTOR(IrCase) cases;
} IrParser;

static _Noreturn void refuse(const IrParser *parser, const char *problem, const char *subject) {
    diag_report(SEVERITY_ERROR, &parser->place, "%s '%s'", problem, subject);
    exit(EXIT_FAILURE);
}

// ---- Words

static const char *take_word(IrParser *parser) {
    const char *word = parser->word, *next = strtok_r(NULL, " \t\r,()=", &parser->line);
    parser->word = next ? next : "";
    return word;
}

static bool accept(IrParser *parser, const char *word) {
    return string_equal(parser->word, word) && take_word(parser);
}

// The word's index, or -1.
static int accept_one_of(IrParser *parser, IrWords words) {
    for (unsigned i = 0; i < words.count; i++)
        if (words.items[i] && accept(parser, words.items[i]))
            return (int)i;
    return -1;
}

static int64_t to_number(const IrParser *parser, const char *digits) {
    char *end;
    int64_t number = (int64_t)strtoull(digits, &end, 0);
    if (end == digits || *end)
        refuse(parser, "expected a number, not", digits);
    return number;
}

static int64_t take_number(IrParser *parser) {
    return to_number(parser, take_word(parser));
}

static IrType take_type(IrParser *parser) {
    int type = accept_one_of(parser, ir_type_words);
    if (type < 0)
        refuse(parser, "expected a type, not", parser->word);
    return type;
}

// ---- Names

static uint32_t *name_entry(IrParser *parser, Text name) {
    void **entry = map_slot(&parser->names, name);
    if (!*entry)
        *entry = ARENA_NEW(&parser->function->arena, uint32_t);
    return *entry;
}

static BlockId take_block(IrParser *parser) {
    const char *word = take_word(parser);
    if (word[0] != 'b')
        refuse(parser, "expected a block, not", word);
    BlockId *block = name_entry(parser, (Text){word, strcspn(word, ":")});
    return *block ? *block : (*block = ir_new_block(parser->function));
}

// A name stands for a placeholder, which its definition replaces.
static Value take_name(IrParser *parser) {
    Value *value = name_entry(parser, text_of(take_word(parser)));
    return *value ? *value : (*value = ir_new_instruction(parser->function, IR_NOTHING, 0, 0));
}

static SlotId take_slot(IrParser *parser) {
    const char *word = take_word(parser);
    int64_t slot = word[0] == '$' ? to_number(parser, word + 1) : 0;
    if (slot < 1 || slot > MOST_SLOTS)
        refuse(parser, "expected a slot, not", word);
    while (parser->function->slots.count <= (size_t)slot)
        ir_new_slot(parser->function, 0, 1);
    return slot;
}

// IR_VOID if there is none.
static IrType type_named(Text name) {
    for (unsigned type = 0; type < ir_type_words.count; type++)
        if (text_is(name, ir_type_words.items[type]))
            return type;
    return IR_VOID;
}

// Numbers with colons between them.
static void read_lanes(const IrParser *parser, const char *word, IrType lane, unsigned count,
                       uint8_t *bytes) {
    const char *at = word;
    for (unsigned i = 0; i < count; i++) {
        char *end;
        write_lane(bytes, lane, i, strtoull(at, &end, 0));
        if (end == at || *end != (i + 1 < count ? ':' : 0))
            refuse(parser, "expected a number for each lane, not", word);
        at = end + 1;
    }
}

static Value take_constant(IrParser *parser) {
    const char *word = take_word(parser), *number = strchr(word, ':');
    IrType type = number ? type_named((Text){word, number - word}) : IR_VOID;
    if (type == IR_VOID)
        refuse(parser, "expected an operand, not", word);
    if (string_equal(++number, "undefined"))
        return ir_undefined(parser->function, type);
    if (ir_is_vector(type)) {
        uint8_t bytes[LARGEST_VECTOR];
        read_lanes(parser, number, IR_I64, lane_count(type, IR_I64), bytes);
        return ir_vector_constant(parser->function, type, bytes);
    }
    if (ir_is_floating(type))
        return ir_floating_constant(parser->function, type,
                                    floating_parse(ir_format(type), number));
    return ir_constant(parser->function, type, to_number(parser, number));
}

static Value take_operand(IrParser *parser) {
    switch (parser->word[0]) {
    case '%': return take_name(parser);
    case '$': return ir_slot_address(parser->function, take_slot(parser));
    case '@': return ir_symbol_address(parser->function, ir_named_symbol(take_word(parser) + 1));
    default: return take_constant(parser);
    }
}

// ---- Instructions

static void take_likely_callee(IrParser *parser, IrCall *call) {
    IrLikelyCallee *callee = &call->likely_callees[call->likely_callees->percent != 0];
    callee->identity = take_number(parser);
    callee->percent = take_number(parser);
}

static bool accept_call_qualifier(IrParser *parser, IrCall *call) {
    int effect = accept_one_of(parser, ir_effect_words);
    if (effect >= 0)
        call->effects |= 1 << effect;
    else if (accept(parser, "variadic"))
        call->is_variadic = true;
    else if (accept(parser, "ms_abi"))
        call->convention = CONVENTION_MICROSOFT;
    else if (accept(parser, "convention"))
        call->convention = take_number(parser);
    else if (accept(parser, "tail"))
        call->is_tail = true;
    else if (accept(parser, "unwinds"))
        call->may_unwind = true;
    else if (accept(parser, "lands"))
        call->lands = true;
    else if (accept(parser, "often"))
        take_likely_callee(parser, call);
    else
        return false;
    return true;
}

static MemoryOrder take_order(IrParser *parser) {
    int order = accept_one_of(parser, ir_variant_words(IR_FENCE, IR_VOID));
    if (order < 0)
        refuse(parser, "expected a memory order, not", parser->word);
    return order;
}

static const uint8_t *take_shuffle_order(IrParser *parser, const Instruction *shuffle) {
    const char *word = take_word(parser);
    uint8_t order[LARGEST_VECTOR];
    if (!ir_is_vector(shuffle->type) || !ir_is_lane(shuffle->lane))
        refuse(parser, "expected a vector and the type of its lanes before", word);
    unsigned count = lane_count(shuffle->type, shuffle->lane);
    read_lanes(parser, word, IR_I8, count, order);
    for (unsigned i = 0; i < count; i++)
        if (order[i] >= 2 * count && order[i] != ANY_LANE)
            refuse(parser, "there is no such lane as one of", word);
    return ir_lasting_bytes(order, count);
}

static bool accept_tag_part(IrParser *parser, AccessTag *tag) {
    if (accept(parser, "as")) {
        int kind = accept_one_of(parser, ir_access_words);
        if (kind < 0)
            refuse(parser, "expected a kind of access, not", parser->word);
        tag->kind = kind;
    } else if (accept(parser, "to")) {
        tag->pointee = take_number(parser);
    } else if (accept(parser, "variable")) {
        tag->member = MEMBER_OF_NOTHING;
    } else if (accept(parser, "member")) {
        tag->member = take_number(parser);
    } else if (accept(parser, "record")) {
        tag->record = take_number(parser);
    } else if (accept(parser, "restrict")) {
        tag->based = take_number(parser);
        tag->apart = take_number(parser);
    } else if (accept(parser, "inlined")) {
        tag->inlined_based = take_number(parser);
        tag->inlined_apart = take_number(parser);
    } else {
        return false;
    }
    return true;
}

static bool accept_qualifier(IrParser *parser, Instruction *model) {
    int detail = model->lane || model->opcode == IR_REDUCE
                     ? accept_one_of(parser, ir_lane_words(model->opcode))
                     : -1;
    if (detail >= 0) {
        model->size = detail;
        return true;
    }
    int flag = accept_one_of(parser, ir_flag_words);
    int variant =
        flag < 0 ? accept_one_of(parser, ir_variant_words(model->opcode, model->type)) : -1;
    if (flag >= 0)
        model->flags |= 1 << flag;
    else if (variant >= 0)
        model->variant = variant;
    else if (accept(parser, "variant"))
        model->variant = take_number(parser);
    else if (model->opcode == IR_SHUFFLE && accept(parser, "order"))
        model->bytes = take_shuffle_order(parser, model);
    else if (model->opcode == IR_COMPARE && accept(parser, "quiet"))
        model->integer = 1;
    else if (model->opcode == IR_COMPARE_EXCHANGE && accept(parser, "else"))
        model->failure_order = take_order(parser);
    else if (ir_has_tag(model))
        return accept_tag_part(parser, &model->tag);
    else
        return model->opcode == IR_CALL && accept_call_qualifier(parser, model->call);
    return true;
}

static void parse_successors(IrParser *parser, Instruction *terminator) {
    IrFunction *function = parser->function;
    parser->successors.count = parser->cases.count = 0;
    while (parser->word[0] == 'b') {
        BlockId successor = take_block(parser);
        VECTOR_PUSH(parser->successors, successor);
    }
    ir_set_successors(function, function->last_block, parser->successors.items,
                      parser->successors.count);
    if (terminator->opcode != IR_SWITCH)
        return;
    while (accept(parser, "case")) {
        int64_t low = take_number(parser), high = take_number(parser);
        IrCase entry = {low, high, take_number(parser)};
        VECTOR_PUSH(parser->cases, entry);
    }
    terminator->table = ARENA_NEW(&function->arena, IrSwitch);
    *terminator->table = (IrSwitch){
        arena_copy(&function->arena, parser->cases.items, parser->cases.count * sizeof(IrCase)),
        .count = parser->cases.count};
}

static void parse_counts(IrParser *parser) {
    Block *block = ir_block(parser->function, parser->function->last_block);
    block->counts = ARENA_ARRAY(&parser->function->arena, float, block->successor_count);
    for (uint32_t i = 0; i < block->successor_count; i++)
        block->counts[i] = (float)(uint64_t)take_number(parser);
}

static Value parse_operation(IrParser *parser, Opcode opcode, IrType type) {
    IrFunction *function = parser->function;
    Instruction model = {.opcode = opcode, .type = type};
    if (opcode == IR_CALL)
        model.call = ARENA_NEW(&function->arena, IrCall);
    while (accept_qualifier(parser, &model))
        continue;
    parser->operands.count = 0;
    while (*parser->word && !isdigit((uint8_t)*parser->word) && !accept(parser, "->")) {
        Value operand = take_operand(parser);
        VECTOR_PUSH(parser->operands, operand);
    }
    const Instruction *callee =
        ir_at(function, parser->operands.count ? *parser->operands.items : 0);
    if (opcode == IR_CALL && callee->opcode == IR_SYMBOL)
        ir_runtime_function(callee->symbol->name)->is_library_function =
            !callee->symbol->is_defined;
    if (ir_has(&model, OP_HAS_NUMBER))
        model.size = take_number(parser);
    if (ir_has(&model, OP_TERMINATOR))
        parse_successors(parser, &model);
    if (ir_has(&model, OP_TERMINATOR) && accept(parser, "counts"))
        parse_counts(parser);
    IrBuilder builder = {.function = function, .block = function->last_block};
    Value value =
        build_operation(&builder, opcode, type, parser->operands.items, parser->operands.count);
    ir_at(function, value)->flags = model.flags;
    ir_at(function, value)->variant = model.variant;
    ir_at(function, value)->integer = model.integer;
    return value;
}

static Value parse_phi(IrParser *parser, IrType type) {
    IrBuilder builder = {.function = parser->function, .block = parser->function->last_block};
    Value phi = build_operation(&builder, IR_PHI, type, NULL, 0);
    while (*parser->word) {
        BlockId from = take_block(parser);
        PhiOperand operand = {phi, take_operand(parser), from};
        VECTOR_PUSH(parser->phi_operands, operand);
    }
    return phi;
}

static void parse_instruction(IrParser *parser) {
    const char *spelling = parser->word;
    Value name = spelling[0] == '%' ? take_name(parser) : 0;
    IrType type = name ? take_type(parser) : IR_VOID;
    const char *operation = parser->word;
    int opcode = accept_one_of(parser, (IrWords){ir_opcode_names, IR_OPCODE_COUNT});
    if (opcode < 0 || opcode == IR_NOTHING || ir_opcode_properties[opcode] & OP_FLOATING ||
        ir_opcode_properties[opcode] & OP_HAS_FORM || opcode == IR_ASM || opcode == IR_ASM_GOTO)
        refuse(parser, "cannot read the operation", operation);
    if (!parser->function->last_block)
        refuse(parser, "expected a block before", spelling);
    if (name && ir_resolve(parser->function, name))
        refuse(parser, "there is a second definition of", spelling);
    Value value =
        opcode == IR_PHI ? parse_phi(parser, type) : parse_operation(parser, opcode, type);
    if (name)
        ir_replace(parser->function, name, value);
}

// ---- Functions

static void begin_function(IrParser *parser) {
    bool is_static = accept(parser, "static");
    IrSymbol *symbol = ir_named_symbol(take_word(parser));
    IrFunction *function = parser->function = allocate_zeroed(1, sizeof *function);
    ir_function_reset(function, symbol);
    symbol->function = function;
    symbol->is_function = symbol->is_defined = true;
    symbol->linkage = is_static ? LINK_LOCAL : LINK_GLOBAL;
    while (*parser->word) {
        if (accept(parser, "ms_abi")) {
            function->convention = CONVENTION_MICROSOFT;
            continue;
        }
        if (accept(parser, "convention")) {
            function->convention = take_number(parser);
            continue;
        }
        IrParameter parameter = {.slot = parser->word[0] == '$' ? take_slot(parser) : 0};
        if (parameter.slot)
            function->slots.items[parameter.slot].is_parameter = true;
        else
            parameter.type = take_type(parser);
        parameter.is_restricted = accept(parser, "restrict");
        VECTOR_PUSH(function->parameters, parameter);
    }
}

// Gives each operand to the first edge from its block that has none yet.
static void store_phi_operand(IrFunction *function, PhiOperand operand) {
    const Instruction *phi = ir_at(function, operand.phi);
    const Block *block = ir_block(function, phi->block);
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        if (block->predecessors[i] == operand.from && !ir_operands(phi)[i]) {
            ir_operands(phi)[i] = operand.value;
            return;
        }
    }
}

static void finish_function(IrParser *parser) {
    IrFunction *function = parser->function;
    if (!function)
        return;
    ir_link_blocks(function);
    while (parser->phi_operands.count)
        store_phi_operand(function, VECTOR_POP(parser->phi_operands));
    ir_settle(function);
    const char *fault = ir_verify(function, &function->arena);
    if (fault)
        fatal("%s: in function '%s': %s", parser->place.file, function->symbol->name, fault);
    map_free(&parser->names);
}

static void parse_line(IrParser *parser) {
    IrFunction *function = parser->function;
    if (!function) {
        refuse(parser, "expected a function, not", parser->word);
    } else if (accept(parser, "slot")) {
        SlotId slot = take_slot(parser);
        if (accept(parser, "size"))
            function->slots.items[slot].size = take_number(parser);
        if (accept(parser, "alignment"))
            function->slots.items[slot].alignment = take_number(parser);
    } else if (accept(parser, "profile")) {
        function->profile.identity = take_number(parser);
        if (accept(parser, "calls"))
            function->profile.calls = (float)(uint64_t)take_number(parser);
        if (accept(parser, "hot"))
            function->profile.hot_count = (float)(uint64_t)take_number(parser);
    } else if (ends_with(parser->word, ":")) {
        const char *name = parser->word;
        BlockId block = take_block(parser);
        if (ir_block(function, block)->is_placed)
            refuse(parser, "there is a second definition of", name);
        ir_place_block(function, block, function->last_block);
    } else {
        parse_instruction(parser);
    }
    if (*parser->word)
        refuse(parser, "expected the end of the line, not", parser->word);
}

IrFunctions ir_parse(const char *file_name, Text text) {
    IrParser parser = {.place.file = file_name};
    IrFunctions functions = {0};
    char *copy = text_to_string(text), *rest = copy;
    while (rest) {
        parser.line = strsep(&rest, "\n");
        parser.line[strcspn(parser.line, "#")] = 0;
        parser.place.line++;
        take_word(&parser);
        if (accept(&parser, "function")) {
            finish_function(&parser);
            begin_function(&parser);
            VECTOR_PUSH(functions, parser.function);
        } else if (*parser.word) {
            parse_line(&parser);
        }
    }
    finish_function(&parser);
    free(copy);
    VECTOR_FREE(parser.phi_operands);
    VECTOR_FREE(parser.operands);
    VECTOR_FREE(parser.successors);
    VECTOR_FREE(parser.cases);
    return functions;
}
