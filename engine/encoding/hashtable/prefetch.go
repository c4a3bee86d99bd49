package hashtable

// Prefetch draws the entries of some keys into the processor's cache, in stages
// whose loads do not wait for each other. It appends the position that each key
// probably has, if any. The sum of what it loaded keeps the compiler from
// dropping the loads.
func (m *Map[V]) Prefetch(positions []int, keys [][]byte) (_ []int, sum uint32) {
	hashes := make([]uint32, 0, 64)
	for _, key := range keys {
		hashes = append(hashes, Hash(key))
	}
	for _, hash := range hashes {
		sum += uint32(m.index.Touch(hash))
	}
	for _, hash := range hashes {
		if pos := m.index.Find(hash, func(int) bool { return true }); pos >= 0 {
			positions = append(positions, pos)
		}
	}
	for _, pos := range positions {
		sum += m.row[pos].Key.Touch()
	}
	return positions, sum
}
