#pragma once

#include <QStringList>

namespace lockscope {

/// Encodes `rows` as RFC 4180 CSV in UTF-8, with the byte order mark that spreadsheets require. A cell that a
/// spreadsheet would evaluate as a formula is prefixed with an apostrophe.
QByteArray toCsv(const QList<QStringList>& rows);

} // namespace lockscope
