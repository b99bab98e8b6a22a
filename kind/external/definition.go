package external

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"github.com/stumper/stumper/internal/files"
	"github.com/stumper/stumper/internal/text"
	"github.com/stumper/stumper/kind"
)

const definitionName = "puzzle.yaml"

// proseLimit is the most bytes of the definition, and of the rules.
const proseLimit = 1 << 20

// definition is what puzzle.yaml says. A problem package is read into one too.
type definition struct {
	name             kind.Name
	rules            string
	rulesAreMarkdown bool
	// These are lines for the shell. Each may be empty.
	buildLine, validate, solve, check, draw string
	generators                              []*generator
	samplePatterns                          []string
	samples                                 []*sample
	scores                                  kind.Direction
	// comparison judges where there is no check.
	comparison comparison
	runRules   kind.RunRules
	// otherAccepted has the accepted submissions of a problem package that come after its reference solver.
	otherAccepted []string
}

var definitionKeys = []string{
	"name", "rules", "build", "generate", "parameters", "samples", "validate", "solve", "check", "draw", "score",
}

// placeholdersOf has those that each command may use. A generator has its parameters too.
var placeholdersOf = map[string][]string{
	"build": {}, "generate": {"seed", "key"}, "validate": {"problem"}, "solve": {"problem", "solution", "timeout"},
	"check": {"problem", "solution", "key"}, "draw": {"problem", "solution"},
}

// lineError is one in a line of the definition.
type lineError struct {
	line int
	error
}

func errorAt(node ast.Node, format string, args ...any) error {
	return lineError{node.GetToken().Position.Line, fmt.Errorf(format, args...)}
}

