//go:build unix

package disk

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func oldFile(t *testing.T, mode os.FileMode) string {
	path := filepath.Join(t.TempDir(), "notes")
	must(t, os.WriteFile(path, []byte("older"), mode))
	return path
}

func expectText(t *testing.T, path, want string) {
	t.Helper()
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func TestReplacingKeepsModeAndOwner(t *testing.T) {
	path := oldFile(t, 0o640)
	owner := os.Getuid()
	if owner == 0 { // only root can give a file away
		owner = 1234
		must(t, os.Chown(path, owner, owner))
	}
	must(t, Files{}.Create(path, true, writeNew))
	expectText(t, path, "new")
	info, err := os.Stat(path)
	must(t, err)
	if uid := info.Sys().(*syscall.Stat_t).Uid; info.Mode() != 0o640 || int(uid) != owner {
		t.Errorf("mode %v, owner %d", info.Mode(), uid)
	}
}

func TestReplacingKeepsHardLinks(t *testing.T) {
	path := oldFile(t, 0o600)
	must(t, os.Link(path, path+"2"))
	must(t, Files{}.Create(path, true, writeNew))
	expectText(t, path+"2", "new")
}

func TestRefusalsLeaveTheFile(t *testing.T) {
	broken := func(io.Writer) error { return io.ErrUnexpectedEOF }
	for mode, write := range map[os.FileMode]func(io.Writer) error{0o444: writeNew, 0o644: broken} {
		path := oldFile(t, mode)
		if err := (Files{}).Create(path, true, write); err == nil {
			t.Errorf("mode %v: no error", mode)
		}
		expectText(t, path, "older")
		if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
			t.Errorf("%d files are left", len(entries))
		}
	}
}
