#include "zstd.h"
#include "slurp.h"

int main(int argc, char **argv) {
    size_t size;
    unsigned char *plain = slurp(argv[1], &size), *packed = malloc(2 * size), *back = malloc(size);
    for (int level = 1; level <= 13; level += 3) {
        size_t length = ZSTD_compress(packed, 2 * size, plain, size, level);
        for (int round = 0; round < 8; round++)
            ZSTD_decompress(back, size, packed, length);
        printf("%zu %u %u\n", length, digest(0, packed, length), digest(0, back, size));
    }
}
