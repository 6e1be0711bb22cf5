package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/team/org"
	"sayso/backend/text/display"
)

var (
	decisionNames = []string{"allow", "ask", "deny"}
	scopeNames    = names(org.Scopes)
)

func names[T ~string](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}

func joinNames[T ~string](values []T) string { return strings.Join(names(values), ", ") }

// oneOf accepts an empty value, or a choice in any case.
func oneOf[Name ~string](flag, value string, choices []Name) (Name, error) {
	name := Name(strings.ToLower(value))
	if name != "" && !slices.Contains(choices, name) {
		return "", fmt.Errorf("%s cannot be %q: use %s", flag, value, joinNames(choices))
	}
	return name, nil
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

// completeAny offers choices that are looked up when a shell asks. What cannot be read offers none.
func completeAny(choices func() []string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return choices(), cobra.ShellCompDirectiveNoFileComp
	}
}

// completeOne is completeAny for a command that takes one argument.
func completeOne(choices func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return choices(), cobra.ShellCompDirectiveNoFileComp
	}
}

func completeFlag(cmd *cobra.Command, name string, choices []string) {
	// It fails only for a flag that the command lacks.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
