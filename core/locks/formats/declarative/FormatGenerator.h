#pragma once

#include "core/locks/formats/KeySnapshot.h"

#include <QJsonObject>

namespace lockscope {

/// Generates an initial format file for locks like `example`, which may be an absent key.
QJsonObject generateFormatDraft(const KeySnapshot& example);

/// Returns the JSON fields that locate the owner, count and times for `release`. See getReleaseNames().
QStringList getStorageFields(const QString& release);
/// Returns `draft` with the new `release`, and without the fields that apply only to the previous one.
QJsonObject changeRelease(QJsonObject draft, const QString& release);

/// Describes the storage layout of `release`, and the effect of releasing such a lock.
QString describeRelease(const QString& release);

} // namespace lockscope
