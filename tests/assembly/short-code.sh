# Blocks that end alike share their code, and instructions take their shortest forms.
cat >tails.c <<'END'
void report(int code, const char *text);
int scan(const char *text, int *out) {
    if (text[0] == 'a') { out[1] = 1234; out[2] = 5678; return 3; }
    report(0, 0);
    if (text[1] == 'b') { out[0] = 1; return 2; }
    report(0, 0);
    if (text[2] == 'c') { out[1] = 1234; out[2] = 5678; return 3; }
    report(0, 0);
    return 0;
}
END
count() { grep -c -- "$1" "$2"; }
mini-cc -Os -S tails.c
[ "$(count 5678 tails.s)" = 1 ] || fail "the tails are not shared"
for options in -Og "-Os -fno-crossjumping"; do
    # shellcheck disable=SC2086
    mini-cc $options -S tails.c
    [ "$(count 5678 tails.s)" = 2 ] || fail "the tails are shared at $options"
done

# Calls keep their own lines in a backtrace, except at -Os.
cat >calls.c <<'END'
_Noreturn void die(int code);
void step(void);
void check(int *a) {
    if (a[0]) die(1);
    step();
    if (a[1]) die(1);
}
END
mini-cc -O2 -S calls.c
[ "$(count 'call.*die' calls.s)" = 2 ] || fail "calls are shared at -O2"
mini-cc -Os -S calls.c
[ "$(count 'call.*die' calls.s)" = 1 ] || fail "calls are not shared at -Os"

cat >forms.c <<'END'
void step(void);
void bump(long *p) { ++*p; }
void skip(long *p) { *p += 128; }
int minus_one(void) { return -1; }
void flag(int *p) { if (*p & 0x400) step(); }
void bit(int x) { if (x & 0x400) step(); }
void small(int x) { if (x < 128) step(); }
END
mini-cc -Os -S forms.c
# shellcheck disable=SC2016 # the $ is the assembler's
for form in 'incq.(%rdi)' 'subq.$-128' 'orl.$-1' 'testb.$4, 1(%rdi)' 'btl.$10' 'cmpl.$127'; do
    grep -q -- "$form" forms.s || fail "no $form"
done

# Of many slots, the one that is named most gets an offset of one byte.
{
    echo "void use(long *); void many(long busy $(printf ', long v%s' $(seq 40))) {"
    for i in $(seq 40); do echo "use(&v$i); use(&busy);"; done
    echo '}'
} >slots.c
mini-cc -O2 -fverbose-asm -S slots.c
has slots.s '[[:space:]][0-9]{0,2}\(%rsp\).*# busy'

# The attribute cold asks for small code, which keeps a division.
echo '__attribute__((cold)) int seventh(int x) { return x / 7; }' >cold.c
mini-cc -O2 -S cold.c
has cold.s idiv
