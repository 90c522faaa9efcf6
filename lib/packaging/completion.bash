# Bash completion for mini's tools. The options come from each tool's own --help, so the list
# cannot fall behind. Any other word is left to bash, which completes it as a file name.
_mini_complete() {
    local tool=$1 word=$2
    COMPREPLY=()
    [[ $word == -* ]] || return 0
    local option
    while read -r option; do
        [[ $option != "$word"* ]] || COMPREPLY+=("$option")
    done < <("${tool/#\~/$HOME}" --help 2>/dev/null |
        grep -oE '(^| )--?[[:alpha:]][[:alnum:]_-]*=?' | sort -u)
    [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null || true
}

complete -o default -F _mini_complete "${BASH_SOURCE[0]##*/}"
