#include "core/base/Unprintable.h"

#include "core/base/Bytes.h"

namespace lockscope {

QString escapeUnprintable(const QString& text, EscapeScope scope)
{
    QString escaped;
    escaped.reserve(text.size());
    for (const char32_t codePoint : text.toUcs4()) {
        const bool isLayout = codePoint == U'\t' || codePoint == U'\n' || codePoint == U'\r';
        const bool isInScope = scope == EscapeScope::All
                                   ? codePoint != U'\\'
                                   : QChar::category(codePoint) == QChar::Other_Control && !isLayout;
        const auto codeUnits = QChar::fromUcs4(codePoint);
        if (isInScope)
            escaped += toDisplayText(QStringView(codeUnits).toUtf8());
        else
            escaped += QStringView(codeUnits);
    }
    return escaped;
}

} // namespace lockscope
