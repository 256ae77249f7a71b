package surface

import (
	"fmt"
	"sync"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
)

// outlining is held while an outline is made, since schemas remember what is worked out about them.
var outlining sync.Mutex

// outline is a result's type. It is made when asked for, so that "mcpgen serve" starts without it.
type outline struct{ result *schema.Schema }

func (o outline) String() string {
	outlining.Lock()
	defer outlining.Unlock()
	return schema.Outline(o.result)
}

func (e *Entry) returns() fmt.Stringer {
	if e.Result() == nil {
		return nil
	}
	return outline{e.Result()}
}
