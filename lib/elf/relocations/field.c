#include "lib/elf/relocations/field.h"

static uint64_t low_bits(unsigned count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

// A field of whole bytes is one run.
static unsigned count_runs(const RelocationField *field) {
    return MAX(field->run_count, 1);
}

static BitRun run_at(const RelocationField *field, unsigned index) {
    return field->run_count ? field->runs[index] : (BitRun){.length = field->bits};
}

static uint64_t load_bytes(const RelocationField *field, const void *place) {
    uint64_t bytes = 0;
    memcpy(&bytes, place, field->width);
    return bytes;
}

void field_write(const RelocationField *field, void *place, uint64_t value) {
    uint64_t bytes = load_bytes(field, place), number = value >> field->shift;
    for (unsigned i = 0; i < count_runs(field); i++) {
        BitRun run = run_at(field, i);
        uint64_t mask = low_bits(run.length);
        bytes = (bytes & ~(mask << run.to)) | (number >> run.from & mask) << run.to;
    }
    memcpy(place, &bytes, field->width);
}

uint64_t field_read(const RelocationField *field, const void *place) {
    uint64_t bytes = load_bytes(field, place), number = 0;
    for (unsigned i = 0; i < count_runs(field); i++) {
        BitRun run = run_at(field, i);
        number |= (bytes >> run.to & low_bits(run.length)) << run.from;
    }
    return number << field->shift;
}

int64_t field_read_signed(const RelocationField *field, const void *place) {
    uint64_t sign = field->bits ? (uint64_t)1 << (field->bits - 1) : 0;
    return (int64_t)((field_read(field, place) ^ sign) - sign);
}
