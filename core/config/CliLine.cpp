#include "core/config/CliLine.h"

#include "core/base/Tr.h"
#include "core/redis/Url.h"

#include <QDir>
#include <QRegularExpression>

namespace lockscope {
namespace {

/// Splits `line` as a POSIX shell does. QProcess::splitCommand() does not support single quotes.
Result<QStringList> splitShellArguments(const QString& line)
{
    QStringList arguments;
    bool isInArgument = false;
    QChar quoteCharacter;
    for (qsizetype i = 0; i < line.size(); ++i) {
        const QChar character = line.at(i);
        const QChar nextCharacter = i + 1 < line.size() ? line.at(i + 1) : QChar();
        if (quoteCharacter.isNull() && character.isSpace()) {
            isInArgument = false;
            continue;
        }
        if (!isInArgument && character == u'#')
            break;
        if (!std::exchange(isInArgument, true))
            arguments.emplaceBack();

        if (character == u'$' && quoteCharacter != u'\''
            && (nextCharacter.isLetter() || QStringView(u"_{(").contains(nextCharacter))) {
            return fail(Tr::tr("A $ starts a shell variable, which cannot be expanded here. Substitute its value, or "
                               "put a literal $ in single quotes."));
        }
        if (character == u'\\' && !nextCharacter.isNull()
            && (quoteCharacter.isNull() || (quoteCharacter == u'"' && QStringView(u"\"\\$`").contains(nextCharacter))))
            arguments.last() += line.at(++i);
        else if (quoteCharacter.isNull() && (character == u'"' || character == u'\''))
            quoteCharacter = character;
        else if (character == quoteCharacter)
            quoteCharacter = QChar();
        else
            arguments.last() += character;
    }
    if (!quoteCharacter.isNull())
        return fail(Tr::tr("A quote is not closed."));
    return arguments;
}

/// Applies a redis-cli option that takes a value.
Result<void> applyCliOption(const QString& option, const QString& value, Endpoint& endpoint,
                            IgnoredSettings& ignoredSettings)
{
    if (option == "-u") {
        const auto url = parseUrl(value, ignoredSettings);
        if (!url)
            return fail(url.error());
        const Endpoint previousEndpoint = std::exchange(endpoint, *url);
        endpoint.tls = previousEndpoint.tls;
        endpoint.tls.isEnabled |= url->tls.isEnabled;
        endpoint.user = url->user.isEmpty() ? previousEndpoint.user : url->user;
        endpoint.password = url->password.isEmpty() ? previousEndpoint.password : url->password;
        if (!url->hasExplicitDatabase() && previousEndpoint.hasExplicitDatabase())
            endpoint.setExplicitDatabase(previousEndpoint.database);
    } else if (option == "-h" || option == "-p") {
        const QString host = option == "-h" ? value : endpoint.host;
        const QString port = option == "-p" ? value : QString::number(endpoint.port);
        const auto address = parseAddress((host.contains(u':') ? u'[' + host + u']' : host) + u':' + port);
        if (!address)
            return fail(address.error());
        endpoint.host = address->host;
        endpoint.port = address->port;
    } else if (option == "-n") {
        bool isNumber = false;
        endpoint.setExplicitDatabase(value.toInt(&isNumber));
        if (!isNumber || endpoint.database < 0)
            return fail(Tr::tr("-n needs the number of a database."));
    } else if (option == "-a" || option == "--pass") {
        endpoint.password = value.toUtf8();
    } else if (option == "--user") {
        endpoint.user = value.toUtf8();
    } else if (option == "-s") {
        endpoint.socketPath = expandShellPath(value);
    } else if (option == "--sni") {
        endpoint.tls.serverName = value;
    } else if (option == "--cacert") {
        endpoint.tls.caFile = expandShellPath(value);
    } else if (option == "--cert") {
        endpoint.tls.certificateFile = expandShellPath(value);
    } else if (option == "--key") {
        endpoint.tls.keyFile = expandShellPath(value);
    } else if (!QStringList{"-r", "-i", "-d", "-t", "--pattern", "--count"}.contains(option)) {
        return fail(Tr::tr("The line has an option of redis-cli that Lockscope does not know. It reads -h, -p, -s, -u, "
                           "-n, -a, --user, --pass, --tls, --sni, --cacert, --cert, --key and --insecure."));
    }
    return {};
}

Result<Endpoint> parseCliArguments(const QStringList& arguments, qsizetype programIndex,
                                   IgnoredSettings& ignoredSettings)
{
    static const QStringList ignoredOptions{"-c",     "-2",     "-3",        "-4",        "-6",
                                            "-e",     "--raw",  "--no-raw",  "--csv",     "--json",
                                            "--scan", "--stat", "--latency", "--verbose", "--no-auth-warning"};
    Endpoint endpoint{.host = "127.0.0.1"};
    for (const QString& leadingArgument : arguments.first(programIndex)) {
        if (QStringList{"ssh", "kubectl", "oc", "docker", "podman"}.contains(leadingArgument)) {
            return fail(Tr::tr("This line runs redis-cli on another machine. Give an address that can be reached from "
                               "here, or use the SSH tunnel."));
        }
        if (leadingArgument.startsWith("REDISCLI_AUTH="))
            endpoint.password = leadingArgument.section(u'=', 1).toUtf8();
    }
    // The first argument that is not an option starts a Redis command.
    for (qsizetype i = programIndex + 1; i < arguments.size() && arguments.at(i).startsWith(u'-'); ++i) {
        const QString& option = arguments.at(i);
        if (option == "--tls") {
            endpoint.tls.isEnabled = true;
        } else if (option == "--insecure") {
            endpoint.tls.shouldVerifyPeer = false;
        } else if (option == "--askpass") {
            endpoint.isPasswordMissing = true;
        } else if (!ignoredOptions.contains(option)) {
            if (const auto applyResult = applyCliOption(option, arguments.value(++i), endpoint, ignoredSettings);
                !applyResult)
                return fail(applyResult.error());
            if (i == arguments.size())
                return fail(Tr::tr("%1 needs a value.").arg(option));
        }
    }
    return endpoint;
}

} // namespace

bool isCliLine(const QString& line)
{
    static const QRegularExpression commandPattern(R"((?:\A|\s)(?:[^\s:]*/)?(?:redis|valkey)-cli(?:\s|\z))");
    return line.contains(commandPattern);
}

Result<Endpoint> parseCliLine(const QString& line, IgnoredSettings& ignoredSettings)
{
    static const QRegularExpression programPattern(R"((?:.*/)?(?:redis|valkey)-cli)");
    return splitShellArguments(line).and_then([&ignoredSettings](const QStringList& arguments) {
        return parseCliArguments(arguments, std::max<qsizetype>(0, arguments.indexOf(programPattern)), ignoredSettings);
    });
}

QString expandShellPath(const QString& path)
{
    return QFileInfo(path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path).absoluteFilePath();
}

} // namespace lockscope
