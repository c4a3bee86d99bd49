package process

import (
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func TestTheDefaultMaxMemoryFitsTheLowestLimit(t *testing.T) {
	none := func() (uint64, error) { return 0, memlimit.ErrNoLimit }
	for want, limits := range map[int64][]memlimit.Provider{
		2 << 30:   {memlimit.Limit(64 << 30), none},
		1 << 30:   {memlimit.Limit(4 << 30), none},
		128 << 20: {memlimit.Limit(64 << 30), memlimit.Limit(512 << 20)},
	} {
		if got := shareOf(limits...); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
