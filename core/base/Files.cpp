#include "core/base/Files.h"

#include "core/base/AtomicFile.h"
#include "core/base/Platform.h"
#include "core/base/Tr.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStringDecoder>

#include <filesystem>

namespace lockscope {

namespace {

Result<void> replaceFile(const QString& path, const QByteArray& contents, AtomicFile::Permissions permissions)
{
    AtomicFile file(path, permissions);
    file.write(contents);
    return file.commit();
}

} // namespace

Result<void> writeFile(const QString& path, const QByteArray& contents)
{
    return replaceFile(path, contents, AtomicFile::Permissions::Default);
}

Result<void> checkReplaceable(const QString& path, const QString& signaturePattern, const QString& fileTypeName)
{
    const QFileInfo info(path);
    if (!info.exists() || (info.isFile() && info.size() == 0))
        return {};
    QFile file(path);
    if (info.isFile() && file.open(QIODevice::ReadOnly)
        && QString::fromUtf8(file.read(4096)).contains(QRegularExpression("\\A" + signaturePattern)))
        return {};
    return fail(Tr::tr("%1 is not a %2 file, and was not replaced. Choose another path.").arg(path, fileTypeName));
}

Result<void> appendLines(const QString& path, QByteArray lines)
{
    const auto makeWriteError = [&](const QString& cause) {
        return fail(Tr::tr("Could not write %1: %2").arg(path, cause));
    };
    constexpr QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        return makeWriteError(Tr::tr("It is not a regular file."));
    if (const Result<void> createResult = createDirectory(info.path()); !createResult)
        return createResult;
    QFile file(path);
    if (!file.open(QIODevice::ReadWrite | QIODevice::Append | QIODevice::Unbuffered, ownerOnly)
        || !file.setPermissions(ownerOnly))
        return makeWriteError(file.errorString());

    const qint64 size = file.size();
    if (size > 0 && file.seek(size - 1) && file.read(1) != "\n")
        lines.prepend('\n'); // Terminates a partial last line, so that it does not corrupt the new lines.
    // The kernel never interleaves single writes to a file opened with O_APPEND, so processes need no lock. After a
    // partial write, QFile reports no error; the cause is only in errno.
    if (file.write(lines) != lines.size() || !platform::flushToDisk(file.handle())
        || (size == 0 && !platform::flushToDisk(info.path())))
        return makeWriteError(qt_error_string());
    return {};
}

Result<void> createDirectory(const QString& path)
{
    std::error_code error;
    std::filesystem::create_directories(QDir(path).filesystemPath(), error);
    if (error)
        return fail(Tr::tr("Could not create the directory %1: %2").arg(path, qt_error_string(error.value())));
    return {};
}

Result<QByteArray> readTextFile(const QString& path)
{
    QFile file(path);
    const QString name = QFileInfo(path).fileName();
    if (!QFileInfo(path).isFile())
        return fail(Tr::tr("The file %1 does not exist.").arg(name));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        return fail(Tr::tr("Could not read %1: %2").arg(name, file.errorString()));
    if (file.size() > 1024 * 1024)
        return fail(Tr::tr("%1 is larger than 1 MiB.").arg(name));
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString text = decoder(file.readAll());
    if (decoder.hasError())
        return fail(Tr::tr("%1 is not UTF-8. Save it as UTF-8.").arg(name));
    return text.toUtf8();
}

Result<QJsonObject> VersionedJsonFile::read(const QString& requiredArrayField) const
{
    QFile file(path);
    if (!file.exists())
        return QJsonObject();
    if (!file.open(QIODevice::ReadOnly))
        return fail(Tr::tr("Could not read %1: %2").arg(path, file.errorString()));

    QJsonParseError error;
    const QJsonDocument json = QJsonDocument::fromJson(file.readAll(), &error);
    if (error.error != QJsonParseError::NoError)
        return makeCorruptionError(Tr::tr("At byte %1: %2.").arg(QString::number(error.offset), error.errorString()));
    if (json["version"].toInt() > version)
        return fail(Tr::tr("%1 was written by a newer Lockscope, and was not modified. Upgrade Lockscope.").arg(path));
    if (json["version"].toInt() != version)
        return makeCorruptionError(Tr::tr("The required field \"%1\" is missing or invalid.").arg("version"));
    if (!json[requiredArrayField].isArray())
        return makeCorruptionError(Tr::tr("The required field \"%1\" is missing or invalid.").arg(requiredArrayField));
    return json.object();
}

Result<void> VersionedJsonFile::write(QJsonObject contents) const
{
    contents["version"] = version;
    return createDirectory(QFileInfo(path).path()).and_then([&] {
        return replaceFile(path, QJsonDocument(contents).toJson(), AtomicFile::Permissions::OwnerOnly);
    });
}

std::unexpected<Error> VersionedJsonFile::makeCorruptionError(const QString& cause) const
{
    return fail(Tr::tr("%1 is damaged, and was not modified. Repair or move the file. (%2)").arg(path, cause));
}

} // namespace lockscope
