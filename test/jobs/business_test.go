//go:build interop

package jobs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	company = "biz_jobs"
	// lastWeek is when the last of the four weeks of records starts.
	lastWeek = "2026-05-22T00:00:00Z"
)

type object = map[string]any

// sizes is how many records of each kind the business has.
var sizes = map[string]int{"payments": 2000, "memberships": 1000, "members": 1000, "invoices": 400, "disputes": 100, "promo_codes": 200, "plans": 60}

// business is a mock of the API that remembers its writes.
type business struct {
	mu      sync.Mutex
	records map[string][]object
	writes  []string
}

// newBusiness makes the same records each time. Those fields that no job reads stay as the models have them.
func newBusiness(models map[string]object) *business {
	b, dice := &business{records: map[string][]object{}}, rand.New(rand.NewPCG(1, 1))
	pick := func(words string) string { all := strings.Fields(words); return all[dice.IntN(len(all))] }
	for _, kind := range slices.Sorted(maps.Keys(sizes)) {
		for n := range sizes[kind] {
			user := dice.IntN(100_000)
			made := time.Date(2026, 5, 1, 0, 0, 0, 0, time.UTC).Add(28 * 24 * time.Hour / time.Duration(sizes[kind]) * time.Duration(n))
			r := changed(models[kind], object{"id": fmt.Sprintf("%.4s_%014d", kind, n), "created_at": made.Format(time.RFC3339)})
			for name, members := range map[string]object{
				"user":    {"id": fmt.Sprintf("user_%013d", user), "email": fmt.Sprintf("buyer%d@%s", user, pick(strings.Repeat("example.com ", 9)+"partner.example"))},
				"company": {"id": company},
			} {
				if inner, has := r[name].(object); has {
					r[name] = changed(inner, members)
				}
			}
			amount := float64(500+dice.IntN(9500)) / 100
			switch kind {
			case "payments":
				maps.Copy(r, object{"status": pick(strings.Repeat("paid ", 19) + "open"), "total": amount, "refunded_amount": 0, "currency": pick("usd usd eur")})
				r["retryable"], r["product"] = r["status"] == "open" && dice.IntN(2) == 0, changed(r["product"].(object), object{"title": pick("Course Signals Coaching")})
				if n%40 == 39 { // charged twice
					r = changed(b.records[kind][n-1], object{"id": r["id"]})
				}
			case "memberships":
				r["status"], r["cancel_option"] = pick("active active active canceled"), nil
				if r["status"] == "canceled" {
					r["cancel_option"] = pick("too_expensive switching technical_issues")
				}
			case "members":
				r["usd_total_spent"] = float64(n*7919%100_000) / 100
			case "invoices":
				r["status"], r["due_date"] = pick("paid paid open"), made.Format(time.RFC3339)
			case "disputes":
				r["amount"], r["currency"], r["status"], r["payment"] = amount, "usd", pick("won lost"), object{"id": fmt.Sprintf("paym_%014d", n*19)}
			case "promo_codes":
				r["status"], r["uses"] = "active", dice.IntN(12)
			case "plans":
				r["renewal_price"], r["plan_type"] = amount, pick("renewal one_time one_time")
			}
			b.records[kind] = append(b.records[kind], r)
		}
	}
	return b
}

func changed(r, members object) object {
	r = maps.Clone(r)
	maps.Copy(r, members)
	return r
}

var afterAction = map[string]object{
	"refund": {"substatus": "refunded"}, "retry": {"status": "paid", "retryable": false}, "void": {"status": "void"},
}

func (b *business) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	path := append(strings.Split(r.URL.Path[1:], "/"), "", "")
	records, id, action := b.records[path[0]], path[1], path[2]
	if id == "" {
		_ = json.NewEncoder(w).Encode(pageOf(records, r))
		return
	}
	i := slices.IndexFunc(records, func(record object) bool { return record["id"] == id })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	var reply any = records[i]
	if r.Method != http.MethodGet {
		var body object
		_ = json.NewDecoder(r.Body).Decode(&body) // many have none
		b.writes = append(b.writes, fmt.Sprint(r.Method, r.URL.Path, body))
		maps.Copy(records[i], body)
		maps.Copy(records[i], afterAction[action])
		if r.Method == http.MethodDelete {
			records[i]["status"] = "archived"
		}
		if r.Method == http.MethodDelete || action == "void" {
			reply = true
		}
	}
	_ = json.NewEncoder(w).Encode(reply)
}

func pageOf(records []object, r *http.Request) object {
	query := r.URL.Query()
	records = slices.DeleteFunc(slices.Clone(records), func(record object) bool {
		return record["created_at"].(string) < query.Get("created_after") || query.Has("statuses[]") && record["status"] != query.Get("statuses[]")
	})
	from, _ := strconv.Atoi(query.Get("after"))
	size, _ := strconv.Atoi(query.Get("first"))
	to := min(from+min(cmp.Or(size, 20), 100), len(records))
	return object{"data": records[from:to], "page_info": object{"end_cursor": strconv.Itoa(to), "has_next_page": to < len(records)}}
}
