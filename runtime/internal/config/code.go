package config

func (c *checker) checkCode() {
	code := &c.Code
	c.require(0 < code.TimeoutSeconds && code.TimeoutSeconds <= 300, "code.timeout_seconds", "must be above 0 and at most 300")
	c.require(8 <= code.MemoryMiB && code.MemoryMiB <= 2000, "code.memory_mib", "must be from 8 to 2000")
	c.require(0 < code.MaxCalls && code.MaxCalls <= 10_000, "code.max_calls", "must be from 1 to 10000")
	c.require(0 < code.MaxSteps && code.MaxSteps <= 10_000, "code.max_steps", "must be from 1 to 10000")
	c.require(code.MaxScripts > 0, "code.max_scripts", "must be above 0")
}
