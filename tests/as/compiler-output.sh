# What g++ and clang write gives the same object as with GNU as.
same() {
    "$@" -S "$HERE/data/program.cc" -o program.s
    python3 "$HERE/compare.py" program.s
}
same g++ -O0 -g -fcf-protection
same g++ -O2 -g -gdwarf-4 -fPIC -ffunction-sections
same g++ -O3 -march=x86-64-v3 -masm=intel -fno-pie -fstack-protector-all
same g++ -O1 -mcmodel=large -fPIC -mtls-dialect=gnu2
same clang++ -O2 -fno-addrsig -march=x86-64-v3 -fPIC
same clang++ -O1 -fno-addrsig -masm=intel

# GNU as does not know .addrsig.
clang++ -S "$HERE/data/program.cc" -o program.s
has program.s '\.addrsig'
mini-as program.s -o program.o
