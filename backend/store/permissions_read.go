package store

import (
	"slices"

	"sayso/backend/policy"
)

func decodePermissions(path string, text []byte) (policy.Permissions, error) {
	var p policy.Permissions
	err := decodeFields(path, text, permissionsVersion, func(r *fields, f field) {
		switch f.key {
		case "preset":
			p.Preset = readText[string](r, f)
		case "rules":
			p.Rules = readList(r, f, readRule)
		case "changed":
			p.Changed = readList(r, f, readRule)
		case "removed":
			p.Removed = readList(r, f, readText[string])
		case "unmatched":
			p.Unmatched = readUnmatched(r, f)
		default:
			r.unknown(f)
		}
	})
	if err == nil {
		err = LocateField(path, text, p.Normalize())
	}
	return p, err
}

func readUnmatched(r *fields, object field) (unmatched policy.Unmatched) {
	r.object(object, func(f field) {
		if kind := policy.Kind(f.key); slices.Contains(policy.Kinds, kind) {
			r.fail(f, unmatched.For(kind).UnmarshalText([]byte(readText[string](r, f))))
		} else {
			r.unknown(f)
		}
	})
	return unmatched
}

func readRule(r *fields, object field) (rule policy.Rule) {
	r.object(object, func(f field) { readRuleMember(r, f, &rule) })
	return rule
}

func readRuleMember(r *fields, f field, rule *policy.Rule) {
	switch f.key {
	case "id":
		rule.ID = readText[string](r, f)
	case "kind":
		rule.Kind = readText[policy.Kind](r, f)
	case "match":
		rule.Match = readText[string](r, f)
	case "match_type":
		rule.MatchType = readText[policy.MatchType](r, f)
	case "decision":
		rule.Decision = readDecision(r, f)
	case "source":
		rule.Source = readText[policy.Source](r, f)
	case "reason":
		rule.Reason = readText[string](r, f)
	case "instead":
		rule.Instead = readText[string](r, f)
	case "expires":
		rule.Expires = r.time(f)
	case "exclusions":
		rule.Exclusions = readList(r, f, readText[string])
	case "exceptions":
		rule.Exceptions = readList(r, f, readException)
	case "repository":
		rule.Repository = readText[string](r, f)
	case "person_only":
		rule.PersonOnly = r.flag(f)
	case "limits":
		rule.Limits = readLimits(r, f)
	default:
		r.unknown(f)
	}
}

func readException(r *fields, object field) (exception policy.Exception) {
	r.object(object, func(f field) {
		switch f.key {
		case "match":
			exception.Match = readText[string](r, f)
		case "literal":
			exception.Literal = r.flag(f)
		case "effect":
			exception.Effect = readText[string](r, f)
		case "repository":
			exception.Repository = readText[string](r, f)
		case "expires":
			exception.Expires = r.time(f)
		default:
			r.unknown(f)
		}
	})
	return exception
}

func readLimits(r *fields, object field) (limits policy.Limits) {
	r.object(object, func(f field) {
		switch f.key {
		case "scope":
			limits.Scope = readText[policy.ScopeName](r, f)
		case "minutes":
			limits.Minutes = r.number(f)
		case "never":
			limits.Never = r.flag(f)
		default:
			r.unknown(f)
		}
	})
	return limits
}

func readDecision(r *fields, f field) policy.Decision {
	decision, err := policy.ParseDecision(readText[string](r, f))
	r.fail(f, err)
	return decision
}
