# Sayso writes this file. An agent's shell sources it to run one command in the
# sandbox, with these parameters: FORM TICKET TEXT FILE LAUNCHER...
case $1 in
in-place)
	# The shell starts over inside the sandbox, as the same process with the same
	# script. The second time round it goes on to the command.
	if [ "${SAYSO_SANDBOX-}" != "$2" ]; then
		shift 4
		exec "$@" "${BASH:-$ZSH_ARGZERO}" -c "${BASH_EXECUTION_STRING:-$ZSH_EXECUTION_STRING}"
		exit 126
	fi
	set --
	;;
in-child)
	# A child shell runs TEXT. It hands back its folder and nothing else, since this
	# shell is outside the sandbox. The launcher unlinks FILE, which is open by then.
	sayso_script="{ :; $3

} 7>&-; set -- \$?; pwd >&7; exit \$1"
	sayso_file=$4 sayso_status=126
	shift 4
	{
		"$@" "${BASH:-${ZSH_NAME:-sh}}" -c "$sayso_script" 6<&-
		sayso_status=$?
		IFS= read -r sayso_dir <&6 && [ "$sayso_dir" != "$PWD" ] && cd -- "$sayso_dir"
	} 7>"$sayso_file" 6<"$sayso_file"
	set --
	return "$sayso_status"
	;;
esac
