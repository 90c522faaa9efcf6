// The data behind the views of the link: each input's symbols, and where its sections went.
#include "binutils/explain/page/page.h"

// The C library has thousands of symbols that nobody asked about.
static bool shows_symbols(const Module *module) {
    return module->kind == MODULE_OBJECT || (module->kind == MODULE_MEMBER && !module->is_system);
}

static void describe_symbol(Json *json, const char *key, const Symbol *symbol) {
    const Module *module = symbol->module;
    json_open(json, key, '{');
    json_string(json, "name", symbol->name);
    json_text(json, "letter", (Text){&symbol->letter, 1});
    json_string(json, "module", module->kind == MODULE_PROGRAM ? "the linker" : module->name);
    json_flag(json, "isShared", module->kind == MODULE_LIBRARY);
    json_flag(json, "isGlobal", symbol->is_global);
    json_flag(json, "isDefined", symbol->is_defined);
    if (symbol->section && module->object.header.e_type == ET_REL) {
        json_string(json, "section", symbol->section->name);
        json_number(json, "offset", symbol->value);
    }
    if (symbol->has_address && !symbol->is_thread_local)
        json_address(json, "address", symbol->address);
    if (symbol->copy)
        json_address(json, "address", symbol->copy);
    json_flag(json, "isWeak", symbol->is_weak);
    json_flag(json, "isCommon", symbol->is_common);
    json_flag(json, "isThreadLocal", symbol->is_thread_local);
    if (!key && symbol->definition && symbol->definition != symbol)
        describe_symbol(json, "definition", symbol->definition);
    json_close(json, '}');
}

static void describe_placements(Json *json, const Module *module) {
    json_open(json, "placements", '[');
    for (size_t i = 1; i < module->object.section_count; i++) {
        const Placement *placement = &module->placements[i];
        if (!placement->output || !placement->size)
            continue;
        json_open(json, NULL, '{');
        json_string(json, "name", module->object.sections[i].name);
        json_string(json, "output", placement->output->name);
        json_address(json, "address", placement->address);
        json_number(json, "size", placement->size);
        json_close(json, '}');
    }
    json_close(json, ']');
}

void describe_modules(Json *json, const Build *build) {
    json_open(json, "modules", '[');
    for (size_t i = 0; i < build->modules.count; i++) {
        const Module *module = build->modules.items[i];
        json_open(json, NULL, '{');
        json_string(json, "name", module->name);
        json_string(json, "archive", module->archive);
        json_string(json, "reason", module->reason);
        json_flag(json, "isSystem", module->is_system);
        json_open(json, "symbols", '[');
        for (size_t n = 0; shows_symbols(module) && n < module->symbols.count; n++) {
            const Symbol *symbol = &module->symbols.items[n];
            if (!symbol->is_bookkeeping && !starts_with(symbol->name, ".L"))
                describe_symbol(json, NULL, symbol);
        }
        json_close(json, ']');
        describe_placements(json, module);
        json_close(json, '}');
    }
    json_close(json, ']');
}
