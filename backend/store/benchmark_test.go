package store_test

import (
	"fmt"
	"testing"

	"sayso/backend/policy"
	"sayso/backend/store"
)

func BenchmarkReadPermissions(b *testing.B) {
	for _, count := range []int{0, 1000} {
		home := store.Home(b.TempDir())
		check(b, home.UpdatePermissions(func(p *policy.Permissions) error {
			for i := range count {
				p.Rules = append(p.Rules, policy.Rule{Kind: policy.KindBash, MatchType: policy.Prefix, Match: fmt.Sprint("tool", i, " run"), Decision: policy.Deny})
			}
			return nil
		}))
		b.Run(fmt.Sprint(count, " rules"), func(b *testing.B) {
			for b.Loop() {
				_, err := home.Permissions()
				check(b, err)
			}
		})
	}
}

func BenchmarkReadConfig(b *testing.B) {
	home := homeWith(b, "config.toml", sample(b, "config.toml"))
	for b.Loop() {
		_, err := home.Config()
		check(b, err)
	}
}
