#include "app/cli/RecordingInput.h"

#include "app/cli/Invocation.h"
#include "core/locks/formats/FormatCatalogue.h"
#include "core/locks/formats/PrintedNames.h"

namespace lockscope::cli {

Status withRecording(const QCommandLineParser& parser, const Result<Search>& search,
                     const std::function<Status(const Recording&, Playback&)>& use)
{
    if (!parser.positionalArguments().isEmpty())
        return complain(Status::Usage, "Give either a server or --recording.");
    for (const QString& option : parser.optionNames()) {
        if (!QStringList{"recording", "at", "match", "possible", "check", "json", "csv", "key", "quoted-input",
                         "formats", "verbose", "show-secrets"}
                 .contains(option))
            return complain(
                Status::Usage,
                QStringLiteral("--%1 applies to a server, and cannot be combined with --recording.").arg(option));
    }
    Recording recording(parser.value("recording"));
    if (const Result<void> read = search.and_then([&](const Search&) { return recording.refresh(); }); !read)
        return complain(Status::Usage, read.error().message);
    Playback playback(recording,
                      search->isNarrowed() ? std::bind_front(matchesSearch, search->match) : EntryReader::KeyFilter());
    playback.setRequestedPatterns(search->match);
    // For the output, which explains how a lock was recognised.
    const FormatCatalogue::ThreadScope formats(recording.getFormats(recording.blocks().size() - 1));
    return use(recording, playback);
}

std::optional<Status> seekAsAsked(const QCommandLineParser& parser, const Recording& recording, Playback& playback)
{
    const qint64 end = recording.period().toEpochMs;
    const Result<qint64> at = parser.isSet("at") ? parseInstant(parser.value("at"), end, Moment::now().epochMs) : end;
    if (!at)
        return complain(Status::Usage, at.error().message);
    const Result<void> found = playback.seek(*at);
    return found ? std::nullopt : std::optional(complain(Status::Unknown, found.error().message));
}

} // namespace lockscope::cli
