//go:build soak && linux

package soak

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"
)

// BenchmarkConfirm is one prepare and its confirm, from 16 clients over HTTP.
func BenchmarkConfirm(b *testing.B) {
	for _, arguments := range []string{"distinct", "identical"} {
		b.Run(arguments, func(b *testing.B) {
			s, paid := start(b)
			var next atomic.Int64
			var group errgroup.Group
			before := cpuMicroseconds(b, s.Process().Pid)
			b.ResetTimer()
			for range 16 {
				group.Go(func() (err error) {
					for n := next.Add(1); n <= int64(b.N) && err == nil; n = next.Add(1) {
						key := strconv.FormatInt(n, 10)
						reference := key
						if arguments == "identical" {
							reference = "same"
						}
						err = pay(b.Context(), s, reference, key)
					}
					return err
				})
			}
			if err := group.Wait(); err != nil || paid.Load() != int64(b.N) {
				b.Fatalf("%d of %d were paid: %v", paid.Load(), b.N, err)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "pairs/s")
			b.ReportMetric((cpuMicroseconds(b, s.Process().Pid)-before)/float64(b.N), "server-µs/pair")
		})
	}
}

func cpuMicroseconds(b *testing.B, pid int) float64 {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		b.Fatal(err)
	}
	const userField, tick = 13, 10_000
	fields := strings.Fields(string(stat))
	user, _ := strconv.ParseFloat(fields[userField], 64)
	system, _ := strconv.ParseFloat(fields[userField+1], 64)
	return (user + system) * tick
}
