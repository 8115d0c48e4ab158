#pragma once

#include "core/base/ApplicationInfo.h"
#include "tests/support/Paths.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lockscope::test {

/// The last release that wrote version 1 of the recording.
inline constexpr auto lastVersion1Release = "0.1.0-89862d1";

/// Returns the path of a test data file that the version `release` wrote, or that stores the output of that version.
inline QString getReleasedPath(const QString& relativePath, const QString& release = "0.1.0")
{
    return getSourcePath("tests/data/released/" + release + u'/' + relativePath);
}

/// Copies the contents of getReleasedPath(`directory`) into `target`, recursively. Returns false if the directory is
/// missing or a copy fails.
[[nodiscard]] inline bool copyReleasedFiles(const QString& directory, const QDir& target)
{
    const QDir source(getReleasedPath(directory));
    for (QDirIterator files(source.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QFileInfo targetFile(target, source.relativeFilePath(files.next()));
        if (!target.mkpath(targetFile.absolutePath()) || !QFile::copy(files.filePath(), targetFile.filePath()))
            return false;
    }
    return source.exists();
}

/// Parses each non-empty line of `text` as a JSON object.
inline QJsonArray parseJsonLines(const QByteArray& text)
{
    QJsonArray objects;
    for (const QByteArray& line : text.split('\n')) {
        if (!line.isEmpty())
            objects.append(QJsonDocument::fromJson(line).object());
    }
    return objects;
}

/// The differences allowed between the JSON of a released version and that of a later version. Added fields are always
/// allowed.
struct CompatibilityTolerance {
    /// Names of fields whose value may change if the type does not. Objects are still compared field by field.
    QStringList variableFields;
    QStringList extensibleArrays; ///< Names of arrays that may gain elements at any index.

    /// Describes the first value of `expected` that is missing or different in `actual`. Returns an empty string if
    /// they are compatible.
    QString findFirstMismatch(const QJsonValue& expected, const QJsonValue& actual, const QString& path = {}) const
    {
        const QString fieldName = path.section(u'/', -1);
        const auto formatMismatch = [&] {
            const auto formatJson = [](const QJsonValue& value) {
                return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).chopped(1).sliced(1);
            };
            return path + " was " + formatJson(expected) + ", and is "
                   + (actual.isUndefined() ? "missing" : formatJson(actual));
        };
        if (expected.type() != actual.type())
            return formatMismatch();
        if (variableFields.contains(fieldName) && !expected.isObject())
            return {};
        if (expected.isObject()) {
            for (const QString& field : expected.toObject().keys()) {
                if (QString mismatch = findFirstMismatch(expected[field], actual[field], path + u'/' + field);
                    !mismatch.isEmpty())
                    return mismatch;
            }
            return {};
        }
        if (!expected.isArray())
            return expected == actual ? QString() : formatMismatch();

        const QJsonArray elements = actual.toArray();
        qsizetype extraCount = elements.size() - expected.toArray().size();
        if (extraCount < 0 || (extraCount > 0 && !extensibleArrays.contains(fieldName)))
            return formatMismatch();
        for (qsizetype matchedCount = 0, i = 0; matchedCount < expected.toArray().size(); ++i) {
            QString mismatch =
                findFirstMismatch(expected[matchedCount], elements.at(i), path + u'/' + QString::number(matchedCount));
            if (mismatch.isEmpty())
                ++matchedCount;
            else if (extraCount-- == 0)
                return mismatch;
        }
        return {};
    }
};

} // namespace lockscope::test
