// Package server serves an engine to Redis clients over TCP, with one
// goroutine for each connection.
package server

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"sync"
	"time"

	"prevlen/engine"
)

const (
	maxClients    = 10_000
	reservedFiles = 32 // descriptors kept for everything but clients
)

// A Server accepts clients until it is closed.
type Server struct {
	// Warning is set if the system allows fewer clients than usual.
	Warning string

	engine     *engine.Engine
	listener   *net.TCPListener
	maxClients int

	mu      sync.Mutex
	clients map[*engine.Client]struct{} // nil once closed
	running sync.WaitGroup
}

// Listen binds the address; port 0 picks a free one. It refuses to offer an
// engine that has no password to other machines.
func Listen(e *engine.Engine, host string, port int) (*Server, error) {
	addr, err := net.ResolveTCPAddr("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	if !addr.IP.IsLoopback() && !e.HasPassword() {
		return nil, fmt.Errorf("%s is open to other machines, so it needs a password: set PREVLEN_PASSWORD or --requirepass", addr)
	}
	network := "tcp"
	if addr.IP.To4() != nil {
		network = "tcp4" // otherwise 0.0.0.0 takes in every IPv6 address too
	}
	listener, err := net.ListenTCP(network, addr)
	if errors.Is(err, errAddressInUse) {
		return nil, fmt.Errorf("port %d on %s is already in use, perhaps by Redis or another prevlen: choose another port", port, host)
	}
	if err != nil {
		return nil, err
	}
	s := &Server{engine: e, listener: listener, maxClients: maxClients, clients: map[*engine.Client]struct{}{}}
	if files := fileLimit(); files < maxClients+reservedFiles {
		s.maxClients = max(int(files)-reservedFiles, 1)
		s.Warning = fmt.Sprintf("the limit of %d open files allows only %d clients; raise it with ulimit -n", files, s.maxClients)
	}
	e.SetNetwork(engine.Network{Port: int64(s.Addr().Port), MaxClients: int64(s.maxClients)})
	return s, nil
}

// Addr is where the server listens.
func (s *Server) Addr() *net.TCPAddr { return s.listener.Addr().(*net.TCPAddr) }

// Start begins to accept clients, in the background.
func (s *Server) Start() {
	s.running.Go(func() {
		for {
			switch tcp, err := s.listener.AcceptTCP(); {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil:
				time.Sleep(10 * time.Millisecond) // short of descriptors or memory, for now
			default:
				s.admit(tcp)
			}
		}
	})
}

func (s *Server) admit(tcp *net.TCPConn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.clients == nil || len(s.clients) >= s.maxClients {
		_, _ = tcp.Write([]byte("-ERR max number of clients reached\r\n")) // a courtesy
		tcp.Close()
		return
	}
	c := newConn(s, tcp)
	s.clients[c.client] = struct{}{}
	s.running.Go(func() {
		c.serve()
		s.mu.Lock()
		delete(s.clients, c.client)
		s.mu.Unlock()
		c.close()
	})
}

// Close stops listening, sends the replies that are due, and disconnects every client.
func (s *Server) Close() {
	s.listener.Close()
	s.mu.Lock()
	for client := range s.clients {
		client.Close()
	}
	s.clients = nil
	s.mu.Unlock()
	s.running.Wait()
}
