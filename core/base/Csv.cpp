#include "core/base/Csv.h"

#include "core/base/Unprintable.h"

#include <algorithm>

namespace lockscope {
namespace {

QString formatCsvCell(QString text)
{
    text = escapeUnprintable(text, EscapeScope::ControlCharacters);
    const QStringView trimmedText = QStringView(text).trimmed();
    if (!trimmedText.isEmpty() && QStringView(u"=+-@").contains(trimmedText.front()))
        text.prepend(u'\'');
    if (std::ranges::none_of(std::as_const(text),
                             [](QChar character) { return QStringView(u",;\t\"\r\n").contains(character); }))
        return text;
    return u'"' + text.replace(u'"', QLatin1String(R"("")")) + u'"';
}

} // namespace

QByteArray toCsv(const QList<QStringList>& rows)
{
    QString text(QChar::ByteOrderMark);
    for (QStringList cells : rows) {
        std::ranges::transform(cells, cells.begin(), formatCsvCell);
        text += cells.join(u',') + "\r\n";
    }
    return text.toUtf8();
}

} // namespace lockscope
