# No main, no crt1.o, a _start of its own, and ld run by hand.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

echo 'int helper(void) { return 0; }' >helper.c
shown 1 mini-cc helper.c
quiet mini-cc "$(advice 'use (-[a-z]) to')" helper.c

printf '#include <unistd.h>\nvoid _start(void) { _exit(0); }\n' >start.c
shown 1 mini-cc start.c
builds start.c "$(advice 'link with (-[a-z]*)')"

printf '#include <stdio.h>\nint main(void) { puts("hello"); }\n' >hello.c
mini-cc -c hello.c
shown 0 mini-ld hello.o -lc
read -ra before < <(advice 'or put (.*) before')
read -ra after < <(advice 'objects and (.*) after')
quiet mini-ld "${before[@]}" hello.o "${after[@]}"
equal "$(./a.out)" hello # and no -dynamic-linker was needed

shown 1 mini-ld /usr/lib/x86_64-redhat-linux/crt1.o hello.o -lc
quiet mini-ld "$(advice 'crt1.o is (.*)')" hello.o -lc
equal "$(./a.out)" hello
