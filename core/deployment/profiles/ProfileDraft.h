#pragma once

#include "core/config/ConnectionParser.h"
#include "core/deployment/Profile.h"

#include <QHash>

namespace lockscope {

/// The editable form of a profile: URLs as text without passwords, and one set of settings shared by all URLs.
struct ProfileDraft {
    static ProfileDraft fromProfile(const Profile& profile);

    /// Moves everything in `urls` other than addresses (credentials, redis-cli options) to the other fields. Text that
    /// cannot be parsed is left unchanged.
    Result<void> importUrls();
    /// Like importUrls(), but for `text`, which replaces `urls`.
    Result<void> importText(const QString& text);
    /// selectConnection() and setPlaceholderValue() resolve the ambiguities of the last imported text.
    Result<void> selectConnection(qsizetype connectionIndex);
    Result<void> setPlaceholderValue(const QString& placeholder, const QString& value);

    Result<Profile> toProfile() const;

    Profile profile; ///< `profile.endpoints` is not used.
    QString urls;
    QString addressMap;
    Endpoint sharedSettings; ///< The address is not used. The credentials apply to URLs that have none of their own.
    /// Keyed by getCredentialKey(). Used if the URLs have different credentials.
    QHash<QString, Endpoint> passwordsByLogin;
    /// The addresses of the pasted text that supplied the credentials or TLS settings.
    QStringList pastedAddresses;

    /// The last imported text. It contains passwords, so it is never displayed.
    struct ImportedText {
        const ParsedConnection& getSelectedConnection() const { return parseResult.connections.at(selectedIndex); }

        QString text;
        ConnectionParseResult parseResult;
        qsizetype selectedIndex = 0;
        PlaceholderValues placeholderValues;
        QString urls; ///< The URLs generated from `text`. After the user edits them, `text` is discarded.
        Result<void> importResult;
    };
    std::optional<ImportedText> importedText;
};

} // namespace lockscope
