package engine

func transactionCommands() []*Command {
	return []*Command{
		{
			Name:  "MULTI",
			Arity: 1, flags: perConnection | fast | allowBusy | immediate, run: multi,
			Summary: "Starts a transaction: commands are queued until EXEC.",
			Cost:    "O(1)",
			Example: "MULTI\nRPUSH k a\nLLEN k\nEXEC",
		},
		{
			Name:  "EXEC",
			Arity: 1, flags: perConnection | skipSlowlog | immediate, run: exec,
			Summary: "Runs the queued commands with no other client between them. It runs none, and returns nil, if a watched key has changed.",
			Cost:    "That of the queued commands",
			Example: "MULTI\nINCR n\nINCR n\nEXEC",
		},
		{
			Name:  "DISCARD",
			Arity: 1, flags: perConnection | fast | allowBusy | immediate, run: discard,
			Summary: "Drops the queued commands and the watches.",
			Cost:    "O(1) per watched key",
			Example: "MULTI\nSET k v\nDISCARD\nEXISTS k",
		},
		{
			Name: "WATCH", Syntax: "key [key ...]",
			Arity: -2, flags: perConnection | fast | allowBusy | immediate, keys: allKeys, run: watch,
			Summary: "Makes the next EXEC fail if one of the keys changes or expires first.",
			Cost:    "O(1) per key",
			Example: "WATCH k\nSET k changed\nMULTI\nDEL k\nEXEC",
		},
		{
			Name:  "UNWATCH",
			Arity: 1, flags: perConnection | fast | allowBusy, run: unwatch,
			Summary: "Forgets this client's watches.",
			Cost:    "O(1) per watched key",
			Example: "WATCH k\nUNWATCH",
		},
	}
}

func connectionCommands() []*Command {
	return []*Command{
		{
			Name: "PING", Syntax: "[message]",
			Arity: -1, flags: fast, run: ping,
			Summary: "Answers PONG, or the message.",
			Cost:    "O(1)",
			Example: "PING",
		},
		{
			Name: "ECHO", Syntax: "message",
			Arity: 2, flags: anyTime | fast, run: echo,
			Summary: "Answers the message, which shows what quoting made of it.",
			Cost:    "O(1)",
			Example: "ECHO \"a\\x41 b\"",
		},
		{
			Name: "HELLO", Syntax: "[version [AUTH username password] [SETNAME name]]",
			Arity: -1, flags: perConnection | fast | noAuth | allowBusy, run: hello,
			Summary: "Chooses protocol 2 or 3, perhaps logs in, and describes the server.",
			Cost:    "O(1)",
		},
		{
			Name: "AUTH", Syntax: "[username] password",
			Arity: -2, flags: perConnection | fast | noAuth | allowBusy, run: auth,
			Summary: "Logs in to a server that has a password. The only user is default.",
			Cost:    "O(1)",
		},
		{
			Name:  "RESET",
			Arity: 1, flags: perConnection | fast | noAuth | allowBusy | immediate, run: reset,
			Summary: "Makes the connection as new: database 0, protocol 2, no name, transaction, watch or login.",
			Cost:    "O(1)",
			Example: "MULTI\nRESET",
		},
		{
			Name:  "QUIT",
			Arity: -1, flags: perConnection | fast | noAuth | allowBusy | immediate, run: quit,
			Summary: "Closes the connection.",
			Cost:    "O(1)",
		},
		{
			Name:    "CLIENT",
			Arity:   -2,
			Summary: "Names, lists, unblocks and disconnects clients.",
			Subcommands: []*Command{
				{
					Name:  "CLIENT ID",
					Arity: 2, flags: perConnection, run: clientID,
					Summary: "Returns this client's number.",
					Cost:    "O(1)",
				},
				{
					Name: "CLIENT SETNAME", Syntax: "name",
					Arity: 3, flags: perConnection, run: clientSetName,
					Summary: "Names this client, for CLIENT LIST.",
					Cost:    "O(1)",
					Example: "CLIENT SETNAME worker\nCLIENT GETNAME",
				},
				{
					Name:  "CLIENT GETNAME",
					Arity: 2, flags: perConnection, run: clientGetName,
					Summary: "Returns this client's name, or nil.",
					Cost:    "O(1)",
					Example: "CLIENT SETNAME worker\nCLIENT GETNAME",
				},
				{
					Name: "CLIENT SETINFO", Syntax: "LIB-NAME|LIB-VER value",
					Arity: 4, flags: perConnection, run: clientSetInfo,
					Summary: "Records which library this client is.",
					Cost:    "O(1)",
					Example: "CLIENT SETINFO LIB-NAME mylib",
				},
				{
					Name:  "CLIENT INFO",
					Arity: 2, flags: perConnection, run: clientInfo,
					Summary: "Returns this client's line of CLIENT LIST.",
					Cost:    "O(1)",
				},
				{
					Name: "CLIENT LIST", Syntax: "[TYPE type | ID id [id ...]]",
					Arity: -2, flags: admin | perConnection, run: clientList,
					Summary: "Describes each client on a line. flags=b marks a blocked one.",
					Cost:    "O(N) in the clients",
				},
				{
					Name: "CLIENT UNBLOCK", Syntax: "id [TIMEOUT|ERROR]",
					Arity: -3, flags: admin | perConnection, run: clientUnblock,
					Summary: "Ends another client's wait, as a timeout or with an error.",
					Cost:    "O(1)",
					Example: "CLIENT UNBLOCK 99",
				},
				{
					Name: "CLIENT KILL", Syntax: "[ID id] [ADDR address] [LADDR address] [TYPE type] [USER username] [MAXAGE seconds] [SKIPME YES|NO]",
					Arity: -3, flags: admin | perConnection, run: clientKill,
					Summary: "Disconnects the clients that pass every filter, and counts them.",
					Cost:    "O(N) in the clients",
					Example: "CLIENT KILL ID 99",
				},
			},
		},
	}
}

