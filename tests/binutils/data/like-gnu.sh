# like_gnu TOOL ARGUMENT...: mini's tool prints what GNU's does, and ends with the same status.
like_gnu() {
    local ours=0 theirs=0
    "mini-$1" "${@:2}" >ours.out 2>ours.err || ours=$?
    "$@" >theirs.out 2>theirs.err || theirs=$?
    [[ -s theirs.out ]] || fail "$* prints nothing, so there is nothing to compare"
    diff theirs.out ours.out >&2 || fail "mini-$* differs"
    equal "$ours" "$theirs"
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
    diff <(describe wanted) <(describe edited) >&2 || fail "mini-objcopy ${*:2} $1 differs"
}
