# Which definition wins.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

assemble weak .data '.weak value' 'value: .long 1'
assemble other .data '.weak value' 'value: .long 2'
assemble strong .data '.globl value' 'value: .long 3'
assemble rival .data '.globl value' 'value: .long 4'
assemble common '.comm value, 4, 4'
assemble larger '.comm value, 100, 64'
exiting start value

gives() {
    mini-ld start.o "${@:2}"
    exits "$1" ./a.out
}
gives 1 weak.o other.o
gives 3 weak.o strong.o
gives 3 strong.o weak.o common.o
gives 0 weak.o common.o
gives 0 common.o larger.o
has <(nm -S a.out) '[048c]0 0*64 B value'
gives 4 rival.o strong.o -z muldefs
refuses "rival.o: error: multiple definition of 'value'" mini-ld start.o strong.o rival.o

ar rcs libstrong.a strong.o
ar rcs liblarger.a larger.o
gives 3 common.o libstrong.a
gives 0 common.o liblarger.a
has <(nm -S a.out) ' 0*4 B value'

assemble wrapper .data '.globl __wrap_value' '__wrap_value: .long 9' 'real: .quad __real_value'
gives 9 --wrap=value wrapper.o strong.o
assemble pair .data '.globl pair' 'pair: .long 10, 11'
gives 11 --defsym 'value=pair+4' pair.o
gives 10 --defsym value=pair pair.o strong.o

refuses "'missing' is undefined" mini-ld start.o strong.o --require-defined=missing
refuses "'missing' is undefined" mini-ld start.o --defsym=value=missing
mini-ld start.o --unresolved-symbols=ignore-all
mini-ld start.o --warn-unresolved-symbols 2>stderr
has stderr "warning: undefined reference to 'value'"

# A tentative definition gives way to a library's initialised variable.
compile tentative 'int optind; int main(void) { return optind; }' -fcommon
link_c tentative.o
exits 1 ./a.out
