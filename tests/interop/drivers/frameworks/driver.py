"""Implements the protocol described in LibraryClient.h, for the locks of Python's frameworks.

Each lock_* function blocks until it acquires the lock and returns a HeldLock.
The frameworks are imported lazily, since all of them together take seconds to load.
"""

import asyncio
import os
import sys
import threading
import time
import uuid
from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple

import redis

lazy import aioredlock
lazy import bullmq
lazy import celery_once
lazy import celery_singleton
lazy import huey
lazy import rq
lazy import rq_scheduler
lazy from celery import Celery
lazy from django.conf import settings as django_settings
lazy from django.core.cache import BaseCache, cache as django_cache
lazy from dramatiq import RateLimitExceeded
lazy from dramatiq.rate_limits import ConcurrentRateLimiter
lazy from dramatiq.rate_limits.backends import RedisBackend
lazy from huey.exceptions import TaskLockedException
lazy from kombu.transport.redis import Channel, Mutex, MutexHeld
lazy from redbeat.schedulers import RedBeatScheduler, acquire_distributed_beat_lock
lazy from rq.scheduler import RQScheduler

type Action = Callable[[], object]
type ErrorTypes = type[Exception] | tuple[type[Exception], ...]

LEASE_SECONDS = 600
POLL_SECONDS = 0.1
UNKNOWN_OWNER = "-"
URL = os.environ["REDIS_URLS"]
server = redis.Redis.from_url(URL)
loop = asyncio.new_event_loop()
threading.Thread(target=loop.run_forever, daemon=True).start()


class HeldLock(NamedTuple):
    owner: str
    release: Action
    renew: Action | None = None


def run_coroutine[T](coroutine: Coroutine[Any, Any, T]) -> T:
    return asyncio.run_coroutine_threadsafe(coroutine, loop).result()


def retry_call[T](attempt: Callable[[], T], retry_on: ErrorTypes = ()) -> T:
    """Repeats `attempt` while it returns a false value or raises `retry_on`."""
    while True:
        try:
            if result := attempt():
                return result
        except retry_on:
            pass
        time.sleep(POLL_SECONDS)


def enter_context(make_context: Callable[[], AbstractContextManager], retry_on: ErrorTypes) -> Action:
    """Enters a new context until that does not raise `retry_on`, and returns the function that exits it."""
    stack = ExitStack()
    retry_call(lambda: [stack.enter_context(make_context())], retry_on)
    return stack.close


def create_celery_app(**settings: object) -> Celery:
    app = Celery("shop", broker=URL)
    app.conf.update(settings)
    return app


def queue_task(app: Celery, name: str, retry_on: ErrorTypes, **options: object) -> HeldLock:
    """Queues a task. The release runs it under Celery's tracer, which calls the task's handlers as in a worker."""

    @app.task(name=name, **options)
    def task(order: int) -> int:
        return order

    queued = retry_call(lambda: task.delay(7), retry_on)
    return HeldLock(queued.id, lambda: task.apply([7], task_id=queued.id, throw=True))


def lock_celery_singleton(name: str) -> HeldLock:
    app = create_celery_app(singleton_backend_url=URL)
    return queue_task(app, name, celery_singleton.DuplicateTaskError, base=celery_singleton.Singleton, raise_on_duplicate=True)


def lock_celery_once(name: str) -> HeldLock:
    settings = {"url": URL, "default_timeout": LEASE_SECONDS}
    app = create_celery_app(ONCE={"backend": "celery_once.backends.Redis", "settings": settings})
    return HeldLock(UNKNOWN_OWNER, queue_task(app, name, celery_once.AlreadyQueued, base=celery_once.QueueOnce).release)


def lock_redbeat(_: str) -> HeldLock:
    app = create_celery_app(redbeat_redis_url=URL, redbeat_lock_timeout=LEASE_SECONDS)
    scheduler = RedBeatScheduler(app, max_interval=POLL_SECONDS)
    acquire_distributed_beat_lock(SimpleNamespace(scheduler=scheduler))

    def tick_and_close() -> None:
        scheduler.tick()
        scheduler.close()

    return HeldLock(scheduler.lock.local.token.decode(), tick_and_close)


def lock_kombu(_: str) -> HeldLock:
    return HeldLock(UNKNOWN_OWNER, enter_context(lambda: Mutex(server, Channel.unacked_mutex_key, LEASE_SECONDS), MutexHeld))


def get_django_cache() -> BaseCache:
    if not django_settings.configured:
        django_settings.configure(CACHES={"default": {"BACKEND": "django_redis.cache.RedisCache", "LOCATION": URL}})
    django_cache.set("greeting", "hello", timeout=None)
    return django_cache


def lock_django_redis(name: str) -> HeldLock:
    lock = get_django_cache().lock(name)
    lock.acquire()
    return HeldLock(lock.local.token.decode(), lock.release)


