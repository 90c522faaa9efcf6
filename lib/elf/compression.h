// Compressed sections. The header of one names a method and claims a size, and the stream that
// follows must give exactly that many bytes. Any thread may call these functions.
#pragma once

#include "lib/base/text.h"

enum { METHOD_ZLIB = 1, METHOD_ZSTD = 2 }; // the values of ch_type

static inline bool is_known_compression(uint32_t method) {
    return method == METHOD_ZLIB || method == METHOD_ZSTD;
}

// Whether any stream this long could give `size` bytes. Ask before finding memory for them.
bool is_plausible_expansion(uint32_t method, size_t stream_length, uint64_t size);

bool expand_stream(uint32_t method, Text stream, char *bytes, size_t size);

// Building wants speed. objcopy compresses files that are to be kept.
typedef enum Effort { EFFORT_QUICK, EFFORT_USUAL } Effort;

// Returns the length of the stream, or 0 if `room` is too little for it.
size_t compress_stream(uint32_t method, Effort effort, Text plain, char *stream, size_t room);
