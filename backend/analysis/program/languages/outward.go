package languages

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/inline/sql"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/word"
)

// What code does beyond this machine.

func (p *process) request(effect inline.Effect) {
	c := p.inside
	request := outward.Request{Method: c.Operand(0), URL: c.Operand(1), Body: p.word(effect.Input), Headers: p.words(effect.Headers)}
	if !p.isSnippet && !action.Known(reach.Finder(c).Host(reach.Expand(c, request.URL)).Name) || request.URL.HasPrefix("/") {
		return // what stays unknown in a script on disk does not ask, and a bare path is for a test's own server
	}
	for _, file := range effect.Files {
		c.Read(p.word(file))
	}
	outward.Send(c, request)
}

// database returns the one that a connection reaches. Where the code does not show it, it is the command's or the project's.
func (p *process) database(connection inline.Connection) action.Destination {
	c := p.inside
	address := reach.Expand(c, p.word(connection.Address))
	if to, found := reach.Connection(c, p.word(connection.Address)); found {
		return to
	}
	switch {
	case connection.Service == "sqlite" || connection.Service == "duckdb":
		return reach.Finder(c).Database("", address)
	case connection.Service == "redis" && (address == "" || !action.Known(address)):
		return reach.Finder(c).Database("", "")
	case address != "" && action.Known(address) && !strings.ContainsAny(address, ":/"):
		return reach.Finder(c).Database(address, "")
	case c.Program().Reaches != nil || c.Entry().Reaches != nil:
		return reach.Database(p.outer)
	default:
		return reach.Finder(c).ProjectDatabase("")
	}
}

func (p *process) query(effect inline.Effect) {
	c := p.inside
	statements := outward.SQL{Dialect: sql.DialectOf(effect.Connection.Service)}
	statements.AddText(c, c.Operand(0))
	for _, file := range effect.Files {
		statements.AddFile(c, p.word(file))
	}
	if !p.isSnippet {
		isUnknown := func(s sql.Statement) bool { return s.Effect == sql.Unknown && !s.Wholesale }
		statements.Statements = slices.DeleteFunc(statements.Statements, isUnknown)
	}
	statements.RunIn(c, p.database(effect.Connection))
}

// changeData is for the methods of a document store or an ORM.
func (p *process) changeData(effect inline.Effect) {
	contact := action.Contact{Effect: action.Deletes, Does: "calls " + effect.Words[0]}
	if effect.Kind == inline.ChangesData {
		contact.Effect = action.Changes
	}
	if effect.Kind == inline.Destroys {
		contact.Wholesale = true
		p.inside.HarmBy(action.DestroysData, contact.Does)
	}
	contact.To = p.database(effect.Connection)
	reach.Add(p.inside, contact)
}

func (p *process) sendMail(effect inline.Effect) {
	c, to := p.inside, destination.Account("mail")
	if effect.Connection.Address != "" {
		to = reach.Finder(c).Host(reach.Expand(c, p.word(effect.Connection.Address)))
	}
	reach.Add(c, action.Contact{To: to, Effect: action.Sends, Does: "sends mail"})
	reach.Leaks(c, to, p.word(effect.Input))
}

// callService judges a call on a service's client by its verb. A method with none only leads to others, as bucket() does.
func (p *process) callService(effect inline.Effect) {
	method := effect.Words[len(effect.Words)-1]
	phrase := verb.InName(method)
	if !phrase.Known() || phrase.Reads() || phrase.Runs() && len(phrase.Object) == 0 {
		return
	}
	if owner := effect.Words[0]; len(phrase.Object) == 0 && owner != method {
		phrase = phrase.Of(owner)
	}

	reach.Add(p.inside, action.Contact{To: p.account(effect.Connection), Effect: phrase.Effect, Does: phrase.String()})
}

func (p *process) account(connection inline.Connection) action.Destination {
	f, endpoint := reach.Finder(p.inside), reach.Expand(p.inside, p.word(connection.Address))
	switch {
	case connection.Service == "aws":
		return f.AWS("", endpoint)
	case endpoint != "":
		return f.Host(endpoint)
	case connection.Service == "gcp":
		return f.GoogleCloud("", "")
	case connection.Service == "firebase" || connection.Service == "supabase":
		if local := f.Setting("", "FIRESTORE_EMULATOR_HOST", "SUPABASE_URL", "NEXT_PUBLIC_SUPABASE_URL"); local != "" {
			return f.Host(local)
		}
	}
	return destination.Account(connection.Service)
}

func (p *process) words(texts []string) []word.Word {
	words := make([]word.Word, len(texts))
	for i, text := range texts {
		words[i] = p.word(text)
	}
	return words
}
