//go:build interop

package jobs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
)

// list is a read of all pages, with the API's own filters, and the fields that the job needs.
type list struct {
	kind    string
	filters object
	fields  string
}

type write struct {
	tool string
	args object
}

// job is one task, solved twice. The script has each list in a variable named for its kind.
type job struct {
	name   string
	lists  []list
	script string
	// byHand is what a model would work out from the lists.
	byHand func(lists [][]object) (answer any, writes []write)
}

func text(r object, path string) string   { s, _ := value.At(r, path)[0].(string); return s }
func cents(r object, name string) float64 { return math.Round(r[name].(float64) * 100) }

func only(status string) object { return object{"statuses": []string{status}} }

// each is a job that writes to the records of its first list for which args gives arguments.
func each(tool string, args func(object) (more object, wanted bool)) func([][]object) (any, []write) {
	return func(lists [][]object) (_ any, writes []write) {
		for _, r := range lists[0] {
			if more, wanted := args(r); wanted {
				writes = append(writes, write{tool, changed(object{"id": r["id"]}, more)})
			}
		}
		return nil, writes
	}
}

func sumBy(records []object, key func(object) string, amount string) object {
	inCents, sums := map[string]float64{}, object{}
	for _, r := range records {
		inCents[key(r)] += cents(r, amount)
		sums[key(r)] = inCents[key(r)] / 100
	}
	return sums
}

var jobs = []job{{
	"Sum revenue by product and currency", []list{{"payments", only("paid"), "total currency product.title"}},
	`const sums = {};
for (const p of payments) { const key = p.product.title + " " + p.currency; sums[key] = Decimal(sums[key] ?? 0).plus(p.total) }
return sums`,
	func(l [][]object) (any, []write) {
		return sumBy(l[0], func(r object) string { return text(r, "product.title") + " " + text(r, "currency") }, "total"), nil
	},
}, {
	"Sum lost disputes by the payment's product", []list{{"disputes", nil, "amount status payment.id"}, {"payments", nil, "id product.title"}},
	`const titles = new Map(payments.map((p) => [p.id, p.product.title])), sums = {};
for (const d of disputes.filter((d) => d.status === "lost")) { const key = titles.get(d.payment.id); sums[key] = Decimal(sums[key] ?? 0).plus(d.amount) }
return sums`,
	func(l [][]object) (any, []write) {
		lost := slices.DeleteFunc(l[0], func(d object) bool { return d["status"] != "lost" })
		return sumBy(lost, func(d object) string {
			return text(l[1][slices.IndexFunc(l[1], func(p object) bool { return p["id"] == text(d, "payment.id") })], "product.title")
		}, "amount"), nil
	},
}, {
	"Count cancellations by reason", []list{{"memberships", only("canceled"), "cancel_option"}},
	`const counts = {};
for (const m of memberships) counts[m.cancel_option] = (counts[m.cancel_option] ?? 0) + 1;
return counts`,
	func(l [][]object) (any, []write) {
		counts := map[string]int{}
		for _, m := range l[0] {
			counts[text(m, "cancel_option")]++
		}
		return counts, nil
	},
}, {
	"Find the ten top spenders at one email domain", []list{{"members", nil, "usd_total_spent user.email"}},
	`return members.filter((m) => m.user.email.endsWith("@partner.example")).sort((a, b) => b.usd_total_spent - a.usd_total_spent).slice(0, 10).map((m) => m.user.email)`,
	func(l [][]object) (any, []write) {
		var emails []string
		slices.SortFunc(l[0], func(a, b object) int { return cmp.Compare(cents(b, "usd_total_spent"), cents(a, "usd_total_spent")) })
		for _, m := range l[0] {
			if isPartner(m) {
				emails = append(emails, text(m, "user.email"))
			}
		}
		return emails[:10], nil
	},
}, {
	"Refund last week's double charges", []list{{"payments", changed(only("paid"), object{"created_after": lastWeek}), "id total user.id"}},
	`const seen = new Set();
for (const p of payments) { const key = p.user.id + " " + p.total; if (seen.has(key)) plan.payments_refund({id: p.id, partial_amount: p.total}); seen.add(key) }`,
	func(l [][]object) (any, []write) {
		seen := map[[2]any]int{}
		return each("payments_refund", func(p object) (object, bool) {
			key := [2]any{text(p, "user.id"), p["total"]}
			seen[key]++
			return object{"partial_amount": p["total"]}, seen[key] > 1
		})(l)
	},
}, {
	"Retry last week's failed payments", []list{{"payments", changed(only("open"), object{"created_after": lastWeek}), "id retryable"}},
	`for (const p of payments) if (p.retryable) plan.payments_retry({id: p.id})`,
	each("payments_retry", func(p object) (object, bool) { return nil, p["retryable"] == true }),
}, {
	"Give one domain's memberships free days", []list{{"memberships", only("active"), "id user.email"}},
	`for (const m of memberships) if (m.user.email.endsWith("@partner.example")) plan.memberships_add_free_days({id: m.id, free_days: 7})`,
	each("memberships_add_free_days", func(m object) (object, bool) { return object{"free_days": 7}, isPartner(m) }),
}, {
	"Void long-overdue invoices", []list{{"invoices", only("open"), "id due_date"}},
	`for (const i of invoices) if (i.due_date < "2026-05-05") plan.invoices_void({id: i.id})`,
	each("invoices_void", func(i object) (object, bool) { return nil, text(i, "due_date") < "2026-05-05" }),
}, {
	"Delete unused promo codes", []list{{"promo_codes", nil, "id uses"}},
	`for (const c of promo_codes) if (c.uses === 0) plan["promo-codes_delete"]({id: c.id})`,
	each("promo-codes_delete", func(c object) (object, bool) { return nil, c["uses"] == 0.0 }),
}, {
	"Raise renewal prices by a tenth", []list{{"plans", nil, "id plan_type renewal_price"}},
	`for (const p of plans) if (p.plan_type === "renewal") plan.plans_update({id: p.id, renewal_price: Decimal(p.renewal_price).times(1.1).round(2)})`,
	each("plans_update", func(p object) (object, bool) {
		return object{"renewal_price": math.Round(cents(p, "renewal_price")*11/10) / 100}, p["plan_type"] == "renewal"
	}),
}}

func isPartner(r object) bool { return strings.HasSuffix(text(r, "user.email"), "@partner.example") }
