"""Use redis-py's own Lock, which extends and releases with Lua scripts."""

import sys

import redis

client = redis.Redis.from_url(sys.argv[1])


def seconds_left():
    return round(client.ttl("lock"), -1)


lock, rival = client.lock("lock", timeout=100), client.lock("lock", timeout=100)
print("acquired:", lock.acquire())
print("rival acquired:", rival.acquire(blocking=False))
lock.extend(50)
print("seconds left once extended:", seconds_left())
lock.extend(30, replace_ttl=True)
print("seconds left once replaced:", seconds_left())
lock.reacquire()
print("seconds left once reacquired:", seconds_left())
client.script_flush()  # the Lock must notice, and load its script again
lock.release()
print("held after release:", lock.locked())

stale = client.lock("lock", timeout=0.01)
stale.acquire()
print("rival acquired:", rival.acquire(blocking_timeout=30))
try:
    stale.release()
except redis.exceptions.LockError as error:
    print("a stale release fails:", type(error).__name__)
print("rival still holds it:", rival.owned())