func serverCommands() []*Command {
	return []*Command{
		{
			Name:    "OBJECT",
			Arity:   -2,
			Summary: "Tells how a value is stored.",
			Subcommands: []*Command{
				{
					Name: "OBJECT ENCODING", Syntax: "key",
					Arity: 3, flags: readOnly, keys: subcommandKey, run: objectEncoding,
					Summary: "Names a value's encoding: ziplist or linkedlist for a list; int, embstr or raw for a string.",
					Cost:    "O(1)",
					Example: "CONFIG SET list-max-ziplist-entries 2\nRPUSH k a b\nOBJECT ENCODING k\nRPUSH k c\nOBJECT ENCODING k",
				},
			},
		},
		{
			Name:    "MEMORY",
			Arity:   -2,
			Summary: "Tells how much memory a key takes.",
			Subcommands: []*Command{
				{
					Name: "MEMORY USAGE", Syntax: "key [SAMPLES count]",
					Arity: -3, flags: readOnly, keys: subcommandKey, run: memoryUsage,
					Summary: "Returns the bytes that this engine holds for a key and its value.",
					Cost:    "O(1)",
					Example: "RPUSH k a b c\nMEMORY USAGE k",
				},
			},
		},
		{
			Name:  "DEBUG",
			Arity: -2, flags: admin | perConnection,
			Summary: "Shows the inside of a value.",
			Subcommands: []*Command{
				{
					Name: "DEBUG OBJECT", Syntax: "key",
					Arity: 3, flags: admin | perConnection, keys: subcommandKey, run: debugObject,
					Summary: "Describes a value on one line: encoding, length and memory.",
					Cost:    "O(1)",
				},
				{
					Name: "DEBUG ZIPLIST", Syntax: "key",
					Arity: 3, flags: admin | perConnection, keys: subcommandKey, run: debugZiplist,
					Summary: "Returns a ziplist's live bytes in hex. :show draws them.",
					Cost:    "O(N) in the bytes",
					Example: "RPUSH k a 7\nDEBUG ZIPLIST k",
				},
			},
		},
		{
			Name:    "CONFIG",
			Arity:   -2,
			Summary: "Reads and changes settings.",
			Subcommands: []*Command{
				{
					Name: "CONFIG GET", Syntax: "setting [setting ...]",
					Arity: -3, flags: admin | perConnection, run: configGet,
					Summary: "Returns the settings whose names match, as KEYS matches, with their values.",
					Cost:    "O(1)",
					Example: "CONFIG GET list-*",
				},
				{
					Name: "CONFIG SET", Syntax: "setting value [setting value ...]",
					Arity: -4, flags: admin | perConnection, run: configSet,
					Summary: "Changes the two ziplist limits or maxmemory. No list converts until it is next written.",
					Cost:    "O(1)",
					Example: "CONFIG SET list-max-ziplist-value 3\nRPUSH k four\nOBJECT ENCODING k",
				},
				{
					Name:  "CONFIG RESETSTAT",
					Arity: 2, flags: admin | perConnection, run: configResetStat,
					Summary: "Zeroes the counters of connections, commands, errors and expired keys in INFO.",
					Cost:    "O(1)",
					Example: "CONFIG RESETSTAT",
				},
			},
		},
		{
			Name:  "COMMAND",
			Arity: -1, flags: anyTime, run: commandInfo,
			Summary: "Describes the commands, for client libraries.",
			Cost:    "O(N) in the commands",
			Subcommands: []*Command{
				{
					Name:  "COMMAND COUNT",
					Arity: 2, flags: anyTime, run: commandCount,
					Summary: "Counts the commands.",
					Cost:    "O(1)",
					Example: "COMMAND COUNT",
				},
				{
					Name: "COMMAND INFO", Syntax: "[command ...]",
					Arity: -2, flags: anyTime, run: commandInfo,
					Summary: "Returns the arity, flags and key positions of some commands, or of all.",
					Cost:    "O(1) per command",
				},
				{
					Name: "COMMAND DOCS", Syntax: "[command ...]",
					Arity: -2, flags: anyTime, run: commandDocs,
					Summary: "Returns the summary and arguments of some commands, or of all.",
					Cost:    "O(1) per command",
				},
			},
		},
		{
			Name: "INFO", Syntax: "[section ...]",
			Arity: -1, flags: anyTime, run: info,
			Summary: "Reports on the server: its clients, memory, counters and keyspace.",
			Cost:    "O(N) in the clients",
			Example: "SET k v\nINFO keyspace",
		},
		{
			Name:  "MONITOR",
			Arity: 1, flags: admin | perConnection, run: monitor,
			Summary: "Streams every command that any client runs.",
			Cost:    "O(1) per command, for every client",
		},
		{
			Name:  "TIME",
			Arity: 1, flags: anyTime | fast, run: serverTime,
			Summary: "Returns the engine's clock, as Unix seconds and microseconds.",
			Cost:    "O(1)",
		},
	}
}
