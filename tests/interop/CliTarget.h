#pragma once

#include "core/base/Bytes.h"
#include "tests/support/Cli.h"

#include <QJsonArray>

namespace lockscope::test {

/// Returns the stored owner bytes of each holder of `lock`, an object in the JSON output of the CLI.
inline QByteArrayList parseHolderOwners(const QJsonValue& lock)
{
    QByteArrayList owners;
    for (const auto& holder : lock["holders"].toArray())
        owners += bytesFromJson(holder.toObject().value("owner"));
    return owners;
}

/// Runs lockscope-cli against the servers in `arguments`.
struct CliTarget {
    QStringList arguments;

    QJsonObject runJsonCommand(const QStringList& command) const
    {
        return runCli(command + arguments << "--json" << "--show-secrets").parseJson();
    }

    QJsonArray listLocks(const QStringList& options = {}) const
    {
        return runJsonCommand(QStringList{"locks"} + options).value("locks").toArray();
    }

    /// Returns the owners of `key`, or an empty list if `key` is not listed.
    QByteArrayList findOwners(const QByteArray& key) const
    {
        for (const QJsonValue lock : listLocks()) {
            if (bytesFromJson(lock["key"]) == key)
                return parseHolderOwners(lock);
        }
        return {};
    }

    /// Returns the outcome id.
    QString releaseLock(const QByteArray& key, const QByteArray& owner, const QStringList& options = {}) const
    {
        const QStringList command{"release",         "--yes",   "--quoted-input",   "--key",
                                  toQuotedText(key), "--owner", toQuotedText(owner)};
        return runJsonCommand(command + options).value("outcome").toString();
    }

    /// Returns the confirmation text that precedes a release. The release is declined.
    QByteArray previewRelease(const QByteArray& key, const QByteArray& owner) const
    {
        const QStringList command{"release",         "--quoted-input", "--key",
                                  toQuotedText(key), "--owner",        toQuotedText(owner)};
        return runCli(command + arguments).stdoutData;
    }

    /// Returns the outcome id for each lock.
    QStringList releaseAllByOwner(const QByteArray& owner) const
    {
        const QJsonObject resultJson =
            runJsonCommand({"release", "--yes", "--quoted-input", "--all-of", toQuotedText(owner)});
        QStringList outcomes;
        for (const auto& lock : resultJson.value("locks").toArray())
            outcomes += lock.toObject().value("outcome").toString();
        return outcomes;
    }
};

} // namespace lockscope::test
