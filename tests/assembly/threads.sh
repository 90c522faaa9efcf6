# At -O0 the back end may run on a second thread. The assembly and the messages must be the same.
agree() {
    local threads
    for threads in 1 2; do
        mini-cc1 --threads=$threads "$@" >$threads.s 2>$threads.txt || echo "failed" >>$threads.txt
    done
    cmp 1.txt 2.txt
    grep -qx failed 1.txt || cmp 1.s 2.s
}

for name in asm asm_operands builtins calls control floating initializers nested scopes symbols vectors wide; do
    mini-cpp "$ROOT/tests/language/data/$name.c" -o $name.i
    agree $name.i
    lacks 2.txt '^failed$'
    agree -g -fPIC -fverbose-asm -fstack-protector-all $name.i
done

# The second thread also scans ahead, if the file is long enough. What it cannot know, it must leave.
cat >part <<'END'
#pragma pack(PACKING)
# NUMBER "partNUMBER.c"
struct sNUMBER { char c; long $l, \u00e9; }; /* a comment
    int hidden; "  */ // and another /*
const char *textNUMBER = "/* \" GAP" u8"x", markNUMBER = '"'; GAP
long fNUMBER(struct sNUMBER *p) <% return p->é + p->$l + sizeof *p + 0x1p+3 + L'x'; %>
END
part=$(<part)
for ((i = 1; i < 1500; i++)); do
    printf -v gap '%*s' $((i % 300)) ''
    text=${part//NUMBER/$i} text=${text//GAP/$gap}
    echo "${text/PACKING/$((1 << i % 4))}"
done >long.i
agree long.i
lacks 2.txt .
echo 'int last = 1 @ 2;' >>long.i
agree long.i
has 2.txt "stray '@'"

# What is declared after a use must not reach back to it, however far behind the back end is.
cat >late.i <<'END'
struct big { char bytes[300]; } one, other;
void later(void); int count;
int early(void) { one = other; later(); return count; }
__attribute__((visibility("hidden"))) void later(void) {}
extern int count __attribute__((visibility("hidden")));
void *memcpy(void *, const void *, __typeof__(sizeof 0)) __attribute__((weak));
void old(void); void caller(void) { old(); }
void old(void) __asm__("new"); void second(void) { old(); later(); }
static int zeros[4]; int *held(void) { static int *kept = zeros; return kept; }
int early(void);
END
for target in i686 aarch64 riscv64 x86_64; do
    agree --target=$target-linux-gnu -fPIC -g late.i
    lacks 2.txt .
done
has 2.s 'call\slater@PLT' 'call\slater$' 'count@GOTPCREL' '\.weakref\sold,new'

echo 'int f(int a) { return a; } register long r __asm__("r15"); long g(void) { return r; }' >register.i
agree register.i
has 2.s '%r15'

# The back end's messages follow the front end's, under the pragmas of their own place.
cat >messages.i <<'END'
__attribute__((warning("beware"))) void risky(void);
void first(void) { risky(); }
#pragma GCC diagnostic ignored "-Wattribute-warning"
void quiet(void) { risky(); }
void wrong(int x) { __asm__("" : : "i"(x)); }
int last(void) { return missing; }
END
agree messages.i
equal "$(grep -o '^messages.i:[0-9]*' 2.txt | xargs)" 'messages.i:6 messages.i:2 messages.i:5'

refuses "must be 1 or 2" mini-cc1 --threads=3 register.i
