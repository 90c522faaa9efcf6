# More sections than a 16-bit index can name go in and come out.
# shellcheck source=tests/ld/data/common.sh
source "$HERE/data/common.sh"

seq 70000 | awk '{ printf ".section .text.f%d,\"ax\"\n.globl f%d\nf%d: mov $%d, %%eax\nret\n", $1, $1, $1, $1 }' >many.s
as many.s -o many.o
compile main 'int f65519(void), f70000(void); int main(void) { return f65519() + f70000() != 135519; }'
link_c main.o many.o
./a.out
mini-ld -r main.o many.o -o both.o
has <(readelf -h both.o) 'Number of section headers: +0 \(700'
link_c both.o -Wl,--gc-sections
./a.out
equal "$(nm a.out | grep -c ' T f')" 2
