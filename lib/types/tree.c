#include "lib/types/tree.h"

#include "lib/c/characters.h"

static bool accept(Tree *tree, char sign) {
    bool is_there = tree->at < tree->end && *tree->at == sign;
    tree->at += is_there;
    return is_there;
}

static Text take_number(Tree *tree) {
    const char *start = tree->at;
    while (tree->at < tree->end && is_digit(*tree->at))
        tree->at++;
    return (Text){start, tree->at - start};
}

// One of the items between braces, with the comma before it. It is empty if it was left out.
static Text take_item(Tree *tree) {
    accept(tree, ',');
    const char *start = tree->at;
    while (tree->at < tree->end && *tree->at != ',' && *tree->at != '}')
        tree->at++;
    return (Text){start, tree->at - start};
}

static Node *parse_type(Tree *tree);

static bool parse_base(Tree *tree, Node *node) {
    node->base = parse_type(tree);
    return node->base;
}

static bool parse_function(Tree *tree, Node *node) {
    if (accept(tree, SIGN_NO_PROTOTYPE) || accept(tree, SIGN_OLD_DEFINITION))
        node->form = tree->at[-1];
    for (Node **link = &node->first; !accept(tree, ')');) {
        if (accept(tree, SIGN_VARIADIC)) {
            node->is_variadic = true;
            continue;
        }
        *link = parse_type(tree);
        if (!*link)
            return false;
        link = &(*link)->next;
    }
    return parse_base(tree, node);
}

static bool parse_tagged(Tree *tree, Node *node) {
    if (!accept(tree, FORM_STRUCT) && !accept(tree, FORM_UNION) && !accept(tree, FORM_ENUM))
        return false;
    node->form = tree->at[-1];
    node->tag = take_item(tree);
    node->number = take_item(tree);
    node->digest = take_item(tree);
    return accept(tree, '}') && (node->form != FORM_ENUM || parse_base(tree, node));
}

static bool parse_parts(Tree *tree, Node *node) {
    switch (node->sign) {
    case SIGN_UNKNOWN: return true;
    case SIGN_POINTER:
    case SIGN_COMPLEX: return parse_base(tree, node);
    case SIGN_FUNCTION: return parse_function(tree, node);
    case SIGN_TAGGED: return parse_tagged(tree, node);
    case SIGN_ARRAY:
        node->number = take_number(tree);
        return accept(tree, ']') && parse_base(tree, node);
    case SIGN_VECTOR: node->number = take_number(tree); return parse_base(tree, node);
    case SIGN_BIT_INT:
    case SIGN_UNSIGNED_BIT_INT: node->number = take_number(tree); return node->number.length;
    default: return node->sign && strchr(BASIC_SIGNS, node->sign);
    }
}

static Node *parse_type(Tree *tree) {
    Node *node = &tree->nodes[tree->count++];
    *node = (Node){.text.bytes = tree->at};
    for (unsigned i = 0; QUALIFIER_SIGNS[i]; i++)
        node->qualifiers |= accept(tree, QUALIFIER_SIGNS[i]) << i;
    if (tree->at == tree->end)
        return NULL;
    node->sign = *tree->at++;
    if (!parse_parts(tree, node))
        return NULL;
    node->text.length = tree->at - node->text.bytes;
    return node;
}

const Node *parse_signature(Tree *tree, Text signature) {
    if (signature.length > LONGEST_SIGNATURE)
        return NULL;
    tree->at = signature.bytes;
    tree->end = signature.bytes + signature.length;
    tree->count = 0;
    const Node *root = parse_type(tree);
    return tree->at == tree->end ? root : NULL;
}
