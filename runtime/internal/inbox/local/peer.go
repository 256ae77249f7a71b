package local

import (
	"fmt"
	"net/netip"
	"os"
	"strconv"
	"strings"
)

// fromAnotherUser reports whether Linux knows a loopback connection to be another user's. Other systems have no such table.
func fromAnotherUser(client, server string) bool {
	for _, file := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		table, _ := os.ReadFile(file)
		if listsAnotherUser(string(table), client, server, os.Getuid()) {
			return true
		}
	}
	return false
}

// listsAnotherUser lets root pass, which can read the ledger anyway, and which relays a Windows browser to WSL.
func listsAnotherUser(table, client, server string, self int) bool {
	const local, remote, owner = 1, 2, 7
	from, to := hexPort(client), hexPort(server)
	for line := range strings.Lines(table) {
		row := strings.Fields(line)
		if len(row) > owner && strings.HasSuffix(row[local], from) && strings.HasSuffix(row[remote], to) && row[owner] != "0" && row[owner] != strconv.Itoa(self) {
			return true
		}
	}
	return false
}

func hexPort(address string) string {
	parsed, _ := netip.ParseAddrPort(address) // net/http wrote it
	return fmt.Sprintf(":%04X", parsed.Port())
}
