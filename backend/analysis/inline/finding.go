package inline

import (
	"slices"

	"sayso/backend/analysis/inline/sql"
)

// finding is an effect while the program is still being read.
type finding struct {
	Effect
	// client is the request that later calls may still add to, or the connection that runs a query.
	client *client
	// onAnyConnection is set for a query on a connection that was handed in, which can be any that the program opens.
	onAnyConnection bool
}

func (e *evaluator) note(kind EffectKind, words ...string) *finding {
	found := &finding{Effect: Effect{Kind: kind, Words: words}}
	e.findings = append(e.findings, found)
	return found
}

// effects completes the findings, once the whole program has been read.
func (e *evaluator) effects() []Effect {
	var done []Effect
	for _, found := range e.findings {
		switch {
		case found.Kind == Prints:
			done = append(done, Effect{Kind: Prints, Words: []string{e.withEveryOption(found.Words[0])}})
		case found.Kind == Requests:
			done = e.fill(done, found.client.request(), nil)
		case found.client != nil:
			done = append(done, e.onConnection(found, found.client)...)
		case found.onAnyConnection && len(e.databases) > 0:
			for _, database := range e.databases {
				done = append(done, e.onConnection(found, database)...)
			}
		default:
			done = append(done, e.onConnection(found, &client{})...)
		}
	}
	if e.limit != "" {
		done = append(done, Effect{Kind: CutOff, Words: []string{e.limit}})
	}
	return done
}

// onConnection fills a finding in for one connection, and leaves out what does not count there.
func (e *evaluator) onConnection(found *finding, connection *client) []Effect {
	if found.onAnyConnection && !e.spend(1) {
		return nil
	}
	effect := found.Effect
	effect.Connection = connection.Connection
	return slices.DeleteFunc(e.fill(nil, effect, nil), func(filled Effect) bool {
		// Many things that are no database have a method such as exec or query.
		isNoQuery := filled.Kind == Queries && found.client == nil && filled.Files == nil && !isSQL(filled.Words[0])
		return isNoQuery || connection.is(databaseClient) && e.IsScratch(filled.Connection.Address)
	})
}

func isSQL(text string) bool {
	return slices.ContainsFunc(sql.Statements(text, sql.AnyDialect), func(s sql.Statement) bool { return s.Effect != sql.Unknown })
}
