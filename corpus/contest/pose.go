package contest

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"

	"github.com/stumper/stumper/corpus/contest/internal/wire"
	"github.com/stumper/stumper/kind"
)

// maxPosed is for a team's own problem of another kind than origami, which everyone must fetch and draw.
const maxPosed = 64 << 10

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

// readPosed takes the problem beside its key, which does not tell it for these kinds.
func (s *server) readPosed(f form, key string) (kind.Problem, string, error) {
	content, err := s.spec(f, "problem_spec")
	if err != nil {
		return nil, "", err
	}
	invalid := func(why error) error { return refusal{http.StatusBadRequest, "Invalid problem spec: " + why.Error()} }
	if len(content) > maxPosed {
		return nil, "", invalid(fmt.Errorf("it may have %d bytes", maxPosed))
	}
	p, err := s.kind.Read(content)
	if err != nil {
		return nil, "", invalid(err)
	}
	return p, key, nil
}
