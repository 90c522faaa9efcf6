#include "cc1/machine/constants.h"

#include "lib/base/map.h"

typedef struct Constant {
    IrWide bits; // its first `size` bytes are the key in the map
    IrSymbol *symbol;
} Constant;

static struct {
    Arena arena;
    Map by_bytes;
    VECTOR(Constant *) in_order;
} pool;

IrSymbol *pooled_constant(IrWide bits, unsigned size) {
    Constant *constant = map_get(&pool.by_bytes, (Text){(const char *)&bits, size});
    if (!constant) {
        constant = ARENA_NEW(&pool.arena, Constant);
        *constant = (Constant){bits, ir_new_private_symbol(".LD")};
        constant->symbol->size = constant->symbol->alignment = size;
        constant->symbol->is_constant = true;
        map_put(&pool.by_bytes, (Text){(const char *)&constant->bits, size}, constant);
        VECTOR_PUSH(pool.in_order, constant);
    }
    return constant->symbol;
}

void drain_constant_pool(void (*write)(IrData *data)) {
    for (size_t i = 0; i < pool.in_order.count; i++) {
        const Constant *constant = pool.in_order.items[i];
        uint64_t size = constant->symbol->size;
        IrPiece halves[] = {
            {PIECE_INTEGER, .size = MIN(size, 8), .integer = (int64_t)constant->bits.low},
            {PIECE_INTEGER, .offset = 8, .size = 8, .integer = (int64_t)constant->bits.high},
        };
        write(&(IrData){constant->symbol, halves, .piece_count = size > 8 ? 2 : 1});
    }
}
