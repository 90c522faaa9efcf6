# A failure counts even where the shell discards its status.
# shellcheck disable=SC2016
verdict() {
    echo "$1" >case.sh
    "$ROOT/tests/run-case" "$BUILD" case.sh
}

refuses 'inside a substitution' verdict 'equal "$(false)" "$(false)"'
refuses 'inside a substitution' verdict 'equal "$(echo right; sh -c "exit 3")" right'
refuses 'inside a substitution' verdict 'lacks <(cat missing) anything'
verdict 'equal "$(exits 1 false)" ""'
verdict 'equal "$(yes | head -n 1)" y'
