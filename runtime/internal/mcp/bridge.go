package mcp

import (
	"context"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// bridge is the SDK's end of a stdio session: a connection that carries only
// the messages that the thin handler leaves.
type bridge struct {
	inbound chan jsonrpc.Message
	closed  chan struct{}
	close   func()
	// write sends what the SDK says unasked.
	write func(...[]byte)

	mu sync.Mutex
	// waiting holds where the answer to each of the client's requests goes.
	waiting map[jsonrpc.ID]func(...[]byte)
	// asked holds the SDK's own open requests. It is nil once the client can no longer answer.
	asked map[jsonrpc.ID]bool
}

func newBridge(write func(...[]byte)) *bridge {
	b := &bridge{
		inbound: make(chan jsonrpc.Message), closed: make(chan struct{}), write: write,
		waiting: map[jsonrpc.ID]func(...[]byte){}, asked: map[jsonrpc.ID]bool{},
	}
	b.close = sync.OnceFunc(func() { close(b.closed) })
	return b
}

// send hands a message to the SDK, and calls respond once with its answer or with nothing.
func (b *bridge) send(message jsonrpc.Message, respond func(...[]byte)) {
	request, isRequest := message.(*jsonrpc.Request)
	answered := isRequest && request.IsCall()
	b.mu.Lock()
	if response, ok := message.(*jsonrpc.Response); ok {
		delete(b.asked, response.ID)
	}
	repeated := answered && b.waiting[request.ID] != nil
	if answered && !repeated {
		b.waiting[request.ID] = respond
	}
	b.mu.Unlock()
	if repeated {
		respond(errorResponse([]byte("null"), jsonrpc.CodeInvalidRequest, "a request with this id is still running"))
		return
	}
	if !answered {
		respond()
	}
	b.deliver(message)
}

func (b *bridge) deliver(message jsonrpc.Message) {
	select {
	case b.inbound <- message:
	case <-b.closed:
	}
}

// hangUp fails the SDK's open requests, since their answers will not come.
func (b *bridge) hangUp() {
	b.mu.Lock()
	asked := b.asked
	b.asked = nil
	b.mu.Unlock()
	for id := range asked {
		b.deliver(&jsonrpc.Response{ID: id, Error: io.EOF})
	}
}

func (b *bridge) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	write := b.write
	b.mu.Lock()
	switch message := message.(type) {
	case *jsonrpc.Response:
		if respond := b.waiting[message.ID]; respond != nil {
			write = respond
			delete(b.waiting, message.ID)
		}
	case *jsonrpc.Request:
		if message.IsCall() && b.asked != nil {
			b.asked[message.ID] = true
		} else if message.IsCall() {
			go b.deliver(&jsonrpc.Response{ID: message.ID, Error: io.EOF})
		}
	}
	b.mu.Unlock()
	write(append(line, '\n'))
	return nil
}

func (b *bridge) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-b.inbound:
		return message, nil
	case <-b.closed:
		return nil, io.EOF
	}
}

func (b *bridge) Close() error {
	b.close()
	return nil
}

func (b *bridge) Connect(context.Context) (sdk.Connection, error) { return b, nil }

func (b *bridge) SessionID() string { return "" }
