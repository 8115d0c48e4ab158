<?php
// Implements the protocol described in LibraryClient.h.
// Each lock* function blocks until it acquires the lock. It returns the owner and a release callback (false on failure).

require 'Symfony/Component/Lock/autoload.php';
require 'Illuminate/Bus/autoload.php';
require 'Illuminate/Cache/autoload.php';
require 'Illuminate/Console/autoload.php';
require 'Illuminate/Redis/autoload.php';

use Illuminate\Bus\UniqueLock;
use Illuminate\Cache\{RedisStore as CacheStore, Repository};
use Illuminate\Console\Scheduling\{CacheEventMutex, Event};
use Illuminate\Contracts\Cache\Factory;
use Illuminate\Redis\RedisManager;
use Symfony\Component\Lock\{Key, LockFactory, Store\RedisStore};

const LEASE_SECONDS = 600;
const UNKNOWN_OWNER = '-';
define('SERVER', parse_url(getenv('REDIS_URLS')));

class SyncOrders
{
    public int $uniqueFor = LEASE_SECONDS;

    public function __construct(public string $uniqueId)
    {
    }
}

function connectRedis(): Redis
{
    $redis = new Redis();
    $redis->connect(SERVER['host'], SERVER['port']);
    $redis->auth(SERVER['pass']);
    return $redis;
}

function waitUntil(callable $attempt): void
{
    while (!$attempt()) {
        usleep(100_000);
    }
}

// The connection and the cache use the key prefixes of a Laravel application named Shop.
function createLaravelRedis(): RedisManager
{
    $server = ['host' => SERVER['host'], 'port' => SERVER['port'], 'password' => SERVER['pass']];
    return new RedisManager(null, 'phpredis', ['options' => ['prefix' => 'shop_database_'], 'default' => $server]);
}

function createLaravelCache(): Repository
{
    return new Repository(new CacheStore(createLaravelRedis(), 'shop_cache'));
}

function lockSymfony(string $name, bool $isShared): array
{
    $key = new Key($name);
    $lock = (new LockFactory(new RedisStore(connectRedis())))->createLockFromKey($key, LEASE_SECONDS, false);
    $isShared ? $lock->acquireRead(true) : $lock->acquire(true);
    return [$key->getState(RedisStore::class), $lock->release(...)];
}

function lockCache(string $name): array
{
    $lock = createLaravelCache()->lock($name, LEASE_SECONDS);
    $lock->block(LEASE_SECONDS);
    return [$lock->owner(), $lock->release(...)];
}

function lockSchedule(string $command): array
{
    $mutex = new CacheEventMutex(new class implements Factory {
        public function store($name = null)
        {
            return createLaravelCache();
        }
    });
    $event = (new Event($mutex, $command))->withoutOverlapping(LEASE_SECONDS / 60);
    waitUntil(fn () => $mutex->create($event));
    return [UNKNOWN_OWNER, fn () => $mutex->forget($event)];
}

// In Laravel 8 the queue worker releases the lock, with forceRelease().
function lockUniqueJob(string $id): array
{
    $cache = createLaravelCache();
    waitUntil(fn () => (new UniqueLock($cache))->acquire(new SyncOrders($id)));
    return [UNKNOWN_OWNER, fn () => $cache->lock('laravel_unique_job:' . SyncOrders::class . $id)->forceRelease()];
}

// A funnel is held while its callback runs, so the callback is suspended.
function lockFunnel(string $name): array
{
    $funnel = createLaravelRedis()->funnel($name)->limit(1)->releaseAfter(LEASE_SECONDS)->block(LEASE_SECONDS);
    $fiber = new Fiber(fn () => $funnel->then(fn () => Fiber::suspend()));
    $fiber->start();
    return [UNKNOWN_OWNER, $fiber->resume(...)];
}

// Simulates a request with an existing session. The release fails if PHP warns that the session was not written.
function lockSession(string $id, int $leaseSeconds): array
{
    ini_set('session.save_handler', 'redis');
    ini_set('session.save_path', sprintf('tcp://%s:%d?auth=%s', SERVER['host'], SERVER['port'], SERVER['pass']));
    ini_set('redis.session.locking_enabled', 1);
    ini_set('redis.session.lock_expire', $leaseSeconds);
    ini_set('redis.session.lock_retries', -1);
    ini_set('redis.session.lock_wait_time', 100_000);
    connectRedis()->setnx("PHPREDIS_SESSION:$id", 'visits|i:1;');
    session_id($id);
    session_start(['use_cookies' => 0, 'cache_limiter' => '']);
    $_SESSION['writer'] = gethostname() . '|' . getmypid();
    return [$_SESSION['writer'], function () {
        error_clear_last();
        @session_write_close();
        return error_get_last() === null;
    }];
}

$releaseCallbacks = [];
while ($line = fgets(STDIN)) {
    [$action, $kind, $name] = explode(' ', trim($line));
    try {
        if ($action === 'unlock') {
            $reply = $releaseCallbacks[$name]() === false ? 'failed false' : 'unlocked';
        } else {
            [$owner, $releaseCallbacks[$name]] = match ($kind) {
                'symfony' => lockSymfony($name, false),
                'symfony-read' => lockSymfony($name, true),
                'laravel-cache' => lockCache($name),
                'laravel-schedule' => lockSchedule($name),
                'laravel-unique-job' => lockUniqueJob($name),
                'laravel-funnel' => lockFunnel($name),
                'phpredis-session' => lockSession($name, LEASE_SECONDS),
                'phpredis-endless' => lockSession($name, 0),
            };
            $reply = "locked $owner";
        }
    } catch (Throwable $error) {
        $reply = 'failed ' . $error::class . " {$error->getMessage()}";
    }
    fwrite(STDOUT, "> $reply\n"); // session_start() fails after output with echo.
}
