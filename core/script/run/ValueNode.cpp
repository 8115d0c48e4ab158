#include "core/script/run/ValueNode.h"

#include "core/base/Bytes.h"

#include <QLocale>

#include <nlohmann/json.hpp>

namespace lockscope {
namespace {

constexpr qsizetype maxValueTextLength = 300;

/// Formats `children` on one line between `brackets`. The index names of array elements are omitted.
QString formatChildren(const QList<ValueNode>& children, QStringView brackets)
{
    QString text;
    for (qsizetype i = 0; i < children.size() && text.size() < maxValueTextLength; ++i) {
        const bool isNumbered = children[i].name == QStringLiteral("[%1]").arg(i + 1);
        text += (i > 0 ? ", " : "") + (isNumbered ? QString() : children[i].name + ": ") + children[i].getDisplayText();
    }
    return brackets.front() + (text.size() > maxValueTextLength ? text.left(maxValueTextLength) + u'…' : text)
           + brackets.back();
}

/// Builds a ValueNode from SAX events, which preserves the order of members and the digits of numbers.
class ValueBuilder : public nlohmann::json::json_sax_t {
public:
    QList<ValueNode> nodeStack{ValueNode()}; ///< The only child of the first node is the result.

    bool null() override { return addScalar("null"); }
    bool boolean(bool value) override { return addScalar(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return addScalar(QString::number(value)); }
    bool number_unsigned(number_unsigned_t value) override { return addScalar(QString::number(value)); }
    bool number_float(number_float_t value, const string_t& numberText) override
    {
        return addScalar(numberText.empty() ? QString::number(value, 'g', QLocale::FloatingPointShortest)
                                            : QString::fromStdString(numberText));
    }
    bool string(string_t& value) override { return addScalar(toQuotedText(value)); }
    bool binary(binary_t& value) override
    {
        return addScalar(toQuotedText(QByteArrayView(value.data(), value.size())));
    }
    bool key(string_t& name) override
    {
        m_name = toDisplayText(name, 100);
        return true;
    }
    bool start_object(size_t) override { return beginContainer(); }
    bool start_array(size_t) override { return beginContainer(); }
    bool end_object() override { return endContainer(u"{}"); }
    bool end_array() override { return endContainer(u"[]"); }
    bool parse_error(size_t, const std::string&, const nlohmann::json::exception&) override { return false; }

private:
    static constexpr qsizetype maxDepth = 30;

    QString takeName()
    {
        return std::exchange(m_name, {}).value_or(QStringLiteral("[%1]").arg(nodeStack.last().children.size() + 1));
    }

    bool addScalar(const QString& text)
    {
        nodeStack.last().children.append({takeName(), text});
        return nodeStack.size() > 1 && --m_remainingNodes > 0;
    }

    bool beginContainer()
    {
        nodeStack.append({takeName()});
        return nodeStack.size() < maxDepth && --m_remainingNodes > 0;
    }

    bool endContainer(QStringView brackets)
    {
        ValueNode value = nodeStack.takeLast();
        value.text = formatChildren(value.children, brackets);
        nodeStack.last().children.append(value);
        return true;
    }

    std::optional<QString> m_name;
    int m_remainingNodes = 2000;
};

} // namespace

ValueNode ValueNode::fromBytes(const QString& name, const QByteArray& bytes)
{
    using Format = nlohmann::json::input_format_t;
    for (const auto& [format, encoding] : {std::pair(Format::json, "JSON"), {Format::msgpack, "MessagePack"}}) {
        ValueBuilder builder;
        if (nlohmann::json::sax_parse(bytes.begin(), bytes.end(), &builder, format)) {
            const ValueNode& decoded = builder.nodeStack.first().children.first();
            return {name, decoded.text, decoded.children, encoding};
        }
    }
    return {name, toQuotedText(bytes, maxValueTextLength)};
}

ValueNode ValueNode::fromLuaValue(const QString& name, const Reply& encodedValue)
{
    if (encodedValue.type == Reply::Type::Bulk)
        return fromBytes(name, encodedValue.bytes);
    if (encodedValue.type != Reply::Type::Array)
        return {name, toDisplayText(encodedValue.bytes, maxValueTextLength)};
    ValueNode table{name};
    for (qsizetype i = 0; i < encodedValue.elements.size(); i += 2) {
        const QString key = toDisplayText(encodedValue[i].bytes, 100);
        table.children.append(
            fromLuaValue(encodedValue[i].type == Reply::Type::Bulk ? key : u'[' + key + u']', encodedValue[i + 1]));
    }
    table.text = formatChildren(table.children, u"{}");
    return table;
}

} // namespace lockscope
