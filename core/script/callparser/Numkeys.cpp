#include "core/script/callparser/Numkeys.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/semantic/RequiredReferences.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

/// Returns `call` with the numkeys closest to `preferredNumkeys` that binds the references of its script.
ScriptCall adjustNumkeys(const ScriptCall& call, qsizetype preferredNumkeys)
{
    const SemanticModel model(call.script, call.function);
    return withNumkeys(call, findMatchingNumkeys(model, withNumkeys(call, preferredNumkeys))
                                 .value_or(model.getMaxIndex(ArgumentTable::Keys)));
}

/// On entry, `call.argv` contains all arguments that follow `numkeys`.
EvalParseError fixNonIntegerNumkeys(ScriptCall& call, const QByteArray& numkeys)
{
    static const QRegularExpression lenientNumberPattern(R"(^\s*\+?(\d+)(?:\.0*|e0)?[\s,;]*$)");
    EvalParseError error{EvalParseError::Kind::NumkeysNotInteger, call.function.isEmpty()
                                                                      ? "ERR value is not an integer or out of range"
                                                                      : "ERR Bad number of keys provided"};
    const QString numkeysText = toDisplayText(numkeys, 40);

    const auto numberMatch =
        lenientNumberPattern.match(QString::fromUtf8(numkeys).normalized(QString::NormalizationForm_KC));
    if (numberMatch.hasMatch() || numkeys.contains("numkeys")) {
        bool isValidCount = false;
        const qsizetype keyCount = numberMatch.captured(1).toLongLong(&isValidCount);
        call = isValidCount ? withNumkeys(call, keyCount) : adjustNumkeys(call, 1);
        error.reason = Tr::tr("numkeys is \"%1\", but Redis accepts only a non-negative integer such as 0, 1 or 2.")
                           .arg(numkeysText);
        error.fixLabel = Tr::tr("Set numkeys to %1").arg(call.keys.size());
        return error;
    }

    call.argv.prepend(numkeys);
    error.reason = Tr::tr("Expected numkeys, but found \"%1\". After the script comes the number of keys, then the "
                          "keys, then the other arguments.")
                       .arg(numkeysText);
    if (SemanticModel(call.script).syntaxError() || call.script == "return") {
        error.reason += u' ' + Tr::tr("A script with spaces in it needs quotes around it.");
        return error;
    }
    const qsizetype commaIndex = call.argv.indexOf(",");
    if (commaIndex >= 0)
        call.argv.removeAt(commaIndex);
    call = commaIndex >= 0 ? withNumkeys(call, commaIndex) : adjustNumkeys(call, 1);
    error.fixLabel = Tr::tr("Insert numkeys %1").arg(call.keys.size());
    return error;
}

} // namespace

std::optional<qint64> parseRedisInteger(const QByteArray& text)
{
    const qint64 value = text.toLongLong();
    return QByteArray::number(value) == text ? std::optional(value) : std::nullopt;
}

std::optional<EvalParseError> bindArguments(ScriptCall& call, const QByteArray& numkeys, QByteArrayList arguments)
{
    call.keys.clear();
    call.argv = std::move(arguments);
    const std::optional<qint64> keyCount = parseRedisInteger(numkeys);
    if (!keyCount)
        return fixNonIntegerNumkeys(call, numkeys);

    const qsizetype argumentCount = call.argv.size();
    const bool isValid = *keyCount >= 0 && *keyCount <= argumentCount;
    call = isValid ? withNumkeys(call, *keyCount) : adjustNumkeys(call, *keyCount);
    if (isValid)
        return std::nullopt;

    const QString fixLabel = Tr::tr("Set numkeys to %1").arg(call.keys.size());
    if (*keyCount < 0) {
        return EvalParseError{EvalParseError::Kind::NumkeysNegative, "ERR Number of keys can't be negative",
                              Tr::tr("numkeys counts the keys, so it is 0 or more."), fixLabel};
    }
    const QString reason =
        argumentCount == 0 ? Tr::tr("numkeys is %1, but no argument follows it.").arg(*keyCount)
        : argumentCount == 1
            ? Tr::tr("numkeys is %1, but only 1 argument follows it.").arg(*keyCount)
            : Tr::tr("numkeys is %1, but only %2 arguments follow it.").arg(*keyCount).arg(argumentCount);
    return EvalParseError{EvalParseError::Kind::NumkeysTooLarge,
                          "ERR Number of keys can't be greater than number of args", reason, fixLabel};
}

ScriptCall withNumkeys(const ScriptCall& call, qsizetype numkeys)
{
    const QByteArrayList arguments = call.keys + call.argv;
    numkeys = std::clamp<qsizetype>(numkeys, 0, arguments.size());
    return call.withArguments(arguments.first(numkeys), arguments.sliced(numkeys));
}

QString formatCommaSyntax(const ScriptCall& call)
{
    return toDisplayText((call.keys + QByteArrayList{","} + call.argv).join(' '), 60);
}

QString describeSplit(const ScriptCall& call)
{
    const qsizetype keyCount = call.keys.size();
    const qsizetype argvCount = call.argv.size();
    if (keyCount + argvCount == 0)
        return Tr::tr("Nothing follows numkeys, so KEYS and ARGV are both empty.");
    if (keyCount == 0) {
        return formatPlural(argvCount, Tr::tr("numkeys is 0, so KEYS is empty and the %1 argument becomes ARGV[1]."),
                            Tr::tr("numkeys is 0, so KEYS is empty and all %1 arguments become ARGV."));
    }
    if (argvCount == 0) {
        return formatPlural(keyCount, Tr::tr("The %1 argument after numkeys becomes KEYS[1]; ARGV is empty."),
                            Tr::tr("All %1 arguments after numkeys become KEYS; ARGV is empty."));
    }
    if (keyCount == 1 && argvCount == 1)
        return Tr::tr("The first argument after numkeys becomes KEYS[1]; the other becomes ARGV[1].");
    if (keyCount == 1)
        return Tr::tr("The first argument after numkeys becomes KEYS[1]; the other %1 become ARGV.").arg(argvCount);
    if (argvCount == 1)
        return Tr::tr("The first %1 arguments after numkeys become KEYS; the last becomes ARGV[1].").arg(keyCount);
    return Tr::tr("The first %1 arguments after numkeys become KEYS; the other %2 become ARGV.")
        .arg(keyCount)
        .arg(argvCount);
}

} // namespace lockscope
