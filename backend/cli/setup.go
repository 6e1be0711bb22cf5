package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/agents/setup"
	"sayso/backend/agents/supported"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// installFlags are those that setup and uninstall share.
type installFlags struct {
	agents               []string
	yes, dryRun, managed bool
	root                 string
	// forcedGit is empty where the setting stays as it is.
	forcedGit policy.ForcedGit
}

func (f *installFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.agents, "agent", nil, "only the agent of this `NAME` (repeatable): "+joinNames(supported.IDs(supported.All)))
	completeFlag(cmd, "agent", supported.IDs(supported.All))
	addYesFlag(cmd, &f.yes)
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "show the changes as diffs, and make none")
	cmd.Flags().BoolVar(&f.managed, "managed", false, "use the administrator's locations, which hold for all users and which no project can switch off")
	cmd.Flags().StringVar(&f.root, "root", "", "with --managed, write below `DIR` in place of /")
}

func (s *session) machine(f *installFlags) (setup.Machine, error) {
	m := setup.ThisMachine(s.home)
	if m.Managed = f.managed; f.root == "" {
		return m, nil
	}
	if !f.managed {
		return m, errors.New("--root needs --managed")
	}
	var err error
	m.Root, err = filepath.Abs(f.root)
	return m, err
}

func (s *session) setupCommand() *cobra.Command {
	var flags installFlags
	var preset, forcedGit string
	var endPrompts bool
	cmd := &cobra.Command{Use: "setup", Short: "Install the hook into the coding agents on this machine", Args: cobra.NoArgs}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&preset, "preset", "", "also change to the preset of this `NAME`: "+joinNames(presetNames()))
	completeFlag(cmd, "preset", presetNames())
	cmd.Flags().BoolVar(&endPrompts, "end-prompts", false, "end the second prompt of agents that ignore a hook's allow; =false brings it back")
	cmd.Flags().StringVar(&forcedGit, "forced-git", "", "`deny|judge`: refuse forced git whatever it would do, or judge it by what it loses")
	completeFlag(cmd, "forced-git", []string{"deny", "judge"})
	cmd.MarkFlagsMutuallyExclusive("managed", "forced-git")
	cmd.MarkFlagsMutuallyExclusive("managed", "preset")
	cmd.MarkFlagsMutuallyExclusive("managed", "end-prompts")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		m, err := s.machine(&flags)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("forced-git") {
			if flags.forcedGit, err = s.manager().CheckForcedGit(forcedGit); err != nil {
				return err
			}
		}
		// One reader serves every question, so that none swallows the next one's answer.
		cmd.SetIn(bufio.NewReader(cmd.InOrStdin()))
		choice := setup.Choice{Agents: flags.agents, EndPrompts: map[string]bool{}}
		plan, err := m.PlanInstall(choice)
		if err != nil {
			return err
		}
		var hints []string
		for _, a := range m.Agents() {
			switch {
			case a.Offer == "" || m.Managed || !slices.Contains(plan.Agents, a.Name):
			case cmd.Flags().Changed("end-prompts"):
				choice.EndPrompts[a.ID] = endPrompts
			case a.Installed:
			case flags.yes || flags.dryRun:
				hints = append(hints, fmt.Sprintf("%s To do that, run: sayso setup --agent %s --end-prompts", a.Offer, a.ID))
			default:
				choice.EndPrompts[a.ID] = confirm(cmd, false, a.Offer+"\nEnd "+a.Name+"'s double prompts?") == nil
			}
		}
		if plan, err = m.PlanInstall(choice); err != nil {
			return err
		}
		plan.Notes = append(plan.Notes, hints...)
		return s.install(cmd, &flags, plan, preset)
	}
	return cmd
}