func readDefinition(dir string) (definition, error) {
	path := filepath.Join(dir, definitionName)
	content, err := text.ReadProse(path, proseLimit)
	if err != nil {
		return definition{}, err
	}
	d, err := parseDefinition(content, dir)
	if located, isLocated := errors.AsType[lineError](err); isLocated {
		return d, fmt.Errorf("%s, line %d: %w", path, located.line, located.error)
	} else if err != nil {
		return d, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func parseDefinition(content, dir string) (d definition, err error) {
	file, err := parser.ParseBytes([]byte(content), 0)
	if syntax, isSyntax := errors.AsType[yaml.Error](err); isSyntax {
		return d, lineError{syntax.GetToken().Position.Line, fmt.Errorf("this is not YAML: %s. Indent with spaces, "+
			"and put a command in quotes if it starts with a sign or has a colon before a space", syntax.GetMessage())}
	} else if err != nil {
		return d, err
	}
	var top *ast.MappingNode
	for _, document := range file.Docs {
		if mapping, isMapping := document.Body.(*ast.MappingNode); isMapping && top == nil {
			top = mapping
		}
	}
	if top == nil {
		return d, errors.New("it must have lines such as generate: COMMAND. See docs/own-puzzles.md")
	}
	values := map[string]ast.Node{}
	for _, pair := range top.Values {
		key := pair.Key.GetToken().Value
		if !slices.Contains(definitionKeys, key) {
			return d, errorAt(pair.Key, "there is no key %s: choose %s", text.Quote(key), text.Alternatives(definitionKeys))
		}
		if _, isNull := pair.Value.(*ast.NullNode); isNull {
			return d, errorAt(pair.Key, "%s has no value", key)
		}
		values[key] = pair.Value
	}
	d.name, d.comparison = kind.Name(filepath.Base(files.Resolve(dir))), comparison{heedsCase: true}
	for _, key := range definitionKeys {
		if values[key] == nil {
			continue
		}
		if err := d.take(key, values, dir); err != nil {
			return d, err
		}
	}
	return d, d.checkWhole()
}

// take reads the value of one key.
func (d *definition) take(key string, values map[string]ast.Node, dir string) (err error) {
	node := values[key]
	switch key {
	case "generate":
		d.generators, err = generatorsOf(node, values["parameters"])
		return err
	case "parameters":
		if values["generate"] == nil {
			return errorAt(node, "parameters are for generate, which is missing")
		}
		return nil
	case "samples":
		d.samplePatterns, err = textsOf(key, node)
		return err
	}
	value, err := textOf(key, node)
	if err != nil {
		return err
	}
	switch key {
	case "name":
		d.name = kind.Name(value)
		if value != text.Printable(value) || IsPath(value) || len(value) > 64 {
			return errorAt(node, "the name must be a few plain words, without a slash")
		}
	case "rules":
		d.rulesAreMarkdown = slices.Contains([]string{".md", ".markdown"}, strings.ToLower(filepath.Ext(value)))
		if d.rules, err = text.ReadProse(filepath.Join(dir, value), proseLimit); err != nil {
			return errorAt(node, "the rules cannot be read: %w", err)
		}
	case "score":
		if d.scores = kind.Direction(strings.ToLower(value)); d.scores != kind.Lower && d.scores != kind.Higher {
			return errorAt(node, "score must be lower or higher, not %s", text.Quote(value))
		} else if values["check"] == nil {
			return errorAt(node, "score needs check, whose last number is the score")
		}
	default:
		lines := map[string]*string{
			"build": &d.buildLine, "validate": &d.validate, "solve": &d.solve, "check": &d.check, "draw": &d.draw,
		}
		*lines[key] = value
		return checkPlaceholders(key, node, value, placeholdersOf[key])
	}
	return nil
}

func (d *definition) checkWhole() error {
	lacksKey := func(g *generator) bool { return !g.plantsKey() }
	switch {
	case isBundled(d.name):
		return fmt.Errorf("the name %s is that of a built-in kind: give the puzzle another, as name: NAME", d.name)
	case d.generators == nil && d.samplePatterns == nil:
		return errors.New("it needs generate or samples, as a source of problems")
	case d.solve == "" && slices.ContainsFunc(d.generators, lacksKey):
		return errors.New("it needs a source of keys: add solve, or let generate write a key to the file {key}")
	}
	return nil
}

func textOf(key string, node ast.Node) (value string, err error) {
	switch node := node.(type) {
	case *ast.LiteralNode:
		value = node.Value.Value
	case *ast.StringNode:
		value = node.Value
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		value = node.GetToken().Value
	default:
		return "", errorAt(node, "%s must be one piece of text: put it in quotes if it starts with a sign", key)
	}
	if value = strings.TrimSpace(value); value == "" {
		return "", errorAt(node, "%s has no value", key)
	}
	return value, nil
}

// itemsOf returns those of a list, or the node alone.
func itemsOf(node ast.Node) []ast.Node {
	if list, isList := node.(*ast.SequenceNode); isList && len(list.Values) > 0 {
		return list.Values
	}
	return []ast.Node{node}
}

func textsOf(key string, node ast.Node) (values []string, err error) {
	for _, item := range itemsOf(node) {
		value, err := textOf(key, item)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// checkPlaceholders passes over what is quoted or follows a dollar sign, as programs and the shell have braces too.
func checkPlaceholders(key string, node ast.Node, line string, known []string) error {
	for _, match := range regexp.MustCompile(`"[^"]*"|'[^']*'|\$\{[^}]*\}|\{([\w-]+)\}`).FindAllStringSubmatch(line, -1) {
		switch name := match[1]; {
		case name == "" || slices.Contains(known, name):
		case len(known) == 0:
			return errorAt(node, "%s takes no placeholder, and has {%s}", key, name)
		default:
			return errorAt(node, "%s has no placeholder {%s}: it takes {%s}", key, name, strings.Join(known, "}, {"))
		}
	}
	return nil
}

func generatorsOf(node, parametersNode ast.Node) (generators []*generator, err error) {
	var pairs []*ast.MappingValueNode
	if mapping, isMapping := parametersNode.(*ast.MappingNode); isMapping {
		pairs = mapping.Values
	} else if parametersNode != nil {
		return nil, errorAt(parametersNode, "parameters must have an indented line for each, such as size: 2..30")
	}
	known, parameters := slices.Clone(placeholdersOf["generate"]), make([]parameter, len(pairs))
	for i, pair := range pairs {
		if parameters[i], err = parameterOf(pair); err != nil {
			return nil, err
		}
		known = append(known, parameters[i].name)
	}
	for i, item := range itemsOf(node) {
		line, err := textOf("generate", item)
		if err != nil {
			return nil, err
		}
		if err := checkPlaceholders("generate", item, line, known); err != nil {
			return nil, err
		}
		isUnused := func(p parameter) bool { return !strings.Contains(line, p.placeholder()) }
		own := slices.DeleteFunc(slices.Clone(parameters), isUnused)
		generators = append(generators, &generator{number: i + 1, line: line, parameters: own})
	}
	for i, p := range parameters {
		if !slices.ContainsFunc(generators, func(g *generator) bool { return strings.Contains(g.line, p.placeholder()) }) {
			return nil, errorAt(pairs[i].Key, "generate does not use %s", p.placeholder())
		}
	}
	return generators, nil
}
