// --frame: a function's frame in a terminal, and then its instructions with the slots that they
// use.
//
//                +----------------+
//        8(%rbp) | return address |  8
//                +----------------+
//         (%rbp) | saved %rbp     |  8  <- %rbp
#include "binutils/common/command/print.h"
#include "binutils/explain/frame/frame.h"
#include "lib/base/utf8.h"
#include "lib/diag/diag.h"

#include <inttypes.h>

typedef struct Picture {
    Buffer *out;
    const Frames *frames;
    const Frame *frame;
    size_t place_width, title_width;
} Picture;

static const char *show_member(const Member *member) {
    return format_string("  +%" PRIu64 " %s", member->offset,
                         member->name ? member->name : "padding");
}

static const char *place_of(const Picture *picture, const Slot *slot) {
    return slot->size ? show_offset(picture->frames, picture->frame, slot->offset) : "";
}

static size_t count_characters(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += !is_utf8_continuation(*text);
    return count;
}

static void measure(Picture *picture) {
    const Frame *frame = picture->frame;
    for (const Slot *slot = frame->slots.items; slot < VECTOR_END(frame->slots); slot++) {
        picture->place_width = MAX(picture->place_width, strlen(place_of(picture, slot)));
        picture->title_width = MAX(picture->title_width, count_characters(slot->title));
        for (size_t i = 0; i < slot->members.count; i++)
            picture->title_width =
                MAX(picture->title_width, count_characters(show_member(&slot->members.items[i])));
    }
}

static void put_edge(const Picture *picture, char line) {
    put_format(picture->out, "    %*s +", (int)picture->place_width, "");
    put_repeated(picture->out, line, picture->title_width + 2);
    put_string(picture->out, line == '=' ? "+  above: the caller's frame\n" : "+\n");
}

static void put_box(const Picture *picture, const char *place, const char *title, uint64_t size) {
    put_format(picture->out, "    %*s | ", (int)picture->place_width, place);
    put_name(picture->out, title);
    put_repeated(picture->out, ' ', picture->title_width - count_characters(title));
    if (size)
        put_format(picture->out, " | %4" PRIu64, size);
    else
        put_string(picture->out, " |    ?");
}

static void put_slot(const Picture *picture, const Slot *slot) {
    put_box(picture, place_of(picture, slot), slot->title, slot->size);
    for (Pointer pointer = 0; pointer < POINTER_COUNT; pointer++)
        if (slot->size && slot->offset == picture->frame->pointers[pointer])
            put_format(picture->out, "  <- %s", show_pointer(picture->frames, pointer));
    put_string(picture->out, slot->note ? "  (shared)\n" : "\n");
    for (size_t i = slot->members.count; i--;) {
        put_box(picture, "", show_member(&slot->members.items[i]), slot->members.items[i].size);
        put_char(picture->out, '\n');
    }
}

static void put_slots(const Picture *picture) {
    const Frame *frame = picture->frame;
    for (size_t i = 0; i < frame->slots.count; i++) {
        const Slot *slot = &frame->slots.items[i];
        put_edge(picture, slot->offset < 0 && (!i || slot[-1].offset >= 0) ? '=' : '-');
        put_slot(picture, slot);
    }
    put_edge(picture, '-');
    put_string(picture->out, frame->lodgers.count ? "\nOutside the frame:\n" : "");
    for (const Lodger *lodger = frame->lodgers.items; lodger < VECTOR_END(frame->lodgers);
         lodger++) {
        put_name(picture->out, format_string("    %s: %s", lodger->title, lodger->home));
        put_char(picture->out, '\n');
    }
}

static void put_instructions(const Picture *picture) {
    enum { TEXT_WIDTH = 32 };
    const Frame *frame = picture->frame;
    Buffer *remarks = allocate_zeroed(frame->instructions.count, sizeof *remarks);
    for (const Slot *slot = frame->slots.items; slot < VECTOR_END(frame->slots); slot++) {
        for (const Use *use = slot->uses.items; use < VECTOR_END(slot->uses); use++) {
            Buffer *remark = &remarks[use->instruction];
            put_format(remark, "%s%s %s", remark->length ? "; " : "", show_use(use),
                       slot->name ? slot->name : slot->title);
            if (slot->kind == SLOT_UNNAMED)
                put_format(remark, " %s", place_of(picture, slot));
        }
    }
    put_string(picture->out, "\nInstructions:\n");
    for (size_t i = 0; i < frame->instructions.count; i++) {
        const FrameInstruction *instruction = &frame->instructions.items[i];
        put_format(picture->out, "    0x%" PRIx64 "  ", instruction->address);
        put_name_padded(picture->out, show_instruction(picture->frames, instruction),
                        remarks[i].length ? TEXT_WIDTH : 0);
        if (remarks[i].length)
            put_name(picture->out, format_string("  %s", buffer_string(&remarks[i])));
        put_char(picture->out, '\n');
    }
}

void print_frame(const Build *build, const char *name) {
    Frames frames = read_frames(build, name);
    if (!frames.all.count)
        report_error("--frame: %s names no code of a function '%s'; it may have been inlined "
                     "everywhere or stripped, or be in a shared library",
                     build->program->name, name);
    for (size_t i = 0; i < frames.all.count; i++) {
        const Frame *frame = &frames.all.items[i];
        Picture picture = {standard_output(), &frames, .frame = frame};
        put_string(picture.out, i ? "\nThe stack frame of " : "The stack frame of ");
        put_name(picture.out,
                 frame->file ? format_string("%s (%s:%u)", name, frame->file, frame->line) : name);
        put_format(picture.out, "\n%s\n\n", summarise_frame(&frames, frame));
        measure(&picture);
        put_slots(&picture);
        put_instructions(&picture);
    }
}
