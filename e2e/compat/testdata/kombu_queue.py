"""Put, get and acknowledge with kombu, the queue under Celery."""

import sys

import kombu
import redis

client = redis.Redis.from_url(sys.argv[1])

with kombu.Connection(sys.argv[1]) as connection, connection.SimpleQueue("jobs") as queue:
    for n in range(3):
        queue.put({"job": n})
    print("queued:", queue.qsize())

    message = queue.get(timeout=30)
    print("got:", message.payload, "unacknowledged:", client.hlen("unacked"))
    message.ack()
    print("acknowledged, leaving:", client.hlen("unacked") + client.zcard("unacked_index"))

    message = queue.get(timeout=30)
    message.requeue()
    print("requeued:", message.payload)

    rest = [queue.get(timeout=30) for _ in range(2)]
    print("the rest:", sorted(message.payload["job"] for message in rest))
    for message in rest:
        message.ack()
    try:
        queue.get_nowait()
    except queue.Empty:
        print("empty")
