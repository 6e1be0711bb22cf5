package program

import "sayso/backend/action"

// marks packs what a table says of an action into one constant.
type marks uint64

const (
	provenance marks = 1 << 16
	harm       marks = 1 << 32

	incidental = provenance * marks(action.Incidental)
	uncertain  = provenance * marks(action.Uncertain)

	altered    marks = 1 << 24
	namesOnly  marks = 1 << 25
	keepsIndex marks = 1 << 26
)

func (m marks) Has(other marks) bool { return m&other != 0 }

func marksOf(a *action.Action) marks {
	return marks(a.Traits) | provenance*marks(a.Provenance) | harm*marks(a.Harms)
}

func setMarks(a *action.Action, m marks) {
	a.Traits, a.Provenance, a.Harms = action.Traits(m), action.Provenance(m/provenance), action.Harms(m/harm)
	a.Altered, a.NamesOnly, a.KeepsIndex = a.Altered || m.Has(altered), a.NamesOnly || m.Has(namesOnly), a.KeepsIndex || m.Has(keepsIndex)
}
