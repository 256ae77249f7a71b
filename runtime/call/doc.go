// Package call extends a generated server with Go code.
//
// A generated package's New takes [Hooks] and returns a [Server]. A hook joins
// the calls of one tool: it can change or refuse the arguments, replace the
// request, or change the result. [AddTool] adds a tool that you write yourself.
// Pass the server to cli.Main to run it, or to servertest.Start to test it.
//
// Inside a hook or a hand-written tool, the generated package's zero Client
// calls other tools as the same caller. [CallerOf] says who that is, and
// [Progress] reports on a long call. Return [Refuse] to turn a call down.
//
// Your code passes the same checks and gates as any caller. In particular, it
// can confirm a consequential call only if the person who approved the outer
// call was shown it: see [Client.Preview].
package call
