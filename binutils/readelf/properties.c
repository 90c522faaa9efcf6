// GNU's property notes, which say what a file needs of the processor and which protections its code
// was built for.
#include "binutils/common/machine/machine.h"
#include "binutils/readelf/notes.h"

enum { HEADER_SIZE = 8, MASK_SIZE = 4 };

static const PropertyMask *find_mask(unsigned machine, uint32_t type) {
    static const PropertyMask needed = {GNU_PROPERTY_1_NEEDED, "1_needed",
                                        "indirect external access|", "<None>"};
    for (const PropertyMask *mask = machine_of(machine)->properties; mask && mask->type; mask++)
        if (mask->type == type)
            return mask;
    return type == needed.type ? &needed : NULL;
}

static bool put_mask(const Subject *subject, uint32_t type, Text data) {
    Buffer *out = subject->out;
    const PropertyMask *mask = find_mask(subject->object->header.e_machine, type);
    if (!mask || data.length != MASK_SIZE)
        return false;
    uint64_t bits = object_load(subject->object, data.bytes, MASK_SIZE);
    put_format(out, "%s: %s", mask->title, bits ? "" : mask->if_none);
    for (uint64_t rest = put_bit_names(out, bits, mask->bit_names, ", "); rest; rest &= rest - 1)
        put_format(out, "%s<unknown: %" PRIx64 ">", rest == bits ? "" : ", ", rest & -rest);
    return true;
}

static void put_property(const Subject *subject, uint32_t type, Text data) {
    Buffer *out = subject->out;
    if (type == GNU_PROPERTY_STACK_SIZE && data.length == object_word_size(subject->object)) {
        put_format(out, "stack size: %#" PRIx64,
                   object_load(subject->object, data.bytes, data.length));
    } else if (type == GNU_PROPERTY_NO_COPY_ON_PROTECTED) {
        put_string(out, "no copy on protected ");
    } else if (!put_mask(subject, type, data)) {
        put_format(out, "<%s type %#x data: ",
                   type < GNU_PROPERTY_LOPROC   ? "unknown"
                   : type < GNU_PROPERTY_LOUSER ? "processor-specific"
                                                : "application-specific",
                   type);
        for (size_t i = 0; i < data.length; i++)
            put_format(out, "%02x ", (uint8_t)data.bytes[i]);
        put_char(out, '>');
    }
}

void print_properties(const Subject *subject, Text properties) {
    const Object *object = subject->object;
    put_string(subject->out, "      Properties: ");
    for (size_t at = 0; at < properties.length;) {
        bool has_header = range_fits(at, HEADER_SIZE, properties.length);
        uint64_t size = has_header ? object_load(object, properties.bytes + at + 4, 4) : 0;
        if (!range_fits(at + HEADER_SIZE, size, properties.length)) {
            object_error(object, "a note of properties is truncated or damaged");
            break;
        }
        if (at)
            put_string(subject->out, subject->settings->wide ? ", " : "\n\t");
        put_property(subject, object_load(object, properties.bytes + at, 4),
                     (Text){properties.bytes + at + HEADER_SIZE, size});
        at += HEADER_SIZE + align_up(size, object_word_size(subject->object));
    }
    put_char(subject->out, '\n');
}
