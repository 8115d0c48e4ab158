#include "core/locks/trace/capture/OwnerRedaction.h"

#include "core/base/Ascii.h"
#include "core/keys/KeyNameHints.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/trace/OwnerTokens.h"
#include "core/redis/MonitorLine.h"

#include <QCryptographicHash>
#include <QMessageAuthenticationCode>
#include <QRegularExpression>
#include <QUuid>

namespace lockscope::trace {
namespace {

/// Whether `key` contains a word such as "token" or "otp", delimited by punctuation or by camelCase.
bool hasCredentialWord(const QByteArray& key)
{
    static const QRegularExpression pattern(
        "(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
        "(?i:token|otp|code|pin|secret|password|passwd|pwd|sess|session|o?auth|api.?key|nonce|ticket|(?:pw)?reset|"
        "verify|verification|invite|jwt|bearer|captcha|csrf|credential|cookie|login|magic|confirm|activation|cache)"
        "s?(?![a-z])");
    return pattern.match(QString::fromLatin1(key)).hasMatch();
}

bool isOwnerPublic(const QByteArray& key, const QByteArray& owner, const LockRules& rules)
{
    const QByteArray text = unwrapToken(stripOwnerRole(owner));
    if (token::isConstant(text) || token::isShedLock(text) || !token::parseOrigin(text).process.isEmpty())
        return true;
    const QByteArray name = unwrapKey(key);
    // Weak hints such as "locked" and "lease" often name the status of a credential.
    if (nameSuggestsLock(key, rules) && (getNameHint(name) != NameHint::Weak || !hasCredentialWord(name)))
        return true;
    if (hasCustomTransitions(key) || fieldSuggestsLock(stripOwnerRole(owner))
        || std::ranges::any_of(rules.locks, [&](const auto& rule) { return matchesKeyPattern(rule.pattern, key); }))
        return true;
    // The tokens that redis-py, Spring Integration and redsync generate.
    if (token::startsWithUuid(text) || token::isUuid4(text) || token::isRecentUuid1(text)
        || token::isBase64(text, 22, "=="))
        return !hasCredentialWord(name);
    if (!valueMaySuggestLock(owner))
        return false;
    const std::optional<LockState> state =
        recogniseLock({.mainKey = {.key = key, .type = KeyType::String, .ttl = Millis(1000), .value = owner}}, rules);
    return state && state->confidence == Confidence::Certain;
}

} // namespace

QByteArray redactOwner(const QByteArray& key, const QByteArray& owner, const LockRules& rules)
{
    return isOwnerPublic(key, owner, rules) ? owner : computeOwnerMask(owner);
}

QByteArray computeOwnerMask(const QByteArray& owner)
{
    static const QByteArray processKey = QUuid::createUuid().toRfc4122();
    const QByteArray text = unwrapToken(owner);
    const bool isRandom = token::isRandomToken(text) && !token::isNumber(text);
    const QByteArray mask =
        maskSecret(isRandom ? text : QMessageAuthenticationCode::hash(text, processKey, QCryptographicHash::Sha256));
    return text == owner ? mask : '"' + mask + '"';
}

CapturedCommandPtr redactCommand(const CapturedCommandPtr& command, const QByteArray& value, const QByteArray& mask)
{
    const QByteArray escapedMask = QByteArray(mask).replace("\"", "\\\"");
    QByteArrayList lines;
    for (const QByteArray& line : command->text.split('\n')) {
        MonitorArguments parsedArguments;
        if (!parseMonitorArguments(line, parsedArguments))
            continue;
        QByteArrayList arguments;
        for (const MonitorArgument& argument : parsedArguments)
            arguments += !arguments.isEmpty() && argument.unescapeShallow() == value ? escapedMask
                                                                                     : argument.escaped.toByteArray();
        lines += '"' + arguments.join("\" \"") + '"';
    }
    return std::make_shared<const CapturedCommand>(
        CapturedCommand{command->time, command->client, command->scriptId, lines.join('\n')});
}

} // namespace lockscope::trace
