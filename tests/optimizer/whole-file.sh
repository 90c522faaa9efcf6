# What is inlined, what is dropped, and what must stay.
cat >file.c <<'END'
static int unused_data = 1, never_changed = 42;
static int unused(void) { return unused_data; }
static int once(int x) { return x * never_changed; }
__attribute__((used)) static int kept(void) { return 2; }
__attribute__((noinline)) static int apart(int x) { return x + 1; }
__attribute__((weak)) int replaceable(void) { return 3; }
static int pointed_to(void) { return 4; }
int (*pointer)(void) = pointed_to;
int exported(void) { return 5; }
int user(int x) { return once(x) + apart(x) + replaceable() + exported(); }
END
mini-cc -O2 -S file.c
lacks file.s "^unused" "^once" "^never_changed" "call.*exported"
has file.s "^kept:" "^pointed_to:" "call.*apart" "call.*replaceable"

# Another library may define the same function.
mini-cc -O2 -fPIC -S file.c
has file.s "call.*exported"

for option in -Og -fno-inline; do
    mini-cc -O2 "$option" -S file.c
    has file.s "call.*once"
done
