"""Sends the commands of a well-known faulty lock, and prints how each fault shows."""

import sys
import time

import redis

client = redis.Redis.from_url(sys.argv[1])
key, token = "lock:report", str(time.time())

print("taken:", client.setnx(key, token))
print("lifetime if the holder died now:", client.ttl(key))
print("lifetime once set:", client.expire(key, 10), client.ttl(key))
print("taken twice:", client.setnx(key, "rival"))

# On the client, watch() only warns. The server never hears of it.
client.watch(key)
print("owner recognized:", client.get(key) == token)
client.unwatch()
print("still held:", client.exists(key))

client.watch(key)
client.set(key, "rival")
with client.pipeline() as pipe:
    pipe.multi()
    pipe.delete(key)
    print("rival's lock deleted:", pipe.execute())
