// #embed, which writes a file's bytes as a list of numbers, and __has_embed.
#pragma once

#include "cpp/preprocessor.h"

void run_embed(Preprocessor *pp, Token directive);

// The values of __STDC_EMBED_NOT_FOUND__ and its kin.
typedef enum EmbedStatus { EMBED_NOT_FOUND, EMBED_FOUND, EMBED_EMPTY } EmbedStatus;

// Reads what follows "__has_embed(", up to and including the ')'.
EmbedStatus test_embed(Preprocessor *pp);
