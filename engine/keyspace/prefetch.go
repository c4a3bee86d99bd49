package keyspace

import (
	"prevlen/engine/encoding/hashtable"
	"prevlen/engine/resp"
)

const (
	prefetchWindow = 32   // commands
	prefetchFrom   = 2048 // keys; fewer stay in the processor's cache anyway
)

type prefetcher struct {
	ahead int    // how many of the coming commands have been fetched for
	sink  uint32 // the sum of what was loaded, which keeps the compiler from dropping the loads
}

// Expect says that the commands from..to-1 of a batch are about to run.
func (k *Keyspace) Expect(batch *resp.Batch, from, to int) {
	if len(k.row) >= prefetchFrom {
		k.prefetch(batch, from, to)
	}
}

// prefetch draws into the cache what the next commands will read. In a large
// keyspace a lookup is a chain of cache misses, each waiting for the one
// before. Taking one link of every chain at a time lets the misses overlap.
// It guesses that a command's first argument is a key, and changes nothing.
func (k *Keyspace) prefetch(batch *resp.Batch, from, to int) {
	p := &k.prefetcher
	p.ahead--
	if p.ahead > 0 || to-from < 2 {
		return
	}
	p.ahead = min(prefetchWindow, to-from)
	var hashes [prefetchWindow]uint32
	for i := range p.ahead {
		if request := batch.Command(from + i); len(request) > 1 {
			hashes[i] = hashtable.Hash(request[1])
		}
	}
	var addresses [prefetchWindow]address
	k.prefetchValues(k.prefetchAddresses(addresses[:0], hashes[:p.ahead]))
}

// prefetchAddresses appends the address of each key that has one of the hashes.
func (k *Keyspace) prefetchAddresses(addresses []address, hashes []uint32) []address {
	var sum uint32
	for _, hash := range hashes {
		sum += uint32(k.index.Touch(hash))
	}
	for _, hash := range hashes {
		if position := k.index.Find(hash, func(int) bool { return true }); position >= 0 {
			addresses = append(addresses, k.row[position])
		}
	}
	k.prefetcher.sink += sum
	return addresses
}

func (k *Keyspace) prefetchValues(addresses []address) {
	const cacheLine = 64
	var sum uint32
	for _, at := range addresses {
		if at.isPacked() {
			sum += k.packed.at(at).position()
		} else {
			sum += k.open[at].position
		}
	}
	for _, at := range addresses {
		if at.isPacked() {
			r := k.packed.at(at)
			for i := r.size() - 1; i > 0; i -= cacheLine {
				sum += uint32(r[i])
			}
			continue
		}
		e := k.open[at]
		sum += uint32(e.Value.Len())
		if len(e.Key) > 0 {
			sum += uint32(e.Key[0])
		}
	}
	k.prefetcher.sink += sum
}
