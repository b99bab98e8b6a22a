package main

import (
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/stumper/stumper/corpus"
	"github.com/stumper/stumper/generate/studio"
	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/outputs"
	"github.com/stumper/stumper/internal/setting"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/all"
)

// studioPort stays the same from run to run if it can, as a browser keeps unsaved work by port.
const studioPort = 8015

func studioCommand() *cli.Command {
	return &cli.Command{
		Name: "studio", Category: designGroup, Usage: "design puzzles by hand, on a page in your browser",
		ArgsUsage: "[CORPUS]",
		Description: "It prints an address to open, and serves it until Ctrl-C. Puzzles are saved to CORPUS,\n" +
			"by default designs. A corpus has one kind, so puzzles of other kinds go to folders such as CORPUS-box.\n" +
			"\n" +
			"Example: stumper studio round1",
		Flags: append([]cli.Flag{
			&cli.UintFlag{
				Name: "port", Usage: "listen on port `N` of 127.0.0.1, or any for 0",
				DefaultText: strconv.Itoa(studioPort) + ", or any if that is taken",
			},
		}, kindFlags(kind.Judging|kind.Scoring)...),
		Action: runStudio,
	}
}

func runStudio(c *cli.Context) error {
	args, err := operands(c, 0, 1)
	if err != nil {
		return err
	}
	options := studio.Options{Dir: "designs"}
	if len(args) > 0 {
		options.Dir = args[0]
	}
	if options.Kinds, err = studioKinds(c, options.Dir); err != nil {
		return err
	}
	listener, err := listen(c)
	if err != nil {
		return err
	}
	defer listener.Close()
	catchInterrupt(c)
	return studio.Serve(c.Context, listener, options, func(address string) {
		fmt.Fprintln(c.App.Writer, address)
		fmt.Fprintln(c.App.ErrWriter, "Open that address in a browser. Ctrl-C ends the studio.")
	})
}

// studioKinds starts with that of the corpus or the flags.
func studioKinds(c *cli.Context, dir string) ([]kind.Kind, error) {
	var home ruled
	if existing, err := corpus.Open(dir); err == nil {
		home = existing
	} else if files.Exists(dir) && !errors.Is(err, corpus.ErrNotCorpus) {
		return nil, err
	}
	if err := outputs.Corpus.Check(dir); err != nil {
		return nil, setting.WithoutOut(err, "folder")
	}
	chosen, err := kindFor(c, dir, home)
	if err != nil {
		return nil, err
	}
	first, canDesign := chosen.Rules().(kind.Kind)
	if !canDesign {
		return nil, fmt.Errorf("the studio cannot draw puzzles of the kind %s", chosen)
	}
	kinds := []kind.Kind{first}
	for _, k := range all.Kinds() {
		if k.Describe().Name != first.Describe().Name {
			kinds = append(kinds, k)
		}
	}
	return kinds, nil
}

func listen(c *cli.Context) (net.Listener, error) {
	on := func(port uint) (net.Listener, error) { return net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port)) }
	if !c.IsSet("port") {
		if listener, err := on(studioPort); err == nil {
			return listener, nil
		}
	}
	listener, err := on(c.Uint("port"))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another --port", err)
	}
	return listener, nil
}
