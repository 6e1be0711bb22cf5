package cli

import (
	"github.com/spf13/cobra"

	"sayso/backend/display"
	"sayso/backend/org"
)

var scopeNames = names(org.Scopes)

func names[T ~string](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}

// completion is a choice that a shell offers. Its description may be untrusted.
func completion(choice, description string) string {
	return cobra.CompletionWithDesc(display.Line(choice), display.Line(description))
}

// completeArguments offers one list of choices for each argument.
func completeArguments(choices ...[]string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(choices) {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return choices[len(args)], cobra.ShellCompDirectiveNoFileComp
	}
}

func completeFlag(cmd *cobra.Command, name string, choices []string) {
	// It fails only for a flag that the command lacks.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
