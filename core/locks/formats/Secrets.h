#pragma once

#include <QByteArray>
#include <QHash>
#include <QJsonValue>
#include <QList>
#include <QString>

namespace lockscope {

/// Whether to mask the session ids in keys. Output that is shared with other people is redacted; programs need the real
/// keys.
enum class RedactionMode { Unredacted, Redacted };

/// Returns "masked-" and six hex digits of the SHA-256 of `secret`.
QByteArray maskSecret(QByteArrayView secret);
/// Whether `text` contains a result of maskSecret().
bool containsMaskedSecret(const QByteArray& text);
QByteArray replaceMaskedSecrets(QByteArray text, const QByteArray& replacement);

/// Masks the session ids of the added keys, and every `sesskey=` parameter. A leaked session id grants access to its
/// session.
class SecretMask {
public:
    SecretMask() = default;
    SecretMask(const QByteArray& format, const QByteArray& key) { addKey(format, key); }

    /// If `format` is empty, any format may recognise a secret in `key`.
    void addKey(const QByteArray& format, const QByteArray& key);
    /// Whether none of the added keys contained a secret.
    bool isEmpty() const { return getSecretCount() == 0; }
    qsizetype getSecretCount() const { return m_replacementsByPrefix.size() + m_shortReplacements.size(); }

    /// Masks each known id in `text`, even if the id is escaped, truncated or inside a `{"base64":"…"}` of compact
    /// JSON. The same id always gives the same mask, and collisions are rare.
    QByteArray operator()(QByteArray text) const;
    QString operator()(QString text) const;
    QJsonValue operator()(const QJsonValue& json) const;

private:
    struct Replacement {
        QByteArray text;
        QByteArray mask;
    };

    void addReplacement(const Replacement& replacement);

    /// Indexed by the hash of their first bytes, so that masking takes one pass over a text regardless of the number of
    /// secrets.
    QHash<size_t, QList<Replacement>> m_replacementsByPrefix;
    QList<Replacement> m_shortReplacements;
};

} // namespace lockscope
