package engine

func del(c *Client, keys [][]byte) error {
	var deleted int64
	for _, key := range keys {
		if e := c.db.find(key); e != nil {
			c.db.remove(e)
			deleted++
		}
	}
	c.out.Int(deleted)
	return nil
}

func exists(c *Client, keys [][]byte) error {
	var found int64
	for _, key := range keys {
		if c.db.has(key) {
			found++
		}
	}
	c.out.Int(found)
	return nil
}

func keyType(c *Client, args [][]byte) error {
	if place := c.db.placeOf(args[0]); place >= 0 {
		c.out.Status(c.db.kindAt(place).String())
	} else {
		c.out.Status("none")
	}
	return nil
}

func rename(c *Client, args [][]byte) error {
	source := c.db.find(args[0])
	if source == nil {
		return errNoSuchKey
	}
	if string(source.key) != string(args[1]) {
		c.db.transfer(source, c.db, args[1])
	}
	c.out.OK()
	return nil
}

func renamenx(c *Client, args [][]byte) error {
	source := c.db.find(args[0])
	if source == nil {
		return errNoSuchKey
	}
	c.transferIfFree(source, c.db, args[1])
	return nil
}

func move(c *Client, args [][]byte) error {
	target, err := c.engine.parseDB(args[1])
	if err != nil {
		return err
	}
	if target == c.db {
		return errSameObject
	}
	c.transferIfFree(c.db.find(args[0]), target, args[0])
	return nil
}

func (c *Client) transferIfFree(source *entry, target *database, key []byte) {
	free := source != nil && !target.has(key)
	if free {
		c.db.transfer(source, target, key)
	}
	c.out.Bool(free)
}

// transfer moves a value and its deadline to another key, in constant time.
func (db *database) transfer(source *entry, target *database, key []byte) {
	e := target.overwrite(key)
	e.kind, source.kind = source.kind, e.kind
	e.text, source.text = source.text, e.text
	e.list, source.list = source.list, e.list
	db.handOver(source, target, e)
	db.remove(source)
}

// handOver gives e, in target, the deadline of source, and announces its new value.
func (db *database) handOver(source *entry, target *database, e *entry) {
	if deadline, expires := db.expiries.get(source); expires {
		target.schedule(e, deadline)
	}
	db.engine.observer.forget(e) // it has not converted, whatever its encoding
	target.changed(e)
}

func copyKey(c *Client, args [][]byte) (err error) {
	target, replace := c.db, false
	for options := args[2:]; len(options) > 0; options = options[1:] {
		switch {
		case is(options[0], "REPLACE"):
			replace = true
		case is(options[0], "DB") && len(options) > 1:
			options = options[1:]
			if target, err = c.engine.parseDB(options[0]); err != nil {
				return err
			}
		default:
			return errSyntax
		}
	}
	if target == c.db && string(args[0]) == string(args[1]) {
		return errSameObject
	}
	source := c.db.find(args[0])
	if source == nil || !replace && target.has(args[1]) {
		return c.zeroOr(nil)
	}
	e := target.overwrite(args[1])
	if source.isText() {
		target.setText(e, source.text)
		e.kind = source.kind
	} else {
		e.list = source.list.Clone(&c.engine.lists)
	}
	c.db.handOver(source, target, e)
	c.out.Int(1)
	return nil
}
