"""Implements the protocol described in LibraryClient.h."""

import os
import sys
import time

import pottery
import redis
import redis.lock
import redis_lock

type Lock = redis.lock.Lock | redis_lock.Lock | pottery.Redlock

LEASE_SECONDS = 600
servers = [
    redis.Redis.from_url(url, socket_timeout=None, client_name=os.environ.get("CLIENT_NAME"))
    for url in os.environ["REDIS_URLS"].split()
]


def acquire_lock(kind: str, name: str) -> tuple[Lock, str]:
    """Blocks until the lock is acquired. Returns the lock and its owner token."""
    if kind == "redis-py":
        lock = servers[0].lock(name, timeout=LEASE_SECONDS)
        lock.acquire()
        return lock, lock.local.token.decode()
    if kind == "python-redis-lock":
        lock = redis_lock.Lock(servers[0], name, expire=LEASE_SECONDS)
        lock.acquire()
        return lock, lock.id
    lock = pottery.Redlock(key=name, masters=servers, auto_release_time=LEASE_SECONDS)
    lock.acquire()
    return lock, lock._uuid


held_locks: dict[str, Lock] = {}
for line in sys.stdin:
    action, kind, name = line.split()
    try:
        if action == "lock":
            held_locks[name], owner = acquire_lock(kind, name)
            print("> locked", owner, flush=True)
        elif action == "work":
            time.sleep(int(name) / 1000)
            print("> worked", flush=True)
        else:
            held_locks[name].release()
            print("> unlocked", flush=True)
    except Exception as error:
        print("> failed", type(error).__name__, error, flush=True)
