// --address: the region, section, symbol and line of source that hold one address.
#include "binutils/common/command/print.h"
#include "binutils/common/lines/lines.h"
#include "binutils/explain/space/space.h"
#include "lib/base/file.h"

#include <inttypes.h>

static const Landmark *put_landmark(const Space *space, const Ranges *ranges, const char *title,
                                    uint64_t address) {
    const Range *range = ranges_next(ranges, address, NULL);
    if (!range)
        return NULL;
    const Landmark *landmark = &space->landmarks.items[range->item];
    put_format(standard_output(), "    %-8s ", title);
    put_name(standard_output(), format_string("%s+0x%" PRIx64 " in %s", landmark->name,
                                              address - range->start, landmark->module->name));
    put_char(standard_output(), '\n');
    return landmark;
}

static void put_source_line(const Landmark *section, uint64_t address) {
    Lines *lines = lines_open(&section->module->object);
    SourceFrames frames = lines_find(lines, section->section, address - section->shift);
    if (frames.count && frames.items[0].file && frames.items[0].line) {
        put_string(standard_output(), "    source   ");
        put_name(standard_output(), path_base_name(frames.items[0].file));
        put_format(standard_output(), ":%u\n", frames.items[0].line);
    }
    lines_close(lines);
}

void print_address(const Space *space, uint64_t address) {
    Buffer *out = standard_output();
    put_format(out, "0x%" PRIx64 " is ", address);
    for (size_t i = 0; i < space->regions.count; i++) {
        const Region *region = &space->regions.items[i];
        if (address < region->start || address >= region->end)
            continue;
        put_format(out, "in %s (%s)\n    region   0x%" PRIx64 " to 0x%" PRIx64,
                   region_kind_names[region->kind], region->access, region->start, region->end);
        if (space->is_live)
            put_name(out, format_string(", %s", region->description));
        put_char(out, '\n');
        const Landmark *section = put_landmark(space, &space->sections, "section", address);
        put_landmark(space, &space->symbols, "symbol", address);
        if (section)
            put_source_line(section, address);
        return;
    }
    put_string(out, address >= KERNEL_SPACE_START ? "the kernel's: no program may touch it\n"
                    : space->is_live ? "not mapped: touching it is a segmentation fault\n"
                                     : "in none of the file's segments\n");
}
