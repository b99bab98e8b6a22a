package contest

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode"

	"golang.org/x/sync/semaphore"

	"github.com/stumper/stumper/corpus/contest/internal/wire"
	"github.com/stumper/stumper/fold"
	"github.com/stumper/stumper/kind"
)

const (
	// smallBody is past any origami. Larger ones share room in memory, one of each team at a time.
	smallBody = 64 << 10
	largeRoom = 6 * maxBody
	// maxPosed is for a team's own problem of another kind, which everyone must fetch and draw.
	maxPosed = 64 << 10
)

// submission is a call whose form has been read.
type submission struct {
	call
	form
	turn *semaphore.Weighted
}

// receive applies the limits, and holds the room for a form while it is handled.
func (s *server) receive(c call, handle func(submission) error) error {
	if err := s.pacer.admit(c.team, submissions, c.now); err != nil {
		return err
	}
	turn, leave, err := s.pacer.enter(c.team)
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
		if err := s.room.Acquire(c.r.Context(), room); err != nil {
			return err
		}
		defer s.room.Release(room)
		_ = http.NewResponseController(c.w).SetReadDeadline(time.Now().Add(readLimit)) // the wait was not its fault
	}
	f, err := readForm(c.w, c.r)
	if err != nil {
		return err
	}
	return handle(submission{c, f, turn})
}

// spec returns a text of the form. An origami must be ASCII, as in 2016.
func (s *server) spec(f form, name string) (string, error) {
	content, err := f.text(name)
	if err != nil {
		return "", err
	}
	if isOrigami(s.kind) && strings.ContainsFunc(content, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "", refusal{http.StatusBadRequest, "Invalid " + name + "."}
	}
	if content, err = s.kind.Text(strings.NewReader(content)); err != nil {
		return "", invalidSpec(err)
	}
	return content, nil
}

// judged is an answer with its verdict.
type judged struct {
	wire.Answered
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
		return reply(c, j.Answered)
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
		return j, refusal{http.StatusBadRequest, "Invalid problem_id."}
	}
	if j.text, err = s.spec(sub.form, "solution_spec"); err != nil {
		return j, err
	}
	p, err := s.publicProblem(sub.r.Context(), problemID(id))
	if err != nil {
		return j, err
	} else if p.owner == sub.team {
		return j, refusal{http.StatusForbidden, "Can not submit a solution to an own problem."}
	}
	if j.problem, err = s.parsed(sub.r.Context(), p); err != nil {
		return j, err
	}
	err = s.court.hear(sub.r.Context(), sub.turn, func(ctx context.Context) (err error) {
		j.verdict, err = j.problem.Check(ctx, j.text)
		return err
	})
	if err != nil {
		return j, err
	} else if !j.verdict.Valid {
		return j, invalidSpec(errors.New(j.verdict.Reason))
	}
	j.Answered, err = s.accept(sub.team, p, j)
	return j, err
}

func (s *server) accept(team teamID, p problem, j judged) (wire.Answered, error) {
	if isOrigami(s.kind) {
		j.text = rewritten(j.text)
	}
	b, size, resemblance := blobOf([]byte(j.text)), kind.KeySize(j.text), p.resemblanceOf(j.verdict)
	err := s.writer.do(func(tx *sql.Tx, now instant) error {
		if !s.settings.isRunning(now) {
			return errOver
		}
		if err := b.insertFrom(tx, team); err != nil {
			return err
		}
		_, err := tx.Exec(`INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)`, team, p.id, now, resemblance, size, b.hash)
		return err
	})
	if err != nil {
		return wire.Answered{}, err
	}
	entry := wire.Entry{Resemblance: resemblance.fraction(), Size: size}
	return wire.Answered{Status: success, ProblemID: int64(p.id), Entry: entry, Hash: b.hash}, nil
}

func (s *server) submitProblem(c call) error {
	if c.now >= s.settings.End.instant() {
		return errOver
	}
	return s.receive(c, func(sub submission) error {
		key, err := s.spec(sub.form, "solution_spec")
		if err != nil {
			return err
		}
		at, err := s.publishTime(sub)
		if err != nil {
			return err
		}
		var p posing
		err = s.court.hear(c.r.Context(), sub.turn, func(ctx context.Context) (err error) {
			p, err = s.pose(ctx, sub.form, key)
			return err
		})
		if err != nil {
			return err
		}
		p.owner, p.publishTime = c.team, at
		err = s.writer.do(func(tx *sql.Tx, now instant) error {
			if at.instant() < now {
				return errMissed
			}
			return p.insert(tx)
		})
		if err != nil {
			return err
		}
		return reply(c, wire.Posed{
			Status: success, ProblemID: int64(p.id), PublishTime: int64(at), ProblemSize: p.size, SolutionSize: p.keySize,
			ProblemHash: p.spec.hash, SolutionHash: p.key.hash,
		})
	})
}

func (s *server) publishTime(sub submission) (Unix, error) {
	typed, isSet := sub.fields["publish_time"]
	n, isNumber := integer(typed)
	switch at := Unix(n); {
	case !isSet:
		return 0, refusal{http.StatusBadRequest, "publish_time is not set."}
	case !isNumber:
		return 0, refusal{http.StatusForbidden, "Invalid publish_time."}
	case !s.settings.isTick(at) || at < s.settings.FirstPublish || at > s.settings.LastPublish:
		return 0, refusal{http.StatusForbidden, wire.InvalidTime}
	case at.instant() < sub.now:
		return 0, errMissed
	default:
		return at, nil
	}
}

func (s *server) pose(ctx context.Context, f form, key string) (posing, error) {
	read := s.readPosed
	if isOrigami(s.kind) {
		read = s.compileOrigami
	}
	p, key, err := read(f, key)
	if err != nil {
		return posing{}, err
	}
	posed, err := newPosing(ctx, p, key)
	if err != nil && ctx.Err() == nil {
		return posed, invalidSpec(err)
	}
	return posed, err
}

// compileOrigami takes the contest's text alone, where the kind would take other designs too.
func (s *server) compileOrigami(_ form, key string) (kind.Problem, string, error) {
	solution, err := fold.ReadSolution(strings.NewReader(key))
	if err != nil {
		return nil, "", invalidSpec(err)
	}
	compiled, err := fold.Compile(solution)
	if err != nil {
		return nil, "", invalidSpec(err)
	}
	p, err := s.kind.Read(compiled.String())
	if err != nil {
		return nil, "", invalidSpec(fmt.Errorf("its problem is too large: %w", err))
	}
	return p, rewritten(key), nil
}

// readPosed takes the problem beside its key, which does not tell it for these kinds.
func (s *server) readPosed(f form, key string) (kind.Problem, string, error) {
	content, err := s.spec(f, "problem_spec")
	if err != nil {
		return nil, "", err
	}
	if len(content) > maxPosed {
		err = fmt.Errorf("it may have %d bytes", maxPosed)
	}
	var p kind.Problem
	if err == nil {
		p, err = s.kind.Read(content)
	}
	if err != nil {
		return nil, "", refusal{http.StatusBadRequest, "Invalid problem spec: " + err.Error()}
	}
	return p, key, nil
}
