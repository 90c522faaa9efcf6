// --address: the region, section, symbol and line of source that hold one address.
#include "binutils/common/command/print.h"
#include "binutils/common/lines/lines.h"
#include "binutils/explain/space/space.h"
#include "lib/base/file.h"
#include "lib/diag/diag.h"

#include <ctype.h>
#include <errno.h>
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

static void put_address(const Space *space, uint64_t address) {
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

// The tools add to a name, as in count.0, stderr@GLIBC_2.2.5 and printf@plt.
static bool is_called(const char *name, const char *wanted) {
    return starts_with(name, wanted) && strchr(".@", name[strlen(wanted)]);
}

void print_address(const Space *space, const char *text) {
    size_t found = 0;
    for (const NamedAddress *name = space->names.items; name < VECTOR_END(space->names); name++) {
        if (!is_called(name->name, text))
            continue;
        put_string(standard_output(), found++ ? "\n" : "");
        put_name(standard_output(),
                 format_string("%s, from %s%s%s", name->name, name->file, name->note ? ": " : "",
                               name->note ? name->note : ""));
        put_char(standard_output(), '\n');
        if (name->address)
            put_address(space, name->address);
    }
    if (found)
        return;
    char *end;
    errno = 0;
    uint64_t address = strtoull(text, &end, 16);
    if (isxdigit((unsigned char)*text) && !*end && !errno)
        put_address(space, address);
    else
        report_error("'%s' is not valid for --address; expected hexadecimal, as in 0x401136, or a "
                     "name in %s",
                     text, space->title);
}
