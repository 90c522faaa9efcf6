# Each kind of output works, under Debian's build flags too, and a failed link names the source.
cp "$HERE"/data/project/*.[ch] .
for flags in '' -no-pie -static -static-pie -fuse-ld=bfd \
    "-g -O2 -ffile-prefix-map=$PWD=. -fstack-protector-strong -Wformat -Werror=format-security
     -Wdate-time -D_FORTIFY_SOURCE=2 -Wl,-z,relro"; do
    # shellcheck disable=SC2086
    mini-cc $flags main.c area.c greeting.c -lm 2>messages
    equal "$(./a.out)$(cat messages)" 'hello 6 1'
    rm a.out
done
mini-cc -r -fPIC area.c greeting.c -o both.o
mini-cc -shared both.o -o libboth.so
mini-cc main.c -L. -lboth -lm -Wl,-rpath,"$PWD"
equal "$(./a.out)" 'hello 6 1'

refuses 'main\.c' mini-cc main.c greeting.c -lm
has stderr 'area'
lacks stderr "$TMPDIR"
equal "$(tail -n 1 stderr)" 'mini-cc: note: stage 4 of 4 failed: linking a.out (mini-ld)'