func (s *session) install(cmd *cobra.Command, flags *installFlags, plan *setup.Plan, preset string) error {
	if preset != "" {
		chosen, err := s.manager().Preset(preset)
		if err != nil {
			return err
		}
		if chosen.Forbidden != "" {
			return errors.New(chosen.Forbidden)
		}
		if preset = chosen.Name; !chosen.Current {
			plan.Notes = append(plan.Notes, "The preset changes to "+preset+". "+chosen.About)
		}
	}
	if cmp.Or(preset, s.manager().Overview(nil).Preset) == policy.DefaultPreset && !flags.managed && (preset != "" || len(plan.Changes) > 0) {
		plan.Notes = append(plan.Notes, setup.SandboxNote)
	}
	if flags.forcedGit != "" {
		plan.Notes = append(plan.Notes, "Forced git is set to "+string(flags.forcedGit)+". "+manage.AboutForcedGit(flags.forcedGit))
	}
	done := "Sayso now answers for " + strings.Join(plan.Agents, ", ") + `. Restart an agent that is running. Answer asks in the app or with "sayso inbox".`
	switch {
	case len(plan.Agents) == 0 && len(plan.Problems) == 0:
		done = "No coding agent was found. Name one with --agent."
	case len(plan.Changes) == 0:
		done = "Already set up: " + strings.Join(plan.Agents, ", ") + "."
	case flags.root != "":
		done = "The hooks are written below " + flags.root + "."
	}
	return s.carryOut(cmd, flags, plan, done, func() error {
		err := plan.Apply()
		if preset != "" {
			// Where one agent failed, the others must still get the preset that was chosen.
			err = errors.Join(err, s.manager().SetPreset(preset))
		}
		if flags.forcedGit != "" {
			err = errors.Join(err, s.manager().SetForcedGit(string(flags.forcedGit)))
		}
		return err
	})
}

func (s *session) uninstallCommand() *cobra.Command {
	var flags installFlags
	cmd := &cobra.Command{Use: "uninstall", Short: "Take the hook out of the agents' settings, and restore what was there", Args: cobra.NoArgs}
	flags.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		m, err := s.machine(&flags)
		if err != nil {
			return err
		}
		plan, err := m.PlanUninstall(flags.agents)
		if err != nil {
			return err
		}
		done := "Sayso no longer answers for " + strings.Join(plan.Agents, ", ") + ". Your rules and history stay in " + s.home.Dir() + "."
		if len(plan.Changes) == 0 {
			done = "No hook of Sayso's is installed."
		} else if flags.root != "" {
			done = "The hooks below " + flags.root + " are removed."
		}
		return s.carryOut(cmd, &flags, plan, done, plan.Apply)
	}
	return cmd
}

// carryOut shows a plan, has it confirmed and applies it.
func (s *session) carryOut(cmd *cobra.Command, flags *installFlags, plan *setup.Plan, done string, apply func() error) error {
	if !s.json {
		printPlan(cmd.OutOrStdout(), plan, flags.dryRun)
	}
	if !flags.dryRun {
		if err := confirm(cmd, flags.yes || len(plan.Changes) == 0, "Make these changes? Each file is backed up first."); err != nil {
			return err
		}
		if err := apply(); err != nil {
			return err
		}
	}
	err := s.print(cmd, plan, func(w io.Writer) {
		if len(plan.Changes) > 0 && !flags.dryRun || len(plan.Changes)+len(plan.Problems) == 0 {
			fmt.Fprintln(w, display.Line(done))
		}
	})
	if len(plan.Problems) > 0 {
		return errors.New(strings.Join(plan.Problems, "\n"))
	}
	return err
}

func printPlan(w io.Writer, plan *setup.Plan, withDiffs bool) {
	var rows [][]string
	for _, change := range plan.Changes {
		if withDiffs {
			fmt.Fprintln(w, display.Text(strings.ReplaceAll(change.Diff, "\r\n", "\n")))
		}
		rows = append(rows, []string{change.Agent, string(change.Action), change.Path})
	}
	printTable(w, nil, rows)
	for _, note := range plan.Notes {
		fmt.Fprintln(w, display.Line(note))
	}
}
