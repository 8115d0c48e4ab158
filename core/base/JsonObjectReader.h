#pragma once

#include "core/base/LocalizedText.h"

#include <QJsonObject>
#include <QSet>

namespace lockscope {

/// State shared by all JsonObjectReader instances of one file.
struct JsonParseContext {
    QString errorMessage; ///< The first error, or empty.
    QList<LocalizedText> texts;
};

/// Reads one object of a user-edited JSON file. An invalid value yields a safe default and records an error in the
/// context. A field that was never read is reported on destruction, because it is probably misspelled.
class JsonObjectReader {
public:
    enum class Requirement { Required, Optional };

    JsonObjectReader(JsonParseContext& context, const QJsonValue& object, QString path);
    ~JsonObjectReader();
    Q_DISABLE_COPY_MOVE(JsonObjectReader)

    bool hasField(const QString& name) const { return m_object.contains(name); }
    void reportError(const QString& name, const QString& message);
    /// Overrides this object's fields with those of the nested object `selectedField`, and removes the nested object
    /// `discardedField`.
    void applyOverrides(const QString& selectedField, const QString& discardedField);
    /// Reports an error for any field that has not been read. The destructor also calls this.
    void checkUnknownFields();
    /// Discards all fields, so that none is reported as unknown.
    void discardFields() { m_object = {}; }

    QJsonValue readValue(const QString& name);
    bool readBool(const QString& name);
    int readInteger(const QString& name, int minValue, int maxValue);
    QString readString(const QString& name, Requirement requirement = Requirement::Required);
    QStringList readStringList(const QString& name);
    LocalizedText readText(const QString& name, Requirement requirement = Requirement::Required);

protected:
    /// Returns the result of calling `readFunction` with a `Reader` for the nested object `name`.
    template <class Reader, class Context, class ReadFunction>
    auto readObjectAs(Context& context, const QString& name, ReadFunction readFunction)
    {
        Reader reader(context, readValue(name), getFieldPath(name));
        return readFunction(reader);
    }

    /// Calls `readFunction` with a `Reader` for each object in the array `name`, and returns the results.
    template <class Reader, class Context, class ReadFunction>
    auto readObjectsAs(Context& context, const QString& name, ReadFunction readFunction, Requirement requirement)
    {
        QList<std::invoke_result_t<ReadFunction, Reader&>> values;
        for (const QJsonValue& element : readArray(name, requirement)) {
            Reader reader(context, element,
                          QStringLiteral("%1[%2]").arg(getFieldPath(name), QString::number(values.size() + 1)));
            values.append(readFunction(reader));
        }
        return values;
    }

    QList<QJsonValue> readArray(const QString& name, Requirement requirement);
    LocalizedText parseText(const QString& name, const QJsonValue& value);

private:
    QString getFieldPath(const QString& name) const;

    JsonParseContext& m_context;
    QJsonObject m_object;
    QString m_path;
    QSet<QString> m_readFields;
};

} // namespace lockscope
