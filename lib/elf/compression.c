// libdeflate writes and reads zlib's format. It works only on whole buffers, as a section is, and
// for that is about three times as fast as zlib itself.
#include "lib/elf/compression.h"

#include "lib/base/fatal.h"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { BEST_ZLIB_RATIO = 1032, BEST_ZSTD_RATIO = 32768 };

// The second of each makes DWARF as small as GNU's tools do.
static const struct {
    int zlib, zstd;
} levels[] = {[EFFORT_QUICK] = {1, 1}, [EFFORT_USUAL] = {5, 3}};

bool is_plausible_expansion(uint32_t method, size_t stream_length, uint64_t size) {
    return size / (method == METHOD_ZSTD ? BEST_ZSTD_RATIO : BEST_ZLIB_RATIO) <= stream_length;
}

bool expand_stream(uint32_t method, Text stream, char *bytes, size_t size) {
    if (method == METHOD_ZSTD)
        return ZSTD_decompress(bytes, size, stream.bytes, stream.length) == size;
    struct libdeflate_decompressor *expander = libdeflate_alloc_decompressor();
    if (!expander)
        out_of_memory();
    enum libdeflate_result result =
        libdeflate_zlib_decompress(expander, stream.bytes, stream.length, bytes, size, NULL);
    libdeflate_free_decompressor(expander);
    return result == LIBDEFLATE_SUCCESS;
}

size_t compress_stream(uint32_t method, Effort effort, Text plain, char *stream, size_t room) {
    if (method == METHOD_ZSTD) {
        size_t length = ZSTD_compress(stream, room, plain.bytes, plain.length, levels[effort].zstd);
        if (ZSTD_getErrorCode(length) == ZSTD_error_memory_allocation)
            out_of_memory();
        return ZSTD_isError(length) ? 0 : length;
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(levels[effort].zlib);
    if (!compressor)
        out_of_memory();
    size_t length = libdeflate_zlib_compress(compressor, plain.bytes, plain.length, stream, room);
    libdeflate_free_compressor(compressor);
    return length;
}
