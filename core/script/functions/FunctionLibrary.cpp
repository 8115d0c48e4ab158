#include "core/script/functions/FunctionLibrary.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Keyspace.h"
#include "core/script/lua/SourceRewriter.h"
#include "core/script/semantic/SemanticModel.h"

namespace lockscope {
namespace {

constexpr auto hiddenGlobalPrefix = "__absent_"; ///< Prepended to KEYS and ARGV, which are undefined in a library.

/// `map` is an array of alternating names and values. Returns a nil reply if `name` is missing.
Reply findMapValue(const Reply& map, const char* name)
{
    for (qsizetype i = 0; i < map.elements.size(); i += 2) {
        if (map[i].bytes == name)
            return map[i + 1];
    }
    return {};
}

LibraryListResult parseLibraryList(const Reply& reply)
{
    if (reply.isError()) {
        return fail(reply.bytes.contains("unknown command")
                        ? Tr::tr("This server does not support Functions, which require Redis 7 or later.")
                        : Tr::tr("The functions could not be listed: %1").arg(toDisplayText(reply.bytes, 200)),
                    Error::Kind::Rejected);
    }
    QList<FunctionLibrary> libraries;
    for (const Reply& entry : reply.elements) {
        FunctionLibrary& library = libraries.emplaceBack(
            FunctionLibrary{findMapValue(entry, "library_name").bytes, findMapValue(entry, "library_code").bytes});
        for (const Reply& function : findMapValue(entry, "functions").elements) {
            QByteArrayList& flags = library.flagsByFunction[findMapValue(function, "name").bytes];
            for (const Reply& flag : findMapValue(function, "flags").elements)
                flags.append(flag.bytes);
        }
    }
    std::ranges::sort(libraries, {}, &FunctionLibrary::name);
    return libraries;
}

/// Returns the lines outside a longest common subsequence of `oldCode` and `newCode`, each with its line number.
QStringList diffLines(const QByteArray& oldCode, const QByteArray& newCode)
{
    constexpr qsizetype maxLinePairs = 4'000'000;
    const QByteArrayList oldLines = oldCode.trimmed().split('\n');
    const QByteArrayList newLines = newCode.trimmed().split('\n');
    if (oldLines.size() * newLines.size() > maxLinePairs)
        return oldLines == newLines ? QStringList()
                                    : QStringList{Tr::tr("The code differs, and is too long for a line diff.")};
    QList<QList<int>> lcsLengths(oldLines.size() + 1, QList<int>(newLines.size() + 1));
    for (qsizetype i = oldLines.size() - 1; i >= 0; --i) {
        for (qsizetype j = newLines.size() - 1; j >= 0; --j)
            lcsLengths[i][j] = oldLines[i] == newLines[j] ? lcsLengths[i + 1][j + 1] + 1
                                                          : std::max(lcsLengths[i + 1][j], lcsLengths[i][j + 1]);
    }
    QStringList lines;
    const auto appendDiffLine = [&lines](const char* sign, const QByteArrayList& sourceLines, qsizetype index) {
        lines.append(sign + QString::number(index + 1).rightJustified(4) + "  "
                     + toDisplayText(sourceLines[index], 200));
    };
    for (qsizetype i = 0, j = 0; i < oldLines.size() || j < newLines.size();) {
        if (i < oldLines.size() && j < newLines.size() && oldLines[i] == newLines[j]) {
            ++i;
            ++j;
        } else if (j == newLines.size() || (i < oldLines.size() && lcsLengths[i + 1][j] >= lcsLengths[i][j + 1])) {
            appendDiffLine("-", oldLines, i++);
        } else {
            appendDiffLine("+", newLines, j++);
        }
    }
    return lines;
}

LoadPreview computeLoadPreview(const QByteArray& code, const QList<FunctionLibrary>& loadedLibraries)
{
    const auto loadedLibrary = std::ranges::find(loadedLibraries, getLibraryName(code), &FunctionLibrary::name);
    if (loadedLibrary == loadedLibraries.end())
        return {};
    LoadPreview preview{.replacedLibrary = *loadedLibrary, .changedLines = diffLines(loadedLibrary->code, code)};
    if (const SemanticModel model(code); model.areAllFunctionsKnown()) {
        preview.removedFunctions = loadedLibrary->flagsByFunction.keys();
        for (const LibraryFunction& function : model.functions())
            preview.removedFunctions.removeAll(function.name);
    }
    return preview;
}

QStringList getAddresses(const QList<Node*>& nodes)
{
    QStringList addresses;
    for (const Node* node : nodes)
        addresses.append(node->formatAddress());
    return addresses;
}

} // namespace

QByteArray FunctionLibrary::findFunctionName(const QByteArray& function) const
{
    const auto hasMatchingName = [&](const QByteArray& registeredName) {
        return registeredName.compare(function, Qt::CaseInsensitive) == 0;
    };
    const auto it = std::find_if(flagsByFunction.keyBegin(), flagsByFunction.keyEnd(), hasMatchingName);
    return it == flagsByFunction.keyEnd() ? QByteArray() : *it;
}

QString LoadPreview::formatText() const
{
    const QString addressText = addresses.join(", ");
    if (!replacedLibrary)
        return Tr::tr("%1: the library is new here, and nothing is replaced.").arg(addressText);
    if (changedLines.isEmpty())
        return Tr::tr("%1: the same code is already loaded.").arg(addressText);
    QStringList lines{Tr::tr("%1: the loaded version is replaced, for every client.").arg(addressText)};
    if (!removedFunctions.isEmpty())
        lines.append(Tr::tr("These functions are removed: %1").arg(toDisplayText(removedFunctions.join(", "), 400)));
    return (lines + QStringList{QString()} + changedLines).join(u'\n');
}

bool registersFunction(const QByteArray& library, const QByteArray& function)
{
    const auto hasMatchingName = [&](const LibraryFunction& registeredFunction) {
        return registeredFunction.name.compare(function, Qt::CaseInsensitive) == 0;
    };
    return isLibrary(library) && std::ranges::any_of(SemanticModel(library).functions(), hasMatchingName);
}

bool isLibrary(const QByteArray& script)
{
    return !getLibraryName(script).isEmpty();
}

QByteArray getLibraryName(const QByteArray& script)
{
    return ScriptDirectives(script.left(lua::getShebangLength(script) + 1)).libraryName();
}

void listLibraries(Connection& connection, const Callback<LibraryListResult>& callback)
{
    connection.send({"FUNCTION", "LIST", "WITHCODE"}, {callback.context(), [callback](const Result<Reply>& reply) {
                                                           callback(reply.and_then(parseLibraryList));
                                                       }});
}

void fetchLibraryForFunction(const QByteArray& function, Connection& connection,
                             const Callback<Result<FunctionLibrary>>& callback)
{
    const auto selectLibrary = [function](const QList<FunctionLibrary>& libraries) -> Result<FunctionLibrary> {
        const auto it = std::ranges::find_if(
            libraries, [&](const FunctionLibrary& library) { return !library.findFunctionName(function).isEmpty(); });
        if (it == libraries.end())
            return fail(Tr::tr("The server has no function %1.").arg(toQuotedText(function, 60)),
                        Error::Kind::Rejected);
        return *it;
    };
    listLibraries(connection, {callback.context(), [callback, selectLibrary](const LibraryListResult& libraries) {
                                   callback(libraries.and_then(selectLibrary));
                               }});
}

QByteArray convertToEvalScript(const QByteArray& library, const QByteArray& function, const QByteArrayList& flags)
{
    const SemanticModel model(library);
    lua::SourceRewriter rewriter;
    for (const lua::SyntaxNode& node : model.tree().nodes) {
        if (node.kind == lua::SyntaxNode::Kind::Index && resolveGlobalPath(&node) == "redis.register_function")
            rewriter.wrapSpan(node.span, "__registrar(", ")");
        else if (node.isGlobal("KEYS") || node.isGlobal("ARGV"))
            rewriter.wrapSpan(node.span, hiddenGlobalPrefix, {});
    }
    return "#!lua flags=" + flags.join(',')
           + "\nlocal __called; local function __registrar() return function(name, callback) "
             "if type(name) == 'table' then name, callback = name.function_name, name.callback end "
             "if name:lower() == "
           + lua::formatStringLiteral(function.toLower()) + " then __called = callback end end end; (function() "
           + rewriter.applyTo(library).mid(lua::getShebangLength(library) + 1)
           + "\nend)(); return __called(KEYS, ARGV)";
}

QByteArray convertToFunctionError(QByteArray error)
{
    return error.replace("user_script", "user_function").replace(hiddenGlobalPrefix, "");
}

void previewLoad(Keyspace& keyspace, const QByteArray& code, const Callback<Result<QList<LoadPreview>>>& callback)
{
    const QList<Node*> masters = keyspace.masters();
    const auto mergeResults = [code, callback,
                               addresses = getAddresses(masters)](const QList<LibraryListResult>& libraryLists) {
        QMap<QByteArray, LoadPreview> previewsByCode;
        for (qsizetype i = 0; i < libraryLists.size(); ++i) {
            if (!libraryLists[i])
                return callback(fail(libraryLists[i].error()));
            LoadPreview preview = computeLoadPreview(code, *libraryLists[i]);
            LoadPreview& versionPreview = previewsByCode[preview.replacedLibrary.value_or(FunctionLibrary()).code];
            preview.addresses = versionPreview.addresses + QStringList{addresses[i]};
            versionPreview = preview;
        }
        callback(previewsByCode.values());
    };
    const QList<Callback<LibraryListResult>> masterCallbacks =
        gatherResults<LibraryListResult>(masters.size(), {callback.context(), mergeResults});
    for (qsizetype i = 0; i < masters.size(); ++i)
        listLibraries(masters[i]->connection(), masterCallbacks[i]);
}

void loadLibrary(Keyspace& keyspace, const QByteArray& code, bool replacesExisting,
                 const Callback<Result<void>>& callback)
{
    const QList<Node*> masters = keyspace.masters();
    const auto mergeResults = [callback, addresses = getAddresses(masters)](const QList<Result<Reply>>& replies) {
        QStringList loadedAddresses;
        QStringList failures;
        for (qsizetype i = 0; i < replies.size(); ++i) {
            const Result<Reply>& reply = replies[i];
            if (reply && !reply->isError())
                loadedAddresses.append(addresses[i]);
            else
                failures.append(reply ? addresses[i] + ": " + toDisplayText(reply->bytes, 300) : reply.error().message);
        }
        if (failures.isEmpty())
            return callback({});
        if (!loadedAddresses.isEmpty())
            failures.append(Tr::tr("It was loaded on %1.").arg(loadedAddresses.join(", ")));
        callback(fail(failures.join(u'\n'), Error::Kind::Rejected));
    };
    const QList<Callback<Result<Reply>>> masterCallbacks =
        gatherResults<Result<Reply>>(masters.size(), {callback.context(), mergeResults});
    const Command command =
        replacesExisting ? Command{"FUNCTION", "LOAD", "REPLACE", code} : Command{"FUNCTION", "LOAD", code};
    for (qsizetype i = 0; i < masters.size(); ++i)
        masters[i]->connection().send(command, masterCallbacks[i]);
}

} // namespace lockscope
