#pragma once

#include "core/base/Callback.h"
#include "core/base/Result.h"
#include "core/redis/ScriptCall.h"

#include <QMap>

namespace lockscope {

class Connection;
class Keyspace;

/// A library of Redis functions, as FUNCTION LIST reports it.
struct FunctionLibrary {
    QByteArray name;
    QByteArray code;
    QMap<QByteArray, QByteArrayList> flagsByFunction;

    /// Returns `function` as the library spells it, because the server matches names case-insensitively. Empty if there
    /// is no such function.
    QByteArray findFunctionName(const QByteArray& function) const;
};

using LibraryListResult = Result<QList<FunctionLibrary>>;

/// Whether `script` starts with a shebang such as `#!lua name=mylib`.
bool isLibrary(const QByteArray& script);
QByteArray getLibraryName(const QByteArray& script);
/// Whether the source code of `library` registers `function` under a constant name.
bool registersFunction(const QByteArray& library, const QByteArray& function);

/// Lists the server's libraries, sorted by name. Sends only a read command.
void listLibraries(Connection& connection, const Callback<LibraryListResult>& callback);

/// Fetches the library that contains `function`. Fails if there is none.
void fetchLibraryForFunction(const QByteArray& function, Connection& connection,
                             const Callback<Result<FunctionLibrary>>& callback);

/// Returns an EVAL script that runs `library` and then calls `function` with the function's `flags`, because LDB and
/// the tracer support only EVAL. Line numbers are preserved.
QByteArray convertToEvalScript(const QByteArray& library, const QByteArray& function, const QByteArrayList& flags);
/// Rewrites an `error` from a convertToEvalScript() script as FCALL would have reported it.
QByteArray convertToFunctionError(QByteArray error);

/// The changes that loading a library would make on the masters in `addresses`.
struct LoadPreview {
    QStringList addresses;
    std::optional<FunctionLibrary> replacedLibrary;
    QByteArrayList removedFunctions;
    QStringList changedLines; ///< Each line is prefixed with "-" or "+" and its line number.

    QString formatText() const;
};

/// Computes one LoadPreview for each version of the library on the masters. Sends only read commands.
void previewLoad(Keyspace& keyspace, const QByteArray& code, const Callback<Result<QList<LoadPreview>>>& callback);

/// Loads `code` on every master. An error lists the masters where loading succeeded and where it failed.
void loadLibrary(Keyspace& keyspace, const QByteArray& code, bool replacesExisting,
                 const Callback<Result<void>>& callback);

} // namespace lockscope
