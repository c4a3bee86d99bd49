// Package harness builds prevlen and starts servers for end-to-end tests and
// benchmarks.
package harness

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var binary string

// Main builds the program, with any extra `go build` flags, and runs the tests.
func Main(m *testing.M, buildFlags ...string) {
	dir, err := os.MkdirTemp("", "prevlen-e2e")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "prevlen")
	args := append([]string{"build", "-o", binary}, buildFlags...)
	if output, err := exec.Command("go", append(args, "prevlen")...).CombinedOutput(); err != nil {
		log.Panicf("building prevlen: %v\n%s", err, output)
	}
	m.Run()
}

// Binary is the path of the program that Main built.
func Binary() string { return binary }
