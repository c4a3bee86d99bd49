package server

import (
	"io"
	"net"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A socket spends two system calls on a request, as Redis does. The net
// package would spend a third on a read that finds nothing, and would tell the
// scheduler about each, though none of them can block.
type socket struct {
	*net.TCPConn
	raw syscall.RawConn
	fd  uintptr // valid until Close, which only the connection's goroutine calls

	message unix.Msghdr
	buffer  unix.Iovec
	control struct {
		header unix.Cmsghdr
		unread int32 // from TCP_INQ: bytes still queued, or 1 if only a hang-up is
		_      int32
	}
}

func newSocket(tcp *net.TCPConn) *socket {
	s := &socket{TCPConn: tcp}
	s.raw, _ = tcp.SyscallConn() // fails only on a nil connection
	_ = s.raw.Control(func(fd uintptr) {
		s.fd = fd
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_INQ, 1) // without it, read says there may be more
	})
	s.message = unix.Msghdr{Iov: &s.buffer, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&s.control))}
	return s
}

// readLoop reads into room and calls received, until that returns false or a read fails.
func (s *socket) readLoop(room func() []byte, received func(n int) bool) error {
	var end error
	err := s.raw.Read(func(uintptr) (done bool) {
		for {
			n, more, errno := s.read(room())
			switch {
			case errno == unix.EAGAIN:
				return false
			case errno != 0:
				end = errno
			case n == 0:
				end = io.EOF
			case received(n):
				if more {
					continue
				}
				return false
			}
			return true
		}
	})
	if err != nil {
		return err
	}
	return end
}

func (s *socket) read(p []byte) (n int, more bool, errno syscall.Errno) {
	s.buffer.Base, s.control.unread = &p[0], 1
	s.buffer.SetLen(len(p))
	s.message.SetControllen(int(unsafe.Sizeof(s.control)))
	size, _, errno := unix.RawSyscall(unix.SYS_RECVMSG, s.fd, uintptr(unsafe.Pointer(&s.message)), 0)
	s.buffer.Base = nil
	return int(size), s.control.unread > 0, errno
}

// tryWrite writes as much as fits without waiting.
func (s *socket) tryWrite(p []byte) (int, error) {
	n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, s.fd, uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), unix.MSG_NOSIGNAL, 0, 0)
	switch errno {
	case 0:
		return int(n), nil
	case unix.EAGAIN:
		return 0, nil
	}
	return 0, errno
}

// hungUp asks the kernel, since the goroutine that would read the hang-up may not have run yet.
func (s *socket) hungUp() bool {
	poll, noWait := unix.PollFd{Fd: int32(s.fd), Events: unix.POLLRDHUP}, unix.Timespec{}
	_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&poll)), 1, uintptr(unsafe.Pointer(&noWait)), 0, 0, 0)
	return poll.Revents != 0
}
