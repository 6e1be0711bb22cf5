package audit

import (
	"slices"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/log"

	"sayso/backend/history"
	"sayso/backend/policy"
)

// event is a decision as a log record. The history has masked its texts already.
func event(r *history.Record) log.Record {
	severity := log.SeverityInfo
	if r.Decision == policy.Deny {
		severity = log.SeverityWarn
	}
	var e log.Record
	e.SetEventName("sayso.decision")
	e.SetTimestamp(r.Time)
	e.SetSeverity(severity)
	e.SetSeverityText(severity.String())
	e.SetBody(attribute.StringValue(r.Text))
	e.AddAttributes(present(
		attribute.String("log.record.uid", r.ID),
		attribute.String("session.id", r.Session),
		attribute.String("sayso.agent", r.Agent),
		attribute.String("sayso.repository", r.Repository),
		attribute.String("sayso.dir", r.Dir),
		attribute.String("sayso.tool", r.Tool),
		attribute.String("sayso.kind", string(r.Kind)),
		attribute.String("sayso.mode", string(r.Mode)),
		attribute.String("sayso.decision", r.Decision.String()),
		attribute.String("sayso.by", string(r.By)),
		attribute.String("sayso.reason", r.Reason),
		attribute.Bool("sayso.asked", r.Ask != nil),
	)...)
	if len(r.Rules) > 0 {
		e.AddAttributes(attribute.StringSlice("sayso.rules", r.Rules))
	}
	if ask := r.Ask; ask != nil {
		e.AddAttributes(present(
			attribute.Int64("sayso.waited_ms", ask.WaitedMillis),
			attribute.String("sayso.lifetime", string(ask.Lifetime)),
			attribute.String("sayso.supervisor", ask.Supervisor),
		)...)
	}
	return e
}

// present leaves out the attributes that are empty strings.
func present(attributes ...attribute.KeyValue) []attribute.KeyValue {
	return slices.DeleteFunc(attributes, func(a attribute.KeyValue) bool {
		return a.Value.Type() == attribute.STRING && a.Value.AsString() == ""
	})
}
