#include "core/redis/Address.h"

#include "core/base/Tr.h"

#include <QHostAddress>
#include <QRegularExpression>

namespace lockscope {
namespace {

bool isValidHost(const QString& text)
{
    static const QRegularExpression hostNamePattern(R"(\A[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,252}\z)");
    return text.contains(u':') ? !text.contains(u' ') && !QHostAddress(text).isNull()
                               : hostNamePattern.match(text).hasMatch();
}

bool isValidPort(qint64 number)
{
    return number > 0 && number <= 65535;
}

} // namespace

QString Address::toString() const
{
    return (host.contains(u':') ? QStringLiteral("[%1]:%2") : QStringLiteral("%1:%2")).arg(host, QString::number(port));
}

Result<Address> parseAddress(const QString& text, quint16 defaultPort)
{
    static const QRegularExpression addressPattern(R"(\A(?|\[([^\]]*)\]|([^:\[\]]*))(?::([^:]*))?\z)");
    const QRegularExpressionMatch match = addressPattern.match(text.trimmed());
    if (!match.hasMatch())
        return fail(Tr::tr("Expected host:port. An IPv6 address goes in brackets, as in [::1]:6379."));
    const QString host = match.captured(1);
    if (host.isEmpty())
        return fail(Tr::tr("The host is missing: expected redis://[user:password@]host[:port][/db] or host:port."));
    if (!isValidHost(host))
        return fail(Tr::tr("The host is neither a name nor an IP address."));
    const qint64 port = match.hasCaptured(2) ? match.captured(2).toLongLong() : defaultPort;
    if (!isValidPort(port))
        return fail(Tr::tr("The port must be a number from 1 to 65535."));
    return Address{host.contains(u':') ? host : host.toLower(), quint16(port)};
}

std::optional<Address> parseAnnouncedAddress(const QByteArray& host, qint64 port)
{
    const QString text = QString::fromUtf8(host.left(300));
    if (!isValidPort(port) || !(text.isEmpty() || isValidHost(text)))
        return std::nullopt;
    return Address{text.contains(u':') ? text : text.toLower(), quint16(port)};
}

std::optional<Address> parseAnnouncedAddress(const QByteArray& hostAndPort)
{
    const qsizetype colonIndex = hostAndPort.lastIndexOf(':');
    if (colonIndex < 0)
        return std::nullopt;
    return parseAnnouncedAddress(hostAndPort.left(colonIndex), hostAndPort.mid(colonIndex + 1).toLongLong());
}

} // namespace lockscope
