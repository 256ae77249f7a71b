package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// generationRows time the generator on real documents, beside kin-openapi's plain load.
func (l *lab) generationRows() []*row {
	corpus := func(name string, unpack func(archive string) error) func() error {
		return func() error {
			archive := filepath.Join(l.shared, "corpus", name)
			if _, err := os.Stat(archive); err != nil {
				return fmt.Errorf("%w: corpus/%s is not under -shared", errSkipped, name)
			}
			return unpack(archive)
		}
	}
	stripe, ocean := l.path("specs", "stripe.yaml"), l.path("specs", "specification", "DigitalOcean-public.v2.yaml")
	github := l.path("peers", "github", "node_modules", "@octokit", "openapi", "generated", "api.github.com.json")
	return []*row{
		l.generationRow("Whop", l.whopSpec(), func() error { return nil }),
		l.generationRow("Stripe", stripe, corpus("stripe.yaml.gz", func(archive string) error { return copyFile(archive, stripe) })),
		l.generationRow("DigitalOcean", ocean, corpus("digitalocean.tar.gz", func(archive string) error {
			_, err := l.run(l.path("specs"), "tar", "xzf", archive)
			return err
		})),
		l.generationRow("GitHub", github, func() error { return l.npmPackages("github") }),
	}
}

func (l *lab) generationRow(title, spec string, fetch func() error) *row {
	const loadOne, loadTwo = "kin-openapi load", "kin-openapi load of both"
	name, mcpgen := strings.ToLower(title), l.bin("mcpgen")
	dir, output := l.path(name), l.path(name, "generated")
	// The copy is a sibling, so that its relative references hold.
	twin := filepath.Join(filepath.Dir(spec), "copy-"+filepath.Base(spec))
	prepare := func() error {
		return l.once("the document of "+title, func() error {
			if err := fetch(); err != nil {
				return err
			}
			return errors.Join(copyFile(spec, twin), l.goPeers(), l.project(name, spec))
		})
	}
	timed := func(argv ...string) sampler {
		return func() (sample, error) {
			if err := prepare(); err != nil {
				return sample{}, err
			}
			return seconds(l.run(dir, argv...))
		}
	}
	// Without the old output, every file has to be written.
	anew := func(take sampler) sampler {
		return func() (sample, error) {
			if err := errors.Join(prepare(), os.RemoveAll(output)); err != nil {
				return sample{}, err
			}
			return take()
		}
	}
	r := &row{
		name: "generate-" + name, title: title + "'s document", unit: "s",
		entrants: []*entrant{
			enter(loadOne, reference, timed(l.bin("kinload"), spec)),
			enter("generate", ours, anew(timed(mcpgen, "generate"))),
			enter("generate --check", ours, timed(mcpgen, "generate", "--check")),
			enter(loadTwo, reference, timed(l.bin("kinload"), spec, twin)),
			enter("diff", ours, timed(mcpgen, "diff", spec, twin, "-c", "mcpgen.yaml")),
			enter("golden tests", ours, warmed(timed("go", "test", "-count=1", "./generated/..."))),
		},
		targets: []target{
			{subject: "generate", against: loadOne, most: 3}, {subject: "generate --check", against: loadOne, most: 3},
			{subject: "diff", against: loadTwo, most: 3}, {subject: "golden tests", against: loadOne},
		},
	}
	if name == "whop" {
		r.entrants = append(r.entrants, enter("go generate", ours, timed("go", "generate", "./...")))
		r.targets = append(r.targets, target{subject: "go generate", against: loadOne})
	}
	return r
}
