#include "binutils/common/object/notes.h"

bool note_next(const Object *object, Text *rest, uint64_t alignment, Note *note) {
    if (!rest->length)
        return false;
    if (rest->length < sizeof(GElf_Nhdr))
        return object_error(object, "a note is truncated");
    alignment = alignment == 8 ? 8 : 4;
    uint64_t owner_size = object_load(object, rest->bytes + offsetof(GElf_Nhdr, n_namesz), 4);
    uint64_t size = object_load(object, rest->bytes + offsetof(GElf_Nhdr, n_descsz), 4);
    uint64_t start = align_up(sizeof(GElf_Nhdr) + owner_size, alignment);
    if (!range_fits(start, size, rest->length))
        return object_error(object, "a note is truncated or damaged");
    *note = (Note){.type = object_load(object, rest->bytes + offsetof(GElf_Nhdr, n_type), 4),
                   .owner = {rest->bytes + sizeof(GElf_Nhdr), owner_size},
                   .description = {rest->bytes + start, size}};
    uint64_t end = MIN(align_up(start + size, alignment), rest->length);
    *rest = (Text){rest->bytes + end, rest->length - end};
    return true;
}

bool note_is_from(const Note *note, const char *owner) {
    return text_is((Text){note->owner.bytes, strnlen(note->owner.bytes, note->owner.length)},
                   owner);
}
