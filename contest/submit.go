package contest

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net/http"
	"strings"
	"time"
	"unicode"

	"golang.org/x/sync/semaphore"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/internal/serve"
	"github.com/stumper/stumper/kind"
)

const (
	// smallBody is past any origami. Larger ones share room in memory, one of each team at a time.
	smallBody       = 64 << 10
	largeBodyMemory = 6 * maxBody
)

// submission is a call whose form has been read.
type submission struct {
	call
	form
	turn *semaphore.Weighted
}

// receive applies the limits, and holds the room for a form while it is handled.
func (s *server) receive(c call, handle func(submission) error) error {
	if err := s.admitSubmission(c); err != nil {
		return err
	}
	turn, leave, err := s.limiter.enter(c.team)
	if err != nil {
		return err
	}
	defer leave()
	if size := c.r.ContentLength; size < 0 || size > smallBody {
		// The team's turn is taken for all of it, and the judge gets another.
		if err := turn.Acquire(c.r.Context(), 1); err != nil {
			return err
		}
		defer turn.Release(1)
		turn = semaphore.NewWeighted(1)
		room := cmp.Or(max(size, 0), maxBody)
		if err := s.bodyMemory.Acquire(c.r.Context(), room); err != nil {
			return err
		}
		defer s.bodyMemory.Release(room)
		// The wait was not its fault.
		_ = http.NewResponseController(c.w).SetReadDeadline(time.Now().Add(serve.ReadLimit))
	}
	f, err := readForm(c.w, c.r)
	if err != nil {
		return err
	}
	return handle(submission{c, f, turn})
}

func (s *server) admitSubmission(c call) error {
	if c.isFromPage {
		return s.limiter.admitFromPage(c.team, c.now)
	}
	return s.limiter.admit(c.team, submissions, c.now)
}

// spec returns a text of the form. An origami that comes through the API must be ASCII, as in 2016.
func (s *server) spec(sub submission, name string) (string, error) {
	content, err := sub.text(name)
	if err != nil {
		return "", err
	}
	isASCII := !strings.ContainsFunc(content, func(r rune) bool { return r > unicode.MaxASCII })
	if s.contested != nil && !isASCII && !sub.isFromPage {
		return "", refusal{http.StatusBadRequest, "Invalid " + name + "."}
	}
	if content, err = s.kind.Text(strings.NewReader(content)); err != nil {
		return "", invalidSpec(err)
	}
	return content, nil
}

// judged is an answer with its verdict.
type judged struct {
	wire.SolutionAccepted
	row     problem
	problem kind.Problem
	text    string
	verdict kind.Verdict
}

func (s *server) submitSolution(c call) error {
	if !s.settings.isRunning(c.now) {
		return errOver
	}
	return s.receive(c, func(sub submission) error {
		j, err := s.answer(sub)
		if err != nil {
			return err
		}
		return reply(c, j.SolutionAccepted)
	})
}

// answer judges and stores one. With the refusal of an invalid one comes its verdict.
func (s *server) answer(sub submission) (j judged, err error) {
	typed, err := sub.text("problem_id")
	if err != nil {
		return j, err
	}
	id, isNumber := integer(typed)
	if !isNumber {
		return j, errProblemID
	}
	if j.text, err = s.spec(sub, "solution_spec"); err != nil {
		return j, err
	}
	p, err := s.publicProblem(sub.r.Context(), problemID(id))
	if err != nil {
		return j, err
	} else if p.owner == sub.team {
		return j, errOwnProblem
	}
	j.row = p
	if j.problem, err = s.parsed(sub.r.Context(), p); err != nil {
		return j, err
	}
	err = s.judges.run(sub.r.Context(), sub.turn, func(ctx context.Context) (err error) {
		j.verdict, err = j.problem.Check(ctx, j.text)
		return err
	})
	if err != nil {
		return j, err
	}
	if j.verdict.TellsKey {
		j.verdict.Reason = "the answer is wrong"
	}
	if !j.verdict.Valid {
		return j, invalidSpec(errors.New(j.verdict.Reason))
	}
	j.SolutionAccepted, err = s.accept(sub.team, p, j)
	return j, err
}

func (s *server) accept(team teamID, p problem, j judged) (wire.SolutionAccepted, error) {
	if s.contested != nil {
		j.text = s.contested.Canonical(j.text)
	}
	b := blobOf([]byte(j.text))
	size := kind.KeySize(j.text)
	resemblance := p.resemblanceOf(j.verdict)
	err := s.writer.do(func(tx *sql.Tx, now instant) error {
		if !s.settings.isRunning(now) {
			return errOver
		}
		if err := b.insertFrom(tx, team); err != nil {
			return err
		}
		// The same answer again, as after a reply that was lost, changes nothing.
		const statement = `INSERT INTO answers SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6
			WHERE NOT EXISTS (SELECT 1 FROM answers WHERE problem = ?2 AND team = ?1 AND hash = ?6)`
		_, err := tx.Exec(statement, team, p.id, now, resemblance, size, b.hash)
		return err
	})
	if err != nil {
		return wire.SolutionAccepted{}, err
	}
	entry := wire.Entry{Resemblance: resemblance.fraction(), Size: size}
	return wire.SolutionAccepted{Status: success, ProblemID: int64(p.id), Entry: entry, Hash: b.hash}, nil
}
