package lzf

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func Example() {
	data := []byte("abcabcabcabcabcabc")
	small := Compress(nil, data)
	fmt.Printf("% x\n", small)
	back, err := Decompress(nil, small, len(data))
	fmt.Println(string(back), err)
	// Output:
	// 02 61 62 63 e0 06 02
	// abcabcabcabcabcabc <nil>
}

func roundTrip(t *testing.T, data []byte) (compressed int) {
	t.Helper()
	small := Compress([]byte("kept"), data)[4:]
	back, err := Decompress([]byte("kept"), small, len(data))
	if err != nil || string(back) != "kept"+string(data) || len(small) > len(data)+len(data)/32+1 {
		t.Fatalf("%d bytes became %d, and then %d: %v", len(data), len(small), len(back)-4, err)
	}
	return len(small)
}

func TestRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{0, 1, 3, 4, 33, 300, 8192, 8200, 200_000} {
		for _, alphabet := range []int{1, 2, 20, 256} {
			data := make([]byte, size)
			for i := range data {
				data[i] = byte(random.IntN(alphabet))
			}
			roundTrip(t, data)
			roundTrip(t, bytes.Repeat(data, 2))
		}
	}
	if got := roundTrip(t, make([]byte, 100_000)); got > 100_000/MaxRatio+10 {
		t.Errorf("a run of 100,000 zeros takes %d bytes", got)
	}
}

func TestCorruptDataIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		src  string
		size int
	}{
		"cut literals":        {"\x02ab", 3},
		"cut copy":            {"\x00a\x20", 4},
		"cut long copy":       {"\x00a\xe0\x00", 10},
		"copy before start":   {"\x00a\x20\x01", 4},
		"more than stated":    {"\x00a\x20\x00", 3},
		"less than stated":    {"\x00a\x20\x00", 5},
		"more than it can be": {"\x00a", 1 << 30},
	} {
		if got, err := Decompress(nil, []byte(c.src), c.size); !errors.Is(err, ErrCorrupt) || cap(got) > 100 {
			t.Errorf("%s: room for %d bytes, %v", name, cap(got), err)
		}
	}
}

func FuzzLZF(f *testing.F) {
	f.Add([]byte("\x00a\xe0\x00\x00"), 10)
	f.Add([]byte(strings.Repeat("job:1,", 20)), 0)
	f.Fuzz(func(t *testing.T, data []byte, size int) {
		roundTrip(t, data)
		if got, err := Decompress(nil, data, size); err == nil && len(got) != size {
			t.Errorf("got %d bytes, want %d", len(got), size)
		}
	})
}

func BenchmarkCompress(b *testing.B) {
	for name, format := range map[string]string{"text": "\x8av%09d\x0b", "numbers": "%d,"} {
		for _, size := range []int{400, 8192} {
			var src, dst []byte
			for i := 0; len(src) < size; i++ {
				src = fmt.Appendf(src, format, i*7919%10007)
			}
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				for b.Loop() {
					dst = Compress(dst[:0], src)
				}
			})
		}
	}
}
