// The attribute and the pragma scalar_storage_order.
#include "check.h"

#define BIG __attribute__((scalar_storage_order("big-endian")))
#define HOLDS(object, text) (sizeof(object) == sizeof(text) - 1 && !__builtin_memcmp(&(object), text, sizeof(object)))

typedef unsigned short Port;
struct BIG header {
    unsigned version : 4, length : 6;
    int small : 3;
    unsigned long long wide : 43;
    char letter;
    Port ports[2][2];
    int number;
    float real;
    _Complex float pair;
    struct { int native; };
    enum { ONE = 1 } choice;
};

#define VALUES {4, 33, -2, 0x4123456789a, 'x', {{0x102, 0x304}, {[0 ... 1] = 0x506}}, -2, 1.0f, 2.0f - 2.0if, {7}, ONE}
#define BYTES "\x48\x74\x12\x34\x56\x78\x9ax" "\1\2\3\4\5\6\5\6" "\xff\xff\xff\xfe" "\x3f\x80\0\0" \
    "\x40\0\0\0\xc0\0\0\0" "\7\0\0\0" "\0\0\0\1"

#pragma scalar_storage_order big-endian
#pragma pack(1)
struct odd { char c; double d; long long field : 61; unsigned short text[3]; };
union word { unsigned whole; unsigned char bytes[4]; };
struct link { void *next; };
struct __attribute__((scalar_storage_order("little-endian"))) little { short s; };
#pragma pack()
#pragma scalar_storage_order default
struct plain { short s; };

static struct header fixed = VALUES;
static const union word constant = {0x01020304};
static unsigned copied = constant.whole;

OPAQUE static struct header changed(struct header h) {
    h.length += 30;
    h.small--;
    h.wide <<= 4;
    h.ports[HIDE(1)][0]++;
    h.real *= 3;
    __imag__ h.pair = 5;
    return h;
}

int main(void) {
    struct header local = VALUES;
    CHECK(HOLDS(fixed, BYTES) && HOLDS(local, BYTES));
    local = changed(fixed);
    CHECK(local.version == 4 && local.length == 63 && local.small == -3 && local.wide == 0x123456789a0);
    CHECK(local.letter == 'x' && local.ports[1][0] == 0x507 && local.ports[0][1] == 0x304);
    CHECK(local.number == -2 && local.real == 3 && local.pair == 2.0f + 5.0if && local.choice == ONE);
    CHECK((local.length = 65) == 1 && local.number++ == -2);

    __typeof__(local.number) native = local.number + 2;
    CHECK(HOLDS(native, "\1\0\0\0"));
    __typeof__(local.ports) ports;
    __builtin_memcpy(ports, local.ports, sizeof ports);
    CHECK(ports[1][0] == 0x507);
    volatile struct odd odd = {1, HIDE(1.0), -2, u"ab"}; // gcc forgets to turn such a string round
    CHECK(HOLDS(*(struct odd *)&odd, "\1\x3f\xf0\0\0\0\0\0\0\xff\xff\xff\xff\xff\xff\xff\xf0\0a\0b\0\0"));
    CHECK(odd.d == 1 && odd.field == -2 && odd.text[1] == 'b');
    union word word = {.bytes = {1, 2, 3, 4}};
    CHECK(word.whole == copied && constant.bytes[0] == 1);
    CHECK(__builtin_offsetof(struct odd, d) == 1 && __builtin_offsetof(struct odd, text[1]) == 19);
    struct link link = {&link};
    CHECK(*(void **)&link == &link);
    struct little little = {1};
    struct plain plain = {1};
    CHECK(HOLDS(little, "\1\0") && HOLDS(plain, "\1\0"));
}
