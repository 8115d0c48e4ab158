#pragma once

#include "core/script/run/RunReport.h"

namespace lockscope {

struct FieldChange {
    QString name;
    std::optional<QString> before; ///< Nullopt if the field did not exist.
    std::optional<QString> after;

    bool operator==(const FieldChange&) const = default;
};

struct FieldChangeList {
    QList<FieldChange> changes;
    /// The number of changed fields that are omitted from `changes`, which is limited to about 1,000.
    qsizetype omittedCount = 0;

    /// Returns a message that reports `omittedCount`, or an empty string if it is 0.
    QString formatOmission() const;
};

/// Returns the fields, members, elements or entries whose value or TTL differs in `change`, including those nested in a
/// JSON or MessagePack value.
FieldChangeList computeFieldChanges(const KeyChange& change);

} // namespace lockscope
