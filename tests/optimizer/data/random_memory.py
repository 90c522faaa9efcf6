"""usage: random_memory.py SEED. Writes a C program that loads and stores through many pointers.

The pointers overlap in every way that C allows: as a member and as a plain integer, through
characters, unions and `may_alias`, and as allocated memory that changes its type. Functions with
`restrict` are called in loops, with their arguments swapped. Nothing is undefined.
"""

import random
import sys

KERNELS = 40

PROLOGUE = r"""#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef unsigned __attribute__((may_alias)) Any;
typedef struct { unsigned x, y; unsigned long wide; } Pair;
typedef struct { unsigned x, y; float real; } Twin;
typedef union { Pair pair; Twin twin; unsigned short halves[8]; } Either;
typedef struct Node {
    unsigned char flag, mark;
    unsigned short count;
    unsigned low : 5, high : 13, last : 2;
    unsigned cells[4];
    unsigned char bytes[8];
    Pair pair;
    union { unsigned word; unsigned short half; unsigned long whole; } value;
    Either either;
    struct Node *next;
    unsigned *cursor;
    char spare[200];
} Node;
static Node nodes[3];
static unsigned total, table[16];
unsigned shared;
static unsigned long hash;
static void mix(unsigned long bits) { hash = (hash ^ bits) * 0x100000001b3 + (hash >> 40); }
__attribute__((noinline)) static unsigned peek(const Node *node) { return node->pair.x + total; }
__attribute__((noinline)) static void poke(Node *node) { node->count++; }
__attribute__((noinline)) static void bump(unsigned *cell) { *cell += 3; }
__attribute__((noinline)) static void tally(unsigned by) { total += by; shared ^= by; }
__attribute__((noinline)) static void relay(Node *node) { bump(node->cursor); }
static void blend(unsigned *restrict to, const unsigned *restrict from, unsigned n) {
    for (unsigned k = 0; k < n; k++) to[k] += from[k] + *from;
}
static void gather(unsigned *restrict sum, const unsigned *from, unsigned n) {
    for (unsigned k = 0; k < n; k++) *sum += from[k];
}
static void exchange(unsigned *restrict a, unsigned *restrict b) { *a += *b; *b ^= *a; *a -= *b; }
typedef unsigned Kernel(Node *, Node *, Pair *, unsigned *, unsigned short *, unsigned char *,
                        Any *, void *, void *, unsigned);
static void try(const char *name, Kernel *kernel) {
    void *heap = malloc(64);
    hash = 0;
    for (unsigned trial = 0; trial < 120; trial++) {
        Node *a = &nodes[0], *b = &nodes[trial % 2];
        unsigned *words[] = {&a->cells[1], &b->pair.x, &a->pair.y, &total, &shared, &table[2], b->cells};
        for (unsigned i = 0; i < 3 * 96; i++) ((unsigned char *)&nodes[i % 3])[i / 3] = i * 37 + trial * (i % 5);
        for (unsigned i = 0; i < 16; i++) table[i] = i * trial;
        for (unsigned i = 0; i < 3; i++) {
            nodes[i].next = &nodes[(i + trial / 2) % 3];
            nodes[i].cursor = words[(i + trial / 3) % 7];
        }
        total = shared = trial;
        mix(kernel(a, b, &nodes[trial / 4 % 2].pair, words[trial % 7], &nodes[trial / 8 % 2].count,
                   (unsigned char *)a + trial * 7 % 64, (Any *)b + trial * 5 % 16, heap,
                   (char *)heap + trial % 3 / 2 * 32, trial % 5));
        for (unsigned i = 0; i < 3; i++)
            for (unsigned j = 0; j < __builtin_offsetof(Node, next); j++) mix(((unsigned char *)&nodes[i])[j]);
        for (unsigned i = 0; i < 16; i++) mix(table[i]);
        mix(total + 3ul * shared);
    }
    free(heap);
    printf("%s %lx\n", name, hash);
}
"""

MEMBERS = ["flag", "mark", "count", "low", "high", "last", "cells[1]", "cells[{i} & 3]", "bytes[{i} & 7]",
           "pair.x", "pair.y", "pair.wide", "value.word", "value.half", "value.whole", "either.pair.y",
           "either.twin.x", "either.halves[{i} & 7]", "cursor[0]"]
OTHERS = ["*word", "*half", "*byte", "*any", "pair->x", "pair->y", "pair->wide", "total", "shared",
          "table[2]", "table[{i} & 15]", "table[({i} & 7) + 1]", "table[{i} & 7]", "own[{i} & 3]", "own[1]",
          "fresh[{i} & 3]", "fresh[2]", "((unsigned char *)word)[{i} & 3]"]
ROWS = ["table[{k}]", "table[{k} + 1]", "table[{k} + 2]", "table[12 - {k}]", "table[11 - {k}]",
        "a->bytes[{k}]", "a->bytes[{k} + 1]", "b->bytes[{k} + 2]"]
VARIABLES = ["u", "v", "w"]


