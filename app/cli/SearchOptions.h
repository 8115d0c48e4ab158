#pragma once

#include "app/cli/Invocation.h"
#include "core/base/Result.h"
#include "core/deployment/SearchSettings.h"
#include "core/keys/Glob.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/PrintedNames.h"
#include "core/locks/inspect/findings/MuteState.h"

#include <QCommandLineParser>

/// Adds the options shared by the commands that search for locks.
namespace lockscope::cli {

inline void addSearchOptions(QCommandLineParser& parser)
{
    parser.addOption({"match", "Examine only keys that match GLOB. May be repeated.", "GLOB"});
    parser.addOption({"deep", "Read every key, even where that changes which keys the server evicts."});
    parser.addOption({"all-databases", "Search every database that has keys, even if the target names one."});
    parser.addOption({"full-speed", "Do not throttle the scan for locks under other names."});
}

inline void addListingOptions(QCommandLineParser& parser)
{
    addSearchOptions(parser);
    parser.addOption({"possible", "Include keys that may be locks."});
    parser.addOption(
        {"mute", "Mute all findings, or one finding, of keys that match GLOB. May be repeated.", "[FINDING=]GLOB"});
    parser.addOption(
        {"recording", "Read the recording FILE, from watch --record or the window, instead of a server.", "FILE"});
}

/// Like resolveTarget(), but adds the --mute rules to the profile.
inline Result<Profile> resolveListingTarget(const QCommandLineParser& parser)
{
    QList<MuteRule> mutes;
    for (const QString& text : parser.values("mute")) {
        const Result<MuteRule> mute = parseMute(text.toUtf8());
        if (!mute)
            return fail(mute.error());
        mutes += *mute;
    }
    return resolveTarget(parser).transform([&mutes](Profile profile) {
        profile.thresholds.mutes += mutes;
        return profile;
    });
}

inline Result<SearchSettings> parseSearchSettings(const QCommandLineParser& parser, bool isLive)
{
    SearchSettings search{.isDeep = parser.isSet("deep"),
                          .isLive = isLive,
                          .includesAllDatabases = parser.isSet("all-databases"),
                          .isUnthrottled = parser.isSet("full-speed")};
    for (const QString& argument : parser.values("match")) {
        const QByteArray glob = argument.toUtf8();
        search.matchPatterns += glob;
        // A key pasted from the output may contain brackets, escapes or quotes, which have another meaning in a glob.
        for (const QByteArray& key : glob.contains('*') ? QByteArrayList() : listStoredKeys(glob)) {
            if (unwrapKey(key) == key && !search.matchPatterns.contains(escapeGlob(key)))
                search.matchPatterns += escapeGlob(key);
        }
    }
    if (search.matchPatterns.contains(QByteArray()))
        return fail("--match is empty, so it would match no lock. Leave it out to search every key.");
    return search;
}

} // namespace lockscope::cli
