// A signature taken apart, for the two files that compare and print them.
#pragma once

#include "lib/types/signature.h"

enum { FORM_STRUCT = 's', FORM_UNION = 'u', FORM_ENUM = 'e' };

typedef struct Node {
    char sign;
    char form;          // a FORM_ if it is tagged; a function's Sign of an old style
    uint8_t qualifiers; // a bit for each of QUALIFIER_SIGNS
    bool is_variadic;
    Text text;          // all of this type's signature
    Text number;        // the length, width or size; empty if it is not known
    Text tag, digest;   // either may be empty
    struct Node *base;  // what it points to, holds or returns; an enum's integer type
    struct Node *first; // parameter
    struct Node *next;  // parameter
} Node;

// Each node takes at least one character.
typedef struct Tree {
    const char *at, *end;
    size_t count;
    Node nodes[LONGEST_SIGNATURE + 1];
} Tree;

// NULL unless it is well formed.
const Node *parse_signature(Tree *tree, Text signature);
