// Writing JSON. The writer puts in the commas. `key` is NULL for an element of an array.
#pragma once

#include "lib/base/buffer.h"

typedef struct Json {
    Buffer text;
    bool needs_comma;
} Json;

// `bracket` is one of { [ ] }.
void json_open(Json *json, const char *key, char bracket);
void json_close(Json *json, char bracket);

void json_text(Json *json, const char *key, Text text);
void json_string(Json *json, const char *key, const char *string); // left out if NULL
void json_number(Json *json, const char *key, uint64_t number);
void json_flag(Json *json, const char *key, bool flag); // left out if false

// As a string such as "0x401000", since JavaScript's numbers have only 53 bits.
void json_address(Json *json, const char *key, uint64_t address);

void json_hex(Json *json, const char *key, Text bytes);
