# Completion of irem for zsh.

_irem_describe() {
  case $1 in
# COMMANDS
  esac
}

_irem_people() {
  local -a names
  names=(${(f)"$(command irem ${profile:+--profile=$profile} status --names </dev/null 2>/dev/null)"})
  compadd "$@" -M 'm:{[:lower:]}={[:upper:]}' -a names
}

_irem_command() {
  local curcontext=$curcontext state state_descr line
  local -a specs children
  local -A opt_args
  _irem_describe $1
  (( $#children )) && specs+=('(-): :->child' '(-)*:: :->rest')
  _arguments -C -S : $specs && return
  profile=${profile:-$opt_args[--profile]}
  case $state in
    child) _describe command children ;;
    rest) _irem_command "$1 $words[1]" ;;
    *) return 1 ;;
  esac
}

_irem() {
  local profile
  _irem_command irem
}

compdef _irem irem
