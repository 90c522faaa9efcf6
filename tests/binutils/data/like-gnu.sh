# like_gnu [--status STATUS] TOOL ARGUMENT...: same_output, of mini's tool and GNU's.
like_gnu() {
    local status=0
    if [[ $1 == --status ]]; then
        status=$2
        shift 2
    fi
    same_output --status "$status" "mini-$1" "${@:2}" --versus "$@"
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
