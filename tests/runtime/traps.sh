# Under -fnon-call-exceptions, what may trap stays in its place, and cleanups run when it is unwound.
# shellcheck source=tests/cross/data/targets.sh
source "$HERE/../cross/data/targets.sh"
for flags in -O0 '-O2 -static' '-O2 -g -flto -fcf-protection'; do
    # shellcheck disable=SC2086
    mini-cc -w $flags -fnon-call-exceptions "$HERE/data/traps.c" -pthread
    ./a.out
done

check_target() {
    ours -w -O2 -fPIC -static -fnon-call-exceptions "$HERE/data/traps.c" -pthread
    emulate ./a.out
}
for_each_target check_target
