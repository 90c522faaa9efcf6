# The pragmas that change symbols work before and after the declarations that they name.
cat >t.c <<'EOF'
#pragma weak early
int early(void) { return 1; }
int late(void) { return 2; }
#pragma weak late
#pragma weak alias = late
#pragma redefine_extname old renamed
int old;
#pragma GCC visibility push(hidden)
int shy;
#pragma GCC visibility pop
int bold;
EOF
mini-cc -c t.c
readelf -sW t.o >symbols
has symbols 'WEAK +DEFAULT .* early$' 'WEAK +DEFAULT .* late$' 'WEAK +DEFAULT +[0-9]+ alias$' \
    'GLOBAL +DEFAULT .* renamed$' 'HIDDEN .* shy$' 'DEFAULT .* bold$'
lacks symbols ' old$'

# A label takes pack(pop) back past later pushes, and a symbol may have several versions.
cat >t.c <<'EOF'
#pragma pack(push, outer, 2)
#pragma pack(push, 1)
#pragma pack(pop, outer)
_Static_assert(sizeof(struct { char c; int i; }) == 8, "");
__attribute__((symver("f@V1"), symver("f@@V2"))) void g(void) {}
EOF
mini-cc -Werror -c t.c
readelf -sW t.o >symbols
has symbols ' f@V1$' ' f@@V2$'
