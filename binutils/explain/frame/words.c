// The words about a frame, which the terminal and the page share.
#include "binutils/common/dwarf/names.h"
#include "binutils/explain/frame/internal.h"

#include <inttypes.h>

const char *const slot_kind_names[SLOT_KIND_COUNT] = {
    [SLOT_RETURN_ADDRESS] = "return address",
    [SLOT_SAVED] = "saved register",
    [SLOT_CANARY] = "canary",
    [SLOT_PARAMETER] = "parameter",
    [SLOT_VARIABLE] = "variable",
    [SLOT_INCOMING] = "incoming argument",
    [SLOT_OUTGOING] = "outgoing argument",
    [SLOT_UNNAMED] = "unnamed",
    [SLOT_PADDING] = "padding",
    [SLOT_VARYING] = "varying",
};

const char *const slot_kind_purposes[SLOT_KIND_COUNT] = {
    [SLOT_RETURN_ADDRESS] = "Where the caller goes on when this function returns.",
    [SLOT_SAVED] = "The caller's value of the register, which is put back before returning.",
    [SLOT_CANARY] = "A secret number. If it has changed on return, an array has overflowed.",
    [SLOT_PARAMETER] = "A parameter.",
    [SLOT_VARIABLE] = "A local variable.",
    [SLOT_INCOMING] = "The caller put this here, since it did not go in a register.",
    [SLOT_OUTGOING] = "It does not go in a register, so the callee will find it here.",
    [SLOT_UNNAMED] = "The code uses this, but the debugging information has no name for it.",
    [SLOT_PADDING] = "Nothing is kept here. Such gaps keep variables and the stack aligned.",
    [SLOT_VARYING] = "Its size is known only when the function runs.",
};

const char *show_register(const Frames *frames, uint64_t number) {
    Buffer name = {0};
    put_string(&name, frames->reader->register_prefix);
    put_register_name(&name, frames->build->program->object.header.e_machine, number, false);
    return buffer_string(&name);
}

const char *show_pointer(const Frames *frames, Pointer pointer) {
    return show_register(frames, frames->reader->numbers[pointer]);
}

// The compiler writes decimal and the disassembler hexadecimal, and a place should look as it does
// in the instructions.
const char *show_offset(const Frames *frames, const Frame *frame, int64_t offset) {
    static const Pointer preferred[] = {FRAME_POINTER, STACK_POINTER};
    bool is_disassembled = !row_at_address(frames->build, frame->code.items[0].start);
    for (size_t i = 0; i < COUNT_OF(preferred); i++) {
        int64_t base = frame->pointers[preferred[i]];
        if (base != UNKNOWN_OFFSET && is_in_aligned_zone(base) == is_in_aligned_zone(offset))
            return frames->reader->show_place(preferred[i], offset - base, is_disassembled);
    }
    return format_string("CFA%+" PRId64, offset);
}

const char *show_instruction(const Frames *frames, const FrameInstruction *instruction) {
    return show_code(frames->build, instruction->code, instruction->address);
}

const char *show_use(const Use *use) {
    const char *verb = use->how & USE_ADDRESS  ? "takes the address of"
                       : use->how == USE_READS ? "reads"
                       : use->how & USE_READS  ? "changes"
                                               : "writes";
    return use->is_vacant ? format_string("%s the slot of", verb) : verb;
}

const char *summarise_frame(const Frames *frames, const Frame *frame) {
    uint64_t size = 0;
    int64_t bottom = 0;
    bool varies = false;
    for (const Slot *slot = frame->slots.items; slot < VECTOR_END(frame->slots); slot++) {
        varies |= slot->kind == SLOT_VARYING;
        if (slot->kind == SLOT_VARYING || slot->offset >= bottom)
            continue;
        if (is_in_aligned_zone(slot->offset) && !is_in_aligned_zone(bottom))
            bottom = slot->offset + (int64_t)slot->size;
        size += bottom - slot->offset;
        bottom = slot->offset;
    }
    Buffer text = {0};
    put_format(&text, "The frame takes %s%" PRIu64 " bytes.", varies ? "at least " : "", size);
    if (bottom < frame->lowest)
        put_format(&text, " The last %" PRId64 " lie below %s, in the red zone.",
                   frame->lowest - bottom, show_pointer(frames, STACK_POINTER));
    if (!frame->file)
        put_string(&text, " No debugging information (-g) names its variables.");
    return buffer_string(&text);
}
