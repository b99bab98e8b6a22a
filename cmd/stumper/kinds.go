package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// descriptions are made once, as nearly every command asks for them before any can start.
var descriptions = sync.OnceValue(func() (described []kind.Description) {
	for _, k := range all.Kinds() {
		described = append(described, k.Describe())
	}
	return described
})

// folderFlag is --kind for a command that learns the kind elsewhere.
func folderFlag() cli.Flag {
	return &cli.StringFlag{Name: "kind", Usage: "for a puzzle of your own, its `FOLDER`"}
}

// kindFlags returns --kind, and the flags that kinds have for the given uses.
func kindFlags(use kind.Use) []cli.Flag {
	var names []string
	for _, d := range descriptions() {
		names = append(names, string(d.Name))
	}
	kindFlag := &cli.StringFlag{
		Name: "kind", Usage: "the `KIND` of puzzle: " + strings.Join(names, ", ") + ", or the ./folder of your own",
		DefaultText: names[0] + ", or that of the corpus or round",
	}
	return append([]cli.Flag{kindFlag}, optionFlags(use)...)
}

func optionFlags(use kind.Use) []cli.Flag {
	var options []kind.Option
	for _, d := range descriptions() {
		for _, o := range d.Options {
			o.Usage = string(d.Name) + ": " + o.Usage
			if i := slices.IndexFunc(options, func(other kind.Option) bool { return other.Name == o.Name }); i >= 0 {
				options[i].Usage += "; " + strings.ReplaceAll(o.Usage, "`", "")
			} else if o.Use&use != 0 {
				options = append(options, o)
			}
		}
	}
	var flags []cli.Flag
	for _, o := range options {
		if o.Switch {
			flags = append(flags, switchFlag(string(o.Name), o.Usage))
		} else {
			flags = append(flags, &cli.StringFlag{Name: string(o.Name), Usage: o.Usage})
		}
	}
	return flags
}

// kindOptions returns the values of the kinds' flags that were given.
func kindOptions(c *cli.Context) kind.Values {
	values := kind.Values{}
	for _, d := range descriptions() {
		for _, o := range d.Options {
			if c.IsSet(string(o.Name)) {
				values[o.Name] = c.String(string(o.Name))
			}
		}
	}
	return values
}

// ruled is a corpus or a published round, which has a kind and rules of its own.
type ruled interface {
	KindAndOptions() (kind.Name, kind.Values)
	KindDigest() string
}

// kindFor returns the kind that the flags ask for, within what is in dir. That may be nil.
func kindFor(c *cli.Context, dir string, home ruled) (kind.Handle, error) {
	name, options := kindName(c), kindOptions(c)
	if home == nil {
		return kind.Lookup(name, options)
	}
	if recorded, _ := home.KindAndOptions(); name != "" && name != recorded {
		return kind.Handle{}, fmt.Errorf("%s is of the kind %s, not %s", dir, recorded, name)
	}
	own, err := all.Judging(home.KindAndOptions())
	if err != nil {
		return own, fmt.Errorf("%s: %w", dir, err)
	}
	d := own.Describe()
	warnOfOtherDigest(c, dir, home.KindDigest(), d)
	for option, value := range d.For(kind.Judging, d.Values) {
		options[option] = cmp.Or(options[option], value)
	}
	return kind.Lookup(d.Name, options)
}
