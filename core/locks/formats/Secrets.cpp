#include "core/locks/formats/Secrets.h"

#include "core/base/Ascii.h"
#include "core/base/Bytes.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Format.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace lockscope {
namespace {

constexpr QByteArrayView maskPrefix = "masked-";
constexpr qsizetype maskDigitCount = 6;
/// A secret of this length does not occur in other text by chance.
constexpr qsizetype indexedPrefixSize = 12;

/// Returns the index of the next result of maskSecret() in `text`, or -1.
qsizetype findMask(const QByteArray& text, qsizetype from)
{
    for (qsizetype index = text.indexOf(maskPrefix, from); index >= 0; index = text.indexOf(maskPrefix, index + 1)) {
        const QByteArray digits = text.mid(index + maskPrefix.size(), maskDigitCount);
        if (digits.size() == maskDigitCount && std::ranges::all_of(digits, ascii::isHexDigit))
            return index;
    }
    return -1;
}

/// A Moodle owner contains the request URL, which includes the session key.
QByteArray maskSessionKeyParameters(QByteArray text)
{
    constexpr QByteArrayView parameter = "sesskey=";
    for (qsizetype index = text.indexOf(parameter); index >= 0; index = text.indexOf(parameter, index)) {
        index += parameter.size();
        const QByteArrayView remainder = QByteArrayView(text).sliced(index);
        const QByteArrayView value =
            remainder.first(std::ranges::find_if_not(remainder, ascii::isAlphanumeric) - remainder.begin());
        if (!value.isEmpty() && !remainder.startsWith(maskPrefix))
            text.replace(index, value.size(), maskSecret(value));
    }
    return text;
}

/// Returns `text` escaped for a JSON string.
QByteArray escapeForJson(const QByteArray& text)
{
    const auto needsEscape = [](char byte) { return byte == '"' || byte == '\\' || uchar(byte) < ' '; };
    if (std::ranges::none_of(text, needsEscape))
        return text;
    return QJsonDocument(QJsonArray{QString::fromUtf8(text)}).toJson(QJsonDocument::Compact).sliced(2).chopped(2);
}

/// Applies `mask` to the decoded bytes of each `{"base64":"…"}` in `text`, as bytesToJson() writes it in compact JSON.
QByteArray maskBase64Values(QByteArray text, const SecretMask& mask)
{
    constexpr QByteArrayView base64Prefix = R"({"base64":")";
    for (qsizetype index = text.indexOf(base64Prefix); index >= 0; index = text.indexOf(base64Prefix, index)) {
        index += base64Prefix.size();
        const qsizetype size = text.indexOf('"', index) - index;
        const QByteArray bytes = size > 0 ? QByteArray::fromBase64(text.sliced(index, size)) : QByteArray();
        if (const QByteArray masked = mask(bytes); masked != bytes)
            text.replace(index, size, masked.toBase64());
    }
    return text;
}

/// Returns the session id in the unwrapped key `name`. If `formatId` is empty, every format is tried.
QByteArray findSecret(const QByteArray& formatId, const QByteArray& name)
{
    QByteArray secret = extractSecret(name);
    if (const Format* format = secret.isEmpty() ? findFormat(formatId) : nullptr)
        return format->extractSecret(name);
    for (size_t index = 0; formatId.isEmpty() && secret.isEmpty() && index < getAllFormats().size(); ++index)
        secret = getAllFormats()[index]->extractSecret(name);
    return secret;
}

} // namespace

QByteArray maskSecret(QByteArrayView secret)
{
    const QByteArray digest = QCryptographicHash::hash(secret, QCryptographicHash::Sha256).toHex();
    return maskPrefix.toByteArray() + digest.first(maskDigitCount);
}

bool containsMaskedSecret(const QByteArray& text)
{
    return findMask(text, 0) >= 0;
}

QByteArray replaceMaskedSecrets(QByteArray text, const QByteArray& replacement)
{
    for (qsizetype index = findMask(text, 0); index >= 0; index = findMask(text, index + replacement.size()))
        text.replace(index, maskPrefix.size() + maskDigitCount, replacement);
    return text;
}

void SecretMask::addKey(const QByteArray& format, const QByteArray& key)
{
    const QByteArray name = unwrapKey(key);
    const QByteArray secret = findSecret(format, name);
    if (secret.isEmpty())
        return;
    const Replacement storedForm =
        secret.size() >= indexedPrefixSize
            ? Replacement{secret, maskSecret(secret)}
            : Replacement{name, QByteArray(name).replace(name.lastIndexOf(secret), secret.size(), maskSecret(secret))};
    const Replacement displayedForm{toDisplayText(storedForm.text).toUtf8(), toDisplayText(storedForm.mask).toUtf8()};
    for (const Replacement& replacement : {storedForm, displayedForm}) {
        addReplacement(replacement);
        addReplacement({escapeForJson(replacement.text), escapeForJson(replacement.mask)});
    }
}

void SecretMask::addReplacement(const Replacement& replacement)
{
    QList<Replacement>& list =
        replacement.text.size() < indexedPrefixSize
            ? m_shortReplacements
            : m_replacementsByPrefix[qHash(QByteArrayView(replacement.text).first(indexedPrefixSize))];
    if (std::ranges::contains(list, replacement.text, &Replacement::text))
        return;
    // Sort by descending length, because one secret may be a prefix of another.
    list.insert(std::ranges::find_if(
                    list, [&](const Replacement& other) { return other.text.size() < replacement.text.size(); }),
                replacement);
}

QByteArray SecretMask::operator()(QByteArray text) const
{
    for (qsizetype index = 0; !m_replacementsByPrefix.isEmpty() && index + indexedPrefixSize <= text.size(); ++index) {
        const QByteArrayView remainder = QByteArrayView(text).sliced(index);
        for (const Replacement& replacement : m_replacementsByPrefix.value(qHash(remainder.first(indexedPrefixSize)))) {
            // A key that was truncated for display ends in an ellipsis, after a prefix of the secret.
            const qsizetype commonSize = std::ranges::mismatch(remainder, replacement.text).in1 - remainder.begin();
            if (commonSize == replacement.text.size()
                || (commonSize >= indexedPrefixSize && remainder.sliced(commonSize).startsWith("…"))) {
                text.replace(index, commonSize, replacement.mask);
                index += replacement.mask.size() - 1;
                break;
            }
        }
    }
    for (const Replacement& replacement : m_shortReplacements)
        text.replace(replacement.text, replacement.mask);
    return maskBase64Values(maskSessionKeyParameters(std::move(text)), *this);
}

QString SecretMask::operator()(QString text) const
{
    if (!isEmpty() || text.contains(u"sesskey="))
        text = QString::fromUtf8((*this)(text.toUtf8()));
    return text;
}

QJsonValue SecretMask::operator()(const QJsonValue& json) const
{
    if (json.isString())
        return (*this)(json.toString());
    if (json.isArray()) {
        QJsonArray masked;
        for (const QJsonValue element : json.toArray())
            masked += (*this)(element);
        return masked;
    }
    QJsonObject object = json.toObject();
    if (const QJsonValue encoded = object.value("base64"); encoded.isString())
        return QJsonObject{{"base64", QString::fromLatin1((*this)(bytesFromJson(json)).toBase64())}};
    for (QJsonValueRef member : object)
        member = (*this)(QJsonValue(member));
    return json.isObject() ? object : json;
}

} // namespace lockscope
