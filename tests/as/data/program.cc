// Exceptions, templates, thread-local data, a jump table, x87 and vectors.
template <typename T> struct Box {
    T value;
    virtual T get() { return value; }
    virtual ~Box() {}
};
thread_local int calls;
static thread_local long depth;
float table[64];
void may_throw(const char *);

long double classify(int kind, unsigned long wide) {
    Box<long double> box;
    box.value = wide;
    try {
        switch (kind + calls++) {
        case 0: may_throw("zero");
        case 1: may_throw("one"); break;
        case 2: return 1 / box.get() - depth++;
        case 3: return __builtin_popcountl(wide) + (wide >> kind);
        case 5: __atomic_fetch_or(&calls, kind, __ATOMIC_SEQ_CST);
        }
    } catch (int code) {
        for (int i = 0; i < 64; i++)
            table[i] = table[i] * code + i;
    }
    return box.get() / 3;
}