class Kernel:
    """Each kernel keeps to a few places, so that it comes back to them often."""

    def __init__(self):
        self.places = [self.new_place() for _ in range(random.randint(2, 7))]
        if random.random() < 0.25:  # neighbouring elements, which one turn leaves for the next
            self.places[1:] = random.choice([ROWS[:3], ROWS[3:5], ROWS[5:]]) * 2
        self.counters = []

    @staticmethod
    def new_place():
        if random.random() < 0.45:
            return random.choice(OTHERS)
        return random.choice(["a->", "a->", "b->", "a->next->", "nodes[0]."]) + random.choice(MEMBERS)

    def place(self):
        return random.choice(self.places).format(i=random.choice(self.counters * 3 + ["n", "u"]),
                                                 k=self.counters[-1] if self.counters else "n")

    def value(self, depth=2):
        if depth == 0 or random.random() < 0.4:
            return random.choice([f"(unsigned){self.place()}"] * 4 + VARIABLES + ["n", "7u"] +
                                 [f"(unsigned){counter}" for counter in self.counters])
        return f"({self.value(depth - 1)} {random.choice('+-^*|')} {self.value(depth - 1)})"

    def block(self, depth):
        return "{ " + " ".join(self.statement(depth) for _ in range(random.randint(1, 4))) + " }"

    def test(self):
        return f"{self.value(1)} & {random.choice([1, 2, 3, 4, 15])}"

    def loop(self, depth):
        counter = f"i{len(self.counters)}"
        self.counters.append(counter)
        body = self.block(depth - 1)
        self.counters.pop()
        return f"for ({random.choice(['unsigned', 'long'])} {counter} = 0; {counter} < {random.choice(['n', 'n', 'n + 1', '3'])}; {counter}++) {body}"

    def reuse(self):
        """The two pointers may be equal, so only what was stored last may be read."""
        first, second = random.sample(["unsigned", "unsigned long", "unsigned short", "float"], 2)
        return (f"{{ {first} *one = heap; {second} *two = again; *one = u & 255; *two = 1;"
                f" for (unsigned k = 0; k <= n; k++) {{ *one = k; v += *one; *two = k + 2; }} w += *two; }}")

    def copy(self):
        """Through a struct that is too large to be split."""
        node, other = random.choices(["a", "b", "(nodes + 2)"], k=2)
        between = f"{self.place()} += {self.value(1)};" * random.randint(0, 1)
        return random.choice([
            f"{{ Node t = *{node}; {between} v += t.pair.x + t.cells[1]; {other}->pair = t.pair; }}",
            f"{{ Node t = *{node}; {between} *{other} = t; }}",
            f"{{ Node t = {{.count = {self.value(1)}, .next = a, .cursor = word}}; {between} t.pair.y = u; *{node} = t; }}"])

    def call(self):
        one, two = random.sample(["table", "table + 8", "a->cells", "own", "fresh"], 2)
        return random.choice([
            "u += peek(a);", "poke(b);", "bump(word);", "tally(v);", "relay(a);", "bump(&own[1]);", "a = a->next;",
            f"blend({one}, {two}, n); blend({two}, {one}, n);", f"gather({one}, {two}, n); gather({two}, {one}, 2);",
            f"exchange({one}, {two}); exchange({two}, {one} + 1);", "memcpy(own, b->cells, 4 * n);",
            "memset(fresh, v, 3 * n);", "b->pair = *pair;",
            f"for (unsigned *p = {one}; p < {one} + n; p++) *p += {self.value(1)};", "a->cursor = n ? own : fresh;",
            "u += (unsigned)sqrt(v & 255);", self.copy(), self.copy(), self.reuse(),
            f"{{ unsigned *p = {one}, *q = {two}, *t; for (unsigned k = 0; k < n; k++) blend(p, q, 2), t = p, p = q, q = t; }}"])

    def statement(self, depth):
        choice = random.random() if depth else random.uniform(0.35, 1)
        if choice < 0.1:
            return self.loop(depth)
        if choice < 0.2:
            return f"if ({self.test()}) {self.block(depth - 1)}"
        if choice < 0.27:
            return f"if ({self.test()}) {self.block(depth - 1)} else {self.block(depth - 1)}"
        if choice < 0.35:  # two arms that begin and end alike
            first, last = self.statement(0) * random.randint(0, 1), self.place()
            arms = (f"{{ {first} {self.statement(depth - 1) * random.randint(0, 1)} {last} = {self.value(1)}; }}" for _ in range(2))
            return f"if ({self.test()}) " + " else ".join(arms)
        if choice < 0.39:
            return f"if ({self.test()}) {random.choice(['break', 'continue'] if self.counters else ['goto end'])};"
        if choice < 0.48:
            return self.call()
        if choice < 0.7:
            return f"{random.choice(VARIABLES)} += {self.value()};"
        return f"{self.place()} {random.choice(['=', '=', '+=', '^='])} {self.value()};"


def main():
    random.seed(int(sys.argv[1]))
    print(PROLOGUE)
    for number in range(KERNELS):
        kernel = Kernel()
        print(f"unsigned kernel{number}(Node *a, Node *b, Pair *pair, unsigned *word, unsigned short *half,\n"
              "    unsigned char *byte, Any *any, void *heap, void *again, unsigned n) {\n"
              "    unsigned u = n, v = 1, w = 2, own[4] = {1, 2, 3, n}, *fresh = calloc(4, sizeof *fresh);")
        for _ in range(random.randint(2, 6)):
            print("   ", kernel.statement(3) if random.random() < 0.7 else kernel.loop(random.randint(1, 2)))
        print("end:\n    w += own[n & 3] + fresh[u & 3];\n    free(fresh);\n    return u + 3 * v + 5 * w;\n}")
    print("int main(void) {")
    for number in range(KERNELS):
        print(f'    try("kernel{number}", kernel{number});')
    print("}")


main()
