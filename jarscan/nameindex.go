package jarscan

import (
	"hash/maphash"
	"math/bits"
)

// nameIndex is a hash table of positions in a [Store]. It holds no names, so it is built in a third
// of a map's time and gives the collector nothing to scan.
type nameIndex struct {
	store Store
	seed  maphash.Seed
	slots []uint32 // a position plus one, or zero; never more than half full
}

// newNameIndex lets the last of two entries with one name win, as the JVM does.
func newNameIndex(store Store) *nameIndex {
	index := &nameIndex{store: store, seed: maphash.MakeSeed(), slots: make([]uint32, 2<<bits.Len(uint(store.Len())))}
	for i := range store.Len() {
		*index.slot(store.Name(i)) = uint32(i + 1)
	}
	return index
}

func (x *nameIndex) find(name string) (position int, found bool) {
	slot := *x.slot(name)
	return int(slot) - 1, slot != 0
}

// slot is where a name is, or would go.
func (x *nameIndex) slot(name string) *uint32 {
	mask := uint64(len(x.slots) - 1)
	for at := maphash.String(x.seed, name); ; at++ {
		if slot := &x.slots[at&mask]; *slot == 0 || x.store.Name(int(*slot-1)) == name {
			return slot
		}
	}
}
