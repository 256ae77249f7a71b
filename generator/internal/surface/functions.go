package surface

// KeepsFunctions reports whether the program passes Go functions even while no tool is one. Models say nothing
// of routes, so their tools start as functions and gain routes later, and the program must compile all the while.
func (s *Surface) KeepsFunctions() bool { return s.config.Contracts.Python != "" }
