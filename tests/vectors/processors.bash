# can_run OPTION: whether this machine has the extensions that -march=NAME or -mNAME asks for.
can_run() {
    local own wanted
    own=$(gcc -march=native -dM -E -x c - </dev/null | grep -E '__(SS?SE|AVX)' | sort)
    wanted=$(gcc "$1" -dM -E -x c - </dev/null | grep -E '__(SS?SE|AVX)' | sort)
    [[ -z $(comm -13 <(echo "$own") <(echo "$wanted")) ]]
}
