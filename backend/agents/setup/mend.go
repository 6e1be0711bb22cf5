package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
	"sayso/backend/store/jsonedit"
	"sayso/backend/store/tomledit"
)

// WasSetUp reports whether setup has installed an agent's hook, and uninstall has not removed it since.
func (m Machine) WasSetUp(id string) bool {
	saved, _ := m.readState() // Any plan names a damaged record.
	return len(saved.of(id)) > 0
}

// PlanMend plans to install an agent's hook again, and to undo what switches it off in the
// person's own settings. A project's and an administrator's are not theirs to change here.
func (m Machine) PlanMend(id string) (*Plan, error) {
	return m.planInstall(Choice{Agents: []string{id}}, (*job).switchOn)
}

func (j *job) switchOn() error {
	for _, s := range j.agent.Checkup.OffSwitches {
		for _, file := range agent.FilesIn(j.machine.Dir(j.agent), s.Personal) {
			if !s.IsSetIn(file) {
				continue
			}
			before, err := j.Content(file)
			if err != nil {
				return err
			}
			after, err := withoutSwitch(file, before, s)
			if err != nil {
				return err
			}
			if j.change(file, before, after) {
				j.Note(fmt.Sprintf("other hooks that %s switched off will run again too.", s.Key))
			}
		}
	}
	return nil
}

func withoutSwitch(file string, content []byte, s kit.OffSwitch) ([]byte, error) {
	if strings.EqualFold(filepath.Ext(file), ".toml") {
		return install.TOMLEditor(file, func(text string, _ map[string]any) (string, error) {
			return tomledit.Set(text, s.Key, strconv.FormatBool(s.Value != true)), nil
		})(content)
	}
	document, err := jsonedit.Parse(file, content)
	if err != nil {
		return nil, err
	}
	path := strings.Split(s.Key, ".")
	if list := document.Get(path...); list.IsArray() {
		i := slices.IndexFunc(list.Array(), func(item gjson.Result) bool { return item.Value() == s.Value })
		path = append(path, strconv.Itoa(i))
	}
	err = document.Remove(path...)
	return document.Bytes(), err
}
