# shellcheck shell=bash
# Completion for lockscope and lockscope-cli. Commands and options come from --help, so they always match the program.

_lockscope() {
    local word=${COMP_WORDS[COMP_CWORD]} help_command=("$1") choices
    if [[ $1 == *-cli && $COMP_CWORD -eq 1 ]]; then
        choices=$("$1" --help | awk '/^  [a-z]/ { print $1 }')
    elif [[ $word == -* ]]; then
        [[ $1 == *-cli ]] && help_command+=("${COMP_WORDS[1]}")
        choices=$("${help_command[@]}" --help 2>/dev/null | grep -oE '^  (-., )?--[a-z-]+' | grep -oE -e '--.*')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _lockscope lockscope lockscope-cli
