# Structs whose numbers are big-endian.
# shellcheck source=/dev/null
source "$HERE/data/programs.sh"
passes byte_order
mini-cc -w -g -c "$HERE/data/byte_order.c"
readelf --debug-dump=info byte_order.o >entries
has entries 'DW_AT_endianity *: 1'

cat >option.c <<'END'
#include <stddef.h>
struct { short s; long double d; } v = {1, 2.5};
int main(void) { return *(char *)&v || (v.d *= 2) != 5 || v.d != 5; }
END
mini-cc -fsso-struct=big-endian option.c -o option
./option

big='__attribute__((scalar_storage_order("big-endian")))'
echo "struct $big { int a[2]; } s; int *p = s.a; void *q = s.a;" >decay.c
mini-cc -c decay.c 2>messages
equal "$(grep -c 'differ in byte order' messages)" 1
refused() {
    echo "$2" >bad.c
    refuses "$1" mini-cc -c bad.c
}
refused 'cannot take the address' "struct $big { int a; } s; void *p = &s.a;"
refused 'cannot take the address' "struct $big { int a[2]; } s; void *p = &s.a[1];"
refused 'linker cannot compute' "struct $big { long a; } s = {(long)&s};"
refused 'only on the definition' "struct s { int a; }; typedef struct s $big t;"
refused "big-endian member of type '_Atomic int'" "struct $big { _Atomic int a; } s;"
refused 'the order must be' 'struct __attribute__((scalar_storage_order("middle"))) { int a; } s;'
