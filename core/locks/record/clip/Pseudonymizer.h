#pragma once

#include "core/locks/record/format/Block.h"

#include <QUuid>

namespace lockscope {

/// Replaces each word of the names in a recording with a pseudonym of the same character classes. Within one instance
/// the mapping is one-to-one, so owners, processes and prefixes remain distinguishable. Its key is random and is never
/// stored. Every string is masked unless RecordingSchema marks it as UnmaskedText.
class Pseudonymizer {
public:
    Keyframe pseudonymize(Keyframe keyframe);
    /// A masked key read would no longer be recognised, so pass it through ObservationRedactor first.
    Observation pseudonymize(Observation observation);

    QByteArray pseudonymize(const QByteArray& bytes);
    /// If `text` is a sentence, only a leading address is kept, as a pseudonym.
    QString pseudonymize(const QString& text);

private:
    QByteArray getPseudonym(const QByteArray& word);

    QByteArray m_secret = QUuid::createUuid().toRfc4122();
    QHash<QByteArray, QByteArray> m_pseudonyms; ///< Only for words that are short enough to collide.
    QSet<QByteArray> m_usedPseudonyms;
};

} // namespace lockscope
