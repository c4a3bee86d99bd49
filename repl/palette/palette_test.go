package palette

import "testing"

func TestColourIsThereOnlyWhenEnabled(t *testing.T) {
	for enabled, want := range map[bool]string{true: "\x1b[31mno\x1b[0m", false: "no"} {
		c := New(enabled).Error
		if painted, appended := c.Paint("no"), string(c.Append(nil, "no")); painted != want || appended != want {
			t.Errorf("enabled %v: got %q and %q, want %q", enabled, painted, appended, want)
		}
	}
}
