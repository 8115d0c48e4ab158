#pragma once

#include "core/script/callparser/ParsedEvalCommand.h"
#include "core/script/lint/Lint.h"

#include <QFutureWatcher>

namespace lockscope {

/// The shared model of one script call, which the editor, the numkeys slider, the argument panes and the command line
/// all display and edit.
class ScriptDocument : public QObject {
    Q_OBJECT

public:
    explicit ScriptDocument(QObject* parent = nullptr);

    const ParsedEvalCommand& parsedCommand() const { return m_parsedCommand; }
    const ScriptCall& call() const { return m_parsedCommand.call; }

    /// Sets a pasted or typed command. If `parsedCommand` has no usable call, the current call is unchanged and only
    /// the parse error is set.
    void setParsedCommand(ParsedEvalCommand parsedCommand);
    /// Sets the call and clears the parse error and warnings, because the displayed call is then exactly what would be
    /// sent.
    void setCall(ScriptCall call);
    void setScript(const QByteArray& script);
    void setValues(ArgumentTable table, const QByteArrayList& values);
    void setNumkeys(qsizetype numkeys);
    /// Selects the function for FCALL. A library defaults to its first function, and a script that is not a library has
    /// none.
    void setFunction(const QByteArray& name);

    /// Returns the script as the editor displays it. Analyses run on this text, and passing it to setScript() restores
    /// the indented original.
    const QByteArray& getDisplayedScript() const
    {
        return call().script == m_indentedScript ? m_unindentedScript : call().script;
    }
    /// Removes the common indent from the displayed script. The call retains the indent, and therefore its SHA1, until
    /// the script is edited.
    void hideIndent();

    /// The latest completed analysis. Analyses run on a worker thread, so its `call` may be older than call().
    const ScriptAnalysis& analysis() const { return m_analysis; }
    bool isAnalysed() const { return m_analysis.call == getDisplayedCall(); }
    /// Applies `fix`, which must belong to a finding of analysis(). Does nothing if the analysis is out of date.
    void applyFix(const ScriptFix& fix);
    /// While `areHidden` is true, the analysis has no findings, because they would reveal what a learner must predict.
    void setFindingsHidden(bool areHidden);
    /// Sets the file name, which the lint rules also use to recognise a lock script.
    void setFileName(const QString& name);
    /// Enables the hash slot checks. Pass false only if the connection is known not to be to a Cluster.
    void setMayBeOnCluster(bool mayBeOnCluster);

signals:
    void changed();
    /// Emitted when analysis() is up to date with the current call.
    void analysed();

private:
    ScriptCall getDisplayedCall() const { return call().withScript(getDisplayedScript()); }
    void replaceParsedCommand(ParsedEvalCommand parsedCommand);
    void startAnalysis();
    void onAnalysed();

    ParsedEvalCommand m_parsedCommand;
    QByteArray m_indentedScript;
    QByteArray m_unindentedScript;
    ScriptAnalysis m_analysis;
    QFutureWatcher<ScriptAnalysis> m_analysisWatcher;
    QString m_fileName;
    bool m_mayBeOnCluster = true;
    bool m_areFindingsHidden = false;
    bool m_isAnalysing = false;
    bool m_isReanalysisPending = false;
};

} // namespace lockscope
