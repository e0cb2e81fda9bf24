# Completion of irem for bash 4 or later.

# An option is written --flag=what it takes; an argument that repeats ends in three dots.
_irem_describe() {
    children=() arguments=() options=()
    case $1 in
# COMMANDS
    esac
}

# Names are compared and quoted one by one: `compgen -W` would expand them.
_irem_people() {
    local name typed=${2#[\"\']}
    typed=${typed//\\/}
    while IFS= read -r name; do
        [[ ${name,,} == "${typed,,}"* ]] || continue
        case $2 in
        \"*) COMPREPLY+=("$name") ;;
        \'*) COMPREPLY+=("${name//\'/\'\\\'\'}") ;;
        *) printf -v name %q "$name" && COMPREPLY+=("$name") ;;
        esac
    done < <(command irem ${1:+--profile "$1"} status --names </dev/null 2>/dev/null)
}

_irem() {
    local children arguments options option word index
    local path=irem profile= flag= takes= position=0 current=${COMP_WORDS[COMP_CWORD]}
    COMPREPLY=()
    _irem_describe "$path"
    for ((index = 1; index < COMP_CWORD; index++)); do
        word=${COMP_WORDS[index]}
        if [[ $word == = ]]; then
            continue
        elif [[ $takes ]]; then
            [[ $flag == --profile ]] && profile=$word
            takes=
        elif [[ $word == -* ]]; then
            flag=$word
            for option in "${options[@]}"; do
                [[ ${option%%=*} == "$word" ]] && takes=${option#*=}
            done
        elif [[ " ${children[*]} " == *" $word "* ]]; then
            path+=" $word"
            _irem_describe "$path"
        else
            position=$((position + 1))
        fi
    done
    [[ $current == = ]] && current=

    local words=("${children[@]}")
    if [[ ! $takes && $current == -* ]]; then
        words=("${options[@]%%=*}")
    elif [[ ! $takes && ${#arguments[@]} -gt 0 ]]; then
        takes=${arguments[position]-}
        [[ ! $takes && ${arguments[-1]} == *... ]] && takes=${arguments[-1]}
    fi
    case ${takes%...} in
    person) _irem_people "$profile" "$current"; return 0 ;;
    file) compopt -o default; return 0 ;;
    text) return 0 ;;
    ?*) IFS=, read -ra words <<<"${takes%...}" ;;
    esac
    for word in "${words[@]}"; do
        [[ $word == "$current"* ]] && COMPREPLY+=("$word")
    done
    return 0
}

complete -F _irem irem
