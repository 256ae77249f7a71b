package main

import (
	"time"

	"golang.org/x/sys/unix"
)

// cpu is the user and system time so far. It reads the clock that
// clock_getcpuclockid names, because /proc counts in steps of 10 ms.
func (p *process) cpu() (time.Duration, error) {
	const scheduledTime = 2
	var now unix.Timespec
	err := unix.ClockGettime(int32(^p.Process.Pid<<3|scheduledTime), &now)
	return time.Duration(now.Nano()), err
}
