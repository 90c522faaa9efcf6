// gcc's second spellings, with two dashes.
#pragma once

// What `argument` may be in its usual spelling, or NULL. If its value is the word that `next`
// points to, that is taken too. The result need not be an option that exists.
const char *usual_spelling(const char *argument, char ***next);
