#pragma once

#include <QStringList>

namespace lockscope {

/// One term of a filter: `worker`, `"worker-1"`, `owner:worker` or `key:"a b"`.
struct FilterTerm {
    enum class Field { Any, Key, Owner };

    QString text;
    Field field = Field::Any;
    bool isExact = false; ///< A quoted term must equal the whole text. Other terms match any substring, ignoring case.

    static QList<FilterTerm> parseTerms(const QString& input);
    /// Returns a translated one-line summary of the syntax that parseTerms() accepts.
    static QString describeSyntax();

    bool matches(const QString& candidate) const;
    /// An `owner:` term also matches a key that contains the term with its `owner:` prefix.
    bool matchesKey(const QString& key) const;

    bool operator==(const FilterTerm&) const = default;
};

} // namespace lockscope
