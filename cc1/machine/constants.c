#include "cc1/machine/constants.h"

#include "cc1/ir/vector.h"
#include "lib/base/map.h"

typedef struct Constant {
    uint8_t bytes[LARGEST_VECTOR]; // as many as the symbol has are the key in the map
    IrSymbol *symbol;
} Constant;

static struct {
    Arena arena;
    Map by_bytes;
    VECTOR(Constant *) in_order;
} pool;

IrSymbol *pooled_bytes(const uint8_t *bytes, unsigned size) {
    Constant *constant = map_get(&pool.by_bytes, (Text){(const char *)bytes, size});
    if (!constant) {
        constant = ARENA_NEW(&pool.arena, Constant);
        memcpy(constant->bytes, bytes, size);
        constant->symbol = ir_new_late_label(".LD");
        constant->symbol->size = constant->symbol->alignment = size;
        constant->symbol->is_constant = true;
        map_put(&pool.by_bytes, (Text){(const char *)constant->bytes, size}, constant);
        VECTOR_PUSH(pool.in_order, constant);
    }
    return constant->symbol;
}

IrSymbol *pooled_constant(IrWide bits, unsigned size) {
    uint8_t bytes[sizeof bits];
    write_lane(bytes, IR_I64, 0, bits.low);
    write_lane(bytes, IR_I64, 1, bits.high);
    return pooled_bytes(bytes, size);
}

void drain_constant_pool(void (*write)(IrData *data)) {
    for (size_t i = 0; i < pool.in_order.count; i++) {
        const Constant *constant = pool.in_order.items[i];
        IrType word = ir_integer_of_size(constant->symbol->size);
        unsigned count = constant->symbol->size / ir_size(word);
        IrPiece words[LARGEST_VECTOR / sizeof(uint64_t)];
        for (unsigned k = 0; k < count; k++)
            words[k] = (IrPiece){PIECE_INTEGER, .offset = k * ir_size(word), .size = ir_size(word),
                                 .integer = ir_wrap(word, read_lane(constant->bytes, word, k))};
        write(&(IrData){constant->symbol, words, .piece_count = count});
    }
    pool.in_order.count = 0;
    map_free(&pool.by_bytes);
}
