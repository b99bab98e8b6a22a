package score

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/internal/text"
)

// A problem younger than minAge hours says little yet. The organisers' own
// problems are open from the start, and say too much.
const (
	minAge     = 6
	organisers = "organisers"
)

// ReadSamples reads a table of results, and the problem ID.txt of each row from a
// folder. The table is separated by tabs, commas or semicolons, and has the columns
// id, setter, solution_size and exact_solvers, and perhaps age_hours. It skips rows
// without a count, those under six hours old, and those whose setter is "organisers".
func ReadSamples(table, problems string) ([]Sample, error) {
	content, err := text.ReadFile(table, 64<<20)
	if err != nil {
		return nil, err
	}
	rows, header, err := openTable(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", table, err)
	}
	var samples []Sample
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return samples, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", table, err)
		}
		line, _ := rows.FieldPos(0)
		r := record{header, cells, line, rows.Comma != ','}
		s, use, err := r.sample()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", table, err)
		}
		if use {
			if s.Problem, err = readProblem(filepath.Join(problems, r.id()+".txt")); err != nil {
				return nil, fmt.Errorf("%s: line %d: %w", table, line, err)
			}
			samples = append(samples, s)
		}
	}
}

// openTable reads up to the header: the first row with the column exact_solvers.
func openTable(content string) (*csv.Reader, []string, error) {
	for _, separator := range "\t,;" {
		rows := csv.NewReader(strings.NewReader(content))
		rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes = separator, -1, true
		for header, err := rows.Read(); err == nil; header, err = rows.Read() {
			for i := range header {
				header[i] = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(header[i])), " ", "_")
			}
			if !slices.Contains(header, "exact_solvers") {
				continue
			}
			for _, name := range []string{"id", "setter", "solution_size"} {
				if !slices.Contains(header, name) {
					line, _ := rows.FieldPos(0)
					return nil, nil, fmt.Errorf("line %d: the header has no column %s", line, name)
				}
			}
			return rows, header, nil
		}
	}
	return nil, nil, errors.New("expected a header with the columns id, setter, solution_size and exact_solvers, " +
		"and found none")
}

type record struct {
	header, cells []string
	line          int
	// takesDecimalComma says that commas do not part the cells.
	takesDecimalComma bool
}

func (r record) cell(name string) string {
	if i := slices.Index(r.header, name); 0 <= i && i < len(r.cells) {
		return strings.TrimSpace(r.cells[i])
	}
	return ""
}

// id drops the ".0" that a spreadsheet or a data frame adds to a number.
func (r record) id() string {
	if n, isWhole := strings.CutSuffix(r.cell("id"), ".0"); isWhole && strings.Trim(n, "0123456789") == "" {
		return n
	}
	return r.cell("id")
}

var thousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d{1,3})[,'\p{Zs}](\d{3})$`) })

// ungrouped reads 1,072 and 1 072 as one number, where it must be whole.
func ungrouped(cell string, whole bool) string {
	if !whole {
		return cell
	}
	return thousands().ReplaceAllString(cell, "$1$2")
}

func (r record) number(name string, least float64, whole bool) (float64, error) {
	cell := ungrouped(r.cell(name), whole)
	if mayBeGrouped := thousands().MatchString(cell); r.takesDecimalComma && !mayBeGrouped {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil || !(least <= x && x < 1e9) || whole && x != math.Trunc(x) {
		return 0, fmt.Errorf("line %d: expected a plain number of at least %g as %s, found %s",
			r.line, least, name, text.Quote(r.cell(name)))
	}
	return x, nil
}

func (r record) sample() (s Sample, use bool, err error) {
	s.Setter = r.cell("setter")
	isSum := strings.EqualFold(r.cell("id"), "total")
	if isSum || r.cell("exact_solvers") == "" || strings.EqualFold(s.Setter, organisers) {
		return s, false, nil
	}
	if r.cell("age_hours") != "" {
		if s.AgeHours, err = r.number("age_hours", 0, false); err != nil || s.AgeHours < minAge {
			return s, false, err
		}
	}
	size, err := r.number("solution_size", 31, true)
	if err != nil {
		return s, false, err
	}
	count, err := r.number("exact_solvers", 0, true)
	s.SolutionSize, s.Solvers = int(size), int(count)
	return s, err == nil, err
}

func readProblem(path string) (fold.Problem, error) {
	file, err := os.Open(path)
	if err != nil {
		return fold.Problem{}, err
	}
	defer file.Close()
	p, err := fold.ReadProblem(file)
	if err != nil {
		return p, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}
