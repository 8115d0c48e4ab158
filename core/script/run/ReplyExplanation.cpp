#include "core/base/Tr.h"
#include "core/redis/Redirection.h"
#include "core/script/lint/Lint.h"
#include "core/script/run/ReplyFormatting.h"
#include "core/script/semantic/CommandTable.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

QString explainError(const Reply& reply)
{
    const QString lineText = QString::number(parseErrorLine(reply));
    if (reply.isError("NOSCRIPT"))
        return Tr::tr(
            "This node has no script with that SHA1. Each node has its own cache, and a restart, a failover or "
            "SCRIPT FLUSH empties it. Send the script with SCRIPT LOAD or EVAL, then try again.");
    if (reply.isError("UNKILLABLE"))
        return Tr::tr("The script has already written, and stopping it would leave its work half done, so Redis "
                      "refuses to kill it. Wait for it to end. The only alternative is SHUTDOWN NOSAVE, which loses "
                      "everything since the last save.");
    if (reply.isError("NOTBUSY"))
        return Tr::tr("No script is running any more.");
    if (reply.isError("BUSY"))
        return Tr::tr("Another script is running on this node. Yours did not start.");
    if (reply.isError("CROSSSLOT"))
        return Tr::tr("In a Cluster, all of a script's keys must be in one slot. Give them the same {hash tag}.");
    if (const std::optional<QString> message = describeRedirection(reply))
        return *message;
    if (reply.isError("NOPERM"))
        return Tr::tr("This user's ACL denies a command, key or channel that the call needs.");
    if (reply.bytes.contains("Script killed by user with"))
        return Tr::tr("The script was stopped. It had written nothing.");
    if (reply.bytes.contains("arguments must be strings or integers"))
        return Tr::tr("Line %1 passed nil, a boolean or a table to redis.call.").arg(lineText);
    if (reply.bytes.contains("attempt to compare") && reply.bytes.contains("string") && reply.bytes.contains("number"))
        return Tr::tr("Line %1 compared a string with a number. Arguments are always strings: use tonumber.")
            .arg(lineText);
    return {};
}

QString describePersistedWrites(const RunReport& report)
{
    const Reply& error = *report.reply;
    if (error.bytes.contains("Error compiling") || error.bytes.contains("Script killed by user with"))
        return {};
    if (report.mode == RunReport::Mode::Real) {
        const SemanticModel model(report.call.script);
        const auto mayHaveWritten = [](const RedisCall& call) {
            return call.name.isEmpty() || isWriteCommand(call.name);
        };
        return parseErrorLine(error) > 0 && std::ranges::any_of(model.calls(), mayHaveWritten)
                   ? Tr::tr("Any writes before the error stay applied: Redis does not roll a script back.")
                   : QString();
    }

    QList<TracedCall> writes = report.calls;
    writes.removeIf([](const TracedCall& call) {
        return !isWriteCommand(call.arguments.value(0).toUpper()) || !call.reply || call.reply->isError();
    });
    if (writes.size() == 1) {
        return Tr::tr("The %1 on line %2 stays applied: Redis does not roll a script back.")
            .arg(QString::fromLatin1(writes[0].arguments[0].toUpper()), QString::number(writes[0].line));
    }
    return writes.isEmpty() ? QString()
                            : Tr::tr("The %1 writes before the error stay applied: Redis does not roll a script back.")
                                  .arg(writes.size());
}

/// A real run does not expose the returned Lua value, so this describes only the conversions that static analysis can
/// prove.
QStringList describeStaticConversions(const RunReport& report)
{
    const ScriptAnalysis analysis = analyseScript(report.call);
    const QList<const lua::SyntaxNode*> returnStatements = analysis.model->findReturnStatements();
    QStringList messages;
    for (const ScriptFinding& finding : analysis.findings) {
        if (finding.id == u"lossy-return") {
            messages.append(
                returnStatements.size() == 1
                    ? finding.message
                    : Tr::tr("If line %1 returned: %2").arg(QString::number(finding.line), finding.message));
        }
    }
    if (returnStatements.size() == 1 && returnStatements[0]->children[0]->kind == lua::SyntaxNode::Kind::Boolean
        && returnStatements[0]->parent == analysis.model->tree().root)
        messages.append(ReplyConversion{report.reply->isNil() ? ReplyConversion::Kind::FalseToNil
                                                              : ReplyConversion::Kind::TrueToInteger}
                            .formatMessage());
    return messages;
}

} // namespace

int parseErrorLine(const Reply& reply)
{
    static const QRegularExpression runtimeErrorPattern(R"(@user_(?:script|function): ?(\d+))");
    static const QRegularExpression compileErrorPattern(R"(user_(?:script|function):(\d+):)");
    const QString text = reply.isError() ? QString::fromUtf8(reply.bytes) : QString();
    return (text.contains(runtimeErrorPattern) ? runtimeErrorPattern : compileErrorPattern)
        .match(text)
        .captured(1)
        .toInt();
}

QStringList explainReply(const RunReport& report)
{
    QStringList messages;
    if (!report.reply) {
        if (report.mode == RunReport::Mode::Real && report.reply.error().kind == Error::Kind::OutcomeUnknown)
            messages.append(Tr::tr("The script was sent, so it may have run. It is not sent again."));
    } else if (report.reply->isError()) {
        messages = {explainError(*report.reply), describePersistedWrites(report)};
        if (report.mode != RunReport::Mode::Real && report.reply->bytes.contains("not enough memory"))
            messages.prepend(Tr::tr("The private server has 512 MiB of memory. Your own has no such limit for "
                                    "scripts: do not run this one there."));
    } else if (report.reply->isNil() && !report.call.script.isEmpty()
               && SemanticModel(report.call.script, report.call.function).findReturnStatements().isEmpty()) {
        messages.append(
            Tr::tr("The script returned nothing, which Redis sends as nil. To get a value, end it with return."));
    } else if (report.luaValue) {
        for (const ReplyConversion& conversion : report.conversions)
            messages.append(conversion.formatMessage());
    } else {
        messages = describeStaticConversions(report);
    }
    messages.removeAll(QString());
    messages.removeDuplicates();
    return messages;
}

} // namespace lockscope
