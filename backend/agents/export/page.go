package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/backend/team/verify"
	"sayso/backend/text/display"
)

const pagePath = "docs/PERMISSIONS.md"

var pageBlock = codec.Block{Begin: "<!-- Begin of sayso export: edit .sayso/permissions.json, not these lines. -->", End: "<!-- End of sayso export. -->"}

var tiers = []struct {
	decision     policy.Decision
	title, about string
}{
	{policy.Allow, "Allow", "These run without a question, unless a stricter rule or one of Sayso's guards matches too. In Sayso they count after `sayso trust`."},
	{policy.Ask, "Ask", "These wait for a person."},
	{policy.Deny, "Deny", "These are refused."},
}

func (e *exporter) page() string {
	var page strings.Builder
	page.WriteString("# Permissions for coding agents\n\nWhat agents may do in this repository. A deny beats an ask, and an ask beats an allow.\n")
	page.WriteString("To change it, edit `" + team.PermissionsPath + "`, then run `sayso verify` and `sayso export`.\n")

	page.WriteString("\n## Verified commands\n")
	writeTable(&page, e.commandRows(), "Command", "Result", "Date", "Time", "Note")
	for _, tier := range tiers {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", tier.title, tier.about)
		writeTable(&page, e.ruleRows(tier.decision), "Rule", "Reason")
	}

	page.WriteString("\n## Known gaps\n\nSayso enforces every rule above. Without it, each agent's own files fall short as follows.\n")
	for _, d := range exportedAgents() {
		fmt.Fprintf(&page, "\n### %s\n", d.Name)
		e.writeGaps(&page, d.Name)
	}
	return page.String() + "\n"
}

func (e *exporter) commandRows() [][]string {
	var rows [][]string
	for _, rule := range e.rules {
		if rule.AllowsCommands() {
			result := e.record.Of(rule)
			rows = append(rows, []string{code(result.Label()), result.Status.Phrase(), prose(result.Date), result.Duration(), prose(result.Detail)})
		}
	}
	return rows
}

func (e *exporter) ruleRows(decision policy.Decision) [][]string {
	var rows [][]string
	for i, rule := range e.rules {
		if rule.Decision != decision {
			continue
		}
		matches := []string{code(rule.Subject())}
		for _, exclusion := range rule.Exclusions {
			matches = append(matches, code(exclusion))
		}
		subject := strings.Join(matches, ", but not ")
		if !rule.Expires.IsZero() {
			subject += ", until " + rule.Expires.UTC().Format("2006-01-02 15:04 MST")
		}
		if e.awaitsVerify(&rule) {
			subject += " (**unverified**, so left out of the agents' files)"
		} else if rule.AllowsCommands() && e.record.Of(rule).Status != verify.Worked {
			subject += " (**unverified**)"
		}
		if warning := e.standings[i].Warning; warning != "" {
			subject += "<br>**" + prose(warning) + "**"
		}
		rows = append(rows, []string{subject, prose(codec.Explanation(&rule.Rule))})
	}
	return rows
}

// writeGaps gives rules that are missing for the same reason one row.
func (e *exporter) writeGaps(page *strings.Builder, agent string) {
	var rows [][]string
	var limits []string
	for _, gap := range e.Gaps {
		switch i := slices.IndexFunc(rows, func(row []string) bool { return row[1] == prose(gap.Why) }); {
		case gap.Agent != agent:
		case gap.Rule == "":
			limits = append(limits, "- "+prose(gap.Why)+"\n")
		case i >= 0:
			rows[i][0] += "<br>" + code(gap.Rule)
		default:
			rows = append(rows, []string{code(gap.Rule), prose(gap.Why)})
		}
	}
	if limits != nil {
		page.WriteString("\n" + strings.Join(limits, ""))
	}
	if rows != nil || limits == nil {
		writeTable(page, rows, "Not rendered", "Why")
	}
}

func writeTable(page *strings.Builder, rows [][]string, header ...string) {
	if len(rows) == 0 {
		page.WriteString("\nNone.\n")
		return
	}
	page.WriteString("\n")
	for _, row := range append([][]string{header, slices.Repeat([]string{"---"}, len(header))}, rows...) {
		page.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
}

var (
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~]")
	backticks = regexp.MustCompile("`+")
)

// prose keeps text from being read as Markdown or HTML.
func prose(text string) string { return markup.ReplaceAllString(display.Line(text), `\$0`) }

func code(text string) string {
	text = display.Line(text)
	// In a table these cannot stand in a code span as they are.
	if strings.Contains(text, `\|`) || strings.Contains(text, "<!--") {
		return prose(text)
	}
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + strings.ReplaceAll(text, "|", `\|`) + fence
}
