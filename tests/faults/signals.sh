# A tool that is killed while it writes leaves the old file whole. strace sends the signal at
# just the right moment.
# shellcheck source=tests/faults/data/writers.sh
source "$HERE/data/writers.sh"

# interrupted SIGNAL SYSTEM_CALLS COMMAND...
interrupted() {
    strace -f -o trace -e trace="$2" -e inject="$2:signal=$1" "${@:3}" 2>stderr || true
    has trace "killed by SIG$1"
}

is_killed() {
    [[ $* != *-al=* && $* != *-Map=* ]] || return 0 # these write another file first
    cp "$1" out/file
    interrupted TERM write,pwrite64,writev "${@:2}"
    untouched "$1"
    # Nothing can clean up after SIGKILL, but the output's name still holds the old file.
    interrupted KILL write,pwrite64,writev "${@:2}"
    cmp "$1" out/file
}
for_each_writer is_killed
