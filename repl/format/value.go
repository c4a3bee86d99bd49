package format

import "prevlen/engine/resp"

// payload is a scalar's text, less the "txt:" that opens a verbatim string.
func payload(value *resp.Value) []byte {
	if value.Kind == resp.Verbatim {
		return value.Text[len("txt:"):]
	}
	return value.Text
}

func truth(boolean *resp.Value, yes, no string) string {
	if boolean.Text[0] == 't' {
		return yes
	}
	return no
}
