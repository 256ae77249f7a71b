package desk

import (
	"os"
	"os/user"
	"strconv"
)

// LocalID is the id of the user who runs this process. It is the same for their calls,
// their browser and their terminal, so that they cannot be their own second person.
func LocalID() string {
	if u, err := user.Current(); err == nil {
		return "local:" + u.Username
	}
	return "local:" + strconv.Itoa(os.Getuid())
}
