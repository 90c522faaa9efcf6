# On a full disk each tool says so, and the old file stays whole. The disk is a small file system
# in a private namespace, so the case runs itself again in there.
if [[ ! -v HAS_OWN_MOUNTS ]]; then
    unshare --map-root-user --mount true || skip "this system allows no user namespaces"
    HAS_OWN_MOUNTS=1 unshare --map-root-user --mount "$ROOT/tests/run-case" "$BUILD" "$HERE/full-disk.sh"
    exit
fi
# shellcheck source=tests/faults/data/writers.sh
source "$HERE/data/writers.sh"

fills_up() {
    mount -t tmpfs -o size=$(($(wc -c <"$1") + 4096)) small out
    cp "$1" out/file
    (refuses 'cannot write out/file: No space left' "${@:2}" && untouched "$1") || failed=1
    umount out
}
failed=0
for_each_writer fills_up
equal "$failed" 0
