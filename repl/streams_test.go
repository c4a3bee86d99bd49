//go:build unix

package repl

import (
	"os"
	"testing"
)

func TestWindowsNeverMixesDiagnosticsIntoAPipe(t *testing.T) {
	in, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	defer out.Close()
	if !samePlace(out, out, "linux") || samePlace(out, out, "windows") {
		t.Error("only where os.SameFile can tell pipes apart may they count as one place")
	}
}
