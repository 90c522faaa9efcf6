// A signature as C, for a message that must show what a typedef hides.
#include "lib/types/tree.h"

static const char *const qualifier_words[] = {"const", "volatile", "restrict", "_Atomic"};

// In the order of BASIC_SIGNS.
static const char *const basic_names[] = {"void",
                                          "_Bool",
                                          "char",
                                          "signed char",
                                          "unsigned char",
                                          "short",
                                          "unsigned short",
                                          "int",
                                          "unsigned int",
                                          "long",
                                          "unsigned long",
                                          "long long",
                                          "unsigned long long",
                                          "__int128",
                                          "unsigned __int128",
                                          "_Float16",
                                          "float",
                                          "double",
                                          "long double",
                                          "_Float128",
                                          "_Decimal32",
                                          "_Decimal64",
                                          "_Decimal128"};

static void put_qualifiers(Buffer *out, const Node *node, const char *before, const char *after) {
    for (size_t i = 0; i < COUNT_OF(qualifier_words); i++)
        if (node->qualifiers >> i & 1)
            put_format(out, "%s%s%s", before, qualifier_words[i], after);
}

static bool put_node(Buffer *out, const Node *node) {
    if (node->sign == SIGN_POINTER) {
        if (!put_node(out, node->base))
            return false;
        put_string(out, out->bytes[out->length - 1] == '*' ? "*" : " *");
        put_qualifiers(out, node, " ", "");
        return true;
    }
    put_qualifiers(out, node, "", " ");
    if (node->sign == SIGN_TAGGED) {
        put_string(out, node->form == FORM_STRUCT  ? "struct "
                        : node->form == FORM_UNION ? "union "
                                                   : "enum ");
        put_text(out, node->tag.length ? node->tag : text_of("<anonymous>"));
        return true;
    }
    const char *basic = strchr(BASIC_SIGNS, node->sign);
    if (basic)
        put_string(out, basic_names[sizeof BASIC_SIGNS - 1 - strlen(basic)]);
    return basic;
}

static void put_name(Buffer *out, Text name) {
    if (name.length && out->bytes[out->length - 1] != '*')
        put_char(out, ' ');
    put_text(out, name);
}

static bool put_object(Buffer *out, const Node *node, Text name) {
    const Node *element = node;
    while (element && element->sign == SIGN_ARRAY)
        element = element->base;
    if (!element || !put_node(out, element))
        return false;
    put_name(out, name);
    for (; node != element; node = node->base)
        put_format(out, "[%.*s]", TEXT_ARGUMENTS(node->number));
    return true;
}

static bool put_function(Buffer *out, const Node *function, Text name) {
    if (function->form || !put_node(out, function->base))
        return false;
    put_name(out, name);
    put_char(out, '(');
    for (const Node *parameter = function->first; parameter; parameter = parameter->next) {
        if (!put_node(out, parameter))
            return false;
        put_string(out, parameter->next || function->is_variadic ? ", " : "");
    }
    put_string(out, function->is_variadic ? "...)" : function->first ? ")" : "void)");
    return true;
}

bool put_signature_as_c(Buffer *out, Text signature) {
    Tree tree;
    return put_object(out, parse_signature(&tree, signature), text_of(""));
}

bool put_declaration_as_c(Buffer *out, Text signature, Text name) {
    Tree tree;
    const Node *node = parse_signature(&tree, signature);
    return node && node->sign == SIGN_FUNCTION ? put_function(out, node, name)
                                               : put_object(out, node, name);
}
