#include "core/locks/record/clip/Pseudonymizer.h"

#include "core/base/Ascii.h"
#include "core/base/KeyValuePairs.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/record/format/RecordingSchema.h"

#include <QMessageAuthenticationCode>

namespace lockscope {
namespace {

bool isCommonWord(const QByteArray& word)
{
    static const QByteArrayList commonWords{"locks", "mutex", "mode", "read", "write", "redisson"};
    return token::isConstant(word) || commonWords.contains(word.toLower());
}

bool isPunctuation(char byte)
{
    return byte >= ' ' && byte <= '~' && !ascii::isAlphanumeric(byte);
}

QByteArrayView getAlphabet(char byte, bool isHex)
{
    if (ascii::isDigit(byte))
        return "0123456789";
    const QByteArrayView letters = ascii::isUpper(byte) ? "ABCDEFGHIJKLMNOPQRSTUVWXYZ" : "abcdefghijklmnopqrstuvwxyz";
    return isHex ? letters.first(6) : letters;
}

class MaskingVisitor {
public:
    explicit MaskingVisitor(Pseudonymizer& pseudonymizer)
        : m_pseudonymizer(pseudonymizer)
    {
    }

    /// Called by RecordingSchema::visitFields().
    void operator()(int /*tag*/, auto&& member) { maskValue(member); }

    template <class T>
    void maskValue(T& value)
    {
        if constexpr (requires { typename T::key_type; }) {
            T maskedContainer;
            for (auto element = value.cbegin(); element != value.cend(); ++element) {
                if constexpr (codec::Map<T>)
                    maskedContainer.insert(getMasked(element.key()), getMasked(*element));
                else if constexpr (!std::is_integral_v<typename T::key_type>) // The hash of a key could be reversed by
                                                                              // guessing.
                    maskedContainer.insert(getMasked(*element));
            }
            value = maskedContainer;
        } else if constexpr (std::ranges::range<T>) {
            for (auto& element : value)
                maskValue(element);
        } else if constexpr (!std::is_scalar_v<T>) {
            RecordingSchema::visitFields(value, *this);
        }
        if constexpr (std::is_same_v<T, NodeLockState>)
            value.serverHash = 0;
        if constexpr (std::is_same_v<T, LockRecord>)
            value.history.stateHash = computeStateHash(value.lock);
    }

    void maskValue(QByteArray& bytes) { bytes = m_pseudonymizer.pseudonymize(bytes); }
    void maskValue(QString& text) { text = m_pseudonymizer.pseudonymize(text); }
    /// A pseudonym for a count would be misleading, so the value is redacted.
    void maskValue(KeySnapshot::Member& member) { member = {getMasked(member.name), redactedValue, member.ttl}; }

    void maskValue(DeploymentSummary& summary)
    {
        const DeploymentSummary original = std::exchange(summary, {});
        summary = {redactedValue, {}, original.keyspaceLabels, original.spansDatabases, {}, true};
        for (const auto& [address, label] : getKeyValuePairs(original.labels))
            summary.labels.insert(getMasked(address), label);
    }

    void maskValue(RecordingSchema::UnmaskedText) { }
    void maskValue(RecordingSchema::WallTime) { }
    void maskValue(std::string_view) { }
    void maskValue(Millis) { }
    void maskValue(Instant) { }
    void maskValue(NodeState::DeniedFeatures) { }

    template <class T>
    void maskValue(std::optional<T>& value)
    {
        if (value)
            maskValue(*value);
    }

    template <class T>
    void maskValue(std::shared_ptr<T>& value)
    {
        if (value)
            value = std::make_shared<T>(getMasked(*value));
    }

    template <class A, class B>
    void maskValue(std::pair<A, B>& pair)
    {
        maskValue(pair.first);
        maskValue(pair.second);
    }

    template <class... T>
    void maskValue(std::variant<T...>& value)
    {
        std::visit([this](auto& alternative) { this->maskValue(alternative); }, value);
    }

    template <class T>
    T getMasked(T value)
    {
        maskValue(value);
        return value;
    }

private:
    Pseudonymizer& m_pseudonymizer;
};

} // namespace

Keyframe Pseudonymizer::pseudonymize(Keyframe keyframe)
{
    keyframe.inspectionState.aliasKeyspaces.clear();
    MaskingVisitor(*this).maskValue(keyframe);
    // The pseudonym of a key need not start with that of its prefix, so recompute the statistics.
    LockStore::Snapshot& locks = keyframe.inspectionState.locks;
    locks.statistics = {};
    for (const RecordPtr& record : std::as_const(locks.records))
        locks.statistics.update(nullptr, record.get(), record->getOldestReadTime());
    return keyframe;
}

Observation Pseudonymizer::pseudonymize(Observation observation)
{
    return MaskingVisitor(*this).getMasked(std::move(observation));
}

QByteArray Pseudonymizer::pseudonymize(const QByteArray& bytes)
{
    QByteArray maskedBytes = bytes.isNull() ? QByteArray() : QByteArray("");
    for (auto wordBegin = bytes.begin(); wordBegin != bytes.end();) {
        const auto wordEnd = std::find_if(wordBegin, bytes.end(), isPunctuation);
        maskedBytes +=
            wordEnd == wordBegin ? QByteArray(1, *wordBegin) : getPseudonym(QByteArray(wordBegin, wordEnd - wordBegin));
        wordBegin = std::max(wordEnd, wordBegin + 1);
    }
    return maskedBytes;
}

QString Pseudonymizer::pseudonymize(const QString& text)
{
    if (!text.contains(u' '))
        return QString::fromUtf8(pseudonymize(text.toUtf8()));
    const QString address = text.section(": ", 0, 0);
    return (address.contains(u' ') ? QString() : pseudonymize(address) + ": ") + redactedValue;
}

QByteArray Pseudonymizer::getPseudonym(const QByteArray& word)
{
    constexpr qsizetype minCollisionFreeLength = 16;
    constexpr int maxAttemptsPerLength = 200;
    if (isCommonWord(word))
        return word;
    if (const auto it = m_pseudonyms.constFind(word); it != m_pseudonyms.cend())
        return *it;

    const bool isHex = std::ranges::all_of(word, ascii::isHexDigit);
    for (int attempt = 0;; ++attempt) {
        const QByteArray paddedWord = word + QByteArray(attempt / maxAttemptsPerLength, word.back());
        QByteArray digest = word + ' ' + QByteArray::number(attempt);
        QByteArray pseudonym;
        for (const char byte : paddedWord) {
            if (pseudonym.size() % 64 == 0)
                digest = QMessageAuthenticationCode::hash(digest, m_secret, QCryptographicHash::Sha512);
            const QByteArrayView alphabet = getAlphabet(byte, isHex);
            pseudonym += alphabet[uchar(digest[pseudonym.size() % 64]) % alphabet.size()];
        }
        if (word.size() >= minCollisionFreeLength)
            return pseudonym;
        if (pseudonym != word && !isCommonWord(pseudonym) && !m_usedPseudonyms.contains(pseudonym)) {
            m_usedPseudonyms += pseudonym;
            return *m_pseudonyms.insert(word, pseudonym);
        }
    }
}

} // namespace lockscope
