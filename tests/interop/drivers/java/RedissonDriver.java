import static java.util.concurrent.TimeUnit.SECONDS;

import module java.base;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** Arguments: none; "cluster"; or "traffic SECONDS", which generates fault-free contention on every lock type. */
public class RedissonDriver extends Driver {
    private static final String UNKNOWN_OWNER = "-";

    private final RedissonClient client;
    private String permitId;

    @SuppressWarnings("deprecation") // Redisson 3.x sets the password on the server configuration.
    RedissonDriver(boolean isCluster) {
        var url = URI.create(URL);
        String address = "redis://" + url.getHost() + ":" + url.getPort();
        String password = url.getUserInfo() == null ? null : url.getUserInfo().split(":", 2)[1];
        var config = new Config().setThreads(2).setNettyThreads(2);
        if (isCluster) {
            config.useClusterServers().addNodeAddress(address).setPassword(password).setTimeout(20_000)
                .setClientName(CLIENT_NAME).setMasterConnectionMinimumIdleSize(1).setSlaveConnectionMinimumIdleSize(1);
        } else {
            config.useSingleServer().setAddress(address).setPassword(password).setTimeout(20_000)
                .setClientName(CLIENT_NAME).setConnectionMinimumIdleSize(1);
        }
        client = Redisson.create(config);
    }

    private RLock getLock(String kind, String name) {
        return switch (kind) {
            case "fair" -> client.getFairLock(name);
            case "fenced" -> client.getFencedLock(name);
            case "read" -> client.getReadWriteLock(name).readLock();
            case "write" -> client.getReadWriteLock(name).writeLock();
            case "multi" -> client.getMultiLock(client.getLock(name + ":1"), client.getLock(name + ":2"));
            case "group" -> client.getMultiLock(name, List.<Object>of("apples", "pears"));
            case "group-other" -> client.getMultiLock(name, List.<Object>of("plums"));
            default -> client.getLock(name);
        };
    }

    @Override
    String lock(String kind, String name) throws Exception {
        if (kind.equals("permit")) {
            var semaphore = client.getPermitExpirableSemaphore(name);
            semaphore.trySetPermits(1);
            return permitId = semaphore.acquire(LEASE.toSeconds(), SECONDS);
        }
        if (kind.equals("semaphore")) {
            var semaphore = client.getSemaphore(name);
            semaphore.trySetPermits(1);
            semaphore.acquire();
            return UNKNOWN_OWNER;
        }
        if (kind.equals("latch")) { // The first caller sets the count to 1. Later callers block until it is 0.
            var latch = client.getCountDownLatch(name);
            if (!latch.trySetCount(1)) {
                latch.await();
            }
            return UNKNOWN_OWNER;
        }
        if (kind.equals("watched")) {
            getLock(kind, name).lock();
        } else {
            getLock(kind, name).lock(LEASE.toSeconds(), SECONDS);
        }
        return client.getId() + ":" + Thread.currentThread().threadId() + (kind.equals("write") ? ":write" : "");
    }

    @Override
    void unlock(String kind, String name) {
        switch (kind) {
            case "permit" -> client.getPermitExpirableSemaphore(name).release(permitId);
            case "semaphore" -> client.getSemaphore(name).release();
            case "latch" -> client.getCountDownLatch(name).countDown();
            default -> getLock(kind, name).unlock();
        }
    }

    /** Until endMs, acquires the lock 1 to 3 times with the watchdog enabled. One hold in 60 outlasts a renewal. */
    private void contendForLock(String kind, String name, long endMs, AtomicLong acquisitionCount) {
        var random = ThreadLocalRandom.current();
        RLock lock = getLock(kind, name);
        try {
            while (System.currentTimeMillis() < endMs) {
                int holdCount = 1 + random.nextInt(3);
                for (int i = 0; i < holdCount; i++) {
                    lock.lock();
                }
                acquisitionCount.incrementAndGet();
                long workMs = random.nextInt(60) == 0 ? 12_000 : 20 + random.nextInt(400);
                Thread.sleep(Math.max(0, Math.min(workMs, endMs - System.currentTimeMillis())));
                for (int i = 0; i < holdCount; i++) {
                    lock.unlock();
                }
                Thread.sleep(random.nextInt(200));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static void generateTraffic(long seconds) throws Exception {
        String[][] locks = {{"lock", "traffic:order"}, {"fair", "traffic:fair"}, {"fenced", "traffic:fenced"},
                            {"read", "traffic:catalog"}, {"write", "traffic:catalog"}};
        RedissonDriver[] drivers = {new RedissonDriver(false), new RedissonDriver(false)};
        IO.println("> started");
        long endMs = System.currentTimeMillis() + seconds * 1000;
        var acquisitionCount = new AtomicLong();
        var threads = new ArrayList<Thread>();
        for (RedissonDriver driver : drivers) {
            for (String[] lock : locks) {
                threads.add(new Thread(() -> driver.contendForLock(lock[0], lock[1], endMs, acquisitionCount)));
            }
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        IO.println("> acquired " + acquisitionCount);
        System.exit(0);
    }

    static void main(String[] arguments) throws Exception {
        if (arguments.length == 2 && arguments[0].equals("traffic")) {
            generateTraffic(Long.parseLong(arguments[1]));
        } else {
            new RedissonDriver(arguments.length == 1 && arguments[0].equals("cluster")).serveCommands();
        }
    }
}
