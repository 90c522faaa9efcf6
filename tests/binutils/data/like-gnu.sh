on_common_ground() {
    "$@" | tee "$1.whole" | python3 "$ROOT/tests/binutils/data/common_ground.py"
}

# like_gnu [--status STATUS] TOOL ARGUMENT...: same_output, of mini's tool and GNU's. Against the
# release whose text we follow, every byte counts. Against another, what it has reworded does not.
like_gnu() {
    local status=0
    if [[ $1 == --status ]]; then
        status=$2
        shift 2
    fi
    if [[ $("$1" --version) == *' 2.40'* ]]; then
        same_output --status "$status" "mini-$1" "${@:2}" --versus "$@"
    else
        same_output --status "$status" on_common_ground "mini-$1" "${@:2}" --versus on_common_ground "$@"
        mv "mini-$1.whole" ours.out
        mv "$1.whole" theirs.out
    fi
    has theirs.out .
}

# What an edited file holds, apart from where in the file it lies.
describe() {
    objdump -h "$1" | awk '/^ +[0-9]+ / { $1 = $6 = ""; print } /^ +[A-Z]/'
    nm -a -S "$1" 2>/dev/null
    objdump -r -s "$1" | sed '/file format/d'
}

# edits_like_gnu INPUT OPTION...: both objcopys make the same of INPUT. Ours is left in `edited`.
edits_like_gnu() {
    objcopy "${@:2}" "$1" wanted
    mini-objcopy "${@:2}" "$1" edited
    echo "objcopy ${*:2} $1"
    same_output describe edited --versus describe wanted
}
