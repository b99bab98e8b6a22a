package parallel

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

func TestJobsAreEachDoneOnceAndCounted(t *testing.T) {
	var seen [][2]int
	runs := make([]atomic.Int32, 3)
	b := Batch{Count: 3, Cores: 2, Reused: 4, Progress: func(done, total int) { seen = append(seen, [2]int{done, total}) }}
	err := b.Do(t.Context(), func(_ context.Context, i int) error {
		runs[i].Add(1)
		return nil
	})
	if want := [][2]int{{4, 7}, {5, 7}, {6, 7}, {7, 7}}; err != nil || !slices.Equal(seen, want) {
		t.Errorf("progress %v, %v", seen, err)
	}
	for i := range runs {
		if n := runs[i].Load(); n != 1 {
			t.Errorf("job %d ran %d times", i, n)
		}
	}
}

func TestJobsStopAtAFailureOrAnEndedContext(t *testing.T) {
	failure, started := errors.New("full disk"), 0
	err := Batch{Count: 100}.Do(t.Context(), func(context.Context, int) error {
		started++
		return failure
	})
	if !errors.Is(err, failure) || started != 1 {
		t.Errorf("%d started, %v", started, err)
	}

	ctx, stop := context.WithCancel(t.Context())
	stop()
	if err := (Batch{Count: 1}).Do(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v from an ended context", err)
	}
}
