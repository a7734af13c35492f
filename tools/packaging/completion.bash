# Completion of juliaview's commands, options and values.
# shellcheck shell=bash
#
# The build adds these, from the program's tables:
#   _juliaview_commands           Prints the commands.
#   _juliaview_options COMMAND    Prints its options.
#   _juliaview_values OPTION      Prints its words, and FILE last if it takes one. Fails if it takes
#                                 no value.

_juliaview() {
    local current=$2 previous=$3 command='' words word
    # Bash cuts --name=value into three words.
    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ " $(_juliaview_commands) " == *" $word "* ]] && command=$word && break
    done

    if words=$(_juliaview_values "$previous"); then
        :
    elif [[ $current == -* ]]; then
        words=$(_juliaview_options "$command")
    elif ((COMP_CWORD == 1)); then
        words="$(_juliaview_commands) FILE"
    else
        words=FILE
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words%FILE}" -- "$current")
    # Where no word fits, bash offers the files itself, and quotes their names.
    if [[ $words == *FILE ]]; then
        compopt -o default
    fi
}
complete -F _juliaview juliaview

