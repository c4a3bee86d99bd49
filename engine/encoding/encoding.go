// Package encoding holds the few types that all containers share. The
// containers themselves are in the packages below it, one to a package.
package encoding

// Version names the Redis whose storage is used.
type Version uint8

// The zero value is the default.
const (
	Redis30 Version = iota // ziplists and linked lists
	Redis62                // quicklists of ziplists
	Redis8                 // listpacks, and quicklists of them
)

// Versions lists the versions, oldest first.
var Versions = [...]Version{Redis30, Redis62, Redis8}

// String returns "3.0", "6.2" or "8".
func (v Version) String() string { return [...]string{"3.0", "6.2", "8"}[v] }

// ParseVersion is the inverse of String.
func ParseVersion(name string) (Version, bool) {
	for _, v := range Versions {
		if v.String() == name {
			return v, true
		}
	}
	return 0, false
}

// Direction is the way that a walk goes.
type Direction int

// The value of a direction is what each step adds to the index.
const (
	Forward  Direction = 1
	Backward Direction = -1
)

// Batch is room for a run of values, so that a long read makes few calls and
// allocates nothing.
type Batch struct {
	Values [BatchSize][]byte
	Digits [BatchSize]Digits
}

// BatchSize is the most values that a Batch holds.
const BatchSize = 32

// Entry is an entry of a ziplist or a listpack, cut into its fields. They
// borrow the container's bytes.
type Entry struct {
	Prevlen  []byte // only in a ziplist
	Encoding []byte
	Payload  []byte
	Backlen  []byte // only in a listpack
	IsInt    bool
}

// Size returns the size of the whole entry.
func (e Entry) Size() int { return len(e.Prevlen) + len(e.Encoding) + len(e.Payload) + len(e.Backlen) }
