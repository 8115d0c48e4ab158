#include "core/locks/formats/declarative/FormatGenerator.h"

#include "core/base/Tr.h"
#include "core/keys/Glob.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Format.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/formats/declarative/FormatDefinition.h"

#include <QRegularExpression>

#include <ranges>

namespace lockscope {
namespace {

QString inferKeyPattern(const QByteArray& name)
{
    const QByteArray glob = inferKeyGlob(name);
    QByteArrayList literals{{}};
    for (qsizetype index = 0; index < glob.size(); ++index) {
        if (glob.at(index) == '*')
            literals += QByteArray();
        else
            literals.last() += glob.at(glob.at(index) == '\\' ? ++index : index);
    }
    auto escapedLiterals = literals | std::views::transform(&Pattern::escape) | std::ranges::to<QStringList>();
    // Keep a lock suffix: without it, the name is often that of the data that the lock protects.
    static const QRegularExpression lockSuffix(R"([._-](lock|locked|mutex)\z)",
                                               QRegularExpression::CaseInsensitiveOption);
    if (escapedLiterals.last().isEmpty())
        escapedLiterals.last() = lockSuffix.match(QString::fromUtf8(name)).captured();
    return escapedLiterals.join(u'*');
}

QString generateFormatId(const QString& keyPattern)
{
    static const QRegularExpression nonLetterRegex("[^a-z]+");
    const QString slug = keyPattern.toLower().split(nonLetterRegex, Qt::SkipEmptyParts).mid(0, 3).join(u'-').left(32);
    const QString baseId = slug.isEmpty() ? QStringLiteral("our-lock") : slug;
    QString id = baseId;
    for (int number = 2; findFormat(id.toLatin1()); ++number)
        id = baseId + u'-' + QString::number(number);
    return id;
}

/// Returns an empty string if `stored` has no syntax that all owners are likely to share.
QString inferMatcher(const QByteArray& stored)
{
    for (const char* matcher : {"<uuid>", "<hex:32>", "<id-thread>", "<machine-pid>", "<since=time>"}) {
        if (Pattern::parse(matcher)->matches(unwrapValue(stored)))
            return matcher;
    }
    return {};
}

void addHashFields(const KeySnapshot& hash, QJsonObject& draft)
{
    const auto findFieldName = [&hash](const char* nameRegex) {
        const QRegularExpression name(nameRegex, QRegularExpression::CaseInsensitiveOption);
        const auto it = std::ranges::find_if(hash.members, [&](const KeySnapshot::Member& member) {
            return QString::fromUtf8(member.name).contains(name);
        });
        return it == hash.members.end() ? QString() : QString::fromUtf8(it->name);
    };
    const QString owner = findFieldName("^(?!.*(time|since|at$)).*(owner|holder|token|by$|worker$|host$|pid$|node$)");
    const KeySnapshot::Member& firstMember = hash.members.first();
    const bool isKeyedByOwner =
        owner.isEmpty() && (hash.members.size() == 1 || !inferMatcher(firstMember.name).isEmpty());
    if (isKeyedByOwner) {
        const bool isCount = token::toInteger(firstMember.value) && !token::toEpochMs(firstMember.value);
        draft["release"] = isCount ? "hash" : "field";
        draft["field"] = inferMatcher(firstMember.name).isEmpty() ? "*" : inferMatcher(firstMember.name);
        draft["value"] = isCount ? "<number>" : inferMatcher(firstMember.value);
        return;
    }
    draft["release"] = "record";
    draft["owner_field"] =
        owner; // An empty value forces the user to choose the field, because a wrong guess would delete data.
    draft["count_field"] = findFieldName("count|depth|holds");
    draft["since_field"] = findFieldName("since|acquired|created|started|locked_?at");
}

} // namespace

QJsonObject generateFormatDraft(const KeySnapshot& example)
{
    const QString key = inferKeyPattern(unwrapKey(example.key));
    QJsonObject draft{
        {"version", formatFileVersion}, {"id", generateFormatId(key)}, {"key", key}, {"release", "string"}};
    if (example.members.isEmpty() || example.type != KeyType::Hash)
        draft["value"] = inferMatcher(example.value);
    else
        addHashFields(example, draft);
    for (const QString& name : draft.keys()) {
        if (draft[name] == QJsonValue(""))
            draft.remove(name);
    }
    return draft;
}

QStringList getStorageFields(const QString& release)
{
    if (release == "record")
        return {"owner_field", "count_field", "since_field"};
    if (release == "clear-field")
        return {"owner_field", "held_field", "since_field"};
    if (release == "hash" || release == "field")
        return {"field", "value"};
    return release == "string" ? QStringList{"value"} : QStringList();
}

QJsonObject changeRelease(QJsonObject draft, const QString& release)
{
    for (const QString& name : getStorageFields(draft["release"].toString("string"))) {
        if (name == "value" || !getStorageFields(release).contains(name))
            draft.remove(name);
    }
    draft["release"] = release;
    return draft;
}

QString describeRelease(const QString& release)
{
    switch (FormatVariant::Storage(getReleaseNames().indexOf(release))) {
        using enum FormatVariant::Storage;
    case String:
        return Tr::tr("The value is the owner. A release deletes the key.");
    case Count:
        return Tr::tr("The value counts the holders. A release decrements it.");
    case Record:
        return Tr::tr("A hash names the owner in one field. A release deletes the whole hash.");
    case ClearField:
        return Tr::tr("A hash of other data has a field that is 0 when free. A release sets it to 0.");
    case Hash:
        return Tr::tr("A hash of owner to reentrancy count. A release removes that owner.");
    case Field:
        return Tr::tr("Each field of a hash is a holder. A release removes that field.");
    }
    return {};
}

} // namespace lockscope
