# glibc's headers give gcc's tokens, on gcc's lines.
# shellcheck source=/dev/null
source "$HERE/data/functions.sh"

printf '#include <%s.h>\n' stdio stdlib math complex pthread signal sys/socket wchar >all.c
gcc -dM -E -nostdinc - </dev/null | grep -v __STDC_ >predefined.h
options=(-undef -nostdinc -include predefined.h -D_GNU_SOURCE -isystem "$(gcc -print-file-name=include)"
    -isystem /usr/include/x86_64-linux-gnu -isystem /usr/include all.c)
gcc -E "${options[@]}" | tokens >expected
mini-cpp "${options[@]}" | tokens | cmp - expected
same_output mini-cpp -MM -MG "${options[@]}" --versus gcc -MM -MG "${options[@]}"
