// A table sorts the bytes into classes. Every text ends with a zero byte, which stops each search.
#include "as/source/characters.h"

enum { B = SCAN_BLANK, N = SCAN_NAME, E = SCAN_END, S = SCAN_END | SCAN_SEPARATOR };

// Every byte of a UTF-8 character may be part of a name.
#define SIXTEEN_IN_NAMES N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N

// clang-format off
uint8_t scan_classes[256] = {
    E, 0, 0, 0, 0, 0, 0, 0, 0, B, S, B, B, B, 0, 0, // controls
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, // controls
    B, 0, 0, 0, N, 0, 0, 0, 0, 0, 0, 0, 0, 0, N, 0, //  !"#$%&'()*+,-./
    N, N, N, N, N, N, N, N, N, N, 0, 0, 0, 0, 0, 0, // 0123456789:;<=>?
    0, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, // @ABCDEFGHIJKLMNO
    N, N, N, N, N, N, N, N, N, N, N, 0, 0, 0, 0, N, // PQRSTUVWXYZ[\]^_
    0, N, N, N, N, N, N, N, N, N, N, N, N, N, N, N, // `abcdefghijklmno
    N, N, N, N, N, N, N, N, N, N, N, 0, 0, 0, 0, 0, // pqrstuvwxyz{|}~
    SIXTEEN_IN_NAMES, SIXTEEN_IN_NAMES, SIXTEEN_IN_NAMES, SIXTEEN_IN_NAMES,
    SIXTEEN_IN_NAMES, SIXTEEN_IN_NAMES, SIXTEEN_IN_NAMES, SIXTEEN_IN_NAMES,
};
// clang-format on

void scan_add_classes(const char *characters, unsigned classes) {
    for (; *characters; characters++)
        scan_classes[(uint8_t)*characters] |= classes;
}

bool word_is(Text word, const char *lower_case) {
    for (size_t i = 0; i < word.length; i++) {
        char c = word.bytes[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != lower_case[i])
            return false;
    }
    return !lower_case[word.length];
}

const char *quoted_end(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
        if (!*at || *at == '\n')
            return NULL;
    }
    return at + 1;
}

Text line_at(const char *at) {
    size_t length = strcspn(at, "\n");
    return (Text){at, length - (length && at[length - 1] == '\r')};
}

const char *piece_end(const char *at) {
    const char *closed = *at == '"' ? quoted_end(at) : NULL;
    if (closed)
        return closed;
    if (at[0] != '\'' || !at[1] || at[1] == '\n')
        return at + 1;
    at += at[1] == '\\' && at[2] && at[2] != '\n' ? 3 : 2;
    return at + (*at == '\'');
}
