package play

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/stumper/stumper/contest"
	"github.com/stumper/stumper/contest/internal/wire"
	"github.com/stumper/stumper/internal/serve"
	"github.com/stumper/stumper/internal/text"
)

// maxReply is ten times the snapshot of the largest contest that a server is made for.
const maxReply = 128 << 20

// refusal is a server's answer of no.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string {
	return fmt.Sprintf("the server answered %d: %s", r.status, r.message)
}

func isRefusal(err error, message string) bool {
	r, ok := errors.AsType[refusal](err)
	return ok && r.message == message
}

// client makes one request at a time, within the rate limits.
type client struct {
	base     *url.URL
	key      string
	http     *http.Client
	settings contest.Settings
	// tries bounds those of one request. Zero is no bound.
	tries int
	// firstWait is after a first failure. Each further one doubles it.
	firstWait time.Duration
	warn      func(string)

	turn sync.Mutex // guards the rest, and is held for a request
	// last is when the last reply came, which is after the server noted its request.
	last   time.Time
	window int64
	counts map[string]int
}

func newClient(server, key string) (*client, error) {
	base, err := url.Parse(strings.TrimSpace(server))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("the server must be an address such as http://127.0.0.1:8016, not %s", text.Quote(server))
	}
	base.Path = strings.TrimSuffix(strings.TrimSuffix(base.Path, "/"), "/api")
	// The contest of 2016 sent blobs from another host, which must not get the key.
	keepKey := func(r *http.Request, via []*http.Request) error {
		const mostRedirects = 5
		if r.URL.Host != base.Host || r.URL.Scheme != base.Scheme {
			r.Header.Del("X-API-Key")
		}
		if len(via) > mostRedirects || via[0].Method != http.MethodGet {
			return http.ErrUseLastResponse
		}
		return nil
	}
	return &client{
		base: base, key: key, http: &http.Client{Timeout: time.Minute, CheckRedirect: keepKey}, last: time.Now(),
		firstWait: time.Second, counts: map[string]int{},
	}, nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}

// waitForRateLimit waits until the limits allow a request of some sort.
func (c *client) waitForRateLimit(ctx context.Context, sort string) error {
	const margin = 1.1 // for two clocks that differ
	s := c.settings
	gap := time.Duration(s.Gap * margin * float64(time.Second))
	if err := sleep(ctx, gap-time.Since(c.last)); err != nil || s.Quota == 0 {
		return err
	}
	for {
		if window := (time.Now().Unix() - int64(s.Start)) / int64(s.Window); window != c.window {
			c.window, c.counts = window, map[string]int{}
		}
		if c.counts[sort] < s.Quota {
			c.counts[sort]++
			return nil
		}
		next := s.Start.Add(contest.Seconds(c.window+1) * s.Window)
		c.warn(fmt.Sprintf("the rate limit is used up until %v", next))
		if err := sleep(ctx, time.Until(next.Time())); err != nil {
			return err
		}
	}
}

// call posts a form, or gets if there is none. It tries again after all but a refusal for good.
func (c *client) call(ctx context.Context, path string, form url.Values) ([]byte, error) {
	const longestWait = time.Minute
	c.turn.Lock()
	defer c.turn.Unlock()
	sort := strings.TrimRight(path, "0123456789abcdef") // all blobs share a quota
	if form != nil {
		sort = "submit"
	}
	wait := c.firstWait
	for try := 1; ; try++ {
		if err := c.waitForRateLimit(ctx, sort); err != nil {
			return nil, err
		}
		data, err := c.once(ctx, path, form)
		c.last = time.Now()
		no, isNo := errors.AsType[refusal](err)
		isForGood := isNo && no.status < http.StatusInternalServerError && no.status != http.StatusTooManyRequests
		if ctx.Err() != nil {
			return data, ctx.Err()
		}
		if err == nil || isForGood || try == c.tries {
			return data, err
		}
		if no.message == wire.TooMany { // an earlier run has used some of it
			c.counts[sort] = c.settings.Quota
		}
		c.warn(fmt.Sprintf("%v. Trying again in %v", err, wait))
		// Teams that failed together should not come back together.
		if err := sleep(ctx, wait+rand.N(wait/4+1)); err != nil {
			return nil, err
		}
		wait = min(2*wait, longestWait)
	}
}

func (c *client) once(ctx context.Context, path string, form url.Values) ([]byte, error) {
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	r, err := http.NewRequestWithContext(ctx, method, c.base.JoinPath(path).String(), strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	r.Header.Set("X-API-Key", c.key)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := c.http.Do(r)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReply))
	if serve.IsTooLarge(err) {
		return nil, fmt.Errorf("the server's reply is over the limit of %d MiB", maxReply>>20)
	}
	if err == nil && response.StatusCode != http.StatusOK {
		err = refusal{response.StatusCode, messageOf(data)}
	}
	return data, err
}

// messageOf reads an error in either of its shapes.
func messageOf(body []byte) string {
	var status wire.Status
	if json.Unmarshal(body, &status) != nil {
		status.Error = string(body)
		if match := regexp.MustCompile(`(?s)<pre>(.*)</pre>`).FindSubmatch(body); match != nil {
			status.Error = html.UnescapeString(string(match[1]))
		}
	}
	return text.Printable(text.Clip(strings.TrimSpace(status.Error), 300))
}

func callJSON[Reply any](ctx context.Context, c *client, path string, form url.Values) (reply Reply, err error) {
	data, err := c.call(ctx, path, form)
	if err != nil {
		return reply, err
	}
	if err := json.Unmarshal(data, &reply); err != nil {
		return reply, fmt.Errorf("the reply to %s is not that of a contest: %w", path, err)
	}
	return reply, nil
}

func (c *client) blob(ctx context.Context, hash wire.Hash) ([]byte, error) {
	if _, err := hex.DecodeString(string(hash)); err != nil {
		return nil, fmt.Errorf("the server names a blob %s", text.Quote(string(hash)))
	}
	data, err := c.call(ctx, "api/blob/"+string(hash), nil)
	if err == nil && wire.HashOf(data) != hash {
		return nil, fmt.Errorf("the blob %s does not have that hash", hash)
	}
	return data, err
}
