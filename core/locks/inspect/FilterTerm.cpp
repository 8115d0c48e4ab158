#include "core/locks/inspect/FilterTerm.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

namespace lockscope {

QList<FilterTerm> FilterTerm::parseTerms(const QString& input)
{
    // An unclosed quote means that the user is still typing, so the term is not exact yet.
    static const QRegularExpression termSyntax(R"((?:(key|owner):\s*)?(?:["“](.*?)(?:(["”])(?!\S)|$)|(\S*)))",
                                               QRegularExpression::CaseInsensitiveOption
                                                   | QRegularExpression::UseUnicodePropertiesOption);
    QList<FilterTerm> terms;
    for (const QRegularExpressionMatch& match : termSyntax.globalMatch(input)) {
        const auto field = Field(QStringList{"", "key", "owner"}.indexOf(match.captured(1).toLower()));
        if (const QString text = match.captured(2) + match.captured(4); !text.isEmpty())
            terms.append({text, field, match.hasCaptured(3)});
    }
    return terms;
}

QString FilterTerm::describeSyntax()
{
    return Tr::tr("key: and owner: restrict a term to that field, and quotes make it exact: owner:\"worker-1\"");
}

bool FilterTerm::matches(const QString& candidate) const
{
    return isExact ? candidate == text : candidate.contains(text, Qt::CaseInsensitive);
}

bool FilterTerm::matchesKey(const QString& key) const
{
    return field == Field::Owner ? !isExact && key.contains("owner:" + text, Qt::CaseInsensitive) : matches(key);
}

} // namespace lockscope
