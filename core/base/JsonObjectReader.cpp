#include "core/base/JsonObjectReader.h"

#include "core/base/Tr.h"

#include <QJsonArray>

namespace lockscope {

JsonObjectReader::JsonObjectReader(JsonParseContext& context, const QJsonValue& object, QString path)
    : m_context(context)
    , m_object(object.toObject())
    , m_path(std::move(path))
{
    if (!object.isObject())
        reportError({}, Tr::tr("The value must be a JSON object."));
}

JsonObjectReader::~JsonObjectReader()
{
    checkUnknownFields();
}

void JsonObjectReader::checkUnknownFields()
{
    for (const QString& name : m_object.keys()) {
        if (!m_readFields.contains(name))
            reportError(name, Tr::tr("Unknown field. Remove it or check its spelling."));
    }
}

void JsonObjectReader::reportError(const QString& name, const QString& message)
{
    if (m_context.errorMessage.isEmpty())
        m_context.errorMessage = getFieldPath(name).isEmpty() ? message : getFieldPath(name) + ": " + message;
}

void JsonObjectReader::applyOverrides(const QString& selectedField, const QString& discardedField)
{
    m_object.remove(discardedField);
    const QJsonValue overrides = m_object.take(selectedField);
    if (!overrides.isUndefined() && !overrides.isObject())
        reportError(selectedField, Tr::tr("The value must be a JSON object."));
    for (const QString& name : overrides.toObject().keys())
        m_object.insert(name, overrides[name]);
}

QJsonValue JsonObjectReader::readValue(const QString& name)
{
    m_readFields.insert(name);
    return m_object.value(name);
}

bool JsonObjectReader::readBool(const QString& name)
{
    if (hasField(name) && !readValue(name).isBool())
        reportError(name, Tr::tr("The value must be true or false."));
    return readValue(name).toBool();
}

int JsonObjectReader::readInteger(const QString& name, int minValue, int maxValue)
{
    const int fieldValue = readValue(name).toInt(minValue - 1);
    if (fieldValue >= minValue && fieldValue <= maxValue)
        return fieldValue;
    reportError(name, Tr::tr("The value must be an integer from %1 to %2.").arg(minValue).arg(maxValue));
    return minValue;
}

QString JsonObjectReader::readString(const QString& name, Requirement requirement)
{
    QString fieldValue = readValue(name).toString().trimmed();
    if (fieldValue.isEmpty() && (hasField(name) || requirement == Requirement::Required))
        reportError(name, Tr::tr("The value must be a non-empty string."));
    return fieldValue;
}

QStringList JsonObjectReader::readStringList(const QString& name)
{
    QStringList values;
    for (const QJsonValue& element : readArray(name, Requirement::Optional))
        values.append(element.toString().trimmed());
    if (values.contains(QString()))
        reportError(name, Tr::tr("The value must be an array of non-empty strings."));
    return values;
}

LocalizedText JsonObjectReader::readText(const QString& name, Requirement requirement)
{
    return hasField(name) || requirement == Requirement::Required ? parseText(name, readValue(name)) : LocalizedText();
}

QString JsonObjectReader::getFieldPath(const QString& name) const
{
    return m_path.isEmpty() || name.isEmpty() ? m_path + name : m_path + u'.' + name;
}

QList<QJsonValue> JsonObjectReader::readArray(const QString& name, Requirement requirement)
{
    const QJsonArray array = readValue(name).toArray();
    if (requirement == Requirement::Required ? array.isEmpty() : hasField(name) && !readValue(name).isArray())
        reportError(name, Tr::tr("The value must be an array, and not empty if the field is required."));
    return {array.begin(), array.end()};
}

LocalizedText JsonObjectReader::parseText(const QString& name, const QJsonValue& value)
{
    const QJsonObject languages = value.isObject() ? value.toObject() : QJsonObject{{"en", value}};
    LocalizedText localizedText;
    for (const QString& language : languages.keys())
        localizedText.translations.insert(language.trimmed().toLower(), languages[language].toString().trimmed());
    if (localizedText.isEmpty() || localizedText.translations.values().contains(QString()))
        reportError(
            name,
            Tr::tr("The value must be a string, or an object with one string per language, such as {\"en\": \"…\"}."));
    m_context.texts.append(localizedText);
    return localizedText;
}

} // namespace lockscope
