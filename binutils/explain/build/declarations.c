// The functions and variables that a unit defines, with their lines, from its debugging
// information. Some have no bytes of their own to be found by: a function that was inlined
// everywhere, a local variable, or a common one, of which an object holds only the size.
#include "binutils/common/lines/debug_info.h"
#include "binutils/explain/build/internal.h"
#include "binutils/explain/build/scan.h"

#include <dwarf.h>

enum { DEEPEST_NESTING = 100 };

// `function` is that which holds the entry, or NULL.
static void add_declaration(Build *build, Unit *unit, Dwarf_Die *entry, const char *function) {
    Dwarf_Attribute attribute;
    const char *name = dwarf_formstring(dwarf_attr_integrate(entry, DW_AT_name, &attribute));
    const char *file = declaring_file(entry);
    int line;
    if (!name || !file || dwarf_decl_line(entry, &line) != 0 || line <= 0)
        return;
    const Source *source = use_source(build, unit, file, false);
    show_source(unit, source);
    VECTOR_PUSH(
        unit->declarations,
        (Declaration){name, function, {source, line}, dwarf_tag(entry) == DW_TAG_subprogram});
}

// A copy of an inlined function only refers to the original, which has the names.
static void add_declarations(Build *build, Unit *unit, Dwarf_Die *parent, const char *function,
                             int depth) {
    Dwarf_Die entry;
    for (int status = dwarf_child(parent, &entry); status == 0 && depth < DEEPEST_NESTING;
         status = dwarf_siblingof(&entry, &entry)) {
        int tag = dwarf_tag(&entry);
        if (dwarf_hasattr(&entry, DW_AT_declaration) ||
            dwarf_hasattr(&entry, DW_AT_abstract_origin))
            continue;
        if (tag == DW_TAG_subprogram || tag == DW_TAG_variable || tag == DW_TAG_formal_parameter)
            add_declaration(build, unit, &entry, function);
        if (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block)
            add_declarations(build, unit, &entry,
                             tag == DW_TAG_subprogram ? dwarf_diename(&entry) : function,
                             depth + 1);
    }
}

// The name in ".comm total,4,4", or nothing.
static Text common_name(const Row *row) {
    Text rest = row->text, directive = take_word(&rest);
    if (!text_is(directive, ".comm") && !text_is(directive, ".largecomm"))
        return text_of("");
    rest = trimmed(rest);
    const char *comma = memchr(rest.bytes, ',', rest.length);
    return (Text){rest.bytes, comma ? (size_t)(comma - rest.bytes) : 0};
}

static void claim_common_variables(Unit *unit) {
    Map globals = {0};
    for (Declaration *each = unit->declarations.items; each < VECTOR_END(unit->declarations);
         each++)
        if (!each->function)
            map_put(&globals, text_of(each->name), each);
    for (Row *row = unit->rows.items; row < VECTOR_END(unit->rows); row++) {
        const Declaration *declaration = map_get(&globals, common_name(row));
        if (declaration && row->kind == ROW_DIRECTIVE) {
            row->origin = declaration->origin;
            row->kind = ROW_COMMON;
        }
    }
    map_free(&globals);
}

void read_declarations(Build *build, Unit *unit) {
    DebugInfo *info = allocate(sizeof *info); // the declarations keep its strings
    debug_info_open(info, &unit->module->object);
    Dwarf_CU *handle = NULL;
    Dwarf_Die root;
    while (info->dwarf && !dwarf_get_units(info->dwarf, handle, &handle, NULL, NULL, &root, NULL))
        add_declarations(build, unit, &root, NULL, 0);
    claim_common_variables(unit);
}
