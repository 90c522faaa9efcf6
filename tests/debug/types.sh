# gdb knows every kind of type, and finds static objects.
# shellcheck source=/dev/null
source "$HERE/data/gdb.sh"
mini-cc -g "$HERE/data/types.c" -o types
debug types 'break main' run 'p head' 'whatis head' 'whatis Fixed' 'ptype Node' 'p colour' \
    'p (int)BELOW' 'p grid' 'whatis handler' 'ptype secret' 'p point' 'p huge' 'p lanes' \
    'whatis ready' 'p extended' 'p per_thread' 'p ONLY_A_CONSTANT + 10' \
    'p *(struct only_cast *)grid'
has out 'name = 0x[0-9a-f]+ "head", small = 5, negative = -3, \{real = 1.5, bits = 1069547520\}' \
    '^type = Fixed$' '^type = const Node$' '^type = struct node \{' 'unsigned int small : 3;' \
    '= GREEN$' '= -1$' '= \{\{1, 2, 3\}, \{4, 5, 6\}\}' '^type = int \(\*\)\(int, \.\.\.\)$' \
    '<incomplete type>' '^\} \* volatile$' '= 1 \+ 2i$' '= 18446744073709551616$' \
    '= \{1, 2, 3, 4\}$' '^type = _Atomic _Bool$' '= 2.5$' '= 9$' '= 11$' '= \{first = 1\}$'
