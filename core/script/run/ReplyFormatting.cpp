#include "core/script/run/ReplyFormatting.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"

namespace lockscope {
namespace {

using Type = Reply::Type;

QString elideText(const QString& text, qsizetype maxLength)
{
    return text.size() <= maxLength ? text : text.first(maxLength - 1) + u'…';
}

QJsonValue stateToJson(const std::optional<KeyState>& state)
{
    if (!state)
        return QJsonValue::Null;
    QJsonObject json{{"type", bytesToJson(state->type)},
                     {"value", replyToJson(state->value)},
                     {"ttl_ms", state->ttl ? QJsonValue(qint64(state->ttl->count())) : QJsonValue()}};
    QJsonArray fieldTtls;
    for (const auto& [field, expiry] : getKeyValuePairs(state->fieldExpiries))
        fieldTtls.append(QJsonObject{{"field", bytesToJson(field)}, {"ttl_ms", qint64(expiry.ttl.count())}});
    if (!fieldTtls.isEmpty())
        json["field_ttls"] = fieldTtls;
    return json;
}

struct ReplyTruncator {
    qsizetype remainingElements = 2000;
    qsizetype remainingBytes = 64 * 1024;

    Reply operator()(const Reply& reply)
    {
        Reply truncatedReply{reply.type, reply.integer, reply.bytes.left(remainingBytes)};
        remainingBytes -= truncatedReply.bytes.size();
        for (qsizetype i = 0; i < reply.elements.size() && remainingElements > 0 && remainingBytes > 0; ++i) {
            --remainingElements;
            truncatedReply.elements.append((*this)(reply[i]));
        }
        return truncatedReply;
    }
};

} // namespace

Reply truncateReply(const Reply& reply)
{
    return ReplyTruncator()(reply);
}

QString formatRedisCliReply(const Reply& reply)
{
    switch (reply.type) {
    case Type::Nil:
        return "(nil)";
    case Type::Status:
        return toDisplayText(reply.bytes);
    case Type::Error:
        return "(error) " + toDisplayText(reply.bytes);
    case Type::Integer:
        return "(integer) " + QString::number(reply.integer);
    case Type::Bulk:
        return toQuotedText(reply.bytes);
    case Type::Array:
        break;
    }
    const qsizetype indexWidth = QString::number(reply.elements.size()).size();
    const QString indentedNewline = u'\n' + QString(indexWidth + 2, u' ');
    QStringList lines;
    for (const Reply& element : reply.elements)
        lines.append(QString::number(lines.size() + 1).rightJustified(indexWidth) + ") "
                     + formatRedisCliReply(element).replace(u'\n', indentedNewline));
    return lines.isEmpty() ? "(empty array)" : lines.join(u'\n');
}

QString formatBrief(const Reply& reply, qsizetype maxLength)
{
    switch (reply.type) {
    case Type::Nil:
        return "nil";
    case Type::Status:
        return toDisplayText(reply.bytes, maxLength);
    case Type::Error: {
        static const QRegularExpression shaPattern(
            "script: [[:xdigit:]]{40}, "); // The SHA1 is removed so that truncation does not cut off the line number.
        return elideText(toDisplayText(reply.bytes, maxLength * 2).remove(shaPattern), maxLength);
    }
    case Type::Integer:
        return QString::number(reply.integer);
    case Type::Bulk:
        return elideText(toQuotedText(reply.bytes.left(maxLength * 4)), maxLength);
    case Type::Array:
        break;
    }
    QString text;
    for (qsizetype i = 0; i < reply.elements.size() && text.size() < maxLength; ++i)
        text += (i > 0 ? ", " : "") + formatBrief(reply[i], maxLength);
    return elideText(u'[' + text + u']', maxLength);
}

QString formatBrief(const Command& command, qsizetype maxLength)
{
    QString text = formatCliArgument(command.value(0).left(maxLength).toUpper());
    for (qsizetype i = 1; i < command.size() && text.size() <= maxLength; ++i)
        text += u' ' + formatCliArgument(command[i].left(maxLength * 4));
    return elideText(text, maxLength);
}

QString formatBrief(const std::optional<KeyState>& state, qsizetype maxLength)
{
    if (!state)
        return Tr::tr("absent");
    const QString type = state->type == "string" ? QString() : toDisplayText(state->type) + u' ';
    const QString value = type + (state->value.isNil() ? Tr::tr("(not shown)") : formatBrief(state->value, maxLength));
    return state->ttl ? Tr::tr("%1, TTL %2").arg(value, formatDuration(*state->ttl)) : Tr::tr("%1, no TTL").arg(value);
}

QString formatDecodedReply(const Reply& reply)
{
    return reply.type == Type::Bulk ? ValueNode::fromBytes({}, reply.bytes).getDisplayText() : formatBrief(reply, 300);
}

QJsonValue replyToJson(const Reply& reply)
{
    switch (reply.type) {
    case Type::Nil:
        return QJsonValue::Null;
    case Type::Status:
        return QJsonObject{{"status", bytesToJson(reply.bytes)}};
    case Type::Error:
        return QJsonObject{{"error", bytesToJson(reply.bytes)}};
    case Type::Integer:
        return reply.integer;
    case Type::Bulk:
        return bytesToJson(reply.bytes);
    case Type::Array:
        break;
    }
    QJsonArray elements;
    for (const Reply& element : reply.elements)
        elements.append(replyToJson(element));
    return elements;
}

QJsonObject reportToJson(const RunReport& report)
{
    QJsonObject json;
    if (report.reply)
        json["reply"] = replyToJson(*report.reply);
    else
        json["error"] =
            QJsonObject{{"kind", report.reply.error().kind == Error::Kind::OutcomeUnknown ? "unknown" : "not-run"},
                        {"message", report.reply.error().message}};
    if (const QStringList explanations = explainReply(report); !explanations.isEmpty())
        json["notes"] = QJsonArray::fromStringList(explanations);
    if (report.mode == RunReport::Mode::Real)
        return json;

    QJsonArray calls;
    for (const TracedCall& call : report.calls) {
        calls.append(QJsonObject{{"line", call.line > 0 ? QJsonValue(call.line) : QJsonValue()},
                                 {"args", bytesToJson(call.arguments)},
                                 {"reply", replyToJson(call.reply.value_or(Reply()))}});
    }
    QJsonArray changes;
    for (const KeyChange& change : report.keyChanges) {
        if (change.isChanged) {
            changes.append(QJsonObject{{"key", bytesToJson(change.key)},
                                       {"before", stateToJson(change.before)},
                                       {"after", stateToJson(change.after)}});
        }
    }
    json["calls"] = calls;
    json["changes"] = changes;
    json["warnings"] = QJsonArray::fromStringList(report.warnings);
    QJsonArray output;
    for (const ScriptOutput& outputLine : report.output)
        output.append(QJsonObject{{"line", outputLine.line}, {"text", outputLine.text}});
    if (!output.isEmpty())
        json["output"] = output;
    if (report.luaValue)
        json["lua_value"] = bytesToJson(*report.luaValue);
    return json;
}

} // namespace lockscope
