package throttle_test

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/throttle"
)

func TestEachUserHasTheirOwnRateAndTheirOwnSlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := throttle.Throttle{CallsPerMinute: 2, MaxConcurrent: 1}
		enter := func(user string, admitted bool) func() {
			t.Helper()
			leave, err := limits.Enter(user)
			if (err == nil) != admitted || err != nil && fault.From(err).RetryAfterSeconds == 0 {
				t.Fatalf("%s got %v", user, err)
			}
			return leave
		}
		leave := enter("ann", true)
		enter("ann", false)
		for i := range 200 { // enough to cause sweeps, which must not forget her
			enter(strconv.Itoa(i), true)()
		}
		enter("ann", false)
		leave()
		enter("ann", true)()
		enter("ann", false)
		time.Sleep(30 * time.Second)
		enter("ann", true)
	})
}
