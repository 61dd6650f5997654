// Package kiln plans firings.
package kiln

import (
	"math"
	"time"
)

// RoomTemperature is where every firing starts, in °C.
const RoomTemperature = 20.0

// Atmosphere is how much oxygen the ware gets.
type Atmosphere int

const (
	Oxidation Atmosphere = iota
	Neutral
	Reduction
)

// Controller drives the elements or burners.
type Controller interface {
	// Ramp heats or cools to a target at so many degrees an hour.
	Ramp(target, rate float64) error
	Hold(duration time.Duration) error
}

// Segment is one ramp, and the hold at its end.
type Segment struct {
	Target, Rate float64
	Hold         time.Duration
	Atmosphere   Atmosphere
}

// Schedule is a whole firing.
type Schedule []Segment

// Bisque climbs slowly at first, while the last water leaves the clay.
func Bisque() Schedule {
	return Schedule{
		{Target: 95, Rate: 60, Hold: 2 * time.Hour},
		{Target: 600, Rate: 100},
		{Target: 1000, Rate: 150, Hold: 10 * time.Minute},
	}
}

// Duration leaves out the cooling.
func (s Schedule) Duration() time.Duration {
	total, from := time.Duration(0), RoomTemperature
	for _, segment := range s {
		hours := math.Abs(segment.Target-from) / segment.Rate
		total += time.Duration(hours*float64(time.Hour)) + segment.Hold
		from = segment.Target
	}
	return total
}
