#include "core/deployment/profiles/ProfileDraft.h"

#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/config/CliLine.h"
#include "core/config/ConnectionParser.h"
#include "core/deployment/profiles/Keychain.h"

namespace lockscope {
namespace {

auto tieSecrets(auto& endpoint)
{
    return std::tie(endpoint.password, endpoint.sentinel.password, endpoint.isPasswordMissing);
}

TlsOptions getTlsSettings(const Endpoint& endpoint)
{
    TlsOptions settings = endpoint.tls;
    settings.isEnabled = false;
    return settings;
}

void applyEndpoints(ProfileDraft& draft, QList<Endpoint> endpoints)
{
    const Endpoint firstEndpoint = endpoints.first();
    const bool hasSameCredentials = std::ranges::all_of(endpoints, [&firstEndpoint](const Endpoint& candidate) {
        return candidate.user == firstEndpoint.user && tieSecrets(candidate) == tieSecrets(firstEndpoint);
    });
    if (hasSameCredentials && (firstEndpoint.hasPassword() || !firstEndpoint.user.isEmpty())) {
        draft.sharedSettings.user = firstEndpoint.user;
        if (firstEndpoint.hasPassword())
            tieSecrets(draft.sharedSettings) = tieSecrets(firstEndpoint);
        draft.passwordsByLogin.clear();
    }

    QStringList urls;
    for (Endpoint& endpoint : endpoints) {
        if (hasSameCredentials)
            endpoint.user.clear();
        else if (endpoint.hasPassword())
            draft.passwordsByLogin.insert(getCredentialKey(endpoint), endpoint);
        if (getTlsSettings(endpoint) != TlsOptions())
            draft.sharedSettings.tls = getTlsSettings(endpoint);
        urls.append(endpoint.toUrl());
    }
    draft.urls = urls.join(u'\n');
}

void clearPastedSettings(ProfileDraft& draft)
{
    draft.sharedSettings.tls = {};
    draft.sharedSettings.user.clear();
    tieSecrets(draft.sharedSettings) = std::tuple(QByteArray(), QByteArray(), false);
    draft.pastedAddresses.clear();
}

Result<void> applyPastedEndpoints(ProfileDraft& draft, const QList<Endpoint>& endpoints)
{
    QStringList addresses;
    std::optional<TlsOptions> tls;
    for (const Endpoint& endpoint : endpoints) {
        addresses += endpoint.formatAddress();
        if (const TlsOptions endpointTls = getTlsSettings(endpoint);
            endpointTls != TlsOptions() && std::exchange(tls, endpointTls).value_or(endpointTls) != endpointTls)
            return fail(Tr::tr("The URLs have different TLS settings. Create a connection for each."));
    }

    // Pasted credentials and TLS settings must not be reused for different servers that are pasted later.
    const auto wasPasted = [&draft](const QString& address) { return draft.pastedAddresses.contains(address); };
    if (!draft.pastedAddresses.isEmpty() && std::ranges::none_of(addresses, wasPasted))
        clearPastedSettings(draft);
    if (tls || std::ranges::any_of(endpoints, &Endpoint::hasPassword))
        draft.pastedAddresses = addresses;
    applyEndpoints(draft, endpoints);
    return {};
}

Result<void> applySelectedConnection(ProfileDraft& draft)
{
    ProfileDraft::ImportedText& importedText = *draft.importedText;
    draft.urls.clear();
    importedText.importResult =
        importedText.getSelectedConnection().endpoints.and_then(std::bind_front(applyPastedEndpoints, std::ref(draft)));
    importedText.urls = draft.urls;
    // An unresolved placeholder is not an error: the form prompts for its value.
    return importedText.getSelectedConnection().getPlaceholderNames(Placeholder::State::Unresolved).isEmpty()
               ? importedText.importResult
               : Result<void>();
}

} // namespace

ProfileDraft ProfileDraft::fromProfile(const Profile& profile)
{
    ProfileDraft draft{.profile = profile, .sharedSettings = profile.endpoints.value(0)};
    if (profile.endpoints.isEmpty())
        return draft;
    draft.sharedSettings.user.clear();
    tieSecrets(draft.sharedSettings) = std::tuple(QByteArray(), QByteArray(), false);
    applyEndpoints(draft, profile.endpoints);
    for (const auto& [announcedAddress, mappedAddress] : getKeyValuePairs(draft.sharedSettings.addressMap))
        draft.addressMap += announcedAddress + u'=' + mappedAddress.toString() + u'\n';
    return draft;
}

Result<void> ProfileDraft::importUrls()
{
    if (importedText && importedText->urls == urls)
        return {};
    importedText.reset();
    return importText(QString(urls));
}

Result<void> ProfileDraft::importText(const QString& text)
{
    const Result<ConnectionParseResult> parseResult = parseConnections(text);
    if (!parseResult)
        return fail(parseResult.error());
    const auto isUsable = [](const ParsedConnection& candidate) {
        return candidate.endpoints || !candidate.getPlaceholderNames(Placeholder::State::Unresolved).isEmpty();
    };
    const QList<ParsedConnection>& connections = parseResult->connections;
    const qsizetype firstReadableIndex = std::ranges::find_if(connections, isUsable) - connections.begin();

    ProfileDraft updatedDraft = *this;
    updatedDraft.importedText =
        ImportedText{text, *parseResult, parseResult->defaultIndex.value_or(firstReadableIndex % connections.size())};
    return applySelectedConnection(updatedDraft).transform([&] { *this = updatedDraft; });
}

Result<void> ProfileDraft::selectConnection(qsizetype connectionIndex)
{
    importedText->selectedIndex = connectionIndex;
    clearPastedSettings(*this);
    passwordsByLogin.clear();
    return applySelectedConnection(*this);
}

Result<void> ProfileDraft::setPlaceholderValue(const QString& placeholder, const QString& value)
{
    if (value.isEmpty())
        importedText->placeholderValues.remove(placeholder);
    else
        importedText->placeholderValues.insert(placeholder, value);
    const Result<ConnectionParseResult> parseResult =
        parseConnections(importedText->text, importedText->placeholderValues);
    if (!parseResult) {
        importedText->importResult = fail(parseResult.error());
        return importedText->importResult;
    }
    // A placeholder value can add a connection, or reveal that a setting belongs to another program.
    if (parseResult->connections.size() != importedText->parseResult.connections.size()) {
        const auto matchIt = std::ranges::find(parseResult->connections, importedText->getSelectedConnection().name,
                                               &ParsedConnection::name);
        importedText->selectedIndex = (matchIt - parseResult->connections.begin()) % parseResult->connections.size();
    }
    importedText->parseResult = *parseResult;
    // A password that the user has typed is kept, even if the placeholder value changes the address.
    const QByteArray typedPassword = sharedSettings.isPasswordMissing ? sharedSettings.password : QByteArray();
    const Result<void> importResult = applySelectedConnection(*this);
    if (sharedSettings.isPasswordMissing)
        sharedSettings.password = typedPassword;
    return importResult;
}

Result<Profile> ProfileDraft::toProfile() const
{
    ProfileDraft draft = *this;
    const auto endpoints =
        draft.importUrls().and_then([&draft] { return draft.importedText->importResult; }).and_then([&draft] {
            return parseEndpoints(draft.urls);
        });
    if (!endpoints)
        return fail(endpoints.error());
    const auto parsedAddressMap = parseAddressMap(addressMap.split(u'\n'));
    if (!parsedAddressMap)
        return fail(parsedAddressMap.error());
    if (const auto checkResult = checkSshHost(sharedSettings.sshHost); !checkResult)
        return fail(checkResult.error());
    if (profile.isProduction && profile.name.isEmpty())
        return fail(Tr::tr("A production connection needs a name, which is used to confirm writes."));
    TlsOptions tls = getTlsSettings(draft.sharedSettings);
    for (QString* path : {&tls.caFile, &tls.certificateFile, &tls.keyFile})
        *path = path->isEmpty() ? QString() : expandShellPath(*path);
    if (tls != TlsOptions()
        && std::ranges::none_of(*endpoints, [](const Endpoint& candidate) { return candidate.tls.isEnabled; }))
        return fail(Tr::tr("There are TLS settings, but no URL begins with rediss://. Change the URL, or clear them."));

    Profile result = profile;
    result.endpoints = *endpoints;
    for (Endpoint& endpoint : result.endpoints) {
        const bool hasOwnPassword = draft.passwordsByLogin.contains(getCredentialKey(endpoint));
        const Endpoint credentials = draft.passwordsByLogin.value(getCredentialKey(endpoint), draft.sharedSettings);
        tieSecrets(endpoint) = tieSecrets(credentials);
        endpoint.isPasswordMissing &= endpoint.password.isEmpty();
        if (endpoint.user.isEmpty() && !hasOwnPassword)
            endpoint.user = draft.sharedSettings.user;
        if (endpoint.tls.isEnabled) {
            endpoint.tls = tls;
            endpoint.tls.isEnabled = true;
        }
        endpoint.connectTimeout = sharedSettings.connectTimeout;
        endpoint.replyTimeout = sharedSettings.replyTimeout;
        endpoint.sshHost = sharedSettings.sshHost;
        if (const auto checkResult = endpoint.checkTunnel(); !checkResult)
            return fail(checkResult.error());
        endpoint.isThisNodeOnly = sharedSettings.isThisNodeOnly;
        endpoint.addressMap = *parsedAddressMap;
    }
    return result;
}

} // namespace lockscope
