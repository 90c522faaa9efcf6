// The data behind the two pictures: each function's stack frame, and the way to each import.
#include "binutils/explain/calls/calls.h"
#include "binutils/explain/frame/frame.h"
#include "binutils/explain/page/page.h"

static void describe_slot(Json *json, const Frames *frames, const Frame *frame, const Slot *slot) {
    json_open(json, NULL, '{');
    json_number(json, "kind", slot->kind);
    json_string(json, "name", slot->name);
    json_string(json, "title", slot->title);
    json_string(json, "note", slot->note);
    json_string(json, "place", slot->size ? show_offset(frames, frame, slot->offset) : "");
    json_number(json, "size", slot->size);
    json_flag(json, "isCallers", slot->offset >= 0);
    json_open(json, "pointers", '[');
    for (Pointer pointer = 0; pointer < POINTER_COUNT; pointer++)
        if (slot->size && frame->pointers[pointer] == slot->offset)
            json_string(json, NULL, show_pointer(frames, pointer));
    json_close(json, ']');
    json_open(json, "members", '[');
    for (size_t i = slot->members.count; i--;) {
        const Member *member = &slot->members.items[i];
        json_open(json, NULL, '{');
        json_string(json, "title", member->name);
        json_string(json, "place",
                    show_offset(frames, frame, slot->offset + (int64_t)member->offset));
        json_number(json, "size", member->size);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "uses", '[');
    for (const Use *use = slot->uses.items; use < VECTOR_END(slot->uses); use++) {
        json_open(json, NULL, '[');
        json_number(json, NULL, use->instruction);
        json_string(json, NULL, show_use(use));
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void describe_frame(Json *json, const Frames *frames, const Frame *frame) {
    json_open(json, NULL, '{');
    json_string(json, "name", frame->name);
    json_string(json, "file", frame->file);
    json_string(json, "summary", summarise_frame(frames, frame));
    json_open(json, "code", '[');
    for (const Range *range = frame->code.items; range < VECTOR_END(frame->code); range++) {
        json_open(json, NULL, '{');
        json_address(json, "start", range->start);
        json_address(json, "end", range->end);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "slots", '[');
    for (size_t i = 0; i < frame->slots.count; i++)
        describe_slot(json, frames, frame, &frame->slots.items[i]);
    json_close(json, ']');
    json_open(json, "lodgers", '[');
    for (const Lodger *lodger = frame->lodgers.items; lodger < VECTOR_END(frame->lodgers);
         lodger++) {
        json_open(json, NULL, '{');
        json_string(json, "name", lodger->name);
        json_string(json, "title", lodger->title);
        json_string(json, "home", lodger->home);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "instructions", '[');
    for (size_t i = 0; i < frame->instructions.count; i++) {
        json_open(json, NULL, '[');
        json_address(json, NULL, frame->instructions.items[i].address);
        json_string(json, NULL, show_instruction(frames, &frame->instructions.items[i]));
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void describe_frames(Json *json, const Build *build) {
    Frames frames = build->program ? read_frames(build, NULL) : (Frames){0};
    json_open(json, "slotKinds", '[');
    for (SlotKind kind = 0; kind < SLOT_KIND_COUNT; kind++) {
        json_open(json, NULL, '{');
        json_string(json, "name", slot_kind_names[kind]);
        json_string(json, "purpose", slot_kind_purposes[kind]);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "frames", '[');
    for (size_t i = 0; i < frames.all.count; i++)
        describe_frame(json, &frames, &frames.all.items[i]);
    json_close(json, ']');
}

static void describe_import(Json *json, const Import *import, Chain chain) {
    json_open(json, NULL, '{');
    json_string(json, "name", import->name);
    json_string(json, "library", import->definition ? import->definition->module->name : NULL);
    json_address(json, "word", import->word);
    if (import->stub)
        json_address(json, "stub", import->stub);
    json_open(json, "users", '[');
    for (size_t i = 0; i < import->users.count; i++)
        json_address(json, NULL, import->users.items[i]);
    json_close(json, ']');
    json_open(json, "chain", '[');
    for (const ChainLink *link = chain.items; link < VECTOR_END(chain); link++) {
        json_open(json, NULL, '{');
        json_string(json, "title", link->chapter.title);
        json_string(json, "fact", link->chapter.fact);
        json_string(json, "explanation", link->chapter.explanation);
        if (link->address)
            json_address(json, "address", link->address);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void describe_imports(Json *json, const Build *build) {
    json_open(json, "imports", '[');
    if (build->program) {
        Imports imports = read_imports(build->program);
        find_definitions(build, &imports);
        find_users(&imports);
        for (const Import *import = imports.all.items; import < VECTOR_END(imports.all); import++)
            describe_import(json, import, tell_chain(build, &imports, import));
    }
    json_close(json, ']');
}
