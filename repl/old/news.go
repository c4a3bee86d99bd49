package old

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"prevlen/engine"
	"prevlen/engine/resp"
	"prevlen/repl/format"
	"prevlen/repl/draw"
)

// news is what the engine has for the shell besides direct replies: the late
// replies of waiting clients, and events. Any goroutine may post it.
type news struct {
	arrived chan struct{} // holds a token while there may be some
	mu      sync.Mutex
	woken   []*namedClient // in the order they were served
}

func (n *news) post(c *namedClient) {
	n.mu.Lock()
	if c != nil && !slices.Contains(n.woken, c) {
		n.woken = append(n.woken, c)
	}
	n.mu.Unlock()
	select {
	case n.arrived <- struct{}{}:
	default:
	}
}

func (n *news) take() (woken []*namedClient) {
	n.mu.Lock()
	defer n.mu.Unlock()
	woken, n.woken = n.woken, nil
	return woken
}

// observe asks the engine for the events that the shell will print.
func (s *Shell) observe() {
	level := engine.ObserveNothing
	if s.options.Trace {
		level = engine.ObserveEverything
	} else if s.typing && !s.options.Strict {
		level = engine.ObserveConversions
	}
	if s.engine != nil {
		s.engine.Observe(level, func() { s.news.post(nil) })
	}
}

// checkNews prints the news if there is any.
func (s *Shell) checkNews() error {
	select {
	case <-s.news.arrived:
		return s.printNews()
	default:
		return nil
	}
}

func (s *Shell) printNews() (err error) {
	s.printEvents()
	for _, c := range s.news.take() {
		if failure := s.printLateReplies(c); failure != nil {
			err = failure
		}
	}
	return err
}

func (s *Shell) printEvents() {
	events, missed := s.engine.Events()
	to := s.asides()
	for _, event := range events {
		if event.Caller != "" {
			to.remark(resp.Text(event.Caller) + "> " + event.Command)
		}
		if event.Trace.Empty() {
			to.remark(draw.Notice(event.Key, *event.Conversion, s.style()))
		} else {
			to.print(draw.Trace(event.Key, event.Trace, draw.View{}, s.style()).Text())
		}
	}
	if missed > 0 {
		to.remark(fmt.Sprintf("(%d more came too fast to show)", missed))
	}
}

func (s *Shell) printLateReplies(c *namedClient) (err error) {
	wasWaiting := c.waiting()
	for replies := c.client.Collect(nil); len(replies) > 0 && err == nil; {
		start, reply := len(s.out.buf), replies
		s.out.buf, replies = s.formatter.Append(s.out.buf, nil, replies)
		if len(s.clients) > 1 {
			s.label(start, c.name)
		}
		if resp.IsError(reply) {
			err = s.reportErrors(c.waitsAt, [][]byte{[]byte(c.waitsFor)}, reply[:len(reply)-len(replies)])
		}
	}
	if !c.waiting() {
		c.waitsFor = ""
	}
	if wasWaiting && c.client.State().Closed {
		s.asides().remark("(" + c.name + " was disconnected)")
	}
	return err
}

// label puts a client's name before the reply that was printed from start on.
func (s *Shell) label(start int, name string) {
	label := "[" + name + "] "
	if s.formatter.Mode != format.Text {
		s.errs.remark(label + "is served")
		return
	}
	reply := bytes.Clone(s.out.buf[start : len(s.out.buf)-1])
	s.out.buf = s.out.palette.Prompt.Append(s.out.buf[:start], label)
	s.out.print(strings.ReplaceAll(string(reply), "\n", "\n"+strings.Repeat(" ", len(label))) + "\n")
}
