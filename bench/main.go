// Command bench measures a generated server beside its peers, in one run and
// against one loopback mock. Run it from the repository's root, on Linux.
// docs/benchmarks.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"
	"time"
)

type options struct {
	only, spec, shared, dir string
	peers, write            bool
	duration                time.Duration
	rounds                  int
}

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.only, "only", "", "run only the rows whose name matches this `regexp`")
	flag.StringVar(&o.spec, "spec", "", "Whop's OpenAPI `document`, plain or gzipped (default: the one under -shared)")
	flag.StringVar(&o.shared, "shared", "../shared", "the `folder` of documents that are not ours to commit")
	flag.StringVar(&o.dir, "dir", "build/bench", "the `folder` to build and install in; two runs at once need one each")
	flag.BoolVar(&o.peers, "peers", true, "also run the Node and Python peers")
	flag.BoolVar(&o.write, "write", false, "replace the tables in "+docFile+" and redraw the chart")
	flag.DurationVar(&o.duration, "d", 700*time.Millisecond, "how long each server is loaded in each round")
	flag.IntVar(&o.rounds, "rounds", 3, "how many samples each median is taken from")
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(o options) error {
	only, err := regexp.Compile(o.only)
	switch {
	case err != nil:
		return fmt.Errorf("-only: %w", err)
	case o.rounds < 1 || o.duration <= 0:
		return errors.New("-rounds and -d must be above zero")
	case o.write && (o.only != "" || !o.peers):
		return errors.New("-write needs every row and every peer")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	l, err := newLab(ctx, o)
	if err != nil {
		return err
	}
	defer l.close()

	rows := slices.Concat(l.peerRows(), l.codeRows(), l.wideRows(), l.ledgerRows(), l.generationRows())
	var names []string
	rows = slices.DeleteFunc(rows, func(r *row) bool {
		names = append(names, r.name)
		return !only.MatchString(r.name)
	})
	if len(rows) == 0 {
		return fmt.Errorf("-only matches none of %v", names)
	}
	var failures []error
	for _, r := range rows {
		begin := time.Now()
		failures = append(failures, r.measure(o.rounds))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		log.Printf("%s took %.0f s", r.name, time.Since(begin).Seconds())
	}
	fmt.Print(l.conditions() + tables(rows, true))
	if err := errors.Join(failures...); err != nil || !o.write {
		return err
	}
	return writeDocs(l.conditions()+tables(rows, false), rows)
}
