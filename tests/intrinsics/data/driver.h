// Between driver.c and the callers that callers.py writes.
typedef struct Block {
    _Alignas(64) unsigned char bytes[64];
} Block;

typedef struct Inputs {
    Block values[8];
    Block small_shorts, small_words, small_longs; // for counts and indexes
} Inputs;

typedef struct Caller {
    const char *name;
    void (*call)(const Inputs *in, Block *memory);
} Caller;

extern const Caller callers[]; // the last has no name
