# The numbers of a long table are packed into bytes, and still behave as numbers.
numbers() { seq -s, "$@"; }
cat >tables.c <<END
typedef struct { short a, b; } Pair;
enum { FIRST = -3 };
static const int counts[] = {FIRST, $(numbers -2 4996)};
static const double halves[] = {$(numbers 0.5 1 3000)};
static const Pair pairs[] = {$(numbers 0 3999)};
static const union { long whole; char part; } unions[] = {$(numbers 1 2000), {.part = 7}};
static long changed[3010] = {$(numbers 0 2999), [2000] = -1, [2500 ... 2600] = -2, 3, [3005] = 5};
static const struct { unsigned char bytes[2000]; const int *address; unsigned bits : 3; } mixed = {
    {$(printf "255,%.0s" {1..2000})}, counts, 5};
static const int declaring[] = {$(numbers 1 2000), sizeof(struct Late { char c[7]; }), 8};
static const Pair rows[4] = {[0 ... 3] = {9, 9}};

int main(void) {
    static const float local[] = {$(numbers 1 3000)};
    static const int count = local[2999];
    static const Pair table[] = {$(numbers 0 3999)}, pair = table[1500], row = rows[2];
    for (int i = 0; i < 3000; i++) {
        long expected = i == 2000 ? -1 : i >= 2500 && i <= 2600 ? -2 : i == 2601 ? 3 : i;
        if (counts[i] != i - 3 || halves[i] != i + 0.5 || local[i] != i + 1 || changed[i] != expected)
            return 1;
    }
    for (int i = 0; i < 2000; i++)
        if (pairs[i].a != 2 * i || pairs[i].b != 2 * i + 1 || unions[i].whole != i + 1 || mixed.bytes[i] != 255)
            return 2;
    return sizeof counts != 20000 || counts[4999] != 4996 || halves[2998] != 2998.5 || changed[3004] ||
           changed[3005] != 5 || unions[2000].whole != 7 || mixed.address != counts || mixed.bits != 5 ||
           declaring[2000] != sizeof(struct Late) || declaring[2001] != 8 || count != 3000 ||
           pair.a != 3000 || pair.b != 3001 || row.a != 9 || row.b != 9;
}
END
for level in -O0 -O2; do
    mini-cc "$level" -w tables.c -o tables
    ./tables
done
