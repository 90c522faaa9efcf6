// Recognising the shape of a shuffle. Nothing here knows an instruction.
#include "cc1/x86/select/shuffle.h"

static bool draws_on(const Shuffle *shuffle, unsigned source) {
    for (unsigned i = 0; i < shuffle->size; i++)
        if (shuffle->from[i] / SECOND == source)
            return true;
    return false;
}

void normalize_shuffle(Shuffle *shuffle) {
    if (!draws_on(shuffle, 0))
        shuffle->sources[0] = shuffle->sources[1];
    if (!draws_on(shuffle, 1))
        shuffle->sources[1] = shuffle->sources[0];
    shuffle->is_single = shuffle->sources[0].name[0] == shuffle->sources[1].name[0];
    for (unsigned i = 0; i < shuffle->size; i++)
        if (shuffle->from[i] / SECOND == 1 && shuffle->is_second_zero)
            shuffle->from[i] = SECOND + i;
    for (unsigned i = 0; i < shuffle->size && shuffle->is_single; i++)
        if (shuffle->from[i] != ANY_LANE)
            shuffle->from[i] %= SECOND;
    shuffle->is_second_zero &= !shuffle->is_single;
}

// Sets a place that is still free, and tells whether it now has this value.
static bool settle(uint8_t *place, unsigned value) {
    if (*place == ANY_LANE)
        *place = value;
    return *place == value;
}

bool moves_lanes(const Shuffle *shuffle, unsigned width, uint8_t *lanes) {
    memset(lanes, ANY_LANE, shuffle->size / width);
    for (unsigned i = 0; i < shuffle->size; i++) {
        unsigned from = shuffle->from[i];
        if (from != ANY_LANE &&
            (from % width != i % width || !settle(&lanes[i / width], from / width)))
            return false;
    }
    return true;
}

bool stays_within(const Shuffle *shuffle, unsigned size) {
    for (unsigned i = 0; i < shuffle->size; i++)
        if (shuffle->from[i] != ANY_LANE && shuffle->from[i] % SECOND / size != i / size)
            return false;
    return true;
}

bool repeats_lanes(const Shuffle *shuffle, unsigned width, uint8_t *order) {
    uint8_t lanes[LARGEST_VECTOR];
    unsigned count = SSE_SIZE / width;
    if (!stays_within(shuffle, SSE_SIZE) || !moves_lanes(shuffle, width, lanes))
        return false;
    memset(order, ANY_LANE, count);
    for (unsigned i = 0; i < shuffle->size / width; i++)
        if (lanes[i] != ANY_LANE &&
            !settle(&order[i % count], lanes[i] * width / SECOND * count + lanes[i] % count))
            return false;
    return true;
}

static bool fits_in_order(const Shuffle *shuffle, const uint8_t *pattern, unsigned first) {
    for (unsigned i = 0; i < shuffle->size; i++) {
        unsigned from = shuffle->from[i], given = pattern[i % SSE_SIZE];
        unsigned source = shuffle->is_single ? 0 : given / SSE_SIZE ^ first;
        unsigned offset =
            source && shuffle->is_second_zero ? i : i - i % SSE_SIZE + given % SSE_SIZE;
        if (from != ANY_LANE && from != source * SECOND + offset)
            return false;
    }
    return true;
}

bool fits_pattern(const Shuffle *shuffle, const uint8_t pattern[SSE_SIZE], Operand operands[2]) {
    for (unsigned first = 0; first < 2; first++) {
        operands[0] = shuffle->sources[first];
        operands[1] = shuffle->sources[!first];
        if (fits_in_order(shuffle, pattern, first))
            return true;
    }
    return false;
}

Shuffle part_of_shuffle(const Shuffle *shuffle, unsigned source) {
    Shuffle part = *shuffle;
    for (unsigned i = 0; i < shuffle->size; i++)
        if (part.from[i] / SECOND != source)
            part.from[i] = ANY_LANE;
    normalize_shuffle(&part);
    return part;
}
