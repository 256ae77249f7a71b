package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"regexp"
	"sync"
)

const (
	smallTool, smallPath = "retrieve_payment", "/payments/pay_1"
	largeTool, largePath = "list_payment", "/payments?company_id=biz_1"
	micros               = "µs"
)

var smallArgs, largeArgs = object{"id": "pay_1"}, object{"company_id": "biz_1"}

// peerRows are the paths on which mcpgen is held to a target, beside its peers.
func (l *lab) peerRows() []*row {
	m, whop, floor := l.mock, l.whop(oursName), l.floor()
	mcpGo, fastMCP, ivotoby := l.goPeer("mcp-go forwarder", "mcpgo"), l.fastMCP(), l.ivotoby()
	small, large := calls(smallTool, smallArgs, m.smallID), calls(largeTool, largeArgs, m.lastID)
	peers := []*server{mcpGo, fastMCP, ivotoby, l.typeScript()}
	beside := func(j job, first ...*entrant) []*entrant {
		for _, s := range peers {
			first = append(first, l.cpuOf(s, j))
		}
		return first
	}

	spawn := &row{
		name: "spawn", title: "Spawn to first tools/list", unit: "ms", charted: true,
		targets: []target{{subject: oursName, against: goSDKName, most: 0.5}},
	}
	memory := &row{
		name: "memory", title: "Memory after start", unit: "MiB", charted: true,
		targets: []target{{subject: oursName, against: bestPeer, most: 1}},
	}
	for _, s := range []*server{whop, l.goPeer(goSDKName, "gosdk"), mcpGo, fastMCP, ivotoby, l.typeScript()} {
		took, held := l.spawnOf(s, classic)
		spawn.entrants, memory.entrants = append(spawn.entrants, took), append(memory.entrants, held)
	}

	return []*row{{
		name: "call-small", title: "tools/call, 2.5 KB reply, CPU", unit: micros, charted: true,
		entrants: beside(small, l.cpuOf(whop, small), l.cpuOfGet(floor, smallPath, m.smallID)),
		targets:  []target{{subject: oursName, against: floorName, most: 1.5}, {subject: oursName, against: bestPeer, most: 0.5}},
	}, {
		name: "call-large", title: "tools/call, 50 KB reply, CPU", unit: micros, charted: true,
		entrants: beside(large,
			l.cpuOf(whop, calls(largeTool, largeArgs, m.firstID)),
			l.cpuOf(l.whop(wholeName, "WHOP_MCP_SERVER_MAX_RESULT_BYTES=0"), large),
			l.cpuOfGet(floor, largePath, m.lastID)),
		targets: []target{
			{subject: oursName, against: floorName, most: 2.3}, {subject: oursName, against: bestPeer, most: 0.5},
			{subject: wholeName, against: floorName, most: 2.3}, {subject: wholeName, against: bestPeer, most: 0.5},
		},
	}, {
		name: "list", title: "tools/list, CPU", unit: micros,
		entrants: beside(lists(), l.cpuOf(whop, lists())),
		targets:  []target{{subject: oursName, against: bestPeer, most: 0.05}},
	}, spawn, memory, l.confirmRow(whop), l.buildRow(), l.analysisRow()}
}

var tokenInPreview = regexp.MustCompile(`"mcp_confirmation_token\\?":\\?"([^"\\]+)`)

// confirmRow refunds a different payment each time, so that nothing is a replay.
func (l *lab) confirmRow(s *server) *row {
	const name = "refund_payment"
	refunds := job{upstream: 1, work: func(c *conn, _ []tool) (worker, error) {
		return func() (int, error) {
			id := "pay_" + rand.Text()
			arguments := object{"id": id, "partial_amount": 5}
			preview, err := c.call(name, arguments, id)
			token := tokenInPreview.FindSubmatch(preview)
			if err != nil || token == nil {
				return 0, errors.Join(err, errors.New("there is no confirmation token"))
			}
			arguments["mcp_confirmation_token"], arguments["idempotency_key"] = string(token[1]), id
			reply, err := c.call(name, arguments, l.mock.smallID)
			return len(reply), err
		}, nil
	}}
	rate := func(o outcome) sample { return sample{o.rate(), number(o.microsEach()) + " µs of CPU a pair"} }
	return &row{
		name: "confirm", title: "Prepare and confirm, 16 clients, SQLite", unit: "a second",
		entrants: []*entrant{enter(oursName, ours, l.loaded(func() (rig, error) { return l.connect(s, refunds) }, rate))},
		targets:  []target{{subject: oursName, least: 1000}},
	}
}

func (l *lab) buildRow() *row {
	const newFolder = "mcpgen, new folder"
	// A new module path keeps the generated package out of Go's build cache. A new folder does so for the runtime too.
	build := func(dir string) (sample, error) {
		defer os.RemoveAll(dir)
		return seconds(l.buildOurs(dir, l.whopSpec(), "whop", "example.com/"+rand.Text()))
	}
	return &row{
		name: "build", title: "Document to built server, warm cache", unit: "s",
		entrants: []*entrant{
			enter(oursName, ours, warmed(func() (sample, error) { return build(l.path("rebuilt")) })),
			enter(newFolder, ours, func() (sample, error) { return build(l.path("new-" + rand.Text())) }),
			enter(generatorPeerName, peer, func() (sample, error) {
				if err := l.typeScript().prepare(); err != nil { // fills npm's cache
					return sample{}, err
				}
				return seconds(l.buildTypeScript(l.path("peers", "rebuilt")))
			}),
		},
		targets: []target{{subject: oursName, against: generatorPeerName, most: 0.5}, {subject: newFolder, against: generatorPeerName, most: 0.5}},
	}
}

// warmed throws away a first sample, which fills the caches.
func warmed(take sampler) sampler {
	warm := sync.OnceValues(take)
	return func() (sample, error) {
		if _, err := warm(); err != nil {
			return sample{}, err
		}
		return take()
	}
}

func (l *lab) analysisRow() *row {
	inGo, inPython := l.whatshots()
	analysis := calls("whatshot_analyze_hot_event", object{"keyword": "comet", "scanBudget": historyRows}, fmt.Sprintf(`"scannedCount":%d`, historyRows))
	analysis.clients, analysis.upstream = 1, historyRows/pageRows
	return &row{
		name: "whatshot", title: "WhatsHot analysis of 10,000 rows, CPU", unit: micros,
		entrants: []*entrant{l.cpuOf(inGo, analysis), l.cpuOf(inPython, analysis)},
		targets:  []target{{subject: oursName, against: whatshotName, most: 0.5}},
	}
}
