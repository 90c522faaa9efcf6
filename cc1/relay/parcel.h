// Copies of the IR that another thread can use while this one goes on.
#pragma once

#include "cc1/ir/ir.h"

// What one function or object needs besides itself.
typedef struct Parcel {
    Arena *arena;
    size_t size; // roughly, in bytes
    uint64_t number;
    struct Snapshot *snapshots;
} Parcel;

// For the sender. Data that will be held to the end of the file keeps the true symbols, since it is
// written as they are then.
Parcel new_parcel(Arena *arena);
IrFunction *pack_function(Parcel *parcel, const IrFunction *function);
IrData *pack_data(Parcel *parcel, const IrData *data, bool is_held);
Text pack_text(Parcel *parcel, Text text);

// For the receiver, before and after it uses what was packed.
void open_parcel(const Parcel *parcel);
void close_parcel(const Parcel *parcel);

// A function that may be changed and grow. It is good until the next call.
IrFunction *unpack_function(const IrFunction *packed);
