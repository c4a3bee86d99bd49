package check

import "prevlen/help/lang"

// A Verdict is what is found of a printed reply.
type Verdict string

// The verdicts, as --json spells them.
const (
	Right     Verdict = "right"
	Wrong     Verdict = "wrong"     // no fair reading of the text makes it right
	Unchecked Verdict = "unchecked" // for a Reason
	Missing   Verdict = "missing"   // the text prints none
)

// A Reason is why a reply is not checked.
type Reason string

// The reasons, as --json spells them.
const (
	Unshown     Reason = "unshown-data"
	Lacking     Reason = "cannot-run"
	Failed      Reason = "failed-command"
	Server      Reason = "server"
	Version     Reason = "version"
	Chance      Reason = "chance"
	Time        Reason = "time"
	OtherClient Reason = "other-client"
	Unclear     Reason = "unclear"
	Picture     Reason = "picture"
)

// String explains the reason.
func (r Reason) String() string {
	return lang.Text(map[Reason]string{
		Unshown:     lang.Mark("the text does not show how the key got its data"),
		Lacking:     lang.Mark("it needs a command that this engine cannot run; check -u asks a real server"),
		Failed:      lang.Mark("an earlier command on the key fails"),
		Server:      lang.Mark("it depends on the server"),
		Version:     lang.Mark("another version of Redis may answer so"),
		Chance:      lang.Mark("it depends on chance"),
		Time:        lang.Mark("the key may have expired"),
		OtherClient: lang.Mark("it depends on another client"),
		Unclear:     lang.Mark("the text can be read in more than one way"),
		Picture:     lang.Mark("pictures are verified only with --complete"),
	}[r])
}

// A finding is an outcome with its verdict.
type finding struct {
	*outcome
	verdict Verdict // empty for a shell command
	reason  Reason
	picture Verdict // empty if the text shows none
}
