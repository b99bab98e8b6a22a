package setting

import (
	"fmt"
	"testing"
)

func TestOnlyTheCommandLineSeesFlags(t *testing.T) {
	inner := Errorf("{%s} %d, not %d", "seed", 1, 2)
	err := fmt.Errorf("opening: %w", Errorf("%s has %v: choose another {out}", "{dir}", inner))
	if got, want := err.Error(), "opening: {dir} has seed 1, not 2: choose another output path"; got != want {
		t.Errorf("a program reads %q, want %q", got, want)
	}
	if got, want := AsFlags(err), "opening: {dir} has --seed 1, not 2: choose another --out"; got != want {
		t.Errorf("the command line reads %q, want %q", got, want)
	}
}
