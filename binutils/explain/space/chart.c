// The address space in a terminal, with high addresses at the top as in textbooks:
//
//     0x7ffd0cb6e000 +-----------+
//                    | stack     | rw-   132 KiB  calls and local variables
//     0x7ffd0cb4d000 +-----------+
//                    :           :      58.3 GiB  gap
#include "binutils/common/command/print.h"
#include "binutils/explain/space/space.h"

#include <inttypes.h>

enum { KIBI = 1024, BOX_WIDTH = 9, AMOUNT_WIDTH = 9, DESCRIPTION_WIDTH = 46 };

static char *show_size(uint64_t size) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    double scaled = (double)size;
    for (; scaled >= KIBI; unit++)
        scaled /= KIBI;
    return format_string("%.*f %s", scaled != (double)(int)scaled, scaled, units[unit]);
}

static char *with_commas(uint64_t number) {
    return number < 1000
               ? format_string("%" PRIu64, number)
               : format_string("%s,%03" PRIu64, with_commas(number / 1000), number % 1000);
}

char *show_share(const Space *space) {
    uint64_t used = space_in_use(space);
    return format_string("%s (%s bytes) of %s, or 1 part in %s", show_size(used), with_commas(used),
                         show_size(user_space_size(space)),
                         with_commas(used ? user_space_size(space) / used : 0));
}

typedef struct Chart {
    Buffer *out;
    int address_width;
} Chart;

static void put_edge(Chart chart, uint64_t address) {
    put_format(chart.out, "%*s +", chart.address_width, format_string("0x%" PRIx64, address));
    put_repeated(chart.out, '-', BOX_WIDTH + 2);
    put_string(chart.out, "+\n");
}

static void put_gap(Chart chart, uint64_t start, uint64_t end) {
    put_format(chart.out, "%*s : %*s :     %*s  gap\n", chart.address_width, "", BOX_WIDTH, "",
               AMOUNT_WIDTH, show_size(end - start));
    put_edge(chart, start);
}

// A long description makes the box taller.
static void put_region(Chart chart, const Region *region) {
    const char *rest = region->description;
    do {
        bool is_first = rest == region->description;
        size_t length = strlen(rest);
        const char *space =
            length > DESCRIPTION_WIDTH ? memrchr(rest, ' ', DESCRIPTION_WIDTH) : NULL;
        length = space ? (size_t)(space - rest) : length;
        put_format(chart.out, "%*s | %-*s | %3s %*s  ", chart.address_width, "", BOX_WIDTH,
                   is_first ? region_kind_names[region->kind] : "", is_first ? region->access : "",
                   AMOUNT_WIDTH, is_first ? show_size(region->end - region->start) : "");
        put_name_text(chart.out, (Text){rest, length});
        put_char(chart.out, '\n');
        rest += length + (space != NULL);
    } while (*rest);
    put_edge(chart, region->start);
}

static void put_totals(Buffer *out, const Space *space) {
    uint64_t totals[REGION_KIND_COUNT] = {0};
    for (size_t i = 0; i < space->regions.count; i++) {
        const Region *region = &space->regions.items[i];
        totals[region->kind] += region->end - region->start;
    }
    put_format(out, "\nIn use: %s\n", show_share(space));
    for (RegionKind kind = 0; kind < REGION_KIND_COUNT; kind++)
        if (totals[kind])
            put_format(out, "    %-*s %*s %5.1f%%\n", BOX_WIDTH, region_kind_names[kind],
                       AMOUNT_WIDTH, show_size(totals[kind]),
                       100.0 * (double)totals[kind] / (double)space_in_use(space));
}

void print_chart(const Space *space) {
    uint64_t top = space->regions.count ? VECTOR_LAST(space->regions).end : 0;
    if (space->is_live)
        top = MAX(top, user_space_size(space));
    Chart chart = {standard_output(), strlen(format_string("0x%" PRIx64, top))};
    put_string(chart.out, "The address space of ");
    put_name(chart.out, space->title);
    put_string(chart.out, space->is_movable ? ", counted from wherever it is loaded\n\n" : "\n\n");
    put_edge(chart, top);
    for (size_t i = space->regions.count; i--;) {
        const Region *region = &space->regions.items[i];
        if (region->end < top)
            put_gap(chart, region->end, top);
        put_region(chart, region);
        top = region->start;
    }
    if (top)
        put_gap(chart, 0, top);
    put_totals(chart.out, space);
    if (!space->is_live)
        put_string(chart.out,
                   "The heap, the libraries and the stack come when it runs: see --pid.\n");
}
