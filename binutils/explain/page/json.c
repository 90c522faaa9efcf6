#include "binutils/explain/page/json.h"

#include "lib/base/quote.h"

static void begin_value(Json *json, const char *key) {
    if (json->needs_comma)
        put_char(&json->text, ',');
    json->needs_comma = true;
    if (key) {
        put_json_string(&json->text, text_of(key));
        put_char(&json->text, ':');
    }
}

void json_open(Json *json, const char *key, char bracket) {
    begin_value(json, key);
    put_char(&json->text, bracket);
    json->needs_comma = false;
}

void json_close(Json *json, char bracket) {
    put_char(&json->text, bracket);
    json->needs_comma = true;
}

void json_text(Json *json, const char *key, Text text) {
    begin_value(json, key);
    put_json_string(&json->text, text);
}

void json_string(Json *json, const char *key, const char *string) {
    if (string)
        json_text(json, key, text_of(string));
}

void json_number(Json *json, const char *key, uint64_t number) {
    begin_value(json, key);
    put_unsigned(&json->text, number);
}

void json_flag(Json *json, const char *key, bool flag) {
    if (!flag)
        return;
    begin_value(json, key);
    put_string(&json->text, "true");
}

void json_address(Json *json, const char *key, uint64_t address) {
    begin_value(json, key);
    put_string(&json->text, "\"0x");
    put_hex(&json->text, address, 1);
    put_char(&json->text, '"');
}

void json_hex(Json *json, const char *key, Text bytes) {
    begin_value(json, key);
    put_char(&json->text, '"');
    for (size_t i = 0; i < bytes.length; i++)
        put_hex(&json->text, (uint8_t)bytes.bytes[i], 2);
    put_char(&json->text, '"');
}
