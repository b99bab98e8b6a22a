package kind

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/internal/text"
)

// Maker returns a kind under some options, which may be nil.
type Maker func(Values) (Rules, error)

// registry has the kinds that corpora, benchmarks and contests find by their names.
var registry struct {
	sync.Mutex
	names  []Name
	makers map[Name]Maker
}

// Register lets Lookup find a kind that has no options. It takes the place of any earlier kind of that name.
func Register(k Rules) {
	d := HandleOf(k).Describe()
	RegisterMaker(d.Name, func(options Values) (Rules, error) { return k, d.Accept(options) })
}

// RegisterMaker is Register for a kind with options. The first kind to be registered is the default.
func RegisterMaker(name Name, maker Maker) {
	registry.Lock()
	defer registry.Unlock()
	if name == "" || maker == nil {
		return
	}
	if registry.makers == nil {
		registry.makers = map[Name]Maker{}
	}
	if registry.makers[name] == nil {
		registry.names = append(registry.names, name)
	}
	registry.makers[name] = maker
}

// Names lists the kinds that have been registered, in that order.
func Names() []Name {
	registry.Lock()
	defer registry.Unlock()
	return slices.Clone(registry.names)
}

// ErrUnknown is returned for a name that has not been registered.
var ErrUnknown = errors.New("there is no kind")

// Lookup returns a registered kind under some options, which may be nil. No name means the default kind.
func Lookup(name Name, options Values) (Handle, error) {
	names := Names()
	if name == "" && len(names) > 0 {
		name = names[0]
	}
	registry.Lock()
	maker := registry.makers[name]
	registry.Unlock()
	if maker == nil {
		return Handle{}, fmt.Errorf("%w %q: choose %s. %w", ErrUnknown, name, text.Alternatives(names), setting.Errorf(
			"For a puzzle of your own, give its folder, as in {kind} ./folder: see docs/own-puzzles.md"))
	}
	k, err := maker(options)
	if err != nil {
		return Handle{}, err
	}
	return HandleOf(k), nil
}

// LookupJudging is Lookup for what a corpus or a round records. It takes only the options that are part of the rules.
func LookupJudging(name Name, recorded Values) (Handle, error) {
	k, err := Lookup(name, nil)
	if errors.Is(err, ErrUnknown) {
		return k, unknownRecorded{name}
	} else if err != nil {
		return k, err
	}
	return Lookup(name, k.Describe().For(Judging, recorded))
}

// unknownRecorded is ErrUnknown for a name that the user did not type.
type unknownRecorded struct{ name Name }

func (e unknownRecorded) Error() string { return e.Unwrap().Error() }

func (e unknownRecorded) Is(target error) bool { return target == ErrUnknown }

func (e unknownRecorded) Unwrap() error {
	return setting.Errorf("the puzzle %s is not built in, and this needs its programs: give its folder, "+
		"as in {kind} ./folder. See docs/own-puzzles.md", text.Quote(string(e.name)))
}

// WithHint adds to the error of reading a problem, if that can be read as one of another registered kind.
func WithHint(err error, content string) error {
	if err == nil {
		return nil
	}
	for _, name := range Names() {
		k, _ := Lookup(name, nil) // the zero handle reads nothing
		if d := k.Describe(); d.IsExternal() || len(content) > d.FileLimit {
			continue
		}
		if _, readErr := k.Read(content); readErr == nil {
			return fmt.Errorf("%w. %w", err, setting.Errorf("It reads as another kind: set {kind} %s", name))
		}
	}
	return err
}
