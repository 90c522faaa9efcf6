// The optimiser stands between lowering and the back end at every level but -O0.
#pragma once

#include "cc1/ir/sink.h"
#include "lib/base/buffer.h"

typedef enum ItemKind { ITEM_FUNCTION, ITEM_DATA, ITEM_ASSEMBLY, ITEM_CONSTRUCTOR } ItemKind;

// One thing that lowering sent.
typedef struct Item {
    ItemKind kind;
    IrSymbol *symbol;
    Text assembly;
    unsigned priority;
    bool is_destructor;
} Item;

// Is shown the file between its inlining and its last stage, with the mentions counted.
typedef void ItemWatcher(const Item *items, size_t count);

// Returns a sink that keeps the whole file. When that is finished it optimises the functions, and
// sends them and the data on to `backend` in their first order, but for what nothing uses.
// `watcher` may be NULL.
const IrSink *optimizer_begin(const IrSink *backend, ItemWatcher *watcher);

// The same steps one at a time, for -flto. A function is attached to its symbol once it has had the
// first stage. finish_symbol runs the last, and tells whether the symbol's mentions are to be kept.
void attach_body(IrFunction *function);
void work_on_each(void (*work)(IrFunction *function, Arena *scratch));
void inline_everywhere(void);
bool finish_symbol(IrSymbol *symbol);
void send_items(const IrSink *backend, const Item *items, size_t count);

// For a function that asks for optimisation in a file at -O0, where no other body is at hand to
// learn from. The tables that the passes make go to `backend`.
void optimize_alone(IrFunction *function, Arena *scratch, const IrSink *backend);

// For -fpasses: reads functions as text, runs the passes named in a list with commas on each in
// turn, and prints the results.
void optimize_text(Buffer *out, Text text, const char *pass_names);