def lock_django_add(name: str) -> HeldLock:
    cache = get_django_cache()
    retry_call(lambda: cache.add(name, f"worker-{os.getpid()}", LEASE_SECONDS))
    return HeldLock(UNKNOWN_OWNER, lambda: cache.delete(name))


def lock_redis_py(name: str) -> HeldLock:
    lock = server.lock(name, timeout=LEASE_SECONDS)
    lock.acquire()
    return HeldLock(lock.local.token.decode(), lock.release)


def lock_rq(name: str) -> HeldLock:
    scheduler = RQScheduler([name], server, interval=LEASE_SECONDS - 60)
    retry_call(scheduler.acquire_locks)
    scheduler.register_birth()
    return HeldLock(scheduler.name, scheduler.stop, scheduler.heartbeat)


def lock_rq_maintenance(name: str) -> HeldLock:
    queue = rq.Queue(name, connection=server)
    retry_call(queue.acquire_maintenance_lock)
    return HeldLock(UNKNOWN_OWNER, queue.release_maintenance_lock)


def lock_rq_scheduler(_: str) -> HeldLock:
    scheduler = rq_scheduler.Scheduler(connection=server, interval=LEASE_SECONDS - 10)
    scheduler.register_birth()
    retry_call(scheduler.acquire_lock)
    return HeldLock(UNKNOWN_OWNER, scheduler.remove_lock)


def lock_dramatiq(name: str, limit: int = 1) -> HeldLock:
    limiter = ConcurrentRateLimiter(RedisBackend(client=server), name, limit=limit, ttl=LEASE_SECONDS * 1000)
    return HeldLock(UNKNOWN_OWNER, enter_context(limiter.acquire, RateLimitExceeded))


def lock_huey_task(app: huey.Huey, name: str) -> Action:
    """Also stores a task result, as non-lock data. Returns the function that releases the lock."""
    app.put_result(str(uuid.uuid4()), "done")
    return enter_context(lambda: app.lock_task(name), TaskLockedException)


def lock_huey(name: str) -> HeldLock:
    return HeldLock(f"shop.lock.{name}", lock_huey_task(huey.RedisHuey("shop", url=URL), name))


def lock_huey_expire(name: str) -> HeldLock:
    return HeldLock(UNKNOWN_OWNER, lock_huey_task(huey.RedisExpireHuey("shop", url=URL), name))


def lock_aioredlock(name: str) -> HeldLock:
    manager = aioredlock.Aioredlock([URL])
    lock = retry_call(lambda: run_coroutine(manager.lock(name, lock_timeout=LEASE_SECONDS)), aioredlock.LockError)
    return HeldLock(lock.id, lambda: run_coroutine(manager.unlock(lock)), lambda: run_coroutine(manager.extend(lock)))


def lock_bullmq(name: str) -> HeldLock:
    """Adds the job unless it exists, and acquires it: immediately, or after the stalled-job check requeues it."""

    async def acquire_job() -> HeldLock:
        started, ended = loop.create_future(), loop.create_future()
        finish_requested = asyncio.Event()

        async def process_job(_: bullmq.Job, token: str) -> None:
            started.set_result(token)
            await finish_requested.wait()

        async def finish_job() -> None:
            finish_requested.set()
            await ended

        await bullmq.Queue(name, {"connection": URL}).add("job", {}, {"jobId": "first"})
        options = {"connection": URL, "lockDuration": LEASE_SECONDS * 1000, "stalledInterval": 500}
        worker = bullmq.Worker(name, process_job, options)
        worker.on("completed", lambda *_: ended.done() or ended.set_result(None))
        worker.on("error", lambda error, *_: ended.done() or ended.set_exception(error))
        return HeldLock(await started, lambda: run_coroutine(finish_job()))

    return run_coroutine(acquire_job())


LOCK_FUNCTIONS: dict[str, Callable[[str], HeldLock]] = {
    "aioredlock": lock_aioredlock,
    "bullmq": lock_bullmq,
    "celery-once": lock_celery_once,
    "celery-singleton": lock_celery_singleton,
    "django-add": lock_django_add,
    "django-redis": lock_django_redis,
    "dramatiq": lock_dramatiq,
    "dramatiq-pair": partial(lock_dramatiq, limit=2),
    "huey": lock_huey,
    "huey-expire": lock_huey_expire,
    "kombu": lock_kombu,
    "redbeat": lock_redbeat,
    "redis-py": lock_redis_py,
    "rq": lock_rq,
    "rq-maintenance": lock_rq_maintenance,
    "rq-scheduler": lock_rq_scheduler,
}

held_locks: dict[str, HeldLock] = {}
for line in sys.stdin:
    action, kind, name = line.split()
    try:
        if action == "lock":
            held_locks[name] = LOCK_FUNCTIONS[kind](name)
            print("> locked", held_locks[name].owner, flush=True)
        elif action == "renew":
            held_locks[name].renew()
            print("> renewed", flush=True)
        else:
            held_locks[name].release()
            print("> unlocked", flush=True)
    except Exception as error:
        print("> failed", type(error).__name__, error, flush=True)
