#!/usr/bin/env python3
"""A lock on one Redis server, and three proofs that it holds.

    prevlen serve &
    python3 scripts/lock.py [redis://127.0.0.1:6379]

It needs redis-py, and touches only keys that begin with "lock:demo:".
"""

import multiprocessing
import secrets
import sys
import time

import redis


def acquire(client, key, lease=10.0, patience=10.0):
    """Return a token for release(), or None if the lock stays taken for `patience` seconds.

    The lock frees itself after `lease` seconds, so finish the work before then.
    """
    # Random, since two clients can read the same time. Bytes, since GET returns bytes.
    token = secrets.token_hex(16).encode()
    give_up = time.monotonic() + patience
    # One command: a crash between SETNX and EXPIRE would leave the lock for ever.
    while not client.set(key, token, nx=True, px=round(lease * 1000)):
        if time.monotonic() >= give_up:
            return None
        time.sleep(0.005)
    return token


# A script is atomic, so the lock cannot pass on between its GET and its DEL.
RELEASE = """
if redis.call("GET", KEYS[1]) == ARGV[1] then
    return redis.call("DEL", KEYS[1])
end
return 0
"""


def release(client, key, token):
    """Free the lock if `token` still holds it, and return whether it did."""
    return token is not None and client.eval(RELEASE, 1, key, token) == 1


def require(condition, failure):
    if not condition:
        sys.exit("FAILED: " + failure)


def add_under_lock(url, key, rounds):
    client = redis.Redis.from_url(url)
    for _ in range(rounds):
        token = acquire(client, key, patience=60)
        require(token, "a worker never got the lock")
        count = int(client.get(key + ":count") or 0)
        time.sleep(0.001)  # long enough to lose an update, were two inside at once
        client.set(key + ":count", count + 1, ex=60)
        require(release(client, key, token), "a holder could not release")


def prove_mutual_exclusion(url, key):
    clients, rounds = 8, 25
    workers = [multiprocessing.Process(target=add_under_lock, args=(url, key, rounds)) for _ in range(clients)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    require(all(worker.exitcode == 0 for worker in workers), "a worker failed")
    count = int(redis.Redis.from_url(url).getdel(key + ":count"))
    require(count == clients * rounds, f"{clients * rounds - count} updates were lost")
    print(f"mutual exclusion: {clients} clients made {count} updates and lost none")


def hold_until_killed(url, key, holding):
    if acquire(redis.Redis.from_url(url), key, lease=2):
        holding.set()
        time.sleep(60)


def prove_expiry(url, key):
    holding = multiprocessing.Event()
    holder = multiprocessing.Process(target=hold_until_killed, args=(url, key, holding), daemon=True)
    holder.start()
    require(holding.wait(30), "the holder never got the lock")
    holder.kill()
    client = redis.Redis.from_url(url)
    require(acquire(client, key, patience=0) is None, "the lock was free before its lease ended")
    require(release(client, key, acquire(client, key)), "the lock outlived its lease")
    print("expiry: a killed holder's lock was free once its lease ended")


def prove_stale_holder_is_harmless(url, key):
    client = redis.Redis.from_url(url)
    stale = acquire(client, key, lease=0.05)
    fresh = acquire(client, key)
    require(stale and fresh, "the lock did not pass on")
    require(not release(client, key, stale), "a stale holder released the lock")
    require(release(client, key, fresh), "the new holder lost the lock")
    print("stale holder: it could not release the next holder's lock")


def main():
    url = sys.argv[1] if len(sys.argv) > 1 else "redis://127.0.0.1:6379"
    try:
        redis.Redis.from_url(url).ping()
    except (redis.RedisError, ValueError) as error:
        sys.exit(f"lock.py: {error}\nStart a server with `prevlen serve`, or give the URL of one.")
    for proof in prove_mutual_exclusion, prove_expiry, prove_stale_holder_is_harmless:
        proof(url, "lock:demo:" + secrets.token_hex(4))


if __name__ == "__main__":
    main()
