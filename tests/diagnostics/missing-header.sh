# A name whose header is missing gets the line that mends it, and the mended file builds.
check() {
    local header=$1 body=$2 fix
    echo "int main(void) { $body }" >bad.c
    exits 1 mini-cc -fsyntax-only -Werror bad.c 2>messages
    fix=$(sed -n "s/.*note: .* add '\(#include <.*>\)'/\1/p" messages)
    equal "$fix" "#include <$header>"
    echo "$fix" | cat - bad.c >good.c
    mini-cc -fsyntax-only -Werror good.c
}
check stdio.h 'FILE *f = 0;'
check stdio.h 'return !stdin;'
check stddef.h 'void *p = NULL;'
check stdlib.h 'qsort(0, 0, 0, 0);'
check search.h 'lfind(0, 0, 0, 0, 0);'
check assert.h 'assert(1);'
check math.h 'return sqrtf(2);'
check stdbool.h 'bool b;'
check stdint.h 'uint8_t u;'
check errno.h 'return ENOENT;'
check ctype.h 'return isdigit(1);'
check limits.h 'return INT_MAX;'
check unistd.h 'return fork();'
check pthread.h 'pthread_exit(0);'
check sys/stat.h 'struct stat status;'

# Where the header is there already, the cause is another.
printf '#include <string.h>\nvoid *f(void) { return memrchr(0, 0, 0); }\n' >hidden.c
refuses "'memrchr' is in <string.h>, but only if '#define _GNU_SOURCE'" mini-cc -c -Werror hidden.c
mini-cc -c -Werror -D_GNU_SOURCE hidden.c

echo 'int main(void) { return nothing_like_it; }' >unknown.c
refuses 'is not declared' mini-cc -c unknown.c
lacks stderr '#include'

# What a header declares depends on the dialect.
printf '#include <string.h>\nvoid *f(void) { return strdup; }\n' >strict.c
refuses "'strdup' is in <string.h>, but only if" mini-cc -c -std=c17 strict.c
echo 'void *f(void) { return strdup; }' >default.c
refuses "add '#include <string.h>'" mini-cc -c default.c
