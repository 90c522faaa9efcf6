# A space before the parameters of a macro makes them part of its text.
# shellcheck source=tests/mistakes/data/helpers.sh
source "$HERE/data/helpers.sh"

printf '#define TWICE (n) (2 * (n))\nint main(void) { return TWICE(0); }\n' >twice.c
shown 1 mini-cc twice.c
sed -i "s/TWICE (/$(advice "write '([^']*)' without")/" twice.c
builds twice.c

# It is said once, and also when the parameters happen to be declared.
printf '#define MAX (a, b) (a > b ? a : b)\nint f(int a, int b) { return MAX(a, b) + MAX(b, 1); }\n' >max.c
refuses 'this space' mini-cc -c max.c
equal "$(grep -c 'this space' stderr)" 1

# A cast is no list of parameters.
printf '#define SIZE (length) 5\n#define CALL (missing)\nint f(void) { return SIZE + CALL(1); }\n' >cast.c
refuses "'length'" mini-cc -c cast.c
lacks stderr 'this space'
