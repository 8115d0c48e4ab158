#pragma once

#include <QByteArray>
#include <QJsonObject>
#include <QString>

namespace lockscope {
class LockSource;
}

/// Masks session IDs in standard output, standard error and hook input. A command registers the locks that it has read,
/// and their secrets are then masked in all text.
namespace lockscope::cli {

/// Until this is called, redact() returns its input unchanged.
void enableRedaction();

void registerSecrets(const QByteArray& format, const QByteArray& key);
/// Registers the secrets of all current and future locks of `source`.
void registerSecrets(const LockSource& source);

QByteArray redact(const QByteArray& text);
QString redact(const QString& text);
QJsonObject redact(const QJsonObject& json);

} // namespace lockscope::cli
