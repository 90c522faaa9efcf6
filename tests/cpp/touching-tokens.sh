# Tokens that touch in a macro or an argument still touch in the output. Those that only an
# expansion brings together stay apart.
cat >t.S <<'EOF'
#define NAME .bss..page a+++b
#define SAME(x) x
#define DOT .
#define JOIN(a, b) SAME(a##b)b
NAME SAME(.text..hot)
DOT.DOT SAME(..)SAME(.) JOIN(x,y)
EOF
equal "$(mini-cc -E -P t.S | xargs)" '.bss..page a+++b .text..hot . . . .. . xy y'
