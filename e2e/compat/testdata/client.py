"""Prints what redis-py makes of a server's replies."""

import sys
import threading

import redis

client = redis.Redis.from_url(sys.argv[1], client_name="worker")

print(client.rpush("k", "队列", b"\xff", 7), client.lrange("k", 0, -1))
print(client.lpop("k", 2), client.lpop("none", 2), client.lpos("k", 7))
print(client.set("s", "v", nx=True, ex=100), client.set("s", "w", nx=True), client.ttl("s"))
print(sorted(client.scan_iter(count=1)), client.type("k"), client.config_get("databases"))
print(client.info("keyspace")["db0"]["keys"], client.client_info()["name"], len(client.client_list()))
print(client.debug_object("s")["encoding"], client.command()["lpush"]["arity"])
print(client.pipeline().lpush("k", "a").incr("k").llen("k").execute(raise_on_error=False))

threading.Timer(0.05, client.rpush, ("jobs", "one")).start()
print(client.blpop(["urgent", "jobs"], 60), client.brpop("jobs", 0.01))

with client.pipeline() as pipe:
    pipe.watch("k")
    client.ltrim("k", 0, -1)
    pipe.multi()
    pipe.delete("k")
    try:
        pipe.execute()
    except redis.WatchError as error:
        print("WatchError", error)

with client.monitor() as monitor:
    client.echo("seen")
    print(next(line["command"] for line in monitor.listen() if line["command"].startswith("ECHO")))
