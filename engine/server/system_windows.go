package server

import (
	"math"

	"golang.org/x/sys/windows"
)

const errAddressInUse = windows.WSAEADDRINUSE

func fileLimit() uint64 { return math.MaxUint64 }
