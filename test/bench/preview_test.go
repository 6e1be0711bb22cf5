//go:build unix

package bench

import (
	"fmt"
	"testing"
	"time"

	"sayso/test/testkit"
)

// BenchmarkRulePreview times the command line, which analyses the history anew at each start.
func BenchmarkRulePreview(b *testing.B) {
	for _, records := range []int{2_000, 20_000} {
		m := testkit.New(b)
		testkit.SeedHistory(b, m.Home, records)
		var times []time.Duration
		for range 5 {
			preview, start := m.Command(shipped(b, "sayso"), "permissions", "ask", "bash", "git push", "--preview"), time.Now()
			testkit.Check(b, preview.Run())
			times = append(times, time.Since(start))
		}
		report(fmt.Sprintf("A rule's preview over %d calls", records), times...)
	}
	b.ReportMetric(0, "ns/op")
}
