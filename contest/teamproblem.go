package contest

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"

	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/kind"
)

// maxTeamProblem is for a team's own problem of another kind than origami, which everyone must fetch and draw.
const maxTeamProblem = 64 << 10

func (s *server) submitProblem(c call) error {
	if c.now >= s.settings.End.instant() {
		return errOver
	}
	return s.receive(c, func(sub submission) error {
		p, err := s.setProblem(sub)
		if err != nil {
			return err
		}
		return reply(c, wire.ProblemAccepted{
			Status: success, ProblemID: int64(p.id), PublishTime: int64(p.publishTime), ProblemSize: p.size,
			SolutionSize: p.keySize, ProblemHash: p.spec.hash, SolutionHash: p.key.hash,
		})
	})
}

// setProblem checks and stores a team's own.
func (s *server) setProblem(sub submission) (p newProblem, err error) {
	key, err := s.spec(sub, "solution_spec")
	if err != nil {
		return p, err
	}
	at, err := s.publishTime(sub)
	if err != nil {
		return p, err
	}
	err = s.judges.run(sub.r.Context(), sub.turn, func(ctx context.Context) (err error) {
		p, err = s.readTeamProblem(ctx, sub, key)
		return err
	})
	if err != nil {
		return p, err
	}
	p.owner, p.publishTime = sub.team, at
	err = s.writer.do(func(tx *sql.Tx, now instant) error {
		if isRepeat, err := p.findRepeat(tx, sub.isFromPage); err != nil || isRepeat {
			return err
		}
		if at.instant() < now {
			return errMissed
		}
		if sub.isFromPage {
			if err := p.checkReplaced(tx, sub); err != nil {
				return err
			}
		}
		return p.insert(tx)
	})
	return p, err
}

// findRepeat reports whether the team has set this problem and key already, and then takes their id and time. A page
// may have moved on to another time since the reply was lost, but a client of the API means the time that it names.
func (p *newProblem) findRepeat(tx *sql.Tx, atAnyTime bool) (bool, error) {
	const query = `SELECT id, publish_time FROM problems
		WHERE owner = ? AND NOT replaced AND hash = ? AND key_hash = ? AND (? OR publish_time = ?)`
	err := tx.QueryRow(query, p.owner, p.spec.hash, p.key.hash, atAnyTime, p.publishTime).Scan(&p.id, &p.publishTime)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	p.isRepeat = err == nil
	return p.isRepeat, err
}

// checkReplaced refuses to replace any problem but the one that the page has named.
func (p *newProblem) checkReplaced(tx *sql.Tx, sub submission) error {
	const query = `SELECT coalesce(max(id), 0) FROM problems WHERE owner = ? AND publish_time = ? AND NOT replaced`
	var there int64
	if err := tx.QueryRow(query, p.owner, p.publishTime).Scan(&there); err != nil {
		return err
	}
	if named, _ := integer(sub.fields["replaces"]); there != 0 && there != named {
		return errTimeTaken
	}
	return nil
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
		return 0, errPublishTime
	case at.instant() < sub.now:
		return 0, errMissed
	default:
		return at, nil
	}
}

func (s *server) readTeamProblem(ctx context.Context, sub submission, key string) (newProblem, error) {
	p, key, err := s.readProblemSpec(sub, key)
	if err != nil {
		return newProblem{}, err
	}
	verdict, err := kind.CheckKey(ctx, p, key)
	if err != nil {
		return newProblem{}, err
	}
	posed, err := newProblemOf(p, key, verdict)
	if err != nil {
		return posed, invalidSpec(err)
	}
	return posed, nil
}

// readProblemSpec returns the problem of a key, or else the one beside it, and the key as it is stored.
func (s *server) readProblemSpec(sub submission, key string) (kind.Problem, string, error) {
	if s.contested != nil {
		p, err := s.contested.ProblemOf(key)
		if err != nil {
			return nil, "", invalidSpec(err)
		}
		return p, s.contested.Canonical(key), nil
	}
	content, err := s.spec(sub, "problem_spec")
	if err != nil {
		return nil, "", err
	}
	invalid := func(why error) error { return refusal{http.StatusBadRequest, invalidProblem + why.Error()} }
	if len(content) > maxTeamProblem {
		return nil, "", invalid(fmt.Errorf("it may have %d bytes", maxTeamProblem))
	}
	p, err := s.kind.Read(content)
	if err != nil {
		return nil, "", invalid(err)
	}
	return p, key, nil
}
