// The lists are made afresh from the code each time, since passes change it.
#include "cc1/opt/analysis/mentions.h"

#include "cc1/opt/analysis/alias.h"

static void list_mentions_in_code(const IrFunction *function, IrSymbols *list) {
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (value, function, block) {
            const Instruction *user = ir_at(function, value);
            for (uint32_t i = 0; i < user->operand_count; i++) {
                const Instruction *operand = ir_at(function, ir_operands(user)[i]);
                if (operand->opcode == IR_SYMBOL)
                    VECTOR_PUSH(*list, operand->symbol);
            }
        }
    }
}

static void list_mentions_in_data(const IrData *data, IrSymbols *list) {
    for (const IrPiece *piece = data->pieces; piece < data->pieces + data->piece_count; piece++)
        if ((piece->kind == PIECE_ADDRESS && !piece->is_optional) ||
            piece->kind == PIECE_DIFFERENCE)
            VECTOR_PUSH(*list, piece->symbol);
}

IrFunction *body_of(const IrSymbol *symbol) {
    return symbol->function && symbol->function->symbol == symbol ? symbol->function : NULL;
}

void list_mentions(const IrSymbol *symbol, IrSymbols *list) {
    if (body_of(symbol))
        list_mentions_in_code(symbol->function, list);
    else if (symbol->function)
        VECTOR_PUSH(*list, symbol->function->symbol);
    else if (symbol->data)
        list_mentions_in_data(symbol->data, list);
    else if (symbol->alias_of)
        VECTOR_PUSH(*list, symbol->alias_of);
}

bool is_root(const IrSymbol *symbol) {
    if (symbol->alias_of)
        return true;
    if (body_of(symbol) && symbol->function->is_inline_only)
        return false;
    return symbol->is_kept ||
           (!ir_symbol_is_internal(symbol) && (symbol->function || symbol->data));
}

void count_mentions(bool (*reach)(IrSymbol *symbol)) {
    IrSymbols pending = {0};
    for (size_t i = ir_symbols.count; i--;) {
        ir_symbols.items[i]->mentions = 0;
        if (is_root(ir_symbols.items[i]))
            VECTOR_PUSH(pending, ir_symbols.items[i]);
    }
    while (pending.count) {
        IrSymbol *symbol = VECTOR_POP(pending);
        if (!symbol->mentions++ && (!reach || reach(symbol)))
            list_mentions(symbol, &pending);
    }
    VECTOR_FREE(pending);
}

void find_unshared_objects(Arena *scratch) {
    IrSymbols shared = {0};
    for (size_t i = 0; i < ir_symbols.count; i++) {
        IrSymbol *symbol = ir_symbols.items[i];
        symbol->is_unshared = symbol->is_unchanged =
            symbol->data && symbol->linkage == LINK_LOCAL && !symbol->is_kept && !symbol->section &&
            options.file_settings.optimization != OPTIMIZE_DEBUG;
    }
    for (size_t i = 0; i < ir_symbols.count; i++) {
        const IrSymbol *symbol = ir_symbols.items[i];
        if (symbol->mentions && body_of(symbol))
            find_escapes(symbol->function, scratch);
        else if (symbol->mentions)
            list_mentions(symbol, &shared);
    }
    for (size_t i = 0; i < shared.count; i++)
        shared.items[i]->is_unshared = shared.items[i]->is_unchanged = false;
    VECTOR_FREE(shared);
}
