#include "cc1/print/type_signature.h"

#include "cc1/ir/report.h"
#include "lib/types/signature.h"

// Leaves out what is the same to the machine, such as _Float64 against double.
static char sign_of(const Type *type) {
    enum { FLOATING_SIGNS_START = TYPE_BIT_INT - TYPE_VOID };
    if (type->kind >= TYPE_VOID && type->kind < TYPE_BIT_INT)
        return BASIC_SIGNS[type->kind - TYPE_VOID];
    if (is_floating(type))
        return BASIC_SIGNS[FLOATING_SIGNS_START + type->kind - TYPE_FLOAT16];
    switch (type->kind) {
    case TYPE_BIT_INT: return type->is_unsigned ? SIGN_UNSIGNED_BIT_INT : SIGN_BIT_INT;
    case TYPE_COMPLEX: return SIGN_COMPLEX;
    case TYPE_POINTER: return SIGN_POINTER;
    case TYPE_VECTOR: return SIGN_VECTOR;
    case TYPE_ARRAY: return SIGN_ARRAY;
    case TYPE_STRUCT:
    case TYPE_UNION: return SIGN_TAGGED;
    case TYPE_FUNCTION: return SIGN_FUNCTION;
    default: return SIGN_UNKNOWN;
    }
}

static Text name_or_nothing(const Name *name) {
    return name ? interned_text(&name->spelling) : (Text){0};
}

// It looks no deeper than compatible types are sure to be alike.
static uint32_t digest_members(const Tag *tag) {
    uint32_t digest = 0;
    for (const Member *member = tag->members; member; member = member->next) {
        const Type *type = member->type;
        while (is_array(type))
            type = type->base;
        digest += member_digest(name_or_nothing(member->name),
                                member->offset * 8 + member->bit_offset, sign_of(type));
    }
    return digest;
}

// System headers rename members according to the feature macros, so only their sizes are held.
static void put_record(Buffer *out, const Type *type) {
    put_string(out, type->kind == TYPE_UNION ? "u," : "s,");
    put_text(out, name_or_nothing(type->tag->name));
    if (type->is_complete && !type->has_variable_size) {
        put_char(out, ',');
        put_unsigned(out, type->size);
        if (type->tag->location && !origin_line(ir_origins, type->tag->location).in_system_header) {
            put_char(out, ',');
            put_hex(out, digest_members(type->tag), 1);
        }
    }
    put_char(out, '}');
}

static void put_remembered_record(Signer *signer, const Type *type) {
    Buffer *out = &signer->text;
    const char **known = (const char **)map_slot(
        &signer->records, (Text){(const char *)&type->canonical->tag, sizeof(Tag *)});
    if (*known) {
        put_string(out, *known);
        return;
    }
    size_t start = out->length;
    put_record(out, type->canonical);
    *known = arena_copy(&signer->arena, out->bytes + start, out->length - start);
}

static void put_signature(Signer *signer, const Type *type, unsigned qualifiers);

// The qualifiers of parameters and of the result are no part of a function's type, but _Atomic is.
static void put_function(Signer *signer, const Type *type) {
    Buffer *out = &signer->text;
    if (!type->has_prototype)
        put_char(out, type->is_old_definition ? SIGN_OLD_DEFINITION : SIGN_NO_PROTOTYPE);
    for (uint32_t i = 0; i < type->parameter_count; i++) {
        const Type *parameter = type->parameters[i];
        if (parameter->tag && parameter->tag->is_transparent)
            put_char(out, SIGN_UNKNOWN);
        else
            put_signature(signer, parameter, parameter->qualifiers & QUALIFIER_ATOMIC);
    }
    if (type->is_variadic)
        put_char(out, SIGN_VARIADIC);
    put_char(out, ')');
    put_signature(signer, type->base, type->base->qualifiers & QUALIFIER_ATOMIC);
}

static void put_signature(Signer *signer, const Type *type, unsigned qualifiers) {
    qualifiers &= ~(QUALIFIER_SPACES | QUALIFIER_REVERSED);
    Buffer *out = &signer->text;
    if (out->length > LONGEST_SIGNATURE)
        return;
    for (unsigned i = 0; qualifiers >> i && !is_array(type) && !is_function(type); i++)
        if (qualifiers >> i & 1)
            put_char(out, QUALIFIER_SIGNS[i]);
    if (is_enum(type)) {
        put_string(out, "{e,");
        put_text(out, name_or_nothing(type->tag->name));
        put_char(out, '}');
    }
    put_char(out, is_enum(type) && !type->is_complete ? SIGN_UNKNOWN : sign_of(type));
    switch (type->kind) {
    case TYPE_BIT_INT: put_unsigned(out, type->width); break;
    case TYPE_COMPLEX:
    case TYPE_POINTER: put_signature(signer, type->base, type->base->qualifiers); break;
    case TYPE_VECTOR:
        put_unsigned(out, type->length);
        put_signature(signer, type->base, 0);
        break;
    case TYPE_ARRAY:
        if (type->is_complete && !type->has_variable_length)
            put_unsigned(out, type->length);
        put_char(out, ']');
        put_signature(signer, type->base, qualifiers | type->base->qualifiers);
        break;
    case TYPE_STRUCT:
    case TYPE_UNION: put_remembered_record(signer, type); break;
    case TYPE_FUNCTION: put_function(signer, type); break;
    default: break;
    }
}

Text type_signature(Signer *signer, const Type *type) {
    signer->text.length = 0;
    put_signature(signer, type, type->qualifiers);
    if (signer->text.length > LONGEST_SIGNATURE)
        return text_of("?");
    return (Text){signer->text.bytes, signer->text.length};
}

static bool is_named(const Type *type, bool minds_typedefs) {
    return type->alias && (minds_typedefs || (type->tag && !type->tag->name));
}

// A basic or tagged type, or a pointer to one.
static bool is_plain(const Type *type, bool minds_typedefs) {
    while (is_pointer(type) && !is_named(type, minds_typedefs) && !type->flavour &&
           !type->qualifiers)
        type = type->base;
    if (is_named(type, minds_typedefs) || type->flavour)
        return false;
    if (type->tag)
        return type->is_complete || !is_enum(type);
    return type->kind != TYPE_BIT_INT && (is_void(type) || is_real(type));
}

bool is_told_by_signature(const Type *type, bool minds_typedefs) {
    if (!is_function(type)) {
        while (is_array(type) && !type->alias)
            type = type->base;
        return is_plain(type, minds_typedefs);
    }
    for (uint32_t i = 0; i < type->parameter_count; i++) {
        const Type *parameter = type->parameters[i];
        if (!is_plain(parameter, minds_typedefs) ||
            (parameter->tag && parameter->tag->is_transparent))
            return false;
    }
    return type->has_prototype && !type->alias && !type->convention && !type->base->qualifiers &&
           is_plain(type->base, minds_typedefs);
}
