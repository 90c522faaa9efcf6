// gcc's second spellings, with two dashes.
#pragma once

#include <stdbool.h>

typedef struct UsualSpelling {
    const char *word; // with its value joined to it; NULL if there is no such spelling
    bool took_next;
} UsualSpelling;

// `next` is the following word, or NULL. The result need not be an option that exists.
UsualSpelling usual_spelling(const char *argument, const char *next);
