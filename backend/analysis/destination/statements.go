package destination

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline/sql"
)

// Running says what statements do in a database, by the gravest of them. Text is what they were read from.
func Running(statements []sql.Statement, text string, to action.Destination) action.Contact {
	contact := action.Contact{To: to, Does: "reads", Target: strings.TrimSpace(text)}
	for _, statement := range statements {
		effect := action.Changes
		switch {
		case statement.Effect == sql.Reads, statement.RolledBack, statement.Shell != "":
			continue
		case statement.Effect == sql.Deletes, statement.Wholesale:
			effect = action.Deletes
		}
		in := to
		if strings.HasPrefix(statement.Does, "drops database ") && to.Local {
			in.Part = statement.Table // it need not be the one that the client has opened
		}
		isWholesale := statement.Wholesale && !IsDisposable(in)
		if effect > contact.Effect || isWholesale && !contact.Wholesale {
			contact.To, contact.Effect, contact.Wholesale, contact.Does = in, effect, isWholesale, cmp.Or(statement.Does, "changes data")
		}
	}
	return contact
}
