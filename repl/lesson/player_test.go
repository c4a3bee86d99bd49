package lesson

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"prevlen/help/lang"
	"prevlen/help/lang/langtest"
	"prevlen/repl/printer"
	"prevlen/repl/shell"
)

type memory map[string]Progress

func (m memory) Load(id string) Progress           { return m[id] }
func (m memory) Save(id string, progress Progress) { m[id] = progress }

// A class is a lesson and all that it has printed.
type class struct {
	*Player
	t      *testing.T
	output *strings.Builder
}

func parse(t *testing.T, text string) *Lesson {
	t.Helper()
	lesson, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

func newClass(t *testing.T, lesson *Lesson, store Store) class {
	output := new(strings.Builder)
	stream := printer.Stream{W: output}
	var view TextView
	player := NewPlayer(lesson, Options{
		Shell: shell.Options{Echo: true}, Source: shell.Source{Name: "file"}, Store: store,
		View: func(s *shell.Shell) View {
			if view.Printer != nil {
				_ = view.Flush()
			}
			view = TextView{printer.New(s.Settings(), stream, stream)}
			return view
		},
	})
	return class{player, t, output}
}

func attend(t *testing.T, lesson *Lesson, store Store) class {
	c := newClass(t, lesson, store)
	c.must(errors.Join(c.Start(t.Context()), c.Begin(t.Context())))
	return c
}

func (c class) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// printed takes what has been printed since the last time.
func (c class) printed() string {
	c.must(c.view.Flush())
	defer c.output.Reset()
	return c.output.String()
}

// enter types a line. What comes of it must match the pattern.
func (c class) enter(line, pattern string) (printed string) {
	c.t.Helper()
	c.printed()
	moved, err := c.Respond(c.t.Context(), line)
	c.must(err)
	if c.Done() {
		c.End()
	} else if moved {
		c.must(c.Begin(c.t.Context()))
	}
	printed = c.printed()
	if !regexp.MustCompile("(?s)" + pattern).MatchString(printed) {
		c.t.Fatalf("%q printed no %s:\n%s", line, pattern, printed)
	}
	return printed
}

const quiz = `# Quiz

# @bytes k
# @hint Add them up.
RPUSH k 12 13 300

# @entry k -1
LLEN k

# @encoding k
RPUSH k 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef!

# @nodes k
RPOP k

# @choose Which?
# @wrong this
# @right that
PING

# @predict
LRANGE k 0 -1
`

func TestAnswersComeFromTheEngineAndMakeAScore(t *testing.T) {
	store := memory{}
	c := attend(t, parse(t, quiz), store)
	c.enter("：hint", `^Add them up\.\n$`)
	c.enter("20字节", `Right\.`)
	c.enter("3", `you said 3, and the answer is 4\.`)
	c.enter(":back", `2 of 6`)
	c.enter("4", `Right\.`) // too late to count
	c.enter("双端链表", `Right\.`)
	c.enter("", `Answer: 3\n.*a\) this\nb\) that`)
	c.enter("maybe", `^Type the letter`)
	c.enter("B", `PONG\nRight\.`)
	c.enter("12，13，300", `Right\..*Score: 4 of 6`)
	if got := c.Status(c.Progress(store)); got != "(score 4/6)" {
		t.Error(got)
	}
}

func TestALessonResumesWithItsDataAndMarks(t *testing.T) {
	store := memory{}
	attend(t, parse(t, quiz), store).enter("20", `Right`)

	c := attend(t, parse(t, strings.Replace(quiz, "Quiz", "Reworded", 1)), store)
	if got := c.printed(); !strings.Contains(got, "where you left off") || !strings.Contains(got, "2 of 6") {
		t.Fatal(got)
	}
	c.enter("4", `\(integer\) 3\nRight`)
	for range 3 {
		c.enter("skip", ``)
	}
	c.enter("", `Score: 2 of 6`)
	if got := attend(t, parse(t, quiz), store).printed(); !strings.Contains(got, "1 of 6") {
		t.Errorf("a finished lesson does not start over:\n%s", got)
	}
}

func TestTheLessonsDataIsPutBack(t *testing.T) {
	const note = "data is put back"
	for line, changes := range map[string]bool{
		"LRANGE k 0 -1": false, "help LPUSH": false, "DEL k": true, "FLUSHALL": true, "MULTI": true, "SELECT 2": true,
		":client bob": true, "CONFIG SET list-max-ziplist-entries 1": true, "EXPIRE k 5": true,
	} {
		c := attend(t, parse(t, "RPUSH k a b\n:client ann\nRPUSH k c\nPING"), nil)
		c.enter("", ``)
		c.enter(line, ``)
		if got := c.enter("", `ann@redis> RPUSH k c\n\(integer\) 3\n.*ziplist`); strings.Contains(got, note) != changes {
			t.Errorf("after %s:\n%s", line, got)
		}
	}
}

func TestEveryGoalMustHold(t *testing.T) {
	c := attend(t, parse(t, `# @goal l a
# @goal:string s v
# @goal:hash h f 1 g 2
# @goal:set t b a
# @goal:zset z 1.0 a 2 b
# @goal:encoding t hashtable
# @goal old
RPUSH l a
SET s v
HSET h f 1 g 2
SADD t a b
ZADD z 1 a 2 b

EXISTS extra`), nil)
	for _, line := range []string{"SET old 1", "SET extra 1", "ZADD z 2 b 1 a", "SADD t a b", "HSET h g 2 f 1", "SET s v", "RPUSH l a"} {
		if got := c.enter(line, ``); strings.Contains(got, "reached") {
			t.Fatalf("reached after %s", line)
		}
	}
	c.enter("DEL old", `Goal reached\..*data is put back`)
	c.enter("", `\(integer\) 0.*Score: 1 of 1`)
}

func TestAJobMustLeaveTheWorkersList(t *testing.T) {
	c := attend(t, Bundled("queue"), nil)
	for c.Step().Goals == nil {
		c.enter("", ``)
	}
	c.enter("RPUSH jobs report", `^\(integer\) 1\n`)
	if got := c.enter("DEL doing:alice", `Goal reached`); strings.Contains(got, "put back") {
		t.Errorf("the data was the lesson's already:\n%s", got)
	}
}

func TestPlayReportsFaults(t *testing.T) {
	for text, want := range map[string]string{
		"# @predcit\nPING":                      "file:1: @predcit is not a directive; did you mean @predict?",
		"RPUSH k a\n# @goal k a\nLRANGE k 0 -1": "file:2: this @goal holds before its step",
		"# @goal k a\nRPUSH k b":                "file:1: the commands after this @goal do not reach it",
		"# @bytes none\nPING":                   "file:1: this question has no answer",
		"PING\nLPOP":                            "file:2: ERR wrong number",
		":learn lock":                           "file:1: a lesson is under way",
	} {
		c := newClass(t, parse(t, text), nil)
		if err := c.Play(t.Context()); !errors.Is(err, shell.ErrFailed) || !strings.Contains(c.printed(), want) {
			t.Errorf("%q: %v, and not %s", text, err, want)
		}
	}
}

func TestThePlayerSpeaksChinese(t *testing.T) {
	langtest.Speak(t, lang.Chinese)
	attend(t, Bundled("walkthrough"), nil).enter("", `LPUSH mylist A B C\n\(integer\) 3\n.*第 2 步.*表尾`)
}

// The first format of lesson files and of progress must open in every release.
func TestVersion1StillOpens(t *testing.T) {
	for _, name := range []string{"queue", "ziplist"} {
		lesson, err := Open(filepath.Join("testdata", name+"-v1.redis"))
		if err != nil {
			t.Fatal(err)
		}
		if c := newClass(t, lesson, nil); c.Play(t.Context()) != nil {
			t.Error(c.printed())
		}
	}
	state := t.TempDir()
	t.Setenv("XDG_STATE_HOME", state)
	marks := filepath.Join(state, "prevlen", "finished")
	if err := errors.Join(os.MkdirAll(marks, 0o700), os.WriteFile(filepath.Join(marks, "lock"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	attend(t, Bundled("lock"), Disk{}).enter("", ``)
	if got := Bundled("lock").Progress(Disk{}); !got.Finished || got.Step != 1 || Bundled("queue").Progress(Disk{}).Finished {
		t.Errorf("%+v", got)
	}
}

func TestVersion2ProgressOpens(t *testing.T) {
	state, err := filepath.Abs("testdata/state-v2")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_STATE_HOME", state)
	if got := (Disk{}).Load("lock"); got.Step != 3 || !got.Marks[1] || !got.Finished || got.Score != (Score{4, 5}) {
		t.Errorf("%+v", got)
	}
}
