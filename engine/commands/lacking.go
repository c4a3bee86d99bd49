package commands

import (
	"bytes"
	"strings"
)

// Lacks reports whether name, in any case, is a command that a real server has and this engine does not.
func Lacks(name []byte) bool { return Table().Lookup(name) == nil && inRedis(name) }

// inRedis reports whether a name that the table does not have is a command of Redis 8 or its modules.
func inRedis(name []byte) bool {
	const longestName = 32
	if len(name) > longestName {
		return false
	}
	upper := string(bytes.ToUpper(name))
	if module, command, _ := strings.Cut(upper, "."); command != "" {
		return hasWord(modules, module)
	}
	return hasWord(lacking, upper)
}

func hasWord(words, word string) bool {
	for known := range strings.FieldsSeq(words) {
		if known == word {
			return true
		}
	}
	return false
}

// modules are the prefixes of commands such as JSON.SET.
const modules = "BF CF CMS FT GRAPH JSON TDIGEST TOPK TS"

const lacking = `
	ACL ARCOUNT ARDEL ARDELRANGE ARGET ARGETRANGE ARGREP ARINFO ARINSERT ARLASTITEMS ARLEN ARMGET
	ARMSET ARNEXT AROP ARRING ARSCAN ARSEEK ARSET ASKING BGREWRITEAOF BGSAVE BITCOUNT BITFIELD
	BITFIELD_RO BITOP BITPOS CLUSTER DIGEST FAILOVER FCALL FCALL_RO FUNCTION GEOADD GEODIST GEOHASH
	GEOPOS GEORADIUS GEORADIUSBYMEMBER GEORADIUSBYMEMBER_RO GEORADIUS_RO GEOSEARCH GEOSEARCHSTORE
	GETBIT HEXPIRE HEXPIREAT HEXPIRETIME HGETDEL HGETEX HOTKEYS HPERSIST HPEXPIRE HPEXPIREAT
	HPEXPIRETIME HPTTL HSETEX HTTL INCREX LASTSAVE LATENCY LCS LOLWUT MIGRATE MODULE MSETEX PFADD
	PFCOUNT PFDEBUG PFMERGE PFSELFTEST PSUBSCRIBE PSYNC PUBLISH PUBSUB PUNSUBSCRIBE READONLY READWRITE
	REPLCONF REPLICAOF RESTORE-ASKING ROLE SAVE SETBIT SHUTDOWN SLAVEOF SLOWLOG SPUBLISH SSUBSCRIBE
	SUBSCRIBE SUNSUBSCRIBE SYNC TRIMSLOTS UNSUBSCRIBE VADD VCARD VDIM VEMB VGETATTR VINFO VISMEMBER
	VLINKS VRANDMEMBER VRANGE VREM VSETATTR VSIM WAIT WAITAOF XACK XACKDEL XADD XAUTOCLAIM XCFGSET
	XCLAIM XDEL XDELEX XGROUP XIDMPRECORD XINFO XLEN XNACK XPENDING XRANGE XREAD XREADGROUP XREVRANGE
	XSETID XTRIM`
