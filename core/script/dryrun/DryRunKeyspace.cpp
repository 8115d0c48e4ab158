#include "core/script/dryrun/DryRunKeyspace.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/run/ConsumerGroups.h"

namespace lockscope {
namespace {

qint64 millisOfTime(const Reply& time)
{
    return time[0].bytes.toLongLong() * 1000 + time[1].bytes.toLongLong() / 1000;
}

} // namespace

DryRunKeyspace::DryRunKeyspace(QObject* parent)
    : QObject(parent)
    // Past its time limit a script lets the server write to its clients, so MONITOR keeps up with a long one.
    , m_server({.configuration = {"lua-time-limit 200"}})
{
}

void DryRunKeyspace::reset(const Callback<Result<void>>& done)
{
    m_resetDone = done;
    m_server.start({this, &DryRunKeyspace::restore});
}

void DryRunKeyspace::restore(const Result<void>& started)
{
    if (!started)
        return std::exchange(m_resetDone, {})(started);
    QList<Command> commands{{"FLUSHALL"}};
    for (const KeyCopy& copy : std::as_const(m_copies))
        commands.append(copy.state ? copy.restoreCommand() : Command{"PING"});
    m_server.connection().pipeline(commands, {this, &DryRunKeyspace::onRestored});
}

void DryRunKeyspace::onRestored(const Result<Replies>& replies)
{
    if (!replies)
        return std::exchange(m_resetDone, {})(fail(replies.error()));

    // A dump cannot be read by an older server, nor always by another product.
    m_warnings.clear();
    QList<Command> commands;
    for (qsizetype i = 0; i < m_copies.size(); ++i) {
        if (!replies->at(i + 1).isError())
            continue;
        const KeyCopy& copy = m_copies[i];
        const QString name = displayText(copy.key, 60);
        const QList<Command> rebuild = copy.rebuildCommands();
        if (rebuild.isEmpty()) {
            return std::exchange(m_resetDone, {})(
                fail(Tr::tr("The private server cannot hold %1, of type %2.").arg(name, displayText(copy.state->type)),
                     Error::Kind::Rejected));
        }
        if (copy.state->type == "stream")
            m_warnings.append(Tr::tr("The stream %1 was copied without its consumer groups.").arg(name));
        else if (copy.state->type == "hash")
            m_warnings.append(
                Tr::tr("The hash %1 was copied field by field. If fields have TTLs of their own, those are missing.")
                    .arg(name));
        commands += rebuild;
    }
    m_server.connection().pipeline(commands, {this, &DryRunKeyspace::onRebuilt});
}

void DryRunKeyspace::onRebuilt(const Result<Replies>& replies)
{
    for (const Reply& reply : replies.value_or(Replies())) {
        if (reply.isError()) {
            return std::exchange(m_resetDone, {})(
                fail(Tr::tr("The private server refused a key: %1").arg(displayText(reply.bytes, 200)),
                     Error::Kind::Rejected));
        }
    }
    observe({this, [this](const Observations& observations) {
                 std::exchange(m_resetDone,
                               {})(observations.transform([this](const QList<Observation>& all) { m_before = all; }));
             }});
}

void DryRunKeyspace::observe(const Callback<Observations>& done)
{
    QList<Command> commands;
    for (const KeyCopy& copy : std::as_const(m_copies))
        commands.append(Command{"TYPE", copy.key});
    m_server.connection().pipeline(commands, {this, [this, done](const Result<Replies>& types) {
                                                  types ? observeValues(*types, done) : done(fail(types.error()));
                                              }});
}

void DryRunKeyspace::observeValues(const Replies& types, const Callback<Observations>& done)
{
    constexpr qsizetype perKey = 6;
    QList<Command> commands;
    for (qsizetype i = 0; i < types.size(); ++i) {
        const QByteArray& key = m_copies[i].key;
        commands.append({readValueCommand(key, types[i].bytes),
                         {"DUMP", key},
                         {"TIME"},
                         {"PTTL", key},
                         {"TIME"},
                         createStreamInfoCommand(key)});
    }
    const auto read = [types](const Replies& replies) {
        QList<Observation> observations;
        for (qsizetype i = 0; i < types.size(); ++i) {
            const Replies own = replies.sliced(i * perKey, perKey);
            const qint64 ttl = own[3].integer;
            observations.append({keyStateOf(types[i].bytes, own[0], own[3]), own[1].bytes,
                                 millisOfTime(own[2]) + ttl - 1, millisOfTime(own[4]) + ttl + 1, millisOfTime(own[4])});
            if (std::optional<KeyState>& state = observations.last().state)
                state->consumerGroups = findConsumerGroups(own[5]);
        }
        return observations;
    };
    m_server.connection().pipeline(commands, {this, [this, done, read](const Result<Replies>& replies) {
                                                  replies ? observeFieldExpiries(read(*replies), done)
                                                          : done(fail(replies.error()));
                                              }});
}

void DryRunKeyspace::observeFieldExpiries(const QList<Observation>& observations,
                                          const Callback<Observations>& callback)
{
    constexpr qsizetype firstFieldIndex = 4;
    QList<Command> commands;
    for (qsizetype i = 0; i < observations.size(); ++i) {
        const KeyState state = observations[i].state.value_or(KeyState());
        Command fields;
        for (qsizetype index = 0; state.type == "hash" && index < state.value.elements.size(); index += 2)
            fields.append(state.value[index].bytes);
        commands.append(fields.isEmpty()
                            ? Command{"PING"}
                            : Command{"HPEXPIRETIME", m_copies[i].key, "FIELDS", QByteArray::number(fields.size())}
                                  + fields);
    }
    // A server without field expiry replies with an error, which has no elements.
    const auto addExpiries = [observations, commands](const Replies& replies) {
        QList<Observation> result = observations;
        for (qsizetype i = 0; i < result.size(); ++i) {
            std::optional<KeyState>& state = result[i].state;
            for (qsizetype index = 0; state && index < replies[i].elements.size(); ++index) {
                if (const qint64 unixTimeMs = replies[i][index].integer; unixTimeMs > 0)
                    state->fieldExpiries.insert(commands[i].value(firstFieldIndex + index),
                                                {unixTimeMs, Millis(std::max<qint64>(unixTimeMs - result[i].time, 0))});
            }
        }
        return result;
    };
    m_server.connection().pipeline(commands, {this, [callback, addExpiries](const Result<Replies>& replies) {
                                                  callback(replies.transform(addExpiries));
                                              }});
}

void DryRunKeyspace::compare(const RunReport& report, const Callback<RunReport>& done)
{
    observe({this, [this, report, done](const Observations& after) {
                 if (after)
                     return done(withChanges(report, *after));
                 RunReport partial = report;
                 partial.warnings.append(
                     Tr::tr("The keys could not be read afterwards: %1").arg(after.error().message));
                 done(partial);
             }});
}

RunReport DryRunKeyspace::withChanges(RunReport report, const QList<Observation>& after) const
{
    report.warnings += m_warnings;
    for (qsizetype i = 0; i < after.size(); ++i) {
        const Observation was = m_before.value(i);
        const Observation& is = after[i];
        KeyChange change{m_copies[i].key, was.state, is.state, was.state.has_value() != is.state.has_value()};
        if (was.state && is.state) {
            const bool keepsExpiry = was.state->ttl ? is.state->ttl && is.earliestExpiry <= was.latestExpiry
                                                          && was.earliestExpiry <= is.latestExpiry
                                                    : !is.state->ttl;
            // A stream has more state than its value, and a module's type has no readable value. Other dumps can
            // differ by the order of a hash table.
            const bool comparesDumps = is.state->type == "stream" || is.state->value.isNil();
            change.isChanged = !keepsExpiry || was.state->type != is.state->type || was.state->value != is.state->value
                               || was.state->fieldExpiries != is.state->fieldExpiries
                               || (comparesDumps && was.dump != is.dump);
        }
        if (m_copies[i].state && (!was.state || (!is.state && was.state->ttl && was.earliestExpiry <= is.time)))
            report.warnings.append(
                Tr::tr("The TTL of %1 ran out on the copy meanwhile.").arg(displayText(change.key, 60)));
        report.keys.append(change);
    }
    return report;
}

} // namespace lockscope
