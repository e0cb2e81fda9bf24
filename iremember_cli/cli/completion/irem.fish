# Completion of irem for fish.

# Whether the words typed so far lead to exactly this command.
function __irem_in
    set -l path irem
    set -l previous
    for word in (commandline -opc)[2..-1]
        if test "$previous" != --profile; and contains -- "$path $word" $__irem_commands
            set path "$path $word"
        end
        set previous $word
    end
    test "$path" = "$argv"
end

function __irem_people
    set -l profile (commandline -opc | string join ' ' | string match -rg -- ' --profile[ =](\S+)')
    command irem --profile=$profile status --names </dev/null 2>/dev/null
end

set -g __irem_commands
complete -c irem -f
complete -c irem -l help -d 'Show help.'

# COMMANDS
