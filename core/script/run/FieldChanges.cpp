#include "core/script/run/FieldChanges.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/run/ReplyFormatting.h"

#include <QMap>

namespace lockscope {
namespace {

/// Maps a field name to its value. The name of a list element is its index.
using FieldValues = QMap<QByteArray, Reply>;

FieldValues extractFields(const std::optional<KeyState>& state)
{
    FieldValues fields;
    const Reply value = state ? state->value : Reply();
    const QByteArray type = state ? state->type : QByteArray();
    const qsizetype stride = type == "hash" || type == "zset" ? 2 : 1;
    for (qsizetype i = 0; i < value.elements.size(); i += stride) {
        if (type == "list")
            fields[QByteArray::number(i).rightJustified(9)] = value[i];
        else if (type == "stream")
            fields[value[i][0].bytes] = value[i][1];
        else
            fields[value[i].bytes] =
                stride == 2 ? value[i + 1] : Reply{.type = Reply::Type::Status, .bytes = Tr::tr("member").toUtf8()};
    }
    return fields;
}

std::optional<ValueNode> decodeField(const FieldValues& fields, const QByteArray& name)
{
    if (!fields.contains(name))
        return {};
    const Reply reply = fields[name];
    return reply.type == Reply::Type::Bulk ? ValueNode::fromBytes({}, reply.bytes)
                                           : ValueNode{{}, formatBrief(reply, 300)};
}

void compareValues(const QString& path, const std::optional<ValueNode>& before, const std::optional<ValueNode>& after,
                   QList<FieldChange>& changes)
{
    if (!before || !after || before->children.isEmpty() || after->children.isEmpty()) {
        const auto formatValue = [](const std::optional<ValueNode>& value) {
            return value ? std::optional(value->getDisplayText()) : std::nullopt;
        };
        if (formatValue(before) != formatValue(after))
            changes.append({path, formatValue(before), formatValue(after)});
        return;
    }
    const auto buildChildPath = [&](const ValueNode& child) {
        return path + (path.isEmpty() || child.name.startsWith(u'[') ? "" : ".") + child.name;
    };
    for (const ValueNode& child : after->children) {
        const auto previousChild = std::ranges::find(before->children, child.name, &ValueNode::name);
        compareValues(buildChildPath(child),
                      previousChild == before->children.end() ? std::nullopt : std::optional(*previousChild), child,
                      changes);
    }
    for (const ValueNode& child : before->children) {
        if (std::ranges::count(after->children, child.name, &ValueNode::name) == 0)
            compareValues(buildChildPath(child), child, {}, changes);
    }
}

std::optional<FieldExpiry> findFieldExpiry(const std::optional<KeyState>& state, const QByteArray& name)
{
    return state && state->fieldExpiries.contains(name) ? std::optional(state->fieldExpiries[name]) : std::nullopt;
}

/// The value of the field `name` with its TTL. Empty if `fields` does not contain it.
std::optional<QString> formatFieldWithTtl(const FieldValues& fields, const QByteArray& name,
                                          const std::optional<FieldExpiry>& expiry)
{
    return decodeField(fields, name).transform([&](const ValueNode& value) {
        return expiry ? Tr::tr("%1, TTL %2").arg(value.getDisplayText(), formatDuration(expiry->ttl))
                      : Tr::tr("%1, no TTL").arg(value.getDisplayText());
    });
}

} // namespace

QString FieldChangeList::formatOmission() const
{
    return omittedCount == 0 ? QString()
                             : formatPlural(omittedCount, Tr::tr("%1 more change is not listed."),
                                            Tr::tr("%1 more changes are not listed."));
}

FieldChangeList computeFieldChanges(const KeyChange& change)
{
    constexpr qsizetype maxChanges = 1000;
    QList<FieldChange> changes;
    const auto decodeString = [](const std::optional<KeyState>& state) {
        return state && state->type == "string" ? ValueNode::fromBytes({}, state->value.bytes) : ValueNode();
    };
    if (const ValueNode before = decodeString(change.before), after = decodeString(change.after);
        !before.children.isEmpty() && !after.children.isEmpty()) {
        compareValues({}, before, after, changes);
    } else {
        for (const ValueNode& child : after.children)
            changes.append({child.name, {}, child.getDisplayText()});
    }

    const FieldValues before = extractFields(change.before);
    const FieldValues after = extractFields(change.after);
    const bool isList = (change.after ? change.after : change.before).value_or(KeyState()).type == "list";
    FieldValues allFields = before;
    allFields.insert(after);
    qsizetype omittedCount = 0;
    for (const QByteArray& name : allFields.keys()) {
        const std::optional<FieldExpiry> expiryBefore = findFieldExpiry(change.before, name);
        const std::optional<FieldExpiry> expiryAfter = findFieldExpiry(change.after, name);
        if (before.contains(name) && after.contains(name) && before[name] == after[name] && expiryBefore == expiryAfter)
            continue;
        if (changes.size() >= maxChanges) {
            ++omittedCount;
            continue;
        }
        const QString path =
            isList ? QString(u'[' + QString::fromLatin1(name.trimmed()) + u']') : toDisplayText(name, 100);
        if (expiryBefore != expiryAfter) {
            changes.append(
                {path, formatFieldWithTtl(before, name, expiryBefore), formatFieldWithTtl(after, name, expiryAfter)});
            continue;
        }
        const qsizetype previousChangeCount = changes.size();
        compareValues(path, decodeField(before, name), decodeField(after, name), changes);
        if (changes.size() == previousChangeCount) // The values differ in a part that is not displayed, such as the end
                                                   // of a long string.
            changes.append({path, decodeField(before, name).value_or(ValueNode()).getDisplayText(),
                            decodeField(after, name).value_or(ValueNode()).getDisplayText()});
    }
    return {changes, omittedCount};
}

} // namespace lockscope
