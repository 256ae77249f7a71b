package mcp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
)

// maxInFlight bounds the calls of one stdio client. Further ones wait in the pipe.
const maxInFlight = 256

// session is the one conversation on a pair of streams.
type session struct {
	*Server
	*output
	caller *call.Caller
	bridge *bridge

	// Only the reading goroutine touches these two.
	initialized bool
	revision    string

	slots   chan struct{}
	cancels sync.Map
	// pending counts the requests that are still to be answered.
	pending sync.WaitGroup
}

// Stdio serves newline-delimited messages until the input or ctx ends, and then
// finishes the requests that it has read. A bad line gets an error, and the session goes on.
// Once ctx has ended, answers that the client does not read are dropped.
func (s *Server) Stdio(ctx context.Context, caller *call.Caller, in io.Reader, out io.Writer) error {
	conversation := &session{Server: s, caller: caller, output: newOutput(out, ctx.Done()), slots: make(chan struct{}, maxInFlight)}
	defer conversation.close()
	conversation.bridge = newBridge(conversation.write)
	serving := context.WithoutCancel(ctx)
	connected, err := s.sdk().Connect(withCaller(serving, caller), conversation.bridge, nil)
	if err != nil {
		return err
	}

	var accepting sync.Mutex
	ended := make(chan error, 1)
	go func() {
		lines := bufio.NewReaderSize(in, 64<<10)
		for {
			line, err := readLine(lines, s.options.MaxBytes)
			accepting.Lock()
			if ctx.Err() != nil {
				accepting.Unlock()
				return
			}
			if errors.Is(err, errTooLong) {
				conversation.write(errorResponse(leadingID(line), jsonrpc.CodeInvalidRequest, s.tooLong()))
				err = nil
			} else if message := bytes.TrimSpace(line); len(message) > 0 {
				conversation.receive(serving, message)
			}
			accepting.Unlock()
			if err != nil {
				ended <- err
				return
			}
		}
	}()
	select {
	case err = <-ended:
	case <-ctx.Done():
		accepting.Lock() // for good: a read cannot be interrupted, but what it returns can be left alone
	}
	conversation.bridge.hangUp()
	conversation.pending.Wait()
	_ = conversation.bridge.Close()
	_ = connected.Wait()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

var errTooLong = errors.New("line too long")

// readLine returns the start of a line that is too long, having skipped the rest.
func readLine(r *bufio.Reader, limit int) (line []byte, err error) {
	for {
		piece, err := r.ReadSlice('\n')
		if len(line) <= limit {
			line = append(line, piece...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case len(line) > limit:
			return line, errTooLong
		default:
			return line, err
		}
	}
}

// leadingID finds the id in as much of a message as can be read, so that its sender does not wait for ever.
func leadingID(message []byte) jsontext.Value {
	if r, _ := parse(message); plainID(r.ID) {
		return r.ID
	}
	return jsontext.Value("null")
}

func errorResponse(id jsontext.Value, code int64, message string) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`+"\n", []byte(id), code, value.AppendString(nil, message))
}

func (s *session) receive(ctx context.Context, line []byte) {
	// While this waits, further messages wait in the pipe.
	ctx, hold := s.budget.Open(ctx)
	respond := func(pieces ...[]byte) {
		s.write(pieces...)
		hold.Release()
	}
	err := memory.Take(ctx, len(line))
	if err == nil {
		err = admitBatch(ctx, line)
	}
	if err != nil {
		respond(errorResponse(leadingID(line), jsonrpc.CodeInvalidRequest, err.Error()))
		return
	}
	var batch []jsontext.Value
	if line[0] != '[' || json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		s.dispatch(ctx, line, respond)
		return
	}
	// Revision 2025-03-26 has batches, whose answers go back together.
	answers := make(chan []byte, len(batch))
	for _, message := range batch {
		s.dispatch(ctx, message, func(pieces ...[]byte) { answers <- bytes.TrimSpace(bytes.Join(pieces, nil)) })
	}
	s.pending.Go(func() {
		defer hold.Release()
		var all [][]byte
		for range batch {
			if answer := <-answers; len(answer) > 0 {
				all = append(all, answer)
			}
		}
		if all != nil {
			s.write([]byte("["), bytes.Join(all, []byte(",")), []byte("]\n"))
		}
	})
}

// dispatch calls respond exactly once, with nothing if the message has no answer.
func (s *session) dispatch(ctx context.Context, message []byte, respond func(...[]byte)) {
	r, thin := parse(message)
	r.revision = s.revision
	defer s.survive(r, respond)
	if caller := s.thinCaller(s.caller, r); thin && caller != nil && (s.initialized || r.modern()) {
		s.start(ctx, caller, r, respond)
		return
	}
	switch r.Method {
	case "initialize":
		s.revision = r.Params.Revision
		s.caller, s.initialized = s.describe(s.caller, r.Params.Client, r.Params.Capabilities.abilities()), true
	case "notifications/cancelled":
		if cancel, ok := s.cancels.Load(string(r.Params.RequestID)); ok {
			cancel.(context.CancelFunc)()
		}
	}
	decoded, err := jsonrpc.DecodeMessage(message)
	switch {
	case !jsontext.Value(message).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)):
		respond(errorResponse(jsontext.Value("null"), jsonrpc.CodeParseError, "the line is not JSON"))
	case err != nil:
		respond(errorResponse(leadingID(message), jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message"))
	case r.Method == "subscriptions/listen": // lasts as long as the session, so it is not waited for
		s.bridge.send(decoded, respond)
	default:
		// The SDK makes its own context, but hands on a request's Extra.
		extra := new(sdk.RequestExtra)
		if request, ok := decoded.(*jsonrpc.Request); ok {
			request.Extra = extra
			s.holds.Store(extra, memory.From(ctx))
		}
		s.pending.Add(1)
		s.bridge.send(decoded, func(pieces ...[]byte) {
			defer s.pending.Done()
			s.holds.Delete(extra)
			respond(pieces...)
		})
	}
}

func (s *session) start(ctx context.Context, caller *call.Caller, r *request, respond func(...[]byte)) {
	s.slots <- struct{}{}
	ctx, cancel := context.WithCancel(ctx)
	s.cancels.Store(string(r.ID), cancel)
	finish := func(pieces ...[]byte) {
		s.cancels.Delete(string(r.ID))
		if ctx.Err() != nil { // the client has said that it wants no answer
			pieces = nil
		}
		respond(pieces...)
	}
	s.pending.Go(func() {
		defer func() { <-s.slots }()
		defer cancel()
		defer s.survive(r, finish)
		s.answer(ctx, caller, r, func(message []byte) { s.write(message) }, func(head, middle, tail []byte) { finish(head, middle, tail) })
	})
}

// survive is deferred. It answers a request that panicked, so that the others go on.
func (s *session) survive(r *request, respond func(...[]byte)) {
	cause := recover()
	if cause == nil {
		return
	}
	report := s.pipeline.Redactor().Text(fmt.Appendf(nil, "%v\n%s", cause, debug.Stack()))
	s.pipeline.Log().Error("a request panicked", "method", r.Method, "cause", string(report))
	if r.ID == nil {
		respond()
		return
	}
	respond(errorResponse(r.ID, jsonrpc.CodeInternalError, "internal error; if the request was a write, it may have run"))
}
