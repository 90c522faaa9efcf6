// The C side only states facts. The scripts in assets/ draw them, and never treat them as markup.
#include "binutils/explain/page/page.h"

#include "binutils/explain/page/assets.h"
#include "lib/base/output.h"

static void describe_steps(Json *json, const Build *build) {
    static const char *const statuses[] = {"not run", "succeeded", "failed"};
    json_open(json, "steps", '[');
    for (size_t i = 0; i < build->steps.count; i++) {
        const Step *step = &build->steps.items[i];
        json_open(json, NULL, '{');
        json_number(json, "stage", step->stage);
        json_string(json, "input", step->input ? shown_path(build, step->input) : NULL);
        json_string(json, "output", shown_path(build, step->output));
        json_string(json, "command", step->command);
        json_string(json, "status", statuses[step->status]);
        json_string(json, "messages", step->messages);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void describe_landmarks(Json *json, const char *key, const Space *space,
                               const Ranges *ranges) {
    json_open(json, key, '[');
    for (size_t i = 0; i < ranges->count; i++) {
        const Range *range = &ranges->items[i];
        json_open(json, NULL, '{');
        json_address(json, "start", range->start);
        json_address(json, "end", range->end);
        json_string(json, "name", space->landmarks.items[range->item].name);
        json_string(json, "file", space->landmarks.items[range->item].module->name);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void describe_names(Json *json, const Space *space) {
    json_open(json, "names", '[');
    for (const NamedAddress *name = space->names.items; name < VECTOR_END(space->names); name++) {
        json_open(json, NULL, '{');
        json_string(json, "name", name->name);
        if (name->address)
            json_address(json, "address", name->address);
        json_string(json, "file", name->file);
        json_string(json, "note", name->note);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void describe_space(Json *json, const Space *space) {
    json_open(json, "space", '{');
    json_string(json, "title", space->title);
    json_flag(json, "isLive", space->is_live);
    json_flag(json, "is32Bit", space->is_32_bit);
    json_flag(json, "isMovable", space->is_movable);
    json_string(json, "share", show_share(space));
    json_open(json, "regions", '[');
    for (size_t i = 0; i < space->regions.count; i++) {
        const Region *region = &space->regions.items[i];
        json_open(json, NULL, '{');
        json_address(json, "start", region->start);
        json_address(json, "end", region->end);
        json_string(json, "access", region->access);
        json_string(json, "kind", region_kind_names[region->kind]);
        json_string(json, "description", region->description);
        json_close(json, '}');
    }
    json_close(json, ']');
    describe_landmarks(json, "sections", space, &space->sections);
    describe_landmarks(json, "symbols", space, &space->symbols);
    describe_names(json, space);
    json_close(json, '}');
}

static Json describe(const char *title, const Build *build, const Space *space) {
    Json json = {0};
    json_open(&json, NULL, '{');
    json_string(&json, "title", title);
    describe_steps(&json, build);
    describe_units(&json, build);
    describe_modules(&json, build);
    describe_files(&json, build);
    describe_frames(&json, build);
    describe_imports(&json, build);
    if (space)
        describe_space(&json, space);
    json_close(&json, '}');
    return json;
}

// In JSON a < can only be inside a string, where it may be escaped. Then no text of the user's,
// not even </script>, can end the element that holds it.
static void put_data(Buffer *out, const Json *json) {
    for (size_t i = 0; i < json->text.length; i++) {
        if (json->text.bytes[i] == '<')
            put_string(out, "\\u003c");
        else
            put_char(out, json->text.bytes[i]);
    }
}

// Copies the markup up to a marker, and returns what follows that.
static const char *put_until(Buffer *out, const char *markup, const char *marker) {
    const char *found = strstr(markup, marker);
    assert(found);
    put_bytes(out, markup, found - markup);
    return found + strlen(marker);
}

void write_page(const char *path, const char *title, const Build *build, const Space *space) {
    Json json = describe(title, build, space);
    standard_output_flush();
    Output *output = output_open(path, OUTPUT_PLAIN);
    Buffer *out = &output->buffer;
    const char *rest = put_until(out, page_markup, "/* STYLE */");
    put_string(out, page_style);
    rest = put_until(out, rest, "/* DATA */");
    put_data(out, &json);
    rest = put_until(out, rest, "/* SCRIPT */");
    put_string(out, page_script);
    put_string(out, rest);
    output_close(output);
}
