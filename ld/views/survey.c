// The first link of -flto stops once each name has its definition, and writes down what the
// compiler cannot know:
//
//     mini-ld survey 1
//     pie
//     object 2 412 main.o             its place in the link, and the size of its IR
//     defines outside main            crt1.o calls it
//     uses inside area
//     object 3 655 libshape.a(area.o)
//     defines inside area             only the objects that are listed here know of it
//     ir
//
// The IR of each object follows. A definition that lost to another counts as a use.
#include "ld/input/elf_file.h"
#include "ld/load/replace.h"
#include "ld/messages/messages.h"
#include "ld/report.h"
#include "ld/views/views.h"
#include "lib/base/output.h"
#include "lib/elf/ir_section.h"

// --wrap treats a name's uses differently from its definition, which the compiler could not do once
// it had joined them. A script may assign to a name, and read the value that the object gave it. A
// definition of `name@@VERSION` also answers to `name`, which the compiler takes for another
// symbol.
static bool is_in_linkers_hands(const Link *link, const InputFile *file, uint32_t index) {
    const Symbol *symbol = file->symbols[index];
    return memchr(symbol->name, '\n', symbol->name_length) ||
           (file->elf_symbols[index].section != SHN_UNDEF &&
            (symbol->is_redirected || symbol->file == link->internal ||
             strchr(elf_symbol_name(file, index), '@')));
}

// Other objects may be relying on the groups that were kept from this one.
static bool can_be_replaced(const Link *link, const InputFile *file) {
    for (uint32_t i = 0; i < file->group_count; i++)
        if (!file->groups[i].is_dropped)
            return false;
    for (uint32_t i = file->first_global; i < file->symbol_count; i++)
        if (is_in_linkers_hands(link, file, i))
            return false;
    return !strchr(file->name, '\n');
}

static void examine_object(Link *link, InputFile *file) {
    if (!file->ir.bytes)
        return;
    IrState state = examine_ir_section((Text){file->bytes, file->size}, file->ir);
    if (state == IR_DAMAGED)
        refuse(file,
               "has a damaged section " IR_SECTION "; compile it again, or link with -fno-lto");
    file->is_offered = state == IR_SEALED && can_be_replaced(link, file);
}

static void put_symbol(Buffer *out, const InputFile *file, uint32_t index) {
    const Symbol *symbol = file->symbols[index];
    if (!is_owner(file, index) || symbol->kind != SYMBOL_DEFINED)
        put_string(out, "uses ");
    else if (is_common(&file->elf_symbols[index]))
        put_format(out, "common %lu %lu ", symbol->size, symbol->section->alignment);
    else
        put_string(out, "defines ");
    put_string(out, symbol->is_seen_outside ? "outside " : "inside ");
    put_string(out, elf_symbol_name(file, index));
    put_char(out, '\n');
}

static void put_survey(Output *output, const Link *link) {
    Buffer *out = &output->buffer;
    put_format(out, SURVEY_HEADING "\n%s\n",
               is_shared(link)                 ? "shared"
               : is_position_independent(link) ? "pie"
                                               : "executable");
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        if (!file->is_offered)
            continue;
        put_format(out, "object %zu %zu %s\n", i, ir_contents(file->ir).length, file->name);
        for (uint32_t k = file->first_global; k < file->symbol_count; k++)
            put_symbol(out, file, k);
    }
    put_string(out, SURVEY_END "\n");
    for (size_t i = 0; i < link->objects.count; i++) {
        const InputFile *file = link->objects.items[i];
        if (file->is_offered)
            output_write(output, ir_contents(file->ir).bytes, ir_contents(file->ir).length);
    }
}

bool write_survey(Link *link) {
    if (!link->options.survey_file || is_relocatable(link) || !file_inputs_can_be_reread())
        return false;
    for_each_object(link, examine_object);
    finish_pass(link);
    bool has_ir = false;
    for (size_t i = 0; i < link->objects.count; i++)
        has_ir |= link->objects.items[i]->is_offered;
    if (!has_ir)
        return false;
    find_exposed_symbols(link);
    Output *output = output_open(link->options.survey_file, OUTPUT_PLAIN);
    put_survey(output, link);
    output_close(output);
    return true;
}
