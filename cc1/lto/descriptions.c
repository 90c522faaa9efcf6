// What cc1/debug/ reads of the front end's records. Types form a graph with cycles, as deep as the
// program likes, so a mention gives only a number, and the contents follow at the end of the unit.
#include "cc1/lto/stream.h"

void *transfer_described(Stream *stream, Described kind, const void *thing) {
    static const size_t sizes[DESCRIBED_COUNT] = {
        [DESCRIBED_FUNCTION] = sizeof(DebugFunction),
        [DESCRIBED_VARIABLE] = sizeof(DebugVariable),
        [DESCRIBED_TYPE] = sizeof(Type),
        [DESCRIBED_TAG] = sizeof(Tag),
        [DESCRIBED_SYMBOL] = sizeof(Symbol),
    };
    return transfer_mention(stream, &stream->described[kind], thing, sizes[kind]);
}

// void is known by its address.
static Type *transfer_type_mention(Stream *stream, const Type *type) {
    if (transfer_number(stream, type == VOID_TYPE))
        return VOID_TYPE;
    return transfer_described(stream, DESCRIBED_TYPE, type);
}

Type *transfer_needed_type(Stream *stream, const Type *type) {
    Type *result = transfer_type_mention(stream, type);
    require(stream, result, "a type is missing");
    return result;
}

static Name *transfer_name(Stream *stream, Name *name) {
    const char *text = transfer_string(stream, name ? name_text(name) : NULL);
    if (is_reading(stream) && text) {
        name = ARENA_NEW(stream->arena, Name);
        name->spelling.text = text;
    }
    return name;
}

static void transfer_function_description(Stream *stream, void *thing) {
    DebugFunction *function = thing;
    function->symbol = transfer_described(stream, DESCRIBED_SYMBOL, function->symbol);
    require(stream, function->symbol, "a function has no name");
    function->position_count = transfer_number(stream, function->position_count);
    TRANSFER_LENGTH(stream, function->labels);
    for (DebugLabel *label = function->labels.items; label < VECTOR_END(function->labels);
         label++) {
        label->name = transfer_string(stream, label->name);
        label->location = transfer_location(stream, label->location);
        label->position = transfer_number(stream, label->position);
    }
}

static void transfer_variable(Stream *stream, void *thing) {
    DebugVariable *variable = thing;
    TRANSFER(stream, DebugVariable, variable);
    variable->type = transfer_needed_type(stream, variable->type);
}

static void transfer_parameters(Stream *stream, Type *function) {
    size_t count = transfer_count(stream, function->has_prototype ? function->parameter_count : 0);
    if (is_reading(stream)) {
        function->parameter_count = count;
        function->parameters = ARENA_ARRAY(stream->arena, Type *, count);
    }
    for (size_t i = 0; i < count; i++)
        function->parameters[i] = transfer_needed_type(stream, function->parameters[i]);
}

static void transfer_type(Stream *stream, void *thing) {
    Type *type = thing;
    TRANSFER(stream, Type, type);
    require(stream, type->kind < TYPE_KIND_COUNT, "a type is of no known kind");
    type->base = transfer_type_mention(stream, type->base);
    type->canonical = transfer_needed_type(stream, type->canonical);
    type->tag = transfer_described(stream, DESCRIBED_TAG, type->tag);
    type->alias = transfer_described(stream, DESCRIBED_SYMBOL, type->alias);
    if (is_function(type))
        transfer_parameters(stream, type);
    else if (type->has_variable_length)
        type->lowered = transfer_described(stream, DESCRIBED_VARIABLE, type->lowered);
    else if (is_array(type) || is_vector(type))
        type->length = transfer_number(stream, type->length);
}

// It matters only whether a member has a variable for its offset.
static void transfer_member(Stream *stream, Member **member) {
    static Symbol some_variable;
    TRANSFER_NEW(stream, Member, *member);
    (*member)->name = transfer_name(stream, (*member)->name);
    (*member)->type = transfer_needed_type(stream, (*member)->type);
    if (transfer_number(stream, (*member)->offset_variable != NULL) && is_reading(stream))
        (*member)->offset_variable = &some_variable;
}

static void transfer_enumerator(Stream *stream, Symbol **link) {
    if (is_reading(stream))
        *link = ARENA_NEW(stream->arena, Symbol);
    Symbol *enumerator = *link;
    enumerator->name = transfer_name(stream, enumerator->name);
    require(stream, enumerator->name, "an enumerator has no name");
    enumerator->value.low = transfer_number(stream, enumerator->value.low);
    enumerator->is_mentioned = transfer_number(stream, enumerator->is_mentioned);
}

static void transfer_tag(Stream *stream, void *thing) {
    Tag *tag = thing;
    TRANSFER(stream, Tag, tag);
    tag->name = transfer_name(stream, tag->name);
    for (Member **at = &tag->members; transfer_number(stream, *at != NULL); at = &(*at)->next)
        transfer_member(stream, at);
    for (Symbol **at = &tag->enumerators; transfer_number(stream, *at != NULL); at = &(*at)->next)
        transfer_enumerator(stream, at);
}

// A function or a typedef.
static void transfer_declaration(Stream *stream, void *thing) {
    Symbol *symbol = thing;
    symbol->name = transfer_name(stream, symbol->name);
    require(stream, symbol->name, "a declaration has no name");
    symbol->kind = transfer_number(stream, symbol->kind);
    symbol->linkage = transfer_number(stream, symbol->linkage);
    symbol->location = transfer_location(stream, symbol->location);
    symbol->type = transfer_needed_type(stream, symbol->type);
    if (symbol->kind == SYMBOL_TYPEDEF)
        symbol->aliased = transfer_needed_type(stream, symbol->aliased);
}

void transfer_descriptions(Stream *stream) {
    static void (*const transfer[DESCRIBED_COUNT])(Stream * stream, void *thing) = {
        [DESCRIBED_FUNCTION] = transfer_function_description,
        [DESCRIBED_VARIABLE] = transfer_variable,
        [DESCRIBED_TYPE] = transfer_type,
        [DESCRIBED_TAG] = transfer_tag,
        [DESCRIBED_SYMBOL] = transfer_declaration,
    };
    for (bool found_more = true; found_more;) {
        found_more = false;
        for (Described kind = 0; kind < DESCRIBED_COUNT; kind++) {
            Numbering *numbering = &stream->described[kind];
            for (; numbering->done < numbering->items.count; found_more = true)
                transfer[kind](stream, numbering->items.items[numbering->done++]);
        }
    }
}
