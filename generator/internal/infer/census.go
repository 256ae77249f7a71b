package infer

// Extent is how much of a document is about one matter.
type Extent int

// Most is two operations in three.
const (
	Little Extent = iota
	Much
	Most
)

// Much of an API is about money if one operation in moneyShare names it, and likewise for access.
// It takes minOperations of them, so that adding one refund to a small API does not recast its other tools.
const (
	moneyShare    = 10
	accessShare   = 4
	minOperations = 3
)

// census counts a document's operations, and those that name money or access.
type census struct{ total, money, access int }

func (c *census) count(name phrase) {
	c.total++
	if name.has(surelyMoney) {
		c.money++
	}
	if name.has(credential | credentialInPath | permission) {
		c.access++
	}
}

func (c *census) extent(count, share int) Extent {
	switch {
	case count < max(minOperations, c.total/share):
		return Little
	case 3*count < 2*c.total:
		return Much
	}
	return Most
}
