//go:build !linux

package server

import "net"

// A socket does with the net package alone what socket_linux.go does with fewer system calls.
type socket struct{ *net.TCPConn }

func newSocket(tcp *net.TCPConn) *socket { return &socket{tcp} }

func (s *socket) readLoop(room func() []byte, received func(n int) bool) error {
	for {
		n, err := s.Read(room())
		if err != nil || !received(n) {
			return err
		}
	}
}

// tryWrite leaves everything to the goroutine that may wait.
func (*socket) tryWrite([]byte) (int, error) { return 0, nil }

// hungUp leaves it to the read loop to notice.
func (*socket) hungUp() bool { return false }
