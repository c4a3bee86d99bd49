package engine

import "prevlen/engine/resp"

const (
	prefetchWindow = 32   // commands
	prefetchFrom   = 2048 // keys; fewer stay in the processor's cache anyway
)

// lookAhead prefetches for the commands from..to-1, unless it lately has.
func (c *Client) lookAhead(batch *resp.Batch, from, to int) {
	if c.prefetched--; c.prefetched <= 0 && to-from > 1 {
		c.prefetched = min(prefetchWindow, to-from)
		c.db.prefetch(batch, from, from+c.prefetched)
	}
}

// prefetch draws into the cache what the next commands will read. In a large
// keyspace a lookup is a chain of cache misses, each waiting for the one
// before. Taking one link of every chain at a time lets the misses overlap.
// It guesses that a command's first argument is a key, and changes nothing.
func (k *keyspace) prefetch(batch *resp.Batch, from, to int) {
	var hashes [prefetchWindow]uint32
	var addresses [prefetchWindow]address
	var sum uint32 // keeps the compiler from dropping the loads
	mask, found := k.mask(), 0
	for i := range to - from {
		request := batch.Command(from + i)
		hashes[i] = k.hash(request[min(1, len(request)-1)])
	}
	for _, hash := range hashes[:to-from] {
		sum += k.slots[hash&mask].place
	}
	for _, hash := range hashes[:to-from] {
		i := hash & mask
		for k.slots[i].hash != hash && k.slots[i].place != 0 {
			i = (i + 1) & mask
		}
		if place := k.slots[i].place; place != 0 {
			addresses[found], found = k.row[place-1], found+1
		}
	}
	k.prefetchValues(addresses[:found])
	k.sink += sum
}

func (k *keyspace) prefetchValues(addresses []address) {
	const cacheLine = 64
	var sum uint32
	for _, at := range addresses {
		if at&onShelf != 0 {
			sum += k.shelf.at(at).place()
		} else {
			sum += k.open[at].place + uint32(len(k.open[at].key))
		}
	}
	for _, at := range addresses {
		if at&onShelf != 0 {
			r := k.shelf.at(at)
			for i := r.size() - 1; i > 0; i -= cacheLine {
				sum += uint32(r[i])
			}
		} else if e := k.open[at]; e.isText() {
			sum += ends(e.key) + ends(e.text)
		} else {
			sum += ends(e.key) + ends(e.list.Ziplist())
		}
	}
	k.sink = sum
}

func ends(b []byte) uint32 {
	if len(b) == 0 {
		return 0
	}
	return uint32(b[0]) + uint32(b[len(b)-1])
}
