import module java.base;
import com.baomidou.lock.LockInfo;
import com.baomidou.lock.LockTemplate;
import com.baomidou.lock.executor.RedisTemplateLockExecutor;
import com.baomidou.lock.spring.boot.autoconfigure.Lock4jProperties;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.SimpleLock;
import net.javacrumbs.shedlock.provider.redis.spring.RedisLockProvider;
import net.javacrumbs.shedlock.support.Utils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisClientConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.integration.redis.util.RedisLockRegistry;
import org.springframework.integration.redis.util.RedisLockRegistry.RedisLockType;

/** Driver for the locks built on Spring Data Redis: Spring Integration, ShedLock, lock4j and a plain RedisTemplate. */
public class SpringDriver extends Driver {
    private final JedisConnectionFactory factory;
    private final Map<String, Runnable> unlockCallbacks = new HashMap<>();
    private final Map<RedisLockType, RedisLockRegistry> registries = new HashMap<>();

    SpringDriver() {
        var url = URI.create(URL);
        var server = new RedisStandaloneConfiguration(url.getHost(), url.getPort());
        server.setPassword(url.getUserInfo().split(":", 2)[1]);
        var settings = JedisClientConfiguration.builder();
        if (CLIENT_NAME != null) {
            settings.clientName(CLIENT_NAME);
        }
        factory = new JedisConnectionFactory(server, settings.usePooling().build());
        factory.afterPropertiesSet();
    }

    @Override
    String lock(String kind, String name) throws Exception {
        return switch (kind) {
            case "spin" -> lockRegistry(RedisLockType.SPIN_LOCK, name);
            case "pub-sub" -> lockRegistry(RedisLockType.PUB_SUB_LOCK, name);
            case "shedlock" -> lockShedLock(name);
            case "lock4j" -> lockLock4j(name);
            default -> lockTemplate(name);
        };
    }

    @Override
    void unlock(String kind, String name) {
        unlockCallbacks.get(name).run();
    }

    private String lockRegistry(RedisLockType type, String name) {
        var registry = registries.computeIfAbsent(type, _ -> {
            var newRegistry = new RedisLockRegistry(factory, "app:locks", LEASE.toMillis());
            newRegistry.setRedisLockType(type);
            return newRegistry;
        });
        var lock = registry.obtain(name);
        lock.lock();
        unlockCallbacks.put(name, lock::unlock);
        return (String) new DirectFieldAccessor(registry).getPropertyValue("clientId");
    }

    private String lockShedLock(String name) throws Exception {
        var provider = new RedisLockProvider(factory);
        while (true) {
            SimpleLock lock = provider.lock(new LockConfiguration(Instant.now(), name, LEASE, Duration.ZERO)).orElse(null);
            if (lock != null) {
                unlockCallbacks.put(name, lock::unlock);
                return Utils.getHostname();
            }
            Thread.sleep(100);
        }
    }

    private String lockLock4j(String name) throws Exception {
        var template = new LockTemplate();
        var properties = new Lock4jProperties();
        template.setProperties(properties);
        template.setExecutors(List.of(new RedisTemplateLockExecutor(new StringRedisTemplate(factory), properties)));
        template.afterPropertiesSet();
        LockInfo lock = template.lock(name, LEASE.toMillis(), LEASE.toMillis());
        unlockCallbacks.put(name, () -> {
            if (!template.releaseLock(lock)) {
                throw new IllegalStateException("false");
            }
        });
        return lock.getLockValue();
    }

    /** The default serialiser wraps both the key and the value. */
    private String lockTemplate(String name) throws Exception {
        var template = new RedisTemplate<String, String>();
        template.setConnectionFactory(factory);
        template.afterPropertiesSet();
        String owner = UUID.randomUUID().toString().replace("-", "") + "-" + Thread.currentThread().threadId();
        while (!template.opsForValue().setIfAbsent(name, owner, LEASE)) {
            Thread.sleep(100);
        }
        unlockCallbacks.put(name, () -> template.delete(name));
        return owner;
    }

    void main() throws Exception {
        serveCommands();
    }
}
