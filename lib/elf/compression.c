#include "lib/elf/compression.h"

#include <zlib.h>
#include <zstd.h>

enum { BEST_ZLIB_RATIO = 1032, BEST_ZSTD_RATIO = 32768 };

bool is_plausible_expansion(uint32_t method, size_t stream_length, uint64_t size) {
    return size / (method == METHOD_ZSTD ? BEST_ZSTD_RATIO : BEST_ZLIB_RATIO) <= stream_length;
}

bool expand_stream(uint32_t method, Text stream, char *bytes, size_t size) {
    if (method == METHOD_ZSTD)
        return ZSTD_decompress(bytes, size, stream.bytes, stream.length) == size;
    uLongf given = size;
    return uncompress((Bytef *)bytes, &given, (const Bytef *)stream.bytes, stream.length) == Z_OK &&
           given == size;
}
