#include "core/demo/DemoWorkload.h"

#include "core/demo/SandboxFault.h"
#include "core/demo/Worker.h"

namespace lockscope {
namespace {

QList<Command> buildSeedCommands()
{
    QList<Command> commands{
        // Data keys that resemble locks.
        {"SET", "lease:scheduler", "7c1f0a52-93be-4d0e-8a41-5f2d6c9b03e7", "EX", "86400"},
        {"SET", "account:2291:lock", R"({"reason":"too many attempts"})"},
        {"SET", "user:1042:locked", "1"},
        // Data keys that do not resemble locks.
        {"SADD", "blocklist:ip", "203.0.113.7", "203.0.113.24"},
        {"SET", "clock:offset", "12"},
        {"SET", "user:score", "85"},
        {"HSET", "user:1042", "name", "김민지", "tier", "gold"},
        {"RPUSH", "queue:mail", "welcome:1042", "receipt:8812"},
    };
    for (int i = 0; i < 20; ++i) {
        const QByteArray id = QByteArray::number(540 + i);
        commands.append(Command{"SET", "cache:product:" + id, R"({"sku":)" + id + R"(,"stock":12})", "EX", "86400"});
    }
    return commands;
}

WorkerConfig makePlainConfig(const QByteArray& key, Millis lease, Millis workDuration, const QByteArray& name)
{
    return {.lock = {.key = key, .lease = lease, .retryDelay = 1s}, .workDuration = workDuration, .clientName = name};
}

WorkerConfig makeMailerConfig(const QByteArray& owner)
{
    return {.lock = {.key = "lock:mail:digest", .kind = LockSpec::Kind::Reentrant, .lease = 18s, .retryDelay = 1s},
            .owner = owner,
            .workDuration = 5s,
            .reentrancyDepth = 2,
            .clientName = owner.left(owner.indexOf(':'))};
}

} // namespace

void startDemoWorkload(const MasterConnections& masters, QObject* parent)
{
    for (Connection* master : masters)
        master->sendPipeline(buildSeedCommands(), {});

    injectFault(SandboxFault::NoExpiry, "lock:nightly-report", "batch", masters, parent);
    injectFault(SandboxFault::SplitOwners, "lock:payout:77", "payout", masters, parent);
    injectFault(SandboxFault::DeadHolder, "lock:thumbnail:306", "images", masters, parent);
    injectFault(SandboxFault::Deadlock, "lock:account:12", "transfer", masters, parent);

    // These two workers start after the leaking worker acquires the lock, so that they become waiters.
    const auto startWaiters = [masters, parent] {
        for (const char* name : {"billing-2", "billing-3"})
            new Worker(masters, makeRedissonConfig("lock:invoice:8812", 30s, 8s, name), parent);
    };
    QObject::connect(injectFault(SandboxFault::CountRising, "lock:invoice:8812", "billing", masters, parent),
                     &Worker::acquired, parent, startWaiters, Qt::SingleShotConnection);

    const QList<WorkerConfig> configs{
        makeRedissonConfig("주문:락:1042", 21s, 12s, "orders-1"),
        makeRedissonConfig("주문:락:1042", 21s, 12s, "orders-2"),
        makeRedissonConfig("order:5530", 30s, 24s, "orders-3"),
        makeMailerConfig("mailer-1:3"),
        makeMailerConfig("mailer-2:7"),
        makePlainConfig("lock:stock:sku-551", 6s, 4s, "stock-1"),
        makePlainConfig("lock:stock:sku-551", 6s, 4s, "stock-2"),
        makePlainConfig("lock:export:19", 12s, 20s, "export-1"),
    };
    for (const WorkerConfig& config : configs)
        new Worker(masters, config, parent);
}

} // namespace lockscope
