package origami

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
	"github.com/stumper/stumper/kind/internal/adapter"
	"github.com/stumper/stumper/kind/origami/internal/styles"
)

// A design is a text of folds, or a sketch of an outline that is yet to be folded.

const (
	allLayersTool  kind.ToolName = "fold"
	topFlapTool    kind.ToolName = "top"
	bottomFlapTool kind.ToolName = "bottom"
	sketchTool     kind.ToolName = "sketch"
)

// moves has the buttons that turn and shift, each named by the line that it adds.
var moves = []kind.Tool{
	{Name: "turn 4,3", Label: "Turn left"}, {Name: "turn 4,-3", Label: "Turn right"},
	{Name: "shift -1/5,0", Label: "Shift ←"}, {Name: "shift 1/5,0", Label: "Shift →"},
	{Name: "shift 0,1/5", Label: "Shift ↑"}, {Name: "shift 0,-1/5", Label: "Shift ↓"},
}

// Blank implements kind.Editor.
func (origami) Blank() kind.Design { return "" }

// Open implements kind.Editor.
func (origami) Open(_ kind.Problem, key string, recipe kind.Recipe) (kind.Design, error) {
	s, err := readValid(key)
	if err != nil {
		return "", err
	}
	if script, err := styles.ScriptOf(recipe); err == nil {
		// The recipe of another version may fold something else.
		if _, isOwn := symmetryOnto(s, script.Sheet()); isOwn {
			return kind.Design(script.String()), nil
		}
	}
	return kind.Design(styles.StartingAt(s)), nil
}

// Desk implements kind.Editor.
func (origami) Desk(d kind.Design) (kind.Desk, error) {
	if isSketch(d) {
		return sketchDesk(d)
	}
	script, err := styles.ReadScript(string(d))
	if err != nil {
		return kind.Desk{}, err
	}
	const hint = "Click a dot: that corner will move."
	desk := kind.Desk{Board: drawPaper(script), Size: fmt.Sprintf("%d bytes", script.Key().Size()), Tools: []kind.Tool{
		{Name: allLayersTool, Label: "Fold all layers", Handling: kind.Clicks, Hint: hint},
		{Name: topFlapTool, Label: "Fold the top flap", Handling: kind.Clicks, Hint: hint},
		{Name: bottomFlapTool, Label: "Fold the bottom flap", Handling: kind.Clicks, Hint: hint},
	}}
	desk.Stops = viewportOf(script).ring(script.Last().After.Destination)
	for _, move := range moves {
		move.Handling = kind.Button
		desk.Tools = append(desk.Tools, move)
	}
	desk.Tools = append(desk.Tools, kind.Tool{Name: sketchTool, Label: "Paint an outline instead", Handling: kind.Button})
	return desk, nil
}

// Edit implements kind.Editor.
func (origami) Edit(ctx context.Context, d kind.Design, g kind.Gesture) (kind.Edited, error) {
	if isSketch(d) {
		return editSketch(ctx, d, g)
	}
	script, err := styles.ReadScript(string(d))
	if err != nil {
		return kind.Edited{}, err
	}
	flaps := map[kind.ToolName]string{allLayersTool: "", topFlapTool: " top flap", bottomFlapTool: " bottom flap"}
	if flap, isFold := flaps[g.Tool]; isFold {
		return foldByClicks(d, script, g, flap)
	}
	if g.Tool == sketchTool {
		return kind.Edited{Design: blankSketch()}, nil
	}
	for _, move := range moves {
		if g.Tool == move.Name {
			next, _, err := withLine(d, string(move.Name))
			return kind.Edited{Design: next}, err
		}
	}
	return kind.Edited{}, adapter.ErrNoTool
}

// withLine refuses a step that would take the key past the limit.
func withLine(d kind.Design, line string) (kind.Design, styles.Script, error) {
	next := strings.TrimSpace(string(d)+"\n"+line) + "\n"
	if strings.HasSuffix(string(d), "\n") {
		next = string(d) + line + "\n"
	}
	script, err := styles.ReadScript(next)
	if failed, ok := errors.AsType[styles.LineError](err); ok {
		err = failed.Cause
	}
	if size := script.Key().Size(); err == nil && size > fold.SizeLimit {
		err = fmt.Errorf("the key would take %d bytes, over the limit of %d", size, fold.SizeLimit)
	}
	return kind.Design(next), script, err
}

// Assemble implements kind.Editor.
func (k origami) Assemble(d kind.Design) (kind.Puzzle, error) {
	if isSketch(d) {
		return kind.Puzzle{}, errors.New("paint an outline, and then press Fold it")
	}
	script, err := styles.ReadScript(string(d))
	if err != nil {
		return kind.Puzzle{}, err
	}
	key := script.Key()
	if len(key.Facets) == 1 {
		return kind.Puzzle{}, errors.New("the paper has no fold yet")
	}
	compiled, err := fold.Compile(key)
	if err != nil {
		return kind.Puzzle{}, err
	}
	p := problem{compiled, k.model}
	puzzle := kind.Puzzle{Problem: p, Key: key, Cost: float64(key.Size()) / bytesPerDoubling}
	puzzle.LogEffort = guessLogEffort(key, compiled, p.Score(key.Size()).Features, kind.Hard, script.IsWhole())
	if script.IsWhole() {
		puzzle.Recipe = kind.Recipe(d)
	}
	return puzzle, nil
}

// Revise implements kind.Editor. It makes a design no less legible, and keeps it to --max-size if it was.
func (k origami) Revise(d kind.Design, rng *rand.Rand) kind.Design {
	script, err := styles.ReadScript(string(d))
	if err != nil {
		return d
	}
	// The designer's own folds stay while there is room for more, and more can be made.
	const mostDropped, roomyShare = 4, 0.6
	before, revised := script.Key(), script.String()
	if float64(before.Size()) < roomyShare*float64(k.maxSize) {
		revised = script.Revise(0, rng)
	}
	if revised == script.String() {
		revised = script.Revise(mostDropped, rng)
	}
	next, err := styles.ReadScript(revised)
	if err != nil {
		return d
	}
	after, limit := next.Key(), k.maxSize
	if before.Size() > limit {
		limit = fold.SizeLimit
	}
	if after.Size() > limit || !legible(after.Outline().Silhouette) && legible(before.Outline().Silhouette) {
		return d
	}
	return kind.Design(revised)
}
