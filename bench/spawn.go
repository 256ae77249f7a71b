package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Starts are short and uneven, so each sample is the median of as many as fit in -d, up to this.
const maxStarts = 25

type coldStart struct {
	took                    time.Duration
	residentMiB, privateMiB float64
	note                    string
}

// coldStart times a stdio server from its spawn to the last page of tools/list.
func (l *lab) coldStart(s *server, protocol string) (coldStart, error) {
	c, p, err := l.dialStdio(s, protocol)
	if err != nil {
		return coldStart{}, err
	}
	defer p.stop()
	tools, size, err := c.listTools()
	start := coldStart{took: time.Since(p.began), note: fmt.Sprintf("%d tools in %s bytes", len(tools), number(float64(size)))}
	if err == nil {
		_, err = nameIn(tools, smallTool)
	}
	if err == nil {
		start.residentMiB, err = p.mebibytes("VmRSS")
	}
	if err == nil {
		start.privateMiB, err = p.mebibytes("RssAnon")
	}
	return start, err
}

func (l *lab) medianStart(s *server, protocol string) (coldStart, error) {
	var starts []coldStart
	for spent := time.Duration(0); spent < l.duration && len(starts) < maxStarts; {
		start, err := l.coldStart(s, protocol)
		if err != nil {
			return start, err
		}
		starts, spent = append(starts, start), spent+start.took
	}
	slices.SortFunc(starts, func(a, b coldStart) int { return cmp.Compare(a.took, b.took) })
	return starts[len(starts)/2], nil
}

// spawnOf enters a server for time and for memory. The second reuses the starts of the first, if it ran.
func (l *lab) spawnOf(s *server, protocol string) (spawn, memory *entrant) {
	var unread []coldStart
	spawn = enter(s.name, s.role, func() (sample, error) {
		start, err := l.medianStart(s, protocol)
		if err == nil {
			unread = append(unread, start)
		}
		return sample{start.took.Seconds() * 1000, start.note}, err
	})
	memory = enter(s.name, s.role, func() (sample, error) {
		if len(unread) == 0 {
			if _, err := spawn.take(); err != nil {
				return sample{}, err
			}
		}
		start := unread[0]
		unread = unread[1:]
		return sample{start.residentMiB, number(start.privateMiB) + " MiB of it private"}, nil
	})
	return spawn, memory
}
