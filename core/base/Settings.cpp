#include "core/base/Settings.h"

#include "core/base/Bytes.h"
#include "core/base/Files.h"
#include "core/base/KeyValuePairs.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QMap>
#include <QSettings>
#include <QStandardPaths>

#include <optional>
#include <tuple>

namespace lockscope {
namespace {

using SettingMap = QMap<QString, QByteArray>;

SettingMap& getUnsavedSettings()
{
    static SettingMap settings;
    return settings;
}

/// Falls back to lockscope.conf if settings.json does not exist. lockscope.conf is never written, because QSettings
/// truncates it when the disk is full.
Result<SettingMap> readSettings()
{
    return VersionedJsonFile{getSettingsPath()}.read("settings").transform([](const QJsonObject& storedObject) {
        SettingMap settings;
        if (storedObject.isEmpty()) {
            const QSettings iniFile;
            for (const QString& name : iniFile.allKeys())
                settings[name] = iniFile.value(name).toByteArray();
            settings.remove("version");
        }
        for (const QJsonValue entry : storedObject["settings"].toArray())
            settings[entry["name"].toString()] = bytesFromJson(entry["value"]);
        return settings;
    });
}

struct SettingsCache {
    /// The path, size and modification time of the file that `settings` were read from.
    std::optional<std::tuple<QString, qint64, QDateTime>> fileVersion;
    SettingMap settings;
};

SettingsCache& getSettingsCache()
{
    static SettingsCache cache;
    return cache;
}

/// Parses settings.json only if it has changed since the last call, as when another process saves a setting.
const SettingMap& getStoredSettings()
{
    SettingsCache& cache = getSettingsCache();
    const QFileInfo file(getSettingsPath());
    const std::tuple fileVersion(file.filePath(), file.size(), file.lastModified());
    if (!file.exists() || cache.fileVersion != fileVersion)
        cache = {fileVersion, readSettings().value_or(SettingMap())};
    return cache.settings;
}

Result<void> writeSettings(const SettingMap& settings)
{
    QJsonArray entries;
    for (const auto& [name, value] : getKeyValuePairs(settings))
        entries += QJsonObject{{"name", name}, {"value", bytesToStoredJson(value)}};
    return VersionedJsonFile{getSettingsPath()}.write({{"settings", entries}});
}

} // namespace

QString getSettingsPath()
{
    return QDir(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation))
        .filePath("lockscope/settings.json");
}

QByteArray getSetting(const QString& name)
{
    return getUnsavedSettings().value(name, getStoredSettings().value(name));
}

Result<void> saveSetting(const QString& name, const QByteArray& value)
{
    getUnsavedSettings()[name] = value;
    getSettingsCache() = {};
    return readSettings()
        .and_then([](SettingMap settings) {
            settings.insert(getUnsavedSettings());
            return writeSettings(settings);
        })
        .transform([] { getUnsavedSettings().clear(); });
}

} // namespace lockscope
